// Draws a model's primitives into the HDR target.
// include: posing lighting dissolve clearing

override UNLIT: bool;
// Whether any vertex has no normal.
override FACETED: bool;
override BLENDED: bool;
// Whether the alpha of a cut-out says how many of a pixel's samples it covers.
override SMOOTH_CUT: bool;

// Keeps a glint within what half floats, the multisample resolve and bloom can bear.
const BRIGHTEST = 48.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // From the eye, which keeps its derivatives precise far from the origin.
    @location(0) offset: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    @location(4) @interpolate(flat) glow: vec4f,
    @location(5) @interpolate(flat) tint: vec4f,
    @location(6) @interpolate(flat) dissolve: vec4f,
    @location(7) rest: vec3f,
}

@vertex
fn place(vertex: Vertex) -> Fragment {
    let posed = pose(vertex);
    let clip = view.view_projection * vec4f(posed.position, 1.0);
    return Fragment(clip, posed.position - view.eye, unit(posed.normal), vertex.uvs, posed.color, vertex.glow, vertex.tint, vertex.dissolve, posed.rest);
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
    let outward = select(unit(fragment.normal), facet, FACETED && all(fragment.normal == vec3f(0.0)));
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
    if FINE {
        // A highlight smaller than a pixel would twinkle, so a tight curve counts as rough.
        let bend = fwidth(surface.smooth_normal);
        let alpha = surface.roughness * surface.roughness;
        surface.roughness = sqrt(sqrt(saturate(alpha * alpha + min(0.12 * dot(bend, bend), 0.06))));
    }
    surface.openness = openness_at(fragment.clip.xy, dot(fragment.offset, view.forward));
    let open = texel(OCCLUSION, occlusion_map, occlusion_sampler, fragment.uvs).r;
    surface.occlusion = mix(1.0, open, material.occlusion_strength);
    return surface;
}

// What sets a character apart: light on its outline, and the flash of a hit.
fn outline(surface: Surface, glow: vec4f) -> vec3f {
    let edge = 1.0 - saturate(dot(surface.normal, surface.towards_eye));
    let own = surface.diffuse + surface.specular;
    let rim = 1.5 * smoothstep(0.4, 0.9, edge) * saturate(0.55 + 0.7 * surface.normal.y) * surface.openness;
    return view.rim_light * (glow.w % GIVES_WAY) * rim * (0.25 + 0.75 * own) + glow.rgb * (own * 0.25 + 2.6 * fifth(edge));
}

fn coverage_of(alpha: f32) -> f32 {
    let change = fwidth(alpha);
    let smoothed = saturate((alpha - material.cutoff) / max(change, 1e-6) + 0.5);
    let is_smoothed = SMOOTH_CUT && material.cutoff > 0.0 && change > 0.0;
    return select(f32(!MASKED || alpha >= material.cutoff), smoothed, is_smoothed);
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
    color = (color + outline(surface, fragment.glow)) * fragment.tint.rgb;
    let coverage = coverage_of(base.a);
    var left = 1.0;
    if (MASKED || BLENDED) && fragment.dissolve.w > 0.0 {
        left = unburnt(fragment.rest, fragment.dissolve.w);
        color = scorched(color, fragment.dissolve.rgb, left);
    }
    var opacity = fragment.tint.a;
    if (MASKED || BLENDED) && fragment.glow.w >= GIVES_WAY {
        opacity *= kept_at(fragment.offset);
    }
    if (MASKED && (coverage == 0.0 || opacity < dither(fragment.clip.xy))) || left < 0.0 {
        discard;
    }
    color = through_air(color, fragment.offset);
    return vec4f(clamp(color, vec3f(0.0), vec3f(BRIGHTEST)), select(coverage, saturate(base.a * opacity), BLENDED));
}
