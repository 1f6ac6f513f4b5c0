//! Counters, stats, statuses, items and the open offer, as plain values.

use super::error::{Error, unknown};
use super::{FighterId, World};
use crate::content::rulebook::{NameKind, VariableValue};
use crate::content::scripting::NOBODY;
use crate::content::{Id, unknown_name};
use crate::sim::{CounterState, OfferedOption};

/// What one of the game's variables holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Variable<'a> {
    /// Text, such as a name.
    Text(&'a str),
    /// A position, in metres.
    Point([f32; 3]),
    /// A fighter, or nobody. The fighter may have despawned since.
    Fighter(Option<FighterId>),
}

/// A named number, with its bounds as its modifiers leave them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counter<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its value.
    pub value: f32,
    /// The least that it can be.
    pub min: f32,
    /// The most that it can be.
    pub max: f32,
}

/// A status that a fighter has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status<'a> {
    /// The name of its file.
    pub name: &'a str,
    /// How many stacks it has.
    pub stacks: u32,
    /// The ticks until it ends, if it has a duration.
    pub ticks_left: Option<u32>,
}

/// An item that a fighter carries.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item<'a> {
    /// The name of its file.
    pub name: &'a str,
    /// At least one.
    pub count: u32,
    /// Whether it is worn in its slot.
    pub is_worn: bool,
}

/// A dialogue, cards or a shop that waits for the player's answer. Texts are as the data has them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer<'a> {
    /// The choice's name.
    pub name: &'a str,
    /// Its heading, which may be empty.
    pub title: &'a str,
    /// Whoever is speaking, which may be empty.
    pub speaker: &'a str,
    /// The lines that come before the options.
    pub lines: Vec<&'a str>,
    /// The options that are shown.
    pub options: Vec<OfferOption<'a>>,
    /// Whether the player may take none.
    pub can_leave: bool,
}

/// One option of an [`Offer`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OfferOption<'a> {
    /// What `choose` takes: its place, from 0, among all the options in the choice's file.
    pub index: u16,
    /// Its words, or else the title of its item.
    pub text: &'a str,
    /// The item that it gives.
    pub item: Option<&'a str>,
    /// Each counter or item that it costs, and how much.
    pub cost: Vec<(&'a str, f32)>,
    /// Whether the player has enough.
    pub can_pay: bool,
}

/// A fighter that has despawned has nothing, and its numbers are 0.
impl<'a> World<'a> {
    /// How much a fighter has of a counter, an item or `"health"`. A counter is the fighter's own if
    /// it has one, and else the shared one.
    pub fn count(self, fighter: FighterId, name: &str) -> Result<f32, Error> {
        let id = self.id(NameKind::Resource, name)?;
        Ok(self.find(fighter).map_or(0.0, |fighter| self.0.count_of(fighter, id)))
    }

    /// The fighter's own counters, which include `stamina` and `mana`.
    pub fn counters(self, fighter: FighterId) -> impl Iterator<Item = Counter<'a>> {
        let all = self.read(fighter, |fighter| fighter.counters.all().to_vec());
        all.into_iter().flatten().map(move |counter| self.public_counter(&counter))
    }

    /// The value of a counter of the game or of this level.
    pub fn shared_count(self, name: &str) -> Result<f32, Error> {
        self.shared(name).map(|counter| counter.value)
    }

    /// The value of a variable that everybody shares.
    pub fn variable(self, name: &str) -> Result<Variable<'a>, Error> {
        self.variable_of(FighterId(NOBODY), self.shared_variable(name)?)
    }

    /// The value of a fighter's own variable, or else of the shared one.
    pub fn variable_of(self, fighter: FighterId, name: &str) -> Result<Variable<'a>, Error> {
        match self.0.variable(fighter.0, self.id(NameKind::Variable, name)?) {
            Some(&VariableValue::Fighter(serial)) => {
                Ok(Variable::Fighter((serial != NOBODY).then_some(FighterId(serial))))
            }
            Some(VariableValue::Text(text)) => Ok(Variable::Text(text)),
            Some(VariableValue::Point(point)) => Ok(Variable::Point(point.to_array())),
            None => Err(unknown(format!("no variable `{name}`"))),
        }
    }

    /// The counters of this level, and then those of the game.
    pub fn shared_counters(self) -> impl Iterator<Item = Counter<'a>> {
        self.0.rule_state().counters.all().iter().map(move |counter| self.public_counter(counter))
    }

    /// A stat with all its modifiers, such as `"damage_dealt"` or `"max_stamina"`.
    pub fn stat(self, fighter: FighterId, name: &str) -> Result<f32, Error> {
        let stats = self.0.content().rulebook.vocabulary.stats();
        let missing = || unknown(unknown_name("stat", name, stats.iter().map(|(name, _)| name)));
        let &(_, stat) = stats.iter().rfind(|(known, _)| known == name).ok_or_else(missing)?;
        Ok(self.find(fighter).map_or(0.0, |fighter| self.0.stat_of(fighter, stat)))
    }

    /// How many stacks of a status the fighter has.
    pub fn stacks(self, fighter: FighterId, status: &str) -> Result<u32, Error> {
        let status = self.id(NameKind::Status, status)?;
        Ok(self.read(fighter, |fighter| fighter.statuses.stacks(status)).unwrap_or(0))
    }

    /// The fighter's statuses, oldest first. Those that have no file, such as a hit's slow or
    /// one that is written inside an item, are left out.
    pub fn statuses(self, fighter: FighterId) -> impl Iterator<Item = Status<'a>> {
        let (content, now) = (self.0.content(), self.0.rule_state().now);
        let all = self.read(fighter, |fighter| {
            let public = |id| Status {
                name: content.name(id),
                stacks: fighter.statuses.stacks(id),
                ticks_left: fighter.statuses.time_left(id, now),
            };
            fighter.statuses.named(content).map(public).collect::<Vec<_>>()
        });
        all.into_iter().flatten()
    }

    /// The fighter's items, in the order in which they were gained.
    pub fn items(self, fighter: FighterId) -> impl Iterator<Item = Item<'a>> {
        let all = self.read(fighter, |fighter| fighter.inventory.all().to_vec());
        all.into_iter().flatten().map(move |held| Item {
            name: self.0.content().name(held.item),
            count: held.count,
            is_worn: held.is_worn,
        })
    }

    /// Whether the fighter has a tag, from its character or from a status. A character's name is a
    /// tag too.
    pub fn has_tag(self, fighter: FighterId, tag: &str) -> Result<bool, Error> {
        let tag = self.id(NameKind::Tag, tag)?;
        Ok(self.read(fighter, |fighter| fighter.has_tag(self.0.content(), tag)).unwrap_or(false))
    }

    /// The choice that the player is being offered. The fight waits until it is answered.
    pub fn offer(self) -> Option<Offer<'a>> {
        let offer = self.0.offer(self.0.first_player())?;
        Some(Offer {
            name: self.0.content().name(offer.id),
            title: &offer.choice.title,
            speaker: &offer.choice.speaker,
            lines: offer.choice.lines.iter().map(|line| &**line).collect(),
            options: offer.options.iter().map(|option| self.public_option(option)).collect(),
            can_leave: offer.can_leave,
        })
    }

    pub(super) fn id<T>(self, kind: NameKind, name: &str) -> Result<Id<T>, Error> {
        self.0.content().rulebook.vocabulary.find(kind, name).map_err(unknown)
    }

    /// Gives the name back, unless each fighter has its own.
    pub(super) fn shared_variable(self, name: &str) -> Result<&str, Error> {
        let variable = self.0.content().rulebook.variables.get(self.id(NameKind::Variable, name)?);
        match variable.is_some_and(|it| it.is_per_fighter) {
            true => Err(unknown(format!("each fighter has its own `{name}`; name a fighter"))),
            false => Ok(name),
        }
    }

    pub(super) fn shared(self, name: &str) -> Result<&'a CounterState, Error> {
        let (content, all) = (self.0.content(), self.0.rule_state().counters.all());
        let known = all.iter().map(|counter| content.name(counter.id));
        let found = all.iter().find(|counter| content.name(counter.id) == name);
        found.ok_or_else(|| unknown(unknown_name("shared counter", name, known)))
    }

    fn public_counter(
        self,
        &CounterState { id, value, min, max, .. }: &CounterState,
    ) -> Counter<'a> {
        Counter { name: self.0.content().name(id), value, min, max }
    }

    fn public_option(self, offered: &OfferedOption<'a>) -> OfferOption<'a> {
        let (content, option) = (self.0.content(), offered.option);
        let item = option.item.and_then(|id| content.rulebook.items.get(id));
        OfferOption {
            index: offered.index,
            text: item
                .filter(|_| option.text.is_empty())
                .map_or(&*option.text, |item| &*item.title),
            item: option.item.map(|id| content.name(id)),
            cost: offered.cost.iter().map(|&(id, amount)| (content.name(id), amount)).collect(),
            can_pay: offered.can_pay,
        }
    }
}
