//! The style meter and the combo count.

use egui::{Align2, Rect, pos2, vec2};

use crate::sim::StyleDisplay;
use crate::ui::canvas::{Canvas, Pen};

/// A single hit is no combo.
const MIN_COMBO: u32 = 2;

pub struct FlairMeter<'a> {
    pub flair: StyleDisplay<'a>,
    /// From 1 down to 0, after the rank has risen and after the combo has grown.
    pub thrills: [f32; 2],
}

impl FlairMeter<'_> {
    pub fn draw(&self, canvas: &Canvas, place: Rect) {
        let (colors, [rank_thrill, combo_thrill]) = (canvas.colors, self.thrills);
        let (place, right) = (place.shrink(4.0), place.right() - 6.0);
        let StyleDisplay { combo, rank, fraction: share } = self.flair;
        if let Some((step, rank)) = rank {
            // Each rank is nearer to the accent than the last.
            let color =
                colors.accent.lerp_to_gamma(colors.text, 0.5f32.powi(step as i32).max(rank_thrill));
            let size = if rank.chars().count() > 3 { 25.0 } else { 48.0 };
            let pen = Pen::heading(swollen(size, rank_thrill), color).outlined();
            let at = pos2(right, place.top() + 46.0 - size * 0.42);
            canvas.write(at, Align2::RIGHT_CENTER, rank, pen.within(place.width() - 4.0));
            let bar =
                Rect::from_min_size(pos2(right - 140.0, place.top() + 53.0), vec2(140.0, 6.0));
            canvas.bar(bar, &[(share, colors.accent)]);
        }
        if combo >= MIN_COMBO {
            let (at, word) = (pos2(right, place.top() + 78.0), &canvas.interface.words.hits);
            let pen = Pen::heading(13.0, colors.text).outlined().within(64.0);
            let word = canvas.write(at + vec2(0.0, 4.0), Align2::RIGHT_CENTER, word, pen);
            let pen = Pen::heading(swollen(27.0, combo_thrill), colors.text).outlined();
            let at = pos2(word.left() - 5.0, at.y);
            let pen = pen.within(at.x - place.left());
            canvas.write(at, Align2::RIGHT_CENTER, &combo.to_string(), pen);
        }
    }
}

/// In a few steps, as each size of a letter is drawn into the atlas once.
pub fn swollen(size: f32, thrill: f32) -> f32 {
    size * (1.0 + (thrill * 3.0).round() * 0.08)
}
