//! The navigation mesh (navmesh): where a body can stand, and how it gets from place to place.
//!
//! Each kind of body has its own mesh, of square tiles that are built when they are first needed.
//! A tile is a pure function of the triangles around it, so no result depends on what was built
//! before, and tiles with the same triangles are built once.
//!
//! | Module | Stage |
//! |---|---|
//! | `geometry` | Gathers a tile's triangles, and hashes them |
//! | `cells` | Samples them on a fine grid, and asks the character controller where the body fits |
//! | `polygons` | Merges those cells into rectangles, with portals between them |
//! | `links` | Finds drops, jumps and ledges, by trying them with the controller |
//! | `ladders` | Joins the two ends of each ladder |
//! | `query` | Joins tiles as one arrangement of the movers leaves them |
//! | `search`, `smoothing` | A*, and the funnel algorithm |

mod cells;
mod geometry;
mod hashing;
mod ladders;
mod layout;
mod links;
mod polygons;
mod query;
mod search;
mod smoothing;

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

pub use layout::{Layout, LayoutPart, Platform, Ride};
pub use links::MAX_DROP;
pub use query::NavQuery;
pub use search::{Goal, SearchLimit};
pub use smoothing::{Path, Traversal, Waypoint};

use super::CollisionWorld;
use super::collision::StaticCollision;
use super::controller::Capsule;
use crate::math::{Bounds, FloatOps};
use geometry::TileGeometry;
use polygons::TileMesh;
use query::Tile;

/// The width of a tile, in cells.
const TILE_CELLS: i32 = 128;
/// A cache that has this many entries is emptied, so that no amount of play fills the memory.
const MAX_CACHED: usize = 30_000;

/// A body, and how well it runs, jumps and climbs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    pub capsule: Capsule,
    /// Metres a second. `jump_speed` is upwards, and 0 if it cannot jump.
    pub speed: f32,
    pub jump_speed: f32,
    pub gravity: f32,
    /// The metres above its feet at which it can grab a ledge, or 0 if it cannot.
    pub reach: f32,
    pub climbs_ladders: bool,
}

/// Tile meshes by the hash of their geometry. It outlives a reload, so an edit rebuilds only the
/// tiles that it touches.
pub type MeshCache = Cache<u128, TileMesh>;

pub struct Navmesh {
    agent: Agent,
    level: Arc<StaticCollision>,
    meshes: Arc<MeshCache>,
    /// By position, and by the hash of the movers nearby.
    tiles: Cache<(IVec2, u64), Tile>,
}

pub struct Cache<K, V>(Mutex<HashMap<K, Arc<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    /// No lock is held while `make` runs, so two threads may both make a value. They make the same.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = lock().get(&key).cloned();
        cached.unwrap_or_else(|| {
            let value = Arc::new(make());
            let mut entries = lock();
            if entries.len() >= MAX_CACHED {
                entries.clear();
            }
            entries.entry(key).or_insert(value).clone()
        })
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.0.lock().unwrap().len()
    }
}

impl Agent {
    /// Agents with the same key have the same navmesh.
    pub fn key(&self) -> [u32; 9] {
        let Capsule { radius, height, step_height, max_slope } = self.capsule;
        let Self { speed, jump_speed, gravity, reach, .. } = *self;
        let climbs = f32::from(self.climbs_ladders);
        [radius, height, step_height, max_slope, speed, jump_speed, gravity, reach, climbs]
            .map(f32::to_bits)
    }

    /// Fine enough to find a gap a little wider than the body, and to land on every tread.
    fn cell_size(&self) -> f32 {
        let Capsule { radius, step_height, .. } = self.capsule;
        (radius / 4.0).at_most((step_height / 3.0).at_least(0.1)).at_least(0.04)
    }

    fn tile_size(&self) -> f32 {
        self.cell_size() * TILE_CELLS as f32
    }
}

impl Navmesh {
    pub fn new(agent: Agent, level: Arc<StaticCollision>, meshes: Arc<MeshCache>) -> Self {
        Self { agent, level, meshes, tiles: Cache::default() }
    }

    /// Builds the tiles within `range` metres of a point, in parallel and nearest first, so that
    /// searches need not. It stops early once `is_wanted` is false.
    pub fn prepare(
        &self,
        layout: &Layout,
        centre: Vec3,
        range: f32,
        is_wanted: impl Fn() -> bool + Sync,
    ) {
        let mut tiles = self.tiles_near(centre, range);
        let middle = self.tile_at(centre.xz());
        tiles.sort_by_key(|tile| tile.as_i64vec2().distance_squared(middle.as_i64vec2()));
        for batch in tiles.chunks(64).take_while(|_| is_wanted()) {
            batch.par_iter().for_each(|&position| drop(self.tile(layout, position)));
        }
    }

    fn tile_at(&self, point: Vec2) -> IVec2 {
        // The limit keeps a neighbour's position from overflowing.
        (point / self.agent.tile_size())
            .floor()
            .as_ivec2()
            .clamp(IVec2::splat(-1 << 24), IVec2::splat(1 << 24))
    }

    /// The range is limited to 16 tiles each way.
    fn tiles_near(&self, centre: Vec3, range: f32) -> Vec<IVec2> {
        let range = range.at_most(16.0 * self.agent.tile_size());
        self.tiles_under([centre.xz() - range, centre.xz() + range])
    }

    fn tiles_under(&self, corners: [Vec2; 2]) -> Vec<IVec2> {
        let [low, high] = corners.map(|corner| self.tile_at(corner));
        (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))).collect()
    }

    fn tile(&self, layout: &Layout, position: IVec2) -> Arc<Tile> {
        let size = self.agent.tile_size();
        let origin = Vec3::new(position.x as f32 * size, 0.0, position.y as f32 * size);
        // Its portals and links lead into the tiles around it, so their movers count too.
        let reach = 1.5 * size + geometry::margin(&self.agent);
        let surroundings =
            Bounds::from_points([origin + size / 2.0]).expanded(Vec3::new(reach, f32::MAX, reach));
        self.tiles.get_or_make((position, layout.hash_in(surroundings)), || {
            let mut collision = CollisionWorld::new(self.level.clone());
            let parts = || layout.parts_in(surroundings);
            let solid = parts().filter(|part| part.platform.is_none());
            collision.set_movers(solid.flat_map(|part| part.instances.iter().cloned()).collect());
            let geometry = TileGeometry::gather(&self.agent, origin, &collision, parts());
            let mesh = self.meshes.get_or_make(geometry.hash(&self.agent), || {
                TileMesh::new(&self.agent, &cells::Cells::sample(&self.agent, &geometry))
            });
            Tile::new(position, origin, mesh, collision)
        })
    }
}
