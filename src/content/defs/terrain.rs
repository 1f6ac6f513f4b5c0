//! A level's collision geometry and navigation mesh, built from its model.

use std::sync::OnceLock;

use glam::Vec3;

use crate::content::level::{Blocks, Piece};
use crate::content::model::Topology;
use crate::math::Bounds;
use crate::physics::{Collider, Navmesh};

/// The distance from the level's lowest point down to the default kill plane, in metres.
const KILL_PLANE_DEPTH: f32 = 20.0;

pub struct Terrain {
    /// The geometry that stops strikes, shots, line of sight and the camera.
    pub solid: Collider,
    /// The geometry that stops fighters: `solid`, plus the barriers.
    pub movement_collider: Collider,
    navmesh: OnceLock<Option<Navmesh>>,
    pub kill_plane: f32,
}

impl Terrain {
    pub fn build(pieces: &[Piece]) -> Result<Self, String> {
        let triangles = |blocks| -> Vec<_> {
            pieces.iter().flat_map(|piece| triangles(piece, blocks)).collect()
        };
        let solid = triangles(Blocks::Everything);
        let blocking = [solid.clone(), triangles(Blocks::Bodies)].concat();
        Ok(Self {
            solid: Collider::new(&solid)?,
            movement_collider: Collider::new(&blocking)?,
            navmesh: OnceLock::new(),
            kill_plane: Bounds::from_points(blocking.into_iter().flatten()).min.y
                - KILL_PLANE_DEPTH,
        })
    }

    /// The navigation mesh is slow to build, so it is built on first use. If it cannot be built,
    /// fighters walk straight towards their goal.
    pub fn navmesh(&self) -> Option<&Navmesh> {
        let build = || {
            let triangles: Vec<_> = self
                .movement_collider
                .mesh()
                .triangles()
                .map(|triangle| [triangle.a, triangle.b, triangle.c])
                .collect();
            Navmesh::build(&triangles)
        };
        self.navmesh.get_or_init(build).as_ref()
    }

    /// Whether the path from one point to another passes through any of these barriers.
    pub fn route_crosses<'a>(
        &self,
        from: Vec3,
        to: Vec3,
        barriers: impl IntoIterator<Item = &'a Collider>,
    ) -> bool {
        let corners = self.navmesh().and_then(|navmesh| navmesh.find_path(from, to));
        let route: Vec<Vec3> =
            [from].into_iter().chain(corners.unwrap_or_default()).chain([to]).collect();
        barriers.into_iter().any(|barrier| {
            route.windows(2).any(|leg| barrier.blocks_line(leg[0] + Vec3::Y, leg[1] + Vec3::Y))
        })
    }

    /// Whether a path from `from` ends within `within` metres of `to`. Without a navigation mesh,
    /// any point on the ground counts as reachable.
    pub fn connects(&self, from: Vec3, to: Vec3, within: f32) -> bool {
        match self.navmesh() {
            Some(navmesh) => navmesh.is_reachable(from, to, within),
            None => self
                .movement_collider
                .cast_ray(to + Vec3::Y * within, Vec3::NEG_Y, 2.0 * within)
                .is_some(),
        }
    }
}

fn triangles(Piece { model, transform, roles, .. }: &Piece, blocks: Blocks) -> Vec<[Vec3; 3]> {
    let (joints, morphs) = (model.skeleton.rest_matrices(), &model.skeleton.rest().morph_weights);
    let mut triangles = Vec::new();
    for part in model.parts.iter().filter(|part| roles.blocks[part.joint] == blocks) {
        let is_mirrored = (*transform * joints[part.joint]).matrix3.determinant() < 0.0;
        let primitives = model.meshes[part.mesh].primitives.iter();
        for primitive in primitives.filter(|primitive| primitive.topology == Topology::Triangles) {
            let positions: Vec<Vec3> = model
                .positions(part, primitive, joints, morphs)
                .map(|at| transform.transform_point3(at))
                .collect();
            for &[a, b, c] in primitive.indices.as_chunks().0 {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
                triangles.push(corners.map(|index| positions[index as usize]));
            }
        }
    }
    triangles.retain(|[a, b, c]| (b - a).cross(c - a).try_normalize().is_some());
    triangles
}
