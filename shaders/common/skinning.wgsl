// Applies morph targets, skinning and wind to a vertex. Apart from the wind, it must agree with
// `Model::positions`.
// include: common/material common/vertex_extras common/wind

override SKINNED: bool;
override MORPHED: bool;
override HAS_WIND: bool;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
    // The remaining attributes are per instance.
    @location(6) first_matrix: u32,
    @location(7) first_weight: u32,
    // The w component is 1 for rim lighting, and may have `OCCLUDER_FADE_FLAG` added.
    @location(8) glow: vec4f,
    @location(9) tint: vec4f,
    @location(10) dissolve: vec4f,
    // Moves a cached pose to its fighter: `UprightTransform` in src/scene/crowd/cached_poses.rs.
    @location(11) translation: vec3f,
    @location(12) rotation_scale: vec2f,
}

struct Morphs {
    targets: u32,
    vertices: u32,
    // For each target and then for each vertex, a position delta followed by a normal delta.
    deltas: array<f32>,
}

struct PosedVertex {
    position: vec3f,
    // Not normalised, and zero if the model has no normals.
    normal: vec3f,
    // A unit vector and its handedness, or zero.
    tangent: vec4f,
    color: vec4f,
    // Its position in the unposed mesh, in metres.
    rest_position: vec3f,
}

// Each holds the three rows of an affine transform.
@group(1) @binding(0) var<storage> matrices: array<mat3x4f>;
@group(1) @binding(1) var<storage> morph_weights: array<f32>;
@group(3) @binding(0) var<storage> morphs: Morphs;

fn morph_delta(index: u32) -> vec3f {
    return vec3f(morphs.deltas[index], morphs.deltas[index + 1u], morphs.deltas[index + 2u]);
}

// Moves a cached pose from where it was computed to where its fighter is now.
fn apply_upright_transform(rows: mat3x4f, translation: vec3f, rotation_scale: vec2f) -> mat3x4f {
    return mat3x4f(
        rows[0] * rotation_scale.x + rows[2] * rotation_scale.y + vec4f(0.0, 0.0, 0.0, translation.x),
        rows[1] * length(rotation_scale) + vec4f(0.0, 0.0, 0.0, translation.y),
        rows[2] * rotation_scale.x - rows[0] * rotation_scale.y + vec4f(0.0, 0.0, 0.0, translation.z),
    );
}

fn blend_matrices(slots: vec4u, weights: vec4f) -> mat3x4f {
    return matrices[slots.x] * weights.x + matrices[slots.y] * weights.y
        + matrices[slots.z] * weights.z + matrices[slots.w] * weights.w;
}

fn morphed_tangent(vertex: Vertex, normal: vec3f) -> vec4f {
    let rest = extra_vec4(vertex.index, extras.tangent_at);
    if !MORPHED {
        return rest;
    }
    var tangent = rest.xyz;
    for (var morph = 0u; morph < extras.tangent_targets; morph++) {
        tangent += extra_vec3(vertex.index, extras.tangent_at + 4u + 3u * morph) * morph_weights[vertex.first_weight + morph];
    }
    // Most files morph only the normal, and the tangent must turn with it.
    let axis = safe_normalize(normal);
    return vec4f(tangent - axis * dot(tangent, axis), rest.w);
}

fn pose_vertex(vertex: Vertex) -> PosedVertex {
    var position = vertex.position;
    var normal = vertex.normal;
    if MORPHED {
        for (var morph = 0u; morph < morphs.targets; morph++) {
            let weight = morph_weights[vertex.first_weight + morph];
            let index = (morph * morphs.vertices + vertex.index) * 6u;
            position += morph_delta(index) * weight;
            normal += morph_delta(index + 3u) * weight;
        }
    }
    var rows: mat3x4f;
    if SKINNED {
        rows = blend_matrices(vertex.joints + vertex.first_matrix, vertex.weights);
        if HAS_EXTRA_INFLUENCES {
            let weights = extra_weights(vertex.index);
            let others = blend_matrices(extra_joints(vertex.index) + vertex.first_matrix, weights);
            rows = rows * (1.0 - dot(weights, vec4f(1.0))) + others;
        }
    } else {
        rows = matrices[vertex.first_matrix];
    }
    rows = apply_upright_transform(rows, vertex.translation, vertex.rotation_scale);
    // The cofactor matrix keeps a normal perpendicular to its surface under any scale.
    let x = rows[0].xyz;
    let y = rows[1].xyz;
    let z = rows[2].xyz;
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let handedness = sign(dot(x, cofactors[0]));
    let world_normal = normal * cofactors * handedness;
    var tangent = vec4f(0.0);
    if HAS_TANGENTS {
        let local = morphed_tangent(vertex, normal);
        tangent = vec4f(safe_normalize(vec4f(local.xyz, 0.0) * rows), local.w * handedness);
    }
    let posed = PosedVertex(vec4f(position, 1.0) * rows, world_normal, tangent, vertex.color, vertex.position * length(y));
    if HAS_WIND {
        return apply_wind(posed);
    }
    return posed;
}

// The normal tilts with the cloth, so that ripples show in the lighting.
fn apply_wind(posed: PosedVertex) -> PosedVertex {
    let amplitude = material.wind * saturate(posed.color.a);
    let normal = safe_normalize(posed.normal);
    let sway = wind_offset(posed.position);
    let below = wind_offset(posed.position - vec3f(0.0, 0.1, 0.0));
    let lean = dot(below - sway, normal) * 20.0 * amplitude * vec3f(0.0, 1.0, 0.0);
    return PosedVertex(posed.position + sway * amplitude, normal + lean, posed.tangent, vec4f(posed.color.rgb, 1.0), posed.rest_position);
}
