//! A bounded log by tick, which stays true through rewinds and restarts.

use std::collections::VecDeque;

use crate::overlay::TickKind;
use crate::overlay::context::TickContext;

const MAX_ENTRIES: usize = 3000;

/// Entries are equal if they stand for the same happening.
pub struct TickLog<T> {
    entries: VecDeque<(u32, T)>,
    /// The latest tick of which any entry has been dropped for room.
    forgotten: Option<u32>,
}

impl<T> Default for TickLog<T> {
    fn default() -> Self {
        Self { entries: VecDeque::new(), forgotten: None }
    }
}

impl<T: PartialEq> TickLog<T> {
    /// Replaces the entries of the tick that has just run.
    pub fn record(&mut self, tick: &TickContext, entries: Vec<T>) {
        let now = tick.sim.tick();
        let mut later = self.entries.split_off(self.entries.partition_point(|(at, _)| *at <= now));
        let previous = self.entries.split_off(self.entries.partition_point(|(at, _)| *at < now));
        // Later entries stay valid as long as the replay goes the same way.
        let is_same = entries.iter().eq(previous.iter().map(|(_, entry)| entry));
        self.entries.extend(entries.into_iter().map(|entry| (now, entry)));
        match tick.kind == TickKind::Replayed && is_same {
            true => self.entries.append(&mut later),
            false => {
                self.forgotten =
                    self.forgotten.map(|at| at.min(now.saturating_sub(1))).filter(|&at| at > 0)
            }
        }
        let excess = self.entries.len().saturating_sub(MAX_ENTRIES);
        let dropped = self.entries.drain(..excess).next_back();
        self.forgotten = self.forgotten.max(dropped.map(|(at, _)| at));
    }

    /// The entries up to and including a tick, oldest first.
    pub fn until(&self, tick: u32) -> impl DoubleEndedIterator<Item = &(u32, T)> {
        self.entries.range(..self.entries.partition_point(|(at, _)| *at <= tick))
    }

    pub fn forgotten(&self) -> Option<u32> {
        self.forgotten
    }
}
