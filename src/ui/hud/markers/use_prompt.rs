//! The prompt over something that the viewer can use: its button, its label and its cost.

use egui::{Align2, Rect, Vec2, vec2};
use glam::Vec3;

use crate::sim::Usable;
use crate::ui::Wording;
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::layout::HudLayout;

/// In metres above the thing.
const HEIGHT_OFFSET: f32 = 1.1;
const HEIGHT: f32 = 36.0;
const ICON_HEIGHT: f32 = 24.0;
const PRICE_SIZE: f32 = 17.0;
const PADDING: f32 = 9.0;
const PLACEMENT_STEPS: u32 = 24;

pub fn draw(canvas: &Canvas, layout: &HudLayout, usable: &Usable, wording: &Wording) {
    let (colors, binding) = (canvas.colors, wording.controls.binding_for(usable.thing.button));
    let (label, prices) = (wording.plain(&usable.thing.label), wording.prices(&usable.cost));
    let color = if usable.can_pay { colors.text } else { colors.muted.gamma_multiply(0.8) };
    let style = TextStyle::body(19.0, color).shrink_to_fit(240.0);
    let widths = [
        binding.map_or(0.0, |binding| canvas.input_icon_width(binding, ICON_HEIGHT)),
        canvas.measure_text(&label, style).x,
        canvas.prices_width(&prices, PRICE_SIZE).min(160.0),
    ];
    let [icon, words, cost] = widths.map(|width| if width > 0.0 { width + PADDING } else { 0.0 });
    let size = vec2(PADDING + icon + words + cost + 3.0, HEIGHT);
    let panel = place(canvas, layout, usable.position + Vec3::Y * HEIGHT_OFFSET, size);
    canvas.panel(panel, colors.panel);
    let edge = if usable.can_pay { colors.accent } else { colors.muted.gamma_multiply(0.5) };
    canvas.fading_panel(panel.with_min_y(panel.bottom() - 1.5), [size.x * 0.3; 2], edge);
    let at = |offset: f32| panel.left_center() + vec2(PADDING + offset, 0.0);
    if let Some(binding) = binding {
        let canvas = canvas.faded(if usable.can_pay { 1.0 } else { 0.45 });
        canvas.input_icon(at(0.0), Align2::LEFT_CENTER, binding, ICON_HEIGHT);
    }
    canvas.styled_text(at(icon), Align2::LEFT_CENTER, &label, style);
    canvas.prices(at(icon + words), Align2::LEFT_CENTER, &prices, PRICE_SIZE, widths[2]);
}

/// Beside the thing or, if that is out of view or covered, as near to it as there is room.
fn place(canvas: &Canvas, layout: &HudLayout, point: Vec3, size: Vec2) -> Rect {
    let (centre, safe_area) =
        (canvas.rect().center(), canvas.rect().shrink2(size / 2.0).shrink(12.0));
    let beside = canvas.project(point).map(|pos| pos + vec2(size.x / 2.0 + 34.0, 0.0));
    let wanted = beside.map_or(centre, |pos| safe_area.clamp(pos));
    let at = |step| {
        Rect::from_center_size(wanted.lerp(centre, step as f32 / PLACEMENT_STEPS as f32), size)
    };
    (0..PLACEMENT_STEPS).map(at).find(|rect| !layout.overlaps(*rect)).unwrap_or(at(PLACEMENT_STEPS))
}
