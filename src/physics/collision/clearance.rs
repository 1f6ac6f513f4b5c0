//! Summaries of the geometry in one column of a level: a height field, whatever the level is made of.
//!
//! Most fighters and projectiles are above open ground, where a summary answers their queries
//! without a look at any triangle.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::lazy_grid::Column;
use super::triangle::{clip_to_column, upward_normal};
use super::{InstanceSet, Layers};
use crate::math::FloatOps;

/// The smallest vertical gap that a fighter could stand in, in metres.
const MIN_GAP: f32 = 2.0;
/// How uneven a floor may be and still count as flat, in metres.
const FLAT_TOLERANCE: f32 = 1e-4;
/// A face whose normal points up less than this is a wall, and says nothing of the ground's slope.
const MIN_GROUND_NORMAL: f32 = 0.5;

/// The ground under the lowest gap in a column that a fighter could stand in.
#[derive(Clone, Copy)]
pub struct Floor {
    /// The heights of its lowest and highest points.
    pub low: f32,
    pub high: f32,
    pub ceiling: f32,
    /// The Y of its steepest face's normal. It is 0 if the floor has a hole, an edge or an overhang.
    pub steepest: f32,
    /// How far it strays from a plane, in metres. No step in it is higher.
    pub roughness: f32,
    /// Whether it is level, and has no hole or edge.
    pub is_flat: bool,
}

/// Bounds on where a column's geometry is. The ground lies between two parallel planes, which
/// follow its slope. Anything else is between `ceiling` and `top`.
#[derive(Clone, Copy)]
pub struct Envelope {
    slope: Vec2,
    /// The heights of the two planes at the level's origin.
    planes: [f32; 2],
    ceiling: f32,
    top: f32,
}

/// The part of a triangle that lies inside a column.
struct Fragment {
    /// Relative to the column's centre.
    corners: SmallVec<[Vec3; 8]>,
    normal: Vec3,
    low: f32,
    high: f32,
    /// The area seen from above, as a fraction of the column's. Its sign tells which way the
    /// triangle faces.
    area: f32,
    /// The area times the centroid, in units of the column's width.
    moment: Vec2,
    /// A floor that only some queries meet cannot answer for the others.
    blocks_all: bool,
}

/// A column's geometry, split at the lowest gap that a fighter could stand in.
struct Section {
    /// What is under the gap.
    ground: SmallVec<[Fragment; 24]>,
    floor: f32,
    ceiling: f32,
    top: f32,
}

impl Floor {
    #[cold]
    pub fn measure(instances: &InstanceSet, column: Column) -> Self {
        let section = Section::of(instances, column);
        let (high, ceiling) = (section.floor, section.ceiling);
        if section.is_covered_by(|fragment| fragment.low >= high - FLAT_TOLERANCE) {
            return Self { low: high, high, ceiling, steepest: 1.0, roughness: 0.0, is_flat: true };
        }
        let is_one_surface = section.is_covered_by(|_| true)
            && section.ground.iter().all(|fragment| fragment.blocks_all);
        let normals = section.ground.iter().map(|fragment| fragment.normal.y);
        let steepest = normals.fold(f32::from(is_one_surface), f32::at_most);
        let low = section.ground.first().map_or(high, |lowest| lowest.low);
        let (_, [under, over]) = section.planes();
        Self { low, high, ceiling, steepest, roughness: over - under, is_flat: false }
    }
}

impl Envelope {
    #[cold]
    pub fn measure(instances: &InstanceSet, column: Column) -> Self {
        let section = Section::of(instances, column);
        let (slope, [under, over]) = section.planes();
        let shift = slope.dot(column.centre);
        // Rounding grows with the distance from the origin.
        let padding = 1e-3 + 1e-6 * slope.abs().dot(column.centre.abs());
        let planes = [under - shift - padding, over - shift + padding];
        Self { slope, planes, ceiling: section.ceiling, top: section.top }
    }

    /// Whether a box of this half size, swept between two points, is certain to touch nothing in the
    /// column. It has no branches, because a volley would mispredict them.
    #[inline(always)]
    pub fn is_clear(&self, from: Vec3, to: Vec3, half_size: Vec3) -> bool {
        let start = from.y - self.slope.dot(from.xz());
        let end = to.y - self.slope.dot(to.xz());
        let reach = half_size.y + self.slope.abs().dot(half_size.xz());
        let is_over = |limit: f32, a: f32, b: f32| (a > limit) & (b > limit);
        let is_under = |limit: f32, a: f32, b: f32| (a < limit) & (b < limit);
        let misses_ground = is_over(self.planes[1] + reach, start, end)
            | is_under(self.planes[0] - reach, start, end);
        misses_ground & is_under(self.ceiling - half_size.y, from.y, to.y)
            | is_over(self.top + half_size.y, from.y, to.y)
    }
}

impl Section {
    fn of(instances: &InstanceSet, column: Column) -> Self {
        let (centre, mut ground) = (column.centre.extend(0.0).xzy(), SmallVec::<[_; 24]>::new());
        for instance in instances.overlapping(Layers::ALL, column.bounds()) {
            ground.extend(instance.triangles_in(column.bounds()).filter_map(|triangle| {
                let triangle = triangle.map(|corner| corner - centre);
                Fragment::clip(triangle, column.half_size, instance.layers == Layers::ALL)
            }));
        }
        ground.sort_by(|a, b| a.low.total_cmp(&b.low));
        let top = ground.iter().map(|it| it.high).fold(f32::NEG_INFINITY, f32::at_least);
        let mut floor = ground.first().map_or(f32::NEG_INFINITY, |lowest| lowest.high);
        let first_above = ground.iter().position(|fragment| {
            let is_above = fragment.low - floor >= MIN_GAP;
            floor = if is_above { floor } else { floor.at_least(fragment.high) };
            is_above
        });
        let ceiling = first_above.map_or(f32::INFINITY, |index| ground[index].low);
        ground.truncate(first_above.unwrap_or(usize::MAX));
        Self { ground, floor, ceiling, top }
    }

    /// Whether some of the ground's fragments cover the column once. The area alone does not prove
    /// it: two copies of one half have the same area as the whole, but a different centroid.
    fn is_covered_by(&self, counts: impl Fn(&Fragment) -> bool) -> bool {
        [1.0, -1.0].into_iter().any(|facing: f32| {
            let counted = self.ground.iter().filter(|fragment| {
                counts(fragment) && fragment.blocks_all && fragment.area * facing > 0.0
            });
            let sum: Vec3 = counted.map(|fragment| fragment.moment.extend(fragment.area)).sum();
            sum.abs_diff_eq(Vec3::Z * facing, 2e-4)
        })
    }

    /// The ground's mean slope, and the heights at the column's centre of the two planes of that
    /// slope that enclose it.
    fn planes(&self) -> (Vec2, [f32; 2]) {
        let gentle = self.ground.iter().filter(|fragment| fragment.normal.y > MIN_GROUND_NORMAL);
        let normal: Vec3 = gentle.map(|fragment| fragment.normal * fragment.area.abs()).sum();
        let slope = -normal.xz() / normal.y.at_least(1e-6);
        let corners = self.ground.iter().flat_map(|fragment| &fragment.corners);
        let heights = corners.map(|corner| corner.y - slope.dot(corner.xz()));
        let widen = |[low, high]: [f32; 2], y: f32| [low.at_most(y), high.at_least(y)];
        (slope, heights.fold([f32::INFINITY, f32::NEG_INFINITY], widen))
    }
}

impl Fragment {
    /// Clips a triangle to a column that is centred on the origin.
    fn clip(triangle: [Vec3; 3], half_size: f32, blocks_all: bool) -> Option<Self> {
        let corners = clip_to_column(triangle, Vec2::splat(-half_size), Vec2::splat(half_size));
        let heights = corners.iter().map(|corner| corner.y);
        let (low, high) = (heights.clone().reduce(f32::at_most)?, heights.reduce(f32::at_least)?);
        let projected = corners.iter().map(|corner| corner.xz() / (2.0 * half_size));
        let (mut area, mut moment) = (0.0, Vec2::ZERO);
        for (from, to) in projected.clone().zip(projected.cycle().skip(1)) {
            area += from.perp_dot(to) / 2.0;
            moment += (from + to) * from.perp_dot(to) / 6.0;
        }
        let normal = upward_normal(triangle).unwrap_or(Vec3::X);
        Some(Self { corners, normal, low, high, area, moment, blocks_all })
    }
}
