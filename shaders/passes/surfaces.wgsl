// The main forward pass, which shades a model's primitives into the HDR target.
// include: common/skinning common/lighting common/dissolve common/occluder_fade common/block_out

override UNLIT: bool;
override SPECULAR_GLOSSINESS: bool;
// Whether any vertex lacks a normal.
override FLAT_SHADED: bool;
override BLENDED: bool;
// Whether the alpha of a masked material sets how many of a pixel's samples it covers.
override ALPHA_TO_COVERAGE: bool;

// Keeps a highlight within the range that half floats, the MSAA resolve and bloom can handle.
const MAX_BRIGHTNESS = 48.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // The offset from the eye, whose derivatives stay precise far from the world's origin.
    @location(0) offset: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    @location(4) @interpolate(flat) glow: vec4f,
    @location(5) @interpolate(flat) tint: vec4f,
    @location(6) @interpolate(flat) dissolve: vec4f,
    @location(7) rest_position: vec3f,
    @location(8) @interpolate(perspective, centroid) tangent: vec4f,
    @location(9) extra_uvs: vec4f,
}

@vertex
fn vs_main(vertex: Vertex) -> Fragment {
    let posed = pose_vertex(vertex);
    let clip = view.view_projection * vec4f(posed.position, 1.0);
    var uvs = vertex.uvs;
    if BLOCK_OUT {
        uvs = block_out_uvs(uvs, vertex.normal, matrices[vertex.first_matrix]);
    }
    return Fragment(clip, posed.position - view.eye, safe_normalize(posed.normal), uvs, posed.color, vertex.glow, vertex.tint, vertex.dissolve, posed.rest_position, posed.tangent, extra_uvs(vertex.index));
}

fn uvs_of(fragment: Fragment) -> Uvs {
    return Uvs(fragment.uvs, fragment.extra_uvs);
}

fn apply_normal_map(normal: vec3f, fragment: Fragment) -> vec3f {
    let uv = map_uv(NORMAL, uvs_of(fragment));
    let bump = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    if HAS_TANGENTS {
        // Bakers assume that the interpolated vectors are used as they are, and not normalised.
        let smooth_normal = select(fragment.normal, normal, FLAT_SHADED);
        let bitangent = cross(smooth_normal, fragment.tangent.xyz) * select(1.0, -1.0, fragment.tangent.w < 0.0);
        let axes = material.normal_map_axes * material.normal_scale;
        return safe_normalize(fragment.tangent.xyz * dot(axes.xy, bump.xy) + bitangent * dot(axes.zw, bump.xy) + smooth_normal * bump.z);
    }
    // A flat face's tangents follow from screen-space derivatives, as its normal does.
    let position_dx = dpdx(fragment.offset);
    let position_dy = dpdy(fragment.offset);
    let uv_dx = dpdx(uv);
    let uv_dy = dpdy(uv);
    let handedness = sign(uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x);
    let tangent = safe_normalize(position_dx * uv_dy.y - position_dy * uv_dx.y) * handedness;
    let bitangent = safe_normalize(position_dy * uv_dx.x - position_dx * uv_dy.x) * handedness;
    let tilt = (tangent * bump.x - bitangent * bump.y) * material.normal_scale;
    return safe_normalize(normal * bump.z + tilt - normal * dot(tilt, normal));
}

fn surface_at(fragment: Fragment, front: bool, albedo: vec3f) -> Surface {
    var surface: Surface;
    surface.position = view.eye + fragment.offset;
    surface.towards_eye = safe_normalize(-fragment.offset);
    let side = select(-1.0, 1.0, front);
    let face_normal = safe_normalize(cross(dpdy(fragment.offset), dpdx(fragment.offset))) * side;
    let outward = select(safe_normalize(fragment.normal), face_normal, FLAT_SHADED && all(fragment.normal == vec3f(0.0)));
    surface.smooth_normal = outward * side;
    surface.normal = surface.smooth_normal;
    if has_map(NORMAL) {
        surface.normal = apply_normal_map(outward, fragment) * side;
    }
    let texel = sample_map(METALLIC_ROUGHNESS, metallic_roughness_map, metallic_roughness_sampler, uvs_of(fragment));
    if SPECULAR_GLOSSINESS {
        surface.specular = material.specular * texel.rgb;
        surface.grazing_specular = 1.0;
        surface.diffuse = albedo * (1.0 - max(surface.specular.r, max(surface.specular.g, surface.specular.b)));
        surface.roughness = 1.0 - (1.0 - material.roughness) * texel.a;
    } else {
        let metallic = saturate(material.metallic * texel.b);
        surface.specular = mix(material.specular, albedo, metallic);
        surface.grazing_specular = mix(material.grazing_specular, 1.0, metallic);
        surface.diffuse = albedo * (1.0 - metallic);
        surface.roughness = material.roughness * texel.g;
    }
    surface.roughness = clamp(surface.roughness, 0.08, 1.0);
    if FULL_SHADING {
        // Specular anti-aliasing: a highlight smaller than a pixel would flicker, so high curvature
        // adds roughness.
        let curvature = fwidth(surface.smooth_normal);
        let alpha = surface.roughness * surface.roughness;
        surface.roughness = sqrt(sqrt(saturate(alpha * alpha + min(0.12 * dot(curvature, curvature), 0.06))));
    }
    surface.ambient_visibility = sample_ambient_visibility(fragment.clip.xy, dot(fragment.offset, view.forward));
    let baked_occlusion = sample_map(OCCLUSION, occlusion_map, occlusion_sampler, uvs_of(fragment)).r;
    surface.occlusion = mix(1.0, baked_occlusion, material.occlusion_strength);
    return surface;
}

// Returns the light that makes a character stand out: its rim light and its hit flash.
fn rim_and_flash(surface: Surface, glow: vec4f) -> vec3f {
    let edge = 1.0 - saturate(dot(surface.normal, surface.towards_eye));
    let albedo = surface.diffuse + surface.specular;
    let rim = 1.5 * smoothstep(0.4, 0.9, edge) * saturate(0.55 + 0.7 * surface.normal.y) * surface.ambient_visibility;
    return view.rim_light * (glow.w % OCCLUDER_FADE_FLAG) * rim * (0.25 + 0.75 * albedo) + glow.rgb * (albedo * 0.25 + 2.6 * pow5(edge));
}

fn alpha_coverage(alpha: f32) -> f32 {
    let change = fwidth(alpha);
    let smoothed = saturate((alpha - material.cutoff) / max(change, 1e-6) + 0.5);
    let is_smoothed = ALPHA_TO_COVERAGE && material.cutoff > 0.0 && change > 0.0;
    return select(f32(!MASKED || alpha >= material.cutoff), smoothed, is_smoothed);
}

@fragment
fn fs_main(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var base = base_color(fragment.uvs, fragment.color);
    if BLOCK_OUT {
        base = vec4f(base.rgb * block_out_shade(fragment.uvs), base.a);
    }
    let surface = surface_at(fragment, front, base.rgb);
    var color = base.rgb;
    if !UNLIT {
        let emitted = material.emissive * sample_map(EMISSIVE, emissive_map, emissive_sampler, uvs_of(fragment)).rgb;
        color = shade_surface(surface) + emitted;
    }
    color = (color + rim_and_flash(surface, fragment.glow)) * fragment.tint.rgb;
    let coverage = alpha_coverage(base.a);
    var margin = 1.0;
    if (MASKED || BLENDED) && fragment.dissolve.w > 0.0 {
        margin = dissolve_margin(fragment.rest_position, fragment.dissolve.w);
        color = apply_dissolve_edge(color, fragment.dissolve.rgb, margin);
    }
    var opacity = fragment.tint.a;
    let facing = flat_normal(fragment.offset);
    if (MASKED || BLENDED) && fragment.glow.w >= OCCLUDER_FADE_FLAG {
        opacity *= occluder_opacity(fragment.offset, facing, fragment.glow.w);
    }
    if (MASKED && (coverage == 0.0 || opacity < dither(fragment.clip.xy))) || margin < 0.0 {
        discard;
    }
    color = apply_atmosphere(color, fragment.offset);
    return vec4f(clamp(color, vec3f(0.0), vec3f(MAX_BRIGHTNESS)), select(coverage, saturate(base.a * opacity), BLENDED));
}
