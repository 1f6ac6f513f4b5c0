//! The commands that change counters, statuses and items, and that offer and make choices.

use super::{Commands, MAX_MEASURE, NOBODY, count, within};
use crate::content::rulebook::{NameKind, VariableValue};
use crate::facade::error::{Error, ErrorKind};
use crate::facade::{FighterId, Variable, World};
use crate::math::time::ticks;
use crate::sim::Command;

impl Commands<'_> {
    /// Adds to a counter, an item or `"health"`, within its bounds. A negative amount takes away. A
    /// counter is the fighter's own if it has one, and else the shared one.
    pub fn add(&mut self, fighter: FighterId, name: &str, amount: f32) -> Result<(), Error> {
        let resource = self.id(NameKind::Resource, name)?;
        self.push(Command::Add { fighter: fighter.0, resource, amount: count(amount)? })
    }

    /// Sets what [`Self::add`] would add to.
    pub fn set(&mut self, fighter: FighterId, name: &str, amount: f32) -> Result<(), Error> {
        let resource = self.id(NameKind::Resource, name)?;
        self.push(Command::Set { fighter: fighter.0, resource, amount: count(amount)? })
    }

    /// Sets a variable that everybody shares to a value of the kind that it holds.
    pub fn set_variable(&mut self, name: &str, value: Variable) -> Result<(), Error> {
        self.set_variable_of(FighterId(NOBODY), World(self.sim).shared_variable(name)?, value)
    }

    /// Sets a fighter's own variable, or else the shared one.
    pub fn set_variable_of(
        &mut self,
        fighter: FighterId,
        name: &str,
        value: Variable,
    ) -> Result<(), Error> {
        let variable = self.id(NameKind::Variable, name)?;
        let value = match value {
            Variable::Text(text) => VariableValue::Text(text.into()),
            Variable::Point(point) => VariableValue::Point(point.into()),
            Variable::Fighter(held) => VariableValue::Fighter(held.map_or(NOBODY, |held| held.0)),
        };
        if let Some(definition) = self.sim.content().rulebook.variables.get(variable) {
            definition
                .check(Some(&value))
                .map_err(|message| ErrorKind::InvalidValue.because(message))?;
        }
        self.push(Command::SetVariable { fighter: fighter.0, variable, value })
    }

    /// Adds to a counter of the game or of this level, within its bounds.
    pub fn add_shared(&mut self, name: &str, amount: f32) -> Result<(), Error> {
        let resource = World(self.sim).shared(name)?.id;
        self.push(Command::Add { fighter: NOBODY, resource, amount: count(amount)? })
    }

    /// Sets a counter of the game or of this level, within its bounds.
    pub fn set_shared(&mut self, name: &str, amount: f32) -> Result<(), Error> {
        let resource = World(self.sim).shared(name)?.id;
        self.push(Command::Set { fighter: NOBODY, resource, amount: count(amount)? })
    }

    /// Adds stacks of a status. `seconds` replaces the status's own duration.
    pub fn add_status(
        &mut self,
        fighter: FighterId,
        status: &str,
        stacks: u32,
        seconds: Option<f32>,
    ) -> Result<(), Error> {
        let status = self.id(NameKind::Status, status)?;
        if let Some(seconds) = seconds.filter(|&seconds| seconds <= 0.0) {
            let message = format!("a status cannot last {seconds} seconds; give it more than 0");
            return Err(ErrorKind::InvalidValue.because(message));
        }
        let duration = seconds.map(|seconds| within(MAX_MEASURE, "a duration", seconds));
        let duration = duration.transpose()?.map(ticks);
        self.push(Command::AddStatus { fighter: fighter.0, status, stacks, duration, by: None })
    }

    /// Takes stacks from a status, or from each status that has this tag. `u32::MAX` takes them all.
    pub fn remove_status(
        &mut self,
        fighter: FighterId,
        status_or_tag: &str,
        stacks: u32,
    ) -> Result<(), Error> {
        let name = self.id(NameKind::StatusOrTag, status_or_tag)?;
        self.push(Command::RemoveStatus { fighter: fighter.0, name, stacks })
    }

    /// Puts on an item that the fighter carries, or takes it off.
    pub fn wear(&mut self, fighter: FighterId, item: &str, is_worn: bool) -> Result<(), Error> {
        let item = self.id(NameKind::Item, item)?;
        self.push(Command::Wear { fighter: fighter.0, item, is_worn })
    }

    /// Uses an item that the fighter carries, if it can be used now.
    pub fn use_item(&mut self, fighter: FighterId, item: &str) -> Result<(), Error> {
        self.push(Command::UseItem { fighter: fighter.0, item: self.id(NameKind::Item, item)? })
    }

    /// Offers the player a dialogue, cards or a shop. The fight waits for the answer.
    pub fn offer(&mut self, choice: &str) -> Result<(), Error> {
        let choice = self.id(NameKind::Choice, choice)?;
        self.push(Command::Offer { fighter: self.player().0, choice, other: NOBODY })
    }

    /// Answers the player's [open offer](World::offer) with an option's `index`, or leaves it.
    pub fn choose(&mut self, option: Option<u16>) -> Result<(), Error> {
        let refuse = |message: &str| Err(ErrorKind::NotOffered.because(message));
        let Some(offer) = self.sim.offer(self.sim.first_player()) else {
            return refuse("no choice is being offered");
        };
        match option.map(|index| offer.options.iter().find(|it| it.index == index)) {
            None if !offer.can_leave => refuse("this choice cannot be left; take an option"),
            Some(None) => refuse("the offer has no option with this `index`"),
            Some(Some(found)) if !found.can_pay => refuse("the player cannot pay for this option"),
            _ => self.push(Command::Choose { fighter: self.player().0, option }),
        }
    }
}
