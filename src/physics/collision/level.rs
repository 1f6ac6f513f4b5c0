//! A level's geometry that never moves, and the grids that make small queries on it quick.
//!
//! A query tries the summary of a block of columns, then that of one column, then the block's
//! triangles, and only then the trees. All give the same answer.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use parry3d::query::{RayCast, RayIntersection};
use parry3d::shape::Triangle;
use rayon::prelude::*;

use super::clearance::{Envelope, Floor};
use super::lazy_grid::{LazyGrid, all_cells};
use super::triangle_index::TriangleIndex;
use super::{Instance, InstanceSet, Layers, RayHit, line_bounds};
use crate::math::Bounds;

const MIN_CELL_SIZE: f32 = 1.5;
const MAX_CELLS_ACROSS: f32 = 512.0;
/// The cells along each side of a block. A level's blocks are few enough to stay in the cache.
const BLOCK_CELLS: f32 = 4.0;
/// Envelopes and indices reach this many metres beyond their cells, so a query that reaches no
/// further from its centre reads only one.
pub(super) const MARGIN: f32 = 0.6;
/// A box that covers more cells than this is not tested against their summaries.
const MAX_QUERY_CELLS: i32 = 16;
/// A ray that goes further than this along X or Z, in metres, uses the trees.
const MAX_MARCH: f32 = 64.0;

pub struct StaticCollision {
    pub instances: InstanceSet,
    /// It is above 0, and no other has it.
    pub(super) id: u32,
    floors: LazyGrid<Floor>,
    envelopes: LazyGrid<Envelope>,
    /// These two are by block.
    block_envelopes: LazyGrid<Envelope>,
    indices: LazyGrid<Option<TriangleIndex>>,
    top: f32,
}

impl StaticCollision {
    pub fn new(instances: Vec<Instance>) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(1);
        let instances = InstanceSet::new(instances);
        let bounds = instances.bounds();
        let (block_size, max_blocks) =
            (MIN_CELL_SIZE * BLOCK_CELLS, MAX_CELLS_ACROSS / BLOCK_CELLS);
        Self {
            instances,
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            floors: LazyGrid::new(bounds, MIN_CELL_SIZE, MAX_CELLS_ACROSS),
            envelopes: LazyGrid::new(bounds, MIN_CELL_SIZE, MAX_CELLS_ACROSS),
            block_envelopes: LazyGrid::new(bounds, block_size, max_blocks),
            indices: LazyGrid::new(bounds, block_size, max_blocks),
            top: bounds.max.y,
        }
    }

    /// Measures the columns under a box in parallel, so that queries need not. Returns whether the
    /// floor of each passes a test.
    pub(super) fn prepare(&self, bounds: Bounds, test: impl Fn(&Floor) -> bool + Sync) -> bool {
        let (low, high) = (self.floor_cell(bounds.min), self.floor_cell(bounds.max));
        let fails = |cell: &IVec2| {
            let centre = self.floors.centre(*cell);
            self.envelope_at(&self.block_envelopes, centre);
            if !self.floor(*cell).is_flat {
                self.envelope_at(&self.envelopes, centre);
                self.index_at(centre.extend(0.0).xzy());
            }
            !test(self.floor(*cell))
        };
        let row = |z| (low.x..high.x + 1).map(|x| IVec2::new(x, z)).filter(fails).count();
        (low.y..high.y + 1).into_par_iter().map(row).sum::<usize>() == 0
    }

    pub(super) fn cell_size(&self) -> f32 {
        self.floors.cell_size()
    }

    #[inline(always)]
    pub(super) fn floor_cell(&self, point: Vec3) -> IVec2 {
        self.floors.cell_at(point.xz())
    }

    #[inline(always)]
    pub(super) fn floor_at(&self, point: Vec3) -> &Floor {
        self.floor(self.floor_cell(point))
    }

    /// Whether `test` holds for every floor under a box. It is false if the box covers too many.
    #[inline]
    pub(super) fn all_floors(&self, bounds: Bounds, test: impl Fn(&Floor) -> bool) -> bool {
        let corners = [self.floor_cell(bounds.min), self.floor_cell(bounds.max)];
        are_few(corners) && all_cells(corners, |cell| test(self.floor(cell)))
    }

    /// Whether a box of this half size, swept between two points, is certain to touch nothing.
    #[inline(always)]
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3, half_size: Vec3) -> bool {
        self.is_well_clear(from, to, half_size) || self.are_columns_clear([from, to], half_size)
    }

    /// As [`Self::is_clear`], but it may be false near the ground, as it reads only the blocks.
    #[inline(always)]
    pub(super) fn is_well_clear(&self, from: Vec3, to: Vec3, half_size: Vec3) -> bool {
        self.is_clear_in(&self.block_envelopes, [from, to], half_size)
    }

    fn are_columns_clear(&self, ends: [Vec3; 2], half_size: Vec3) -> bool {
        self.is_clear_in(&self.envelopes, ends, half_size)
    }

    #[inline(always)]
    fn is_clear_in(
        &self,
        grid: &LazyGrid<Envelope>,
        [from, to]: [Vec3; 2],
        half_size: Vec3,
    ) -> bool {
        let (centre, reach) = (from.midpoint(to).xz(), ((to - from).abs() / 2.0 + half_size).xz());
        if (reach.x <= MARGIN) & (reach.y <= MARGIN) {
            return self.envelope_at(grid, centre).is_clear(from, to, half_size);
        }
        let beyond = (reach - MARGIN).max(Vec2::ZERO);
        let corners = [grid.cell_at(centre - beyond), grid.cell_at(centre + beyond)];
        from.min(to).y - half_size.y > self.top
            || are_few(corners)
                && all_cells(corners, |cell| {
                    self.envelope(grid, cell).is_clear(from, to, half_size)
                })
    }

    /// Visits the triangles in a box, in world space. Some may be just outside it.
    #[inline]
    pub(super) fn for_each_triangle(
        &self,
        layers: Layers,
        bounds: Bounds,
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        let is_small = bounds.size().xz().max_element() <= 2.0 * MARGIN;
        let Some(index) = is_small.then(|| self.index_at(bounds.centre())).flatten() else {
            return self.instances.triangles_in(layers, bounds).for_each(visit);
        };
        index.for_each_in(bounds, |triangle| {
            let instance = &self.instances.all()[triangle.instance as usize];
            let corners = instance.place(triangle.corners);
            if instance.layers.meets(layers) && Bounds::from_points(corners).intersects(&bounds) {
                visit(corners);
            }
        });
    }

    /// Follows the ray in stretches that each lie in one column.
    pub(super) fn cast_ray(
        &self,
        layers: Layers,
        from: Vec3,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<RayHit> {
        let by_tree = || self.instances.cast_ray(layers, from, direction, max_distance);
        let across = direction.xz().abs().max_element() * max_distance;
        if !(0.0..MAX_MARCH).contains(&across) {
            return by_tree();
        }
        let stretches = (across * (0.5 / MARGIN)) as u32 + 1;
        let (length, mut start) = (max_distance / stretches as f32, from);
        let (mut nearest, mut best) = (max_distance, None::<(&Instance, RayIntersection)>);
        for stretch in 1..stretches + 1 {
            let reached = length * stretch as f32;
            let end = from + direction * reached;
            // A vertical ray is looking for the ground, and will seldom be clear.
            if across == 0.0 || !self.is_clear(start, end, Vec3::ZERO) {
                let Some(index) = self.index_at(start.midpoint(end)) else { return by_tree() };
                index.for_each_in(line_bounds(start, end), |triangle| {
                    let instance = &self.instances.all()[triangle.instance as usize];
                    let ([a, b, c], ray) = (triangle.corners, instance.local_ray(from, direction));
                    if instance.layers.meets(layers)
                        && let Some(hit) = Triangle::new(a, b, c)
                            .cast_local_ray_and_get_normal(&ray, nearest, true)
                        && hit.time_of_impact < nearest
                    {
                        (nearest, best) = (hit.time_of_impact, Some((instance, hit)));
                    }
                });
            }
            if nearest <= reached {
                break;
            }
            start = end;
        }
        best.map(|(instance, hit)| instance.world_hit(hit, direction))
    }

    #[inline(always)]
    fn floor(&self, cell: IVec2) -> &Floor {
        self.floors.get(cell, |column| Floor::measure(&self.instances, column))
    }

    #[inline(always)]
    fn envelope<'a>(&self, grid: &'a LazyGrid<Envelope>, cell: IVec2) -> &'a Envelope {
        grid.get(cell, |column| Envelope::measure(&self.instances, column.widened(MARGIN)))
    }

    #[inline(always)]
    fn envelope_at<'a>(&self, grid: &'a LazyGrid<Envelope>, point: Vec2) -> &'a Envelope {
        self.envelope(grid, grid.cell_at(point))
    }

    #[inline(always)]
    pub(super) fn index_at(&self, point: Vec3) -> Option<&TriangleIndex> {
        let cell = self.indices.cell_at(point.xz());
        self.indices
            .get(cell, |column| TriangleIndex::new(&self.instances, column.widened(MARGIN)))
            .as_ref()
    }
}

#[inline(always)]
fn are_few([low, high]: [IVec2; 2]) -> bool {
    (high - low + 1).element_product() <= MAX_QUERY_CELLS
}
