//! Packs the vertex data that few primitives have. It goes in a storage buffer, so that the others
//! keep their small vertices, and no more vertex attributes are needed.

use bytemuck::{bytes_of, cast_slice};

use crate::content::model::Primitive;

const HEADER_WORDS: usize = 4;

/// Which of the extras a pipeline reads.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Extras {
    pub influences: bool,
    pub uvs: bool,
    pub tangents: bool,
}

/// The contents of a buffer for a primitive that has none.
pub const NO_EXTRAS: [u32; HEADER_WORDS + 1] = [0; _];

impl Extras {
    pub fn of(primitive: &Primitive) -> Self {
        Self {
            influences: !primitive.extra_influences.is_empty(),
            uvs: !primitive.extra_uvs.is_empty(),
            tangents: !primitive.tangents.is_empty(),
        }
    }
}

/// Returns `VertexExtras` of `shaders/common/vertex_extras.wgsl`, or `None` if there are none.
/// Vertices past the primitive's own, which are those of its proxy LOD, get zeros.
pub fn pack(primitive: &Primitive, vertex_count: usize) -> Option<Vec<u32>> {
    let Primitive { extra_influences, extra_uvs, tangents, tangent_morphs, .. } = primitive;
    let extras = Some(Extras::of(primitive)).filter(|extras| *extras != Extras::default())?;
    let uvs_at = 6 * usize::from(extras.influences);
    let tangent_at = uvs_at + 4 * usize::from(extras.uvs);
    let stride = tangent_at + 4 * usize::from(extras.tangents) + 3 * tangent_morphs.len();
    let mut words = [stride, uvs_at, tangent_at, tangent_morphs.len()].map(|it| it as u32).to_vec();
    for index in 0..primitive.vertices.len() {
        let own = [
            extra_influences.get(index).map(bytes_of),
            extra_uvs.get(index).map(bytes_of),
            tangents.get(index).map(bytes_of),
        ];
        let deltas = tangent_morphs.iter().map(|deltas| bytes_of(&deltas[index]));
        words.extend(own.into_iter().flatten().chain(deltas).flat_map(cast_slice::<u8, u32>));
    }
    words.resize(HEADER_WORDS + stride * vertex_count, 0);
    Some(words)
}
