//! `quillon capture`: renders a fight to an image, a contact sheet, a GIF or a sound file.

mod cost;
mod move_demo;
mod output;
mod renderer;

use std::time::Instant;

use indicatif::ProgressBar;

use super::run::RunOptions;
use super::{Size, crash, load, print};
use crate::app::MenuPreview;
use crate::content::{Files, MAX_LOCAL_PLAYERS, languages};
use crate::scene::{CameraAngles, Scene};
use crate::session::Session;
use crate::sim::{FighterId, MAX_PLAYERS, Sim};
use crate::ui::Huds;
use move_demo::MoveDemo;
use output::{CaptureOutput, Format, OutputFile};
use renderer::CaptureRenderer;

/// An hour of play.
const MAX_TICK: i64 = 216_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    run: RunOptions,
    /// The first tick to show [default: 1, or the start of --move]
    #[arg(long, value_name = "TICK", value_parser = clap::value_parser!(u32).range(..=MAX_TICK))]
    at: Option<u32>,
    /// How many ticks to show: a contact sheet in a .png [default: 1 for .png, else 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_TICK))]
    ticks: Option<u32>,
    /// Ticks between images [default: 3 for a .gif; 12 images for a sheet]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=36_000))]
    every: Option<u32>,
    /// The size of each image [default: 1280x720 for one; 480x270 for several]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Have the player walk up to the nearest enemy and do this move, and show it from the side
    #[arg(long = "move", value_name = "NAME", conflicts_with_all = ["bot", "replay", "record"])]
    move_name: Option<String>,
    /// Turn the camera round the player by this many degrees, and leave out moves' shots
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-360..=360))]
    orbit: Option<i32>,
    /// Show the fight to this player alone, counted from 1 [default: the first four players]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    view: Option<u8>,
    /// Draw hurt volumes and tracers
    #[arg(long)]
    debug: bool,
    /// Leave out the HUD
    #[arg(long)]
    no_hud: bool,
    /// Draw this screen of the menus in place of the HUD
    #[arg(long, value_name = "NAME")]
    screen: Option<MenuPreview>,
    /// Which of the screen's tabs is open
    #[arg(long, value_name = "N", default_value = "1", requires = "screen", value_parser = clap::value_parser!(u8).range(1..))]
    tab: u8,
    /// The size of the HUD and the menus
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = clap::value_parser!(u8).range(80..=150))]
    interface_scale: u8,
    /// The language of the HUD and the menus: one of data/languages/
    #[arg(long, value_name = "NAME", default_value = languages::ORIGINAL)]
    language: String,
    /// Show a pad's buttons, and not keys
    #[arg(long)]
    pad: bool,
    /// Print the rendering cost of the last image, as JSON
    #[arg(long)]
    json: bool,
    /// The file to write: .png, .jpg, .gif or .wav
    #[arg(long, value_name = "FILE", value_parser = OutputFile::parse)]
    out: OutputFile,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let OutputFile { path, format } = &arguments.out;
    if arguments.json && *format == Format::Wav {
        return Err("--json measures an image; name a .png, .jpg or .gif with --out".into());
    }
    arguments.run.outputs(files).files("--out", [path]).check()?;
    let content = load(files)?;
    content.languages.find(&arguments.language)?;
    crash::guard(&mut arguments.run.start(content)?, |session| capture(session, &arguments))
}

fn capture(session: &mut Session, arguments: &Arguments) -> Result<(), String> {
    let format = &arguments.out.format;
    let mut recorder = arguments.run.open_recorder()?;
    let mut demo =
        arguments.move_name.as_deref().map(|name| MoveDemo::new(&session.sim, name)).transpose()?;
    let default_ticks = if *format == Format::Still { 1 } else { 300 };
    let ticks = arguments.ticks.or(demo.as_ref().map(|demo| demo.ticks)).unwrap_or(default_ticks);
    let every = format.ticks_between_images(arguments.every, ticks);
    let image_count = ticks.div_ceil(every);
    let size =
        arguments.size.unwrap_or(Size(if image_count == 1 { [1280, 720] } else { [480, 270] })).0;
    let mut output = CaptureOutput::new(arguments.out.clone(), size, image_count, every)?;
    let mut renderer = (*format != Format::Wav).then(|| CaptureRenderer::new(size)).transpose()?;

    let (mut scene, mut huds) = (Scene::default(), Huds::default());
    // A menu may turn the camera after the frame is built, so the view is not known in advance.
    scene.aspect = arguments.screen.is_none().then(|| size[0] as f32 / size[1] as f32);
    scene.window_aspect = Some(size[0] as f32 / size[1] as f32);
    scene.orbit = arguments.orbit.map(|degrees| (degrees as f32).to_radians());
    let (warm_up_ticks, mut cost) = (if arguments.json { cost::WARM_UP } else { 1 }, None);
    let mut first = demo.is_none().then(|| arguments.at.unwrap_or(1).max(1));
    let progress = ProgressBar::new(image_count.into());
    while first.is_none_or(|first| session.sim.tick() + 1 < first + ticks) {
        let intent =
            demo.as_mut().map_or(Ok(session.idle_intent()), |demo| demo.intent(&session.sim))?;
        session.step([intent]);
        let sim = &session.sim;
        let start = Instant::now();
        scene.slots = arguments.slots(sim);
        scene.tick(sim);
        huds.tick(sim, &scene.viewers(sim));
        let tick_time = start.elapsed();
        recorder.tick(sim);
        if first.is_none() && demo.as_mut().is_some_and(|demo| demo.has_started(sim)) {
            first = Some(sim.tick() + arguments.at.unwrap_or(0));
        }
        let shown = first.and_then(|first| sim.tick().checked_sub(first));
        let is_shown = shown.is_some_and(|shown| shown.is_multiple_of(every));
        // Building a frame before the first one shown discards the sounds of the skipped ticks.
        let is_warm_up = first.is_some_and(|first| {
            let last = first + (image_count - 1) * every;
            let measured = if arguments.json { last } else { first };
            (1..=warm_up_ticks).contains(&measured.saturating_sub(sim.tick()))
        });
        if !is_shown && !is_warm_up {
            continue;
        }
        let (start, orbit) = (Instant::now(), demo.as_ref().map_or(0, |demo| demo.orbit));
        let mut frame = scene.frame_with(sim, 1.0, |id| arguments.camera_angles(sim, id, orbit));
        let scene_time = tick_time + start.elapsed();
        if let Some(screen) = arguments.screen {
            screen.adjust_camera(&mut frame.camera);
        }
        match &mut renderer {
            Some(renderer) if is_shown || arguments.json => {
                let image = renderer.draw(arguments, session, &huds, &frame, image_count > 1)?;
                if is_shown {
                    output.add_image(image);
                    cost = Some(cost::report(renderer, &scene, scene_time));
                }
            }
            None if is_shown => output.add_sound(&frame, &sim.content().cues),
            _ => {}
        }
        progress.inc(is_shown.into());
    }
    progress.finish_and_clear();
    if let Some(number) = arguments.view.filter(|&it| usize::from(it) > session.sim.players().len())
    {
        return Err(format!("there is no player {number}; lower --view, or raise --players"));
    }
    recorder.close(session)?;
    output.save()?;
    cost.filter(|_| arguments.json).into_iter().for_each(print);
    Ok(())
}

impl Arguments {
    /// The slots that the fight is shown to.
    fn slots(&self, sim: &Sim) -> Vec<usize> {
        match self.view {
            Some(number) => vec![usize::from(number) - 1],
            None => sim.present_slots().take(MAX_LOCAL_PLAYERS).collect(),
        }
    }

    fn camera_angles(&self, sim: &Sim, viewer: FighterId, default_orbit: i32) -> CameraAngles {
        let camera_angles = CameraAngles::of_fighter(sim, viewer, 1.0);
        CameraAngles {
            yaw: camera_angles.yaw + (self.orbit.unwrap_or(default_orbit) as f32).to_radians(),
            ..camera_angles
        }
    }
}
