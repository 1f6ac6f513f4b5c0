//! What the debugger asks of the game, which does it before its next tick.

use crate::sim::{Rehearsal, Span};

#[derive(Default)]
pub struct Transport {
    pub is_paused: bool,
    /// Ticks to run although paused.
    pub steps: u32,
    pub goes_to: Option<u32>,
    pub takes_over: bool,
    /// What has been marked for looping.
    pub span: Option<Span>,
    pub is_looping: bool,
    /// Shown in place of the fight, for as long as that is paused.
    pub rehearsal: Option<Rehearsal>,
}

impl Transport {
    /// Pauses on a tick of the past.
    pub fn go_to(&mut self, tick: u32) {
        (self.goes_to, self.is_paused) = (Some(tick), true);
    }

    pub fn looped(&self) -> Option<Span> {
        self.span.filter(|_| self.is_looping)
    }
}
