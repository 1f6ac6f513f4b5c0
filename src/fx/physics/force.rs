//! The forces that nodes exert on rigid bodies and on other effects.

use glam::Vec3;

use crate::content::fx::{Force, ForceDirection};

/// A behaviour's force, which is applied once, when its node is made.
pub struct AppliedForce {
    pub tick: u32,
    /// The serial of the effect that exerts it.
    pub effect: u32,
    /// The serial of the node that exerts it.
    pub node: u32,
    pub position: Vec3,
    pub forward: Vec3,
    pub force: Force,
}

impl AppliedForce {
    /// Returns `None` outside the force's radius.
    pub fn power_at(&self, distance: f32) -> Option<f32> {
        let Force { power, radius, .. } = self.force;
        (distance < radius).then(|| power * (1.0 - distance / radius))
    }

    /// The velocity that it adds to a body, in metres a second.
    pub fn velocity_change_at(&self, position: Vec3) -> Vec3 {
        let offset = position - self.position;
        let direction = match self.force.direction {
            ForceDirection::Out => offset.normalize_or(Vec3::Y),
            ForceDirection::In => -offset.normalize_or_zero(),
            ForceDirection::Up => Vec3::Y,
            ForceDirection::Forward => self.forward,
        };
        self.power_at(offset.length()).map_or(Vec3::ZERO, |power| direction * power)
    }
}
