//! Where each kind of page puts its heading, its tabs and its rows.

use egui::{Align, Align2, Color32, Rect, pos2, vec2};

use super::{Brush, FOOT, Layout, Nav, Spot};
use crate::ui::canvas::Pen;

const COLUMN_WIDTH: f32 = 400.0;
const SHEET_WIDTH: f32 = 900.0;
const DIALOG_WIDTH: f32 = 520.0;
/// Two lines about the row under the cursor.
const ABOUT: f32 = 50.0;

impl Brush<'_> {
    pub(super) fn column(&mut self) {
        let (size, colors, page) = (self.canvas.size, self.canvas.colors, self.page);
        let (is_title, left) = (matches!(page.layout, Layout::Title), size.x * 0.075);
        let shade =
            Rect::from_min_max(pos2(-2.0, -2.0), pos2(left + COLUMN_WIDTH * 1.6, size.y + 2.0));
        self.canvas.band(shade, [0.0, shade.width() * 0.72], colors.solid.gamma_multiply(0.88));
        self.dim(if is_title { 0.0 } else { 0.45 });

        let (top, letters) = if is_title { (0.2, 0.125) } else { (0.27, 0.065) };
        // A short canvas gives up its margin before its rows.
        let top = size.y * top - (720.0 - size.y).max(0.0) * 0.13;
        let pen = Pen::heading(size.y.min(720.0) * letters, colors.text).within(size.x * 0.55);
        let heading = self.canvas.write(pos2(left, top), Align2::LEFT_CENTER, &page.title, pen);
        let length = heading.width().max(COLUMN_WIDTH * 0.8) * self.eased(0.0, 0.5);
        let rule = Rect::from_min_size(heading.left_bottom(), vec2(length, 1.5));
        self.canvas.band(rule, [0.0, length * 0.6], colors.accent);
        let (at, mut top) = (rule.left_bottom() + vec2(0.0, 8.0), rule.bottom());
        if !page.subtitle.is_empty() {
            let pen = match is_title {
                true => Pen::heading(16.0, colors.accent).within(COLUMN_WIDTH),
                false => Pen::body(17.0, colors.accent).wrapped(COLUMN_WIDTH),
            };
            top = self.canvas.write(at, Align2::LEFT_TOP, &page.subtitle, pen).bottom();
        }
        let top = top + (size.y - 420.0).clamp(0.0, 300.0) * 0.13;
        let room = Rect::from_x_y_ranges(left..=left + COLUMN_WIDTH, top..=size.y - ABOUT - 22.0);
        let rows = self.choices(room, Align::Min);
        self.about(Rect::from_min_size(
            rows.left_bottom() + vec2(0.0, 12.0),
            vec2(COLUMN_WIDTH, ABOUT),
        ));
    }

    pub(super) fn sheet(&mut self) {
        self.dim(0.86);
        let (size, colors, page) = (self.canvas.size, self.canvas.colors, self.page);
        let width = SHEET_WIDTH.min(size.x - 90.0);
        let (left, spare) = ((size.x - width) / 2.0, (size.y - 480.0).min(240.0));
        let pen = Pen::heading(26.0 + spare * 0.05, colors.text).within(width / 2.0);
        let at = pos2(left, 16.0 + spare * 0.1);
        let heading = self.canvas.write(at, Align2::LEFT_TOP, &page.title, pen);
        let strip = heading.left_bottom() + vec2(0.0, 4.0 + spare * 0.04);
        let strip = Rect::from_min_size(strip, vec2(width, 36.0));
        self.tabs(strip);
        let foot = size.y - FOOT - ABOUT + 6.0;
        self.table(Rect::from_x_y_ranges(strip.x_range(), strip.bottom() + 8.0..=foot - 4.0));
        self.canvas.line([pos2(left, foot), pos2(left + width, foot)], 1.0, faint(colors.muted));
        self.about(Rect::from_min_size(pos2(left + 16.0, foot + 9.0), vec2(width - 32.0, ABOUT)));
    }

    pub(super) fn dialog(&mut self) {
        self.dim(0.86);
        let (canvas, page) = (self.canvas.clone(), self.page);
        let (colors, inner) = (canvas.colors, DIALOG_WIDTH - 60.0);
        let pen = Pen::body(17.0, colors.muted).within(inner);
        let (lines, rows) = (page.subtitle.lines().count() as f32, page.rows.len() as f32);
        let size = vec2(DIALOG_WIDTH, 112.0 + lines * 26.0 + rows * 40.0);
        let panel = Rect::from_center_size(canvas.rect().center(), size);
        canvas.panel(panel.expand(1.0), colors.accent.gamma_multiply(0.5));
        canvas.panel(panel, colors.solid);
        let mut at = panel.center_top() + vec2(0.0, 40.0);
        canvas.write(
            at,
            Align2::CENTER_CENTER,
            &page.title,
            Pen::heading(24.0, colors.text).within(inner),
        );
        canvas.rule(at + vec2(0.0, 28.0), inner * 0.8, colors.accent);
        at.y += 46.0;
        for line in page.subtitle.lines() {
            canvas.write(at, Align2::CENTER_TOP, line, pen);
            at.y += 26.0;
        }
        self.centred_choices(at.y + 6.0..=panel.bottom() - 18.0);
    }

    pub(super) fn banner(&mut self) {
        self.canvas = self.canvas.faded(self.eased(0.0, 1.2));
        self.dim(0.74);
        let (canvas, page) = (&self.canvas, self.page);
        let (size, colors) = (canvas.size, canvas.colors);
        let centre = pos2(size.x / 2.0, size.y * 0.33);
        let band = Rect::from_center_size(centre + vec2(0.0, 16.0), vec2(size.x, 170.0));
        canvas.band(band, [size.x * 0.35; 2], colors.panel);
        let pen = Pen::heading(68.0, colors.danger).within(size.x * 0.7);
        canvas.write(centre - vec2(0.0, 6.0), Align2::CENTER_CENTER, &page.title, pen);
        canvas.rule(centre + vec2(0.0, 42.0), 460.0 * self.eased(0.0, 1.2), colors.danger);
        let pen = Pen::body(19.0, colors.muted).within(size.x * 0.7);
        canvas.write(centre + vec2(0.0, 70.0), Align2::CENTER_CENTER, &page.subtitle, pen);
        self.centred_choices(band.bottom() + size.y * 0.05..=size.y - FOOT);
    }

    pub(super) fn centred_choices(&mut self, heights: std::ops::RangeInclusive<f32>) {
        let left = (self.canvas.size.x - COLUMN_WIDTH) / 2.0;
        self.choices(Rect::from_x_y_ranges(left..=left + COLUMN_WIDTH, heights), Align::Center);
    }

    fn tabs(&mut self, strip: Rect) {
        let (canvas, tabs) = (self.canvas.clone(), &self.page.tabs);
        canvas.line([strip.left_bottom(), strip.right_bottom()], 1.0, faint(canvas.colors.muted));
        self.control(strip.left_center(), Align2::LEFT_CENTER, Nav::TabBefore);
        self.control(strip.right_center(), Align2::RIGHT_CENTER, Nav::TabAfter);
        let width = (strip.width() - 96.0) / tabs.len().max(1) as f32;
        for (index, title) in tabs.iter().enumerate() {
            let corner = strip.min + vec2(48.0 + width * index as f32, 0.0);
            let area = Rect::from_min_size(corner, vec2(width, strip.height()));
            let is_open = index == self.cursor.tab % tabs.len();
            let color = if is_open { canvas.colors.accent } else { canvas.colors.muted };
            let pen = Pen::heading(16.0, color).within(width - 12.0);
            canvas.write(area.center(), Align2::CENTER_CENTER, title, pen);
            if is_open {
                canvas.rule(area.center_bottom(), width, color);
            }
            self.spot(area, Spot::Tab(index));
        }
    }

    fn about(&self, room: Rect) {
        if let Some(row) = self.page.rows.get(self.cursor.row) {
            let pen = Pen::body(17.0, self.canvas.colors.muted).wrapped(room.width());
            self.canvas.write(room.min, Align2::LEFT_TOP, &row.about, pen);
        }
    }
}

pub(super) fn faint(color: Color32) -> Color32 {
    color.gamma_multiply(0.28)
}
