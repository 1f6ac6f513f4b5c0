//! Lays out the heading, tabs and rows of each kind of page.

use egui::{Align, Align2, Color32, Rect, pos2, vec2};

use super::{FOOTER_HEIGHT, HitTarget, MenuInput, PageLayout, PagePainter};
use crate::ui::canvas::TextStyle;

const COLUMN_WIDTH: f32 = 400.0;
const TABLE_WIDTH: f32 = 900.0;
const DIALOG_WIDTH: f32 = 520.0;
/// Room for two lines that describe the focused row.
const DESCRIPTION_HEIGHT: f32 = 50.0;

impl PagePainter<'_> {
    pub(super) fn draw_column_page(&mut self) {
        let (size, colors, page) = (self.canvas.size, self.canvas.colors, self.page);
        let (is_title, left) = (matches!(page.layout, PageLayout::Title), size.x * 0.075);
        let backdrop =
            Rect::from_min_max(pos2(-2.0, -2.0), pos2(left + COLUMN_WIDTH * 1.6, size.y + 2.0));
        self.canvas.fading_panel(
            backdrop,
            [0.0, backdrop.width() * 0.72],
            colors.opaque_panel.gamma_multiply(0.88),
        );
        self.dim_scene(if is_title { 0.0 } else { 0.45 });

        let (top, font_scale) = if is_title { (0.2, 0.125) } else { (0.27, 0.065) };
        // On a short canvas, shrink the top margin before hiding any rows.
        let top = size.y * top - (720.0 - size.y).max(0.0) * 0.13;
        let style = TextStyle::heading(size.y.min(720.0) * font_scale, colors.text)
            .shrink_to_fit(size.x * 0.55);
        let heading =
            self.canvas.styled_text(pos2(left, top), Align2::LEFT_CENTER, &page.title, style);
        let length = heading.width().max(COLUMN_WIDTH * 0.8) * self.ease_out(0.0, 0.5);
        let underline = Rect::from_min_size(heading.left_bottom(), vec2(length, 1.5));
        self.canvas.fading_panel(underline, [0.0, length * 0.6], colors.accent);
        let (pos, mut top) = (underline.left_bottom() + vec2(0.0, 8.0), underline.bottom());
        if !page.subtitle.is_empty() {
            let style = match is_title {
                true => TextStyle::heading(16.0, colors.accent).shrink_to_fit(COLUMN_WIDTH),
                false => TextStyle::body(17.0, colors.accent).wrapped(COLUMN_WIDTH),
            };
            top = self.canvas.styled_text(pos, Align2::LEFT_TOP, &page.subtitle, style).bottom();
        }
        let top = top + (size.y - 420.0).clamp(0.0, 300.0) * 0.13;
        let area = Rect::from_x_y_ranges(
            left..=left + COLUMN_WIDTH,
            top..=size.y - DESCRIPTION_HEIGHT - 22.0,
        );
        let rows = self.draw_choices(area, Align::Min);
        self.draw_description(Rect::from_min_size(
            rows.left_bottom() + vec2(0.0, 12.0),
            vec2(COLUMN_WIDTH, DESCRIPTION_HEIGHT),
        ));
    }

    /// Returns the bounds of the tab bar.
    fn draw_title_and_tabs(&mut self) -> Rect {
        self.dim_scene(0.86);
        let (size, colors, page) = (self.canvas.size, self.canvas.colors, self.page);
        let width = TABLE_WIDTH.min(size.x - 90.0);
        let (left, extra_height) = ((size.x - width) / 2.0, (size.y - 480.0).min(240.0));
        let style =
            TextStyle::heading(26.0 + extra_height * 0.05, colors.text).shrink_to_fit(width / 2.0);
        let pos = pos2(left, 16.0 + extra_height * 0.1);
        let heading = self.canvas.styled_text(pos, Align2::LEFT_TOP, &page.title, style);
        let tab_bar = heading.left_bottom() + vec2(0.0, 4.0 + extra_height * 0.04);
        let tab_bar = Rect::from_min_size(tab_bar, vec2(width, 36.0));
        self.draw_tabs(tab_bar);
        tab_bar
    }

    pub(super) fn draw_inventory_page(&mut self, empty: &str) {
        let tab_bar = self.draw_title_and_tabs();
        let rows = tab_bar.bottom() + 14.0..=self.canvas.size.y - FOOTER_HEIGHT - 6.0;
        self.draw_catalogue(Rect::from_x_y_ranges(tab_bar.x_range(), rows), empty);
    }

    pub(super) fn draw_table_page(&mut self) {
        let (tab_bar, size, colors) =
            (self.draw_title_and_tabs(), self.canvas.size, self.canvas.colors);
        let (left, width) = (tab_bar.left(), tab_bar.width());
        let footer_top = size.y - FOOTER_HEIGHT - DESCRIPTION_HEIGHT + 6.0;
        self.draw_table(Rect::from_x_y_ranges(
            tab_bar.x_range(),
            tab_bar.bottom() + 8.0..=footer_top - 4.0,
        ));
        self.canvas.line(
            [pos2(left, footer_top), pos2(left + width, footer_top)],
            1.0,
            faint(colors.muted),
        );
        self.draw_description(Rect::from_min_size(
            pos2(left + 16.0, footer_top + 9.0),
            vec2(width - 32.0, DESCRIPTION_HEIGHT),
        ));
    }

    pub(super) fn draw_dialog_page(&mut self) {
        self.dim_scene(0.86);
        let (canvas, page) = (self.canvas.clone(), self.page);
        let (colors, text_width) = (canvas.colors, DIALOG_WIDTH - 60.0);
        let style = TextStyle::body(17.0, colors.muted).wrapped(text_width).with_max_lines(8);
        let height_of = |line| 26.0_f32.max(canvas.measure_text(line, style).y + 4.0);
        let text_height: f32 = page.subtitle.lines().map(height_of).sum();
        let size = vec2(DIALOG_WIDTH, 112.0 + text_height + page.rows.len() as f32 * 40.0);
        let panel = Rect::from_center_size(canvas.rect().center(), size);
        canvas.panel(panel.expand(1.0), colors.accent.gamma_multiply(0.5));
        canvas.panel(panel, colors.opaque_panel);
        let mut pos = panel.center_top() + vec2(0.0, 40.0);
        canvas.styled_text(
            pos,
            Align2::CENTER_CENTER,
            &page.title,
            TextStyle::heading(24.0, colors.text).shrink_to_fit(text_width),
        );
        canvas.divider(pos + vec2(0.0, 28.0), text_width * 0.8, colors.accent);
        pos.y += 46.0;
        for line in page.subtitle.lines() {
            canvas.styled_text(pos, Align2::CENTER_TOP, line, style);
            pos.y += height_of(line);
        }
        self.draw_centred_choices(pos.y + 6.0..=panel.bottom() - 18.0);
    }

    pub(super) fn draw_banner_page(&mut self) {
        self.canvas = self.canvas.faded(self.ease_out(0.0, 1.2));
        self.dim_scene(0.74);
        let (canvas, page) = (&self.canvas, self.page);
        let (size, colors) = (canvas.size, canvas.colors);
        let centre = pos2(size.x / 2.0, size.y * 0.33);
        let backdrop = Rect::from_center_size(centre + vec2(0.0, 16.0), vec2(size.x, 170.0));
        canvas.fading_panel(backdrop, [size.x * 0.35; 2], colors.panel);
        let style = TextStyle::heading(68.0, colors.danger).shrink_to_fit(size.x * 0.7);
        canvas.styled_text(centre - vec2(0.0, 6.0), Align2::CENTER_CENTER, &page.title, style);
        canvas.divider(centre + vec2(0.0, 42.0), 460.0 * self.ease_out(0.0, 1.2), colors.danger);
        let style = TextStyle::body(19.0, colors.muted).shrink_to_fit(size.x * 0.7);
        canvas.styled_text(centre + vec2(0.0, 70.0), Align2::CENTER_CENTER, &page.subtitle, style);
        self.draw_centred_choices(backdrop.bottom() + size.y * 0.05..=size.y - FOOTER_HEIGHT);
    }

    pub(super) fn draw_centred_choices(&mut self, y_range: std::ops::RangeInclusive<f32>) {
        let left = (self.canvas.size.x - COLUMN_WIDTH) / 2.0;
        self.draw_choices(
            Rect::from_x_y_ranges(left..=left + COLUMN_WIDTH, y_range),
            Align::Center,
        );
    }

    fn draw_tabs(&mut self, tab_bar: Rect) {
        let (canvas, tabs) = (self.canvas.clone(), &self.page.tabs);
        canvas.line(
            [tab_bar.left_bottom(), tab_bar.right_bottom()],
            1.0,
            faint(canvas.colors.muted),
        );
        self.draw_input_hint(tab_bar.left_center(), Align2::LEFT_CENTER, MenuInput::PreviousTab);
        self.draw_input_hint(tab_bar.right_center(), Align2::RIGHT_CENTER, MenuInput::NextTab);
        let width = (tab_bar.width() - 96.0) / tabs.len().max(1) as f32;
        // The titles shrink together, so that a long one does not stand out from its neighbours.
        let full_size = TextStyle::heading(16.0, canvas.colors.text);
        let widths = tabs.iter().map(|title| canvas.measure_text(title, full_size).x);
        let size = full_size.size * ((width - 16.0) / widths.fold(1.0, f32::max)).clamp(0.7, 1.0);
        for (index, title) in tabs.iter().enumerate() {
            let corner = tab_bar.min + vec2(48.0 + width * index as f32, 0.0);
            let area = Rect::from_min_size(corner, vec2(width, tab_bar.height()));
            let is_open = index == self.cursor.tab % tabs.len();
            let color = if is_open { canvas.colors.accent } else { canvas.colors.muted };
            let style = TextStyle::heading(size, color).shrink_to_fit(width - 12.0);
            canvas.styled_text(area.center(), Align2::CENTER_CENTER, title, style);
            if is_open {
                canvas.divider(area.center_bottom(), width, color);
            }
            self.add_hit_area(area, HitTarget::Tab(index));
        }
    }

    fn draw_description(&self, area: Rect) {
        if let Some(row) = self.page.rows.get(self.cursor.row) {
            let style = TextStyle::body(17.0, self.canvas.colors.muted).wrapped(area.width());
            self.canvas.styled_text(area.min, Align2::LEFT_TOP, &row.about, style);
        }
    }
}

pub(super) fn faint(color: Color32) -> Color32 {
    color.gamma_multiply(0.28)
}
