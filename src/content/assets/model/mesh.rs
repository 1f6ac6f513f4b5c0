//! Reads meshes, converting them to one vertex layout and to indexed lists.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::document::Document;
use super::document::accessor::Elements;

#[derive(Clone, Debug)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    /// Whether any primitive has joint weights.
    pub has_weights: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    Points,
    Lines,
    Triangles,
}

#[derive(Clone, Debug)]
pub struct Primitive {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    /// Never empty. Every index is within `vertices`.
    pub indices: Vec<u32>,
    pub material: usize,
    /// For each morph target, one delta per vertex.
    pub morphs: Vec<Vec<MorphDelta>>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    /// Zero if the file has no normals, in which case glTF requires flat shading.
    pub normal: [f32; 3],
    pub uvs: [[f32; 2]; 2],
    /// In linear space.
    pub color: [f32; 4],
    /// Indices into the joints of the part's skin. An index with no weight is 0.
    pub joints: [u16; 4],
    /// These sum to 1.
    pub weights: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct MorphDelta {
    pub position: [f32; 3],
    pub normal: [f32; 3],
}

impl Vertex {
    /// The skin slots that move this vertex, with their weights.
    pub fn influences(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.joints
            .map(usize::from)
            .into_iter()
            .zip(self.weights)
            .filter(|(_, weight)| *weight > 0.0)
    }
}

impl Primitive {
    /// How far all the morph targets together can move a vertex along each axis.
    pub(super) fn max_morph_offset(&self, vertex: usize) -> Vec3 {
        self.morphs.iter().map(|deltas| Vec3::from(deltas[vertex].position).abs()).sum()
    }
}

pub(super) fn read_all(
    document: &Document,
    warnings: &mut Vec<String>,
) -> Result<Vec<Mesh>, String> {
    let mut meshes = Vec::new();
    for (index, mesh) in document.root.meshes.iter().enumerate() {
        let name =
            mesh.name.as_ref().map_or(format!("mesh {index}"), |name| format!("mesh `{name}`"));
        let mut warn = |message: &str| warnings.push(format!("{name} {message}"));
        let mut primitives = Vec::new();
        for source in &mesh.primitives {
            let primitive = PrimitiveReader { document, source }.read(&mut warn);
            primitives.extend(primitive.map_err(|error| format!("{name}: {error}"))?);
        }
        let has_weights = mesh.primitives.iter().any(|source| {
            PrimitiveReader { document, source }.find(Semantic::Weights(0)).is_some()
        });
        meshes.push(Mesh { primitives, has_weights });
    }
    Ok(meshes)
}

struct PrimitiveReader<'a> {
    document: &'a Document,
    source: &'a json::mesh::Primitive,
}

impl PrimitiveReader<'_> {
    /// Returns `None` if there is nothing to draw.
    fn read(&self, warn: &mut impl FnMut(&str)) -> Result<Option<Primitive>, String> {
        let Some(positions) = self.find(Semantic::Positions) else { return Ok(None) };
        let default = Vertex { color: [1.0; 4], weights: [1.0, 0.0, 0.0, 0.0], ..Vertex::zeroed() };
        let positions = self.document.floats(positions)?;
        let mut vertices: Vec<_> =
            positions.rows(0.0).map(|position| Vertex { position, ..default }).collect();
        self.fill(&mut vertices, self.find(Semantic::Normals), 0.0, |vertex| &mut vertex.normal)?;
        self.fill(&mut vertices, self.find(Semantic::TexCoords(0)), 0.0, |vertex| {
            &mut vertex.uvs[0]
        })?;
        self.fill(&mut vertices, self.find(Semantic::TexCoords(1)), 0.0, |vertex| {
            &mut vertex.uvs[1]
        })?;
        self.fill(&mut vertices, self.find(Semantic::Colors(0)), 1.0, |vertex| &mut vertex.color)?;
        self.read_weights(&mut vertices, warn)?;

        let mut morphs = Vec::new();
        for target in self.source.targets.iter().flatten() {
            let mut deltas = vec![MorphDelta::zeroed(); vertices.len()];
            self.fill(&mut deltas, target.positions, 0.0, |delta| &mut delta.position)?;
            self.fill(&mut deltas, target.normals, 0.0, |delta| &mut delta.normal)?;
            morphs.push(deltas);
        }
        let material = match self.source.material {
            Some(material) => self.document.get(material).map(|_| material.value())?,
            None => self.document.root.materials.len(),
        };
        let (topology, indices) = self.indices(vertices.len() as u32)?;
        Ok((!indices.is_empty()).then_some(Primitive {
            topology,
            vertices,
            indices,
            material,
            morphs,
        }))
    }

    fn find(&self, semantic: Semantic) -> Option<Index<json::Accessor>> {
        self.source.attributes.get(&Checked::Valid(semantic)).copied()
    }

    fn attribute(
        &self,
        accessor: Index<json::Accessor>,
        count: usize,
    ) -> Result<Elements<f32>, String> {
        let elements = self.document.floats(accessor)?;
        if elements.count() < count {
            return Err("its attributes differ in length; export it again".into());
        }
        Ok(elements)
    }

    fn fill<T, const N: usize>(
        &self,
        items: &mut [T],
        accessor: Option<Index<json::Accessor>>,
        missing: f32,
        field: impl Fn(&mut T) -> &mut [f32; N],
    ) -> Result<(), String> {
        let Some(accessor) = accessor else { return Ok(()) };
        let elements = self.attribute(accessor, items.len())?;
        for (item, row) in items.iter_mut().zip(elements.rows(missing)) {
            *field(item) = row;
        }
        Ok(())
    }

    /// Keeps each vertex's four strongest influences and scales them to sum to 1.
    fn read_weights(
        &self,
        vertices: &mut [Vertex],
        warn: &mut impl FnMut(&str),
    ) -> Result<(), String> {
        let mut sets = Vec::new();
        for set in 0.. {
            let (Some(joints), Some(weights)) =
                (self.find(Semantic::Joints(set)), self.find(Semantic::Weights(set)))
            else {
                break;
            };
            let rows = |accessor| {
                Ok::<Vec<[f32; 4]>, String>(
                    self.attribute(accessor, vertices.len())?.rows(0.0).collect(),
                )
            };
            sets.push((rows(joints)?, rows(weights)?));
        }
        let Some((first_joints, _)) = sets.first() else { return Ok(()) };
        let (mut has_extra_influences, mut has_unweighted, mut influences) =
            (false, false, Vec::new());
        for (index, vertex) in vertices.iter_mut().enumerate() {
            influences.clear();
            influences.extend(
                sets.iter()
                    .flat_map(|(joints, weights)| joints[index].into_iter().zip(weights[index])),
            );
            influences.retain(|(_, weight)| *weight > 0.0);
            influences.sort_by(|a, b| b.1.total_cmp(&a.1));
            has_extra_influences |= influences.len() > 4;
            influences.truncate(4);
            if influences.is_empty() {
                has_unweighted = true;
                influences.push((first_joints[index][0], 1.0));
            }
            let sum: f32 = influences.iter().map(|(_, weight)| weight).sum();
            for (slot, (joint, weight)) in influences.iter().enumerate() {
                (vertex.joints[slot], vertex.weights[slot]) = (*joint as u16, weight / sum);
            }
        }
        if has_extra_influences {
            warn(
                "has vertices with more than four joints, and the weakest are dropped; limit weights to four when exporting",
            );
        }
        if has_unweighted {
            warn(
                "has vertices with no weight, which follow their first joint; paint them a weight",
            );
        }
        Ok(())
    }

    /// Strips, fans and loops become plain lists.
    fn indices(&self, vertex_count: u32) -> Result<(Topology, Vec<u32>), String> {
        let mut list = match self.source.indices {
            Some(accessor) => self.document.integers(accessor)?,
            None => (0..vertex_count).collect(),
        };
        if list.iter().any(|&index| index >= vertex_count) {
            return Err("an index is past its last vertex; export it again".into());
        }
        let Checked::Valid(mode) = self.source.mode else {
            return Err("its primitive mode is unknown; export it as triangles".into());
        };
        if mode == Mode::LineLoop {
            list.extend(list.first().copied());
        }
        let strip_triangle =
            |(n, window): (usize, &[u32])| [window[0], window[1 + n % 2], window[2 - n % 2]];
        Ok(match mode {
            Mode::Points => (Topology::Points, list),
            Mode::Lines => (Topology::Lines, list[..list.len() / 2 * 2].to_vec()),
            Mode::LineLoop | Mode::LineStrip => {
                (Topology::Lines, list.windows(2).flatten().copied().collect())
            }
            Mode::Triangles => (Topology::Triangles, list[..list.len() / 3 * 3].to_vec()),
            Mode::TriangleStrip => (
                Topology::Triangles,
                list.windows(3).enumerate().flat_map(strip_triangle).collect(),
            ),
            Mode::TriangleFan => (
                Topology::Triangles,
                list.windows(2)
                    .skip(1)
                    .flat_map(|window| [window[0], window[1], list[0]])
                    .collect(),
            ),
        })
    }
}
