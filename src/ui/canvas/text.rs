//! Drawing and measuring text.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontFamily, FontId, Galley, Pos2, Rect, Vec2, vec2};

use super::{Canvas, FontFamilies};

/// The line height, as a multiple of the font size. It is the same for every font, and capitals are
/// centred in it, so that layouts work with any font that a game supplies.
const LINE_HEIGHT: f32 = 1.25;

#[derive(Clone, Copy, PartialEq)]
enum FontRole {
    Heading,
    Body,
    Monospace,
}

/// The font, colour and layout of a piece of text.
#[derive(Clone, Copy)]
pub struct TextStyle {
    role: FontRole,
    pub size: f32,
    pub color: Color32,
    overflow: Overflow,
    max_lines: usize,
    is_outlined: bool,
}

/// What to do with text that is wider than the given width.
#[derive(Clone, Copy)]
enum Overflow {
    Visible,
    Wrap(f32),
    Shrink(f32),
}

impl TextStyle {
    pub fn body(size: f32, color: Color32) -> Self {
        Self {
            role: FontRole::Body,
            size,
            color,
            overflow: Overflow::Visible,
            max_lines: usize::MAX,
            is_outlined: false,
        }
    }

    pub fn heading(size: f32, color: Color32) -> Self {
        Self { role: FontRole::Heading, ..Self::body(size, color) }
    }

    pub fn wrapped(self, width: f32) -> Self {
        Self { overflow: Overflow::Wrap(width), ..self }
    }

    /// Truncates wrapped text after this many lines.
    pub fn with_max_lines(self, max_lines: usize) -> Self {
        Self { max_lines, ..self }
    }

    /// Adds an outline, for text that is drawn straight over the scene.
    pub fn outlined(self) -> Self {
        Self { is_outlined: true, ..self }
    }

    /// Keeps the text on one line no wider than `width`, by shrinking it and then truncating it.
    pub fn shrink_to_fit(self, width: f32) -> Self {
        Self { overflow: Overflow::Shrink(width), ..self }
    }
}

impl Canvas {
    /// Draws text, and returns its bounds.
    pub fn styled_text(&self, pos: Pos2, anchor: Align2, text: &str, style: TextStyle) -> Rect {
        let (galley, y_offset) = self.lay_out(text, style);
        let bounds = anchor.anchor_size(self.to_points(pos), galley.size());
        let corner = bounds.min + vec2(0.0, y_offset);
        let draw_shadow = |offset: Vec2, opacity: f32| {
            let color = Color32::from_black_alpha((f32::from(style.color.a()) * opacity) as u8);
            self.painter.galley(
                corner + offset * self.scale.round().max(1.0),
                galley.clone(),
                color,
            );
        };
        if style.is_outlined {
            // The eight copies overlap, so each must fade faster than the text for the outline and
            // the text to disappear together.
            let opacity = 0.5 * self.painter.opacity().powi(2);
            (0..8).for_each(|eighth| draw_shadow(Vec2::angled(FRAC_PI_4 * eighth as f32), opacity));
        } else if style.color.to_opaque().intensity() > 0.25 {
            // Dark text needs no shadow, and would be smeared by one.
            draw_shadow(Vec2::splat(1.0), 0.8);
        }
        self.painter.galley(corner, galley, style.color);
        bounds.translate(-self.origin) / self.scale
    }

    /// The size that [`Self::styled_text`] would draw.
    pub fn measure_text(&self, text: &str, style: TextStyle) -> Vec2 {
        self.lay_out(text, style).0.size() / self.scale
    }

    /// Draws body text that wraps to the canvas, and returns its bounds.
    pub fn text(&self, pos: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.styled_text(
            pos,
            anchor,
            text,
            TextStyle::body(size, color).wrapped(self.size.x - 80.0),
        )
    }

    pub fn monospace_text(&self, pos: Pos2, text: &str, size: f32, color: Color32) -> Rect {
        let style = TextStyle { role: FontRole::Monospace, ..TextStyle::body(size, color) };
        self.styled_text(pos, Align2::LEFT_TOP, text, style.wrapped(self.size.x - 80.0))
    }

    /// Also returns the vertical offset that centres capitals in their lines.
    fn lay_out(&self, text: &str, style: TextStyle) -> (Arc<Galley>, f32) {
        const MIN_SHRINK: f32 = 0.6;
        let is_uppercase = style.role == FontRole::Heading && self.interface.style.capitals;
        let text = if is_uppercase { text.to_uppercase() } else { text.to_owned() };
        let mut job =
            LayoutJob::single_section(text.clone(), self.text_format(style.role, style.size));
        let mut size = style.size;
        match style.overflow {
            Overflow::Visible => {}
            Overflow::Wrap(width) => {
                (job.wrap.max_width, job.wrap.max_rows) = (width * self.scale, style.max_lines)
            }
            Overflow::Shrink(width) => {
                let ratio = width * self.scale / self.painter.layout_job(job).size().x;
                // Shrink slightly more than needed, because the size is rounded to whole pixels.
                size *= if ratio < 1.0 { (ratio * 0.94).max(MIN_SHRINK) } else { 1.0 };
                job = LayoutJob::single_section(text, self.text_format(style.role, size));
                job.wrap = egui::text::TextWrapping::truncate_at_width(width * self.scale + 1.0);
            }
        }
        let sample = LayoutJob::single_section("H".into(), self.text_format(style.role, size));
        let sample = self.painter.layout_job(sample);
        let y_offset = sample.size().y / 2.0 - sample.mesh_bounds.center().y;
        (self.painter.layout_job(job), if y_offset.is_finite() { y_offset } else { 0.0 })
    }

    fn text_format(&self, role: FontRole, size: f32) -> TextFormat {
        let FontFamilies { heading, body } = &self.families;
        let (family, spacing) = match role {
            FontRole::Heading => (heading.clone(), self.interface.style.spacing.0),
            FontRole::Body => (body.clone(), 0.0),
            FontRole::Monospace => (FontFamily::Monospace, 0.0),
        };
        // Glyphs are rasterised at their displayed size. Whole sizes keep the font atlas small.
        let size = (size * self.scale).round().clamp(4.0, 400.0);
        TextFormat {
            font_id: FontId::new(size, family),
            color: Color32::PLACEHOLDER,
            extra_letter_spacing: spacing * size,
            line_height: Some(size * LINE_HEIGHT),
            ..TextFormat::default()
        }
    }
}
