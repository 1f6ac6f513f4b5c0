//! Turns polygons into indexed triangles, with their skins and blend shapes.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{DAffine3, DMat4, Vec3};
use serde_json::{Value, json};
use smallvec::SmallVec;
use ufbx::{BlendChannel, BlendShape, Mesh, MeshPart, Node, SkinDeformer};

use super::materials::MaterialTable;
use super::writer::GltfWriter;
use super::{index_of, matrix, vector};
use crate::content::model::convert::to_linear;
use crate::content::model::document::limits::{self, Limit};

/// Triangulating a polygon can take time in proportion to the square of this.
const CORNERS: Limit = Limit::new(4_096, "corners in one polygon");
const MAX_INFLUENCES: usize = 8;
pub const MAX_UV_SETS: usize = 8;

pub fn write_all(
    nodes: &[&Node],
    materials: &mut MaterialTable,
    writer: &mut GltfWriter,
) -> Result<(), String> {
    let (mut written, mut corners) = (HashMap::new(), 0);
    for &node in nodes {
        let Some(mesh) = node.mesh.as_deref().filter(|mesh| mesh.num_triangles > 0) else {
            continue;
        };
        let with_name = |error| format!("mesh `{}`: {error}", node.element.name);
        // Instances share their mesh unless their materials differ.
        let used = Vec::from_iter(node.materials.iter().map(|it| it.element.typed_id));
        let index = match written.entry((mesh.element.typed_id, used)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                corners += mesh.num_indices;
                limits::INDICES.check(corners)?;
                *entry.insert(write_mesh(node, mesh, materials, writer).map_err(with_name)?)
            }
        };
        writer.json["nodes"][index_of(node)]["mesh"] = index.into();
        if let Some(skin) = skin_of(mesh) {
            let skin = write_skin(node, skin, writer).map_err(with_name)?;
            writer.json["nodes"][index_of(node)]["skin"] = skin.into();
        }
    }
    Ok(())
}

/// A mesh's morph targets. Each is the last shape of its channel, without those in between.
pub fn blend_channels(mesh: &Mesh) -> impl Iterator<Item = (&BlendChannel, &BlendShape)> {
    let channels = (&mesh.blend_deformers).into_iter().flat_map(|deformer| &deformer.channels);
    channels.filter_map(|channel| Some((channel, channel.target_shape.as_deref()?)))
}

fn skin_of(mesh: &Mesh) -> Option<&SkinDeformer> {
    (&mesh.skin_deformers).into_iter().find(|skin| !skin.weights.is_empty())
}

/// The skin's joints are its clusters and then the mesh's own node, which unweighted vertices follow.
fn write_skin(node: &Node, skin: &SkinDeformer, writer: &mut GltfWriter) -> Result<usize, String> {
    let clusters = skin.clusters.iter().map(|cluster| {
        (index_of(cluster.bone_node.as_deref().unwrap_or(node)), matrix(&cluster.geometry_to_bone))
    });
    let own = (index_of(node), DAffine3::IDENTITY);
    writer.count_numbers(skin.vertices.len())?;
    let has_unweighted = (0..skin.vertices.len()).any(|vertex| weights_of(skin, vertex).is_empty());
    let (joints, binds): (Vec<_>, Vec<_>) = clusters.chain(has_unweighted.then_some(own)).unzip();
    limits::JOINTS.check(joints.len())?;
    let binds = binds.into_iter().flat_map(|bind| DMat4::from(bind).as_mat4().to_cols_array());
    let binds = writer.floats(&Vec::from_iter(binds), 16)?;
    writer.push("skins", json!({ "joints": joints, "inverseBindMatrices": binds }))
}

/// A vertex's weights, from the strongest to the weakest.
fn weights_of(skin: &SkinDeformer, vertex: usize) -> &[ufbx::SkinWeight] {
    let Some(vertex) = skin.vertices.get(vertex) else { return &[] };
    let (first, count) = (vertex.weight_begin as usize, vertex.num_weights as usize);
    skin.weights.get(first..first + count).unwrap_or_default()
}

fn write_mesh(
    node: &Node,
    mesh: &Mesh,
    materials: &mut MaterialTable,
    writer: &mut GltfWriter,
) -> Result<usize, String> {
    CORNERS.check(mesh.max_face_triangles + 2)?;
    let channels = Vec::from_iter(blend_channels(mesh).take(limits::MORPH_TARGETS.max() + 1));
    limits::MORPH_TARGETS.check(channels.len())?;
    // Exporters often write a colour set that nobody has painted.
    let is_painted = mesh.vertex_color.values.iter().any(|color| color.x + color.y + color.z > 0.0);
    let is_white = mesh.vertex_color.values.iter().all(|color| color.x + color.y + color.z > 2.99);
    let (name, mut primitives) = (&*node.element.name, Vec::new());
    for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
        let source = node.materials.get(part.index as usize).map(|material| &**material);
        let material = materials.write(source, mesh, writer)?;
        // Beside a texture, vertex colours are masks for the author's own shaders.
        let has_colors = mesh.vertex_color.exists && is_painted && !material.is_textured;
        if material.is_textured && is_painted && !is_white {
            writer.warn(format!(
                "mesh `{name}` has a colour texture, so its vertex colours are left out"
            ));
        }
        let triangles = Triangles::of(mesh, part, has_colors)?;
        if triangles.indices.is_empty() {
            continue;
        }
        let mut primitive = json!({
            "attributes": triangles.write_attributes(writer)?,
            "indices": writer.indices(&triangles.indices)?,
            "material": material.index,
        });
        if !channels.is_empty() {
            let targets = channels.iter().map(|(_, shape)| triangles.write_target(shape, writer));
            primitive["targets"] = targets.collect::<Result<Vec<_>, _>>()?.into();
        }
        primitives.push(primitive);
    }
    let mut entry = json!({ "name": name, "primitives": primitives });
    if !channels.is_empty() {
        entry["weights"] = channels.iter().map(|(channel, _)| or_zero(channel.weight)).collect();
        let names = Vec::from_iter(channels.iter().map(|(channel, _)| &*channel.element.name));
        entry["extras"] = json!({ "targetNames": names });
    }
    if channels.iter().any(|(channel, _)| channel.keyframes.len() > 1) {
        writer.warn(format!("mesh `{name}` has in-between blend shapes, which are left out"));
    }
    if skin_of(mesh).is_some_and(|skin| skin.max_weights_per_vertex > MAX_INFLUENCES) {
        writer.warn(format!(
            "mesh `{name}` has vertices with more than eight joints, and the weakest are dropped"
        ));
    }
    writer.push("meshes", entry)
}

/// Exporters leave NaN in the normals and UVs of polygons that have no area.
fn or_zero(value: f64) -> f32 {
    if value.abs() < 1e9 { value as f32 } else { 0.0 }
}

/// The polygons that have one material. FBX gives attributes to each corner of a polygon, so
/// corners that agree in all of them become one vertex.
struct Triangles<'a> {
    mesh: &'a Mesh,
    has_colors: bool,
    /// For each vertex, the first of its corners.
    corners: Vec<usize>,
    indices: Vec<u32>,
}

impl<'a> Triangles<'a> {
    fn of(mesh: &'a Mesh, part: &MeshPart, has_colors: bool) -> Result<Self, String> {
        let mut triangles = Self { mesh, has_colors, corners: Vec::new(), indices: Vec::new() };
        let (mut known, mut polygon) = (HashMap::new(), vec![0; 3 * mesh.max_face_triangles]);
        for face in part.face_indices.iter().map(|&face| mesh.faces[face as usize]) {
            if face.num_indices < 3 {
                continue;
            }
            let count = 3 * mesh.triangulate_face(&mut polygon, face) as usize;
            for corner in polygon[..count].iter().map(|&corner| corner as usize) {
                let next = triangles.corners.len() as u32;
                let index = *known.entry(triangles.key(corner)).or_insert(next);
                if index == next {
                    triangles.corners.push(corner);
                }
                triangles.indices.push(index);
            }
            limits::VERTICES.check(triangles.corners.len())?;
        }
        Ok(triangles)
    }

    fn key(&self, corner: usize) -> (u32, SmallVec<[u32; 10]>) {
        let uvs = self.uv_sets().flat_map(|set| uv(set, corner));
        let numbers = self.normal(corner).into_iter().chain(self.color(corner)).chain(uvs);
        (self.mesh.vertex_indices[corner], numbers.map(f32::to_bits).collect())
    }

    fn uv_sets(&self) -> impl Iterator<Item = &'a ufbx::VertexVec2> + use<'a> {
        self.mesh.uv_sets.iter().take(MAX_UV_SETS).map(|set| &set.vertex_uv)
    }

    fn normal(&self, corner: usize) -> [f32; 3] {
        let normals = &self.mesh.vertex_normal;
        let normal = value_at(&normals.values, &normals.indices, corner);
        vector(normal).normalize_or(glam::DVec3::Y).as_vec3().to_array()
    }

    fn color(&self, corner: usize) -> [f32; 3] {
        if !self.has_colors {
            return [1.0; 3];
        }
        let colors = &self.mesh.vertex_color;
        let color = value_at(&colors.values, &colors.indices, corner);
        [color.x, color.y, color.z].map(|value| to_linear(or_zero(value).clamp(0.0, 1.0)))
    }

    /// Each vertex's index in the FBX mesh, by which positions, weights and shapes are stored.
    fn points(&self) -> impl Iterator<Item = usize> {
        self.corners.iter().map(|&corner| self.mesh.vertex_indices[corner] as usize)
    }

    fn column<const N: usize>(&self, value: impl Fn(usize) -> [f32; N]) -> Vec<f32> {
        self.corners.iter().flat_map(|&corner| value(corner)).collect()
    }

    fn write_attributes(&self, writer: &mut GltfWriter) -> Result<Value, String> {
        let mesh = self.mesh;
        let position = |corner| {
            vector(value_at(&mesh.vertices, &mesh.vertex_indices, corner)).as_vec3().to_array()
        };
        let mut attributes = json!({
            "POSITION": writer.bounded_floats(&self.column(position), 3)?,
            "NORMAL": writer.floats(&self.column(|corner| self.normal(corner)), 3)?,
        });
        for (index, set) in self.uv_sets().enumerate() {
            let uvs = writer.floats(&self.column(|corner| uv(set, corner)), 2)?;
            attributes[format!("TEXCOORD_{index}")] = uvs.into();
        }
        if self.has_colors {
            attributes["COLOR_0"] =
                writer.floats(&self.column(|corner| self.color(corner)), 3)?.into();
        }
        let Some(skin) = skin_of(mesh) else { return Ok(attributes) };
        let influences = Vec::from_iter(self.points().map(|point| influences(skin, point)));
        let has_second_set = influences.iter().any(|slots| slots[4].1 > 0.0);
        for set in 0..=usize::from(has_second_set) {
            let slots = influences.iter().flat_map(|slots| &slots[4 * set..][..4]);
            let (joints, weights): (Vec<u16>, Vec<f32>) = slots.copied().unzip();
            attributes[format!("JOINTS_{set}")] = writer.joints(&joints)?.into();
            attributes[format!("WEIGHTS_{set}")] = writer.floats(&weights, 4)?.into();
        }
        Ok(attributes)
    }

    fn write_target(&self, shape: &BlendShape, writer: &mut GltfWriter) -> Result<Value, String> {
        let entries = Vec::from_iter(
            self.points().map(|point| ufbx::get_blend_shape_offset_index(shape, point) as usize),
        );
        let deltas = |offsets: &[ufbx::Vec3]| {
            let delta =
                |&entry: &usize| offsets.get(entry).map_or(Vec3::ZERO, |&it| vector(it).as_vec3());
            Vec::from_iter(entries.iter().map(|entry| delta(entry).to_array()))
        };
        let mut target =
            json!({ "POSITION": writer.sparse_vectors(&deltas(&shape.position_offsets))? });
        let normals = deltas(&shape.normal_offsets);
        if normals.iter().any(|normal| *normal != [0.0; 3]) {
            target["NORMAL"] = writer.sparse_vectors(&normals)?.into();
        }
        Ok(target)
    }
}

fn value_at<T: Copy + Default>(values: &[T], indices: &[u32], corner: usize) -> T {
    indices.get(corner).and_then(|&index| values.get(index as usize)).copied().unwrap_or_default()
}

/// FBX counts V from the bottom of an image, and glTF from the top.
fn uv(set: &ufbx::VertexVec2, corner: usize) -> [f32; 2] {
    let uv = value_at(&set.values, &set.indices, corner);
    [or_zero(uv.x), 1.0 - or_zero(uv.y)]
}

/// A vertex's strongest joints, with weights that sum to 1.
fn influences(skin: &SkinDeformer, point: usize) -> [(u16, f32); MAX_INFLUENCES] {
    let mut slots = [(0, 0.0); MAX_INFLUENCES];
    let weights = weights_of(skin, point);
    let total: f64 = weights.iter().take(MAX_INFLUENCES).map(|it| it.weight).sum();
    for (slot, weight) in slots.iter_mut().zip(weights) {
        *slot = (weight.cluster_index as u16, or_zero(weight.weight / total));
    }
    if weights.is_empty() && point < skin.vertices.len() {
        slots[0] = (skin.clusters.len() as u16, 1.0);
    }
    slots
}
