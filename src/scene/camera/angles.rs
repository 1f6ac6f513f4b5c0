//! The direction in which the camera looks.

use glam::{EulerRot, FloatExt, Quat};

use crate::math::angle_delta;
use crate::sim::{FighterId, Sim};

/// Where the camera looks, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraAngles {
    pub yaw: f32,
    /// A positive pitch looks up.
    pub pitch: f32,
}

impl CameraAngles {
    /// Where a fighter is looking, `alpha` of the way from the last tick to this one.
    pub fn of_fighter(sim: &Sim, id: FighterId, alpha: f32) -> Self {
        let fighters = sim.fighters();
        let Some(fighter) = fighters.get(id) else { return Self::default() };
        let (last, now) = (fighter.controls.last_view, fighter.controls.intent.view);
        let yaw = last.yaw() + angle_delta(last.yaw(), now.yaw()) * alpha;
        Self { yaw, pitch: last.pitch().lerp(now.pitch(), alpha) }
    }

    /// Where the first player is looking.
    #[cfg(test)]
    pub fn of_viewer(sim: &Sim, alpha: f32) -> Self {
        Self::of_fighter(sim, sim.first_player(), alpha)
    }

    pub(super) fn of_rotation(rotation: Quat) -> Self {
        let (yaw, down, _) = rotation.to_euler(EulerRot::YXZ);
        Self { yaw, pitch: -down }
    }

    pub(super) fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }
}
