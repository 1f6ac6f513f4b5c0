// Lights a surface point with the shadowed sun, point and spot lights, and the environment.
// include: common/atmosphere common/lights common/shadows

override FULL_SHADING: bool;
override HAS_OCCLUSION: bool;

// At half resolution: ambient visibility in red, and depth in metres in green.
@group(1) @binding(5) var occlusion_texture: texture_2d<f32>;

struct Surface {
    position: vec3f,
    normal: vec3f,
    // The normal before the normal map is applied.
    smooth_normal: vec3f,
    towards_eye: vec3f,
    diffuse: vec3f,
    // The reflectance head on, and at a grazing angle.
    specular: vec3f,
    grazing_specular: f32,
    roughness: f32,
    // From the material's occlusion map.
    occlusion: f32,
    // From screen-space ambient occlusion.
    ambient_visibility: f32,
}

// A depth-aware upsample: of the four nearest texels, only those on the same surface count.
fn sample_ambient_visibility(pixel: vec2f, depth: f32) -> f32 {
    if !HAS_OCCLUSION {
        return 1.0;
    }
    let size = vec2i(textureDimensions(occlusion_texture));
    let point = pixel / view.size * vec2f(size) - 0.5;
    var sum = vec2f(1e-4);
    for (var corner = 0; corner < 4; corner++) {
        let texel = floor(point) + vec2f(f32(corner & 1), f32(corner >> 1u));
        let stored = textureLoad(occlusion_texture, clamp(vec2i(texel), vec2i(0), size - 1), 0).xy;
        let weight = 1.05 - abs(point - texel);
        let depth_error = (stored.y - depth) / depth * 50.0;
        sum += vec2f(stored.x, 1.0) * weight.x * weight.y / (1.0 + depth_error * depth_error);
    }
    return sum.x / sum.y;
}

// Lambert diffuse plus GGX specular, scaled so that a white matte surface facing the light gives 1.
fn brdf(surface: Surface, towards_light: vec3f) -> vec3f {
    let sum = towards_light + surface.towards_eye;
    let halfway = sum * inverseSqrt(max(dot(sum, sum), 1e-8));
    let n_l = saturate(dot(surface.normal, towards_light));
    let n_v = saturate(dot(surface.normal, surface.towards_eye)) + 1e-4;
    let n_h = saturate(dot(surface.normal, halfway));
    let alpha = surface.roughness * surface.roughness;
    let lobe = alpha / (n_h * n_h * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    let fresnel = mix(surface.specular, vec3f(surface.grazing_specular), pow5(1.0 - saturate(dot(halfway, towards_light))));
    return (surface.diffuse + fresnel * lobe * lobe * visibility) * n_l;
}

fn pow5(x: f32) -> f32 {
    return x * x * x * x * x;
}

fn ambient_lighting(surface: Surface) -> vec3f {
    let n_v = saturate(dot(surface.normal, surface.towards_eye));
    let gloss = 1.0 - surface.roughness;
    let grazing = max(vec3f(gloss * gloss * surface.grazing_specular), surface.specular);
    let fresnel = mix(surface.specular, grazing, pow5(1.0 - n_v)) * (0.7 + 0.3 * gloss);
    let reflection = reflect(-surface.towards_eye, surface.normal);
    if !FULL_SHADING {
        // One sample serves both terms: a metal has only its reflection, and other materials have
        // little.
        let metalness = luminance(surface.specular) / (luminance(surface.specular + surface.diffuse) + 1e-6);
        let blur = round(mix(1.0, surface.roughness, metalness) * ROUGHEST_LEVEL) / ROUGHEST_LEVEL;
        let light = environment_light(surface.position, mix(surface.normal, reflection, metalness), blur);
        return (surface.diffuse + fresnel) * light;
    }
    return surface.diffuse * environment_light(surface.position, surface.normal, 1.0) + fresnel * environment_light(surface.position, reflection, surface.roughness);
}

fn shade_surface(surface: Surface) -> vec3f {
    var color = ambient_lighting(surface) * surface.occlusion * surface.ambient_visibility;
    if dot(surface.normal, view.towards_sun) > 0.0 {
        let fraction = sun_visibility(surface.position, surface.smooth_normal) * mix(1.0, surface.ambient_visibility, 0.35);
        color += brdf(surface, view.towards_sun) * sunlight() * fraction;
    }
    // Point and spot lights cast no shadows, so ambient occlusion substitutes for them.
    return color + punctual_lighting(surface) * mix(1.0, surface.ambient_visibility, 0.8);
}

// These loops test at the end, because a software adapter runs a whole extra iteration after the
// last test.
fn punctual_lighting(surface: Surface) -> vec3f {
    let cluster = cluster_at(surface.position - view.eye);
    if !FULL_SHADING {
        return punctual_lighting_for_word(surface, cluster, 0u);
    }
    var color = vec3f(0.0);
    var word = 0u;
    loop {
        color += punctual_lighting_for_word(surface, cluster, word);
        word++;
        continuing { break if word >= view.light_mask_words; }
    }
    return color;
}

// Sums the 32 lights of one mask word. Without full shading there is only one word, and there are
// no specular highlights.
fn punctual_lighting_for_word(surface: Surface, cluster: vec3u, word: u32) -> vec3f {
    var bits = select(0u, cluster_mask(cluster, word), view.light_mask_words > 0u);
    var color = vec3f(0.0);
    if bits != 0u {
        loop {
            let light = sample_light(surface.position, word, bits);
            let matte = vec3f(saturate(dot(surface.normal, light.towards_light)));
            color += select(matte, brdf(surface, light.towards_light), FULL_SHADING) * light.color;
            bits &= bits - 1u;
            continuing { break if bits == 0u; }
        }
    }
    return color * select(surface.diffuse + surface.specular * 0.6, vec3f(1.0), FULL_SHADING);
}
