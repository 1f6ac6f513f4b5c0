//! Writing and measuring text.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontFamily, FontId, Galley, Pos2, Rect, Vec2, vec2};

use super::Canvas;

/// The height of a line, as a share of the text's size. It is the same in every font, and capitals
/// are centred in it, so that a layout holds whichever fonts a game brings.
const LINE: f32 = 1.25;

#[derive(Clone, Copy, PartialEq)]
enum Face {
    Heading,
    Body,
    Code,
}

/// How text is set.
#[derive(Clone, Copy)]
pub struct Pen {
    face: Face,
    pub size: f32,
    pub color: Color32,
    overflow: Overflow,
    most_lines: usize,
    is_outlined: bool,
}

/// What becomes of text that is wider than so much.
#[derive(Clone, Copy)]
enum Overflow {
    Spills,
    Wraps(f32),
    Shrinks(f32),
}

impl Pen {
    pub fn body(size: f32, color: Color32) -> Self {
        Self {
            face: Face::Body,
            size,
            color,
            overflow: Overflow::Spills,
            most_lines: usize::MAX,
            is_outlined: false,
        }
    }

    pub fn heading(size: f32, color: Color32) -> Self {
        Self { face: Face::Heading, ..Self::body(size, color) }
    }

    pub fn wrapped(self, width: f32) -> Self {
        Self { overflow: Overflow::Wraps(width), ..self }
    }

    /// Cuts wrapped text short after so many lines.
    pub fn in_lines(self, most_lines: usize) -> Self {
        Self { most_lines, ..self }
    }

    /// For text with nothing but the fight behind it.
    pub fn outlined(self) -> Self {
        Self { is_outlined: true, ..self }
    }

    /// Keeps to one line no wider than `width`: smaller if it must be, and at last cut short.
    pub fn within(self, width: f32) -> Self {
        Self { overflow: Overflow::Shrinks(width), ..self }
    }
}

impl Canvas {
    /// Returns the space that it took.
    pub fn write(&self, at: Pos2, anchor: Align2, text: &str, pen: Pen) -> Rect {
        let (galley, drop) = self.lay_out(text, pen);
        let place = anchor.anchor_size(at * self.scale, galley.size());
        let corner = place.min + vec2(0.0, drop);
        let shade = |offset: Vec2, opacity: f32| {
            let color = Color32::from_black_alpha((f32::from(pen.color.a()) * opacity) as u8);
            self.painter.galley(
                corner + offset * self.scale.round().max(1.0),
                galley.clone(),
                color,
            );
        };
        if pen.is_outlined {
            // The copies pile up, so each must fade faster than the text for the two to go together.
            let opacity = 0.5 * self.painter.opacity().powi(2);
            (0..8).for_each(|eighth| shade(Vec2::angled(FRAC_PI_4 * eighth as f32), opacity));
        } else if pen.color.to_opaque().intensity() > 0.25 {
            // Dark text needs no shadow, and would be smeared by one.
            shade(Vec2::splat(1.0), 0.8);
        }
        self.painter.galley(corner, galley, pen.color);
        place / self.scale
    }

    /// The space that [`Self::write`] would take.
    pub fn measure(&self, text: &str, pen: Pen) -> Vec2 {
        self.lay_out(text, pen).0.size() / self.scale
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.write(at, anchor, text, Pen::body(size, color).wrapped(self.size.x - 80.0))
    }

    pub fn code(&self, at: Pos2, text: &str, size: f32, color: Color32) -> Rect {
        let pen = Pen { face: Face::Code, ..Pen::body(size, color) };
        self.write(at, Align2::LEFT_TOP, text, pen.wrapped(self.size.x - 80.0))
    }

    /// With how far down it must go for its capitals to be centred in their lines.
    fn lay_out(&self, text: &str, pen: Pen) -> (Arc<Galley>, f32) {
        const SMALLEST_SHARE: f32 = 0.6;
        let is_capitals = pen.face == Face::Heading && self.interface.style.capitals;
        let text = if is_capitals { text.to_uppercase() } else { text.to_owned() };
        let mut job = LayoutJob::single_section(text.clone(), self.format(pen.face, pen.size));
        let mut size = pen.size;
        match pen.overflow {
            Overflow::Spills => {}
            Overflow::Wraps(width) => {
                (job.wrap.max_width, job.wrap.max_rows) = (width * self.scale, pen.most_lines)
            }
            Overflow::Shrinks(width) => {
                let share = width * self.scale / self.painter.layout_job(job).size().x;
                // A little over, as the size is rounded to whole pixels.
                size *= if share < 1.0 { (share * 0.94).max(SMALLEST_SHARE) } else { 1.0 };
                job = LayoutJob::single_section(text, self.format(pen.face, size));
                job.wrap = egui::text::TextWrapping::truncate_at_width(width * self.scale + 1.0);
            }
        }
        let sample = LayoutJob::single_section("H".into(), self.format(pen.face, size));
        let sample = self.painter.layout_job(sample);
        let drop = sample.size().y / 2.0 - sample.mesh_bounds.center().y;
        (self.painter.layout_job(job), if drop.is_finite() { drop } else { 0.0 })
    }

    fn format(&self, face: Face, size: f32) -> TextFormat {
        let [heading, body] = &self.families;
        let (family, spacing) = match face {
            Face::Heading => (heading.clone(), self.interface.style.spacing.0),
            Face::Body => (body.clone(), 0.0),
            Face::Code => (FontFamily::Monospace, 0.0),
        };
        // Letters are drawn at the size that they are shown, and whole sizes keep the atlas small.
        let size = (size * self.scale).round().clamp(4.0, 400.0);
        TextFormat {
            font_id: FontId::new(size, family),
            color: Color32::PLACEHOLDER,
            extra_letter_spacing: spacing * size,
            line_height: Some(size * LINE),
            ..TextFormat::default()
        }
    }
}
