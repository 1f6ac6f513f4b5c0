//! Steering: closing in, keeping a distance, circling, and following paths.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Perception;
use super::scheduler::Search;
use crate::content::level::Terrain;
use crate::math::yaw_direction;
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::Timer;

/// The number of ticks for which a route stays valid.
const ROUTE_LIFE: u32 = 20;
/// Metres within which a corner or a home has been reached.
const ARRIVAL_DISTANCE: f32 = 0.25;
/// Metres to either side of its spacing within which a fighter only circles.
const SPACING_TOLERANCE: f32 = 0.5;
/// Metres of clear ground that friends try to keep between them.
const ALLY_SPACING: f32 = 1.0;
/// No path search is needed if a straight line has this many metres of open floor to either side.
const OPEN_MARGIN: f32 = 0.6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Steering {
    /// The next waypoints of its route.
    corners: SmallVec<[Vec3; 3]>,
    route_life: Timer,
    circles_left: bool,
    circling: Timer,
}

impl Steering {
    /// Returns the steering, and whether to keep facing the target.
    pub fn steer(
        &mut self,
        perception: &mut Perception,
        target: Option<&Proxy>,
        wanted_gap: Option<f32>,
    ) -> (Vec3, bool) {
        let (position, home) = (perception.position(), perception.fighter.identity.home);
        let leash = perception.fighter.character.behaviour.leash;
        let Some(target) = target else { return (Vec3::ZERO, false) };
        let (gap, spacing) = (target.gap(position), perception.phase.spacing());
        let is_on_other_ground = (target.position.y - position.y).abs() > 0.6 && gap > 1.0;
        let is_engaged = gap < spacing + 4.0 && perception.can_see(target);
        let strayed = position.xz().distance(home.xz()) - leash;
        if strayed > ARRIVAL_DISTANCE {
            return (self.towards(perception, home) * strayed.clamp(0.4, 1.0), is_engaged);
        }
        let steering = match wanted_gap {
            Some(wanted) if gap <= wanted * 0.8 && is_engaged && !is_on_other_ground => Vec3::ZERO,
            Some(_) => self.towards(perception, target.position),
            None if !is_engaged || is_on_other_ground => self.towards(perception, target.position),
            None if gap > spacing + SPACING_TOLERANCE => {
                self.towards(perception, target.position) * ((gap - spacing) / 2.0).clamp(0.35, 1.0)
            }
            None => self.circle(perception, target, gap < spacing - SPACING_TOLERANCE),
        };
        let leaves_home = (position + steering * ARRIVAL_DISTANCE).xz().distance(home.xz()) > leash;
        (if leaves_home { Vec3::ZERO } else { steering }, is_engaged)
    }

    /// Whether it has come to the foot of a ledge that the target is on, with no way round.
    pub fn must_climb(&self, perception: &Perception, target: &Proxy, steering: Vec3) -> bool {
        let (fighter, rise) = (perception.fighter, target.position.y - perception.position().y);
        rise > fighter.character.body.step.0
            && fighter.body.is_grounded
            && fighter.playing().is_none()
            && fighter.pain.recovery == 0
            && self.corners.is_empty()
            && steering.dot(yaw_direction(target.yaw_from(perception.position()))) > 0.5
            && perception.fighters.get(target.id).is_none_or(|foe| foe.body.is_grounded)
            && !is_walkable(perception, steering)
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
        if is_walkable(perception, steering) {
            return steering;
        }
        self.circling = self.circling.min(Timer::start(perception.tick, 15));
        Vec3::ZERO
    }

    pub fn find_route(&mut self, terrain: &Terrain, [from, goal]: [Vec3; 2], tick: u32) {
        let corners = terrain.navmesh().and_then(|navmesh| navmesh.find_path(from, goal));
        self.corners = corners.into_iter().flatten().take(3).collect();
        self.route_life = Timer::start(tick, ROUTE_LIFE);
    }

    /// A unit vector along the route to `goal`.
    pub fn towards(&mut self, perception: &mut Perception, goal: Vec3) -> Vec3 {
        let position = perception.position();
        if self.route_life.is_finished(perception.tick) {
            if perception.spatial.terrain.movement_collider.is_open_floor(
                position,
                goal,
                OPEN_MARGIN,
            ) {
                self.corners.clear();
                self.route_life = Timer::start(perception.tick, ROUTE_LIFE);
            } else {
                let (id, since) = (perception.fighter.id, self.route_life);
                perception.requests.searches.push(Search { id, since, ends: [position, goal] });
            }
        }
        while self
            .corners
            .first()
            .is_some_and(|corner| corner.xz().distance(position.xz()) < ARRIVAL_DISTANCE)
        {
            self.corners.remove(0);
        }
        (*self.corners.first().unwrap_or(&goal) - position).with_y(0.0).normalize_or_zero()
    }
}

/// Whether a step in this direction meets neither a wall nor a drop.
fn is_walkable(perception: &Perception, steering: Vec3) -> bool {
    let (level, body) =
        (&perception.spatial.terrain.movement_collider, &perception.fighter.character.body);
    let knee = perception.position() + Vec3::Y * (body.step.0 + 0.3);
    let ahead = knee + steering.normalize_or_zero() * (body.radius.0 + 0.3);
    !level.blocks_line(knee, ahead)
        && level.cast_ray(ahead, Vec3::NEG_Y, 2.0 * body.step.0 + 0.6).is_some()
}
