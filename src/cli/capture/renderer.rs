//! Draws a captured frame offscreen, with its HUD, menu or debug lines.

use std::time::{Duration, Instant};

use super::Arguments;
use super::output::Format;
use crate::overlay::Gizmos;
use crate::render::OffscreenRenderer;
use crate::scene::Frame;
use crate::session::Session;
use crate::sim::{FighterId, Sim};
use crate::ui::{self, Canvas, Huds};

pub struct CaptureRenderer {
    pub offscreen: OffscreenRenderer,
    context: egui::Context,
    pub size: [u32; 2],
    /// How long the last image's HUD took to lay out.
    pub hud_time: Duration,
}

impl CaptureRenderer {
    pub fn new(size: [u32; 2]) -> Result<Self, String> {
        Ok(Self {
            offscreen: OffscreenRenderer::new(size)?,
            context: egui::Context::default(),
            size,
            hud_time: Duration::ZERO,
        })
    }

    pub fn draw(
        &mut self,
        arguments: &Arguments,
        session: &Session,
        huds: &Huds,
        frame: &Frame,
        is_one_of_many: bool,
    ) -> Result<image::RgbaImage, String> {
        let screen =
            egui::Rect::from_min_size(egui::Pos2::ZERO, self.size.map(|side| side as f32).into());
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        let sim = &session.sim;
        let language = sim.content().languages.find(&arguments.language)?;
        let start = Instant::now();
        let (overlay, _) = ui::paint(&self.context, input, |context| {
            let (content, scale) = (sim.content(), f32::from(arguments.interface_scale) / 100.0);
            let canvas = Canvas::new(context, &frame.camera, language.interface.clone(), scale);
            for view in frame.with_other_views().filter(|_| arguments.debug) {
                let canvas = canvas.in_viewport(view.viewport).looking_through(&view.camera);
                Gizmos::default().draw(&canvas, &view.camera, sim, view.viewers[0], 1.0);
            }
            let (bindings, is_on_pad) = (&content.bindings, arguments.pad);
            if let Some(screen) = arguments.screen {
                screen.draw(usize::from(arguments.tab - 1), &canvas, sim, language, is_on_pad);
            } else if !arguments.no_hud && arguments.move_name.is_none() {
                let controls = ui::ControlScheme { bindings, is_on_pad };
                huds.draw(&canvas, (sim, 1.0), &frame.views(), |_| (controls, false));
                ui::draw_failures(&canvas, session.failures());
            }
            if is_one_of_many && arguments.out.format == Format::Still {
                let corner = egui::pos2(canvas.size.x - 20.0, canvas.size.y - 14.0);
                canvas.text(
                    corner,
                    egui::Align2::RIGHT_BOTTOM,
                    &caption(sim, frame.viewers[0]),
                    38.0,
                    egui::Color32::WHITE,
                );
            }
        });
        self.hud_time = start.elapsed();
        self.offscreen.draw(frame, Some(overlay))
    }
}

fn caption(sim: &Sim, viewer: FighterId) -> String {
    let fighters = sim.fighters();
    let playing = fighters.get(viewer).and_then(|player| player.playing());
    let move_label = playing.map(|playing| {
        format!("{} {:.1}", sim.content().name(playing.active.action), playing.frame())
    });
    format!("tick {}   {}", sim.tick(), move_label.unwrap_or_default())
}
