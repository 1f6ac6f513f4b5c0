//! A grid over a level, seen from above, whose cells are worked out when they are first read.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::math::{Bounds, FloatOps};

pub struct LazyGrid<T> {
    cells: Vec<OnceLock<T>>,
    origin: Vec2,
    cell_size: f32,
    cells_per_metre: f32,
    last_cell: IVec2,
}

/// The part of a level that is above or below a square.
#[derive(Clone, Copy)]
pub struct Column {
    pub centre: Vec2,
    pub half_size: f32,
}

impl Column {
    pub fn widened(self, margin: f32) -> Self {
        Self { half_size: self.half_size + margin, ..self }
    }

    pub fn bounds(self) -> Bounds {
        let half_extents = Vec3::new(self.half_size, f32::MAX, self.half_size);
        Bounds::from_points([self.centre.extend(0.0).xzy()]).expanded(half_extents)
    }
}

impl<T> LazyGrid<T> {
    /// The cells grow beyond `min_cell_size` if there would be more than `max_across` of them.
    pub fn new(bounds: Bounds, min_cell_size: f32, max_across: f32) -> Self {
        let size = bounds.size().xz();
        let cell_size = (size.max_element() / max_across).at_least(min_cell_size);
        // The border cells are outside the bounds, and represent everything beyond them.
        let last_cell =
            (size / cell_size).min(Vec2::splat(max_across)).max(Vec2::ZERO).as_ivec2() + 3;
        Self {
            cells: (0..(last_cell + 1).element_product()).map(|_| OnceLock::new()).collect(),
            origin: bounds.min.xz() - cell_size * 1.3,
            cell_size,
            cells_per_metre: 1.0 / cell_size,
            last_cell,
        }
    }

    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    pub fn centre(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
    }

    #[inline(always)]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) * self.cells_per_metre)
            .as_ivec2()
            .max(IVec2::ZERO)
            .min(self.last_cell)
    }

    #[inline(always)]
    pub fn get(&self, cell: IVec2, measure: impl FnOnce(Column) -> T) -> &T {
        self.cells[(cell.y * (self.last_cell.x + 1) + cell.x) as usize].get_or_init(|| {
            // The column is slightly wider than the cell, to cover points that rounding puts in the
            // wrong cell.
            measure(Column { centre: self.centre(cell), half_size: self.cell_size * 0.501 })
        })
    }
}

/// Whether `predicate` holds for every cell from one corner to another.
#[inline(always)]
pub fn all_cells([low, high]: [IVec2; 2], mut predicate: impl FnMut(IVec2) -> bool) -> bool {
    (low.y..high.y + 1).all(|z| (low.x..high.x + 1).all(|x| predicate(IVec2::new(x, z))))
}
