//! Meshes, as indexed lists with one vertex layout.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

#[derive(Clone, Debug)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    /// Whether any primitive has joint weights.
    pub has_weights: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    Points,
    Lines,
    #[default]
    Triangles,
}

/// What few primitives have is kept out of [`Vertex`], in lists that are either empty or have an
/// item for each vertex.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub struct Primitive {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    /// Never empty. Every index is within `vertices`.
    pub indices: Vec<u32>,
    pub material: usize,
    /// For each morph target, one delta per vertex.
    pub morphs: Vec<Vec<MorphDelta>>,
    pub extra_influences: Vec<ExtraInfluences>,
    /// The third and fourth of [`Material::uv_sets`].
    pub extra_uvs: Vec<[[f32; 2]; 2]>,
    /// The file's tangents, if a normal map needs them. The last component is the handedness.
    pub tangents: Vec<[f32; 4]>,
    /// For each morph target, one delta per tangent. Empty if no target moves them.
    pub tangent_morphs: Vec<Vec<[f32; 3]>>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    /// Zero if the file has no normals, in which case glTF requires flat shading.
    pub normal: [f32; 3],
    /// The first two of [`Material::uv_sets`].
    pub uvs: [[f32; 2]; 2],
    /// In linear space.
    pub color: [f32; 4],
    /// Indices into the joints of the part's skin. An index with no weight is 0.
    pub joints: [u16; 4],
    /// These are the four strongest, scaled to sum to 1.
    pub weights: [f32; 4],
}

/// A vertex's fifth to eighth joints. Its first four share the weight that these leave.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ExtraInfluences {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct MorphDelta {
    pub position: [f32; 3],
    pub normal: [f32; 3],
}

impl Vertex {
    /// The four skin slots that move this vertex most, with their weights. [`Primitive::influences`]
    /// gives them all.
    pub fn influences(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.joints
            .map(usize::from)
            .into_iter()
            .zip(self.weights)
            .filter(|(_, weight)| *weight > 0.0)
    }
}

impl Primitive {
    /// The skin slots that move a vertex, with weights that sum to 1.
    pub fn influences(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let ExtraInfluences { joints, weights } =
            self.extra_influences.get(vertex).copied().unwrap_or_default();
        let left = 1.0 - weights.iter().sum::<f32>();
        let extras = joints.map(usize::from).into_iter().zip(weights).filter(|it| it.1 > 0.0);
        self.vertices[vertex].influences().map(move |(slot, it)| (slot, it * left)).chain(extras)
    }

    /// A vertex's texture coordinates in one of [`Material::uv_sets`].
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn uv(&self, vertex: usize, slot: usize) -> [f32; 2] {
        match slot.checked_sub(2) {
            None => self.vertices[vertex].uvs[slot],
            Some(slot) => self.extra_uvs.get(vertex).map_or([0.0; 2], |uvs| uvs[slot]),
        }
    }

    /// Whether any vertex lacks a normal.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn is_flat_shaded(&self) -> bool {
        self.vertices.iter().any(|vertex| vertex.normal == [0.0; 3])
    }

    /// How far all the morph targets together can move a vertex along each axis.
    pub(super) fn max_morph_offset(&self, vertex: usize) -> Vec3 {
        self.morphs.iter().map(|deltas| Vec3::from(deltas[vertex].position).abs()).sum()
    }
}
