// Samples the sun's cascaded shadow maps.
// include: common/view

override CASCADES: i32;
override SHADOW_TAPS: i32;

// The radius of a shadow's soft edge, in texels of the first cascade.
const FILTER_RADIUS = 3.2;
// The smallest radius in any cascade, in that cascade's texels.
const MIN_FILTER_RADIUS = 1.4;
// The edge of a cascade in its clip space, leaving a margin for the filter.
const EDGE = 0.98;

@group(1) @binding(2) var<uniform> cascade_matrices: array<mat4x4f, 3>;
@group(1) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(4) var shadow_sampler: sampler_comparison;

// Returns the clip-space units per metre across a cascade.
fn cascade_scale(cascade_matrix: mat4x4f) -> f32 {
    return length(vec3f(cascade_matrix[0].x, cascade_matrix[1].x, cascade_matrix[2].x));
}

// Returns how shadowed a point is in one cascade, and that cascade's blend weight at the point.
fn sample_cascade(cascade: i32, position: vec3f, normal: vec3f) -> vec2f {
    let texel = 1.0 / f32(textureDimensions(shadow_maps).x);
    let slant = 1.0 - saturate(dot(normal, view.towards_sun));
    let cascade_matrix = cascade_matrices[cascade];
    let scale = cascade_scale(cascade_matrix);
    let radius = select(max(FILTER_RADIUS * scale / cascade_scale(cascade_matrices[0]), MIN_FILTER_RADIUS), 0.0, SHADOW_TAPS == 1);
    // Offsetting along the normal by the filter's width prevents shadow acne.
    let bias = normal * (radius + 1.0) * (0.4 + 0.65 * slant) + view.towards_sun * 1.5;
    let clip = (cascade_matrix * vec4f(position + bias * 2.0 * texel / scale, 1.0)).xyz;
    let weight = saturate((EDGE - max(abs(clip.x), abs(clip.y))) * 12.0) * f32(clip.z > 0.0);
    let centre = clip.xy * vec2f(0.5, -0.5) + 0.5;
    if SHADOW_TAPS == 1 {
        return vec2f(1.0 - textureSampleCompareLevel(shadow_maps, shadow_sampler, centre, cascade, clip.z), weight);
    }
    var lit = 0.0;
    var offset = vec2f(radius * texel, 0.0);
    var tap = 0;
    // Every pixel uses the same spiral, so that shadow edges do not shimmer.
    loop {
        let uv = centre + offset * sqrt((f32(tap) + 0.5) / f32(SHADOW_TAPS));
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, clip.z);
        offset = offset * cos(GOLDEN_ANGLE) + vec2f(-offset.y, offset.x) * sin(GOLDEN_ANGLE);
        tap++;
        continuing { break if tap == SHADOW_TAPS; }
    }
    return vec2f(1.0 - lit / f32(SHADOW_TAPS), weight);
}

// Returns the fraction of sunlight that reaches a point.
fn sun_visibility(position: vec3f, normal: vec3f) -> f32 {
    if CASCADES == 1 {
        let shadow = sample_cascade(0, position, normal);
        return smoothstep(0.0, 1.0, 1.0 - shadow.x * shadow.y);
    }
    var cascade = i32(is_outside_cascade(0, position));
    cascade += i32(CASCADES > 2 && cascade == 1 && is_outside_cascade(1, position));
    var shaded = 0.0;
    var remaining_weight = 1.0;
    loop {
        let shadow = sample_cascade(cascade, position, normal);
        shaded += remaining_weight * shadow.x * shadow.y;
        remaining_weight *= 1.0 - shadow.y;
        cascade++;
        continuing { break if cascade == CASCADES || remaining_weight == 0.0; }
    }
    return smoothstep(0.0, 1.0, 1.0 - shaded);
}

fn is_outside_cascade(cascade: i32, position: vec3f) -> bool {
    return any(abs((cascade_matrices[cascade] * vec4f(position, 1.0)).xy) > vec2f(EDGE));
}
