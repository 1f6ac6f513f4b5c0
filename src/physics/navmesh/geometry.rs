//! The triangles that one tile is built from, relative to the tile's corner.

use std::hash::Hash;

use glam::{Vec2, Vec3, Vec3Swizzles};
use xxhash_rust::xxh3::Xxh3;

use super::{Agent, LayoutPart, Platform, cells};
use crate::math::Bounds;
use crate::physics::collision::clip_to_column;
use crate::physics::{CollisionWorld, Layers};

/// Corners are rounded to this many parts of a metre, so that repeated geometry hashes the same.
const PRECISION: f32 = 4096.0;

#[derive(Default)]
pub struct TileGeometry {
    pub solid: Vec<[Vec3; 3]>,
    /// The triangles of platforms.
    pub floors: Vec<([Vec3; 3], Option<Platform>)>,
}

/// How far outside a tile a triangle can still affect it.
pub fn margin(agent: &Agent) -> f32 {
    cells::BORDER as f32 * agent.cell_size() + agent.capsule.radius + agent.capsule.min_tread()
}

impl TileGeometry {
    pub fn gather<'a>(
        agent: &Agent,
        origin: Vec3,
        collision: &CollisionWorld,
        parts: impl Iterator<Item = &'a LayoutPart>,
    ) -> Self {
        let (min, max) =
            (Vec2::splat(-margin(agent)), Vec2::splat(agent.tile_size() + margin(agent)));
        let column = Bounds {
            min: origin + min.extend(f32::MIN).xzy(),
            max: origin + max.extend(f32::MAX).xzy(),
        };
        let clip = |triangle: [Vec3; 3]| {
            let mut corners = clip_to_column(triangle.map(|corner| corner - origin), min, max);
            // Adding zero turns a negative zero into the usual one.
            corners
                .iter_mut()
                .for_each(|corner| *corner = (*corner * PRECISION).round() / PRECISION + 0.0);
            (2..corners.len()).map(move |last| [corners[0], corners[last - 1], corners[last]])
        };
        let solid = collision.triangles_in(Layers::BODIES, column).flat_map(clip).collect();
        let mut floors = Vec::new();
        for part in parts.filter(|part| part.platform.is_some()) {
            for instance in
                part.instances.iter().filter(|instance| instance.layers.meets(Layers::BODIES))
            {
                floors.extend(
                    instance
                        .triangles_in(column)
                        .flat_map(clip)
                        .map(|triangle| (triangle, part.platform)),
                );
            }
        }
        Self { solid, floors }
    }

    pub fn hash(&self, agent: &Agent) -> u128 {
        let mut hasher = Xxh3::new();
        // How fast a body runs and jumps changes only its links.
        (&agent.key()[..4], self.solid.len()).hash(&mut hasher);
        hasher.update(bytemuck::cast_slice(self.solid.as_flattened()));
        for (triangle, platform) in &self.floors {
            hasher.update(bytemuck::cast_slice(triangle));
            platform.hash(&mut hasher);
        }
        hasher.digest128()
    }
}
