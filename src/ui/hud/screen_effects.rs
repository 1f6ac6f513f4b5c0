//! Full-screen effects: the cutscene letterbox, the fade between levels and the low-health
//! vignette.

use egui::{Align2, Color32, pos2};

use crate::content::input::Binding;
use crate::ui::canvas::{Canvas, TextSpan, TextStyle};

/// The fraction of the screen's height that each letterbox bar covers.
const LETTERBOX_HEIGHT: f32 = 0.11;
/// The edges of the screen turn red below this fraction of full health.
const LOW_HEALTH: f32 = 0.3;

/// `closed` runs from 0 to 1. `skip` is the control that skips the cutscene, if it can be skipped
/// yet.
pub fn draw_letterbox(canvas: &Canvas, closed: f32, skip: Option<&Binding>) {
    let (screen, bar_height) =
        (canvas.rect().expand(2.0), canvas.size.y * LETTERBOX_HEIGHT * closed * (2.0 - closed));
    canvas.rounded_rect(screen.with_max_y(bar_height), 0.0, Color32::BLACK);
    canvas.rounded_rect(screen.with_min_y(canvas.size.y - bar_height), 0.0, Color32::BLACK);
    if let Some(skip) = skip {
        let word = &canvas.interface.words.skip;
        let spans = [TextSpan::Icon(skip), TextSpan::Text(" "), TextSpan::Text(word)];
        let pos =
            pos2(canvas.size.x - 32.0, canvas.size.y * (1.0 + LETTERBOX_HEIGHT / 2.0) - bar_height);
        let style = TextStyle::body(16.0, canvas.colors.muted);
        canvas.rich_text(pos, Align2::RIGHT_CENTER, &spans, style, canvas.size.x - 64.0);
    }
}

pub fn draw_fade(canvas: &Canvas, opacity: f32) {
    if opacity > 0.0 {
        canvas.faded(opacity).rounded_rect(canvas.rect().expand(2.0), 0.0, Color32::BLACK);
    }
}

/// The vignette does not pulse, so that it never counts as a flash.
pub fn draw_low_health(canvas: &Canvas, health_fraction: f32) {
    let severity = 1.0 - health_fraction / LOW_HEALTH;
    if severity <= 0.0 {
        return;
    }
    let color = canvas.colors.danger.lerp_to_gamma(Color32::BLACK, 0.4);
    let color = color.gamma_multiply(0.3 + 0.3 * severity.min(1.0));
    let (centre, half_size) = (canvas.rect().center(), canvas.size / 2.0);
    let directions =
        (0..=48).map(|step| egui::Vec2::angled(std::f32::consts::TAU * step as f32 / 48.0));
    canvas.gradient_strip(directions.map(|direction| {
        [
            (centre + direction * half_size * 0.85, Color32::TRANSPARENT),
            (centre + direction * half_size * 1.43, color),
        ]
    }));
}
