//! The move that a fighter is in, and what its open windows say.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::Id;
use crate::content::character::Moveset;
use crate::content::moves::{CancelTarget, HitOutcome, Move, MoveGroup, TimelineEntry};
use crate::math::time::{Interval, SECOND};
use crate::sim::combat::warping::Warp;
use crate::sim::world::timer::{Cooldowns, Timer};
use crate::sim::{BlockedReason, FighterId, Grip};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct MoveState {
    pub active: Option<ActiveMove>,
    /// How many moves have started. Each move takes this count as its `serial`.
    pub started: u32,
    /// The last move that was started, though it may have ended.
    pub latest: Option<Id<Move>>,
    /// One for each move group, and for each move that has no group. Like `firing`, they run on the
    /// fighter's own clock.
    pub cooldowns: Cooldowns<MoveGroup>,
    /// While it runs, the weapon slows the fighter's walk.
    pub firing: Timer,
    /// What the conditions of its moves came to on this tick.
    pub verdicts: Vec<MoveVerdict>,
    /// A move that has started on this tick, and whose costs other than stamina are still to be paid.
    pub unpaid: Option<Id<Move>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct MoveVerdict {
    pub action: Id<Move>,
    pub blocked: Option<BlockedReason>,
    /// A bit for each timeline entry whose `if` is false.
    pub barred: u64,
}

/// Windows live here and nowhere else, so none can outlast its move.
#[derive(Clone, Serialize, Deserialize)]
pub struct ActiveMove {
    pub action: Id<Move>,
    pub serial: u32,
    pub cause: MoveCause,
    /// The interval of the clip that the latest tick covered.
    pub step: Interval,
    /// A bit for each timeline entry: the windows that are open.
    pub open: u64,
    /// A bit for each single strike or shot that has been reached but not yet traced.
    pub due: u64,
    pub swing: Option<Swing>,
    pub outcome: HitOutcome,
    pub target: Option<FighterId>,
    pub grip: Grip,
    /// The yaw that it started with. It turns towards its target only within a limit of this.
    pub start_yaw: f32,
    /// Metres to add to its root motion before its first strike.
    pub stretch: f32,
    pub warp: Warp,
    /// Multiplies its playback speed, so that a skill can fit it to a set duration.
    pub rate: f32,
    /// The ticks of the cooldown that will start when it ends, if a rule has set them.
    pub cooldown: Option<u32>,
}

/// The strike window that is open. A later one takes its place.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Swing {
    pub entry: usize,
    pub victims: SmallVec<[FighterId; 4]>,
    /// The serials of the fighters that have evaded it. It can still hit them.
    pub evaders: SmallVec<[u32; 2]>,
    /// While it runs, on the fighter's own clock, scenery makes no sparks.
    pub spark_delay: Timer,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveCause {
    Input,
    Combo,
    /// Landing, blocking, winning: nothing that the fighter must recover from.
    Circumstance,
    Flinch,
    /// High pain or a knockdown. Only death cuts it short.
    Fall,
    Launch,
    Death,
}

impl MoveCause {
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Input | Self::Combo)
    }
}

impl MoveState {
    pub fn cause(&self) -> Option<MoveCause> {
        self.active.as_ref().map(|active| active.cause)
    }

    #[inline]
    pub fn grip(&self) -> Grip {
        self.active.as_ref().map_or(Grip::None, |active| active.grip)
    }

    pub fn verdict(&self, id: Id<Move>) -> Option<&MoveVerdict> {
        self.verdicts.iter().find(|verdict| verdict.action == id)
    }

    /// A bit for each of a move's entries that its `if` rules out. One that has not been asked yet
    /// counts as false.
    pub fn barred_entries(&self, id: Id<Move>, definition: &Move) -> u64 {
        let unasked = || {
            let entries = definition.timeline.entries.iter().enumerate();
            entries.fold(0, |bits, (index, entry)| {
                bits | u64::from(entry.condition.is_some()) << index
            })
        };
        self.verdict(id).map_or_else(unasked, |verdict| verdict.barred)
    }

    pub fn is_in_hitstun(&self) -> bool {
        matches!(self.cause(), Some(MoveCause::Flinch | MoveCause::Fall | MoveCause::Launch))
    }

    /// Ticks until a move has cooled down.
    pub fn cooldown_left(&self, id: Id<Move>, definition: &Move, now: u32) -> u32 {
        self.cooldowns.remaining(cooldown_key(id, definition), now)
    }
}

pub fn cooldown_key(id: Id<Move>, definition: &Move) -> Id<MoveGroup> {
    definition.group.unwrap_or(id.cast())
}

/// A running move beside its definition.
#[derive(Clone, Copy)]
pub struct PlayingMove<'a> {
    pub active: &'a ActiveMove,
    pub definition: &'a Move,
}

impl<'a> PlayingMove<'a> {
    pub fn of(state: &'a MoveState, moveset: &'a Moveset) -> Option<Self> {
        let active = state.active.as_ref()?;
        Some(Self { active, definition: moveset.moves.get(active.action)? })
    }

    /// The entries that a bit set selects, with their indices in the timeline.
    pub fn entries(self, bits: u64) -> impl DoubleEndedIterator<Item = (usize, &'a TimelineEntry)> {
        let reached = (u64::BITS - bits.leading_zeros()) as usize;
        let all = self.definition.timeline.entries.iter().enumerate().take(reached);
        all.filter(move |(index, _)| bits >> index & 1 == 1)
    }

    pub fn is_in(self, window: impl Fn(&TimelineEntry) -> bool) -> bool {
        self.entries(self.active.open).any(|(_, entry)| window(entry))
    }

    /// A key's value in the latest open window that has it.
    pub fn setting<T>(self, key: impl Fn(&TimelineEntry) -> Option<T>) -> Option<T> {
        self.entries(self.active.open).rev().find_map(|(_, entry)| key(entry))
    }

    /// Whether an open cancel window, whose condition holds, allows a target that `is_wanted` accepts.
    pub fn has_cancel_window(self, is_wanted: impl Fn(CancelTarget) -> bool) -> bool {
        self.is_in(|entry| {
            entry.cancel.as_ref().is_some_and(|cancel| {
                (cancel.on.is_empty() || cancel.on.contains(&self.active.outcome))
                    && cancel.into.iter().any(|&target| is_wanted(target))
            })
        })
    }

    /// Whether the legs are free to walk under the move.
    pub fn leaves_legs_free(self) -> bool {
        self.definition.upper_body && !self.is_in(|entry| entry.override_legs)
    }

    pub fn is_about_to_switch(self) -> bool {
        self.entries(u64::MAX)
            .any(|(_, entry)| entry.switch_weapon && entry.from > self.active.step.upto)
    }

    /// The clip's frame, counted from 1.
    pub fn frame(self) -> f32 {
        1.0 + (self.active.step.upto as f64 / SECOND as f64) as f32 * self.definition.fps
    }
}
