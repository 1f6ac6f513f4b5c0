//! What spatial queries read: the grid of fighters, and the level's collision.

use super::grid::Grid;
use crate::physics::CollisionWorld;

#[derive(Clone, Copy)]
pub struct SpatialQueries<'a> {
    pub grid: &'a Grid,
    pub collision: &'a CollisionWorld,
}

impl<'a> SpatialQueries<'a> {
    pub fn new(grid: &'a Grid, collision: &'a CollisionWorld) -> Self {
        Self { grid, collision }
    }
}
