//! Props are not on the navmesh, so an enemy that one has brought to a halt breaks it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use crate::sim::world::grid::Proxy;

/// It is stuck if it has tried to walk for this many ticks, and gone less than this many metres.
const STUCK_TICKS: u32 = 30;
const MIN_PROGRESS: f32 = 0.2;
/// Metres between two capsules within which they are touching.
const TOUCH: f32 = 0.2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StuckDetection {
    since: Vec3,
    ticks: u32,
}

impl StuckDetection {
    /// The prop that is in its way, if it is stuck.
    pub fn obstacle<'a>(&mut self, perception: &Perception<'a>) -> Option<&'a Proxy> {
        let (fighter, position) = (&perception.fighter, perception.position());
        if position.distance_squared(self.since) > MIN_PROGRESS * MIN_PROGRESS {
            *self = Self { since: position, ticks: 0 };
        }
        self.ticks +=
            u32::from(fighter.controls.intent.movement != [0; 2] && fighter.playing().is_none());
        if self.ticks < STUCK_TICKS {
            return None;
        }
        let near =
            perception.spatial.grid.within(position, fighter.character.body.radius.0 + TOUCH);
        let props = near.filter(|proxy| {
            proxy.is_prop && proxy.is_alive && proxy.can_be_hurt_by(fighter.identity.faction)
        });
        let prop = props.min_by_key(|proxy| proxy.id);
        self.ticks = if prop.is_some() { STUCK_TICKS } else { 0 };
        prop
    }
}
