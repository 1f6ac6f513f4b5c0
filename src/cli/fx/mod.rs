//! `quillon fx`: plays one effect script on an empty floor, and traces or draws it.

#[cfg(feature = "client")]
mod sheet;

use std::path::{Path, PathBuf};

use glam::{Affine3A, Vec3};
use serde::Serialize;

use super::{Size, png_path, print};
use crate::content::files::OutputGuard;
use crate::content::fx::Script;
use crate::content::{AssetCache, Cues, Files, Loader, Names, Problem, Table};
use crate::fx::{EffectCounts, EffectWorld, Effects, Host, HostId, Origin, PlayRequest, Target};
use crate::physics::CollisionWorld;

const TARGET: Vec3 = Vec3::new(0.0, 0.0, 10.0);
/// The distance from the origin to the floor's edge, in metres.
const FLOOR_EXTENT: f32 = 500.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// An .fx file anywhere on disk, or the path of one in the game's data/fx
    file: PathBuf,
    /// How many frames of 1/30 s to play, frame 0 included
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(..=10_000))]
    frames: u32,
    /// The effect's power
    #[arg(long, value_name = "0..10", default_value_t = 10.0, value_parser = |text: &str| parse_up_to(text, 10.0))]
    power: f32,
    /// The time of day
    #[arg(long, value_name = "0..24", default_value_t = 12.0, value_parser = |text: &str| parse_up_to(text, 24.0))]
    hour: f32,
    /// Metres from the origin down to the floor
    #[arg(long, value_name = "METRES", default_value_t = 0.0, value_parser = |text: &str| parse_up_to(text, FLOOR_EXTENT))]
    height: f32,
    /// The seed of the effect's random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print every frame's live nodes as JSON
    #[arg(long)]
    json: bool,
    /// Draw twelve of the frames to this image
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    out: Option<PathBuf>,
    /// The size of each frame in the image
    #[arg(long, value_name = "WxH", default_value = "400x300", requires = "out")]
    size: Size,
}

/// A floor with no characters on it.
struct EmptyStage {
    floor: CollisionWorld,
    floor_height: f32,
    camera: Affine3A,
    hour: f32,
}

/// A script and its stage, which can be played any number of times.
struct EffectPreview {
    scripts: Table<Script>,
    play: PlayRequest,
    stage: EmptyStage,
    frames: u32,
}

struct CompiledScript {
    script: Script,
    warnings: Vec<Problem>,
    /// The files that were read.
    inputs: Vec<PathBuf>,
}

#[derive(Serialize)]
struct FrameTrace {
    frame: u32,
    nodes: Vec<NodeTrace>,
    counts: EffectCounts,
}

#[derive(Serialize)]
struct NodeTrace {
    name: Option<String>,
    position: Vec3,
}

impl EffectWorld for EmptyStage {
    fn host(&self, _: HostId) -> Option<Host<'_>> {
        None
    }

    fn ground_height(&self, above: Vec3) -> Option<f32> {
        (above.y >= self.floor_height).then_some(self.floor_height)
    }

    fn camera(&self) -> Affine3A {
        self.camera
    }

    fn collision(&self) -> Option<&CollisionWorld> {
        Some(&self.floor)
    }

    fn hour(&self) -> f32 {
        self.hour
    }
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Arguments { file, frames, power, hour, height, seed, json, out, size } = arguments;
    let CompiledScript { script: compiled, mut warnings, inputs } = compile(files, &file)?;
    OutputGuard::for_game(files).inputs(inputs).files("--out", &out).check()?;
    let (script, mut scripts) = (Names::default().intern("script"), Table::default());
    scripts.insert(script, compiled);
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
    let [a, b, c, d] = corners.map(|[x, z]| Vec3::new(x * FLOOR_EXTENT, -height, z * FLOOR_EXTENT));
    let camera = Affine3A::from_translation(Vec3::new(0.0, 2.0, -5.0));
    let (origin, target) = (Origin::Fixed(Affine3A::IDENTITY), Some(Target::Point(TARGET)));
    let mut preview = EffectPreview {
        scripts,
        play: PlayRequest { script, origin, target, power, seed },
        stage: EmptyStage {
            floor: CollisionWorld::from_triangles(&[[a, b, c], [c, b, d]]),
            floor_height: -height,
            camera,
            hour,
        },
        frames,
    };
    let mut trace = Vec::new();
    let effects = preview.run(|frame, effects| {
        let node = |(name, position): (Option<&str>, _)| NodeTrace {
            name: name.map(Into::into),
            position,
        };
        trace.push(FrameTrace {
            frame,
            nodes: effects.nodes().into_iter().map(node).collect(),
            counts: effects.counts(),
        });
    });
    warnings.extend_from_slice(effects.warnings());
    if let Some(out) = &out {
        draw(&mut preview, &trace, size, out)?;
    }
    match out {
        _ if json => {
            #[derive(Serialize)]
            struct Report {
                frames: Vec<FrameTrace>,
                warnings: Vec<Problem>,
            }
            print(
                serde_json::to_string(&Report { frames: trace, warnings })
                    .map_err(|error| error.to_string())?,
            );
        }
        Some(out) => print(format_args!("wrote {}", out.display())),
        None => trace.iter().for_each(print),
    }
    Ok(())
}

fn parse_up_to(text: &str, max: f32) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=max).contains(number));
    number.ok_or(format!("give a number from 0 to {max}"))
}

/// Reads only the files that the script uses, so it works even if the rest of the game is broken.
fn compile(files: &Files, file: &Path) -> Result<CompiledScript, String> {
    let mut cache = AssetCache::verifying();
    let mut loader = Loader::new(files, Names::default(), &mut cache);
    let cues = Cues::load(&mut loader);
    loader.problems.clear();
    loader.unverified.clear();
    let script = Script::load(&mut loader, &cues, file);
    loader.finish();
    Problem::report(&loader.problems);
    let script = script.filter(|_| !loader.problems.iter().any(Problem::is_error));
    let script = script.ok_or_else(|| format!("{} does not load", file.display()))?;
    let mut inputs = loader.external_files;
    inputs.extend(loader.hashes.keys().filter_map(|path| files.on_disk(path)));
    Ok(CompiledScript { script, warnings: loader.problems, inputs })
}

#[cfg(feature = "client")]
fn draw(
    preview: &mut EffectPreview,
    trace: &[FrameTrace],
    Size(size): Size,
    out: &Path,
) -> Result<(), String> {
    sheet::draw(preview, trace, size)?.save_with_format(out, image::ImageFormat::Png).map_err(
        |error| format!("{} cannot be written: {error}; choose another place", out.display()),
    )
}

#[cfg(not(feature = "client"))]
fn draw(_: &mut EffectPreview, _: &[FrameTrace], _: Size, _: &Path) -> Result<(), String> {
    Err("--out needs the renderer; build with the `client` feature".into())
}

impl EffectPreview {
    fn run(&self, mut on_frame: impl FnMut(u32, &Effects)) -> Effects {
        let mut effects = Effects::default();
        effects.play(self.play.clone(), &self.scripts, &self.stage);
        for frame in 0..self.frames {
            if frame > 0 {
                (0..2).for_each(|_| effects.tick(&self.scripts, &self.stage));
            }
            on_frame(frame, &effects);
            effects.take_sounds();
        }
        effects
    }
}

impl std::fmt::Display for FrameTrace {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "frame {}: {} particles", self.frame, self.counts.particles)?;
        self.nodes.iter().try_for_each(|NodeTrace { name, position }| {
            write!(f, "\n  {} at {position:.3}", name.as_deref().unwrap_or("(unnamed)"))
        })
    }
}
