//! A glTF file as the game uses it: one skeleton, with meshes, materials and clips.

mod bind_pose;
mod block_out;
mod clips;
mod convert;
mod document;
mod height_field;
mod images;
mod instances;
mod lights;
mod material;
mod mesh;
mod mesh_reader;
mod nodes;
mod reader;
mod repack;
#[cfg(test)]
mod tests;
mod texture_slot;
mod visibility;
mod weights;

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

pub use block_out::BlockOut;
pub use convert::ModelNotes;
pub use height_field::HeightField;
pub use lights::{LightKind, PunctualLight};
pub use material::{AlphaMode, Material, Texture};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use mesh::{Mesh, Primitive, Topology, Vertex};
pub use reader::ModelReader;
pub use repack::RepackedModel;
#[cfg(test)]
pub use tests::fixture;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use texture_slot::{Sampler, TextureSlot, Wrap};

use crate::anim::{Clip, Skeleton};
use crate::content::{Files, Footprint, Image};
use crate::math::Bounds;
use document::{Document, DocumentHeader};

/// Reads an external buffer or image, by its path relative to the `.gltf` file.
pub type ReadExternal<'a> = dyn FnMut(&str) -> Result<Cow<'static, [u8]>, String> + 'a;

#[derive(Clone, Debug)]
pub struct Model {
    /// A hash of the model's files. The renderer uses it as a cache key.
    pub id: u64,
    pub skeleton: Arc<Skeleton>,
    /// Each joint's node index in the file.
    pub node_indices: Vec<usize>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    /// The mesh instances in the file's scene. Those that can never be seen are left out, unless
    /// a level would take them for collision.
    pub parts: Vec<ModelPart>,
    pub lights: Vec<PunctualLight>,
    /// The last one is glTF's default material, for primitives that have none.
    pub materials: Vec<Material>,
    pub clips: Vec<Clip>,
    /// Problems in the file that did not prevent it from loading.
    pub warnings: Vec<String>,
}

/// An instance of a mesh. A rigid one follows its joint, and a skinned one follows only the skin's
/// joints.
#[derive(Clone, Debug)]
pub struct ModelPart {
    /// The node that holds the mesh, and its morph weights.
    pub joint: usize,
    pub mesh: usize,
    pub skin: Option<usize>,
    /// For a GPU instance, its transform in the joint's space.
    pub instance: Option<Affine3A>,
    /// For each joint that influences the part, the bounds of the influenced vertices in joint
    /// space.
    joint_bounds: Vec<(usize, Bounds)>,
}

/// Parallel arrays, indexed by [`Vertex::joints`].
#[derive(Clone, Debug)]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_binds: Vec<Affine3A>,
}

/// A model's place in a game. Its large images are read again from there when they are needed.
#[derive(Clone, Copy)]
pub struct ModelPath<'a> {
    pub files: &'a Files,
    pub path: &'a str,
}

/// A model whose JSON has been read, and nothing else.
pub struct ModelHeader {
    document: DocumentHeader,
    hash: u64,
}

impl ModelHeader {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let (raw, binary_chunk) = document::parse_json(bytes)?;
        let document = DocumentHeader::new(raw, binary_chunk)?;
        Ok(Self { document, hash: xxhash_rust::xxh3::xxh3_64(bytes) })
    }

    /// What [`Self::decode`] will allocate, apart from images.
    pub fn footprint(&self) -> Footprint {
        Footprint::resident(self.document.decoded_bytes())
    }

    /// Opens its images, and decodes nothing. Those that cannot be opened are left out.
    pub fn images(self, read_external: &mut ReadExternal, path: ModelPath) -> Vec<Arc<Image>> {
        let images = Document::new(self.document.without_compressed_views(), 0, read_external)
            .and_then(|mut document| images::read_all(&mut document, read_external, Some(path)));
        images.into_iter().flatten().flatten().collect()
    }

    /// Decodes everything but the pixels of its images.
    pub fn decode(
        self,
        read_external: &mut ReadExternal,
        path: Option<ModelPath>,
    ) -> Result<Model, String> {
        let mut document = Document::new(self.document, self.hash, read_external)?;
        let mut warnings = document::support::warnings(&document.raw);
        let images = images::read_all(&mut document, read_external, path)?;
        let materials = material::read_all(&document, images, &mut warnings)?;
        let meshes = mesh_reader::read_all(&document, &materials, &mut warnings)?;
        let tree = nodes::NodeTree::read(&document, &meshes, &mut warnings)?;
        let skins = tree.skins(&document)?;
        let parts = tree.parts(&document, &meshes, &skins, &mut warnings)?;
        let seen = tree.scene_nodes(&document)?.filter(|(joint, _)| tree.can_be_seen[*joint]);
        let lights = lights::read_all(&document, seen, &mut warnings);
        let clips = clips::read_all(&document, &tree, &mut warnings)?;
        warnings.sort();
        warnings.dedup();
        let nodes::NodeTree { mut skeleton, node_indices, .. } = tree;
        skeleton.binding = bind_pose::binding(&skeleton, &parts, &skins, &clips);
        let (id, skeleton) = (document.hash, Arc::new(skeleton));
        Ok(Model {
            id,
            skeleton,
            node_indices,
            meshes,
            skins,
            parts,
            lights,
            materials,
            clips,
            warnings,
        })
    }
}

impl Model {
    /// Parses a `.glb` or `.gltf` file. The error says what is wrong and how to fix it.
    pub fn parse(bytes: &[u8], read_external: &mut ReadExternal) -> Result<Self, String> {
        ModelHeader::read(bytes)?.decode(read_external, None)
    }

    /// The textures of its materials, with repeats.
    pub fn textures(&self) -> impl Iterator<Item = Texture> {
        self.materials.iter().flat_map(Material::textures)
    }

    /// Each image that its materials use, once.
    pub fn images(&self) -> impl Iterator<Item = Arc<Image>> {
        let mut seen = HashSet::new();
        self.textures().map(|it| it.image).filter(move |image| seen.insert(Arc::as_ptr(image)))
    }

    /// A primitive's vertex positions, morphed and skinned on the CPU.
    pub fn positions<'a>(
        &'a self,
        part: &'a ModelPart,
        primitive: &'a Primitive,
        joints: &'a [Affine3A],
        morph_weights: &'a [f32],
    ) -> impl Iterator<Item = Vec3> + 'a {
        let morph_weights = &morph_weights[self.skeleton.morphs(part.joint)];
        let rigid = part.transform(joints);
        primitive.vertices.iter().enumerate().map(move |(index, vertex)| {
            let morphs = primitive.morphs.iter().zip(morph_weights);
            let morphed =
                morphs.map(|(deltas, weight)| Vec3::from(deltas[index].position) * weight);
            let position = Vec3::from(vertex.position) + morphed.sum::<Vec3>();
            let Some(skin) = part.skin.map(|skin| &self.skins[skin]) else {
                return rigid.transform_point3(position);
            };
            let weighted_position = |(slot, weight): (usize, f32)| {
                let in_joint_space = skin.inverse_binds[slot].transform_point3(position);
                joints[skin.joints[slot]].transform_point3(in_joint_space) * weight
            };
            primitive.influences(index).map(weighted_position).sum()
        })
    }

    /// The parts that a pose shows.
    pub fn visible_parts(&self, morph_weights: &[f32]) -> impl Iterator<Item = &ModelPart> {
        self.parts.iter().filter(|part| self.skeleton.is_visible(part.joint, morph_weights))
    }

    /// Its nodes and GPU instances, each of which has a transform.
    pub fn transform_count(&self) -> usize {
        self.skeleton.len() + self.parts.iter().filter(|part| part.instance.is_some()).count()
    }

    /// The exact bounds of all visible vertices in a pose.
    pub fn bounds(&self, joints: &[Affine3A], morph_weights: &[f32]) -> Bounds {
        Bounds::from_points(self.visible_parts(morph_weights).flat_map(|part| {
            let primitives = self.meshes[part.mesh].primitives.iter();
            primitives
                .flat_map(move |primitive| self.positions(part, primitive, joints, morph_weights))
        }))
    }

    /// A copy with `image` as the base colour map of every material.
    pub fn with_base_color_map(&self, image: &Arc<Image>) -> Self {
        let mut copy = Self { id: self.id.rotate_left(1) ^ image.id, ..self.clone() };
        for material in &mut copy.materials {
            let image = image.clone();
            material.base_color_map = Some(match material.base_color_map.take() {
                Some(slot) => TextureSlot { image, ..slot },
                None => TextureSlot::new(image, Wrap::Repeat),
            });
        }
        copy
    }

    pub fn rest_bounds(&self) -> Bounds {
        self.bounds(self.skeleton.rest_matrices(), &self.skeleton.rest().morph_weights)
    }
}

impl ModelPart {
    /// Where a rigid part's mesh is in a pose.
    pub fn transform(&self, joints: &[Affine3A]) -> Affine3A {
        self.instance.map_or(joints[self.joint], |instance| joints[self.joint] * instance)
    }

    /// The same mesh at its joint, which all the GPU instances of a node have in common.
    pub fn without_instance(&self) -> Self {
        Self { instance: None, joint_bounds: Vec::new(), ..*self }
    }

    /// Conservative bounds that are cheap to compute. They hold for morph weights from 0 to 1.
    pub fn loose_bounds(&self, joints: &[Affine3A]) -> Bounds {
        let boxes =
            self.joint_bounds.iter().map(|(joint, bounds)| bounds.transformed(&joints[*joint]));
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }
}
