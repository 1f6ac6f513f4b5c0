//! Lays out the parts of one place, one below another, and draws them.

use egui::{Align, Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::{Gauge, Part, badge};
use crate::content::interface::PartPlace;
use crate::ui::canvas::{Canvas, TextStyle, screen_color};

const GAP: f32 = 6.0;
const LABEL_SIZE: f32 = 14.0;
/// The side of the icon before a bar.
const ICON_SIZE: f32 = 18.0;
/// A bar that is at least this high has the theme's frame.
const FRAMED_HEIGHT: f32 = 10.0;
const MAX_HEIGHT: f32 = 96.0;
/// Parts shrink by up to this much to fit their area. Those that still do not fit are left out.
const MIN_SCALE: f32 = 0.55;
/// From one pip or icon to the next, as a multiple of its size.
const STRIDE: f32 = 1.16;

pub struct PartStack<'a> {
    pub parts: Vec<Part<'a>>,
    pub width: f32,
}

impl PartStack<'_> {
    /// At full size, with the gap that follows each part.
    pub fn height(&self) -> f32 {
        self.parts.iter().map(|part| part.height(self.width) + part.gap()).sum()
    }

    /// The height of its tallest part.
    pub fn row_height(&self) -> f32 {
        self.parts.iter().map(|part| part.height(self.width)).fold(0.0, f32::max)
    }

    /// The scale at which `wanted` units of parts fit into `room`.
    pub fn scale_to_fit(wanted: f32, room: f32) -> f32 {
        (room / wanted.max(1.0)).clamp(MIN_SCALE, 1.0)
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect, align: Align) {
        self.draw_scaled(canvas, area, align, Self::scale_to_fit(self.height(), area.height()));
    }

    /// Returns where the next row would start.
    pub fn draw_scaled(&self, canvas: &Canvas, area: Rect, align: Align, scale: f32) -> f32 {
        let (mut top, columns) =
            (area.top(), align.align_size_within_range(self.width, area.x_range()));
        for part in &self.parts {
            let bottom = top + part.height(self.width) * scale;
            if bottom > area.bottom() + 0.5 {
                break;
            }
            part.draw(canvas, Rect::from_x_y_ranges(columns, top..=bottom), align, scale);
            top = bottom + part.gap() * scale;
        }
        top
    }
}

impl Part<'_> {
    /// Other fighters' parts are smaller than the viewer's.
    fn place_scale(&self) -> f32 {
        match self.definition.place {
            PartPlace::Overhead => 0.6,
            PartPlace::Boss => 0.8,
            _ => 1.0,
        }
    }

    fn max_icon_rows(&self) -> usize {
        if self.definition.place == PartPlace::Boss { 1 } else { 3 }
    }

    fn gap(&self) -> f32 {
        GAP * self.place_scale()
    }

    /// The height of its bar or number, or the side of one pip or icon.
    fn size(&self) -> f32 {
        let usual = match self.gauge {
            Gauge::Bar { trail: Some(_), .. } => 13.0,
            Gauge::Bar { .. } => 6.0,
            Gauge::Pips { .. } if self.icon.is_none() => 15.0,
            Gauge::Pips { .. } | Gauge::Number(_) => 24.0,
            Gauge::Icons(_) => 28.0,
        };
        self.definition.height.map_or(usual * self.place_scale(), |size| size.min(MAX_HEIGHT))
    }

    /// The side of the icon that comes before the gauge. Pips use the icon as their mark instead.
    fn icon_size(&self) -> f32 {
        match self.gauge {
            _ if self.icon.is_none() => 0.0,
            Gauge::Pips { .. } => 0.0,
            _ => self.size().max(ICON_SIZE * self.place_scale()),
        }
    }

    fn label_size(&self) -> f32 {
        if self.label.is_empty() { 0.0 } else { LABEL_SIZE * self.place_scale().max(0.8) }
    }

    /// How many icons go in one row. A label may take up to a third of it.
    fn icons_in_a_row(&self, width: f32) -> usize {
        let free =
            width * if self.label.is_empty() { 1.0 } else { 0.66 } - self.icon_size() * STRIDE;
        let free = self.definition.width.map_or(free, |width| width.min(free));
        ((free / (self.size() * STRIDE)) as usize).max(1)
    }

    fn height(&self, width: f32) -> f32 {
        let gauge = match &self.gauge {
            Gauge::Icons(badges) => {
                let rows =
                    badges.len().div_ceil(self.icons_in_a_row(width)).min(self.max_icon_rows());
                self.size() * (rows as f32 * (badge::ASPECT + STRIDE - 1.0) - (STRIDE - 1.0))
            }
            _ => self.size(),
        };
        gauge.max(self.icon_size()).max(self.label_size())
    }

    /// Draws the icon, the gauge and the label, side by side.
    fn draw(&self, canvas: &Canvas, row: Rect, align: Align, scale: f32) {
        let (definition, gap) = (self.definition, self.gap() * scale);
        let (size, icon_size) = (self.size() * scale, self.icon_size() * scale);
        let color = screen_color(definition.color);
        let label_share = if matches!(self.gauge, Gauge::Icons(_)) { 0.3 } else { 0.45 };
        let label_style = TextStyle::body(self.label_size() * scale, canvas.colors.text).outlined();
        let label_style = label_style.shrink_to_fit(row.width() * label_share);
        let padded = |width: f32| if width > 0.0 { width + gap } else { 0.0 };
        let label_width = padded(canvas.measure_text(&self.label, label_style).x);
        let free = (row.width() - padded(icon_size) - label_width).max(1.0);
        let allowed = definition.width.map_or(free, |width| width.min(free));
        // A colour that suits a bar may be too dark for thin digits.
        let digits = color.lerp_to_gamma(canvas.colors.text, 0.45);
        let number_style = TextStyle::heading(size * 0.8, digits).outlined().shrink_to_fit(allowed);
        let run = |count: usize| size * (count as f32 * STRIDE - (STRIDE - 1.0)).max(0.0);
        let width = match &self.gauge {
            Gauge::Bar { .. } => definition.width.unwrap_or(row.width() * self.share()),
            Gauge::Pips { count, .. } => run(*count),
            Gauge::Number(text) => canvas.measure_text(text, number_style).x,
            Gauge::Icons(badges) => run(badges.len().min(self.icons_in_a_row(row.width()))),
        };
        let width = width.min(allowed);
        let total = padded(icon_size) + width + label_width;
        let start = pos2(align.align_size_within_range(total, row.x_range()).min, row.center().y);
        if let Some(icon) = self.icon.filter(|_| icon_size > 0.0) {
            let rect = Align2::LEFT_CENTER.anchor_size(start, Vec2::splat(icon_size));
            canvas.image(rect, icon, Color32::WHITE);
        }
        let start = start + vec2(padded(icon_size), 0.0);
        let gauge = Align2::LEFT_CENTER.anchor_size(start, vec2(width, size));
        match &self.gauge {
            Gauge::Bar { filled, trail } => {
                let is_framed = self.size() >= FRAMED_HEIGHT;
                if is_framed {
                    canvas.bar_frame(gauge, canvas.colors.accent);
                }
                // A bare bar moves left, to line up with the frames of the others.
                let shift = if is_framed || align != Align::Min { 0.0 } else { -2.0 };
                let fills = [(trail.unwrap_or(0.0), canvas.colors.text), (*filled, color)];
                canvas.bar(gauge.translate(vec2(shift, 0.0)), &fills);
            }
            Gauge::Pips { filled, count } => {
                let side = size * width / run(*count).max(1.0);
                for index in 0..*count {
                    let centre = start + vec2(side * (0.5 + STRIDE * index as f32), 0.0);
                    self.draw_pip(canvas, centre, side, (filled - index as f32).clamp(0.0, 1.0));
                }
            }
            Gauge::Number(text) => {
                canvas.styled_text(start, Align2::LEFT_CENTER, text, number_style);
            }
            Gauge::Icons(badges) => {
                let (columns, side) = (self.icons_in_a_row(row.width()), size.min(width));
                let stride = side * vec2(STRIDE, badge::ASPECT + STRIDE - 1.0);
                for (index, badge) in badges.iter().take(columns * self.max_icon_rows()).enumerate()
                {
                    let cell = vec2((index % columns) as f32, (index / columns) as f32);
                    let corner = pos2(start.x, row.top()) + cell * stride;
                    badge.draw(canvas, Rect::from_min_size(corner, Vec2::splat(side)), color);
                }
            }
        }
        let pos = gauge.right_center() + vec2(gap, 0.0);
        canvas.styled_text(pos, Align2::LEFT_CENTER, &self.label, label_style);
    }

    /// The fraction of the row that a bar with no `width` takes.
    fn share(&self) -> f32 {
        self.definition.share.unwrap_or(match self.definition.place {
            PartPlace::Vitals => 0.62,
            PartPlace::Boss => 0.4,
            _ => 1.0,
        })
    }

    /// A pip that is partly filled is drawn smaller, over the empty one.
    fn draw_pip(&self, canvas: &Canvas, centre: Pos2, side: f32, filled: f32) {
        let (colors, color) = (canvas.colors, screen_color(self.definition.color));
        let grown = if filled < 1.0 { filled.sqrt() * 0.8 } else { 1.0 };
        if let Some(icon) = self.icon {
            let rect = Rect::from_center_size(centre, Vec2::splat(side));
            canvas.image(rect, icon, Color32::from_gray(85).gamma_multiply(0.85));
            canvas.image(rect.scale_from_center(grown), icon, Color32::WHITE);
            return;
        }
        canvas.pip(centre, side * 0.58, colors.panel);
        canvas.pip(centre, side * 0.46, colors.opaque_panel.lerp_to_gamma(color, 0.55));
        canvas.pip(centre, side * 0.36, colors.opaque_panel);
        if filled > 0.0 {
            canvas.pip(centre, side * 0.46 * grown, color);
        }
    }
}
