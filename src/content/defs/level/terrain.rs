//! What the fight needs from a level's model: colliders and a navigation mesh.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use crate::content::Model;
use crate::content::model::Topology;
use crate::math::Bounds;
use crate::physics::{Collider, Navmesh};

/// How far below the lowest ground a fighter may fall before it is lost, in metres.
const DEEPEST_FALL: f32 = 20.0;

pub struct Terrain {
    /// What stops blades, shots, sight and the camera.
    pub solid: Collider,
    /// What stops fighters: the same, and the barriers.
    pub walls: Collider,
    navmesh: OnceLock<Option<Navmesh>>,
    /// By joint: whether the part that it holds is left out of the picture.
    pub hidden: Arc<[bool]>,
    pub kill_plane: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Scenery,
    Collision,
    Barrier,
}

impl Terrain {
    /// Nodes named `collision…` stand in for all that is drawn, if there are any.
    pub fn build(model: &Model) -> Result<Self, String> {
        let mut roles: Vec<Role> = Vec::new();
        for (joint, name) in model.skeleton.names().iter().enumerate() {
            roles.push(match name.to_lowercase() {
                name if name.starts_with("collision") => Role::Collision,
                name if name.starts_with("barrier") => Role::Barrier,
                _ => model.skeleton.parent(joint).map_or(Role::Scenery, |parent| roles[parent]),
            });
        }
        let triangles = |role| triangles(model, |joint| roles[joint] == role);
        let mut solid = triangles(Role::Collision);
        if solid.is_empty() {
            solid = triangles(Role::Scenery);
        }
        let walls = [solid.clone(), triangles(Role::Barrier)].concat();
        Ok(Self {
            solid: Collider::new(&solid)?,
            walls: Collider::new(&walls)?,
            navmesh: OnceLock::new(),
            hidden: roles.iter().map(|role| *role != Role::Scenery).collect(),
            kill_plane: Bounds::around(walls.into_iter().flatten()).min.y - DEEPEST_FALL,
        })
    }

    /// It is slow to build, so only a level that is played gets one. Where none can be built,
    /// fighters walk straight at their goal.
    pub fn navmesh(&self) -> Option<&Navmesh> {
        let build = || {
            let triangles: Vec<_> =
                self.walls.mesh().triangles().map(|own| [own.a, own.b, own.c]).collect();
            Navmesh::build(&triangles)
        };
        self.navmesh.get_or_init(build).as_ref()
    }

    /// Whether the walk from one place to another passes through any of these barriers.
    pub fn route_crosses<'a>(
        &self,
        from: Vec3,
        to: Vec3,
        barriers: impl IntoIterator<Item = &'a Collider>,
    ) -> bool {
        let corners = self.navmesh().and_then(|navmesh| navmesh.corners(from, to));
        let route: Vec<Vec3> =
            [from].into_iter().chain(corners.unwrap_or_default()).chain([to]).collect();
        barriers.into_iter().any(|barrier| {
            route.windows(2).any(|leg| barrier.is_between(leg[0] + Vec3::Y, leg[1] + Vec3::Y))
        })
    }

    /// Whether a walk from `from` can end within so many metres of `to`. With no navigation mesh,
    /// any place on the ground is taken to be in reach.
    pub fn connects(&self, from: Vec3, to: Vec3, within: f32) -> bool {
        match self.navmesh() {
            Some(navmesh) => navmesh.connects(from, to, within),
            None => self.walls.cast_ray(to + Vec3::Y * within, Vec3::NEG_Y, 2.0 * within).is_some(),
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
