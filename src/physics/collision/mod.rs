//! The collision world: everything solid in a level, static or moving. Bodies, blades, shots, sight,
//! the camera and navigation all query it, each on its own layer.

mod clearance;
mod instances;
#[cfg(test)]
mod tests;
mod triangle;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

pub use instances::{Instance, InstanceSet, MoverPart, Shape, bounds_of};
pub use triangle::{Contact, capsule_contact, clip_to_column, upward_normal};

use crate::math::{Bounds, FloatOps};
use clearance::{Clearance, ClearanceGrid};

/// The longest line that `is_open_floor` checks, in cells of the clearance grid.
const MAX_OPEN_FLOOR_CELLS: f32 = 64.0;

/// Collision layers: what an instance blocks, or what a query is blocked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layers(u8);

/// A level's geometry that never moves.
pub struct StaticCollision {
    pub instances: InstanceSet,
    clearance: ClearanceGrid,
}

#[derive(Clone)]
pub struct CollisionWorld {
    pub level: Arc<StaticCollision>,
    movers: InstanceSet,
}

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub distance: f32,
    /// The normal faces the ray, whichever way the triangle is wound.
    pub normal: Vec3,
    pub mover: Option<MoverPart>,
}

impl Layers {
    pub const NONE: Self = Self(0);
    pub const BODIES: Self = Self(1);
    /// Blades, shots and projectiles.
    pub const ATTACKS: Self = Self(2);
    pub const SIGHT: Self = Self(4);
    pub const CAMERA: Self = Self(8);
    pub const ALL: Self = Self(15);

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl StaticCollision {
    pub fn new(instances: Vec<Instance>) -> Self {
        let instances = InstanceSet::new(instances);
        Self { clearance: ClearanceGrid::new(&instances), instances }
    }

    #[inline]
    fn is_clear(&self, bounds: Bounds) -> bool {
        self.clearance.is_clear(&self.instances, bounds.min, bounds.max)
    }
}

impl CollisionWorld {
    pub fn new(level: Arc<StaticCollision>) -> Self {
        Self { level, movers: InstanceSet::default() }
    }

    pub fn from_triangles(triangles: &[[Vec3; 3]]) -> Self {
        let instance = Shape::from_triangles(triangles)
            .and_then(|shape| Instance::new(&shape, Affine3A::IDENTITY, Layers::ALL));
        Self::new(Arc::new(StaticCollision::new(instance.into_iter().collect())))
    }

    pub fn set_movers(&mut self, instances: Vec<Instance>) {
        self.movers = InstanceSet::new(instances);
    }

    pub fn movers(&self) -> &InstanceSet {
        &self.movers
    }

    /// `direction` is a unit vector.
    #[inline]
    pub fn cast_ray(
        &self,
        layers: Layers,
        from: Vec3,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<RayHit> {
        let bounds = line_bounds(from, from + direction * max_distance);
        if !self.has_mover_in(bounds) {
            if direction == Vec3::NEG_Y {
                let Clearance { floor, ceiling, is_flat } = self.clearance_at(from);
                if is_flat && floor < from.y && from.y < ceiling {
                    let hit = RayHit { distance: from.y - floor, normal: Vec3::Y, mover: None };
                    return (hit.distance <= max_distance).then_some(hit);
                }
            }
            if self.level.is_clear(bounds) {
                return None;
            }
        }
        self.cast_ray_on_meshes(layers, from, direction, max_distance)
    }

    fn cast_ray_on_meshes(
        &self,
        layers: Layers,
        from: Vec3,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<RayHit> {
        let fixed = self.level.instances.cast_ray(layers, from, direction, max_distance);
        // A platform that is flush with the floor wins, so that it carries whoever is on it.
        let limit = fixed.map_or(max_distance, |hit| hit.distance + 1e-3);
        self.movers.cast_ray(layers, from, direction, limit).or(fixed)
    }

    /// The nearest point straight below `from` that a body would land on.
    #[inline]
    pub fn ground_below(&self, from: Vec3, max_distance: f32) -> Option<Vec3> {
        let hit = self.cast_ray(Layers::BODIES, from, Vec3::NEG_Y, max_distance)?;
        Some(from.with_y(from.y - hit.distance))
    }

    /// The part of a mover that something at `point` is lying on.
    pub fn mover_under(&self, point: Vec3) -> Option<MoverPart> {
        self.cast_ray(Layers::BODIES, point + Vec3::Y * 0.1, Vec3::NEG_Y, 0.2)?.mover
    }

    /// Whether any triangle lies between two points.
    #[inline]
    pub fn blocks_line(&self, layers: Layers, from: Vec3, to: Vec3) -> bool {
        if self.is_clear(line_bounds(from, to)) {
            return false;
        }
        let (direction, distance) = (to - from).normalize_and_length();
        distance > 1e-4 && self.cast_ray_on_meshes(layers, from, direction, distance).is_some()
    }

    /// How far a sphere can move along a unit `direction`, up to `max_distance`.
    pub fn cast_sphere(
        &self,
        layers: Layers,
        from: Vec3,
        radius: f32,
        direction: Vec3,
        max_distance: f32,
    ) -> f32 {
        let line = line_bounds(from, from + direction * max_distance);
        if self.is_clear(line.expanded(Vec3::splat(radius))) {
            return max_distance;
        }
        let fixed = self.level.instances.cast_sphere(layers, from, radius, direction, max_distance);
        self.movers.cast_sphere(layers, from, radius, direction, fixed)
    }

    /// Some may be just outside the box.
    pub fn triangles_in(&self, layers: Layers, bounds: Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        let fixed = self.level.instances.triangles_in(layers, bounds);
        fixed.chain(self.movers.triangles_in(layers, bounds))
    }

    /// Whether a box is certain to touch nothing. It is far quicker than any other query.
    #[inline]
    pub fn is_clear(&self, bounds: Bounds) -> bool {
        self.level.is_clear(bounds) && !self.has_mover_in(bounds)
    }

    /// Whether the floor is flat all along the line, with `headroom` above it and with no obstacle
    /// or mover within `margin` of it.
    pub fn is_open_floor(&self, from: Vec3, to: Vec3, margin: f32, headroom: f32) -> bool {
        let StaticCollision { instances, clearance } = &*self.level;
        let steps = (from.distance(to) / clearance.cell_size()).ceil().at_least(1.0);
        let is_level = |cell: Clearance| {
            cell.is_flat
                && (cell.floor - from.y).abs() < 0.05
                && cell.ceiling - cell.floor > headroom
        };
        let is_open = |step: u32| {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            let column = line_bounds(a, b).expanded(Vec3::new(margin, f32::MAX, margin));
            clearance.all_cells(instances, column.min, column.max, is_level)
                && !self.has_mover_in(column)
        };
        let ends_in_gap = to.y >= from.y - 0.05 && to.y < self.clearance_at(to).ceiling;
        steps <= MAX_OPEN_FLOOR_CELLS && ends_in_gap && (0..steps as u32).all(is_open)
    }

    #[inline]
    fn clearance_at(&self, point: Vec3) -> Clearance {
        self.level.clearance.at(&self.level.instances, point)
    }

    #[inline]
    fn has_mover_in(&self, bounds: Bounds) -> bool {
        !self.movers.all().is_empty()
            && self.movers.indices_in(Layers::ALL, bounds).next().is_some()
    }
}

#[inline]
fn line_bounds(from: Vec3, to: Vec3) -> Bounds {
    Bounds { min: from.min(to), max: from.max(to) }
}
