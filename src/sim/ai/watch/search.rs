//! Goes to look at a place, and searches round it.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::walking::{Stride, Walk};
use crate::math::{self, yaw_direction, yaw_of};
use crate::physics::Layers;
use crate::sim::ai::Perception;
use crate::sim::ai::route::Route;
use crate::sim::world::timer::Timer;

/// Ticks for which it stares at something suspicious before it goes to look.
const STARE: u32 = 60;
/// Ticks for which it looks round at each stop.
const STOP: u32 = 160;
/// Radians that it turns to either side at a stop, if it has no move for looking round.
const SWEEP: f32 = 1.1;
/// Metres from a spot at which it is near enough to see all that is there.
const NEAR_ENOUGH: f32 = 1.0;
/// The number of random spots that it tries for its next stop.
const ATTEMPTS: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Search {
    /// Where it is going.
    spot: Vec3,
    /// It runs there, because it has lost a foe.
    is_urgent: bool,
    /// It stands still until this ends.
    pause: Timer,
    /// The yaw that it arrived with, while it looks round at a stop.
    stop: Option<f32>,
    /// Once it has reached the place: where that was, and when it gives up.
    ground: Option<(Vec3, Timer)>,
}

impl Search {
    pub fn after_a_pause(spot: Vec3, now: u32) -> Self {
        Self { spot, pause: Timer::start(now, STARE), ..Self::default() }
    }

    pub fn in_pursuit(spot: Vec3) -> Self {
        Self { spot, is_urgent: true, ..Self::default() }
    }

    /// Starts again from a newer place.
    pub fn redirect(&mut self, spot: Vec3) {
        let pause = if self.stop.is_some() { Timer::default() } else { self.pause };
        *self = Self { spot, is_urgent: self.is_urgent, pause, ..Self::default() };
    }

    /// Whether it has reached the place.
    pub fn has_begun(&self) -> bool {
        self.ground.is_some()
    }

    /// `None` when it gives up.
    pub(super) fn steer(
        &mut self,
        perception: &mut Perception,
        route: &mut Route,
        walk: &mut Walk,
        now: u32,
        sees_foe: bool,
        anchor: Vec3,
    ) -> Option<Stride> {
        let (fighter, awareness) = (perception.fighter, perception.awareness());
        let body = fighter.body.now;
        if self.ground.is_some_and(|(_, time)| time.is_finished(now)) {
            return None;
        }
        if let Some(yaw) = self.stop.filter(|_| !self.pause.is_finished(now)) {
            let phase = self.pause.remaining(now) as f32 / STOP as f32;
            let swept = awareness.look_move.is_none().then(|| yaw + SWEEP * math::sin(TAU * phase));
            return Some(Stride { action: awareness.look_move, ..Stride::standing(swept) });
        }
        if let Some((_, (centre, _))) = self.stop.take().zip(self.ground) {
            self.spot = spot_near(perception, centre).unwrap_or(body.position);
        }
        let towards_spot = Some(yaw_of(self.spot - body.position));
        if sees_foe && !self.is_urgent || !self.pause.is_finished(now) {
            return Some(Stride::standing(towards_spot));
        }
        let leash = fighter.character.behaviour.leash;
        let goal = anchor + (self.spot - anchor).clamp_length_max(leash);
        let speed = if self.is_urgent { f32::MAX } else { awareness.speed };
        let stride = walk.to(perception, route, goal, NEAR_ENOUGH, speed);
        if stride.is_none() {
            self.ground.get_or_insert((body.position, Timer::start(now, awareness.search)));
            (self.stop, self.pause, self.is_urgent) =
                (towards_spot, Timer::start(now, STOP), false);
        }
        Some(stride.unwrap_or_default())
    }
}

/// A random spot on the same floor as `centre`, with no wall between them.
fn spot_near(perception: &mut Perception, centre: Vec3) -> Option<Vec3> {
    let (collision, radius) = (perception.spatial.collision, perception.awareness().search_radius);
    let up = Vec3::Y * perception.fighter.height() / 2.0;
    (0..ATTEMPTS).find_map(|_| {
        let direction = yaw_direction(perception.random.f32() * TAU);
        let above = centre + up + direction * radius * (0.5 + 0.5 * perception.random.f32());
        let ground = collision.ground_below(above, 2.0 * up.y);
        ground.filter(|_| !collision.blocks_line(Layers::BODIES, centre + up, above))
    })
}
