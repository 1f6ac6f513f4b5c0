//! Lays out dialogue, cards and shops.

use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::{FADE_IN_SECONDS, FOOTER_HEIGHT, HitTarget, MenuInput, OfferHeading, PagePainter, Row};
use crate::content::rulebook::ChoiceStyle;
use crate::ui::canvas::{TextSpan, TextStyle};

const DIALOGUE_WIDTH: f32 = 820.0;
const PORTRAIT_SIZE: f32 = 96.0;
const REPLY_HEIGHT: f32 = 34.0;
const SHOP_WIDTH: f32 = 900.0;
const CARD_SIZE: Vec2 = vec2(230.0, 330.0);
/// Cards that would be narrower than this scroll instead.
const MIN_CARD_WIDTH: f32 = 170.0;
const CARD_GAP: f32 = 20.0;
const PADDING: f32 = 18.0;

impl PagePainter<'_> {
    pub(super) fn draw_offer_page(&mut self, heading: &OfferHeading) {
        match heading.style {
            ChoiceStyle::Dialogue => self.draw_dialogue(heading),
            ChoiceStyle::Cards => self.draw_cards(heading),
            ChoiceStyle::Shop => self.draw_shop(heading),
        }
    }

    /// Draws the heading's line, with icons for its buttons. Returns the size that it takes.
    fn draw_line(&self, heading: &OfferHeading, area: Rect, anchor: Align2, size: f32) -> Vec2 {
        let (canvas, phrase) = (&self.canvas, self.controls.phrase(&heading.line));
        let spans = self.controls.phrase_spans(&phrase, &canvas.interface.words);
        let block =
            canvas.text_block(&spans, TextStyle::body(size, canvas.colors.text), area.size());
        block.draw(canvas, anchor.pos_in_rect(&area), anchor);
        block.size
    }

    fn draw_dialogue(&mut self, heading: &OfferHeading) {
        let (screen, colors, page) = (self.canvas.rect(), self.canvas.colors, self.page);
        self.canvas = self.canvas.faded(self.ease_out(0.0, FADE_IN_SECONDS));
        let shade = [(0.45, 0.0), (0.75, 0.45), (1.0, 0.8)].map(|(depth, opacity)| {
            let color = colors.opaque_panel.gamma_multiply(opacity);
            [-2.0, screen.right() + 2.0].map(|x| (pos2(x, screen.bottom() * depth), color))
        });
        self.canvas.gradient_strip(shade);
        if page.rows.is_empty() {
            self.add_hit_area(screen, HitTarget::Input(MenuInput::Accept));
        }
        let height = (screen.height() * 0.22).clamp(PORTRAIT_SIZE + 2.0 * PADDING, 150.0);
        let size = vec2(DIALOGUE_WIDTH.min(screen.width() - 64.0), height);
        let foot = screen.center_bottom() - vec2(0.0, FOOTER_HEIGHT + 2.0);
        let has_words =
            [&heading.line, &heading.speaker, &page.title].iter().any(|it| !it.is_empty());
        let has_box = has_words || heading.portrait.is_some();
        let panel = Align2::CENTER_BOTTOM.anchor_size(foot, size * vec2(1.0, f32::from(has_box)));
        if has_box {
            self.draw_speech_box(heading, panel);
        }
        if !page.rows.is_empty() {
            self.draw_replies(panel);
        }
    }

    fn draw_speech_box(&self, heading: &OfferHeading, panel: Rect) {
        let (canvas, colors) = (&self.canvas, self.canvas.colors);
        canvas.panel(panel, colors.opaque_panel.gamma_multiply(0.92));
        canvas.divider(panel.center_top(), panel.width(), colors.accent);
        let mut area = panel.shrink2(vec2(PADDING + 6.0, 14.0));
        if let Some(portrait) = &heading.portrait {
            let pos = panel.left_center() + vec2(PADDING, 0.0);
            let side = Vec2::splat(panel.height() - 2.0 * PADDING);
            let tile = Align2::LEFT_CENTER.anchor_size(pos, side);
            canvas.tile(tile, Some(portrait), "", colors.accent);
            area.min.x = tile.right() + PADDING;
        }
        let names = [&heading.speaker, &self.page.title].into_iter().filter(|it| !it.is_empty());
        let mut pos = area.left_top() + vec2(0.0, 12.0);
        for (name, (size, color)) in names.zip([(18.0, colors.accent), (13.0, colors.muted)]) {
            let style = TextStyle::heading(size, color).shrink_to_fit(area.width() * 0.36);
            pos.x = canvas.styled_text(pos, Align2::LEFT_CENTER, name, style).right() + 14.0;
        }
        let (right, width) = (pos2(area.right(), pos.y), area.right() - pos.x);
        canvas.prices(right, Align2::RIGHT_CENTER, &heading.purse, 17.0, width);
        if pos.x > area.left() || !heading.purse.is_empty() {
            area.min.y += 28.0;
        }
        self.draw_line(heading, area, Align2::LEFT_TOP, 20.0);
        if self.page.rows.is_empty() {
            self.draw_arrow(panel.right_bottom() - vec2(16.0, 14.0), Vec2::DOWN, colors.accent);
        }
    }

    /// The replies stand on the right, above the speech box.
    fn draw_replies(&mut self, speech: Rect) {
        let (canvas, colors, rows) = (self.canvas.clone(), self.canvas.colors, &self.page.rows);
        let style = TextStyle::body(19.0, colors.text);
        let widths = rows.iter().map(|row| {
            canvas.measure_text(&row.label, style).x + canvas.prices_width(&row.prices, 17.0)
        });
        let width = (widths.fold(200.0, f32::max) + 130.0).min(speech.width());
        let about_height = 46.0 * f32::from(rows.iter().any(|row| !row.about.is_empty()));
        let room = speech.top() - 50.0 - about_height;
        let list_height = (REPLY_HEIGHT * rows.len() as f32).min(room);
        let corner = speech.right_top() - vec2(0.0, 18.0);
        let list = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(width, list_height));
        let mut panel = list.expand2(vec2(0.0, 6.0));
        // The focused reply's description goes on top, so that the replies never move.
        let about = [TextSpan::Text(rows.get(self.cursor.row).map_or("", |row| &row.about))];
        let room = vec2(width - 32.0, about_height);
        let about = canvas.text_block(&about, TextStyle::body(16.0, colors.muted), room);
        if about.size.x > 0.0 {
            panel.min.y -= about.size.y + 8.0;
        }
        canvas.panel(panel, colors.opaque_panel.gamma_multiply(0.92));
        about.draw(&canvas, panel.min + vec2(16.0, 6.0), Align2::LEFT_TOP);
        self.draw_list(list);
    }

    fn draw_shop(&mut self, heading: &OfferHeading) {
        self.dim_scene(0.86);
        let (canvas, colors, size) = (self.canvas.clone(), self.canvas.colors, self.canvas.size);
        let width = SHOP_WIDTH.min(size.x - 90.0);
        let corner = pos2((size.x - width) / 2.0, 16.0 + (size.y - 480.0).min(240.0) * 0.14);
        let header = Rect::from_min_size(corner, vec2(width, 84.0));
        let mut area = header;
        if let Some(portrait) = &heading.portrait {
            let tile = Rect::from_min_size(corner, Vec2::splat(header.height()));
            canvas.tile(tile, Some(portrait), "", colors.accent);
            area.min.x = tile.right() + PADDING;
        }
        let names = [&self.page.title, &heading.speaker].into_iter().filter(|it| !it.is_empty());
        let mut pos = area.left_top() + vec2(0.0, 16.0);
        for (name, (size, color)) in names.zip([(28.0, colors.text), (15.0, colors.accent)]) {
            let style = TextStyle::heading(size, color).shrink_to_fit(area.width() * size / 64.0);
            pos.x = canvas.styled_text(pos, Align2::LEFT_CENTER, name, style).right() + 16.0;
        }
        let right = pos2(area.right(), pos.y);
        canvas.prices(right, Align2::RIGHT_CENTER, &heading.purse, 22.0, right.x - pos.x);
        self.draw_line(heading, area.with_min_y(area.top() + 36.0), Align2::LEFT_TOP, 18.0);
        canvas.divider(header.center_bottom() + vec2(0.0, 12.0), width, colors.accent);
        let rows = header.bottom() + 26.0..=size.y - FOOTER_HEIGHT - 6.0;
        self.draw_catalogue(Rect::from_x_y_ranges(header.x_range(), rows), &heading.empty);
    }

    fn draw_cards(&mut self, heading: &OfferHeading) {
        self.dim_scene(0.74);
        let (canvas, colors, size) = (self.canvas.clone(), self.canvas.colors, self.canvas.size);
        let (page, centre, room) = (self.page, size.x / 2.0, size.x - 96.0);
        let (header_height, bottom) = (112.0, size.y - FOOTER_HEIGHT - 8.0);
        let height = CARD_SIZE.y.min(bottom - header_height - 24.0);
        let top = ((bottom - height - header_height) * 0.48).max(12.0);
        let mut names = [&page.title, &heading.speaker].into_iter().filter(|it| !it.is_empty());
        let style = TextStyle::heading(32.0, colors.text).shrink_to_fit(room * 0.6);
        let title = names.next().map_or("", |title| title);
        canvas.styled_text(pos2(centre, top + 22.0), Align2::CENTER_CENTER, title, style);
        canvas.divider(pos2(centre, top + 48.0), 460.0 * self.ease_out(0.0, 0.5), colors.accent);
        let line = Rect::from_center_size(pos2(centre, top + 80.0), vec2(room * 0.8, 50.0));
        self.draw_line(heading, line, Align2::CENTER_CENTER, 18.0);
        let corner = pos2(48.0, top + 22.0);
        let mut beside = corner;
        if let Some(portrait) = &heading.portrait {
            let tile = Align2::LEFT_CENTER.anchor_size(corner, Vec2::splat(44.0));
            canvas.tile(tile, Some(portrait), "", colors.accent);
            beside.x = tile.right() + 10.0;
        }
        let style =
            TextStyle::heading(14.0, colors.accent).shrink_to_fit(48.0 + room * 0.19 - beside.x);
        canvas.styled_text(beside, Align2::LEFT_CENTER, names.next().map_or("", |it| it), style);
        let corner = pos2(size.x - 48.0, corner.y);
        canvas.prices(corner, Align2::RIGHT_CENTER, &heading.purse, 20.0, room * 0.18);

        let capacity = ((room + CARD_GAP) / (MIN_CARD_WIDTH + CARD_GAP)) as usize;
        let visible = self.cursor.scroll_into_view(page.rows.len(), capacity);
        let count = visible.len().max(1) as f32;
        let stride = ((room + CARD_GAP) / count).min(CARD_SIZE.x + CARD_GAP);
        let hand = vec2(stride * count - CARD_GAP, height);
        let hand = Align2::CENTER_TOP.anchor_size(pos2(centre, top + header_height + 8.0), hand);
        for (slot, index) in visible.clone().enumerate() {
            let corner = hand.min + vec2(stride * slot as f32, 0.0);
            let card = Rect::from_min_size(corner, vec2(stride - CARD_GAP, height));
            self.add_hit_area(card, HitTarget::Row(index, 0, Some(MenuInput::Accept)));
            let (is_focused, dealt) =
                (index == self.cursor.row, self.ease_out(0.06 * slot as f32, 0.3));
            let lift = 20.0 * (1.0 - dealt) - 8.0 * f32::from(is_focused);
            self.canvas = canvas.faded(dealt);
            self.draw_card(card.translate(vec2(0.0, lift)), &page.rows[index], is_focused);
        }
        self.canvas = canvas;
        if visible.start > 0 {
            self.draw_scroll_arrow(hand.left_center(), Vec2::LEFT);
        }
        if visible.end < page.rows.len() {
            self.draw_scroll_arrow(hand.right_center(), Vec2::RIGHT);
        }
    }

    fn draw_scroll_arrow(&mut self, edge: Pos2, direction: Vec2) {
        let centre = edge + direction * 22.0;
        self.draw_arrow(centre, direction * 1.8, self.canvas.colors.accent);
        let target = HitTarget::Input(MenuInput::Scroll(direction.x as isize));
        self.add_hit_area(Rect::from_center_size(centre, vec2(40.0, 120.0)), target);
    }

    fn draw_card(&self, card: Rect, row: &Row, is_focused: bool) {
        let (canvas, colors) = (&self.canvas, self.canvas.colors);
        let tinted = |color, amount| colors.opaque_panel.lerp_to_gamma(color, amount);
        if is_focused {
            for spread in [9.0, 6.0, 3.0] {
                canvas.rounded_rect(
                    card.expand(spread),
                    7.0 + spread,
                    colors.accent.gamma_multiply(0.07),
                );
            }
        }
        let (edge, glow) = match is_focused {
            true => (colors.accent, colors.accent.gamma_multiply(0.2)),
            false => (tinted(colors.muted, 0.35), colors.muted.gamma_multiply(0.08)),
        };
        canvas.rounded_rect(card, 7.0, edge);
        canvas.rounded_rect(card.shrink(1.5), 6.0, tinted(colors.muted, 0.04));
        let sheen = card.shrink(4.0);
        canvas.gradient_strip([
            [(sheen.left_top(), glow), (sheen.right_top(), glow)],
            [sheen.left_center(), sheen.right_center()].map(|pos| (pos, Color32::TRANSPARENT)),
        ]);
        self.draw_details(card.shrink2(vec2(14.0, 18.0)), row, edge);
    }
}
