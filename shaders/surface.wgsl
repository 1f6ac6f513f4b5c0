// Draws a model's primitives into the HDR target.

override UNLIT: bool;
override BLENDED: bool;

// Keeps a glint within what half floats, the multisample resolve and bloom can bear.
const BRIGHTEST = 48.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // From the eye, which keeps its derivatives precise far from the origin.
    @location(0) offset: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    @location(4) @interpolate(flat) glow: vec3f,
    @location(5) @interpolate(flat) tint: vec4f,
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

@vertex
fn place(vertex: Vertex) -> Fragment {
    let posed = pose(vertex);
    let clip = view.view_projection * vec4f(posed.position, 1.0);
    return Fragment(clip, posed.position - view.eye, unit(posed.normal), vertex.uvs, vertex.color, vertex.glow, vertex.tint);
}

// Tangents come from how the texture lies on the triangle, so a file need not have them.
fn bumped(normal: vec3f, fragment: Fragment) -> vec3f {
    let uv = map_uv(NORMAL, fragment.uvs);
    let bump = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    let across = dpdx(fragment.offset);
    let down = dpdy(fragment.offset);
    let uv_across = dpdx(uv);
    let uv_down = dpdy(uv);
    let handedness = sign(uv_across.x * uv_down.y - uv_across.y * uv_down.x);
    let along_u = unit(across * uv_down.y - down * uv_across.y) * handedness;
    let along_v = unit(down * uv_across.x - across * uv_down.x) * handedness;
    let tilt = (along_u * bump.x - along_v * bump.y) * material.normal_scale;
    return unit(normal * bump.z + tilt - normal * dot(tilt, normal));
}

fn surface_at(fragment: Fragment, front: bool, albedo: vec3f) -> Surface {
    var surface: Surface;
    surface.position = view.eye + fragment.offset;
    surface.towards_eye = unit(-fragment.offset);
    let side = select(-1.0, 1.0, front);
    let facet = unit(cross(dpdy(fragment.offset), dpdx(fragment.offset))) * side;
    let outward = select(unit(fragment.normal), facet, all(fragment.normal == vec3f(0.0)));
    surface.smooth_normal = outward * side;
    surface.normal = surface.smooth_normal;
    if has_map(NORMAL) {
        surface.normal = bumped(outward, fragment) * side;
    }
    let finish = texel(METALLIC_ROUGHNESS, metallic_roughness_map, metallic_roughness_sampler, fragment.uvs);
    let metallic = saturate(material.metallic * finish.b);
    surface.diffuse = albedo * (1.0 - metallic);
    surface.specular = mix(vec3f(0.04), albedo, metallic);
    surface.roughness = clamp(material.roughness * finish.g, 0.08, 1.0);
    let open = texel(OCCLUSION, occlusion_map, occlusion_sampler, fragment.uvs).r;
    surface.occlusion = mix(1.0, open, material.occlusion_strength);
    return surface;
}

@fragment
fn shade(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let base = base_color(fragment.uvs, fragment.color);
    let surface = surface_at(fragment, front, base.rgb);
    var color = base.rgb;
    if !UNLIT {
        let emitted = material.emissive * texel(EMISSIVE, emissive_map, emissive_sampler, fragment.uvs).rgb;
        color = illuminate(surface) + emitted;
    }
    let dither = fract(dot(fragment.clip.xy, vec2f(0.7548777, 0.5698403)));
    if MASKED && (base.a < material.cutoff || fragment.tint.a < dither) {
        discard;
    }
    let rim = 1.0 - saturate(dot(surface.normal, surface.towards_eye));
    color = color * fragment.tint.rgb + fragment.glow * (0.25 + 0.75 * rim * rim);
    color = mix(clear_sky(-surface.towards_eye), color, clearness(fragment.offset));
    return vec4f(clamp(color, vec3f(0.0), vec3f(BRIGHTEST)), select(1.0, saturate(base.a * fragment.tint.a), BLENDED));
}
