//! One particle laid on the ground, as a grid that follows its slope.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::Stage;
use super::emitter::GROUND_SLACK;
use super::motion::jitter;
use super::visuals::{Sheet, SheetPoint, Visuals};
use crate::content::fx::Particles;
use crate::math::{Transform, yaw_of};

const DEEPEST_DROP: f32 = 2.0;
/// Metres above the ground, to clear paving that stands proud of the level's solid shape.
const LIFT: f32 = 0.025;
const COLUMNS: usize = 9;
/// Ground that rises or falls faster than this is a ledge or a wall.
const STEEPEST: f32 = 0.7;

pub struct Decal {
    system: Arc<Particles>,
    centre: Vec3,
    /// Each with whether there is ground under it.
    points: Vec<(Vec3, bool)>,
    yaw: f32,
    spin: f32,
    scale: f32,
    size_jitter: f32,
    /// Frames of its timeline to each of the node's.
    pace: f32,
}

impl Decal {
    pub fn lay(
        system: &Arc<Particles>,
        node: &Transform,
        power: f32,
        stage: &dyn Stage,
        random: &mut Rng,
    ) -> Option<Self> {
        let height = stage.ground(node.translation + Vec3::Y * GROUND_SLACK)?;
        if node.translation.y - height > DEEPEST_DROP {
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
            pace: 1.0 / (1.0 + jitter(random, system.life_jitter)).max(1e-3),
        };
        let size = |age| system.size_at(age, power, decal.size_jitter) * decal.scale;
        let side = size(0.0).max(size(system.life)) * if decal.spin == 0.0 { 1.0 } else { SQRT_2 };
        let point = |index: usize| {
            let cell = Vec2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let offset =
                Vec2::from_angle(-decal.yaw).rotate(cell / (COLUMNS - 1) as f32 - 0.5) * side;
            let level = decal.centre + Vec3::new(offset.x, 0.0, offset.y);
            let play = 0.05 + offset.length() * STEEPEST;
            let ground = stage.ground(level + Vec3::Y * play).filter(|y| *y > height - play);
            (level.with_y(ground.unwrap_or(height) + LIFT), ground.is_some())
        };
        decal.points = (0..COLUMNS * COLUMNS).map(point).collect();
        Some(decal)
    }

    pub fn is_over(&self, clock: f32) -> bool {
        clock * self.pace >= self.system.life
    }

    pub fn draw(&self, clock: f32, power: f32, tint: Vec4, out: &mut Visuals) {
        let age = clock * self.pace;
        let size = (self.system.size_at(age, power, self.size_jitter) * self.scale).max(1e-6);
        let (color, turn) = (
            self.system.color_at(age, power) * tint,
            Vec2::from_angle(self.yaw + self.spin * clock),
        );
        let first = out.sheet_points.len();
        out.sheet_points.extend(self.points.iter().map(|&(position, is_on_ground)| SheetPoint {
            position,
            uv: 0.5 - turn.rotate((position - self.centre).xz()) / size,
            color: if is_on_ground { color } else { color.with_w(0.0) },
        }));
        out.sheets.push(Sheet {
            system: self.system.clone(),
            points: first..out.sheet_points.len(),
            columns: COLUMNS,
            age,
            is_on_ground: true,
        });
    }
}
