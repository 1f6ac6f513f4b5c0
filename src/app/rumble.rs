//! What the player's hands feel of the fight.

use crate::sim::{Event, EventKind, Sim};

/// Each motor's share of its full power.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse {
    pub strong: f32,
    pub weak: f32,
    pub milliseconds: u32,
}

impl Pulse {
    /// Being hit, and the sample that the settings give.
    pub const WOUND: Self = Self { strong: 0.8, weak: 0.5, milliseconds: 200 };
    const DEATH: Self = Self { strong: 1.0, weak: 1.0, milliseconds: 600 };
    const PARRY: Self = Self { strong: 0.3, weak: 1.0, milliseconds: 150 };
    const BLOCK: Self = Self { strong: 0.35, weak: 0.2, milliseconds: 100 };
    const BLOW: Self = Self { strong: 0.15, weak: 0.5, milliseconds: 100 };

    /// The strongest of the last tick's.
    pub fn of(sim: &Sim) -> Option<Self> {
        let felt = |event: &Event| match (&event.kind, event.fighter == sim.player()) {
            (EventKind::Hit(impact), _) if impact.is_over_time => None,
            (EventKind::Death, true) => Some(Self::DEATH),
            (EventKind::Hit(_) | EventKind::GuardBreak(_), true) => Some(Self::WOUND),
            (EventKind::Parry(_) | EventKind::Reflected { .. }, true) => Some(Self::PARRY),
            (EventKind::Block(_), true) => Some(Self::BLOCK),
            (
                EventKind::Hit(impact) | EventKind::Block(impact) | EventKind::GuardBreak(impact),
                false,
            ) => (impact.attacker == Some(sim.player())).then_some(Self::BLOW),
            _ => None,
        };
        sim.report().events.iter().filter_map(felt).max_by_key(|pulse| pulse.milliseconds)
    }

    pub fn scaled(self, share: f32) -> Option<Self> {
        (share > 0.0).then_some(Self {
            strong: self.strong * share,
            weak: self.weak * share,
            ..self
        })
    }
}
