//! Reads and changes anything counted by its name: health, a fighter's counter, an item or a shared
//! counter, looked for in that order.

use super::{CounterState, inventory, refresh};
use crate::content::rulebook::{Counter, NameKind, Resource, Stat};
use crate::content::{Content, Id, placeholders};
use crate::math::FloatOps;
use crate::sim::rules::actions::Payment;
use crate::sim::{Command, FighterId, FighterRef, Sim};

impl Sim {
    /// The fighter's own counter of that name, or else the shared one.
    pub fn counter(&self, fighter: Option<&FighterRef>, id: Id<Resource>) -> Option<CounterState> {
        fighter
            .and_then(|fighter| fighter.counters.get(id))
            .or(self.state.rules.counters.get(id))
            .copied()
    }

    /// How much of something a fighter has, and the least and the most that it can have.
    pub fn holding(&self, fighter: Option<&FighterRef>, id: Id<Resource>) -> Option<[f32; 3]> {
        let book = &self.content.rulebook;
        if id == book.ids.health {
            return fighter
                .map(|it| [it.vitals.health.max(0) as f32, 0.0, it.vitals.full_health as f32]);
        }
        let item = || {
            Some([
                fighter?.inventory.count(id.cast()) as f32,
                0.0,
                book.items.get(id.cast())?.max as f32,
            ])
        };
        self.counter(fighter, id)
            .map(|counter| [counter.value, counter.min, counter.max])
            .or_else(item)
    }

    /// Zero if it has no such thing.
    pub fn count_of(&self, fighter: FighterId, id: Id<Resource>) -> f32 {
        self.with_fighters(|fighters| self.holding(fighters.get(fighter).as_ref(), id))
            .map_or(0.0, |[count, ..]| count)
    }

    pub fn stat_of(&self, fighter: FighterId, stat: Stat) -> f32 {
        self.with_fighters(|fighters| {
            let fighter = fighters.get(fighter);
            let counter = |id| self.counter(fighter.as_ref(), id);
            let value = match stat {
                Stat::Max(id) => counter(id).map(|counter| counter.max),
                Stat::Min(id) => counter(id).map(|counter| counter.min),
                Stat::Rate(id) => counter(id).map(|counter| counter.rate),
                Stat::MaxHealth => fighter.map(|fighter| fighter.vitals.full_health as f32),
                _ => fighter.map(|fighter| fighter.stat(stat)),
            };
            value.unwrap_or(0.0)
        })
    }

    /// Applies the payer's `_cost` stats. Items and health are paid in whole numbers.
    pub(in crate::sim) fn discounted(&self, payer: FighterId, mut payment: Payment) -> Payment {
        for (id, amount) in &mut payment {
            let scaled =
                self.with_fighters(|fighters| Some(fighters.get(payer)?.cost_in(*id, *amount)));
            *amount = scaled.unwrap_or(*amount).at_least(0.0);
            let book = &self.content.rulebook;
            if *id == book.ids.health || book.items.get(id.cast()).is_some() {
                *amount = crate::sim::combat::hit::round_up((*amount).into(), 1.0, 1.0) as f32;
            }
        }
        payment
    }

    /// Nobody can pay with the last of their health.
    pub fn can_pay(&self, payer: FighterId, payment: &Payment) -> bool {
        payment.is_empty()
            || self.with_fighters(|fighters| {
                let payer = fighters.get(payer);
                payment.iter().all(|&(id, amount)| {
                    let [count, min, _] = self.holding(payer.as_ref(), id).unwrap_or_default();
                    count - amount
                        >= min + f32::from(id == self.content.rulebook.ids.health && amount > 0.0)
                })
            })
    }

    /// The definition of a fighter's counter, or of a shared one.
    pub fn counter_definition<'a>(
        &'a self,
        fighter: Option<&FighterRef<'a>>,
        id: Id<Resource>,
    ) -> Option<&'a Counter> {
        let own = fighter.into_iter().flat_map(|fighter| &fighter.character.counters);
        own.chain(shared_definitions(&self.content, self)).find(|counter| counter.id == id)
    }

    /// Replaces each `{NAME}` that is a counter, an item or one of the game's stats with the
    /// viewer's number.
    pub fn fill_in(&self, text: &str, viewer: FighterId) -> String {
        let vocabulary = &self.content.rulebook.vocabulary;
        placeholders::replace(text, |name| {
            let count =
                vocabulary.get(NameKind::Resource, name).map(|id| self.count_of(viewer, id));
            let stat = || {
                vocabulary
                    .get(NameKind::Stat, name)
                    .map(|id| self.stat_of(viewer, Stat::Declared(id)))
            };
            let is_button = self.content.bindings.names.get(name).is_some();
            let number = count.map(f32::floor).or_else(stat).filter(|_| !is_button)?;
            Some(((number * 100.0).round() / 100.0 + 0.0).to_string())
        })
    }

    /// Gives something counted the value that `change` makes of its present one.
    pub(in crate::sim) fn change_resource(
        &mut self,
        serial: u32,
        id: Id<Resource>,
        change: impl Fn(f32) -> f32,
    ) -> Option<()> {
        let Self { state, content, report, .. } = self;
        let (now, events) = (state.rules.now, &mut report.events);
        let fighter = state.find(serial).and_then(|found| state.fighter_mut(content, found));
        if let Some(mut fighter) = fighter {
            if id == content.rulebook.ids.health {
                let health = fighter.vitals.health as f32;
                let difference = fighter.vitals.round_change(change(health) - health);
                let (fighter, amount) = (serial, difference.abs() as u32);
                match difference < 0.0 {
                    true => self.apply(Command::Lose { fighter, amount }),
                    false => self.apply(Command::Heal { fighter, amount }),
                }
                return Some(());
            }
            if let Some(counter) = fighter.counters.get(id) {
                fighter.counters.set(id, change(counter.value), fighter.id, events);
                return Some(());
            }
            if content.rulebook.items.get(id.cast()).is_some() {
                let count = change(fighter.inventory.count(id.cast()) as f32).round().at_least(0.0);
                inventory::set(&mut fighter, content, id.cast(), count as u32, events);
                refresh(&mut fighter, content, now, events);
                return Some(());
            }
        }
        self.fit_shared_counters();
        let counters = &mut self.state.rules.counters;
        counters.set(
            id,
            change(counters.get(id)?.value),
            FighterId::NOBODY,
            &mut self.report.events,
        );
        Some(())
    }

    /// The modifiers of every player apply to a shared counter, one after another.
    pub(in crate::sim) fn fit_shared_counters(&mut self) {
        let mut counters = std::mem::take(&mut self.state.rules.counters);
        counters.fit(shared_definitions(&self.content, self), |stat, base| {
            let players = self.players().iter();
            let statuses = players.filter_map(|player| {
                self.state.world.get::<&super::Statuses>(player.fighter.entity).ok()
            });
            statuses.fold(base, |value, statuses| statuses.modified(stat, value))
        });
        self.state.rules.counters = counters;
    }
}

pub(super) fn shared_definitions<'a>(
    content: &'a Content,
    sim: &Sim,
) -> impl Iterator<Item = &'a Counter> + use<'a> {
    content.level(sim.setup().level).counters.iter().chain(&content.rulebook.counters)
}

pub fn advance_shared_counters(sim: &mut Sim) {
    if !sim.state.rules.counters.all().is_empty() {
        sim.fit_shared_counters();
        sim.state.rules.counters.advance(|_| false, FighterId::NOBODY, &mut sim.report.events);
    }
}
