//! The collision world: everything solid in a level, static or moving. Bodies, blades, shots, sight,
//! the camera and navigation all query it, each on its own layer.

mod clearance;
mod ground_hint;
mod instances;
mod lazy_grid;
mod level;
#[cfg(test)]
mod tests;
mod triangle;
mod triangle_index;

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

pub use ground_hint::GroundHint;
pub use instances::{Instance, InstanceSet, MoverPart, Shape, bounds_of};
pub use level::StaticCollision;
pub use triangle::{Contact, capsule_contact, clip_to_column, upward_normal};

use super::controller::Capsule;
use crate::math::{Bounds, FloatOps};
use clearance::Floor;

/// The longest line that [`CollisionWorld::open_ground_at`] checks, in cells of the level's grid.
const MAX_OPEN_GROUND_CELLS: f32 = 256.0;
/// Metres from the ground within which a point is on it.
const GROUND_TOLERANCE: f32 = 0.05;
/// Two floors that are near each other, and further apart in height than this, may be different
/// storeys.
const STOREY_TOLERANCE: f32 = 1.0;

/// Collision layers: what an instance blocks, or what a query is blocked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layers(u8);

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
        if self.has_mover_in(line_bounds(from, from + direction * max_distance)) {
            return self.cast_ray_with_movers(layers, from, direction, max_distance);
        }
        if direction == Vec3::NEG_Y {
            let floor = self.level.floor_at(from);
            if floor.is_flat && floor.high < from.y && from.y < floor.ceiling {
                let hit = RayHit { distance: from.y - floor.high, normal: Vec3::Y, mover: None };
                return (hit.distance <= max_distance).then_some(hit);
            }
        }
        self.level.cast_ray(layers, from, direction, max_distance)
    }

    /// As [`Self::cast_ray`], straight down and for a body. It is quicker if the hint was last used
    /// near here.
    #[inline(always)]
    pub fn cast_down(
        &self,
        from: Vec3,
        max_distance: f32,
        hint: &mut GroundHint,
    ) -> Option<RayHit> {
        if !self.has_mover_in(line_bounds(from, from + Vec3::NEG_Y * max_distance))
            && let Some(hit) = hint.cast_down(&self.level, from, max_distance)
        {
            return Some(hit);
        }
        self.cast_ray(Layers::BODIES, from, Vec3::NEG_Y, max_distance)
    }

    fn cast_ray_with_movers(
        &self,
        layers: Layers,
        from: Vec3,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<RayHit> {
        let fixed = self.level.cast_ray(layers, from, direction, max_distance);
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
        if self.is_sweep_clear(from, to, 0.0) {
            return false;
        }
        let (direction, distance) = (to - from).normalize_and_length();
        distance > 1e-4 && self.cast_ray_with_movers(layers, from, direction, distance).is_some()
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
        if self.is_sweep_clear(from, from + direction * max_distance, radius) {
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

    /// Visits the same triangles as [`Self::triangles_in`], and is quicker for a box of a body's size.
    #[inline]
    pub fn for_each_triangle(
        &self,
        layers: Layers,
        bounds: Bounds,
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        self.level.for_each_triangle(layers, bounds, &mut visit);
        if self.has_mover_in(bounds) {
            self.movers.triangles_in(layers, bounds).for_each(visit);
        }
    }

    /// Whether a box is certain to touch nothing. It is far quicker than any other query.
    #[inline]
    pub fn is_clear(&self, bounds: Bounds) -> bool {
        self.level.is_clear(bounds.centre(), bounds.centre(), bounds.size() / 2.0)
            && !self.has_mover_in(bounds)
    }

    /// As [`Self::is_clear`], for a sphere that is swept between two points.
    #[inline]
    pub fn is_sweep_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let half_size = Vec3::splat(radius);
        self.level.is_clear(from, to, half_size)
            & !self.has_mover_in(line_bounds(from, to).expanded(half_size))
    }

    /// As [`Self::is_sweep_clear`], but it may be false near the ground. It seldom waits on memory.
    #[inline(always)]
    pub fn is_sweep_well_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let half_size = Vec3::splat(radius);
        self.level.is_well_clear(from, to, half_size)
            & !self.has_mover_in(line_bounds(from, to).expanded(half_size))
    }

    /// If a body that stands at `from` can plainly walk straight to above or below `to`, the heights
    /// of the ground and of the ceiling there. The ground may roll, but no step, obstacle or mover
    /// may be within `margin` of the line.
    pub fn open_ground_at(
        &self,
        from: Vec3,
        to: Vec3,
        margin: f32,
        capsule: Capsule,
    ) -> Option<Range<f32>> {
        let steps = (from.distance(to) / self.level.cell_size()).ceil().at_least(1.0);
        let (start, is_walkable) = (self.level.floor_at(from), walkable_by(capsule));
        let is_open = |step: u32| {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            let column = line_bounds(a, b).expanded(Vec3::new(margin, f32::MAX, margin));
            let here = self.level.floor_at(a);
            let joins = |floor: &Floor| {
                floor.low - here.high < STOREY_TOLERANCE && here.low - floor.high < STOREY_TOLERANCE
            };
            self.level.all_floors(column, |floor| is_walkable(floor) && joins(floor))
                && !self.has_mover_in(column)
        };
        let is_standing =
            start.low - from.y < GROUND_TOLERANCE && from.y - start.high < GROUND_TOLERANCE;
        (is_standing && steps <= MAX_OPEN_GROUND_CELLS && (0..steps as u32).all(is_open))
            .then_some(())?;
        let end = self.level.floor_at(to);
        let ground = match end.is_flat {
            true => end.high,
            false => self.ground_below(to.with_y(end.high + 1.0), end.high - end.low + 2.0)?.y,
        };
        Some(ground..end.ceiling)
    }

    /// Whether there is [open ground](Self::open_ground_at) all the way to a point, which is on it or
    /// no more than `max_height` above it.
    pub fn is_open_ground(
        &self,
        [from, to]: [Vec3; 2],
        margin: f32,
        capsule: Capsule,
        max_height: f32,
    ) -> bool {
        self.open_ground_at(from, to, margin, capsule).is_some_and(|gap| {
            (-GROUND_TOLERANCE..max_height).contains(&(to.y - gap.start)) && to.y < gap.end
        })
    }

    /// Does ahead of time the work that queries in a box would do on first use. Returns whether all
    /// the ground there is open to a body.
    pub fn prepare(&self, bounds: Bounds, capsule: Capsule) -> bool {
        self.level.prepare(bounds, walkable_by(capsule)) && !self.has_mover_in(bounds)
    }

    #[inline(always)]
    fn has_mover_in(&self, bounds: Bounds) -> bool {
        !self.movers.all().is_empty() && self.movers.has_any_in(bounds)
    }
}

/// A test of whether a body can walk anywhere on a floor.
fn walkable_by(capsule: Capsule) -> impl Fn(&Floor) -> bool + Sync {
    let climb = capsule.climb();
    move |floor| {
        capsule.can_stand_on(Vec3::Y * floor.steepest)
            && floor.roughness <= climb
            && floor.ceiling - floor.high > capsule.height
    }
}

#[inline]
fn line_bounds(from: Vec3, to: Vec3) -> Bounds {
    Bounds { min: from.min(to), max: from.max(to) }
}
