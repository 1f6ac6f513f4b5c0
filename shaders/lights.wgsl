// The light that reaches a point, but for the sun's. It mirrors lights.rs and reflections.rs.
// include: view

const ROUGHEST_LEVEL = 4.0;
const CUTS = 32.0;
const SLICES_AN_OCTAVE = 4.0;

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
    cone_offset: f32,
    cone: vec3f,
}

struct Ray {
    towards_light: vec3f,
    color: vec3f,
}

@group(0) @binding(1) var<storage> lights: array<Light>;
// A bit for each light, in each column, then each row, then each slice.
@group(0) @binding(2) var<storage> cuts: array<u32>;
@group(0) @binding(3) var reflections: texture_cube<f32>;
@group(0) @binding(4) var reflection_sampler: sampler;

// What a surface of this roughness reflects. At 1, this is diffuse light.
fn surroundings(position: vec3f, direction: vec3f, roughness: f32) -> vec3f {
    let level = roughness * ROUGHEST_LEVEL;
    let light = textureSampleLevel(reflections, reflection_sampler, direction, level);
    return mix(light.rgb, view.indoor_color * light.a, indoors_at(position));
}

// Where the bits of a point's column, row and slice start.
fn cluster_at(offset: vec3f) -> vec3u {
    let depth = max(dot(offset, view.forward), 1e-6);
    let across = vec2f(dot(offset, view.right), dot(offset, view.up)) / (view.spread * depth);
    let cut = vec3f((across * 0.5 + 0.5) * CUTS, log2(depth) * SLICES_AN_OCTAVE);
    return vec3u(clamp(cut, vec3f(0.0), vec3f(CUTS - 0.5)) + vec3f(0.0, CUTS, 2.0 * CUTS)) * view.light_words;
}

// Which of 32 lights may reach a cluster.
fn lights_in(cluster: vec3u, word: u32) -> u32 {
    return cuts[cluster.x + word] & cuts[cluster.y + word] & cuts[cluster.z + word];
}

// From the first light in `bits`.
fn ray_at(position: vec3f, word: u32, bits: u32) -> Ray {
    let light = &lights[word * 32u + firstTrailingBit(bits)];
    let offset = light.position - position;
    let squared = max(dot(offset, offset), 1e-6);
    let direction = offset * inverseSqrt(squared);
    let range = light.range;
    let reach = squared / (range * range);
    var window = saturate(1.0 - reach * reach);
    let cone_offset = light.cone_offset;
    if cone_offset < 1.0 {
        window *= saturate(cone_offset - dot(light.cone, direction));
    }
    // Inverse square, softened so that a light touching a surface does not burn it out.
    return Ray(direction, light.color * (window * window * 1.7 / (squared + 0.7)));
}
