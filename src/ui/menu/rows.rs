//! Draws a page's rows, either as a list of choices or as a table with a value beside each label.

use egui::{Align, Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::layouts::faint;
use super::{HitTarget, InputToken, MenuInput, PagePainter, RangeValue, RowValue};
use crate::content::input::Binding;
use crate::ui::canvas::TextStyle;

/// If the rows do not all fit at this height, the list scrolls.
const MIN_ROW_HEIGHT: f32 = 30.0;
const MAX_ROW_HEIGHT: f32 = 42.0;
/// The fraction of a table's width that is given to labels.
const LABEL_FRACTION: f32 = 0.42;
const ICON_HEIGHT: f32 = 23.0;

impl PagePainter<'_> {
    /// Returns the bounds of the rows that were drawn.
    pub(super) fn draw_choices(&mut self, bounds: Rect, align: Align) -> Rect {
        let (visible_rows, colors) = (self.lay_out_rows(bounds), self.canvas.colors);
        for &(index, area) in &visible_rows {
            let (row, is_focused) = (&self.page.rows[index], index == self.cursor.row);
            let progress = self.ease_out(0.025 * (index - visible_rows[0].0) as f32, 0.3);
            let canvas = self.canvas.faded(progress);
            let mut pos = area.center();
            if align == Align::Min {
                pos.x = area.left() + 12.0 * f32::from(is_focused) - 24.0 * (1.0 - progress);
            }
            if is_focused {
                self.draw_highlight(area, align);
            }
            let note = row.note();
            let note_style = TextStyle::body(15.0, colors.muted).shrink_to_fit(area.width() * 0.42);
            let width = area.width() - 36.0 - canvas.measure_text(note, note_style).x;
            let color = if is_focused { colors.accent } else { colors.text };
            let style =
                TextStyle::heading((area.height() * 0.56).min(21.0), color).shrink_to_fit(width);
            let label = canvas.styled_text(pos, Align2([align, Align::Center]), &row.label, style);
            canvas.styled_text(
                label.right_center() + vec2(16.0, 0.0),
                Align2::LEFT_CENTER,
                note,
                note_style,
            );
            self.add_hit_area(area, HitTarget::Row(index, 0, Some(MenuInput::Accept)));
        }
        visible_rows.last().map_or(bounds, |(_, last)| bounds.with_max_y(last.bottom()))
    }

    pub(super) fn draw_table(&mut self, mut bounds: Rect) {
        let (page, colors) = (self.page, self.canvas.colors);
        let value_area = |area: Rect| {
            area.with_min_x(area.left() + area.width() * LABEL_FRACTION)
                .with_max_x(area.right() - 16.0)
        };
        for (index, title) in page.columns.iter().enumerate() {
            let cell = cell(value_area(bounds), index, page.columns.len());
            let style = TextStyle::heading(12.0, colors.muted).shrink_to_fit(cell.width());
            self.canvas.styled_text(
                cell.center_top() + vec2(0.0, 4.0),
                Align2::CENTER_TOP,
                title,
                style,
            );
        }
        bounds.min.y += if page.columns.is_empty() { 0.0 } else { 24.0 };
        for (index, area) in self.lay_out_rows(bounds) {
            let (row, is_focused) = (&page.rows[index], index == self.cursor.row);
            if is_focused {
                self.draw_focus_bar(area);
            }
            let color = if is_focused { colors.accent } else { colors.text };
            let mut pos = area.left_center() + vec2(16.0, 0.0);
            if let Some(icon) = &row.icon {
                let icon_rect =
                    Align2::LEFT_CENTER.anchor_size(pos, Vec2::splat(area.height() - 6.0));
                self.canvas.image(icon_rect, icon, Color32::WHITE);
                pos.x = icon_rect.right() + 12.0;
            }
            let style =
                TextStyle::body(19.0, color).shrink_to_fit(value_area(area).left() - pos.x - 12.0);
            self.canvas.styled_text(pos, Align2::LEFT_CENTER, &row.label, style);
            let click = matches!(row.value, RowValue::None).then_some(MenuInput::Accept);
            self.add_hit_area(area, HitTarget::Row(index, self.cursor.column, click));
            match &row.value {
                RowValue::None | RowValue::Note(_) => {}
                RowValue::Range(number) if number.is_slider => {
                    self.draw_slider(index, value_area(area), number, color)
                }
                RowValue::Range(number) => {
                    self.draw_stepper(index, value_area(area), number, color)
                }
                RowValue::Input(tokens) => self.draw_input_sequence(value_area(area), tokens),
                RowValue::Bindings(cells) => {
                    self.draw_binding_cells(index, value_area(area), cells)
                }
            }
        }
    }

    /// Returns the index and area of each visible row. Draws a scroll bar if some are hidden.
    pub(super) fn lay_out_rows(&mut self, bounds: Rect) -> Vec<(usize, Rect)> {
        let count = self.page.rows.len();
        let capacity = ((bounds.height() / MIN_ROW_HEIGHT) as usize).clamp(1, count.max(1));
        // A list that must scroll anyway shows fewer rows, with more space between them.
        let capacity = if capacity < count { (capacity * 9 / 10).max(1) } else { capacity };
        let row_height = (bounds.height() / capacity as f32).clamp(MIN_ROW_HEIGHT, MAX_ROW_HEIGHT);
        let visible = self.cursor.scroll_into_view(count, capacity);
        if visible.len() < count {
            let track = Rect::from_x_y_ranges(
                bounds.right() + 8.0..=bounds.right() + 12.0,
                bounds.y_range(),
            );
            let row_y = |row: usize| track.top() + track.height() * row as f32 / count as f32;
            let thumb = track.with_min_y(row_y(visible.start)).with_max_y(row_y(visible.end));
            self.canvas.panel(track, faint(self.canvas.colors.muted));
            self.canvas.panel(thumb, self.canvas.colors.accent);
            let (click_area, page) = (track.expand2(vec2(8.0, 0.0)), visible.len() as isize);
            self.add_hit_area(
                click_area.with_max_y(thumb.top()),
                HitTarget::Input(MenuInput::Scroll(-page)),
            );
            self.add_hit_area(
                click_area.with_min_y(thumb.bottom()),
                HitTarget::Input(MenuInput::Scroll(page)),
            );
        }
        let place_row = |(slot, index): (usize, usize)| {
            let corner = bounds.min + vec2(0.0, row_height * slot as f32);
            (index, Rect::from_min_size(corner, vec2(bounds.width(), row_height)))
        };
        visible.enumerate().map(place_row).collect()
    }

    pub(super) fn draw_focus_bar(&self, row: Rect) {
        let (area, accent) = (row.shrink2(vec2(0.0, 1.0)), self.canvas.colors.accent);
        self.canvas.rounded_rect(area, 0.0, accent.gamma_multiply(0.13));
        self.canvas.rounded_rect(area.with_max_x(area.left() + 3.0), 0.0, accent);
    }

    fn draw_highlight(&self, area: Rect, align: Align) {
        let (canvas, accent) = (&self.canvas, self.canvas.colors.accent);
        let (mut area, mut fade_widths) = (area.shrink2(vec2(0.0, 2.0)), [area.width() * 0.45; 2]);
        if align == Align::Min {
            (area.min.x, fade_widths) = (area.left() - 56.0, [48.0, area.width() * 0.75]);
            let marker = area.left_center() + vec2(48.0, 0.0);
            match canvas.interface.style.ornaments {
                true => canvas.diamond(marker, 5.5, accent),
                false => self.draw_arrow(marker, Vec2::RIGHT, accent),
            }
        }
        canvas.fading_panel(area, fade_widths, accent.gamma_multiply(0.17));
        for edge in [area.top(), area.bottom() - 1.0] {
            canvas.fading_panel(
                area.with_min_y(edge).with_max_y(edge + 1.0),
                fade_widths,
                accent.gamma_multiply(0.5),
            );
        }
    }

    pub(super) fn draw_arrow(&self, centre: Pos2, direction: Vec2, color: Color32) {
        let corners = [
            direction * 0.8,
            direction.rot90() - direction * 0.6,
            -direction.rot90() - direction * 0.6,
        ];
        self.canvas.polygon(corners.map(|corner| centre + corner * 6.0), color);
    }

    fn draw_slider(&mut self, row: usize, area: Rect, number: &RangeValue, color: Color32) {
        let (canvas, slider_area) =
            (&self.canvas, area.shrink2(vec2(8.0, 0.0)).with_max_x(area.right() - 68.0));
        let track = Rect::from_center_size(slider_area.center(), vec2(slider_area.width(), 4.0));
        let knob = pos2(track.left() + track.width() * number.fraction(), track.center().y);
        canvas.panel(track, faint(canvas.colors.muted));
        canvas.panel(track.with_max_x(knob.x), color.gamma_multiply(0.85));
        match canvas.interface.style.ornaments {
            true => canvas.diamond(knob, 8.0, color),
            false => canvas.circle(knob, 7.0, color),
        }
        canvas.styled_text(
            area.right_center(),
            Align2::RIGHT_CENTER,
            &number.text,
            TextStyle::body(18.0, color),
        );
        // The knob overhangs the ends of the track, and must be clickable there too.
        self.add_hit_area(slider_area.expand2(vec2(6.0, 0.0)), HitTarget::Slider(row));
    }

    fn draw_stepper(&mut self, row: usize, area: Rect, number: &RangeValue, color: Color32) {
        let style = TextStyle::body(18.0, color).shrink_to_fit(area.width() - 70.0);
        self.canvas.styled_text(area.center(), Align2::CENTER_CENTER, &number.text, style);
        self.draw_arrow(area.left_center() + vec2(12.0, 0.0), Vec2::LEFT, color);
        self.draw_arrow(area.right_center() - vec2(12.0, 0.0), Vec2::RIGHT, color);
        self.add_hit_area(area, HitTarget::Row(row, 0, Some(MenuInput::Right)));
        self.add_hit_area(cell(area, 0, 3), HitTarget::Row(row, 0, Some(MenuInput::Left)));
    }

    fn draw_binding_cells(&mut self, row: usize, area: Rect, cells: &[Option<Binding>]) {
        let (canvas, colors) = (self.canvas.clone(), self.canvas.colors);
        for (column, binding) in cells.iter().enumerate() {
            let area = cell(area, column, cells.len());
            let (inner, centre) = (area.shrink2(vec2(4.0, 2.0)), area.center());
            if (row, column) == (self.cursor.row, self.cursor.column) {
                canvas.panel(inner, colors.accent);
                canvas.panel(
                    inner.shrink(1.2),
                    colors.opaque_panel.lerp_to_gamma(colors.accent, 0.2),
                );
            }
            match binding {
                Some(binding) => {
                    let height =
                        canvas.input_icon_height_to_fit(binding, ICON_HEIGHT, inner.width() - 8.0);
                    canvas.input_icon(centre, Align2::CENTER_CENTER, binding, height);
                }
                None => canvas.line(
                    [-6.0, 6.0].map(|x| centre + vec2(x, 0.0)),
                    1.5,
                    faint(colors.muted),
                ),
            }
            self.add_hit_area(area, HitTarget::Row(row, column, Some(MenuInput::Accept)));
        }
    }

    /// Draws an input sequence, scaled down if necessary to fit its row.
    fn draw_input_sequence(&self, area: Rect, tokens: &[InputToken]) {
        const GAP: f32 = 6.0;
        let (canvas, muted) = (&self.canvas, self.canvas.colors.muted);
        let style = |scale: f32| TextStyle::body(16.0 * scale, muted);
        let width = |token: &InputToken, scale: f32| match token {
            InputToken::Icon(binding) => canvas.input_icon_width(binding, ICON_HEIGHT * scale),
            InputToken::Word(word) => canvas.measure_text(word, style(scale)).x,
            InputToken::Separator => 12.0 * scale,
        };
        let full_width: f32 = tokens.iter().map(|token| width(token, 1.0) + GAP).sum();
        let (scale, mut pos) = ((area.width() / full_width).min(1.0), area.left_center());
        for token in tokens {
            match token {
                InputToken::Icon(binding) => {
                    canvas.input_icon(pos, Align2::LEFT_CENTER, binding, ICON_HEIGHT * scale);
                }
                InputToken::Word(word) => {
                    canvas.styled_text(pos, Align2::LEFT_CENTER, word, style(scale));
                }
                InputToken::Separator => {
                    let chevron = [vec2(4.0, -4.5), vec2(8.5, 0.0), vec2(4.0, 4.5)];
                    canvas.line(chevron.map(|corner| pos + corner * scale), 1.5, muted);
                }
            }
            pos.x += width(token, scale) + GAP * scale;
        }
    }
}

/// One of `count` equal columns.
fn cell(area: Rect, index: usize, count: usize) -> Rect {
    let size = vec2(area.width() / count as f32, area.height());
    Rect::from_min_size(area.min + vec2(size.x * index as f32, 0.0), size)
}
