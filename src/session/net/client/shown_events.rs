//! Keeps a rollback from showing an event twice, and notices the events that did not happen after all.

use std::collections::HashMap;

use smallvec::SmallVec;

use crate::sim::{DamageBreakdown, Event, EventKey, Report, Sim};

/// An event that a rollback moves by up to this many ticks is still the same event.
const TOLERANCE: u32 = 8;

#[derive(Default)]
pub struct ShownEvents {
    /// The events that have been shown, and that the host has yet to confirm.
    unconfirmed: HashMap<EventKey, SmallVec<[Entry; 1]>>,
    /// The events that the next tick to be shown will have.
    fresh: Vec<Event>,
    breakdowns: Vec<DamageBreakdown>,
}

struct Entry {
    turn: u32,
    /// It has been rolled back, and has not happened again.
    is_undone: bool,
}

impl ShownEvents {
    /// Call this when the fight is rolled back.
    pub fn reopen(&mut self) {
        self.unconfirmed.values_mut().flatten().for_each(|entry| entry.is_undone = true);
    }

    /// Call this after each step, whether or not its turn has been run before.
    pub fn note(&mut self, report: &Report, turn: u32, is_confirmed: bool) {
        for event in &report.events {
            // A client that does not predict pays nothing for keys.
            let is_untracked = is_confirmed && self.unconfirmed.is_empty();
            if is_untracked || !self.repeats(event.identity(), turn, is_confirmed) {
                let mut event = event.clone();
                if let Some(hit) = event.kind.hit_mut() {
                    let index = std::mem::replace(&mut hit.breakdown, self.breakdowns.len() as u32);
                    self.breakdowns.extend(report.breakdowns.get(index as usize).cloned());
                }
                self.fresh.push(event);
            }
        }
    }

    /// Enters an event, and returns whether it has been shown before.
    fn repeats(&mut self, key: EventKey, turn: u32, is_confirmed: bool) -> bool {
        let entries = self.unconfirmed.entry(key).or_default();
        let is_same = |entry: &Entry| entry.is_undone && entry.turn.abs_diff(turn) <= TOLERANCE;
        let earlier = entries.iter().position(is_same).map(|index| entries.remove(index));
        if !is_confirmed {
            entries.push(Entry { turn, is_undone: false });
        }
        earlier.is_some()
    }

    /// Replaces the events of the tick that is about to be shown.
    pub fn publish(&mut self, sim: &mut Sim, shown: u32) {
        let report = sim.report_mut();
        std::mem::swap(&mut report.events, &mut self.fresh);
        std::mem::swap(&mut report.breakdowns, &mut self.breakdowns);
        self.fresh.clear();
        self.breakdowns.clear();
        self.unconfirmed.retain(|&key, entries| {
            let count = entries.len();
            entries.retain(|entry| !entry.is_undone || entry.turn + TOLERANCE > shown);
            report.retracted.extend(std::iter::repeat_n(key, count - entries.len()));
            !entries.is_empty()
        });
    }
}
