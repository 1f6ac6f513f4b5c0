//! A decal: one particle projected onto the ground, as a grid that follows the slope.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::content::fx::Particles;
use crate::fx::util::{GROUND_PROBE_HEIGHT, jitter};
use crate::fx::visuals::{QuadGrid, QuadGridVertex, Visuals};
use crate::fx::world::EffectWorld;
use crate::math::{Transform, yaw_of};

/// A node further than this many metres above the ground leaves no decal.
const MAX_HEIGHT: f32 = 2.0;
/// Decals float this many metres up, to clear paving that sticks out above the collision mesh.
const LIFT: f32 = 0.025;
const COLUMNS: usize = 9;
/// Ground that is steeper than this is a ledge or a wall.
const MAX_SLOPE: f32 = 0.7;

pub struct Decal {
    system: Arc<Particles>,
    centre: Vec3,
    points: Vec<DecalPoint>,
    yaw: f32,
    spin: f32,
    scale: f32,
    size_jitter: f32,
    /// How many frames of its own timeline pass in each of the node's.
    time_scale: f32,
}

struct DecalPoint {
    position: Vec3,
    is_on_ground: bool,
}

impl Decal {
    pub fn project(
        system: &Arc<Particles>,
        node: &Transform,
        power: f32,
        world: &dyn EffectWorld,
        random: &mut Rng,
    ) -> Option<Self> {
        let height = world.ground_height(node.translation + Vec3::Y * GROUND_PROBE_HEIGHT)?;
        if node.translation.y - height > MAX_HEIGHT {
            return None;
        }
        let mut decal = Self {
            system: system.clone(),
            centre: node.translation.with_y(height),
            points: Vec::new(),
            yaw: yaw_of(node.rotation * Vec3::Z) + jitter(random, system.roll_jitter),
            spin: system.spin + jitter(random, system.spin_jitter),
            scale: node.scale.max_element(),
            size_jitter: jitter(random, system.size_jitter),
            time_scale: 1.0 / (1.0 + jitter(random, system.life_jitter)).max(1e-3),
        };
        let size = |age| system.size_at(age, power, decal.size_jitter) * decal.scale;
        let side = size(0.0).max(size(system.life)) * if decal.spin == 0.0 { 1.0 } else { SQRT_2 };
        let point = |index: usize| {
            let cell = Vec2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let offset =
                Vec2::from_angle(-decal.yaw).rotate(cell / (COLUMNS - 1) as f32 - 0.5) * side;
            let flat = decal.centre + Vec3::new(offset.x, 0.0, offset.y);
            let tolerance = 0.05 + offset.length() * MAX_SLOPE;
            let ground =
                world.ground_height(flat + Vec3::Y * tolerance).filter(|y| *y > height - tolerance);
            let position = flat.with_y(ground.unwrap_or(height) + LIFT);
            DecalPoint { position, is_on_ground: ground.is_some() }
        };
        decal.points = (0..COLUMNS * COLUMNS).map(point).collect();
        Some(decal)
    }

    pub fn is_finished(&self, clock: f32) -> bool {
        clock * self.time_scale >= self.system.life
    }

    pub fn draw(&self, clock: f32, power: f32, tint: Vec4, out: &mut Visuals) {
        let age = clock * self.time_scale;
        let size = (self.system.size_at(age, power, self.size_jitter) * self.scale).max(1e-6);
        let (color, rotation) = (
            self.system.color_at(age, power) * tint,
            Vec2::from_angle(self.yaw + self.spin * clock),
        );
        let first = out.quad_grid_vertices.len();
        out.quad_grid_vertices.extend(self.points.iter().map(
            |&DecalPoint { position, is_on_ground }| QuadGridVertex {
                position,
                uv: 0.5 - rotation.rotate((position - self.centre).xz()) / size,
                color: if is_on_ground { color } else { color.with_w(0.0) },
            },
        ));
        out.quad_grids.push(QuadGrid {
            system: self.system.clone(),
            vertices: first..out.quad_grid_vertices.len(),
            columns: COLUMNS,
            age,
            is_decal: true,
        });
    }
}
