// Lights a point of a surface: the shadowed sun, point and spot lights, and the surroundings.
// include: air lights sunshine

override FINE: bool;
override OCCLUDED: bool;

// At half size: how open each point is, and how many metres ahead.
@group(1) @binding(5) var occlusion_picture: texture_2d<f32>;

struct Surface {
    position: vec3f,
    normal: vec3f,
    // Before the normal map.
    smooth_normal: vec3f,
    towards_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    roughness: f32,
    // From the material's map, and from what stands near.
    occlusion: f32,
    openness: f32,
}

// Of the four nearest texels, those that lie on the same surface count.
fn openness_at(pixel: vec2f, depth: f32) -> f32 {
    if !OCCLUDED {
        return 1.0;
    }
    let size = vec2i(textureDimensions(occlusion_picture));
    let at = pixel / view.size * vec2f(size) - 0.5;
    var sum = vec2f(1e-4);
    for (var corner = 0; corner < 4; corner++) {
        let texel = floor(at) + vec2f(f32(corner & 1), f32(corner >> 1u));
        let found = textureLoad(occlusion_picture, clamp(vec2i(texel), vec2i(0), size - 1), 0).xy;
        let nearness = 1.05 - abs(at - texel);
        let gap = (found.y - depth) / depth * 50.0;
        sum += vec2f(found.x, 1.0) * nearness.x * nearness.y / (1.0 + gap * gap);
    }
    return sum.x / sum.y;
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
    let mirror = reflect(-surface.towards_eye, surface.normal);
    if !FINE {
        // One look serves both: a metal has only its reflection, and the rest little of one.
        let shine = luminance(surface.specular) / (luminance(surface.specular + surface.diffuse) + 1e-6);
        let blur = round(mix(1.0, surface.roughness, shine) * ROUGHEST_LEVEL) / ROUGHEST_LEVEL;
        let light = surroundings(surface.position, mix(surface.normal, mirror, shine), blur);
        return (surface.diffuse + fresnel) * light;
    }
    return surface.diffuse * surroundings(surface.position, surface.normal, 1.0) + fresnel * surroundings(surface.position, mirror, surface.roughness);
}

fn illuminate(surface: Surface) -> vec3f {
    var color = ambient(surface) * surface.occlusion * surface.openness;
    if dot(surface.normal, view.towards_sun) > 0.0 {
        let share = sunshine(surface.position, surface.smooth_normal) * mix(1.0, surface.openness, 0.35);
        color += reflected(surface, view.towards_sun) * sunlight() * share;
    }
    // Lights cast no shadows, so occlusion stands in for them.
    return color + lamplight(surface) * mix(1.0, surface.openness, 0.8);
}

// Loops test at their ends, because a software adapter runs a whole turn after the last test.
fn lamplight(surface: Surface) -> vec3f {
    let cluster = cluster_at(surface.position - view.eye);
    if !FINE {
        return lamplight_of(surface, cluster, 0u);
    }
    var color = vec3f(0.0);
    var word = 0u;
    loop {
        color += lamplight_of(surface, cluster, word);
        word++;
        continuing { break if word >= view.light_words; }
    }
    return color;
}

// From one set of 32 lights. Short of fine quality there is only one, and it has no highlights.
fn lamplight_of(surface: Surface, cluster: vec3u, word: u32) -> vec3f {
    var bits = select(0u, lights_in(cluster, word), view.light_words > 0u);
    var color = vec3f(0.0);
    if bits != 0u {
        loop {
            let ray = ray_at(surface.position, word, bits);
            let matte = vec3f(saturate(dot(surface.normal, ray.towards_light)));
            color += select(matte, reflected(surface, ray.towards_light), FINE) * ray.color;
            bits &= bits - 1u;
            continuing { break if bits == 0u; }
        }
    }
    return color * select(surface.diffuse + surface.specular * 0.6, vec3f(1.0), FINE);
}
