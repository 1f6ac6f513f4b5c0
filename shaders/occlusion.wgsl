// Finds how open each point is to its surroundings, then smooths that within each surface.
// include: view screen

const TAPS = 12;
// Metres within which things shade each other.
const REACH = 1.3;
// The most of the picture's height that the taps may span.
const WIDEST = 0.22;
const FARTHEST = 6e4;

// Depth for `occlude`, and its result for `blur`.
@group(1) @binding(0) var source: texture_2d<f32>;

fn load(pixel: vec2i) -> vec2f {
    return textureLoad(source, clamp(pixel, vec2i(0), vec2i(textureDimensions(source)) - 1), 0).xy;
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

@fragment
fn occlude(point: ScreenPoint) -> @location(0) vec2f {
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
    return vec2f(exp2(-5.0 * view.occlusion * hidden / f32(TAPS)), here.z);
}

@fragment
fn blur(point: ScreenPoint) -> @location(0) vec2f {
    let pixel = vec2i(point.pixel.xy);
    let depth = load(pixel).y;
    var sum = vec2f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        let other = load(pixel + vec2i(tap & 3, tap >> 2u) - 2);
        sum += vec2f(other.x, 1.0) * saturate(1.5 - 25.0 * abs(other.y - depth) / depth);
    }
    return vec2f(sum.x / sum.y, depth);
}
