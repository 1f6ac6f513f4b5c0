// The vertex data that few primitives have. It mirrors src/render/resources/vertex_extras.rs.
// include: common/material

override HAS_EXTRA_INFLUENCES: bool;
override HAS_TANGENTS: bool;

// Each vertex has `stride` words: four 16-bit joints and their weights, two sets of texture
// coordinates, a tangent, and its delta for each morph target. Any of these may be absent.
struct VertexExtras {
    stride: u32,
    uvs_at: u32,
    tangent_at: u32,
    tangent_targets: u32,
    words: array<u32>,
}

@group(3) @binding(1) var<storage> extras: VertexExtras;

fn extra_vec3(vertex: u32, offset: u32) -> vec3f {
    let at = vertex * extras.stride + offset;
    return bitcast<vec3f>(vec3u(extras.words[at], extras.words[at + 1u], extras.words[at + 2u]));
}

fn extra_vec4(vertex: u32, offset: u32) -> vec4f {
    return vec4f(extra_vec3(vertex, offset), bitcast<f32>(extras.words[vertex * extras.stride + offset + 3u]));
}

fn extra_joints(vertex: u32) -> vec4u {
    let low = extras.words[vertex * extras.stride];
    let high = extras.words[vertex * extras.stride + 1u];
    return vec4u(low & 0xFFFFu, low >> 16u, high & 0xFFFFu, high >> 16u);
}

fn extra_weights(vertex: u32) -> vec4f {
    return extra_vec4(vertex, 2u);
}

fn extra_uvs(vertex: u32) -> vec4f {
    if HAS_EXTRA_UVS {
        return extra_vec4(vertex, extras.uvs_at);
    }
    return vec4f(0.0);
}
