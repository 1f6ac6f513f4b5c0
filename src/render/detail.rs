//! A primitive's levels of detail: ever fewer triangles over the same vertices, and last its hulls.

use std::ops::Range;

use glam::{Quat, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::hulls::{Hulls, Patch};
use crate::content::model::{AlphaMode, Material, Primitive, Topology, Vertex};

/// How far a mesh is simplified.
#[derive(Clone, Copy)]
pub struct Ladder {
    most_levels: usize,
    /// Simplifying fewer triangles saves less than another draw costs.
    fewest_triangles: usize,
    /// The share of the last level's triangles that a level aims for.
    aim: f32,
    /// How far a level may stray from the last, as a share of the mesh's size.
    stride: f32,
    /// A fixed border leaves no crack between one material, or one mesh, and the next.
    keeps_borders: bool,
}

impl Ladder {
    pub const SCENERY: Self =
        Self { most_levels: 4, fewest_triangles: 48, aim: 0.35, stride: 0.1, keeps_borders: true };
    /// For characters and what they hold, which come by the thousand.
    pub const FIGURE: Self =
        Self { most_levels: 5, fewest_triangles: 1, aim: 0.4, stride: 1.0, keeps_borders: false };
}

/// The most of the last level's triangles that a level may keep.
const WORTHWHILE: f32 = 0.75;
/// A hull takes over at this many times its error: its shape differs more than that says.
const HULL_CAUTION: f32 = 1.4;
/// Radians.
const TEST_BEND: f32 = 0.7;

struct Level {
    indices: Range<u32>,
    /// How far it may lie from the true surface, in the mesh's own units.
    error: f32,
}

/// The finest first.
pub struct Levels(Vec<Level>);

impl Levels {
    /// Also returns the indices: all levels forwards, then backwards, which keeps a mirrored
    /// copy's faces outward. A hull's vertices must be put after the primitive's own.
    pub fn of(
        (primitive, material): (&Primitive, &Material),
        ladder: Ladder,
        hull: Option<&(Patch, f32)>,
    ) -> (Self, Vec<u32>) {
        let mut indices = primitive.indices.clone();
        let mut levels = vec![Level { indices: 0..indices.len() as u32, error: 0.0 }];
        let coarsest = hull.map_or(f32::INFINITY, |(_, error)| *error);
        while let Some(last) = levels.last().filter(|_| levels.len() < ladder.most_levels)
            && holds_its_shape(primitive, material)
            && let Some((fewer, error)) = simplify(
                &primitive.vertices,
                &indices[last.indices.start as usize..],
                material,
                ladder,
            )
            && last.error + error < coarsest
        {
            let (start, error) = (last.indices.end, last.error + error);
            indices.extend(fewer);
            levels.push(Level { indices: start..indices.len() as u32, error });
        }
        if let Some((patch, error)) = hull {
            // What vanished would come back further off, and draws end at the first empty level.
            if levels.len() > 1 && !patch.indices.is_empty() {
                levels.pop_if(|last| last.indices.is_empty());
            }
            let start = indices.len() as u32;
            indices
                .extend(patch.indices.iter().map(|index| index + primitive.vertices.len() as u32));
            levels.push(Level { indices: start..indices.len() as u32, error: *error });
        }
        let both_ways = indices.iter().chain(indices.iter().rev()).copied().collect();
        (Self(levels), both_ways)
    }

    /// The simplest level that is off by less than this, unless that one has nothing left.
    pub fn within(&self, error: f32) -> Option<usize> {
        let level = self.0.iter().rposition(|level| level.error < error).unwrap_or(0);
        Some(level).filter(|&level| !self.0[level].indices.is_empty())
    }

    pub fn indices(&self, level: usize, mirrored: bool) -> Range<u32> {
        let Range { start, end } = self.0[level].indices;
        let all = 2 * self.0.last().map_or(0, |last| last.indices.end);
        if mirrored { all - end..all - start } else { start..end }
    }
}

/// What is flat at rest may need its triangles once it morphs or sways.
fn holds_its_shape(primitive: &Primitive, material: &Material) -> bool {
    primitive.topology == Topology::Triangles && primitive.morphs.is_empty() && material.wind == 0.0
}

/// For each primitive of a skinned mesh: its share of the hulls, if it has one, and their error.
pub fn hulls(primitives: &[Primitive], materials: &[Material]) -> Vec<Option<(Patch, f32)>> {
    let is_wrapped = |primitive: &Primitive| {
        let material = &materials[primitive.material];
        holds_its_shape(primitive, material) && material.alpha != AlphaMode::Blend
    };
    let surfaces = primitives
        .iter()
        .map(|own| (&own.vertices[..], if is_wrapped(own) { &own.indices[..] } else { &[] }));
    let surfaces: Vec<_> = surfaces.collect();
    let Hulls { patches, error } = Hulls::round(&surfaces);
    let own: usize = surfaces.iter().map(|(_, indices)| indices.len()).sum();
    let is_worthwhile =
        error > 0.0 && 4 * patches.iter().map(|patch| patch.indices.len()).sum::<usize>() < own;
    let share = |(primitive, patch)| {
        (is_worthwhile && is_wrapped(primitive)).then_some((patch, error * HULL_CAUTION))
    };
    primitives.iter().zip(patches).map(share).collect()
}

/// `None` if too little would be saved.
fn simplify(
    vertices: &[Vertex],
    indices: &[u32],
    material: &Material,
    ladder: Ladder,
) -> Option<(Vec<u32>, f32)> {
    if indices.len() < 3 * ladder.fewest_triangles {
        return None;
    }
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0);
    let uv = f32::from(super::materials::map_bits(material) != 0) * 0.5;
    let alpha = if matches!(material.alpha, AlphaMode::Opaque) { 0.0 } else { 0.25 };
    let weights = [0.06, 0.06, 0.06, uv, uv, uv, uv, 0.25, 0.25, 0.25, alpha, 1.0, 1.0, 1.0];
    let mut options =
        SimplifyOptions::ErrorAbsolute | SimplifyOptions::Permissive | SimplifyOptions::Prune;
    options.set(SimplifyOptions::LockBorder, ladder.keeps_borders);
    let positions = positions.ok()?;
    let (scale, mut error) = (meshopt::simplify_scale(&positions), 0.0);
    let attributes = vertices.iter().zip(bends(vertices)).flat_map(|(own, bend)| {
        let plain = own.normal.into_iter().chain(own.uvs.into_iter().flatten()).chain(own.color);
        plain.chain((bend / scale.max(1e-6)).to_array())
    });
    let fewer = meshopt::simplify_with_attributes_and_locks(
        indices,
        &positions,
        &attributes.collect::<Vec<_>>(),
        &weights,
        size_of_val(&weights),
        &vec![false; vertices.len()],
        (indices.len() as f32 * ladder.aim) as usize,
        ladder.stride * scale,
        options,
        Some(&mut error),
    );
    let is_worthwhile = (fewer.len() as f32) < indices.len() as f32 * WORTHWHILE;
    if fewer.is_empty() {
        // A figure loses its smallest things altogether.
        return (!ladder.keeps_borders).then_some((fewer, error.max(scale / 2.0)));
    }
    is_worthwhile.then(|| (meshopt::optimize_vertex_cache(&fewer, vertices.len()), error))
}

/// How far each vertex moves when every joint turns a way of its own. A limb that is straight at
/// rest could otherwise lose its elbow at no cost.
fn bends(vertices: &[Vertex]) -> impl Iterator<Item = Vec3> {
    let mut sums: Vec<(Vec3, f32)> = Vec::new();
    for vertex in vertices {
        for (joint, weight) in vertex.influences() {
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
            Quat::from_axis_angle(axis.normalize(), TEST_BEND * f32::from(is_skinned)),
            sum / weight.max(1e-6),
        )
    };
    let joints: Vec<_> = sums.into_iter().enumerate().map(bend).collect();
    vertices.iter().map(move |vertex| {
        let moved = |(joint, weight): (usize, f32)| {
            let (turn, arm) = (joints[joint].0, Vec3::from(vertex.position) - joints[joint].1);
            (turn * arm - arm) * weight
        };
        vertex.influences().map(moved).sum()
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::model::fixture::Fixture;

    /// The triangles left of a flat strip, 2 m long, at an error of 1 mm.
    fn kept(dress: impl FnOnce(&mut Fixture, &[[f32; 3]])) -> usize {
        let corner = |x: u8, y: u8| [f32::from(x) / 10.0, f32::from(y) / 40.0, 0.0];
        let cells = (0..20).flat_map(|x| (0..12).map(move |y| (x, y)));
        let quad = |(x, y): (u8, u8)| {
            [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(a, b)| corner(x + a, y + b))
        };
        let points: Vec<_> = cells.flat_map(quad).collect();
        let mut fixture = Fixture::new(json!([{ "mesh": 0 }, {}, {}]));
        fixture.mesh(&points);
        dress(&mut fixture, &points);
        let model = fixture.parse().unwrap();
        let primitive = &model.meshes[0].primitives[0];
        let (levels, _) =
            Levels::of((primitive, &model.materials[primitive.material]), Ladder::SCENERY, None);
        levels.indices(levels.within(1e-3).unwrap(), false).len() / 3
    }

    #[test]
    fn a_small_part_with_a_share_of_the_hull_is_drawn_at_every_distance() {
        let mut fixture = Fixture::new(json!([{ "mesh": 0 }]));
        fixture.mesh(&[[0.0; 3], [0.01, 0.0, 0.0], [0.0, 0.01, 0.0]]);
        let model = fixture.parse().unwrap();
        let primitive = &model.meshes[0].primitives[0];
        let levels = |indices| {
            let hull = (Patch { vertices: primitive.vertices.clone(), indices }, 1.0);
            let surface = (primitive, &model.materials[primitive.material]);
            let (levels, _) = Levels::of(surface, Ladder::FIGURE, Some(&hull));
            [1e-6, 0.5, 2.0].map(|error| levels.within(error).is_some())
        };
        assert_eq!(levels(vec![]), [true, false, false]);
        assert_eq!(levels(vec![0, 1, 2]), [true; 3]);
    }

    #[test]
    fn what_is_flat_keeps_its_triangles_where_it_bends_or_fades() {
        assert!(kept(|_, _| {}) < 100);
        let skinned = kept(|fixture, points| {
            let bump = |at: &[f32; 3]| ((at[0] * 4.0).sin() * (at[1] * 20.0).sin()).abs();
            let weights: Vec<_> =
                points.iter().map(|at| [bump(at), 1.0 - bump(at), 0.0, 0.0]).collect();
            fixture.weigh(0, &vec![[0, 1, 0, 0]; points.len()], &weights);
            (fixture.json["skins"], fixture.json["nodes"][0]["skin"]) =
                (json!([{ "joints": [1, 2] }]), 0.into());
        });
        let faded = kept(|fixture, points| {
            let colors: Vec<_> = points
                .iter()
                .map(|at| [1.0, 1.0, 1.0, (at[0] * 9.0 * at[1] * 9.0).sin().abs()])
                .collect();
            fixture.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
                fixture.floats(&colors).into();
            fixture.json["meshes"][0]["primitives"][0]["material"] = 0.into();
            fixture.json["materials"] = json!([{ "alphaMode": "BLEND" }]);
        });
        assert!(skinned > 150 && faded > 150, "{skinned} {faded}");
    }
}
