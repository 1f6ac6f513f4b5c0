//! `quillon model`: lists a model's joints, clips and size, or draws it.

#[cfg(feature = "client")]
mod portrait;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{Affine3A, Mat4, Vec3};
use serde::Serialize;

use super::{Size, png_path, print};
use crate::anim::{BakedClip, Clip};
use crate::content::files::OutputGuard;
use crate::content::files::outputs::{content_folder, enclosing_games};
use crate::content::model::ModelReader;
use crate::content::{Files, Model, unknown_name};
use crate::math::Bounds;

/// Deeper joints are indented no further.
const MAX_INDENT: usize = 24;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .glb, .gltf, .fbx or .vrm file, anywhere on disk
    file: PathBuf,
    /// Also let the models read files in this folder; this may be repeated
    #[arg(long, value_name = "DIR")]
    allow_folder: Vec<PathBuf>,
    /// Pose the model with this clip, counting from 0 [default: the rest pose]
    #[arg(long, value_name = "NAME_OR_INDEX")]
    clip: Option<String>,
    /// The time in the clip, on the file's own timeline [default: its start]
    #[arg(long, value_name = "SECONDS", requires = "clip", allow_negative_numbers = true, value_parser = parse_seconds)]
    time: Option<f32>,
    /// Print the clips, every node's world matrix and the bounds as JSON
    #[arg(long)]
    json: bool,
    /// Draw the model to this image
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    out: Option<PathBuf>,
    /// The image's size
    #[arg(long, value_name = "WxH", default_value = "768x768", requires = "out")]
    size: Size,
    /// Draw another model beside it, as tall and in the same light; this may be repeated
    #[arg(long, value_name = "FILE[@CLIP]", requires = "out")]
    beside: Vec<String>,
    /// Turn the models by this many degrees
    #[arg(long, value_name = "DEGREES", default_value_t = 0, requires = "out", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-360..=360))]
    turn: i32,
}

/// A model in one pose, at the file's own scale.
struct PosedModel {
    model: std::sync::Arc<Model>,
    joints: Vec<Affine3A>,
    morph_weights: Vec<f32>,
    licence: Vec<String>,
}

pub fn run(game: &Files, arguments: Arguments) -> Result<(), String> {
    let Arguments { file, allow_folder, clip, time, json, out, size, beside, turn } = arguments;
    let mut inputs = Vec::new();
    let mut row = vec![PosedModel::load(&file, &allow_folder, clip.as_deref(), time, &mut inputs)?];
    for other in &beside {
        let posed = other.rsplit_once('@').filter(|_| !Path::new(other).exists());
        let (file, clip) = posed.map_or((other.as_str(), None), |(file, clip)| (file, Some(clip)));
        row.push(PosedModel::load(Path::new(file), &allow_folder, clip, time, &mut inputs)?);
    }
    OutputGuard::for_game(game).inputs(inputs).files("--out", &out).check()?;
    if let Some(out) = &out {
        draw(&row, (turn as f32).to_radians(), size, out)?;
    }
    let posed = &row[0];
    match out {
        _ if json => print(posed.json()?),
        Some(out) => print(format_args!("wrote {}", out.display())),
        None => print(posed.listing()),
    }
    Ok(())
}

/// The extra folder that a model may read from. One of a game's assets may read the whole game. Any
/// other model in the game's folder, such as a download, may read only the game's assets.
fn shared_folder(file: &Path) -> Option<PathBuf> {
    let game = enclosing_games(file).into_iter().next()?;
    match content_folder(&game, file) {
        Some(_) => Some(game),
        None => Files::Folder(game).on_disk("assets").filter(|folder| folder.is_dir()),
    }
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|time: &f32| time.is_finite()).ok_or("give a number, such as 0.25")
}

/// A number is tried as an index first, so that every clip can be selected whatever its name.
fn find_clip<'a>(model: &'a Model, wanted: &str) -> Result<&'a Clip, String> {
    let (clips, index) = (&model.clips, wanted.parse::<usize>().ok());
    let by_index = index.and_then(|index| clips.get(index));
    by_index.or_else(|| clips.iter().find(|clip| clip.name == wanted)).ok_or_else(|| {
        let names: Vec<_> =
            clips.iter().map(|clip| &clip.name).filter(|name| !name.is_empty()).collect();
        match clips.len() {
            0 => "it has no clips; leave out --clip".to_owned(),
            count if index.is_some() || names.is_empty() => {
                format!("no clip `{wanted}`; its clips are numbered 0 to {}", count - 1)
            }
            _ => unknown_name("clip", wanted, &names),
        }
    })
}

#[cfg(feature = "client")]
fn draw(row: &[PosedModel], turn: f32, Size(size): Size, out: &Path) -> Result<(), String> {
    let frame = portrait::frame(row, turn, size[0] as f32 / size[1] as f32)?;
    let image = crate::render::OffscreenRenderer::without_lods(size)?.draw(&frame, None)?;
    image.save_with_format(out, image::ImageFormat::Png).map_err(|error| {
        format!("{} cannot be written: {error}; choose another place", out.display())
    })
}

#[cfg(not(feature = "client"))]
fn draw(_: &[PosedModel], _: f32, _: Size, _: &Path) -> Result<(), String> {
    Err("--out needs the renderer; build with the `client` feature".into())
}

impl PosedModel {
    /// Loads and poses a model, and extends `inputs` with the files that it refers to.
    fn load(
        file: &Path,
        allowed_folders: &[PathBuf],
        clip: Option<&str>,
        time: Option<f32>,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Self, String> {
        let with_path = |error: String| format!("{}: {error}", file.display());
        let allowed: Vec<_> = allowed_folders.iter().cloned().chain(shared_folder(file)).collect();
        let (mut reader, bytes) = ModelReader::open(file, &allowed).map_err(with_path)?;
        let mut model = Model::parse(&bytes, &mut |name| reader.read(name)).map_err(with_path)?;
        let damaged = model.images().filter_map(|image| {
            Some(format!("{} is left out: {}", image.name, image.decode().err()?))
        });
        let damaged: Vec<_> = damaged.collect();
        model.warnings.extend(damaged.into_iter().chain(reader.notes.warnings));
        inputs.extend(reader.files_read);
        inputs.extend(reader.refused.into_iter().map(|(path, _)| path));
        for warning in &model.warnings {
            tracing::warn!("{}: {warning}", file.display());
        }
        Ok(Self {
            licence: reader.notes.licence,
            ..Self::new(model, clip, time).map_err(with_path)?
        })
    }

    fn new(model: Model, clip: Option<&str>, time: Option<f32>) -> Result<Self, String> {
        let (mut pose, mut joints) = (model.skeleton.rest().clone(), Vec::new());
        if let Some(clip) = clip.map(|wanted| find_clip(&model, wanted)).transpose()? {
            let baked = BakedClip::new(clip, &model.skeleton, |_, _| {});
            pose.set_from_sample(&baked.sample(time.map_or(0.0, |time| time - clip.start)));
        }
        model.skeleton.append_matrices(&pose, &Affine3A::IDENTITY, &mut joints);
        Ok(Self {
            model: model.into(),
            joints,
            morph_weights: pose.morph_weights,
            licence: Vec::new(),
        })
    }

    /// A model with no meshes gets an empty box at the origin.
    fn bounds(&self) -> Bounds {
        let bounds = self.model.bounds(&self.joints, &self.morph_weights);
        if bounds.is_empty() { Bounds::from_points([Vec3::ZERO]) } else { bounds }
    }

    fn json(&self) -> Result<String, String> {
        #[derive(Serialize)]
        struct Report<'a> {
            clips: Vec<ClipReport<'a>>,
            nodes: BTreeMap<usize, Mat4>,
            bounds: BTreeMap<&'a str, Vec3>,
            warnings: &'a [String],
            licence: &'a [String],
        }
        #[derive(Serialize)]
        struct ClipReport<'a> {
            name: &'a str,
            duration: f32,
        }
        let (model, Bounds { min, max }) = (&self.model, self.bounds());
        let clips = model
            .clips
            .iter()
            .map(|clip| ClipReport { name: &clip.name, duration: clip.start + clip.duration });
        let matrices = self.joints.iter().map(|&joint| joint.into());
        let report = Report {
            clips: clips.collect(),
            nodes: model.node_indices.iter().copied().zip(matrices).collect(),
            bounds: [("min", min), ("max", max)].into(),
            warnings: &model.warnings,
            licence: &self.licence,
        };
        serde_json::to_string(&report).map_err(|error| error.to_string())
    }

    fn listing(&self) -> String {
        let (model, bounds) = (&self.model, self.bounds());
        let display_name = |name: &str| if name.is_empty() { "(unnamed)" } else { name }.to_owned();
        let primitives = model.parts.iter().flat_map(|part| &model.meshes[part.mesh].primitives);
        let Vec3 { x, y, z } = bounds.size();
        let mut lines = vec![
            format!("size: {x:.3} wide, {y:.3} tall, {z:.3} deep"),
            format!("bounds: {:.3} to {:.3}", bounds.min, bounds.max),
            format!(
                "vertices: {}",
                primitives.map(|primitive| primitive.vertices.len()).sum::<usize>()
            ),
            format!("joints: {}", model.skeleton.len()),
        ];
        let mut marks = vec![""; model.skeleton.len()];
        for part in &model.parts {
            marks[part.joint] = if part.skin.is_some() { "  [skinned mesh]" } else { "  [mesh]" };
        }
        let mut depths = Vec::new();
        for (joint, (name, mark)) in model.skeleton.names().iter().zip(marks).enumerate() {
            let depth: usize = model.skeleton.parent(joint).map_or(1, |parent| depths[parent] + 1);
            depths.push(depth);
            lines.push(format!(
                "{}{}{mark}",
                "  ".repeat(depth.min(MAX_INDENT)),
                display_name(name)
            ));
        }
        lines.push(format!("clips: {}", model.clips.len()));
        for (index, clip) in model.clips.iter().enumerate() {
            let (start, end) = (clip.start, clip.start + clip.duration);
            lines.push(format!(
                "{index:>4}  {start:.3} to {end:.3} s  {}",
                display_name(&clip.name)
            ));
        }
        if !self.licence.is_empty() {
            lines.push(format!("licence:\n  {}", self.licence.join("\n  ")));
        }
        lines.join("\n")
    }
}
