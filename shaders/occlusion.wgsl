// Finds how open each point is to its surroundings and how much sunlit air lies before it, then
// smooths those within each surface.
// include: air screen

const TAPS = 12;
// Metres within which things shade each other.
const REACH = 1.3;
// The most of the picture's height that the taps may span.
const WIDEST = 0.22;
const FARTHEST = 6e4;
const BEAM_STEPS = 10.0;
const BEAM_METRES = 45.0;

// Depth for `occlude`, and its result for `blur`.
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var<uniform> sun_views: array<mat4x4f, 3>;
@group(1) @binding(2) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(3) var shadow_sampler: sampler_comparison;

fn load(pixel: vec2i) -> vec3f {
    return textureLoad(source, clamp(pixel, vec2i(0), vec2i(textureDimensions(source)) - 1), 0).xyz;
}

// Right, down and ahead of the eye.
fn point_at(pixel: vec2i) -> vec3f {
    let across = (vec2f(pixel) + 0.5) / vec2f(textureDimensions(source)) * 2.0 - 1.0;
    return vec3f(across * view.spread, 1.0) * min(view.near / max(load(pixel).x, 1e-12), FARTHEST);
}

// The shorter of the steps to either side, which is the one that stays on the surface.
fn slope(pixel: vec2i, here: vec3f, step: vec2i) -> vec3f {
    let after = point_at(pixel + step) - here;
    let before = here - point_at(pixel - step);
    let is_first = any(pixel < step);
    let is_last = any(pixel + step >= vec2i(textureDimensions(source)));
    return select(before, after, is_first || (!is_last && abs(after.z) < abs(before.z)));
}

// Steps from the eye to a point through the widest shadow map. `start` is a share of one step.
fn sunbeams(point: vec3f, start: f32) -> f32 {
    let direction = unit(view.right * point.x - view.up * point.y + view.forward * point.z);
    let stride = min(length(point), BEAM_METRES) / BEAM_STEPS;
    let widest = textureNumLayers(shadow_maps) - 1u;
    let sun_view = sun_views[widest];
    var lit = 0.0;
    for (var step = start; step < BEAM_STEPS && view.sunbeams > 0.0; step += 1.0) {
        let position = view.eye + direction * stride * step;
        let seen = (sun_view * vec4f(position, 1.0)).xyz;
        let sun = textureSampleCompareLevel(shadow_maps, shadow_sampler, seen.xy * vec2f(0.5, -0.5) + 0.5, widest, seen.z);
        // Air is dustier indoors.
        lit += sun * (1.0 + 2.0 * indoors_at(position));
    }
    let scattering = 0.2 + 1.0 / (1.0 + 14.0 * (1.0 - sunward(direction)));
    return min(lit * stride * scattering * view.sunbeams * 0.002, 4.0);
}

@fragment
fn occlude(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = vec2i(point.pixel.xy);
    let size = vec2i(textureDimensions(source));
    let here = point_at(pixel);
    let normal = unit(cross(slope(pixel, here, vec2i(0, 1)), slope(pixel, here, vec2i(1, 0))));
    let span = min(REACH / (2.0 * view.spread.y * here.z), WIDEST);
    let reach = span * 2.0 * view.spread.y * here.z;
    // Each pixel of a square of sixteen looks in other places, and `blur` sums the square.
    let turn = f32((pixel.x & 3) * 4 + (pixel.y & 3));
    let start = fract(turn * 0.4375 + 0.03);
    var way = vec2f(cos(turn * TAU / 16.0), sin(turn * TAU / 16.0));
    var hidden = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let share = (f32(tap) + start) / f32(TAPS);
        let other = pixel + vec2i(round(way * (1.0 + share * mix(share, 1.0, 0.3) * span * f32(size.y))));
        let offset = point_at(other) - here;
        let metres = length(offset) + 1e-6;
        let rise = (dot(offset, normal) - 0.002 * here.z) / metres;
        let is_inside = all(other >= vec2i(0)) && all(other < size);
        hidden += saturate(rise - 0.08) * saturate(2.0 - 1.5 * metres / reach) * f32(is_inside);
        way = way * cos(GOLDEN_ANGLE) + vec2f(-way.y, way.x) * sin(GOLDEN_ANGLE);
    }
    return vec4f(exp2(-6.5 * view.occlusion * hidden / f32(TAPS)), here.z, sunbeams(here, start), 1.0);
}

@fragment
fn blur(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = vec2i(point.pixel.xy);
    let depth = load(pixel).y;
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        let other = load(pixel + vec2i(tap & 3, tap >> 2u) - 2);
        sum += vec3f(other.x, 1.0, other.z) * saturate(1.5 - 25.0 * abs(other.y - depth) / depth);
    }
    return vec4f(sum.x / sum.y, depth, sum.z / sum.y, 1.0);
}
