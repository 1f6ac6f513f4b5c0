// Lights a point of a surface: the shadowed sun, point lights, and the sky and ground.

override CASCADES: i32;
// Filtered samples along each side of a shadow's soft edge.
override SHADOW_TAPS: i32;

@group(1) @binding(2) var<uniform> sun_views: array<mat4x4f, 2>;
@group(1) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(4) var shadow_sampler: sampler_comparison;

struct Surface {
    position: vec3f,
    normal: vec3f,
    // Before the normal map.
    smooth_normal: vec3f,
    towards_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    roughness: f32,
    occlusion: f32,
}

// The share of the sun that reaches a surface.
fn sunshine(surface: Surface) -> f32 {
    let texel = 1.0 / f32(textureDimensions(shadow_maps).x);
    let slant = 1.0 - saturate(dot(surface.smooth_normal, view.towards_sun));
    var shaded = 0.0;
    var undecided = 1.0;
    for (var cascade = 0; cascade < CASCADES && undecided > 0.0; cascade++) {
        let sun_view = sun_views[cascade];
        let texel_metres = 2.0 * texel / length(vec3f(sun_view[0].x, sun_view[1].x, sun_view[2].x));
        // Stepping off the surface by the filter's width keeps it from shading itself.
        let lift = surface.smooth_normal * f32(SHADOW_TAPS) * (0.35 + 0.5 * slant) + view.towards_sun;
        let seen = (sun_view * vec4f(surface.position + lift * texel_metres, 1.0)).xyz;
        let share = undecided * saturate((0.99 - max(abs(seen.x), abs(seen.y))) * 12.0);
        if share > 0.0 && seen.z > 0.0 {
            let first = seen.xy * vec2f(0.5, -0.5) + 0.5 - f32(SHADOW_TAPS - 1) * 0.5 * texel;
            var lit = 0.0;
            for (var tap = 0; tap < SHADOW_TAPS * SHADOW_TAPS; tap++) {
                let uv = first + vec2f(f32(tap % SHADOW_TAPS), f32(tap / SHADOW_TAPS)) * texel;
                lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, seen.z);
            }
            shaded += share * (1.0 - lit / f32(SHADOW_TAPS * SHADOW_TAPS));
            undecided -= share;
        }
    }
    return smoothstep(0.0, 1.0, 1.0 - shaded);
}

// Lambert and GGX, scaled so that a white matte surface facing the light gives 1.
fn reflected(surface: Surface, towards_light: vec3f) -> vec3f {
    let sum = towards_light + surface.towards_eye;
    let halfway = sum * inverseSqrt(max(dot(sum, sum), 1e-8));
    let n_l = saturate(dot(surface.normal, towards_light));
    let n_v = saturate(dot(surface.normal, surface.towards_eye)) + 1e-4;
    let n_h = saturate(dot(surface.normal, halfway));
    let alpha = surface.roughness * surface.roughness;
    let lobe = alpha / (n_h * n_h * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    let fresnel = mix(surface.specular, vec3f(1.0), fifth(1.0 - saturate(dot(halfway, towards_light))));
    return (surface.diffuse + fresnel * lobe * lobe * visibility) * n_l;
}

fn fifth(x: f32) -> f32 {
    return x * x * x * x * x;
}

fn ambient(surface: Surface) -> vec3f {
    let n_v = saturate(dot(surface.normal, surface.towards_eye));
    let gloss = 1.0 - surface.roughness;
    let grazing = max(vec3f(gloss * gloss), surface.specular);
    let fresnel = mix(surface.specular, grazing, fifth(1.0 - n_v)) * (0.7 + 0.3 * gloss);
    let mirrored = surroundings(reflect(-surface.towards_eye, surface.normal), surface.roughness);
    return (surface.diffuse * surroundings(surface.normal, 1.0) + fresnel * mirrored) * surface.occlusion;
}

fn illuminate(surface: Surface) -> vec3f {
    var color = ambient(surface);
    if dot(surface.normal, view.towards_sun) > 0.0 {
        color += reflected(surface, view.towards_sun) * sunlight() * sunshine(surface);
    }
    for (var index = 0u; index < view.light_count; index++) {
        let light = view.lights[index];
        let offset = light.position - surface.position;
        let squared = max(dot(offset, offset), 1e-6);
        let reach = squared / (light.range * light.range);
        if reach < 1.0 {
            let window = 1.0 - reach * reach;
            // Inverse square, softened so that a light touching a surface does not burn it out.
            let falloff = window * window * 1.25 / (squared + 0.25);
            color += reflected(surface, offset * inverseSqrt(squared)) * light.color * falloff;
        }
    }
    return color;
}
