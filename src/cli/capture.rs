//! `quillon capture`: renders a fight to a picture, a contact sheet, a GIF or a sound file.

mod cost;
mod reel;
mod rehearsal;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::run::Run;
use super::{Size, crash, load, print};
use crate::app::Showcase;
use crate::content::Files;
use crate::overlay::Gizmos;
use crate::render::Offscreen;
use crate::scene::{Frame, Gaze, Scene};
use crate::session::Session;
use crate::sim::Sim;
use crate::ui::{self, Canvas, Hud};
use reel::{Format, Reel};
use rehearsal::Rehearsal;

/// An hour of play.
const LAST_TICK: i64 = 216_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    run: Run,
    /// The first tick to show [default: 1, or the start of --move]
    #[arg(long, value_name = "TICK", value_parser = clap::value_parser!(u32).range(..=LAST_TICK))]
    at: Option<u32>,
    /// How many ticks to show: a contact sheet in a .png [default: 1 for .png, else 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=LAST_TICK))]
    ticks: Option<u32>,
    /// Ticks between pictures [default: 3 for a .gif; 12 pictures for a sheet]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=36_000))]
    every: Option<u32>,
    /// The size of each picture [default: 1280x720 for one; 480x270 for several]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Have the player walk up to the nearest foe and do this move, and show it from the side
    #[arg(long = "move", value_name = "NAME", conflicts_with_all = ["bot", "replay", "record"])]
    action: Option<String>,
    /// Turn the camera round the player by this many degrees
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-360..=360))]
    orbit: Option<i32>,
    /// Draw hurt volumes and tracers
    #[arg(long)]
    debug: bool,
    /// Leave out the HUD
    #[arg(long)]
    no_hud: bool,
    /// Draw this screen of the menus in place of the HUD
    #[arg(long, value_name = "NAME")]
    screen: Option<Showcase>,
    /// Which of the screen's tabs is open
    #[arg(long, value_name = "N", default_value = "1", requires = "screen", value_parser = clap::value_parser!(u8).range(1..))]
    tab: u8,
    /// The size of the HUD and the menus
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = clap::value_parser!(u8).range(80..=150))]
    interface_scale: u8,
    /// Show a pad's buttons, and not keys
    #[arg(long)]
    pad: bool,
    /// Print what the last picture cost, as JSON
    #[arg(long)]
    json: bool,
    /// The file to write: .png, .jpg, .gif or .wav
    #[arg(long, value_name = "FILE", value_parser = Format::path)]
    out: (PathBuf, Format),
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let (path, format) = &arguments.out;
    if arguments.json && *format == Format::Wav {
        return Err("--json measures a picture; name a .png, .jpg or .gif with --out".into());
    }
    arguments.run.outputs(files).files("--out", [path]).check()?;
    crash::guard(&mut arguments.run.start(load(files)?)?, |session| shoot(session, &arguments))
}

fn shoot(session: &mut Session, arguments: &Arguments) -> Result<(), String> {
    let (path, format) = &arguments.out;
    let mut journal = arguments.run.journal()?;
    let mut rehearsal =
        arguments.action.as_deref().map(|name| Rehearsal::new(&session.sim, name)).transpose()?;
    let usual_ticks = if *format == Format::Still { 1 } else { 300 };
    let ticks = arguments.ticks.or(rehearsal.as_ref().map(|own| own.ticks)).unwrap_or(usual_ticks);
    let every = format.every(arguments.every, ticks);
    let pictures = ticks.div_ceil(every);
    let size =
        arguments.size.unwrap_or(Size(if pictures == 1 { [1280, 720] } else { [480, 270] })).0;
    let mut reel = Reel::new(path, *format, size, (pictures, every))?;
    let mut studio = (*format != Format::Wav).then(|| Studio::new(size)).transpose()?;

    let (mut scene, mut hud) = (Scene::default(), Hud::default());
    // A menu may turn the camera once the frame is made.
    scene.aspect = arguments.screen.is_none().then(|| size[0] as f32 / size[1] as f32);
    let (lead_in, mut cost) = (if arguments.json { cost::WARM_UP } else { 1 }, None);
    let mut first = rehearsal.is_none().then(|| arguments.at.unwrap_or(1).max(1));
    let progress = ProgressBar::new(pictures.into());
    while first.is_none_or(|first| session.sim.tick() + 1 < first + ticks) {
        let intent =
            rehearsal.as_mut().map_or(Ok(session.idle_intent()), |own| own.intent(&session.sim))?;
        session.step(intent);
        let sim = &session.sim;
        let start = Instant::now();
        scene.tick(sim);
        hud.tick(sim);
        let ticking = start.elapsed();
        journal.tick(sim);
        if first.is_none() && rehearsal.as_mut().is_some_and(|own| own.has_started(sim)) {
            first = Some(sim.tick() + arguments.at.unwrap_or(0));
        }
        let shown = first.and_then(|first| sim.tick().checked_sub(first));
        let is_shown = shown.is_some_and(|shown| shown.is_multiple_of(every));
        // The frame before the first takes away the sounds of all the ticks skipped.
        let leads_in = first.is_some_and(|first| {
            let last = first + (pictures - 1) * every;
            let measured = if arguments.json { last } else { first };
            (1..=lead_in).contains(&measured.saturating_sub(sim.tick()))
        });
        if !is_shown && !leads_in {
            continue;
        }
        let (start, orbit) = (Instant::now(), rehearsal.as_ref().map_or(0, |own| own.orbit));
        let mut frame = scene.frame(sim, 1.0, arguments.gaze(sim, orbit));
        let scene_time = ticking + start.elapsed();
        if let Some(screen) = arguments.screen {
            screen.aim(&mut frame.camera);
        }
        match &mut studio {
            Some(studio) if is_shown || arguments.json => {
                let picture = studio.draw(arguments, (sim, &hud), &frame, pictures > 1)?;
                if is_shown {
                    reel.add_picture(picture);
                    cost = Some(cost::report(studio, &scene, scene_time));
                }
            }
            None if is_shown => reel.add_sound(&frame, &sim.content().cues),
            _ => {}
        }
        progress.inc(is_shown.into());
    }
    progress.finish_and_clear();
    journal.close(session)?;
    reel.save()?;
    cost.filter(|_| arguments.json).into_iter().for_each(print);
    Ok(())
}

impl Arguments {
    fn gaze(&self, sim: &Sim, usual: i32) -> Gaze {
        let gaze = Gaze::of_player(sim, 1.0);
        Gaze { yaw: gaze.yaw + (self.orbit.unwrap_or(usual) as f32).to_radians(), ..gaze }
    }
}

struct Studio {
    offscreen: Offscreen,
    context: egui::Context,
    size: [u32; 2],
    /// How long the last picture's HUD took to lay out.
    hud_time: Duration,
}

impl Studio {
    fn new(size: [u32; 2]) -> Result<Self, String> {
        Ok(Self {
            offscreen: Offscreen::new(size)?,
            context: egui::Context::default(),
            size,
            hud_time: Duration::ZERO,
        })
    }

    fn draw(
        &mut self,
        arguments: &Arguments,
        (sim, hud): (&Sim, &Hud),
        frame: &Frame,
        is_one_of_many: bool,
    ) -> Result<image::RgbaImage, String> {
        let screen =
            egui::Rect::from_min_size(egui::Pos2::ZERO, self.size.map(|side| side as f32).into());
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        let start = Instant::now();
        let (overlay, _) = ui::paint(&self.context, input, |context| {
            let (content, scale) = (sim.content(), f32::from(arguments.interface_scale) / 100.0);
            let canvas = Canvas::new(context, &frame.camera, content.interface.clone(), scale);
            if arguments.debug {
                Gizmos::default().draw(&canvas, &frame.camera, sim, 1.0);
            }
            let (bindings, is_on_pad) = (&content.bindings, arguments.pad);
            if let Some(screen) = arguments.screen {
                screen.draw(usize::from(arguments.tab - 1), &canvas, sim, is_on_pad);
            } else if !arguments.no_hud && arguments.action.is_none() {
                hud.draw(&canvas, sim, 1.0, ui::Controls { bindings, is_on_pad });
            }
            if is_one_of_many && arguments.out.1 == Format::Still {
                let corner = egui::pos2(canvas.size.x - 20.0, canvas.size.y - 14.0);
                canvas.text(
                    corner,
                    egui::Align2::RIGHT_BOTTOM,
                    &caption(sim),
                    38.0,
                    egui::Color32::WHITE,
                );
            }
        });
        self.hud_time = start.elapsed();
        self.offscreen.draw(frame, Some(overlay))
    }
}

fn caption(sim: &Sim) -> String {
    let fighters = sim.fighters();
    let playing = fighters.get(sim.player()).and_then(|player| player.playing());
    let doing =
        playing.map(|own| format!("{} {:.1}", sim.content().name(own.active.action), own.frame()));
    format!("tick {}   {}", sim.tick(), doing.unwrap_or_default())
}
