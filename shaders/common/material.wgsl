// A glTF material. It mirrors src/render/resources/materials.rs.

// One bit for each map that the material has.
override TEXTURE_MASK: u32;
override MASKED: bool;
override HAS_EXTRA_UVS: bool;

const BASE_COLOR = 0u;
const METALLIC_ROUGHNESS = 1u;
const NORMAL = 2u;
const OCCLUSION = 3u;
const EMISSIVE = 4u;

// Four sets of texture coordinates. The base colour uses the first.
struct Uvs {
    usual: vec4f,
    extra: vec4f,
}

// Transforms those into the coordinates of one map.
struct UvTransform {
    u: vec4f,
    v: vec4f,
    extra_u: vec4f,
    extra_v: vec4f,
    offset: vec2f,
}

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    specular: vec3f,
    grazing_specular: f32,
    // The directions in the normal map of the tangent, in xy, and of the bitangent.
    normal_map_axes: vec4f,
    wind: f32,
    uv_transforms: array<UvTransform, 5>,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var base_color_map: texture_2d<f32>;
@group(2) @binding(2) var base_color_sampler: sampler;
@group(2) @binding(3) var metallic_roughness_map: texture_2d<f32>;
@group(2) @binding(4) var metallic_roughness_sampler: sampler;
@group(2) @binding(5) var normal_map: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var occlusion_map: texture_2d<f32>;
@group(2) @binding(8) var occlusion_sampler: sampler;
@group(2) @binding(9) var emissive_map: texture_2d<f32>;
@group(2) @binding(10) var emissive_sampler: sampler;

fn has_map(map: u32) -> bool {
    return (TEXTURE_MASK & (1u << map)) != 0u;
}

fn map_uv(map: u32, uvs: Uvs) -> vec2f {
    let transform = material.uv_transforms[map];
    let uv = vec2f(dot(transform.u, uvs.usual), dot(transform.v, uvs.usual)) + transform.offset;
    if HAS_EXTRA_UVS {
        return uv + vec2f(dot(transform.extra_u, uvs.extra), dot(transform.extra_v, uvs.extra));
    }
    return uv;
}

// Returns white for a map that the material lacks.
fn sample_map(map: u32, image: texture_2d<f32>, map_sampler: sampler, uvs: Uvs) -> vec4f {
    if has_map(map) {
        return textureSample(image, map_sampler, map_uv(map, uvs));
    }
    return vec4f(1.0);
}

fn base_color(uvs: vec4f, vertex_color: vec4f) -> vec4f {
    return material.base_color * vertex_color * sample_map(BASE_COLOR, base_color_map, base_color_sampler, Uvs(uvs, vec4f(0.0)));
}
