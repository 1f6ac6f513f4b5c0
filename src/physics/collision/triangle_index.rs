//! Finds the triangles of one column that a small box may touch, without walking a tree.
//!
//! The column is cut into slices along each axis. Each slice has two sets of triangles, as bits:
//! those that start no later, and those that end no earlier. A query intersects six of the sets.

use glam::Vec3;

use super::lazy_grid::Column;
use super::{InstanceSet, Layers};
use crate::math::Bounds;

const SLICES: usize = 32;
/// A column with more triangles has no index, which limits the memory that a level can take.
const MAX_TRIANGLES: usize = 1024;
/// Metres added to each triangle's box, so that rounding cannot make a query miss it.
const PADDING: f32 = 2e-3;

pub struct TriangleIndex {
    /// In the order in which the trees give them.
    triangles: Box<[IndexedTriangle]>,
    /// By axis, then slice, then start or end. Each set is `words` long.
    sets: Box<[u64]>,
    words: usize,
    origin: Vec3,
    slices_per_metre: Vec3,
}

#[derive(Clone)]
pub struct IndexedTriangle {
    /// In its instance's own space.
    pub corners: [Vec3; 3],
    pub instance: u32,
}

impl TriangleIndex {
    #[cold]
    pub fn new(instances: &InstanceSet, column: Column) -> Option<Self> {
        let (column, mut triangles, mut boxes) = (column.bounds(), Vec::new(), Vec::new());
        for index in instances.indices_in(Layers::ALL, column) {
            let instance = &instances.all()[index];
            for corners in instance.local_triangles_in(column) {
                let bounds = Bounds::from_points(instance.place(corners));
                if bounds.intersects(&column) {
                    (triangles.len() < MAX_TRIANGLES).then_some(())?;
                    triangles.push(IndexedTriangle { corners, instance: index as u32 });
                    boxes.push(bounds.expanded(Vec3::splat(PADDING)));
                }
            }
        }
        let all = boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let (origin, words) = (all.min.max(column.min), triangles.len().div_ceil(64));
        let mut index = Self {
            triangles: triangles.into(),
            sets: vec![0; 3 * SLICES * 2 * words].into(),
            words,
            origin,
            slices_per_metre: SLICES as f32 / (all.max.min(column.max) - origin),
        };
        for (triangle, bounds) in boxes.iter().enumerate() {
            let (first, last) = (index.slices(bounds.min), index.slices(bounds.max));
            for axis in 0..3 {
                let starts = (first[axis]..SLICES).map(|slice| (slice, 0));
                for (slice, end) in starts.chain((0..=last[axis]).map(|slice| (slice, 1))) {
                    let set = index.set(axis, slice, end);
                    index.sets[set + triangle / 64] |= 1 << (triangle % 64);
                }
            }
        }
        Some(index)
    }

    /// Visits, in order, the triangles whose boxes meet this one, and some that are near it.
    #[inline(always)]
    pub fn for_each_in(&self, bounds: Bounds, mut visit: impl FnMut(&IndexedTriangle)) {
        let (first, last) = (self.slices(bounds.min), self.slices(bounds.max));
        for word in 0..self.words {
            let along = |axis: usize| {
                self.sets[self.set(axis, last[axis], 0) + word]
                    & self.sets[self.set(axis, first[axis], 1) + word]
            };
            let mut bits = along(0) & along(1) & along(2);
            while bits != 0 {
                visit(&self.triangles[word * 64 + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    fn slices(&self, point: Vec3) -> [usize; 3] {
        let Vec3 { x, y, z } = (point - self.origin) * self.slices_per_metre;
        let slice = |along: f32| (along as i32).clamp(0, SLICES as i32 - 1) as usize;
        [slice(x), slice(y), slice(z)]
    }

    #[inline(always)]
    fn set(&self, axis: usize, slice: usize, end: usize) -> usize {
        ((axis * SLICES + slice) * 2 + end) * self.words
    }
}
