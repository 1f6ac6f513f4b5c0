//! Builds a primitive's levels of detail (LODs). They share its vertices and have ever fewer
//! triangles. A skinned mesh may end with a proxy LOD, which has its own vertices.

use std::ops::Range;

use glam::{Quat, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::proxy_lod::{IndexedTriangles, ProxyLod, ProxyMesh};
use crate::content::model::{AlphaMode, Material, Primitive, Topology, Vertex};
use crate::render::resources::materials::texture_mask;

/// How far a mesh is simplified.
#[derive(Clone, Copy)]
pub struct LodSettings {
    max_lods: usize,
    /// A mesh with fewer triangles is not simplified, because that saves less than another draw
    /// call costs.
    min_triangles: usize,
    /// The fraction of the previous LOD's triangles that each LOD aims to keep.
    triangle_ratio: f32,
    /// How far a LOD may deviate from the previous one, as a fraction of the mesh's size.
    max_error_step: f32,
    /// Locking the borders prevents cracks between neighbouring materials and meshes.
    locks_borders: bool,
}

impl LodSettings {
    pub const SCENERY: Self = Self {
        max_lods: 4,
        min_triangles: 48,
        triangle_ratio: 0.35,
        max_error_step: 0.1,
        locks_borders: true,
    };
    /// For characters and their attachments, of which there may be thousands.
    pub const CHARACTER: Self = Self {
        max_lods: 5,
        min_triangles: 1,
        triangle_ratio: 0.4,
        max_error_step: 1.0,
        locks_borders: false,
    };
}

/// A LOD that keeps this fraction of the previous one's triangles, or more, is discarded.
const MAX_TRIANGLE_RATIO: f32 = 0.75;
/// A proxy's measured error is multiplied by this, because it understates how much the shape
/// differs.
const PROXY_ERROR_SCALE: f32 = 1.4;
/// The angle in radians by which [`bend_offsets`] rotates each joint.
const TEST_BEND_ANGLE: f32 = 0.7;

struct Lod {
    indices: Range<u32>,
    /// How far it may deviate from the full mesh, in mesh units.
    error: f32,
}

/// One primitive's part of a proxy LOD.
pub struct PrimitiveProxy {
    pub mesh: ProxyMesh,
    /// The error of the whole proxy LOD, in mesh units.
    pub error: f32,
}

/// A primitive's LODs, with the most detailed first.
pub struct LodChain(Vec<Lod>);

impl LodChain {
    /// Also returns the index buffer. It holds all LODs and then the same indices reversed, which
    /// keep the faces of a mirrored instance pointing outwards. The proxy's vertices must be
    /// appended to the primitive's.
    pub fn new(
        primitive: &Primitive,
        material: &Material,
        settings: LodSettings,
        proxy: Option<&PrimitiveProxy>,
    ) -> (Self, Vec<u32>) {
        let mut indices = primitive.indices.clone();
        let mut lods = vec![Lod { indices: 0..indices.len() as u32, error: 0.0 }];
        let proxy_error = proxy.map_or(f32::INFINITY, |proxy| proxy.error);
        while let Some(last) = lods.last().filter(|_| lods.len() < settings.max_lods)
            && can_simplify(primitive, material)
            && let Some((simplified, error)) =
                simplify(primitive, &indices[last.indices.start as usize..], material, settings)
            && last.error + error < proxy_error
        {
            let (start, error) = (last.indices.end, last.error + error);
            indices.extend(simplified);
            lods.push(Lod { indices: start..indices.len() as u32, error });
        }
        if let Some(PrimitiveProxy { mesh, error }) = proxy {
            // An empty LOD before the proxy would make the part vanish and then reappear further
            // away. Batching also stops at the first empty LOD.
            if lods.len() > 1 && !mesh.indices.is_empty() {
                lods.pop_if(|last| last.indices.is_empty());
            }
            let start = indices.len() as u32;
            indices
                .extend(mesh.indices.iter().map(|index| index + primitive.vertices.len() as u32));
            lods.push(Lod { indices: start..indices.len() as u32, error: *error });
        }
        let both_windings = indices.iter().chain(indices.iter().rev()).copied().collect();
        (Self(lods), both_windings)
    }

    /// Returns the coarsest LOD with less than this error, or `None` if that LOD is empty.
    pub fn select(&self, error: f32) -> Option<usize> {
        let lod = self.0.iter().rposition(|lod| lod.error < error).unwrap_or(0);
        Some(lod).filter(|&lod| !self.0[lod].indices.is_empty())
    }

    pub fn indices(&self, lod: usize, mirrored: bool) -> Range<u32> {
        let Range { start, end } = self.0[lod].indices;
        let total = 2 * self.0.last().map_or(0, |last| last.indices.end);
        if mirrored { total - end..total - start } else { start..end }
    }
}

/// A surface that is flat at rest may need its triangles once it morphs or sways in the wind.
fn can_simplify(primitive: &Primitive, material: &Material) -> bool {
    primitive.topology == Topology::Triangles && primitive.morphs.is_empty() && material.wind == 0.0
}

/// Builds the proxy LOD of a skinned mesh, and returns each primitive's part of it, if it has one.
pub fn build_proxies(
    primitives: &[Primitive],
    materials: &[Material],
) -> Vec<Option<PrimitiveProxy>> {
    let has_proxy = |primitive: &Primitive| {
        let material = &materials[primitive.material];
        can_simplify(primitive, material) && material.alpha != AlphaMode::Blend
    };
    let surfaces = primitives.iter().map(|primitive| IndexedTriangles {
        vertices: &primitive.vertices,
        indices: if has_proxy(primitive) { &primitive.indices } else { &[] },
    });
    let surfaces: Vec<_> = surfaces.collect();
    let ProxyLod { meshes, error } = ProxyLod::new(&surfaces);
    let index_count: usize = surfaces.iter().map(|surface| surface.indices.len()).sum();
    let is_worthwhile = error > 0.0
        && 4 * meshes.iter().map(|mesh| mesh.indices.len()).sum::<usize>() < index_count;
    let to_proxy = |(primitive, mesh)| {
        (is_worthwhile && has_proxy(primitive))
            .then_some(PrimitiveProxy { mesh, error: error * PROXY_ERROR_SCALE })
    };
    primitives.iter().zip(meshes).map(to_proxy).collect()
}

/// Returns the simplified indices and their error, or `None` if too few triangles would be saved.
fn simplify(
    primitive: &Primitive,
    indices: &[u32],
    material: &Material,
    settings: LodSettings,
) -> Option<(Vec<u32>, f32)> {
    if indices.len() < 3 * settings.min_triangles {
        return None;
    }
    let vertices = &primitive.vertices;
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0);
    let uv = f32::from(texture_mask(material) != 0) * 0.5;
    let alpha = if matches!(material.alpha, AlphaMode::Opaque) { 0.0 } else { 0.25 };
    // A normal map is baked against the normals, so it shows any change in them.
    let normal = if material.normal_map.is_some() { 0.25 } else { 0.06 };
    let weights = [normal, normal, normal, uv, uv, uv, uv, 0.25, 0.25, 0.25, alpha, 1.0, 1.0, 1.0];
    let mut options =
        SimplifyOptions::ErrorAbsolute | SimplifyOptions::Permissive | SimplifyOptions::Prune;
    options.set(SimplifyOptions::LockBorder, settings.locks_borders);
    let positions = positions.ok()?;
    let (scale, mut error) = (meshopt::simplify_scale(&positions), 0.0);
    let attributes = vertices.iter().zip(bend_offsets(primitive)).flat_map(|(vertex, bend)| {
        let values =
            vertex.normal.into_iter().chain(vertex.uvs.into_iter().flatten()).chain(vertex.color);
        values.chain((bend / scale.max(1e-6)).to_array())
    });
    let simplified = meshopt::simplify_with_attributes_and_locks(
        indices,
        &positions,
        &attributes.collect::<Vec<_>>(),
        &weights,
        size_of_val(&weights),
        &vec![false; vertices.len()],
        (indices.len() as f32 * settings.triangle_ratio) as usize,
        settings.max_error_step * scale,
        options,
        Some(&mut error),
    );
    let is_worthwhile = (simplified.len() as f32) < indices.len() as f32 * MAX_TRIANGLE_RATIO;
    if simplified.is_empty() {
        // A character's smallest primitives are dropped entirely.
        return (!settings.locks_borders).then_some((simplified, error.max(scale / 2.0)));
    }
    is_worthwhile.then(|| (meshopt::optimize_vertex_cache(&simplified, vertices.len()), error))
}

/// Returns how far each vertex moves when every joint is rotated about a different axis. Without
/// this, simplification could remove the elbow of a limb that is straight at rest, at no measured
/// cost.
fn bend_offsets(primitive: &Primitive) -> impl Iterator<Item = Vec3> {
    let mut sums: Vec<(Vec3, f32)> = Vec::new();
    for (index, vertex) in primitive.vertices.iter().enumerate() {
        for (joint, weight) in primitive.influences(index) {
            sums.resize(sums.len().max(joint + 1), Default::default());
            sums[joint] =
                (sums[joint].0 + Vec3::from(vertex.position) * weight, sums[joint].1 + weight);
        }
    }
    let is_skinned = sums.len() > 1;
    let bend = |(joint, (sum, weight)): (usize, (Vec3, f32))| {
        let mut random = fastrand::Rng::with_seed(joint as u64);
        let axis = Vec3::from([(); 3].map(|()| 0.5 + random.f32()))
            * if joint % 2 == 0 { 1.0 } else { -1.0 };
        (
            Quat::from_axis_angle(axis.normalize(), TEST_BEND_ANGLE * f32::from(is_skinned)),
            sum / weight.max(1e-6),
        )
    };
    let joints: Vec<_> = sums.into_iter().enumerate().map(bend).collect();
    primitive.vertices.iter().enumerate().map(move |(index, vertex)| {
        let displacement = |(joint, weight): (usize, f32)| {
            let (rotation, offset) =
                (joints[joint].0, Vec3::from(vertex.position) - joints[joint].1);
            (rotation * offset - offset) * weight
        };
        primitive.influences(index).map(displacement).sum()
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::model::fixture::GltfFixture;

    /// Returns the triangles that remain of a flat strip, 2 m long, at an error of 1 mm.
    fn simplified_triangle_count(customize: impl FnOnce(&mut GltfFixture, &[[f32; 3]])) -> usize {
        let corner = |x: u8, y: u8| [f32::from(x) / 10.0, f32::from(y) / 40.0, 0.0];
        let cells = (0..20).flat_map(|x| (0..12).map(move |y| (x, y)));
        let quad = |(x, y): (u8, u8)| {
            [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(a, b)| corner(x + a, y + b))
        };
        let points: Vec<_> = cells.flat_map(quad).collect();
        let mut fixture = GltfFixture::new(json!([{ "mesh": 0 }, {}, {}]));
        fixture.mesh(&points);
        customize(&mut fixture, &points);
        let model = fixture.parse().unwrap();
        let primitive = &model.meshes[0].primitives[0];
        let (lods, _) = LodChain::new(
            primitive,
            &model.materials[primitive.material],
            LodSettings::SCENERY,
            None,
        );
        lods.indices(lods.select(1e-3).unwrap(), false).len() / 3
    }

    #[test]
    fn a_small_primitive_with_proxy_triangles_is_drawn_at_every_distance() {
        let mut fixture = GltfFixture::new(json!([{ "mesh": 0 }]));
        fixture.mesh(&[[0.0; 3], [0.01, 0.0, 0.0], [0.0, 0.01, 0.0]]);
        let model = fixture.parse().unwrap();
        let primitive = &model.meshes[0].primitives[0];
        let is_drawn = |indices| {
            let mesh = ProxyMesh { vertices: primitive.vertices.clone(), indices };
            let proxy = PrimitiveProxy { mesh, error: 1.0 };
            let material = &model.materials[primitive.material];
            let (lods, _) =
                LodChain::new(primitive, material, LodSettings::CHARACTER, Some(&proxy));
            [1e-6, 0.5, 2.0].map(|error| lods.select(error).is_some())
        };
        assert_eq!(is_drawn(vec![]), [true, false, false]);
        assert_eq!(is_drawn(vec![0, 1, 2]), [true; 3]);
    }

    #[test]
    fn a_flat_mesh_keeps_its_triangles_where_it_bends_or_fades() {
        assert!(simplified_triangle_count(|_, _| {}) < 100);
        let skinned = simplified_triangle_count(|fixture, points| {
            let bump = |point: &[f32; 3]| ((point[0] * 4.0).sin() * (point[1] * 20.0).sin()).abs();
            let weights: Vec<_> =
                points.iter().map(|point| [bump(point), 1.0 - bump(point), 0.0, 0.0]).collect();
            fixture.add_weights(0, &vec![[0, 1, 0, 0]; points.len()], &weights);
            (fixture.json["skins"], fixture.json["nodes"][0]["skin"]) =
                (json!([{ "joints": [1, 2] }]), 0.into());
        });
        let faded = simplified_triangle_count(|fixture, points| {
            let colors: Vec<_> = points
                .iter()
                .map(|point| [1.0, 1.0, 1.0, (point[0] * 9.0 * point[1] * 9.0).sin().abs()])
                .collect();
            fixture.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
                fixture.floats(&colors).into();
            fixture.json["meshes"][0]["primitives"][0]["material"] = 0.into();
            fixture.json["materials"] = json!([{ "alphaMode": "BLEND" }]);
        });
        assert!(skinned > 150 && faded > 150, "{skinned} {faded}");
    }
}
