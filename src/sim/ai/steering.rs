//! Steering: closing in, keeping a distance, and circling.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Perception;
use super::route::{ARRIVAL_DISTANCE, Route};
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::Timer;

/// Metres to either side of its spacing within which a fighter only circles.
const SPACING_TOLERANCE: f32 = 0.5;
/// Metres of clear ground that friends try to keep between them.
const ALLY_SPACING: f32 = 1.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Steering {
    pub route: Route,
    circles_left: bool,
    circling: Timer,
}

impl Steering {
    /// Returns the steering, and whether to keep facing the target. The leash is tied at `home`.
    pub fn steer(
        &mut self,
        perception: &mut Perception,
        target: Option<&Proxy>,
        wanted_gap: Option<f32>,
        home: Vec3,
    ) -> (Vec3, bool) {
        let position = perception.position();
        let leash = perception.fighter.character.behaviour.leash;
        let Some(target) = target else { return (Vec3::ZERO, false) };
        let (gap, spacing) = (target.gap(position), perception.phase.spacing());
        let is_on_other_ground =
            (target.position.y - perception.fighter.floor()).abs() > 0.6 && gap > 1.0;
        let is_engaged = gap < spacing + 4.0 && perception.can_see(target);
        let strayed = position.xz().distance(home.xz()) - leash;
        if strayed > ARRIVAL_DISTANCE {
            return (self.route.towards(perception, home) * strayed.clamp(0.4, 1.0), is_engaged);
        }
        // A crowd has too few path searches to spend any on a way that the leash forbids.
        if leash == 0.0 && perception.spatial.grid.is_crowded() {
            return (Vec3::ZERO, is_engaged);
        }
        let steering = match wanted_gap {
            Some(wanted) if gap <= wanted * 0.8 && is_engaged && !is_on_other_ground => Vec3::ZERO,
            Some(_) => self.route.towards(perception, target.position),
            None if !is_engaged || is_on_other_ground => {
                self.route.towards(perception, target.position)
            }
            None if gap > spacing + SPACING_TOLERANCE => {
                self.route.towards(perception, target.position)
                    * ((gap - spacing) / 2.0).clamp(0.35, 1.0)
            }
            None => self.circle(perception, target, gap < spacing - SPACING_TOLERANCE),
        };
        let leaves_home = (position + steering * ARRIVAL_DISTANCE).xz().distance(home.xz()) > leash;
        // A crowd queues. If all pushed on, those at the front would be pressed into one another.
        let (grid, fighter) = (perception.spatial.grid, &perception.fighter);
        let queues = grid.is_crowded()
            && !is_engaged
            && grid.is_held_up(
                position,
                fighter.character.body.radius.0,
                fighter.identity.faction,
                steering,
            );
        (if leaves_home || queues { Vec3::ZERO } else { steering }, is_engaged)
    }

    fn circle(&mut self, perception: &mut Perception, target: &Proxy, backs_off: bool) -> Vec3 {
        let (position, fighter) = (perception.position(), perception.fighter);
        if self.circling.is_finished(perception.tick) {
            self.circles_left = perception.random.bool();
            self.circling = Timer::start(perception.tick, perception.random.u32(70..200));
        }
        let ahead = (target.position - position).with_y(0.0).normalize_or(Vec3::Z);
        let tangent = Vec3::Y.cross(ahead) * if self.circles_left { 1.0 } else { -1.0 };
        let room = fighter.character.body.radius.0 + ALLY_SPACING;
        let avoidance =
            perception.spatial.grid.away_from_friends(position, room, fighter.identity.faction);
        let steering = tangent * perception.phase.circle + avoidance * 0.4
            - ahead * if backs_off { 0.55 } else { 0.0 };
        if perception.is_walkable(steering) {
            return steering;
        }
        self.circling = self.circling.min(Timer::start(perception.tick, 15));
        Vec3::ZERO
    }
}
