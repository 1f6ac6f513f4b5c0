//! Turns the texts and costs of a game's rules into what one player reads.

use std::sync::Arc;

use super::canvas::TextSpan;
use super::{ControlScheme, KeyLabels};
use crate::content::rulebook::{PartSource, Resource};
use crate::content::{Id, Image, Interface};
use crate::sim::{FighterId, Payment, Sim};

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub sim: &'a Sim,
    /// In the player's language.
    pub interface: &'a Interface,
    pub key_labels: &'a KeyLabels,
    pub controls: ControlScheme<'a>,
    /// Whose counts fill in the texts.
    pub viewer: FighterId,
}

/// An amount of a counter or an item.
#[derive(Clone)]
pub struct Price {
    pub amount: String,
    /// It is shown only if there is no icon.
    pub title: String,
    pub icon: Option<Arc<Image>>,
    /// Whether the viewer has too little.
    pub is_short: bool,
}

impl Wording<'_> {
    /// Translates a text and fills in its counts. Its buttons stay in braces, to be drawn as icons.
    pub fn rich(&self, source: &str) -> String {
        self.sim.fill_in(self.interface.tr(source), self.viewer)
    }

    /// As [`Self::rich`], for a place with no room for icons. Buttons are given by name.
    pub fn plain(&self, source: &str) -> String {
        let text = self.rich(source);
        if !text.contains('{') {
            return text;
        }
        let label = |control: &String| self.key_labels.label(control, self.interface);
        let words = |span| match span {
            TextSpan::Text(words) => words.to_owned(),
            TextSpan::Icon(binding) => {
                let controls = binding.modifier.iter().chain([&binding.control]);
                controls.map(label).collect::<Vec<_>>().join(" + ")
            }
        };
        let phrase = self.controls.phrase(&text);
        self.controls.phrase_spans(&phrase, &self.interface.words).into_iter().map(words).collect()
    }

    pub fn prices(&self, payment: &Payment) -> Vec<Price> {
        let price = |&(id, amount): &(Id<Resource>, f32)| Price {
            is_short: !self.sim.can_pay(self.viewer, &[(id, amount)].into_iter().collect()),
            ..self.amount(id, amount)
        };
        payment.iter().filter(|(_, amount)| *amount > 0.0).map(price).collect()
    }

    /// How much of something the viewer has.
    pub fn holding(&self, id: Id<Resource>) -> Price {
        self.amount(id, self.sim.count_of(self.viewer, id).floor())
    }

    fn amount(&self, id: Id<Resource>, amount: f32) -> Price {
        let (book, words) = (&self.sim.content().rulebook, &self.interface.words);
        let (fighters, item) = (self.sim.fighters(), book.items.get(id.cast()));
        let counter = self.sim.counter_definition(fighters.get(self.viewer).as_ref(), id);
        let title = counter.map(|counter| &*counter.title).or(item.map(|item| &*item.title));
        let title = match title.unwrap_or("health") {
            "health" => words.health.clone(),
            "stamina" => words.stamina.clone(),
            "mana" => words.mana.clone(),
            title => self.plain(title),
        };
        // A counter has no icon of its own, so it borrows that of a HUD part that shows it.
        let mut parts = self
            .sim
            .level()
            .hud
            .iter()
            .filter(|part| matches!(part.of[..], [PartSource::Resource(shown)] if shown == id));
        let icon = item.and_then(|item| item.icon.clone());
        Price {
            amount: ((f64::from(amount) * 100.0).round() / 100.0 + 0.0).to_string(),
            title,
            icon: icon.or_else(|| parts.find_map(|part| part.icon.clone())),
            is_short: false,
        }
    }
}
