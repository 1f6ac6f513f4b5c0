//! Props are not on the navmesh, so an enemy that one has brought to a halt feels its way round.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use crate::math::FloatOps;
use crate::math::time::ticks;

/// It is stuck if it has tried to walk for this many ticks, and gone less than this many metres.
const STUCK_TICKS: u32 = 20;
const MIN_PROGRESS: f32 = 0.2;
/// Metres between two capsules within which they are touching.
const TOUCH: f32 = 0.2;
/// The length of a detour, as a multiple of the distance between its centre and the prop's.
const DETOUR_LENGTH: f32 = 2.5;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PropAvoidance {
    /// Where it last made progress, and the ticks for which it has tried to walk since.
    position: Vec3,
    tries: u32,
    /// The prop that it is going round, the side that it is going by, and the ticks of walking left.
    prop: Vec3,
    side: f32,
    detour: u32,
}

impl PropAvoidance {
    /// The steering that it wants, unless it must first get round a prop.
    pub fn steer(&mut self, perception: &Perception, wanted: Vec3) -> Vec3 {
        let (fighter, position) = (&perception.fighter, perception.position());
        if wanted == Vec3::ZERO
            || fighter.playing().is_some_and(|playing| !playing.leaves_legs_free())
        {
            return wanted;
        }
        if position.distance_squared(self.position) > MIN_PROGRESS * MIN_PROGRESS {
            (self.position, self.tries) = (position, 0);
        }
        self.tries += 1;
        let tangent = |prop: Vec3| Vec3::Y.cross(prop - position).normalize_or_zero();
        if self.tries > STUCK_TICKS {
            let near =
                perception.spatial.grid.within(position, fighter.character.body.radius.0 + TOUCH);
            let prop = near
                .filter(|proxy| proxy.is_fixed && proxy.is_alive && proxy.id != fighter.id)
                .min_by_key(|proxy| proxy.id);
            // The way that it has been pushing is shut, so it tries the other.
            let pushing = if self.detour > 0 { tangent(self.prop) * self.side } else { wanted };
            (self.tries, self.detour) = (0, 0);
            if let Some(prop) = prop {
                let seconds = DETOUR_LENGTH * prop.position.distance(position)
                    / fighter.character.movement.speed.0.at_least(0.1);
                (self.prop, self.side, self.detour) =
                    (prop.position, -pushing.dot(tangent(prop.position)).signum(), ticks(seconds));
            }
        }
        self.detour = self.detour.saturating_sub(1);
        let around = tangent(self.prop) * self.side;
        if self.detour > 0 && !perception.leads_to_drop(around) { around } else { wanted }
    }
}
