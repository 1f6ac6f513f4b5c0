//! Runs the fight ahead of what the host has confirmed, and rolls it back when more is confirmed.
//!
//! There is one simulation. While it is ahead, a snapshot keeps its last confirmed state.

use std::collections::VecDeque;

use web_time::Instant;

use super::desync::DesyncCheck;
use super::inbox::Inbox;
use super::shown_events::ShownEvents;
use super::smoothing::Smoothing;
use crate::math::FloatOps;
use crate::session::net::wire::{SlotInput, Turn};
use crate::sim::Sim;

pub const MAX_PREDICTION: u32 = 8;
/// The seconds of each tick that a rollback may take. The rest of a frame is for drawing.
const ROLLBACK_BUDGET: f32 = 0.008;
/// Writing and reading a snapshot, and the confirmed tick, cost about this many ticks.
const ROLLBACK_OVERHEAD: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    /// The host has confirmed this tick. Each is reported once, in order, with all of its events.
    Confirmed,
    /// This tick is to be shown. Its events are those that have not been shown before.
    Shown,
    /// The fight is not the one that was last shown, so whatever remains of that should go.
    Replaced,
}

pub type Observer<'a> = &'a mut dyn FnMut(Milestone, &Sim);

#[derive(Default)]
pub struct Prediction {
    pub confirmed: u32,
    pub shown: u32,
    pub rollbacks: u32,
    /// The input that was guessed for each turn by which the simulation is past `confirmed`.
    guesses: VecDeque<Turn>,
    last_confirmed: Turn,
    /// It is up to date while there are guesses.
    snapshot: Vec<u8>,
    events: ShownEvents,
    smoothing: Smoothing,
    /// A running average.
    tick_seconds: f32,
}

impl Prediction {
    fn simulated(&self) -> u32 {
        self.confirmed + self.guesses.len() as u32
    }

    pub fn is_behind_what_was_shown(&self) -> bool {
        self.simulated() < self.shown
    }

    /// How many ticks this machine has time to run again on every tick.
    pub fn affordable_depth(&self) -> u32 {
        ((ROLLBACK_BUDGET / self.tick_seconds - ROLLBACK_OVERHEAD) as u32).min(MAX_PREDICTION)
    }

    /// Shows one more turn. `own` gives the input of this machine's slots for a turn, when another
    /// is the last that is confirmed.
    pub fn advance(
        &mut self,
        sim: &mut Sim,
        inbox: &mut Inbox,
        check: &mut DesyncCheck,
        own: impl Fn(u32, u32) -> Vec<(usize, SlotInput)>,
        observe: Observer,
    ) {
        let target = self.shown + 1;
        self.confirm(sim, inbox.playable(self.confirmed).min(target), inbox, check, observe);
        for number in self.simulated() + 1..=target {
            if self.guesses.is_empty() {
                sim.write_state(&mut self.snapshot);
            }
            // A turn may have arrived although an earlier one has not.
            let guess = inbox.get(number).cloned().unwrap_or_else(|| {
                let last = self.guesses.back().unwrap_or(&self.last_confirmed);
                let mut guess = last.each_ref().map(SlotInput::held);
                for (slot, input) in own(number, self.confirmed) {
                    if let Some(player) = sim.players().get(slot) {
                        guess[slot] = input.for_player(player.fighter.serial);
                    }
                }
                guess
            });
            self.step(sim, &guess, number, false);
            self.guesses.push_back(guess);
        }
        self.shown = target;
        self.events.publish(sim, target);
        self.smoothing.apply(sim);
        observe(Milestone::Shown, sim);
    }

    /// Leaves the fight exactly as `turn` did. Every turn up to that one must have arrived.
    pub fn settle(
        &mut self,
        sim: &mut Sim,
        turn: u32,
        inbox: &mut Inbox,
        check: &mut DesyncCheck,
        observe: Observer,
    ) {
        self.confirm(sim, turn, inbox, check, observe);
        self.roll_back(sim);
    }

    /// Takes a state from the host, in which the same fight `goes_on` or another has begun.
    pub fn replace(&mut self, sim: &mut Sim, fight: Sim, turn: u32, goes_on: bool, it: Observer) {
        (*sim, self.confirmed) = (fight, turn);
        self.guesses.clear();
        self.shown = self.shown.clamp(turn, turn + MAX_PREDICTION);
        if !goes_on {
            (self.events, self.smoothing, self.shown) = (<_>::default(), <_>::default(), turn);
            it(Milestone::Replaced, sim);
        }
    }

    fn confirm(
        &mut self,
        sim: &mut Sim,
        last: u32,
        inbox: &mut Inbox,
        check: &mut DesyncCheck,
        observe: Observer,
    ) {
        self.smoothing.undo(sim);
        if last <= self.confirmed {
            return;
        }
        let mut guessed = (self.confirmed + 1..=last).zip(&self.guesses);
        self.rollbacks += u32::from(guessed.any(|(it, guess)| inbox.get(it) != Some(guess)));
        self.roll_back(sim);
        while self.confirmed < last
            && let Some(turn) = inbox.take(self.confirmed + 1)
        {
            self.confirmed += 1;
            self.step(sim, &turn, self.confirmed, true);
            self.last_confirmed = turn;
            check.follow(self.confirmed, sim);
            observe(Milestone::Confirmed, sim);
            if sim.has_just_arrived() {
                observe(Milestone::Replaced, sim);
            }
        }
    }

    fn roll_back(&mut self, sim: &mut Sim) {
        if !self.guesses.is_empty() {
            self.smoothing.remember(sim);
            sim.read_state(&self.snapshot).expect("the snapshot holds what `write_state` wrote");
            self.guesses.clear();
            self.events.reopen();
        }
    }

    fn step(&mut self, sim: &mut Sim, turn: &Turn, number: u32, is_confirmed: bool) {
        let (start, intents) = (Instant::now(), turn.each_ref().map(|it| it.intent(sim.content())));
        match is_confirmed {
            true => sim.step(intents),
            false => sim.predict(intents),
        }
        // One slow tick, such as a long search for a path, says little about the rest.
        let limit = 2.0 * self.tick_seconds + 1e-3;
        self.tick_seconds +=
            (start.elapsed().as_secs_f32().at_most(limit) - self.tick_seconds) / 64.0;
        if sim.has_just_arrived() {
            (self.events, self.smoothing) = Default::default();
        }
        self.events.note(sim.report(), number, is_confirmed);
        if number == self.shown {
            self.smoothing.compare(sim);
        }
    }
}
