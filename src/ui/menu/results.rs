//! Draws the results page, which reveals each line in turn and then the total.

use egui::{Align2, Rect, pos2, vec2};

use super::layouts::faint;
use super::{FOOTER_HEIGHT, PagePainter, ResultLine, ResultsCard};
use crate::ui::canvas::TextStyle;

const WIDTH: f32 = 660.0;
const TOTAL_WIDTH: f32 = 230.0;
/// How long a line takes to animate in.
const REVEAL_SECONDS: f32 = 0.25;

impl PagePainter<'_> {
    pub(super) fn draw_results_page(&mut self, card: &ResultsCard) {
        self.canvas = self.canvas.faded(self.ease_out(0.0, 0.6));
        self.dim_scene(0.8);
        let (canvas, page) = (self.canvas.clone(), self.page);
        let (size, colors) = (canvas.size, canvas.colors);
        let extra_height = (size.y - 480.0).min(240.0);
        let top =
            pos2(size.x / 2.0, (size.y - 480.0 - extra_height) / 2.0 + 46.0 + extra_height * 0.25);
        let style =
            TextStyle::heading(42.0 + extra_height * 0.07, colors.text).shrink_to_fit(WIDTH);
        let heading = canvas.styled_text(top, Align2::CENTER_CENTER, &page.title, style);
        canvas.divider(heading.center_bottom() + vec2(0.0, 2.0), WIDTH * 0.75, colors.accent);
        let style = TextStyle::heading(14.0, colors.muted).shrink_to_fit(WIDTH);
        canvas.styled_text(
            heading.center_bottom() + vec2(0.0, 13.0),
            Align2::CENTER_TOP,
            &page.subtitle,
            style,
        );

        let corner = pos2(top.x - WIDTH / 2.0, heading.bottom() + 42.0 + extra_height * 0.06);
        let body = Rect::from_min_size(corner, vec2(WIDTH, 216.0 + extra_height * 0.3));
        let row_height = (body.height() / card.lines.len().max(1) as f32).min(52.0);
        let first_row_top = body.center().y - row_height * card.lines.len() as f32 / 2.0;
        for (index, line) in card.lines.iter().enumerate() {
            let corner = pos2(body.left(), first_row_top + row_height * index as f32);
            let area = Rect::from_min_size(corner, vec2(WIDTH - TOTAL_WIDTH - 30.0, row_height));
            self.draw_result_line(
                line,
                area,
                self.ease_out(ResultsCard::reveal_time(index), REVEAL_SECONDS),
            );
        }
        self.draw_total(card, body.with_min_x(body.right() - TOTAL_WIDTH));
        self.draw_centred_choices(
            body.bottom() + 12.0 + extra_height * 0.1..=size.y - FOOTER_HEIGHT + 8.0,
        );
    }

    fn draw_result_line(
        &self,
        ResultLine { label, value, grade }: &ResultLine,
        area: Rect,
        progress: f32,
    ) {
        let (canvas, colors) = (self.canvas.faded(progress), self.canvas.colors);
        self.canvas.line([area.left_bottom(), area.right_bottom()], 1.0, faint(colors.muted));
        let style = TextStyle::body(19.0, colors.muted).shrink_to_fit(area.width() * 0.5);
        self.canvas.styled_text(area.left_center(), Align2::LEFT_CENTER, label, style);
        let style = TextStyle::heading(20.0, colors.text).shrink_to_fit(area.width() * 0.3);
        canvas.styled_text(
            area.right_center() - vec2(66.0, 0.0),
            Align2::RIGHT_CENTER,
            value,
            style,
        );
        // The size changes in a few steps, because each size is rasterised into the font atlas.
        let style =
            TextStyle::heading(28.0 + 8.0 * (3.0 * (1.0 - progress)).round(), colors.accent);
        canvas.styled_text(
            area.right_center() - vec2(24.0, 0.0),
            Align2::CENTER_CENTER,
            grade,
            style.shrink_to_fit(48.0),
        );
    }

    fn draw_total(&self, ResultsCard { lines, total, is_record }: &ResultsCard, area: Rect) {
        let progress = self.ease_out(ResultsCard::reveal_time(lines.len()), REVEAL_SECONDS);
        let (canvas, colors, centre) =
            (self.canvas.faded(progress), self.canvas.colors, area.center());
        let is_grade = total.value.chars().count() <= 2;
        if canvas.interface.style.ornaments && is_grade {
            let radius = 40.0 + 36.0 * progress;
            canvas.diamond(centre, radius, colors.accent);
            canvas.diamond(centre, radius - 2.5, colors.opaque_panel);
            canvas.diamond(centre, radius - 9.0, colors.accent.gamma_multiply(0.14));
        }
        let (font_size, caption_offset) = if is_grade { (76.0, 94.0) } else { (54.0, 52.0) };
        let style = TextStyle::heading(15.0, colors.muted).shrink_to_fit(area.width());
        self.canvas.styled_text(
            centre - vec2(0.0, caption_offset),
            Align2::CENTER_CENTER,
            &total.label,
            style,
        );
        let style = TextStyle::heading(font_size, colors.accent).shrink_to_fit(area.width());
        canvas.styled_text(centre, Align2::CENTER_CENTER, &total.value, style);
        let color = if *is_record { colors.accent } else { colors.muted };
        let style = TextStyle::heading(15.0, color).shrink_to_fit(area.width());
        canvas.styled_text(
            centre + vec2(0.0, caption_offset),
            Align2::CENTER_CENTER,
            &total.grade,
            style,
        );
    }
}
