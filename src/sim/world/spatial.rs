//! What spatial queries read: the grid of fighters, and the level's collision.

use super::grid::Grid;
use crate::content::level::Terrain;

#[derive(Clone, Copy)]
pub struct SpatialQueries<'a> {
    pub grid: &'a Grid,
    pub terrain: &'a Terrain,
}

impl<'a> SpatialQueries<'a> {
    pub fn new(grid: &'a Grid, terrain: &'a Terrain) -> Self {
        Self { grid, terrain }
    }
}
