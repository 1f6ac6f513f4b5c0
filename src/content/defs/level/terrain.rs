//! A level's static collision and navmeshes. None of it is built until the level is played.

use std::sync::{Arc, OnceLock};

use super::Piece;
use super::model_collider::ModelCollider;
use crate::content::Loader;
use crate::math::Bounds;
use crate::physics::collision::StaticCollision;
use crate::physics::navmesh::{Agent, Cache, Layout, MeshCache, NavQuery, Navmesh};

/// The distance from the level's lowest point down to the default kill plane, in metres.
const KILL_PLANE_DEPTH: f32 = 20.0;

pub struct Terrain {
    pieces: Vec<(Piece, Arc<ModelCollider>)>,
    collision: OnceLock<Arc<StaticCollision>>,
    navmeshes: Cache<[u32; 7], Navmesh>,
    tile_meshes: Arc<MeshCache>,
    pub kill_plane: f32,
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
            let parts =
                pieces.iter().flat_map(|(piece, _)| piece.solid_parts().map(|(_, bounds)| bounds));
            let kill_plane = parts.fold(Bounds::EMPTY, Bounds::union).min.y - KILL_PLANE_DEPTH;
            Ok(Self {
                pieces,
                collision: OnceLock::new(),
                navmeshes: Cache::default(),
                tile_meshes,
                kill_plane,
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
