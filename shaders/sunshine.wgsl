// The sun's shadows.
// include: view

override CASCADES: i32;
override SHADOW_TAPS: i32;

// The radius of a shadow's soft edge, in texels of the first map, and at the least.
const SOFTEST = 3.2;
const SHARPEST = 1.4;
// Where a map ends, in its clip space, with room for the filter.
const EDGE = 0.98;

@group(1) @binding(2) var<uniform> sun_views: array<mat4x4f, 3>;
@group(1) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(4) var shadow_sampler: sampler_comparison;

// Clip units a metre, across a map.
fn zoom_of(sun_view: mat4x4f) -> f32 {
    return length(vec3f(sun_view[0].x, sun_view[1].x, sun_view[2].x));
}

// How much of the sun one map hides from a point, and how far that map is to be trusted there.
fn shadow_in(cascade: i32, position: vec3f, normal: vec3f) -> vec2f {
    let texel = 1.0 / f32(textureDimensions(shadow_maps).x);
    let slant = 1.0 - saturate(dot(normal, view.towards_sun));
    let sun_view = sun_views[cascade];
    let zoom = zoom_of(sun_view);
    let radius = select(max(SOFTEST * zoom / zoom_of(sun_views[0]), SHARPEST), 0.0, SHADOW_TAPS == 1);
    // Stepping off the surface by the filter's width keeps it from shading itself.
    let lift = normal * (radius + 1.0) * (0.4 + 0.65 * slant) + view.towards_sun * 1.5;
    let seen = (sun_view * vec4f(position + lift * 2.0 * texel / zoom, 1.0)).xyz;
    let trust = saturate((EDGE - max(abs(seen.x), abs(seen.y))) * 12.0) * f32(seen.z > 0.0);
    let centre = seen.xy * vec2f(0.5, -0.5) + 0.5;
    if SHADOW_TAPS == 1 {
        return vec2f(1.0 - textureSampleCompareLevel(shadow_maps, shadow_sampler, centre, cascade, seen.z), trust);
    }
    var lit = 0.0;
    var way = vec2f(radius * texel, 0.0);
    var tap = 0;
    // The same spiral at every pixel, so that nothing crawls.
    loop {
        let uv = centre + way * sqrt((f32(tap) + 0.5) / f32(SHADOW_TAPS));
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, seen.z);
        way = way * cos(GOLDEN_ANGLE) + vec2f(-way.y, way.x) * sin(GOLDEN_ANGLE);
        tap++;
        continuing { break if tap == SHADOW_TAPS; }
    }
    return vec2f(1.0 - lit / f32(SHADOW_TAPS), trust);
}

// The share of the sun that reaches a point.
fn sunshine(position: vec3f, normal: vec3f) -> f32 {
    if CASCADES == 1 {
        let shadow = shadow_in(0, position, normal);
        return smoothstep(0.0, 1.0, 1.0 - shadow.x * shadow.y);
    }
    var cascade = i32(is_beyond(0, position));
    cascade += i32(CASCADES > 2 && cascade == 1 && is_beyond(1, position));
    var shaded = 0.0;
    var undecided = 1.0;
    loop {
        let shadow = shadow_in(cascade, position, normal);
        shaded += undecided * shadow.x * shadow.y;
        undecided *= 1.0 - shadow.y;
        cascade++;
        continuing { break if cascade == CASCADES || undecided == 0.0; }
    }
    return smoothstep(0.0, 1.0, 1.0 - shaded);
}

fn is_beyond(cascade: i32, position: vec3f) -> bool {
    return any(abs((sun_views[cascade] * vec4f(position, 1.0)).xy) > vec2f(EDGE));
}
