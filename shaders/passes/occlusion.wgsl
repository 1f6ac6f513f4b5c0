// Computes screen-space ambient occlusion and sunbeams, and then blurs both within each surface.
// include: common/atmosphere common/fullscreen

const TAPS = 12;
// The distance in metres within which surfaces occlude each other.
const RADIUS = 1.3;
// The largest sampling radius, as a fraction of the image's height.
const MAX_SCREEN_RADIUS = 0.22;
const MAX_DEPTH = 6e4;
const BEAM_STEPS = 10.0;
const BEAM_METRES = 45.0;

// The depth for `fs_occlusion`, and its result for `fs_blur`.
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var<uniform> cascade_matrices: array<mat4x4f, 3>;
@group(1) @binding(2) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(3) var shadow_sampler: sampler_comparison;

fn load(pixel: vec2i) -> vec3f {
    return textureLoad(source, clamp(pixel, vec2i(0), vec2i(textureDimensions(source)) - 1), 0).xyz;
}

// Returns a pixel's position in view space: right, down and ahead of the eye.
fn view_position(pixel: vec2i) -> vec3f {
    let ndc = (vec2f(pixel) + 0.5) / vec2f(textureDimensions(source)) * 2.0 - 1.0;
    return vec3f(ndc * view.tan_half_fov, 1.0) * min(view.near / max(load(pixel).x, 1e-12), MAX_DEPTH);
}

// Returns the shorter of the differences to either neighbour, which is the one on the same surface.
fn surface_tangent(pixel: vec2i, centre: vec3f, step: vec2i) -> vec3f {
    let after = view_position(pixel + step) - centre;
    let before = centre - view_position(pixel - step);
    let is_first = any(pixel < step);
    let is_last = any(pixel + step >= vec2i(textureDimensions(source)));
    return select(before, after, is_first || (!is_last && abs(after.z) < abs(before.z)));
}

// Marches from the eye to a point through the widest shadow cascade. `start` offsets the march by a
// fraction of one step.
fn sunbeams(point: vec3f, start: f32) -> f32 {
    let direction = safe_normalize(view.right * point.x - view.up * point.y + view.forward * point.z);
    let stride = min(length(point), BEAM_METRES) / BEAM_STEPS;
    let widest_cascade = textureNumLayers(shadow_maps) - 1u;
    let cascade_matrix = cascade_matrices[widest_cascade];
    var lit = 0.0;
    for (var step = start; step < BEAM_STEPS && view.sunbeams > 0.0; step += 1.0) {
        let position = view.eye + direction * stride * step;
        let clip = (cascade_matrix * vec4f(position, 1.0)).xyz;
        let sun = textureSampleCompareLevel(shadow_maps, shadow_sampler, clip.xy * vec2f(0.5, -0.5) + 0.5, widest_cascade, clip.z);
        // Air is dustier indoors.
        lit += sun * (1.0 + 2.0 * indoor_factor(position));
    }
    let scattering = 0.2 + 1.0 / (1.0 + 14.0 * (1.0 - sun_alignment(direction)));
    return min(lit * stride * scattering * view.sunbeams * 0.002, 4.0);
}

@fragment
fn fs_occlusion(in: FullscreenVertex) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel.xy);
    let size = vec2i(textureDimensions(source));
    let centre = view_position(pixel);
    let normal = safe_normalize(cross(surface_tangent(pixel, centre, vec2i(0, 1)), surface_tangent(pixel, centre, vec2i(1, 0))));
    let screen_radius = min(RADIUS / (2.0 * view.tan_half_fov.y * centre.z), MAX_SCREEN_RADIUS);
    let radius = screen_radius * 2.0 * view.tan_half_fov.y * centre.z;
    // Each pixel of a 4 × 4 block samples different points, and `fs_blur` averages the block.
    let pattern_index = f32((pixel.x & 3) * 4 + (pixel.y & 3));
    let start = fract(pattern_index * 0.4375 + 0.03);
    var direction = vec2f(cos(pattern_index * TAU / 16.0), sin(pattern_index * TAU / 16.0));
    var occlusion = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let fraction = (f32(tap) + start) / f32(TAPS);
        let other = pixel + vec2i(round(direction * (1.0 + fraction * mix(fraction, 1.0, 0.3) * screen_radius * f32(size.y))));
        let offset = view_position(other) - centre;
        let dist = length(offset) + 1e-6;
        let elevation = (dot(offset, normal) - 0.002 * centre.z) / dist;
        let is_inside = all(other >= vec2i(0)) && all(other < size);
        occlusion += saturate(elevation - 0.08) * saturate(2.0 - 1.5 * dist / radius) * f32(is_inside);
        direction = direction * cos(GOLDEN_ANGLE) + vec2f(-direction.y, direction.x) * sin(GOLDEN_ANGLE);
    }
    return vec4f(exp2(-6.5 * view.occlusion * occlusion / f32(TAPS)), centre.z, sunbeams(centre, start), 1.0);
}

@fragment
fn fs_blur(in: FullscreenVertex) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel.xy);
    let depth = load(pixel).y;
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        let other = load(pixel + vec2i(tap & 3, tap >> 2u) - 2);
        sum += vec3f(other.x, 1.0, other.z) * saturate(1.5 - 25.0 * abs(other.y - depth) / depth);
    }
    return vec4f(sum.x / sum.y, depth, sum.z / sum.y, 1.0);
}
