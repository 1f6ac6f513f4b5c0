// Clustered point and spot lights, and the environment's light. It must agree with
// src/render/resources/lights.rs and src/render/passes/reflections.rs.
// include: common/view

const ROUGHEST_LEVEL = 4.0;
const GRID_SIZE = 32.0;
const SLICES_PER_OCTAVE = 4.0;

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
    cone_offset: f32,
    cone: vec3f,
}

struct LightSample {
    towards_light: vec3f,
    color: vec3f,
}

@group(0) @binding(1) var<storage> lights: array<Light>;
// A bit mask of lights for each column, then for each row, then for each depth slice.
@group(0) @binding(2) var<storage> light_masks: array<u32>;
@group(0) @binding(3) var reflections: texture_cube<f32>;
@group(0) @binding(4) var reflection_sampler: sampler;

// Returns the environment as a surface of this roughness reflects it. At 1, this is diffuse light.
fn environment_light(position: vec3f, direction: vec3f, roughness: f32) -> vec3f {
    let level = roughness * ROUGHEST_LEVEL;
    let light = textureSampleLevel(reflections, reflection_sampler, direction, level);
    return mix(light.rgb, view.indoor_color * light.a, indoor_factor(position));
}

// Returns the indices at which the masks of a point's column, row and slice start.
fn cluster_at(offset: vec3f) -> vec3u {
    let depth = max(dot(offset, view.forward), 1e-6);
    let ndc = vec2f(dot(offset, view.right), dot(offset, view.up)) / (view.tan_half_fov * depth);
    let cell = vec3f((ndc * 0.5 + 0.5) * GRID_SIZE, log2(depth) * SLICES_PER_OCTAVE);
    return vec3u(clamp(cell, vec3f(0.0), vec3f(GRID_SIZE - 0.5)) + vec3f(0.0, GRID_SIZE, 2.0 * GRID_SIZE)) * view.light_mask_words;
}

// Returns which of the 32 lights of one mask word may reach a cluster.
fn cluster_mask(cluster: vec3u, word: u32) -> u32 {
    return light_masks[cluster.x + word] & light_masks[cluster.y + word] & light_masks[cluster.z + word];
}

// Evaluates the light of the lowest set bit in `bits`.
fn sample_light(position: vec3f, word: u32, bits: u32) -> LightSample {
    let light = &lights[word * 32u + firstTrailingBit(bits)];
    let offset = light.position - position;
    let distance_squared = max(dot(offset, offset), 1e-6);
    let direction = offset * inverseSqrt(distance_squared);
    let range = light.range;
    let relative_squared = distance_squared / (range * range);
    var window = saturate(1.0 - relative_squared * relative_squared);
    let cone_offset = light.cone_offset;
    if cone_offset < 1.0 {
        window *= saturate(cone_offset - dot(light.cone, direction));
    }
    // Inverse-square falloff, softened so that a light touching a surface does not blow it out.
    return LightSample(direction, light.color * (window * window * 1.7 / (distance_squared + 0.7)));
}
