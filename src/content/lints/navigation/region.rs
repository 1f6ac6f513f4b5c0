//! The ground that a body can get to from one place: a flood fill of its navmesh, indexed so that
//! any number of places can be looked up in it.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use crate::math::Bounds;
use crate::physics::navmesh::{Goal, NavQuery, SearchLimit};

/// Metres by which a polygon's heights may differ from the ground's.
const HEIGHT_SLACK: f32 = 0.3;

pub struct Region {
    patches: Vec<Patch>,
    tree: Bvh,
}

/// A polygon's outline, which starts at its lowest X and Z and goes along Z first.
struct Patch([Vec3; 4]);

impl Patch {
    /// Its nearest point as seen from above.
    fn clamp(&self, point: Vec3) -> Vec3 {
        let [a, b, c, d] = self.0;
        let nearest = point.xz().max(a.xz()).min(c.xz());
        let along = (nearest - a.xz()) / (c.xz() - a.xz()).max(Vec2::splat(1e-6));
        let height = a.y.lerp(b.y, along.y).lerp(d.y.lerp(c.y, along.y), along.x);
        nearest.extend(height).xzy()
    }
}

impl Region {
    pub fn flood(query: &mut NavQuery, from: Vec3, limit: SearchLimit) -> Self {
        let polygons = query.explore(from, limit).into_iter();
        let mut patches: Vec<_> = polygons.map(|id| Patch(query.polygon(id).outline())).collect();
        // The order settles ties, so it must not be the hash set's.
        patches.sort_unstable_by_key(|patch| patch.0[0].to_array().map(f32::to_bits));
        let boxes = patches.iter().map(|patch| {
            let Bounds { min, max } = Bounds::from_points(patch.0);
            Aabb::new(min - 1e-3, max + 1e-3)
        });
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate()), patches }
    }

    /// Whether a flood from this point ends at its limit, and not at the edges of the ground.
    pub(super) fn is_cut_short(query: &mut NavQuery, from: Vec3, limit: SearchLimit) -> bool {
        query.find_path(from, Goal { centre: from, half_size: Vec3::NEG_ONE }, limit).is_cut_short
    }

    pub(super) fn polygon_count(&self) -> usize {
        self.patches.len()
    }

    /// Square metres.
    pub(super) fn area(&self) -> f32 {
        self.patches.iter().map(|patch| (patch.0[2] - patch.0[0]).xz().element_product()).sum()
    }

    /// Whether any of it is inside a box.
    pub(super) fn touches(&self, Goal { centre, half_size }: Goal) -> bool {
        let (min, max) = (centre - half_size, centre + half_size);
        self.tree.intersect_aabb(&Aabb::new(min, max)).any(|index| {
            let corners = [min, min.with_x(max.x), max, max.with_x(min.x)];
            let patch = &self.patches[index as usize];
            let part = Bounds::from_points(corners.map(|corner| patch.clamp(corner)));
            part.min.y <= max.y && min.y <= part.max.y
        })
    }

    /// Whether a point of the ground is in it.
    pub fn contains(&self, point: Vec3) -> bool {
        self.touches(Goal { centre: point, half_size: Vec3::new(0.01, HEIGHT_SLACK, 0.01) })
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.patches.iter().any(|patch| {
            let bounds = Bounds::from_points(patch.0).expanded(Vec3::Y * HEIGHT_SLACK);
            other.touches(Goal { centre: bounds.centre(), half_size: bounds.size() / 2.0 })
        })
    }

    pub(super) fn nearest(&self, point: Vec3) -> Option<Vec3> {
        let points = self.patches.iter().map(|patch| patch.clamp(point));
        points.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }
}
