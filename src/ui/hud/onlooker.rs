//! Shows an offer that somebody else is answering: the bot, or a replay.

use crate::math::time::TICK_SECONDS;
use crate::sim::OpenOffer;
use crate::ui::menu::{self, MenuCursor};
use crate::ui::{Canvas, Wording};

/// Its lines turn at the pace at which the bot reads them.
pub fn draw(canvas: &Canvas, offer: &OpenOffer, wording: &Wording) {
    let age = wording.sim.tick().saturating_sub(offer.opened);
    let line = (age / OpenOffer::READING_TIME) as usize;
    let text = wording.sim.content().menus.text.translated(&wording.interface.translations);
    let page = menu::offer_page(offer, line, wording, &text);
    let seconds = age as f32 * TICK_SECONDS;
    menu::draw(canvas, &page, &mut MenuCursor::default(), seconds, wording.controls);
}
