//! The values of a fighter's counters, or of the shared ones.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::Id;
use crate::content::rulebook::{Counter, MAX_COUNT, Pause, Resource, Stat, Trigger};
use crate::math::FloatOps;
use crate::math::time::TICK_SECONDS;
use crate::sim::{Event, FighterId};

/// A fighter's first two counters.
const STAMINA: usize = 0;
const MANA: usize = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Counters {
    /// No rate has anything left to do, so a tick can skip them.
    is_at_rest: bool,
    entries: SmallVec<[CounterState; 2]>,
}

/// All but its value and its wait follow from its definition and the modifiers on it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CounterState {
    pub id: Id<Resource>,
    pub value: f32,
    pub min: f32,
    pub max: f32,
    /// The change each second.
    pub rate: f32,
    /// What its rate has added that was too small to change its value.
    remainder: f32,
    delay: u32,
    /// Ticks until its rate applies again.
    pub wait: u32,
    pause: Pause,
}

impl CounterState {
    /// How full it is, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.max > self.min { (self.value - self.min) / (self.max - self.min) } else { 0.0 }
    }

    /// Returns the change.
    fn move_to(&mut self, value: f32, owner: FighterId, events: &mut Vec<Event>) -> f32 {
        let before = std::mem::replace(&mut self.value, value.at_most(self.max).at_least(self.min));
        if self.value != before && (self.value == self.max || self.value == self.min) {
            let trigger = if self.value == self.max { Trigger::Full } else { Trigger::Empty };
            events.push(Event::of_rule(owner, trigger, self.id, self.value));
        }
        self.value - before
    }

    fn follow_rate(&mut self, owner: FighterId, events: &mut Vec<Event>) {
        /// A step that is this much smaller than the value loses a fraction of itself to rounding.
        const SMALL_STEP: f32 = 1.0 / 4096.0;
        let step = self.rate * TICK_SECONDS + self.remainder;
        let next = self.value + step;
        let is_small = step.abs() < self.value.abs() * SMALL_STEP;
        self.remainder = if is_small { step - (next - self.value) } else { 0.0 };
        self.move_to(next, owner, events);
    }

    /// Moving it against its rate starts the rate's delay.
    fn set(&mut self, value: f32, owner: FighterId, events: &mut Vec<Event>) -> f32 {
        if (value - self.value) * self.rate < 0.0 {
            self.wait = self.delay;
        }
        self.move_to(value, owner, events)
    }
}

impl Counters {
    /// Matches the definitions, and keeps the values that it already has. `modified` gives a stat's
    /// value from its base.
    pub fn fit<'a>(
        &mut self,
        definitions: impl Iterator<Item = &'a Counter>,
        modified: impl Fn(Stat, f32) -> f32,
    ) {
        let mut fitted: SmallVec<[CounterState; 2]> = SmallVec::new();
        for &Counter { id, start, min, max, rate, delay, pause, .. } in definitions {
            if fitted.iter().any(|entry| entry.id == id) {
                continue;
            }
            let limited = |stat, base| modified(stat, base).clamp(-MAX_COUNT, MAX_COUNT);
            let (min, rate) = (limited(Stat::Min(id), min), limited(Stat::Rate(id), rate));
            let max = limited(Stat::Max(id), max).at_least(min);
            let old = self.get(id);
            let value = old.map(|old| old.value).or(start).unwrap_or(max).clamp(min, max);
            let wait = old.map_or(0, |old| old.wait.min(delay));
            let remainder = old.map_or(0.0, |old| old.remainder);
            fitted.push(CounterState { id, value, min, max, rate, remainder, delay, wait, pause });
        }
        *self = Self { entries: fitted, is_at_rest: false };
    }

    pub fn all(&self) -> &[CounterState] {
        &self.entries
    }

    pub fn get(&self, id: Id<Resource>) -> Option<&CounterState> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    pub fn stamina(&self) -> &CounterState {
        &self.entries[STAMINA]
    }

    pub fn mana(&self) -> &CounterState {
        &self.entries[MANA]
    }

    pub fn spend_stamina(&mut self, amount: f32, owner: FighterId, events: &mut Vec<Event>) {
        self.spend(STAMINA, amount, owner, events);
    }

    pub fn spend_mana(&mut self, amount: f32, owner: FighterId, events: &mut Vec<Event>) {
        self.spend(MANA, amount, owner, events);
    }

    /// Pays a tick's part of a running cost, which is too frequent to report as a change.
    pub fn drain(
        &mut self,
        id: Id<Resource>,
        amount: f32,
        owner: FighterId,
        events: &mut Vec<Event>,
    ) {
        if let Some(index) = self.entries.iter().position(|entry| entry.id == id) {
            self.spend(index, amount, owner, events);
        }
    }

    fn spend(&mut self, index: usize, amount: f32, owner: FighterId, events: &mut Vec<Event>) {
        if amount > 0.0 {
            let entry = &mut self.entries[index];
            entry.set(entry.value - amount, owner, events);
            self.is_at_rest = false;
        }
    }

    /// Does nothing if it has no such counter.
    pub fn set(&mut self, id: Id<Resource>, value: f32, owner: FighterId, events: &mut Vec<Event>) {
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == id) else { return };
        let (first, change) = (events.len(), entry.set(value, owner, events));
        if change != 0.0 {
            events.insert(first, Event::of_rule(owner, Trigger::CounterChanged, id, change));
        }
        self.is_at_rest = false;
    }

    /// Applies one tick of each rate that `is_paused` does not hold back.
    #[inline]
    pub fn advance(
        &mut self,
        is_paused: impl Fn(Pause) -> bool,
        owner: FighterId,
        events: &mut Vec<Event>,
    ) {
        if self.is_at_rest {
            return;
        }
        self.is_at_rest = true;
        for entry in &mut self.entries {
            let can_move = entry.rate > 0.0 && entry.value < entry.max
                || entry.rate < 0.0 && entry.value > entry.min;
            self.is_at_rest &= !can_move && entry.wait == 0;
            if is_paused(entry.pause) {
                continue;
            }
            if entry.wait > 0 {
                entry.wait -= 1;
            } else if can_move {
                entry.follow_rate(owner, events);
            }
        }
    }
}
