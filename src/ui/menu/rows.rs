//! Draws rows: as a list of choices, or as a table with a value beside each.

use egui::{Align, Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::layouts::faint;
use super::{Brush, Dial, Nav, Spot, Token, Value};
use crate::content::input::Binding;
use crate::ui::canvas::Pen;

/// The least and the most height of a row. Those that do not fit at the least are scrolled to.
const PITCHES: (f32, f32) = (30.0, 42.0);
/// The share of a table's width that its labels have.
const LABELS: f32 = 0.42;
const CAP: f32 = 23.0;

impl Brush<'_> {
    /// Returns the space that they took.
    pub(super) fn choices(&mut self, room: Rect, align: Align) -> Rect {
        let (places, colors) = (self.places(room), self.canvas.colors);
        for &(index, area) in &places {
            let (row, is_chosen) = (&self.page.rows[index], index == self.cursor.row);
            let shown = self.eased(0.025 * (index - places[0].0) as f32, 0.3);
            let canvas = self.canvas.faded(shown);
            let mut at = area.center();
            if align == Align::Min {
                at.x = area.left() + 12.0 * f32::from(is_chosen) - 24.0 * (1.0 - shown);
            }
            if is_chosen {
                self.highlight(area, align);
            }
            let note = if let Value::Note(note) = &row.value { note.trim() } else { "" };
            let small = Pen::body(15.0, colors.muted).within(area.width() * 0.42);
            let width = area.width() - 36.0 - canvas.measure(note, small).x;
            let color = if is_chosen { colors.accent } else { colors.text };
            let pen = Pen::heading((area.height() * 0.56).min(21.0), color).within(width);
            let label = canvas.write(at, Align2([align, Align::Center]), &row.label, pen);
            canvas.write(label.right_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, note, small);
            self.spot(area, Spot::Row(index, 0, Some(Nav::Accept)));
        }
        places.last().map_or(room, |(_, last)| room.with_max_y(last.bottom()))
    }

    pub(super) fn table(&mut self, mut room: Rect) {
        let (page, colors) = (self.page, self.canvas.colors);
        let values = |area: Rect| {
            area.with_min_x(area.left() + area.width() * LABELS).with_max_x(area.right() - 16.0)
        };
        for (index, title) in page.columns.iter().enumerate() {
            let cell = cell(values(room), index, page.columns.len());
            let pen = Pen::heading(12.0, colors.muted).within(cell.width());
            self.canvas.write(cell.center_top() + vec2(0.0, 4.0), Align2::CENTER_TOP, title, pen);
        }
        room.min.y += if page.columns.is_empty() { 0.0 } else { 24.0 };
        for (index, area) in self.places(room) {
            let (row, is_chosen) = (&page.rows[index], index == self.cursor.row);
            if is_chosen {
                self.canvas.rounded(
                    area.shrink2(vec2(0.0, 1.0)),
                    0.0,
                    colors.accent.gamma_multiply(0.13),
                );
                self.canvas.rounded(
                    area.shrink2(vec2(0.0, 1.0)).with_max_x(area.left() + 3.0),
                    0.0,
                    colors.accent,
                );
            }
            let color = if is_chosen { colors.accent } else { colors.text };
            let mut at = area.left_center() + vec2(16.0, 0.0);
            if let Some(icon) = &row.icon {
                let place = Align2::LEFT_CENTER.anchor_size(at, Vec2::splat(area.height() - 6.0));
                self.canvas.picture(place, icon, Color32::WHITE);
                at.x = place.right() + 12.0;
            }
            let pen = Pen::body(19.0, color).within(values(area).left() - at.x - 12.0);
            self.canvas.write(at, Align2::LEFT_CENTER, &row.label, pen);
            let click = matches!(row.value, Value::None).then_some(Nav::Accept);
            self.spot(area, Spot::Row(index, self.cursor.column, click));
            match &row.value {
                Value::None | Value::Note(_) => {}
                Value::Dial(dial) if dial.is_bar => self.slider(index, values(area), dial, color),
                Value::Dial(dial) => self.stepper(index, values(area), dial, color),
                Value::Input(tokens) => self.input(values(area), tokens),
                Value::Cells(cells) => self.cells(index, values(area), cells),
            }
        }
    }

    /// The rows on show and where each goes, with a scroll bar if there are more.
    fn places(&mut self, room: Rect) -> Vec<(usize, Rect)> {
        let count = self.page.rows.len();
        let fitting = ((room.height() / PITCHES.0) as usize).clamp(1, count.max(1));
        // A list that scrolls anyway may as well breathe.
        let fitting = if fitting < count { (fitting * 9 / 10).max(1) } else { fitting };
        let pitch = (room.height() / fitting as f32).clamp(PITCHES.0, PITCHES.1);
        let shown = self.cursor.show(count, fitting);
        if shown.len() < count {
            let track =
                Rect::from_x_y_ranges(room.right() + 8.0..=room.right() + 12.0, room.y_range());
            let at = |row: usize| track.top() + track.height() * row as f32 / count as f32;
            let thumb = track.with_min_y(at(shown.start)).with_max_y(at(shown.end));
            self.canvas.panel(track, faint(self.canvas.colors.muted));
            self.canvas.panel(thumb, self.canvas.colors.accent);
            let (wide, page) = (track.expand2(vec2(8.0, 0.0)), shown.len() as isize);
            self.spot(wide.with_max_y(thumb.top()), Spot::Control(Nav::Scroll(-page)));
            self.spot(wide.with_min_y(thumb.bottom()), Spot::Control(Nav::Scroll(page)));
        }
        let place = |(place, index): (usize, usize)| {
            let corner = room.min + vec2(0.0, pitch * place as f32);
            (index, Rect::from_min_size(corner, vec2(room.width(), pitch)))
        };
        shown.enumerate().map(place).collect()
    }

    fn highlight(&self, area: Rect, align: Align) {
        let (canvas, accent) = (&self.canvas, self.canvas.colors.accent);
        let (mut area, mut fades) = (area.shrink2(vec2(0.0, 2.0)), [area.width() * 0.45; 2]);
        if align == Align::Min {
            (area.min.x, fades) = (area.left() - 56.0, [48.0, area.width() * 0.75]);
            let mark = area.left_center() + vec2(48.0, 0.0);
            match canvas.interface.style.ornaments {
                true => canvas.diamond(mark, 5.5, accent),
                false => self.arrow(mark, Vec2::RIGHT, accent),
            }
        }
        canvas.band(area, fades, accent.gamma_multiply(0.17));
        for edge in [area.top(), area.bottom() - 1.0] {
            canvas.band(
                area.with_min_y(edge).with_max_y(edge + 1.0),
                fades,
                accent.gamma_multiply(0.5),
            );
        }
    }

    fn arrow(&self, centre: Pos2, way: Vec2, color: Color32) {
        let corners = [way * 0.8, way.rot90() - way * 0.6, -way.rot90() - way * 0.6];
        self.canvas.polygon(corners.map(|corner| centre + corner * 6.0), color);
    }

    fn slider(&mut self, row: usize, area: Rect, dial: &Dial, color: Color32) {
        let (canvas, reach) =
            (&self.canvas, area.shrink2(vec2(8.0, 0.0)).with_max_x(area.right() - 68.0));
        let track = Rect::from_center_size(reach.center(), vec2(reach.width(), 4.0));
        let knob = pos2(track.left() + track.width() * dial.share(), track.center().y);
        canvas.panel(track, faint(canvas.colors.muted));
        canvas.panel(track.with_max_x(knob.x), color.gamma_multiply(0.85));
        match canvas.interface.style.ornaments {
            true => canvas.diamond(knob, 8.0, color),
            false => canvas.disc(knob, 7.0, color),
        }
        canvas.write(area.right_center(), Align2::RIGHT_CENTER, &dial.text, Pen::body(18.0, color));
        // The knob overhangs the ends, where a click on it must still take hold.
        self.spot(reach.expand2(vec2(6.0, 0.0)), Spot::Bar(row));
    }

    fn stepper(&mut self, row: usize, area: Rect, dial: &Dial, color: Color32) {
        let pen = Pen::body(18.0, color).within(area.width() - 70.0);
        self.canvas.write(area.center(), Align2::CENTER_CENTER, &dial.text, pen);
        self.arrow(area.left_center() + vec2(12.0, 0.0), Vec2::LEFT, color);
        self.arrow(area.right_center() - vec2(12.0, 0.0), Vec2::RIGHT, color);
        self.spot(area, Spot::Row(row, 0, Some(Nav::Right)));
        self.spot(cell(area, 0, 3), Spot::Row(row, 0, Some(Nav::Left)));
    }

    fn cells(&mut self, row: usize, area: Rect, cells: &[Option<Binding>]) {
        let (canvas, colors) = (self.canvas.clone(), self.canvas.colors);
        for (column, binding) in cells.iter().enumerate() {
            let area = cell(area, column, cells.len());
            let (inner, centre) = (area.shrink2(vec2(4.0, 2.0)), area.center());
            if (row, column) == (self.cursor.row, self.cursor.column) {
                canvas.panel(inner, colors.accent);
                canvas.panel(inner.shrink(1.2), colors.solid.lerp_to_gamma(colors.accent, 0.2));
            }
            match binding {
                Some(binding) => {
                    let height = canvas.cap_height_within(binding, CAP, inner.width() - 8.0);
                    canvas.cap(centre, Align2::CENTER_CENTER, binding, height);
                }
                None => canvas.line(
                    [-6.0, 6.0].map(|x| centre + vec2(x, 0.0)),
                    1.5,
                    faint(colors.muted),
                ),
            }
            self.spot(area, Spot::Row(row, column, Some(Nav::Accept)));
        }
    }

    /// It shrinks if it must, to keep to its row.
    fn input(&self, area: Rect, tokens: &[Token]) {
        const GAP: f32 = 6.0;
        let (canvas, muted) = (&self.canvas, self.canvas.colors.muted);
        let pen = |fit: f32| Pen::body(16.0 * fit, muted);
        let width = |token: &Token, fit: f32| match token {
            Token::Cap(binding) => canvas.cap_width(binding, CAP * fit),
            Token::Word(word) => canvas.measure(word, pen(fit)).x,
            Token::Then => 12.0 * fit,
        };
        let whole: f32 = tokens.iter().map(|token| width(token, 1.0) + GAP).sum();
        let (fit, mut at) = ((area.width() / whole).min(1.0), area.left_center());
        for token in tokens {
            match token {
                Token::Cap(binding) => {
                    canvas.cap(at, Align2::LEFT_CENTER, binding, CAP * fit);
                }
                Token::Word(word) => {
                    canvas.write(at, Align2::LEFT_CENTER, word, pen(fit));
                }
                Token::Then => {
                    let chevron = [vec2(4.0, -4.5), vec2(8.5, 0.0), vec2(4.0, 4.5)];
                    canvas.line(chevron.map(|corner| at + corner * fit), 1.5, muted);
                }
            }
            at.x += width(token, fit) + GAP * fit;
        }
    }
}

/// One of `count` equal columns.
fn cell(area: Rect, index: usize, count: usize) -> Rect {
    let size = vec2(area.width() / count as f32, area.height());
    Rect::from_min_size(area.min + vec2(size.x * index as f32, 0.0), size)
}
