//! An event's key, which stays the same when a rollback makes the event happen again.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3;

use super::{Event, EventKind, HitEvent};

/// It covers who did what to whom. It leaves out when, where and how hard, which a rollback may
/// change a little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventKey(pub u64);

impl Event {
    pub fn identity(&self) -> EventKey {
        use EventKind::*;
        let hasher = &mut Xxh3::new();
        (self.key(), self.fighter.serial, self.attacker().map(|it| it.serial)).hash(hasher);
        match &self.kind {
            MoveStarted(action) | Combo(action) | MoveEnded { action, .. } => action.hash(hasher),
            Cue { action, entry, .. } | Shot { action, entry, .. } => (action, entry).hash(hasher),
            Hit(hit) | Block(hit) | Parry(hit) | GuardBreak(hit) => hit.by.hash(hasher),
            ProjectileHit(info, _) | ProjectileDeath(info, _) => info.serial.hash(hasher),
            ProjectileCue(cue) => (cue.info.serial, cue.moment as u8).hash(hasher),
            StepRan(index) | Gate { gate: index, .. } => index.hash(hasher),
            Pickup { kind, .. } => kind.hash(hasher),
            Unlocked(ability) => ability.hash(hasher),
            Rule(event) => event.name.hash(hasher),
            Played { feedback, .. } => (feedback.fx, feedback.sound).hash(hasher),
            Notice(notice) => notice.text.hash(hasher),
            _ => {}
        }
        EventKey(hasher.finish())
    }
}

impl EventKind {
    pub fn hit_mut(&mut self) -> Option<&mut HitEvent> {
        match self {
            Self::Hit(hit) | Self::Block(hit) | Self::Parry(hit) | Self::GuardBreak(hit) => {
                Some(hit)
            }
            _ => None,
        }
    }
}
