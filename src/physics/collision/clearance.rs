//! A 2D grid over the level, which stores for each cell the range of heights that is free of
//! geometry.
//!
//! Most fighters stand on open floor, where a lookup here answers their ray and capsule queries far
//! faster than traversing the triangle BVH. A cell is measured the first time it is queried.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::triangle::clip_to_column;
use super::{InstanceSet, Layers};
use crate::math::{Bounds, FloatOps};

const MIN_CELL_SIZE: f32 = 1.5;
const MAX_CELLS_ACROSS: f32 = 128.0;
/// A query box that covers more cells than this uses the BVH instead.
const MAX_QUERY_CELLS: i32 = 16;
/// The smallest vertical gap that a fighter could stand in, in metres.
const MIN_GAP: f32 = 2.0;
/// How uneven a floor may be and still count as flat, in metres.
const FLAT_TOLERANCE: f32 = 1e-4;

pub struct ClearanceGrid {
    cells: Vec<OnceLock<Clearance>>,
    origin: Vec2,
    cell_size: f32,
    cells_per_metre: f32,
    last_cell: IVec2,
    max_height: f32,
}

/// The lowest gap in a cell that a fighter could stand in.
#[derive(Clone, Copy)]
pub struct Clearance {
    pub floor: f32,
    pub ceiling: f32,
    /// Whether the floor is level, and has no hole or edge.
    pub is_flat: bool,
}

/// The part of a triangle that lies inside a cell.
struct ClippedTriangle {
    low: f32,
    high: f32,
    /// The area seen from above, as a fraction of the cell's. Its sign tells which way the triangle
    /// faces.
    area: f32,
    /// The area times the centroid. The centroid is relative to the cell's centre, in units of the
    /// cell size.
    moment: Vec2,
    /// A floor that only some queries meet cannot answer for the others.
    blocks_all: bool,
}

impl ClearanceGrid {
    pub fn new(instances: &InstanceSet) -> Self {
        let Bounds { min: mins, max: maxs } = instances.bounds();
        let size = (maxs - mins).xz();
        let cell_size = (size.max_element() / MAX_CELLS_ACROSS).at_least(MIN_CELL_SIZE);
        // The border cells are empty, and represent everything outside the grid.
        let last_cell =
            (size / cell_size).min(Vec2::splat(MAX_CELLS_ACROSS)).max(Vec2::ZERO).as_ivec2() + 3;
        let cells = vec![OnceLock::new(); (last_cell + 1).element_product() as usize];
        Self {
            cells,
            origin: mins.xz() - cell_size * 1.3,
            cell_size,
            cells_per_metre: 1.0 / cell_size,
            last_cell,
            max_height: maxs.y,
        }
    }

    #[inline]
    pub fn at(&self, instances: &InstanceSet, point: Vec3) -> Clearance {
        self.clearance_of(instances, self.cell_at(point))
    }

    /// Whether a box is certain to touch no geometry.
    #[inline]
    pub fn is_clear(&self, instances: &InstanceSet, low: Vec3, high: Vec3) -> bool {
        low.y > self.max_height
            || self.all_cells(instances, low, high, |clearance| {
                clearance.floor < low.y && high.y < clearance.ceiling
            })
    }

    /// Whether `predicate` holds for every cell under a box. It is false if the box covers too many
    /// cells.
    #[inline]
    pub fn all_cells(
        &self,
        instances: &InstanceSet,
        low: Vec3,
        high: Vec3,
        predicate: impl Fn(Clearance) -> bool,
    ) -> bool {
        let (low, high) = (self.cell_at(low), self.cell_at(high));
        let row = |z| {
            (low.x..high.x + 1).all(|x| predicate(self.clearance_of(instances, IVec2::new(x, z))))
        };
        (high - low + 1).element_product() <= MAX_QUERY_CELLS && (low.y..high.y + 1).all(row)
    }

    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    #[inline]
    fn cell_at(&self, point: Vec3) -> IVec2 {
        ((point.xz() - self.origin) * self.cells_per_metre)
            .as_ivec2()
            .clamp(IVec2::ZERO, self.last_cell)
    }

    #[inline]
    fn clearance_of(&self, instances: &InstanceSet, cell: IVec2) -> Clearance {
        let slot = &self.cells[(cell.y * (self.last_cell.x + 1) + cell.x) as usize];
        *slot.get_or_init(|| self.measure(instances, cell))
    }

    fn measure(&self, instances: &InstanceSet, cell: IVec2) -> Clearance {
        let centre = self.origin + (cell.as_vec2() + 0.5) * self.cell_size;
        // The column is slightly wider than the cell, to cover points that rounding puts in the
        // wrong cell.
        let (centre, half_size) = (Vec3::new(centre.x, 0.0, centre.y), self.cell_size * 0.501);
        let half_extents = Vec3::new(half_size, f32::MAX, half_size);
        let column = Bounds { min: centre - half_extents, max: centre + half_extents };
        let clipped = instances.overlapping(Layers::ALL, column).flat_map(|instance| {
            instance.triangles_in(column).filter_map(|triangle| {
                let triangle = triangle.map(|corner| corner - centre);
                ClippedTriangle::clip(triangle, half_size, instance.layers == Layers::ALL)
            })
        });
        let mut fragments: Vec<ClippedTriangle> = clipped.collect();
        fragments.sort_by(|a, b| a.low.total_cmp(&b.low));
        let mut floor = fragments.first().map_or(f32::NEG_INFINITY, |lowest| lowest.high);
        let mut ceiling = f32::INFINITY;
        for fragment in &fragments {
            if fragment.low - floor >= MIN_GAP {
                ceiling = fragment.low;
                break;
            }
            floor = floor.at_least(fragment.high);
        }
        // The area alone does not prove that the cell is covered: two copies of one half have the
        // same area as the whole, but a different centroid.
        let is_covered = |facing: f32| {
            let on_floor = fragments.iter().filter(|fragment| {
                fragment.high <= floor && fragment.low >= floor - FLAT_TOLERANCE
            });
            let on_floor =
                on_floor.filter(|fragment| fragment.blocks_all && fragment.area * facing > 0.0);
            let sum: Vec3 = on_floor.map(|fragment| fragment.moment.extend(fragment.area)).sum();
            sum.abs_diff_eq(Vec3::Z * facing, 2e-4)
        };
        Clearance { floor, ceiling, is_flat: is_covered(1.0) || is_covered(-1.0) }
    }
}

impl ClippedTriangle {
    /// Clips a triangle to a cell that is centred on the origin.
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
        Some(Self { low, high, area, moment, blocks_all })
    }
}
