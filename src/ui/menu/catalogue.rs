//! Lists of things with icons and prices, and the details of one: for replies, cards, shops and the
//! inventory.

use egui::{Align, Align2, Color32, Rect, Vec2, pos2, vec2};

use super::{HitTarget, MenuInput, PagePainter, Row};
use crate::ui::canvas::TextStyle;

/// The fraction of a catalogue's width that its list takes.
const LIST_FRACTION: f32 = 0.6;
const MAX_DETAILS_HEIGHT: f32 = 340.0;
const DIMMED_OPACITY: f32 = 0.5;

impl PagePainter<'_> {
    /// The page's rows, beside the details of the focused one. With no rows, it says `empty`.
    pub(super) fn draw_catalogue(&mut self, area: Rect, empty: &str) {
        let (canvas, colors) = (self.canvas.clone(), self.canvas.colors);
        if self.page.rows.is_empty() {
            let style = TextStyle::body(19.0, colors.muted).shrink_to_fit(area.width());
            canvas.styled_text(
                area.center_top() + vec2(0.0, 70.0),
                Align2::CENTER_TOP,
                empty,
                style,
            );
            return;
        }
        let split = area.left() + area.width() * LIST_FRACTION;
        self.draw_list(area.with_max_x(split));
        let bottom = area.bottom().min(area.top() + MAX_DETAILS_HEIGHT);
        let pane = area.with_min_x(split + 28.0).with_max_y(bottom);
        canvas.panel(pane, colors.opaque_panel.lerp_to_gamma(colors.muted, 0.25));
        canvas.panel(pane.shrink(1.0), colors.opaque_panel.lerp_to_gamma(colors.muted, 0.04));
        if let Some(row) = self.page.rows.get(self.cursor.row) {
            self.draw_details(pane.shrink(18.0), row, colors.accent);
        }
    }

    pub(super) fn draw_list(&mut self, bounds: Rect) {
        let (canvas, colors, rows) = (self.canvas.clone(), self.canvas.colors, &self.page.rows);
        let has_icons = rows.iter().any(|row| row.icon.is_some());
        for (index, area) in self.lay_out_rows(bounds) {
            let (row, is_focused) = (&rows[index], index == self.cursor.row);
            if is_focused {
                self.draw_focus_bar(area);
            }
            self.add_hit_area(area, HitTarget::Row(index, 0, Some(MenuInput::Accept)));
            let (mut area, share) = (area.shrink2(vec2(16.0, 3.0)), area.width() * 0.3);
            let prices =
                canvas.prices(area.right_center(), Align2::RIGHT_CENTER, &row.prices, 17.0, share);
            area.max.x = prices.left() - if row.prices.is_empty() { 0.0 } else { 16.0 };
            let style = TextStyle::body(15.0, colors.muted).shrink_to_fit(share);
            let note =
                canvas.styled_text(area.right_center(), Align2::RIGHT_CENTER, row.note(), style);
            let canvas = canvas.faded(if row.is_dimmed { DIMMED_OPACITY } else { 1.0 });
            if has_icons {
                let tile = Rect::from_min_size(area.min, Vec2::splat(area.height()));
                row.icon.iter().for_each(|icon| canvas.image(tile, icon, Color32::WHITE));
                area.min.x = tile.right() + 12.0;
            }
            let color = if is_focused { colors.accent } else { colors.text };
            let style =
                TextStyle::body(19.0, color).shrink_to_fit(note.left() - area.left() - 10.0);
            canvas.styled_text(area.left_center(), Align2::LEFT_CENTER, &row.label, style);
        }
    }

    /// A row's icon, label, description, note and price, from top to bottom.
    pub(super) fn draw_details(&self, mut area: Rect, row: &Row, trim: Color32) {
        let (colors, centre) = (self.canvas.colors, area.center().x);
        if !row.prices.is_empty() {
            let (pos, anchor) = (area.center_bottom(), Align2::CENTER_BOTTOM);
            area.max.y =
                self.canvas.prices(pos, anchor, &row.prices, 20.0, area.width()).top() - 4.0;
        }
        let canvas = self.canvas.faded(if row.is_dimmed { DIMMED_OPACITY } else { 1.0 });
        if !row.note().is_empty() {
            let style = TextStyle::body(15.0, colors.accent).shrink_to_fit(area.width());
            let note =
                canvas.styled_text(area.center_bottom(), Align2::CENTER_BOTTOM, row.note(), style);
            area.max.y = note.top() - 4.0;
        }
        let side = (area.height() * 0.36).min(100.0);
        area.min.y += match &row.icon {
            Some(icon) => {
                let rect = Align2::CENTER_TOP.anchor_size(area.center_top(), Vec2::splat(side));
                canvas.image(rect, icon, Color32::WHITE);
                side + 8.0
            }
            None => side * 0.5,
        };
        let style = TextStyle::body(23.0, colors.text);
        let label =
            canvas.paragraph(area.with_max_y(area.top() + 52.0), Align::Center, &row.label, style);
        canvas.divider(pos2(centre, label.bottom() + 8.0), area.width() * 0.9, trim);
        let style = TextStyle::body(17.0, colors.text.lerp_to_gamma(colors.muted, 0.6));
        canvas.paragraph(area.with_min_y(label.bottom() + 20.0), Align::Center, &row.about, style);
    }
}
