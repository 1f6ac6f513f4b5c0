// Morphs, skins and sways a vertex. But for the sway, it must agree with `Model::positions`.
// include: material wind

override SKINNED: bool;
override MORPHED: bool;
override SWAYS: bool;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
    // The rest belongs to the instance.
    @location(6) first_matrix: u32,
    @location(7) first_weight: u32,
    // Its last part is 1 if it takes rim light, and may have `GIVES_WAY` added.
    @location(8) glow: vec4f,
    @location(9) tint: vec4f,
    @location(10) dissolve: vec4f,
    // `Drift` in src/scene/stills.rs.
    @location(11) shift: vec3f,
    @location(12) turn: vec2f,
}

struct Morphs {
    targets: u32,
    vertices: u32,
    // Target by target and vertex by vertex: a position, then a normal.
    deltas: array<f32>,
}

struct Posed {
    position: vec3f,
    // Of any length, and zero if the model has none.
    normal: vec3f,
    color: vec4f,
    // Where it lies in the unposed mesh, in metres.
    rest: vec3f,
}

// Each holds the three rows of an affine transform.
@group(1) @binding(0) var<storage> matrices: array<mat3x4f>;
@group(1) @binding(1) var<storage> morph_weights: array<f32>;
@group(3) @binding(0) var<storage> morphs: Morphs;

fn delta(at: u32) -> vec3f {
    return vec3f(morphs.deltas[at], morphs.deltas[at + 1u], morphs.deltas[at + 2u]);
}

// Takes a pose from where it was made to where its fighter is now.
fn drifted(rows: mat3x4f, shift: vec3f, turn: vec2f) -> mat3x4f {
    return mat3x4f(
        rows[0] * turn.x + rows[2] * turn.y + vec4f(0.0, 0.0, 0.0, shift.x),
        rows[1] * length(turn) + vec4f(0.0, 0.0, 0.0, shift.y),
        rows[2] * turn.x - rows[0] * turn.y + vec4f(0.0, 0.0, 0.0, shift.z),
    );
}

fn pose(vertex: Vertex) -> Posed {
    var position = vertex.position;
    var normal = vertex.normal;
    if MORPHED {
        for (var morph = 0u; morph < morphs.targets; morph++) {
            let weight = morph_weights[vertex.first_weight + morph];
            let at = (morph * morphs.vertices + vertex.index) * 6u;
            position += delta(at) * weight;
            normal += delta(at + 3u) * weight;
        }
    }
    var rows: mat3x4f;
    if SKINNED {
        let slots = vertex.joints + vertex.first_matrix;
        rows = matrices[slots.x] * vertex.weights.x + matrices[slots.y] * vertex.weights.y
            + matrices[slots.z] * vertex.weights.z + matrices[slots.w] * vertex.weights.w;
    } else {
        rows = matrices[vertex.first_matrix];
    }
    rows = drifted(rows, vertex.shift, vertex.turn);
    // Cofactors keep a normal square to its surface under any scale.
    let x = rows[0].xyz;
    let y = rows[1].xyz;
    let z = rows[2].xyz;
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let turned = normal * cofactors * sign(dot(x, cofactors[0]));
    let posed = Posed(vec4f(position, 1.0) * rows, turned, vertex.color, vertex.position * length(y));
    if SWAYS {
        return swayed(posed);
    }
    return posed;
}

// The normal leans as the cloth does, so that ripples show in its light.
fn swayed(still: Posed) -> Posed {
    let reach = material.wind * saturate(still.color.a);
    let normal = unit(still.normal);
    let sway = sway_at(still.position);
    let below = sway_at(still.position - vec3f(0.0, 0.1, 0.0));
    let lean = dot(below - sway, normal) * 20.0 * reach * vec3f(0.0, 1.0, 0.0);
    return Posed(still.position + sway * reach, normal + lean, vec4f(still.color.rgb, 1.0), still.rest);
}
