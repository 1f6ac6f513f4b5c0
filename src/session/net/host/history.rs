//! The input of the latest turns.

use std::collections::VecDeque;

use crate::session::net::HISTORY_TURNS;
use crate::session::net::wire::{Turn, TurnRun};

#[derive(Default)]
pub struct History {
    turns: VecDeque<Turn>,
    newest: u32,
}

impl History {
    /// 0 before the first turn.
    pub fn newest(&self) -> u32 {
        self.newest
    }

    /// The last turn that has been forgotten.
    pub fn forgotten(&self) -> u32 {
        self.newest - self.turns.len() as u32
    }

    pub fn push(&mut self, turn: Turn) {
        if self.turns.len() == HISTORY_TURNS as usize {
            self.turns.pop_front();
        }
        self.turns.push_back(turn);
        self.newest += 1;
    }

    /// Packs up to `count` of the turns that follow `after`, and returns how many fitted.
    pub fn pack(&self, after: u32, count: u32, max_bytes: usize) -> (TurnRun, u32) {
        let after = after.clamp(self.forgotten(), self.newest);
        let turns = self.turns.range((after - self.forgotten()) as usize..);
        TurnRun::pack(after + 1, turns.take(count as usize), max_bytes)
    }
}
