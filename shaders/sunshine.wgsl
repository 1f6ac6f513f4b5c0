// The sun's shadows.
// include: view

override CASCADES: i32;
override SHADOW_TAPS: i32;

// The radius of a shadow's soft edge, in texels of the first map, and at the least.
const SOFTEST = 3.2;
const SHARPEST = 1.4;

@group(1) @binding(2) var<uniform> sun_views: array<mat4x4f, 3>;
@group(1) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(4) var shadow_sampler: sampler_comparison;

// Clip units a metre, across a map.
fn zoom_of(sun_view: mat4x4f) -> f32 {
    return length(vec3f(sun_view[0].x, sun_view[1].x, sun_view[2].x));
}

// The share of the sun that reaches a point.
fn sunshine(position: vec3f, normal: vec3f) -> f32 {
    let texel = 1.0 / f32(textureDimensions(shadow_maps).x);
    let slant = 1.0 - saturate(dot(normal, view.towards_sun));
    // The maps are alike but for their scale, so the first that holds the point is found with no
    // samples, and most pixels filter only once.
    var first = 0;
    for (var cascade = 0; cascade < CASCADES - 1; cascade++) {
        let seen = (sun_views[cascade] * vec4f(position, 1.0)).xy;
        first += i32(first == cascade && max(abs(seen.x), abs(seen.y)) > 0.98);
    }
    var shaded = 0.0;
    var undecided = 1.0;
    for (var cascade = first; cascade < CASCADES && undecided > 0.0; cascade++) {
        let sun_view = sun_views[select(cascade, 0, CASCADES == 1)];
        let zoom = zoom_of(sun_view);
        let radius = select(max(SOFTEST * zoom / zoom_of(sun_views[0]), SHARPEST), 0.0, SHADOW_TAPS == 1);
        // Stepping off the surface by the filter's width keeps it from shading itself.
        let lift = normal * (radius + 1.0) * (0.4 + 0.65 * slant) + view.towards_sun * 1.5;
        let seen = (sun_view * vec4f(position + lift * 2.0 * texel / zoom, 1.0)).xyz;
        let share = undecided * saturate((0.98 - max(abs(seen.x), abs(seen.y))) * 12.0) * f32(seen.z > 0.0);
        let centre = seen.xy * vec2f(0.5, -0.5) + 0.5;
        var lit = 0.0;
        var way = vec2f(radius * texel, 0.0);
        // The same spiral at every pixel, so that nothing crawls.
        for (var tap = 0; tap < SHADOW_TAPS; tap++) {
            let uv = centre + way * sqrt((f32(tap) + 0.5) / f32(SHADOW_TAPS));
            lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, seen.z);
            way = way * cos(GOLDEN_ANGLE) + vec2f(-way.y, way.x) * sin(GOLDEN_ANGLE);
        }
        shaded += share * (1.0 - lit / f32(SHADOW_TAPS));
        undecided -= share;
    }
    return smoothstep(0.0, 1.0, 1.0 - shaded);
}
