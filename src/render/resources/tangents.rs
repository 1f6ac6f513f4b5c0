//! Generates MikkTSpace tangents, which is what normal maps are baked with, for a primitive whose
//! file has none. Only drawing needs them, so loading does not pay for them.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};

use crate::content::model::{Material, Primitive, Topology};

/// MikkTSpace takes quadratic time in the number of corners that meet at a point. Past this many,
/// each of their triangles is taken alone.
const MAX_CORNERS_AT_A_POINT: u32 = 128;

/// A copy with tangents, or `None` if it has them or does not need them. With no normals, the
/// shader derives the tangents of each face along with its normal.
pub fn with_tangents(primitive: &Primitive, material: &Material) -> Option<Primitive> {
    let uv_slot = material.normal_map.as_ref()?.uv_slot;
    let is_needed = primitive.tangents.is_empty()
        && primitive.topology == Topology::Triangles
        && !primitive.is_flat_shaded();
    is_needed.then(|| split_vertices(primitive, &corner_tangents(primitive, uv_slot)))
}

/// One tangent for each index. It is zero where there is none, as on a triangle with no area.
fn corner_tangents(primitive: &Primitive, uv_slot: usize) -> Vec<[f32; 4]> {
    // Adding zero makes -0 and 0 the same point.
    let point =
        |index: u32| primitive.vertices[index as usize].position.map(|x| (x + 0.0).to_bits());
    let mut counts = HashMap::<_, u32>::new();
    primitive.indices.iter().for_each(|&index| *counts.entry(point(index)).or_default() += 1);
    let (mut together, mut alone) = (Vec::new(), Vec::new());
    for (triangle, corners) in primitive.indices.as_chunks::<3>().0.iter().enumerate() {
        match corners.map(point) {
            // These take quadratic time too.
            [a, b, c] if a == b || b == c || c == a => {}
            points if points.iter().any(|point| counts[point] > MAX_CORNERS_AT_A_POINT) => {
                alone.push(triangle)
            }
            _ => together.push(triangle),
        }
    }
    let mut tangents = vec![[0.0; 4]; primitive.indices.len()];
    for triangles in alone.chunks(1).chain([&together[..]]) {
        let mut surface = Surface { primitive, uv_slot, triangles, tangents: &mut tangents };
        // Its error type has no values.
        generate_tangents(&mut surface).ok();
    }
    tangents
}

/// Copies each vertex whose corners have different tangents, as on the seam of mirrored UVs.
fn split_vertices(primitive: &Primitive, corner_tangents: &[[f32; 4]]) -> Primitive {
    let (mut sources, mut tangents, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    let new_index = |(&index, tangent): (&u32, &[f32; 4])| {
        *known.entry((index, tangent.map(f32::to_bits))).or_insert_with(|| {
            sources.push(index as usize);
            tangents.push(*tangent);
            sources.len() as u32 - 1
        })
    };
    let indices = primitive.indices.iter().zip(corner_tangents).map(new_index).collect();
    fn gather<T: Copy>(all: &[T], sources: &[usize]) -> Vec<T> {
        sources.iter().filter_map(|&source| all.get(source).copied()).collect()
    }
    Primitive {
        topology: primitive.topology,
        vertices: gather(&primitive.vertices, &sources),
        indices,
        material: primitive.material,
        morphs: primitive.morphs.iter().map(|deltas| gather(deltas, &sources)).collect(),
        extra_influences: gather(&primitive.extra_influences, &sources),
        extra_uvs: gather(&primitive.extra_uvs, &sources),
        tangents,
        tangent_morphs: Vec::new(),
    }
}

/// Some of a primitive's triangles.
struct Surface<'a> {
    primitive: &'a Primitive,
    uv_slot: usize,
    triangles: &'a [usize],
    tangents: &'a mut [[f32; 4]],
}

impl Surface<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.primitive.indices[3 * self.triangles[face] + corner] as usize
    }
}

impl Geometry for Surface<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.primitive.vertices[self.vertex(face, corner)].position
    }

    /// Quantised normals are not quite of unit length.
    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        let normal = self.primitive.vertices[self.vertex(face, corner)].normal;
        glam::Vec3::from(normal).normalize_or_zero().into()
    }

    /// V runs down the image in glTF, and up it in MikkTSpace.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let [u, v] = self.primitive.uv(self.vertex(face, corner), self.uv_slot);
        [u, -v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| space.tangent_encoded());
        self.tangents[3 * self.triangles[face] + corner] =
            tangent.filter(|tangent| tangent.iter().all(|it| it.is_finite())).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::model::fixture::GltfFixture;

    /// A flat mesh that faces +Z, whose U is the distance from the Y axis.
    fn mirrored(
        points: &[[f32; 3]],
        indices: Vec<u32>,
        material: serde_json::Value,
    ) -> Option<Primitive> {
        let mut file = GltfFixture::new(json!([{ "mesh": 0 }]));
        file.mesh(points);
        file.attribute("NORMAL", &vec![[0.0, 0.0, 1.0]; points.len()]);
        file.attribute(
            "TEXCOORD_0",
            &points.iter().map(|[x, y, _]| [x.abs(), -y]).collect::<Vec<_>>(),
        );
        file.texture(&[[128, 128, 255, 255]]);
        file.material(material);
        let model = file.parse().unwrap();
        let primitive = Primitive { indices, ..model.meshes[0].primitives[0].clone() };
        with_tangents(&primitive, &model.materials[0])
    }

    #[test]
    fn vertices_on_a_mirrored_seam_are_split_and_only_for_a_normal_map() {
        let points = [[0.0; 3], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [-1.0, 0.0, 0.0]];
        let indices = vec![0, 2, 1, 0, 1, 3];
        assert!(mirrored(&points, indices.clone(), json!({})).is_none());
        let split = mirrored(&points, indices, json!({ "normalTexture": { "index": 0 } })).unwrap();
        let tangents: Vec<_> =
            split.indices.iter().map(|&it| split.tangents[it as usize]).collect();
        assert_eq!(tangents, [[[1.0, 0.0, 0.0, 1.0]; 3], [[-1.0, 0.0, 0.0, -1.0]; 3]].concat());
    }

    /// Given to MikkTSpace whole, this mesh overflows the stack or takes minutes.
    #[test]
    fn a_huge_fan_and_triangles_with_no_area_are_no_trouble() {
        let rim = (0..=20_000).map(|step| [1.0, step as f32, 0.0]);
        let points: Vec<_> = [[0.0; 3]].into_iter().chain(rim).collect();
        let indices = (1..=20_000).flat_map(|at| [0, at, at + 1, at, at, at + 1]).collect();
        let fan = mirrored(&points, indices, json!({ "normalTexture": { "index": 0 } })).unwrap();
        let mut rim_corners = fan.indices.iter().skip(1).step_by(6);
        assert!(rim_corners.all(|&at| fan.tangents[at as usize][0] > 0.99));
    }
}
