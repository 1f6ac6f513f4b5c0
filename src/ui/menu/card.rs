//! Draws the results: each line in turn, and then what they come to.

use egui::{Align2, Rect, pos2, vec2};

use super::layouts::faint;
use super::{Brush, Card, FOOT, Tally};
use crate::ui::canvas::Pen;

const WIDTH: f32 = 660.0;
const TOTAL_WIDTH: f32 = 230.0;
/// Seconds that a line takes to land.
const LANDING: f32 = 0.25;

impl Brush<'_> {
    pub(super) fn results(&mut self, card: &Card) {
        self.canvas = self.canvas.faded(self.eased(0.0, 0.6));
        self.dim(0.8);
        let (canvas, page) = (self.canvas.clone(), self.page);
        let (size, colors, spare) =
            (canvas.size, canvas.colors, (canvas.size.y - 480.0).min(240.0));
        let top = pos2(size.x / 2.0, (size.y - 480.0 - spare) / 2.0 + 46.0 + spare * 0.25);
        let pen = Pen::heading(42.0 + spare * 0.07, colors.text).within(WIDTH);
        let heading = canvas.write(top, Align2::CENTER_CENTER, &page.title, pen);
        canvas.rule(heading.center_bottom() + vec2(0.0, 2.0), WIDTH * 0.75, colors.accent);
        let pen = Pen::heading(14.0, colors.muted).within(WIDTH);
        canvas.write(
            heading.center_bottom() + vec2(0.0, 13.0),
            Align2::CENTER_TOP,
            &page.subtitle,
            pen,
        );

        let corner = pos2(top.x - WIDTH / 2.0, heading.bottom() + 42.0 + spare * 0.06);
        let body = Rect::from_min_size(corner, vec2(WIDTH, 216.0 + spare * 0.3));
        let pitch = (body.height() / card.lines.len().max(1) as f32).min(52.0);
        let first = body.center().y - pitch * card.lines.len() as f32 / 2.0;
        for (index, line) in card.lines.iter().enumerate() {
            let corner = pos2(body.left(), first + pitch * index as f32);
            let area = Rect::from_min_size(corner, vec2(WIDTH - TOTAL_WIDTH - 30.0, pitch));
            self.line(line, area, self.eased(Card::due(index), LANDING));
        }
        self.total(card, body.with_min_x(body.right() - TOTAL_WIDTH));
        self.centred_choices(body.bottom() + 12.0 + spare * 0.1..=size.y - FOOT + 8.0);
    }

    fn line(&self, Tally { label, value, grade }: &Tally, area: Rect, landed: f32) {
        let (canvas, colors) = (self.canvas.faded(landed), self.canvas.colors);
        self.canvas.line([area.left_bottom(), area.right_bottom()], 1.0, faint(colors.muted));
        let pen = Pen::body(19.0, colors.muted).within(area.width() * 0.5);
        self.canvas.write(area.left_center(), Align2::LEFT_CENTER, label, pen);
        let pen = Pen::heading(20.0, colors.text).within(area.width() * 0.3);
        canvas.write(area.right_center() - vec2(66.0, 0.0), Align2::RIGHT_CENTER, value, pen);
        // The sizes are few, as each is drawn afresh into the atlas.
        let pen = Pen::heading(28.0 + 8.0 * (3.0 * (1.0 - landed)).round(), colors.accent);
        canvas.write(
            area.right_center() - vec2(24.0, 0.0),
            Align2::CENTER_CENTER,
            grade,
            pen.within(48.0),
        );
    }

    fn total(&self, Card { lines, total, is_record }: &Card, area: Rect) {
        let landed = self.eased(Card::due(lines.len()), LANDING);
        let (canvas, colors, centre) =
            (self.canvas.faded(landed), self.canvas.colors, area.center());
        let is_grade = total.value.chars().count() <= 2;
        if canvas.interface.style.ornaments && is_grade {
            let radius = 40.0 + 36.0 * landed;
            canvas.diamond(centre, radius, colors.accent);
            canvas.diamond(centre, radius - 2.5, colors.solid);
            canvas.diamond(centre, radius - 9.0, colors.accent.gamma_multiply(0.14));
        }
        let (letters, reach) = if is_grade { (76.0, 94.0) } else { (54.0, 52.0) };
        let pen = Pen::heading(15.0, colors.muted).within(area.width());
        self.canvas.write(centre - vec2(0.0, reach), Align2::CENTER_CENTER, &total.label, pen);
        let pen = Pen::heading(letters, colors.accent).within(area.width());
        canvas.write(centre, Align2::CENTER_CENTER, &total.value, pen);
        let color = if *is_record { colors.accent } else { colors.muted };
        let pen = Pen::heading(15.0, color).within(area.width());
        canvas.write(centre + vec2(0.0, reach), Align2::CENTER_CENTER, &total.grade, pen);
    }
}
