//! A client's two clocks. One aims its input just ahead of the host. The other decides which turn
//! is shown, and moves as evenly as the network lets it.

use std::collections::VecDeque;

use crate::session::net::MAX_LEAD;
use crate::session::net::wire::Echo;

/// Input is aimed so that nine echoes in ten of this many would have been in time.
const ECHO_SAMPLES: usize = 60;
/// Turns to spare, so that input still arrives in time when one datagram is lost.
const MARGIN: i64 = 1;
/// If this many echoes in a row are this many turns early, the host has stalled, and older ones
/// no longer count.
const STALL_SAMPLES: usize = 6;
const STALL_TURNS: i64 = 10;

/// Ticks from a press until it is shown, when the network allows. It hides small rollbacks.
const INPUT_DELAY: u32 = 2;
/// Playback gains or loses one turn after this many ticks in which it always could, or should.
const SETTLING_TICKS: u32 = 60;
/// It hurries when it could be this many turns further on, and runs when it could be this many.
const HURRY_TURNS: i64 = 4;
const RUN_TURNS: i64 = 20;
const TICKS_BETWEEN_HURRIED_GAINS: u32 = 5;
const MAX_STEPS: u32 = 8;

#[derive(Default)]
pub struct InputClock {
    ticks: u32,
    /// By how much the turn that an update arrived for exceeded the tick on which it was sent.
    offsets: VecDeque<i64>,
    last_echoed: u32,
}

impl InputClock {
    pub fn add_echo(&mut self, Echo { clock, turn }: Echo) {
        if clock <= self.last_echoed || clock > self.ticks {
            return;
        }
        self.last_echoed = clock;
        self.offsets.push_front(i64::from(turn) - i64::from(clock));
        self.offsets.truncate(ECHO_SAMPLES);
        let lately = self.offsets.iter().take(STALL_SAMPLES).max();
        if lately.zip(self.offset()).is_some_and(|(lately, usual)| lately + STALL_TURNS < usual) {
            self.offsets.truncate(STALL_SAMPLES);
        }
    }

    fn offset(&self) -> Option<i64> {
        let mut sorted = Vec::from(self.offsets.clone());
        sorted.sort_unstable();
        sorted.get(sorted.len() * 9 / 10).copied()
    }

    /// Counts a tick, and returns it with the turn that its input is for. That is `last_turn`
    /// again if the input should wait. `newest` is the host's latest turn that has been heard of.
    pub fn advance(&mut self, last_turn: u32, newest: u32) -> (u32, u32) {
        self.ticks += 1;
        let Some(offset) = self.offset() else { return (self.ticks, last_turn) };
        let allowed = i64::from(newest + 1)..=i64::from(newest + MAX_LEAD);
        let ideal = (i64::from(self.ticks) + offset + MARGIN).max(*allowed.start());
        // Being one turn early is tolerated, so that jitter does not make it skip and wait by turns.
        let turn = if ideal == i64::from(last_turn) { ideal + 1 } else { ideal };
        (self.ticks, (turn.min(*allowed.end()) as u32).max(last_turn))
    }
}

pub struct Playback {
    /// The least and the most turns that it has had to spare since it last changed pace.
    slack: (i64, i64),
    ticks: u32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { slack: (i64::MAX, i64::MIN), ticks: 0 }
    }
}

impl Playback {
    /// How many turns to show on this tick, without passing `limit` or the turn of the last input.
    pub fn steps(&mut self, shown: u32, limit: u32, input_turn: Option<u32>) -> u32 {
        let room = limit.min(input_turn.unwrap_or(limit)).saturating_sub(shown);
        let ideal = input_turn.map_or(limit, |turn| turn.saturating_sub(INPUT_DELAY).min(limit));
        let slack = i64::from(ideal) - i64::from(shown) - 1;
        self.slack = (self.slack.0.min(slack), self.slack.1.max(slack));
        self.ticks += 1;
        let (has_settled, (least, most)) = (self.ticks >= SETTLING_TICKS, self.slack);
        let steps = match () {
            () if slack >= RUN_TURNS => MAX_STEPS,
            () if least >= HURRY_TURNS && self.ticks >= TICKS_BETWEEN_HURRIED_GAINS => 2,
            () if has_settled && least > 0 => 2,
            () if has_settled && most < 0 => 0,
            () => 1,
        };
        if steps != 1 || has_settled {
            *self = Self::default();
        }
        steps.min(room)
    }
}
