//! The style meter and the combo count.

use egui::{Align2, Rect, pos2, vec2};

use crate::sim::StyleDisplay;
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::easing::pulsed_size;

/// A single hit is not shown as a combo.
const MIN_COMBO: u32 = 2;

pub struct StyleMeter<'a> {
    pub display: StyleDisplay<'a>,
    /// Falls from 1 to 0 after the rank rises.
    pub rank_pulse: f32,
    /// Falls from 1 to 0 after the combo grows.
    pub combo_pulse: f32,
}

impl StyleMeter<'_> {
    pub fn draw(&self, canvas: &Canvas, area: Rect) {
        let colors = canvas.colors;
        let (area, right) = (area.shrink(4.0), area.right() - 6.0);
        let StyleDisplay { combo, rank, fraction } = self.display;
        if let Some((rank_index, rank)) = rank {
            let rank = canvas.tr(rank);
            // Each rank's colour is closer to the accent colour than the one before.
            let color = colors
                .accent
                .lerp_to_gamma(colors.text, 0.5f32.powi(rank_index as i32).max(self.rank_pulse));
            let size = if rank.chars().count() > 3 { 25.0 } else { 48.0 };
            let style = TextStyle::heading(pulsed_size(size, self.rank_pulse), color).outlined();
            let pos = pos2(right, area.top() + 46.0 - size * 0.42);
            canvas.styled_text(
                pos,
                Align2::RIGHT_CENTER,
                rank,
                style.shrink_to_fit(area.width() - 4.0),
            );
            let bar = Rect::from_min_size(pos2(right - 140.0, area.top() + 53.0), vec2(140.0, 6.0));
            canvas.bar(bar, &[(fraction, colors.accent)]);
        }
        if combo >= MIN_COMBO {
            let (pos, word) = (pos2(right, area.top() + 78.0), &canvas.interface.words.hits);
            let style = TextStyle::heading(13.0, colors.text).outlined().shrink_to_fit(64.0);
            let word = canvas.styled_text(pos + vec2(0.0, 4.0), Align2::RIGHT_CENTER, word, style);
            let style =
                TextStyle::heading(pulsed_size(27.0, self.combo_pulse), colors.text).outlined();
            let pos = pos2(word.left() - 5.0, pos.y);
            let style = style.shrink_to_fit(pos.x - area.left());
            canvas.styled_text(pos, Align2::RIGHT_CENTER, &combo.to_string(), style);
        }
    }
}
