//! The turns that have come from the host, and have not been confirmed yet.

use std::collections::BTreeMap;

use crate::session::net::HISTORY_TURNS;
use crate::session::net::wire::{Malformed, Turn, TurnRun};

#[derive(Default)]
pub struct Inbox {
    turns: BTreeMap<u32, Turn>,
    /// Every turn up to this one has arrived.
    pub received: u32,
    pub states_received: u32,
    /// How many states the host is known to have sent.
    states_sent: u32,
}

impl Inbox {
    pub fn add(
        &mut self,
        states_sent: u32,
        run: &TurnRun,
        confirmed: u32,
    ) -> Result<(), Malformed> {
        self.states_sent = self.states_sent.max(states_sent);
        let wanted = self.received + 1..=confirmed + HISTORY_TURNS;
        let turns = run.unpack(HISTORY_TURNS)?.into_iter().filter(|_| self.states_received > 0);
        self.turns.extend(turns.filter(|(number, _)| wanted.contains(number)));
        self.find_received();
        Ok(())
    }

    /// A state has arrived, which is as this turn left the fight.
    pub fn start_at(&mut self, turn: u32) {
        self.states_received += 1;
        self.turns.retain(|&number, _| number > turn);
        self.received = turn;
        self.find_received();
    }

    fn find_received(&mut self) {
        while self.turns.contains_key(&(self.received + 1)) {
            self.received += 1;
        }
    }

    /// The last turn that may be confirmed. None may be while a state is on its way, because they
    /// may come after it.
    pub fn playable(&self, confirmed: u32) -> u32 {
        if self.states_sent > self.states_received { confirmed } else { self.received }
    }

    pub fn newest(&self) -> u32 {
        self.turns.last_key_value().map_or(0, |(&number, _)| number).max(self.received)
    }

    /// How many turns are lacking between `received` and the next one that has arrived.
    pub fn missing(&self) -> u32 {
        let next = self.turns.range(self.received + 1..).next();
        next.map_or(0, |(number, _)| number - self.received - 1)
    }

    pub fn get(&self, number: u32) -> Option<&Turn> {
        self.turns.get(&number)
    }

    pub fn take(&mut self, number: u32) -> Option<Turn> {
        self.turns.remove(&number)
    }
}
