//! A level's static collision and navmeshes. None of it is built until the level is played.

use std::sync::{Arc, OnceLock};

use super::Piece;
use super::model_collider::{ModelCollider, triangle_mesh};
use crate::content::Loader;
use crate::math::FloatOps;
use crate::physics::collision::StaticCollision;
use crate::physics::navmesh::{Agent, Cache, Layout, MeshCache, NavQuery, Navmesh};

pub struct Terrain {
    pieces: Vec<(Piece, Arc<ModelCollider>)>,
    collision: OnceLock<Arc<StaticCollision>>,
    navmeshes: Cache<[u32; 9], Navmesh>,
    tile_meshes: Arc<MeshCache>,
    /// The height of its lowest point.
    pub lowest: f32,
}

impl Terrain {
    /// `id` is a hash of the solid pieces. Levels with the same one share their terrain.
    pub(super) fn load(loader: &mut Loader, id: u64, pieces: &[Piece]) -> Option<Arc<Self>> {
        let solid = pieces.iter().filter(|piece| piece.roles.is_solid());
        let pieces: Vec<_> = solid
            .filter_map(|piece| Some((piece.clone(), ModelCollider::load(loader, &piece.model)?)))
            .collect();
        let tile_meshes =
            loader.derived_asset("navmesh tiles", || Ok(MeshCache::default())).ok()?;
        let make = || {
            let lowest = lowest_point(pieces.iter().map(|(piece, _)| piece));
            Ok(Self {
                pieces,
                collision: OnceLock::new(),
                navmeshes: Cache::default(),
                tile_meshes,
                lowest,
            })
        };
        loader.derived_asset(&format!("terrain {id}"), make).ok()
    }

    pub fn collision(&self) -> &Arc<StaticCollision> {
        self.collision.get_or_init(|| {
            let instances = self.pieces.iter().flat_map(|(piece, collider)| {
                let joints = piece.model.skeleton.rest_matrices();
                collider
                    .instances(&piece.roles, joints, piece.transform)
                    .map(|(_, instance)| instance)
            });
            Arc::new(StaticCollision::new(instances.collect()))
        })
    }

    #[cfg(test)]
    pub fn is_built(&self) -> bool {
        self.collision.get().is_some()
    }

    pub fn navmesh(&self, agent: Agent) -> Arc<Navmesh> {
        let make = || Navmesh::new(agent, self.collision().clone(), self.tile_meshes.clone());
        self.navmeshes.get_or_make(agent.key(), make)
    }

    pub fn navigate<'a>(&self, agent: Agent, layout: &'a Layout) -> NavQuery<'a> {
        NavQuery::new(self.navmesh(agent), layout)
    }
}

/// Bounds are loose, so it looks at the vertices of each part that may be the lowest.
fn lowest_point<'a>(pieces: impl Iterator<Item = &'a Piece>) -> f32 {
    let parts = pieces.flat_map(|piece| {
        piece.solid_parts().map(move |(part, bounds)| (bounds.min.y, piece, part))
    });
    let mut parts: Vec<_> = parts.collect();
    parts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut lowest = f32::MAX;
    for (bound, piece, part) in parts {
        if bound >= lowest - 1e-4 {
            break;
        }
        let (vertices, _) = triangle_mesh(&piece.model, part, piece.model.skeleton.rest_matrices());
        let heights = vertices.into_iter().map(|vertex| piece.transform.transform_point3(vertex).y);
        lowest = heights.fold(lowest, f32::at_most);
    }
    lowest
}
