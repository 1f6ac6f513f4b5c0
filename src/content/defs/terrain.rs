//! A level's collision geometry and navigation mesh, built from its model.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use crate::content::Model;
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
    /// For each joint, whether its mesh is hidden.
    pub hidden: Arc<[bool]>,
    pub kill_plane: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum NodeRole {
    Scenery,
    Collision,
    Barrier,
}

impl Terrain {
    /// If any nodes are named `collision…`, they replace the visible meshes as collision geometry.
    pub fn build(model: &Model) -> Result<Self, String> {
        let mut roles: Vec<NodeRole> = Vec::new();
        for (joint, name) in model.skeleton.names().iter().enumerate() {
            roles.push(match name.to_lowercase() {
                name if name.starts_with("collision") => NodeRole::Collision,
                name if name.starts_with("barrier") => NodeRole::Barrier,
                _ => model.skeleton.parent(joint).map_or(NodeRole::Scenery, |parent| roles[parent]),
            });
        }
        let triangles = |role| triangles(model, |joint| roles[joint] == role);
        let mut solid = triangles(NodeRole::Collision);
        if solid.is_empty() {
            solid = triangles(NodeRole::Scenery);
        }
        let blocking = [solid.clone(), triangles(NodeRole::Barrier)].concat();
        Ok(Self {
            solid: Collider::new(&solid)?,
            movement_collider: Collider::new(&blocking)?,
            navmesh: OnceLock::new(),
            hidden: roles.iter().map(|role| *role != NodeRole::Scenery).collect(),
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

fn triangles(model: &Model, is_wanted: impl Fn(usize) -> bool) -> Vec<[Vec3; 3]> {
    let (joints, morphs) = (model.skeleton.rest_matrices(), &model.skeleton.rest().morph_weights);
    let mut triangles = Vec::new();
    for part in model.parts.iter().filter(|part| is_wanted(part.joint)) {
        let is_mirrored = joints[part.joint].matrix3.determinant() < 0.0;
        let primitives = model.meshes[part.mesh].primitives.iter();
        for primitive in primitives.filter(|primitive| primitive.topology == Topology::Triangles) {
            let positions: Vec<Vec3> = model.positions(part, primitive, joints, morphs).collect();
            for &[a, b, c] in primitive.indices.as_chunks().0 {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
                triangles.push(corners.map(|index| positions[index as usize]));
            }
        }
    }
    triangles.retain(|[a, b, c]| (b - a).cross(c - a).try_normalize().is_some());
    triangles
}
