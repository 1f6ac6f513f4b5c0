//! The input of the people at a client, from when they give it until the host has confirmed it.

use std::collections::VecDeque;

use crate::content::Content;
use crate::session::net::link::MAX_DATAGRAM_BYTES;
use crate::session::net::pending_input::PendingInput;
use crate::session::net::wire::{MAX_CLIENT_TURNS, OWN_FIGHTER, SlotInput, Turn, TurnRun};
use crate::session::net::{HISTORY_TURNS, MAX_SEATS};
use crate::sim::Intent;

#[derive(Default)]
pub struct Outbox {
    pending: [PendingInput; MAX_SEATS],
    /// By seat, for the turns that follow `before`.
    turns: VecDeque<Turn>,
    before: u32,
    acknowledged: u32,
}

impl Outbox {
    /// Commands that a player may not give are left out, because the host would drop the client.
    pub fn add(&mut self, seat: usize, intent: &Intent, content: &Content) {
        self.pending[seat].add(&SlotInput::of(intent, content).for_player(OWN_FIGHTER));
    }

    pub fn last_turn(&self) -> u32 {
        self.before + self.turns.len() as u32
    }

    pub fn acknowledge(&mut self, turn: u32) {
        self.acknowledged = self.acknowledged.max(turn);
    }

    /// Gives the pending input to `turn`, unless that has input already. Those between are held.
    pub fn fill_up_to(&mut self, turn: u32, confirmed: u32) {
        // A turn that is past matters only for a press that the host has not had.
        while self.before < confirmed
            && let Some(oldest) = self.turns.front()
            && (self.before < self.acknowledged || !oldest.iter().any(SlotInput::has_actions))
        {
            self.turns.pop_front();
            self.before += 1;
        }
        if turn <= self.last_turn() {
            return;
        }
        if self.turns.is_empty() || turn - self.before > HISTORY_TURNS {
            (self.turns, self.before) = (VecDeque::new(), turn - 1);
        }
        let held = self.turns.back().map(|last| last.each_ref().map(SlotInput::held));
        self.turns.resize((turn - 1 - self.before) as usize, held.unwrap_or_default());
        let take = |seat: usize| self.pending.get_mut(seat).map(PendingInput::take);
        self.turns.push_back(std::array::from_fn(take).map(Option::unwrap_or_default));
    }

    pub fn has_command_after(&self, seat: usize, turn: u32) -> bool {
        let mut later = self.turns.iter().skip(turn.saturating_sub(self.before) as usize);
        self.pending[seat].has_command() || later.any(|inputs| inputs[seat].command.is_some())
    }

    fn after_acknowledged(&self) -> (u32, impl Iterator<Item = &Turn>) {
        let after = self.acknowledged.clamp(self.before, self.last_turn());
        (after + 1, self.turns.range((after - self.before) as usize..))
    }

    pub fn unacknowledged(&self) -> TurnRun {
        let (first, turns) = self.after_acknowledged();
        TurnRun::pack(first, turns.take(MAX_CLIENT_TURNS as usize), MAX_DATAGRAM_BYTES - 40).0
    }

    /// Each slot here, with what the host is expected to take as its input for turn `number`.
    pub fn predicted(
        &self,
        number: u32,
        confirmed: u32,
        slots: &[Option<usize>; MAX_SEATS],
    ) -> Vec<(usize, SlotInput)> {
        let index = number.checked_sub(self.before + 1);
        let Some(turn) = index.and_then(|index| self.turns.get(index as usize)) else {
            return Vec::new();
        };
        let of_seat = |seat: usize| {
            // What has missed its turn will be given the next.
            let (first, unacknowledged) = self.after_acknowledged();
            let late = if number == confirmed + 1 { number.saturating_sub(first) } else { 0 };
            let mut input = PendingInput::default();
            unacknowledged.take(late as usize).chain([turn]).for_each(|it| input.add(&it[seat]));
            Some((slots[seat]?, input.take())).filter(|(_, input)| *input != SlotInput::default())
        };
        (0..MAX_SEATS).filter_map(of_seat).collect()
    }
}
