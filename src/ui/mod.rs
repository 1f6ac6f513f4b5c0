//! What players read on top of the fight. It is painted with egui's shapes, and none of its widgets.

mod canvas;
mod controls;
mod hud;
pub mod menu;
mod messages;

pub use canvas::{Canvas, Coverage, Typeface};
pub use controls::Controls;
pub use hud::Hud;
pub use messages::{draw_notice, draw_problems};

use crate::scene::Overlay;

/// Runs one pass of egui, and returns what to draw and what it asks of the window.
pub fn paint(
    context: &egui::Context,
    input: egui::RawInput,
    draw: impl FnMut(&egui::Context),
) -> (Overlay, egui::PlatformOutput) {
    let output = context.run_pass(input, draw);
    let primitives = context.tessellate(output.shapes, output.pixels_per_point);
    let overlay = Overlay {
        primitives,
        textures: output.textures_delta,
        pixels_per_point: output.pixels_per_point,
    };
    (overlay, output.platform_output)
}
