//! A glTF file as the game uses it: one skeleton, with meshes, materials and clips.

mod accessor;
mod clips;
mod compression;
#[cfg(test)]
mod damage_tests;
mod document;
mod file;
#[cfg(test)]
pub mod fixture;
mod image_length;
mod lamps;
mod layout;
mod limits;
mod material;
mod mesh;
mod nodes;
mod prune;
mod quaternion_filter;
mod repack;
#[cfg(test)]
mod repack_tests;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

pub use file::ModelReader;
pub use lamps::{Beam, Lamp};
pub use material::{AlphaMode, Material, TextureSlot, Wrap};
pub use mesh::{Mesh, Primitive, Topology, Vertex};
pub use repack::Repacked;

use crate::anim::{Clip, Skeleton};
use crate::content::Image;
use crate::math::Bounds;
use document::Document;

/// Reads a file that a `.gltf` names, relative to that `.gltf`.
pub type ReadBeside<'a> = dyn FnMut(&str) -> Result<Cow<'static, [u8]>, String> + 'a;

#[derive(Clone, Debug)]
pub struct Model {
    /// A hash of the model's files, under which the renderer keeps its copy.
    pub id: u64,
    pub skeleton: Arc<Skeleton>,
    /// Each joint's node index in the file.
    pub node_indices: Vec<usize>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    /// What the file's scene shows.
    pub parts: Vec<Part>,
    pub lamps: Vec<Lamp>,
    /// The last is glTF's default, for primitives that name none.
    pub materials: Vec<Material>,
    pub clips: Vec<Clip>,
    /// What was wrong with the file but could be worked round.
    pub warnings: Vec<String>,
}

/// A mesh placed by a joint or, if it has a skin, by the skin's joints alone.
#[derive(Clone, Debug)]
pub struct Part {
    /// The node that holds the mesh, and its morph weights.
    pub joint: usize,
    pub mesh: usize,
    pub skin: Option<usize>,
    /// For each joint that moves the part, a box round what it moves, in that joint's space.
    extents: Vec<(usize, Bounds)>,
}

/// Parallel arrays, indexed by [`Vertex::joints`].
#[derive(Clone, Debug)]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_binds: Vec<Affine3A>,
}

impl Model {
    /// The error says what is wrong with the file and how to mend it.
    pub fn parse(bytes: &[u8], read_beside: &mut ReadBeside) -> Result<Self, String> {
        let mut document = Document::open(bytes, read_beside)?;
        let mut warnings = Vec::new();
        let materials = material::read_all(&mut document, read_beside, &mut warnings)?;
        let meshes = mesh::read_all(&document, &mut warnings)?;
        let tree = nodes::Tree::read(&document, &meshes)?;
        let skins = tree.skins(&document)?;
        let parts = tree.parts(&document, &meshes, &skins, &mut warnings)?;
        let lamps = lamps::read_all(&document, tree.shown(&document)?, &mut warnings);
        let clips = clips::read_all(&document, &tree, &mut warnings)?;
        warnings.sort();
        warnings.dedup();
        let nodes::Tree { skeleton, node_indices, .. } = tree;
        let (id, skeleton) = (document.hash, Arc::new(skeleton));
        Ok(Self {
            id,
            skeleton,
            node_indices,
            meshes,
            skins,
            parts,
            lamps,
            materials,
            clips,
            warnings,
        })
    }

    /// Where a primitive's vertices are, morphed and skinned on the CPU.
    pub fn positions<'a>(
        &'a self,
        part: &'a Part,
        primitive: &'a Primitive,
        joints: &'a [Affine3A],
        morph_weights: &'a [f32],
    ) -> impl Iterator<Item = Vec3> + 'a {
        let morph_weights = &morph_weights[self.skeleton.morphs(part.joint)];
        primitive.vertices.iter().enumerate().map(move |(index, vertex)| {
            let morphs = primitive.morphs.iter().zip(morph_weights);
            let morphed =
                morphs.map(|(deltas, weight)| Vec3::from(deltas[index].position) * weight);
            let position = Vec3::from(vertex.position) + morphed.sum::<Vec3>();
            let Some(skin) = part.skin.map(|skin| &self.skins[skin]) else {
                return joints[part.joint].transform_point3(position);
            };
            let moved = |(slot, weight): (usize, f32)| {
                let bound = skin.inverse_binds[slot].transform_point3(position);
                joints[skin.joints[slot]].transform_point3(bound) * weight
            };
            vertex.influences().map(moved).sum()
        })
    }

    /// The exact box round every vertex in a pose.
    pub fn bounds(&self, joints: &[Affine3A], morph_weights: &[f32]) -> Bounds {
        Bounds::around(self.parts.iter().flat_map(|part| {
            let primitives = self.meshes[part.mesh].primitives.iter();
            primitives
                .flat_map(move |primitive| self.positions(part, primitive, joints, morph_weights))
        }))
    }

    /// A copy with `image` as the base colour map of every material.
    pub fn wearing(&self, image: &Arc<Image>) -> Self {
        let mut copy = Self { id: self.id.rotate_left(1) ^ image.id, ..self.clone() };
        for material in &mut copy.materials {
            let (image, uv_transform) = (image.clone(), glam::Affine2::IDENTITY);
            material.base_color_map = Some(match material.base_color_map.take() {
                Some(own) => TextureSlot { image, ..own },
                None => TextureSlot {
                    image,
                    uv_set: 0,
                    uv_transform,
                    wrap: [Wrap::Repeat; 2],
                    nearest: false,
                },
            });
        }
        copy
    }

    pub fn rest_bounds(&self) -> Bounds {
        self.bounds(self.skeleton.rest_matrices(), &self.skeleton.rest().morph_weights)
    }
}

impl Part {
    /// A cheap box that holds the part in any pose, with morph weights from 0 to 1.
    pub fn loose_bounds(&self, joints: &[Affine3A]) -> Bounds {
        let boxes = self.extents.iter().map(|(joint, extent)| extent.transformed(&joints[*joint]));
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }
}
