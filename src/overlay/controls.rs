//! The debugger's requests to the game, which carries them out before its next tick.

use crate::content::rulebook::Rule;
use crate::content::{Id, Level};
use crate::scene::Camera;
use crate::session::TickRange;
use crate::session::net::Conditions;
use crate::sim::{Command, MovePreview};

/// Why a tick was simulated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TickKind {
    /// The tick is being played for the first time.
    Live,
    /// The tick is replayed from the recording: after a rewind, in a loop, or while seeking.
    Replayed,
    /// The tick belongs to a move preview, and is not part of the fight.
    Preview,
}

#[derive(Default)]
pub struct DebugControls {
    pub is_paused: bool,
    /// The number of ticks to run even though the game is paused.
    pub pending_steps: u32,
    /// Slow motion: the number of times that the speed is halved.
    pub speed_halvings: u8,
    /// Restart the fight from the last checkpoint.
    pub wants_reset: bool,
    /// Leave the fight, and start this level from its beginning.
    pub start_level: Option<Id<Level>>,
    /// Sent with the player's next intents, so that they are recorded.
    pub commands: Vec<Command>,
    /// The free camera, while it is on.
    pub free_camera: Option<Camera>,
    /// The recorded tick to seek to.
    pub seek_to: Option<u32>,
    /// Give the player control from this tick, and discard the rest of the recording.
    pub wants_take_over: bool,
    /// The range of ticks that is marked for looping.
    pub loop_span: Option<TickRange>,
    pub is_looping: bool,
    /// The move preview to show instead of the fight, for as long as the fight is paused.
    pub preview: Option<MovePreview>,
    /// The rule for which the simulation notes the values that its condition reads.
    pub watched_rule: Option<Id<Rule>>,
    /// The delay and loss to add to a match's connections.
    pub conditions: Conditions,
}

impl DebugControls {
    /// Queues a command, and runs one tick to apply it even if the game is paused.
    pub fn send_command(&mut self, command: Command) {
        self.commands.push(command);
        self.pending_steps = self.pending_steps.max(1);
    }

    pub fn speed(&self) -> f32 {
        0.5_f32.powi(self.speed_halvings.into())
    }

    /// Seeks to an earlier tick, and pauses there.
    pub fn seek(&mut self, tick: u32) {
        (self.seek_to, self.is_paused) = (Some(tick), true);
    }

    /// The marked range, if looping is on.
    pub fn active_loop(&self) -> Option<TickRange> {
        self.loop_span.filter(|_| self.is_looping)
    }
}
