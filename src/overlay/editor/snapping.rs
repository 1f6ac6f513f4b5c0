//! Rounds distances to the grid, and angles to a step.

use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Snapping {
    pub is_on: bool,
    /// Metres.
    pub grid: f32,
    /// Degrees.
    pub angle: f32,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { is_on: true, grid: 0.5, angle: 15.0 }
    }
}

impl Snapping {
    pub fn distance(self, metres: f32) -> f32 {
        self.round(metres, self.grid)
    }

    pub fn degrees(self, degrees: f32) -> f32 {
        self.round(degrees, self.angle)
    }

    /// Leaves the height as it is, so that what stands on a surface stays on it.
    pub fn horizontal(self, point: Vec3) -> Vec3 {
        Vec3::new(self.distance(point.x), point.y, self.distance(point.z))
    }

    fn round(self, value: f32, step: f32) -> f32 {
        if self.is_on { (value / step).round() * step } else { value }
    }
}
