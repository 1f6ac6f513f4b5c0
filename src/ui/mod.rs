//! The HUD and the menus. They are painted with egui's shapes, and use none of its widgets.

mod canvas;
mod control_scheme;
mod hud;
mod key_labels;
pub mod menu;
mod messages;
mod phrase;
mod wording;

pub use canvas::{Canvas, GlyphCoverage};
pub use control_scheme::ControlScheme;
#[cfg(test)]
pub use hud::Hud;
pub use hud::Huds;
pub use key_labels::KeyLabels;
pub use messages::{draw_connection, draw_failures, draw_notice, draw_problems};
pub use wording::{Price, Wording};

use crate::scene::Overlay;

/// Runs one egui pass. Returns the geometry to render, and egui's requests to the window.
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
