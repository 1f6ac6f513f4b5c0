//! Chooses gamepad rumble for the events of a fight.

use crate::sim::{Event, EventKind, FighterId, Sim};

/// One rumble effect. `strong` and `weak` are fractions of each motor's full power.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RumblePulse {
    pub strong: f32,
    pub weak: f32,
    pub milliseconds: u32,
}

impl RumblePulse {
    /// Also played as a sample when the rumble setting changes.
    pub const HIT_TAKEN: Self = Self { strong: 0.8, weak: 0.5, milliseconds: 200 };
    const DEATH: Self = Self { strong: 1.0, weak: 1.0, milliseconds: 600 };
    const PARRY: Self = Self { strong: 0.3, weak: 1.0, milliseconds: 150 };
    const BLOCK: Self = Self { strong: 0.35, weak: 0.2, milliseconds: 100 };
    const HIT_DEALT: Self = Self { strong: 0.15, weak: 0.5, milliseconds: 100 };

    /// The strongest pulse among the last tick's events, for one player.
    pub fn for_last_tick(sim: &Sim, player: FighterId) -> Option<Self> {
        let pulse_for = |event: &Event| match (&event.kind, event.fighter == player) {
            (EventKind::Hit(impact), _) if impact.is_over_time => None,
            (EventKind::Death, true) => Some(Self::DEATH),
            (EventKind::Hit(_) | EventKind::GuardBreak(_), true) => Some(Self::HIT_TAKEN),
            (EventKind::Parry(_) | EventKind::Reflected { .. }, true) => Some(Self::PARRY),
            (EventKind::Block(_), true) => Some(Self::BLOCK),
            (
                EventKind::Hit(impact) | EventKind::Block(impact) | EventKind::GuardBreak(impact),
                false,
            ) => (impact.attacker == Some(player)).then_some(Self::HIT_DEALT),
            _ => None,
        };
        sim.report().events.iter().filter_map(pulse_for).max_by_key(|pulse| pulse.milliseconds)
    }

    pub fn scaled(self, strength: f32) -> Option<Self> {
        (strength > 0.0).then_some(Self {
            strong: self.strong * strength,
            weak: self.weak * strength,
            ..self
        })
    }
}
