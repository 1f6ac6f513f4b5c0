//! Moves a capsule through the level. It keeps no state.
//!
//! The capsule floats a stair's height above the feet, and rays find the ground under it. So stairs
//! need no special case, and on open floor a move costs one empty box query and one ray.

use glam::Vec3;

use super::Collider;
use crate::math::{self, FloatOps};

const MAX_STRIDES: f32 = 64.0;
const MAX_NUDGES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub position: Vec3,
    pub is_grounded: bool,
    /// The sum of all that the level has pushed it by.
    pub pushed: Vec3,
}

#[derive(Clone, Copy)]
pub struct Capsule<'a> {
    pub radius: f32,
    pub height: f32,
    /// The tallest stair that it climbs.
    pub step: f32,
    /// The steepest slope that it climbs, in degrees.
    pub slope: f32,
    pub walls: &'a Walls<'a>,
}

/// All that stops fighters on this tick.
pub struct Walls<'a> {
    pub level: &'a Collider,
    pub gates: Vec<&'a Collider>,
}

impl Capsule<'_> {
    pub fn slide(&self, position: Vec3, is_grounded: bool, displacement: Vec3) -> Walker {
        // Strides shorter than the radius cannot pass through a wall, however thin.
        let longest = self.radius / 2.0;
        let displacement = displacement.clamp_length_max(longest * MAX_STRIDES);
        let strides = (displacement.length() / longest).ceil().at_least(1.0);
        let start = Walker { position, is_grounded, pushed: Vec3::ZERO };
        (0..strides as u32).fold(start, |walker, _| self.stride(walker, displacement / strides))
    }

    pub fn fits_at(&self, position: Vec3) -> bool {
        self.way_out(position).is_none_or(|way| way.y > -0.01)
    }

    fn stride(&self, from: Walker, stride: Vec3) -> Walker {
        let wanted = from.position + if from.is_grounded { stride.with_y(0.0) } else { stride };
        let mut position = wanted;
        let mut stuck = self.way_out(position);
        for _ in 0..MAX_NUDGES {
            let Some(way) = stuck else { break };
            position += if from.is_grounded { level_way(way) } else { way };
            stuck = self.way_out(position);
        }
        if stuck.is_some_and(|way| way.length() > 0.02) && self.way_out(from.position).is_none() {
            position = from.position;
        }
        let pushed = from.pushed + position - wanted;
        let reach_down =
            if from.is_grounded { self.step.at_least(stride.length() * 1.5) } else { 0.0 };
        match self.ground(position, reach_down, -stride.y.at_most(0.0)) {
            Some(y) => {
                Walker { position: position.with_y(y), is_grounded: stride.y <= 0.0, pushed }
            }
            None => {
                // Caught in a crack that the rays miss, it must still be able to jump out.
                let is_wedged = stride.y < -0.02 && position.y > from.position.y - 1e-3;
                Walker { position, is_grounded: is_wedged, pushed }
            }
        }
    }

    fn way_out(&self, position: Vec3) -> Option<Vec3> {
        let radius = self.radius;
        let top = (self.height - radius).at_least(radius);
        let bottom = (self.step + radius).at_most(top);
        let ends = [bottom, top].map(|y| position + Vec3::Y * y);
        let walls = std::iter::once(&self.walls.level).chain(&self.walls.gates);
        let ways = walls.filter_map(|wall| wall.way_out(ends, radius));
        ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    /// The height of walkable ground under the middle or, at an edge, under the rim.
    fn ground(&self, position: Vec3, reach_down: f32, fallen: f32) -> Option<f32> {
        let above = self.step.at_least(0.05) + fallen;
        let is_walkable =
            |normal: Vec3| normal.y == 1.0 || normal.y >= math::cos(self.slope.to_radians());
        let probe = |offset: Vec3| {
            let from = position + offset * self.radius * 0.6 + Vec3::Y * above;
            let hit = self.walls.level.cast_ray(from, Vec3::NEG_Y, above + reach_down + 1e-4)?;
            is_walkable(hit.normal).then_some(from.y - hit.distance)
        };
        let rim = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        probe(Vec3::ZERO).or_else(|| rim.into_iter().filter_map(probe).reduce(f32::at_least))
    }
}

/// A walker is only pushed along the ground, or it would ride up walls that lean.
fn level_way(way: Vec3) -> Vec3 {
    let level = way.with_y(0.0);
    level * (way.length_squared() / level.length_squared().at_least(1e-12)).at_most(9.0)
}
