//! Builds the page that shows an offer: one line of it, and with the last line its options.

use super::{MenuInput, OfferHeading, Page, PageLayout, Row};
use crate::content::menus::MenuText;
use crate::content::rulebook::{ChoiceStyle, NoticeKind};
use crate::sim::{OfferedOption, OpenOffer};
use crate::ui::Wording;

/// Its rows are in the order of the offer's options. Before the last line it has none.
pub fn offer_page(offer: &OpenOffer, line: usize, wording: &Wording, text: &MenuText) -> Page {
    let (choice, sim) = (offer.choice, wording.sim);
    let is_last = line + 1 >= choice.lines.len();
    let has_options = is_last && (!offer.options.is_empty() || choice.style == ChoiceStyle::Shop);
    let style = if has_options { choice.style } else { ChoiceStyle::Dialogue };
    let is_shop = style == ChoiceStyle::Shop;
    // A shop stays open, so what its options `say` takes the place of its own line.
    let remark = sim.notice(NoticeKind::Speech);
    let remark =
        remark.filter(|said| is_shop && said.age < sim.tick().saturating_sub(offer.opened));
    let own_line = choice.lines.get(line).or(choice.lines.last()).map_or("", |line| line);
    let options = offer.options.iter().filter(|_| has_options);
    let mut currencies = Vec::new();
    for &(id, _) in options.clone().flat_map(|option| option.cost) {
        if !currencies.contains(&id) {
            currencies.push(id);
        }
    }
    let heading = OfferHeading {
        style,
        speaker: wording.plain(&choice.speaker),
        portrait: choice.icon.clone(),
        line: wording.rich(remark.map_or(own_line, |said| &said.item.text)),
        purse: currencies.into_iter().map(|id| wording.holding(id)).collect(),
        empty: text.sold_out.clone(),
    };
    let rows: Vec<Row> = options.map(|option| row(option, wording, text)).collect();
    let accept = match rows.is_empty() {
        true => (!is_shop).then_some(&text.next_line),
        false => Some(if is_shop { &text.buy } else { &text.select }),
    };
    let leave = (has_options && offer.can_leave).then_some(&text.leave);
    let hints = [(MenuInput::Accept, accept), (MenuInput::Back, leave)].into_iter();
    Page {
        layout: PageLayout::Offer(heading),
        title: wording.plain(&choice.title),
        hints: hints.filter_map(|(input, label)| Some((input, label?.clone()))).collect(),
        rows,
        ..Page::default()
    }
}

fn row(offered: &OfferedOption, wording: &Wording, text: &MenuText) -> Row {
    let (option, sim) = (offered.option, wording.sim);
    let item = option.item.and_then(|id| sim.content().rulebook.items.get(id));
    let or_else = |own: &str, of_item: Option<&str>| {
        wording.plain(of_item.filter(|_| own.is_empty()).unwrap_or(own))
    };
    let owned = option.item.map(|id| sim.count_of(wording.viewer, id.cast()));
    let note =
        owned.filter(|&count| count > 0.0).map(|it| text.owned.replace("{}", &it.to_string()));
    Row {
        label: or_else(&option.text, item.map(|item| &*item.title)),
        about: or_else(&option.about, item.map(|item| &*item.about)),
        icon: option.icon.clone().or_else(|| item?.icon.clone()),
        prices: wording.prices(offered.cost),
        is_dimmed: !offered.can_pay,
        ..Row::default()
    }
    .with_note(note.unwrap_or_default())
}
