//! The collision shapes of a model, which all its copies share. Each is built on first use.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::layout::NodeRoles;
use super::{Blocks, Piece};
use crate::content::model::{ModelPart, Topology};
use crate::content::{Loader, Model};
use crate::math::Bounds;
use crate::physics::Layers;
use crate::physics::collision::{Instance, Shape};
use crate::physics::navmesh::Cache;

/// A mesh, its skin, and the bits of its morph weights.
type ShapeKey = (usize, Option<usize>, Vec<u32>);

pub struct ModelCollider {
    model: Arc<Model>,
    shapes: Cache<ShapeKey, Option<Shape>>,
    /// One for each joint, to leave a rigid mesh in its own space.
    identities: Vec<Affine3A>,
}

impl ModelCollider {
    pub(super) fn load(loader: &mut Loader, model: &Arc<Model>) -> Option<Arc<Self>> {
        let make = || {
            let identities = vec![Affine3A::IDENTITY; model.skeleton.len()];
            Ok(Self { model: model.clone(), shapes: Cache::default(), identities })
        };
        loader.derived_asset(&format!("collider {}", model.id), make).ok()
    }

    /// The solid parts in a pose, each with its joint. A skinned part keeps its rest pose.
    pub fn instances(
        &self,
        roles: &NodeRoles,
        joints: &[Affine3A],
        transform: Affine3A,
    ) -> impl Iterator<Item = (usize, Instance)> {
        self.model.parts.iter().filter_map(move |part| {
            let layers = match roles.blocks[part.joint] {
                Blocks::Nothing => return None,
                Blocks::Bodies => Layers::BODIES,
                Blocks::Everything => Layers::ALL,
            };
            let placement =
                if part.skin.is_some() { transform } else { transform * part.transform(joints) };
            Some((
                part.joint,
                Instance::new(self.shape(part).as_ref().as_ref()?, placement, layers)?,
            ))
        })
    }

    fn shape(&self, part: &ModelPart) -> Arc<Option<Shape>> {
        let skeleton = &self.model.skeleton;
        let weights = skeleton.rest().morph_weights[skeleton.morphs(part.joint)].iter();
        let key = (part.mesh, part.skin, weights.map(|weight| weight.to_bits()).collect());
        self.shapes.get_or_make(key, || {
            let joints =
                if part.skin.is_some() { skeleton.rest_matrices() } else { &self.identities };
            let (vertices, indices) = triangle_mesh(&self.model, &part.without_instance(), joints);
            Shape::new(vertices, indices)
        })
    }
}

impl Piece {
    /// Each with its bounds in the level.
    pub(super) fn solid_parts(&self) -> impl Iterator<Item = (&ModelPart, Bounds)> {
        let solid =
            self.model.parts.iter().filter(|part| self.roles.blocks[part.joint] != Blocks::Nothing);
        let joints = self.model.skeleton.rest_matrices();
        solid.map(|part| (part, part.loose_bounds(joints).transformed(&self.transform)))
    }
}

/// A part's vertices and triangles.
pub(super) fn triangle_mesh(
    model: &Model,
    part: &ModelPart,
    joints: &[Affine3A],
) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let primitives = model.meshes[part.mesh].primitives.iter();
    for primitive in primitives.filter(|primitive| primitive.topology == Topology::Triangles) {
        let first = vertices.len() as u32;
        let triangles = primitive.indices.as_chunks::<3>().0.iter();
        indices.extend(triangles.map(|corners| corners.map(|corner| first + corner)));
        vertices.extend(model.positions(
            part,
            primitive,
            joints,
            &model.skeleton.rest().morph_weights,
        ));
    }
    (vertices, indices)
}
