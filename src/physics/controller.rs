//! A stateless kinematic character controller, which moves a capsule through the level.
//!
//! The capsule floats one step height above the feet, and rays find the ground under it. Stairs
//! therefore need no special case, and on open floor a move costs one empty box query and one ray.

use glam::Vec3;

use super::Collider;
use crate::math::{self, FloatOps};

const MAX_SUBSTEPS: f32 = 64.0;
const MAX_DEPENETRATION_ITERATIONS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct MoveResult {
    pub position: Vec3,
    pub is_grounded: bool,
    /// The total displacement that collisions have added.
    pub collision_push: Vec3,
}

#[derive(Clone, Copy)]
pub struct CharacterController<'a> {
    pub radius: f32,
    pub height: f32,
    /// The height of the tallest step that it can climb.
    pub step_height: f32,
    /// The steepest slope that it can climb, in degrees.
    pub max_slope: f32,
    pub collision: &'a CollisionWorld<'a>,
}

/// All the geometry that blocks fighters on this tick.
pub struct CollisionWorld<'a> {
    pub level: &'a Collider,
    pub gates: Vec<&'a Collider>,
}

impl CharacterController<'_> {
    pub fn move_and_slide(
        &self,
        position: Vec3,
        is_grounded: bool,
        displacement: Vec3,
    ) -> MoveResult {
        // Substeps shorter than the radius cannot tunnel through a wall, however thin it is.
        let max_substep = self.radius / 2.0;
        let displacement = displacement.clamp_length_max(max_substep * MAX_SUBSTEPS);
        let substeps = (displacement.length() / max_substep).ceil().at_least(1.0);
        let start = MoveResult { position, is_grounded, collision_push: Vec3::ZERO };
        (0..substeps as u32)
            .fold(start, |result, _| self.move_substep(result, displacement / substeps))
    }

    pub fn fits_at(&self, position: Vec3) -> bool {
        self.deepest_penetration(position).is_none_or(|push| push.y > -0.01)
    }

    fn move_substep(&self, from: MoveResult, substep: Vec3) -> MoveResult {
        let desired = from.position + if from.is_grounded { substep.with_y(0.0) } else { substep };
        let mut position = desired;
        let mut penetration = self.deepest_penetration(position);
        for _ in 0..MAX_DEPENETRATION_ITERATIONS {
            let Some(push) = penetration else { break };
            position += if from.is_grounded { horizontal_push(push) } else { push };
            penetration = self.deepest_penetration(position);
        }
        if penetration.is_some_and(|push| push.length() > 0.02)
            && self.deepest_penetration(from.position).is_none()
        {
            position = from.position;
        }
        let pushed = from.collision_push + position - desired;
        let snap_distance =
            if from.is_grounded { self.step_height.at_least(substep.length() * 1.5) } else { 0.0 };
        match self.ground_height(position, snap_distance, -substep.y.at_most(0.0)) {
            Some(y) => MoveResult {
                position: position.with_y(y),
                is_grounded: substep.y <= 0.0,
                collision_push: pushed,
            },
            None => {
                // A capsule wedged in a crack that the rays miss counts as grounded, so that it can
                // still jump out.
                let is_wedged = substep.y < -0.02 && position.y > from.position.y - 1e-3;
                MoveResult { position, is_grounded: is_wedged, collision_push: pushed }
            }
        }
    }

    fn deepest_penetration(&self, position: Vec3) -> Option<Vec3> {
        let radius = self.radius;
        let top = (self.height - radius).at_least(radius);
        let bottom = (self.step_height + radius).at_most(top);
        let ends = [bottom, top].map(|y| position + Vec3::Y * y);
        let colliders = std::iter::once(&self.collision.level).chain(&self.collision.gates);
        let pushes = colliders.filter_map(|collider| collider.depenetration(ends, radius));
        pushes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    /// The height of the walkable ground under the capsule's centre or, at a ledge, under its rim.
    fn ground_height(&self, position: Vec3, snap_distance: f32, fall_distance: f32) -> Option<f32> {
        let start_height = self.step_height.at_least(0.05) + fall_distance;
        let is_walkable =
            |normal: Vec3| normal.y == 1.0 || normal.y >= math::cos(self.max_slope.to_radians());
        let probe = |offset: Vec3| {
            let from = position + offset * self.radius * 0.6 + Vec3::Y * start_height;
            let hit = self.collision.level.cast_ray(
                from,
                Vec3::NEG_Y,
                start_height + snap_distance + 1e-4,
            )?;
            is_walkable(hit.normal).then_some(from.y - hit.distance)
        };
        let rim = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        probe(Vec3::ZERO).or_else(|| rim.into_iter().filter_map(probe).reduce(f32::at_least))
    }
}

/// Makes a push horizontal. A grounded capsule would otherwise ride up leaning walls.
fn horizontal_push(push: Vec3) -> Vec3 {
    let horizontal = push.with_y(0.0);
    horizontal * (push.length_squared() / horizontal.length_squared().at_least(1e-12)).at_most(9.0)
}
