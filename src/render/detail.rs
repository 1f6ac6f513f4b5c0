//! A primitive's levels of detail: ever fewer triangles over the same vertices.

use std::ops::Range;

use meshopt::{SimplifyOptions, VertexDataAdapter};

use crate::content::model::{Material, Primitive, Topology, Vertex};

pub const MOST_LEVELS: usize = 4;
/// Simplifying fewer triangles saves less than another draw costs.
const FEWEST_TRIANGLES: usize = 48;
/// The share of the last level's triangles that a level aims for, and the most that it may keep.
const AIM: f32 = 0.35;
const WORTHWHILE: f32 = 0.75;

struct Level {
    indices: Range<u32>,
    /// How far it may lie from the true surface, in the mesh's own units.
    error: f32,
}

/// The finest first.
pub struct Levels(Vec<Level>);

impl Levels {
    /// Also returns the indices: all levels forwards, then backwards, which keeps a mirrored
    /// copy's faces outward.
    pub fn of(primitive: &Primitive, material: &Material) -> (Self, Vec<u32>) {
        let mut indices = primitive.indices.clone();
        let mut levels = vec![Level { indices: 0..indices.len() as u32, error: 0.0 }];
        // What is flat at rest may need its triangles once it morphs or sways.
        if primitive.topology == Topology::Triangles
            && primitive.morphs.is_empty()
            && material.wind == 0.0
        {
            while let Some(last) = levels.last().filter(|_| levels.len() < MOST_LEVELS)
                && let Some((fewer, error)) =
                    simplify(&primitive.vertices, &indices[last.indices.start as usize..], material)
            {
                let (start, error) = (last.indices.end, last.error + error);
                indices.extend(fewer);
                levels.push(Level { indices: start..indices.len() as u32, error });
            }
        }
        let both_ways = indices.iter().chain(indices.iter().rev()).copied().collect();
        (Self(levels), both_ways)
    }

    /// The simplest level that is off by less than this.
    pub fn within(&self, error: f32) -> usize {
        self.0.iter().rposition(|level| level.error < error).unwrap_or(0)
    }

    pub fn indices(&self, level: usize, mirrored: bool) -> Range<u32> {
        let Range { start, end } = self.0[level].indices;
        let all = 2 * self.0.last().map_or(0, |last| last.indices.end);
        if mirrored { all - end..all - start } else { start..end }
    }
}

/// `None` if too little would be saved.
fn simplify(vertices: &[Vertex], indices: &[u32], material: &Material) -> Option<(Vec<u32>, f32)> {
    if indices.len() < 3 * FEWEST_TRIANGLES {
        return None;
    }
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0);
    let uv = f32::from(super::materials::map_bits(material) != 0) * 0.5;
    // The normal, both pairs of texture coordinates, and the colour, as they lie in a vertex.
    let weights = [0.06, 0.06, 0.06, uv, uv, uv, uv, 0.25, 0.25, 0.25];
    // A fixed border leaves no crack between one material and the next.
    let options = SimplifyOptions::ErrorAbsolute
        | SimplifyOptions::LockBorder
        | SimplifyOptions::Permissive
        | SimplifyOptions::Prune;
    let positions = positions.ok()?;
    let mut error = 0.0;
    let fewer = meshopt::simplify_with_attributes_and_locks(
        indices,
        &positions,
        &bytemuck::cast_slice(vertices)[3..],
        &weights,
        size_of::<Vertex>(),
        &vec![false; vertices.len()],
        (indices.len() as f32 * AIM) as usize,
        0.1 * meshopt::simplify_scale(&positions),
        options,
        Some(&mut error),
    );
    let is_worthwhile = (fewer.len() as f32) < indices.len() as f32 * WORTHWHILE;
    (is_worthwhile && !fewer.is_empty())
        .then(|| (meshopt::optimize_vertex_cache(&fewer, vertices.len()), error))
}
