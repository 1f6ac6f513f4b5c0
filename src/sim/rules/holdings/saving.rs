//! Counters, statuses, items and the marks of rules, by name, for checkpoints, the next level and
//! the profile.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::pickups::{self, KeptPickup};
use super::resources::shared_definitions;
use super::statuses::{self, Addition};
use super::{Counters, inventory, refresh};
use crate::content::Content;
use crate::content::rulebook::{Counter, Keep, VariableValue};
use crate::content::scripting::NOBODY;
use crate::sim::rules::marks::{Mark, Marks};
use crate::sim::{FighterId, FighterRef, Sim};

/// What it does not name stays as the fighter started, so a patch can add to a character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedHoldings {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) counters: BTreeMap<String, f32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) variables: BTreeMap<String, VariableValue>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) items: Vec<SavedItem>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) statuses: Vec<SavedStatus>,
    /// The rules, things and options that have run.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) done: BTreeMap<String, Keep>,
    /// Only among what is shared.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) pickups: Vec<KeptPickup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedItem {
    pub(super) item: String,
    count: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    worn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStatus {
    pub(super) status: String,
    stacks: u32,
    /// Ticks that it had lasted, and that were left.
    #[serde(default)]
    age: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    left: Option<u32>,
}

/// What the players hold, and what they share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedParty {
    #[serde(skip_serializing_if = "SavedHoldings::is_empty")]
    pub(super) shared: SavedHoldings,
    /// By slot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) players: Vec<SavedHoldings>,
}

type Keeps = RangeInclusive<Keep>;

impl SavedParty {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// All whose `keep` is among `keeps`. Whatever `before` has that this fight knows nothing of is
    /// carried along, as when a level is played with another character or fewer players.
    pub fn capture(sim: &Sim, keeps: Keeps, before: &Self) -> Self {
        let (content, rules) = (&*sim.content, &sim.state.rules);
        let mut shared = SavedHoldings::of_counters(
            content,
            &rules.counters,
            shared_definitions(content, sim),
            &keeps,
        );
        shared.add_variables(sim, FighterId::NOBODY, &keeps);
        shared.pickups = pickups::capture(sim, &keeps, &before.shared.pickups);
        shared.add_marks(content, &rules.marks, &keeps);
        shared.add_unknown(content, &before.shared, &rules.counters, &keeps);
        let mut players = before.players.clone();
        players.resize(players.len().max(sim.players().len()), SavedHoldings::default());
        for (player, saved) in sim.players().iter().zip(&mut players) {
            sim.with_player(player, |fighter| {
                let before = std::mem::replace(saved, SavedHoldings::capture(sim, fighter, &keeps));
                saved.add_unknown(content, &before, fighter.counters, &keeps);
            });
        }
        for (slot, saved) in players.iter_mut().enumerate() {
            if !sim.players().get(slot).is_some_and(|player| player.has_fighter()) {
                saved.retain_kept(content, sim.setup().character_of(slot, content), &keeps);
            }
        }
        players.truncate(
            players.iter().rposition(|saved| !saved.is_empty()).map_or(0, |last| last + 1),
        );
        Self { shared, players }
    }

    /// Restores several records together, since an item in one may raise the bound of a counter in
    /// another. Where they overlap, the later is taken.
    pub fn restore(sim: &mut Sim, records: &[&Self]) {
        let of_players = |sim: &Sim| -> Vec<(FighterId, &SavedHoldings)> {
            let pairs = records.iter().flat_map(|record| sim.players().iter().zip(&record.players));
            let pairs = pairs.filter(|(player, _)| player.is_present());
            pairs.map(|(player, saved)| (player.fighter, saved)).collect()
        };
        for record in records {
            record.shared.restore_variables(sim, FighterId::NOBODY);
            pickups::restore(sim, &record.shared.pickups);
        }
        of_players(sim).into_iter().for_each(|(id, saved)| saved.restore_belongings(sim, id));
        // A modifier may read one counter to bound another, so the values are set twice.
        for _ in 0..2 {
            super::update_varying_modifiers(sim);
            sim.fit_shared_counters();
            of_players(sim).into_iter().for_each(|(id, saved)| saved.restore_counters(sim, id));
            records
                .iter()
                .for_each(|record| record.shared.restore_counters(sim, FighterId::NOBODY));
        }
        for record in records {
            record.shared.restore_marks(&sim.content, &mut sim.state.rules.marks);
        }
    }

    /// As [`Self::restore`], for one player who comes later than the others.
    pub(in crate::sim) fn restore_slot(sim: &mut Sim, records: &[&Self], slot: usize) {
        let id = sim.players()[slot].fighter;
        let own = || records.iter().filter_map(|record| record.players.get(slot));
        own().for_each(|saved| saved.restore_belongings(sim, id));
        for _ in 0..2 {
            super::update_varying_modifiers(sim);
            own().for_each(|saved| saved.restore_counters(sim, id));
        }
        sim.forget_fighters_held_by(id.serial);
    }
}

impl SavedHoldings {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn of_counters<'a>(
        content: &Content,
        counters: &Counters,
        definitions: impl Iterator<Item = &'a Counter>,
        keeps: &Keeps,
    ) -> Self {
        let kept = definitions.filter(|counter| keeps.contains(&counter.keep));
        let counters = kept.filter_map(|counter| {
            Some((content.name(counter.id).into(), counters.get(counter.id)?.value))
        });
        Self { counters: counters.collect(), ..Self::default() }
    }

    pub fn capture(sim: &Sim, fighter: &FighterRef, keeps: &Keeps) -> Self {
        let (content, character, now) = (&*sim.content, fighter.character, sim.state.rules.now);
        let book = &content.rulebook;
        let mut saved =
            Self::of_counters(content, fighter.counters, character.counters.iter(), keeps);
        saved.add_marks(content, &fighter.statuses.marks, keeps);
        saved.add_variables(sim, fighter.id, keeps);
        // What it started with and has lost is saved as none.
        let lost = character.items.iter().filter(|(item, _)| fighter.inventory.count(*item) == 0);
        let items =
            fighter.inventory.all().iter().map(|held| (held.item, held.count, held.is_worn));
        for (id, count, worn) in items.chain(lost.map(|&(item, _)| (item, 0, false))) {
            if book.items.get(id).is_some_and(|item| keeps.contains(&item.keep)) {
                saved.items.push(SavedItem { item: content.name(id).into(), count, worn });
            }
        }
        let lost =
            character.statuses.iter().filter(|&&status| fighter.statuses.stacks(status) == 0);
        let active = fighter.statuses.all().iter().filter(|active| !active.is_from_item);
        let active =
            active.map(|it| (it.status, it.stacks, now.wrapping_sub(it.since), it.time_left(now)));
        for (id, stacks, age, left) in active.chain(lost.map(|&status| (status, 0, 0, None))) {
            if book
                .statuses
                .get(id)
                .is_some_and(|status| keeps.contains(&status.keep) && !status.is_anonymous)
            {
                // The profile is stored whenever it changes, so it must not change on every tick.
                let age = if *keeps.start() == Keep::Profile { 0 } else { age };
                saved.statuses.push(SavedStatus {
                    status: content.name(id).into(),
                    stacks,
                    age,
                    left,
                });
            }
        }
        saved
    }

    /// For nobody, it adds the shared ones.
    fn add_variables(&mut self, sim: &Sim, owner: FighterId, keeps: &Keeps) {
        // Players are in every fight, and a checkpoint brings back the other fighters that are alive.
        let will_be_there = |serial| {
            sim.state.find(serial).is_some_and(|id| {
                keeps.contains(&Keep::Level)
                    && sim.with_fighters(|all| all.get(id).is_some_and(|it| it.vitals.is_alive()))
            })
        };
        for (id, _) in sim.content.rulebook.variables.iter() {
            let is_kept = sim.variable_definition(owner.serial, id).is_some_and(|(variable, _)| {
                variable.is_per_fighter == (owner != FighterId::NOBODY)
                    && keeps.contains(&variable.keep)
            });
            let value = match sim.variable(owner.serial, id).filter(|_| is_kept) {
                Some(&VariableValue::Fighter(serial)) => {
                    let other = || if will_be_there(serial) { serial } else { NOBODY };
                    VariableValue::Fighter(sim.saved_serial_of_player(serial).unwrap_or_else(other))
                }
                Some(value) => value.clone(),
                None => continue,
            };
            self.variables.insert(sim.content.name(id).into(), value);
        }
    }

    fn restore_variables(&self, sim: &mut Sim, owner: FighterId) {
        for (name, value) in &self.variables {
            if let Some(id) = sim.content.names.find(name) {
                sim.set_variable(owner.serial, id, value.clone());
            }
        }
    }

    fn add_marks(&mut self, content: &Content, marks: &Marks, keeps: &Keeps) {
        let set = marks.0.iter().filter(|mark| mark.is_set && keeps.contains(&mark.keep));
        self.done.extend(set.map(|mark| (content.name(mark.id).into(), mark.keep)));
    }

    fn add_unknown(
        &mut self,
        content: &Content,
        before: &Self,
        counters: &Counters,
        keeps: &Keeps,
    ) {
        let (names, book) = (&content.names, &content.rulebook);
        let is_unknown = |name: &str| names.find(name).is_none_or(|id| counters.get(id).is_none());
        self.counters.extend(
            before
                .counters
                .iter()
                .filter(|(name, _)| is_unknown(name))
                .map(|(name, value)| (name.clone(), *value)),
        );
        let variables = before
            .variables
            .iter()
            .filter(|(name, _)| names.find(name).is_none_or(|id| book.variables.get(id).is_none()));
        self.variables.extend(variables.map(|(name, value)| (name.clone(), value.clone())));
        let items =
            before.items.iter().filter(|saved| content.find("", &book.items, &saved.item).is_err());
        self.items.extend(items.cloned());
        let statuses = before.statuses.iter().filter(|saved| {
            names.find(&saved.status).is_none_or(|id| book.statuses.get(id).is_none())
        });
        self.statuses.extend(statuses.cloned());
        let done = before
            .done
            .iter()
            .filter(|(name, keep)| keeps.contains(keep) && names.find::<()>(name).is_none());
        self.done.extend(done.map(|(name, keep)| (name.clone(), *keep)));
    }

    pub fn restore(&self, sim: &mut Sim, id: FighterId) {
        if !self.is_empty() {
            self.restore_belongings(sim, id);
            self.restore_counters(sim, id);
        }
    }

    fn restore_belongings(&self, sim: &mut Sim, id: FighterId) {
        self.restore_variables(sim, id);
        let (content, now, events) = (&*sim.content, sim.state.rules.now, &mut Vec::new());
        let Some(mut fighter) = sim.state.fighter_mut(content, id) else { return };
        let items = || {
            self.items.iter().filter_map(|saved| Some((content.names.find(&saved.item)?, saved)))
        };
        for (item, saved) in items() {
            inventory::set(&mut fighter, content, item, saved.count, events);
            inventory::wear(&mut fighter, content, item, false);
        }
        items()
            .filter(|(_, saved)| saved.worn)
            .for_each(|(item, _)| _ = inventory::wear(&mut fighter, content, item, true));
        let saved = || {
            self.statuses
                .iter()
                .filter_map(|saved| Some((content.names.find(&saved.status)?, saved)))
        };
        fighter.statuses.active.retain(|active| {
            active.is_from_item || saved().all(|(status, _)| status != active.status)
        });
        for (status, &SavedStatus { stacks, age, left, .. }) in saved() {
            let addition = Addition { stacks, duration: left, ..Addition::of(status) };
            if statuses::add(&mut fighter, content, now, addition, events)
                && let Some(added) =
                    fighter.statuses.active.iter_mut().rfind(|active| active.status == status)
            {
                added.since = now.wrapping_sub(age.min(u32::MAX / 2));
            }
        }
        self.restore_marks(content, &mut fighter.statuses.marks);
        refresh(&mut fighter, content, now, events);
    }

    /// For nobody, it restores the shared counters.
    fn restore_counters(&self, sim: &mut Sim, id: FighterId) {
        let counters = match sim.state.world.query_one_mut::<&mut Counters>(id.entity) {
            Ok(counters) => counters,
            Err(_) => &mut sim.state.rules.counters,
        };
        for (name, &value) in self.counters.iter().filter(|(_, value)| value.is_finite()) {
            sim.content
                .names
                .find(name)
                .inspect(|&counter| counters.set(counter, value, id, &mut Vec::new()));
        }
    }

    fn restore_marks(&self, content: &Content, marks: &mut Marks) {
        for (name, &keep) in &self.done {
            content.names.find(name).inspect(|&id| {
                marks.set(Mark { id, is_set: true, keep, cooldown: Default::default() }, 0)
            });
        }
    }
}
