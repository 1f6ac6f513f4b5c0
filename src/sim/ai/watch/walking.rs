//! Walking to a place at an easy pace, and knowing when to give up.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::moves::Move;
use crate::math::time::TICK_SECONDS;
use crate::math::{FloatOps, angle_delta, yaw_direction, yaw_of};
use crate::sim::FighterRef;
use crate::sim::ai::Perception;
use crate::sim::ai::route::{ARRIVAL_DISTANCE, Route};

/// Radians a second. It is slow enough for a player to see where a guard is about to look.
const TURN_RATE: f32 = 3.2;
/// It gives up after this many ticks in which it has gone less than this many metres.
const PATIENCE: u32 = 180;
const MIN_PROGRESS: f32 = 1.0;
/// A tick counts as this many at the end of a path that falls short of its goal.
const DEAD_END: u32 = 6;

/// What a fighter that has no foe does on one tick.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    pub steering: Vec3,
    /// The way to turn to. With none, it faces the way that it goes.
    pub yaw: Option<f32>,
    /// A move to play once it has turned.
    pub(super) action: Option<Id<Move>>,
}

impl Stride {
    pub(super) fn standing(yaw: Option<f32>) -> Self {
        Self { yaw, ..Self::default() }
    }

    pub(super) fn running(steering: Vec3) -> Self {
        Self { steering, ..Self::default() }
    }

    /// The yaw to face on this tick, on the way to `yaw`.
    pub fn facing(&self, fighter: &FighterRef) -> Option<f32> {
        let (from, max_turn) = (fighter.body.now.yaw, TURN_RATE * fighter.clock.seconds());
        self.yaw.map(|yaw| from + angle_delta(from, yaw).clamp(-max_turn, max_turn))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Walk {
    /// Where it last made progress, and the ticks since.
    mark: Vec3,
    stalled: u32,
}

impl Walk {
    /// `None` once it is `within` some metres of the goal, or can get no nearer. `speed` is in metres
    /// a second.
    pub(super) fn to(
        &mut self,
        perception: &mut Perception,
        route: &mut Route,
        goal: Vec3,
        within: f32,
        speed: f32,
    ) -> Option<Stride> {
        let (fighter, position) = (perception.fighter, perception.position());
        let top_speed = fighter.character.movement.speed.0.at_least(0.1);
        let actual_speed = speed.at_most(top_speed) * fighter.identity.traits.walk_speed;
        let within = within.at_least(ARRIVAL_DISTANCE).at_least(2.0 * actual_speed * TICK_SECONDS);
        let has_arrived = goal.xz().distance(position.xz()) < within
            && [position.y, fighter.floor()].iter().any(|y| (goal.y - y).abs() < fighter.height());
        if has_arrived || self.stalled > PATIENCE {
            (*self, *route) = (Self::default(), Route::default());
            return None;
        }
        let direction = give_way(route.towards(perception, goal), perception);
        let is_held_up = route.uses_platform()
            || perception.moving_ground() == Some(true)
            || fighter.playing().is_some_and(|playing| !playing.leaves_legs_free());
        if is_held_up || position.distance(self.mark) >= MIN_PROGRESS.at_most(actual_speed / 2.0) {
            *self = Self { mark: position, stalled: 0 };
        }
        let is_at_dead_end =
            perception.is_cut_off && route.corners(perception.tick).next().is_none();
        self.stalled += perception.elapsed_ticks() * if is_at_dead_end { DEAD_END } else { 1 };
        // A lift does not wait for a stroll.
        if direction == Vec3::ZERO || speed >= top_speed || route.uses_platform() {
            return Some(Stride::running(direction));
        }
        let alignment = direction.dot(yaw_direction(fighter.body.now.yaw)).at_least(0.0);
        let steering = direction * alignment * speed / top_speed;
        Some(Stride { steering, yaw: Some(yaw_of(direction)), action: None })
    }
}

/// Veers round a fighter that is just ahead, so that two who meet pass each other.
pub(super) fn give_way(steering: Vec3, perception: &Perception) -> Vec3 {
    let (fighter, position) = (&perception.fighter, perception.position());
    let Some(ahead) = steering.try_normalize() else { return steering };
    let radius = fighter.character.body.radius.0;
    let others = perception.spatial.grid.within(position + ahead * 2.0 * radius, radius);
    let offsets = others
        .filter(|other| other.is_alive && !other.is_fixed && other.id != fighter.id)
        .map(|other| other.position - position)
        .filter(|offset| offset.y.abs() < fighter.height());
    let Some(offset) = offsets.min_by(|a, b| a.length().total_cmp(&b.length())) else {
        return steering;
    };
    let right = ahead.cross(Vec3::Y);
    let side = if offset.dot(right) > 0.1 * radius { -right } else { right };
    let veered = (ahead + side).normalize() * steering.length();
    if perception.is_walkable(veered) { veered } else { steering }
}
