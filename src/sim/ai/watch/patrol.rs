//! Walks a patrol from point to point.

use serde::{Deserialize, Serialize};

use super::walking::{Stride, Walk};
use crate::content::level::Patrol;
use crate::sim::ai::Perception;
use crate::sim::ai::route::Route;
use crate::sim::world::timer::Timer;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PatrolProgress {
    /// Any number is a leg, so it stays valid when the patrol is edited.
    pub leg: u32,
    /// It has one once it has reached the end of the leg.
    wait: Option<Timer>,
}

impl PatrolProgress {
    pub fn is_waiting(&self) -> bool {
        self.wait.is_some()
    }

    /// It will walk to the same point again.
    pub fn interrupt(&mut self) {
        self.wait = None;
    }

    /// A point that it cannot get to, as behind a shut gate, counts as reached where it has to stop.
    pub(super) fn steer(
        &mut self,
        perception: &mut Perception,
        patrol: &Patrol,
        route: &mut Route,
        walk: &mut Walk,
        now: u32,
    ) -> Stride {
        if patrol.legs() > 1 && self.wait.take_if(|wait| wait.is_finished(now)).is_some() {
            self.leg = (self.leg % patrol.legs() + 1) % patrol.legs();
        }
        let point = &patrol.points[patrol.end_of(self.leg)];
        let speed = patrol.speed.unwrap_or(perception.awareness().speed);
        if self.wait.is_none() {
            if let Some(stride) = walk.to(perception, route, point.position, 0.0, speed) {
                return stride;
            }
            self.wait = Some(Timer::start(now, point.wait));
        }
        Stride { action: point.action, ..Stride::standing(point.yaw) }
    }
}
