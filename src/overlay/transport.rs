//! What the debugger asks of the game, which does it before its next tick.

use crate::scene::Camera;
use crate::session::Span;
use crate::sim::{Command, MovePreview};

/// Why a tick has been played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pass {
    First,
    /// From the recording: after a rewind, in a loop, or on the way to a tick of the past.
    Again,
    /// It is of a rehearsal, and no part of the fight.
    Rehearsal,
}

#[derive(Default)]
pub struct Transport {
    pub is_paused: bool,
    /// Ticks to run although paused.
    pub steps: u32,
    /// Slow motion: how many times the speed is halved.
    pub halvings: u8,
    /// Start the fight again.
    pub resets: bool,
    /// It goes with the player's next intent.
    pub command: Option<Command>,
    /// The free camera, while it is on.
    pub camera: Option<Camera>,
    pub goes_to: Option<u32>,
    pub takes_over: bool,
    /// What has been marked for looping.
    pub span: Option<Span>,
    pub is_looping: bool,
    /// Shown in place of the fight, for as long as that is paused.
    pub rehearsal: Option<MovePreview>,
}

impl Transport {
    /// A tick is run for it at once, even in a pause.
    pub fn order(&mut self, command: Command) {
        (self.command, self.steps) = (Some(command), self.steps.max(1));
    }

    pub fn speed(&self) -> f32 {
        0.5_f32.powi(self.halvings.into())
    }

    /// Pauses on a tick of the past.
    pub fn go_to(&mut self, tick: u32) {
        (self.goes_to, self.is_paused) = (Some(tick), true);
    }

    pub fn looped(&self) -> Option<Span> {
        self.span.filter(|_| self.is_looping)
    }
}
