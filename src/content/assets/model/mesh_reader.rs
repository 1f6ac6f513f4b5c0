//! Reads meshes, converting them to one vertex layout and to indexed lists.

use bytemuck::Zeroable;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::document::Document;
use super::document::accessor::Elements;
use super::mesh::MorphDelta;
use super::{Material, Mesh, Primitive, Topology, Vertex, weights};

pub(super) fn read_all(
    document: &Document,
    materials: &[Material],
    warnings: &mut Vec<String>,
) -> Result<Vec<Mesh>, String> {
    let mut meshes = Vec::new();
    for (index, mesh) in document.root.meshes.iter().enumerate() {
        let name =
            mesh.name.as_ref().map_or(format!("mesh {index}"), |name| format!("mesh `{name}`"));
        let mut warn = |message: &str| warnings.push(format!("{name} {message}"));
        let mut primitives = Vec::new();
        let mut has_weights = false;
        for source in &mesh.primitives {
            let mut reader = PrimitiveReader { document, source, warn: &mut warn };
            has_weights |= reader.find(Semantic::Weights(0)).is_some();
            primitives.extend(reader.read(materials).map_err(|error| format!("{name}: {error}"))?);
        }
        meshes.push(Mesh { primitives, has_weights });
    }
    Ok(meshes)
}

struct PrimitiveReader<'a> {
    document: &'a Document,
    source: &'a json::mesh::Primitive,
    warn: &'a mut dyn FnMut(&str),
}

impl PrimitiveReader<'_> {
    /// Returns `None` if there is nothing to draw.
    fn read(&mut self, materials: &[Material]) -> Result<Option<Primitive>, String> {
        let Some(positions) = self.find(Semantic::Positions) else { return Ok(None) };
        let material = match self.source.material {
            Some(material) => self.document.get(material).map(|_| material.value())?,
            None => self.document.root.materials.len(),
        };
        let default = Vertex { color: [1.0; 4], weights: [1.0, 0.0, 0.0, 0.0], ..Vertex::zeroed() };
        let positions = self.document.floats(positions)?;
        let vertices = positions.rows(0.0).map(|position| Vertex { position, ..default }).collect();
        let mut primitive = Primitive { vertices, material, ..Primitive::default() };
        let (vertices, count) = (&mut primitive.vertices, positions.count());
        let (normals, colors) = (self.find(Semantic::Normals), self.find(Semantic::Colors(0)));
        self.fill(vertices, normals, "normals", 0.0, |vertex| &mut vertex.normal)?;
        self.fill(vertices, colors, "colours", 1.0, |vertex| &mut vertex.color)?;
        primitive.extra_influences =
            weights::assign(&self.weight_sets(count)?, vertices, self.warn);
        self.read_uvs(&mut primitive, &materials[material])?;
        for target in self.source.targets.iter().flatten() {
            let mut deltas = vec![MorphDelta::zeroed(); count];
            self.fill(&mut deltas, target.positions, "morph targets", 0.0, |it| &mut it.position)?;
            self.fill(&mut deltas, target.normals, "morph targets", 0.0, |it| &mut it.normal)?;
            primitive.morphs.push(deltas);
        }
        // glTF says to ignore tangents that come without normals.
        if materials[material].normal_map.is_some() && normals.is_some() {
            self.read_tangents(&mut primitive)?;
        }
        (primitive.topology, primitive.indices) = self.indices(count as u32)?;
        Ok(Some(primitive).filter(|primitive| !primitive.indices.is_empty()))
    }

    fn read_uvs(&mut self, primitive: &mut Primitive, material: &Material) -> Result<(), String> {
        let Primitive { vertices, extra_uvs, .. } = primitive;
        for (slot, &set) in material.uv_sets.iter().enumerate() {
            let accessor = self.find(Semantic::TexCoords(set));
            if accessor.is_none() {
                if material.maps().iter().any(|(map, _)| map.is_some_and(|it| it.uv_slot == slot)) {
                    (self.warn)(&format!(
                        "has no TEXCOORD_{set}, so a texture of its material shows as one colour; export it with its UV maps"
                    ));
                }
            } else if slot < 2 {
                self.fill(vertices, accessor, "UVs", 0.0, |vertex| &mut vertex.uvs[slot])?;
            } else {
                extra_uvs.resize(vertices.len(), Default::default());
                self.fill(extra_uvs, accessor, "UVs", 0.0, |uvs| &mut uvs[slot - 2])?;
            }
        }
        Ok(())
    }

    fn read_tangents(&mut self, primitive: &mut Primitive) -> Result<(), String> {
        let Some(accessor) = self.find(Semantic::Tangents) else { return Ok(()) };
        let mut tangents = vec![[0.0; 4]; primitive.vertices.len()];
        self.fill(&mut tangents, Some(accessor), "tangents", 1.0, |tangent| tangent)?;
        // Some exporters write only zeros, and then tangents are better generated.
        if tangents.iter().all(|tangent| tangent[..3] == [0.0; 3]) {
            return Ok(());
        }
        let targets = self.source.targets.as_deref().unwrap_or_default();
        if targets.iter().any(|target| target.tangents.is_some()) {
            for target in targets {
                let mut deltas = vec![[0.0; 3]; tangents.len()];
                self.fill(&mut deltas, target.tangents, "morph targets", 0.0, |delta| delta)?;
                primitive.tangent_morphs.push(deltas);
            }
        }
        primitive.tangents = tangents;
        Ok(())
    }

    fn weight_sets(&mut self, count: usize) -> Result<Vec<weights::WeightSet>, String> {
        let mut sets = Vec::new();
        while let Some(joints) = self.find(Semantic::Joints(sets.len() as u32))
            && let Some(weights) = self.find(Semantic::Weights(sets.len() as u32))
        {
            let joints = self.attribute(joints, "joints", count)?.rows(0.0).collect();
            sets.push((joints, self.attribute(weights, "weights", count)?.rows(0.0).collect()));
        }
        Ok(sets)
    }

    fn find(&self, semantic: Semantic) -> Option<Index<json::Accessor>> {
        self.source.attributes.get(&Checked::Valid(semantic)).copied()
    }

    /// Exporters write NaN where they have divided by zero, which should not cost the whole model.
    fn attribute(
        &mut self,
        accessor: Index<json::Accessor>,
        name: &str,
        count: usize,
    ) -> Result<Elements<f32>, String> {
        let (elements, was_repaired) = self.document.repaired_floats(accessor)?;
        if elements.count() < count {
            return Err("its attributes differ in length; export it again".into());
        }
        if was_repaired {
            (self.warn)(&format!(
                "has NaN, infinity or a huge number in its {name}, which is read as 0; fix them and export it again"
            ));
        }
        Ok(elements)
    }

    fn fill<T, const N: usize>(
        &mut self,
        items: &mut [T],
        accessor: Option<Index<json::Accessor>>,
        name: &str,
        missing: f32,
        field: impl Fn(&mut T) -> &mut [f32; N],
    ) -> Result<(), String> {
        let Some(accessor) = accessor else { return Ok(()) };
        let elements = self.attribute(accessor, name, items.len())?;
        for (item, row) in items.iter_mut().zip(elements.rows(missing)) {
            *field(item) = row;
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
