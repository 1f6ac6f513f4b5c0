// Draws rigid models: mesh particles, and each `Geom` that has its own blend mode.
// include: common/atmosphere common/lights effects/shading

struct Vertex {
    @location(0) color: vec4f,
    @location(1) position: vec3f,
    @location(2) sprite: u32,
    @location(3) normal: vec3f,
    @location(4) emissive: vec3f,
    @location(5) uv: vec2f,
}

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) emissive: vec3f,
    @location(5) @interpolate(flat) sprite_and_blend: vec2u,
}

fn vertex_output(vertex: Vertex, position: vec3f, normal: vec3f, tint: vec4f, blend: u32) -> VertexOutput {
    let clip = view.view_projection * vec4f(position, 1.0);
    return VertexOutput(clip, position, normal, vertex.uv, vertex.color * tint, vertex.emissive * tint.rgb, vec2u(vertex.sprite, blend));
}

// `first` is the index at which this mesh's bucket starts.
@vertex
fn vs_particle(vertex: Vertex, @location(6) first: u32, @builtin(instance_index) instance: u32) -> VertexOutput {
    let index = draw_order[2u * (first + instance) + 1u];
    let particle = particles[index];
    let emitter = emitters[sort_entries[index].emitter];
    let state = interpolate_particle(particle, emitter);
    let half_angle = bitcast<f32>(particle.orientation) / 2.0 + random(particle.seed, 4u) * 3.1415927;
    let rotation = vec4f(random_direction(particle.seed, 5u) * sin(half_angle), cos(half_angle));
    let position = state.position + rotate(rotation, vertex.position * state.size);
    return vertex_output(vertex, position, rotate(rotation, vertex.normal), particle_color(particle, emitter, state.fraction), 0u);
}

@vertex
fn vs_blended_mesh(
    vertex: Vertex,
    @location(6) tint: vec4f,
    @location(7) x: vec3f,
    @location(8) y: vec3f,
    @location(9) z: vec3f,
    @location(10) origin: vec3f,
    @location(11) blend: u32,
) -> VertexOutput {
    let normal = mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * vertex.normal;
    return vertex_output(vertex, origin + mat3x3f(x, y, z) * vertex.position, safe_normalize(normal), tint, blend);
}

// Lights a matte surface that receives no shadows.
fn diffuse_lighting(position: vec3f, normal: vec3f) -> vec3f {
    var light = environment_light(position, normal, 1.0) + sunlight() * saturate(dot(normal, view.towards_sun)) * 0.6 * (1.0 - indoor_factor(position));
    let cluster = cluster_at(position - view.eye);
    for (var word = 0u; word < view.light_mask_words; word++) {
        for (var bits = cluster_mask(cluster, word); bits != 0u; bits &= bits - 1u) {
            let incoming = sample_light(position, word, bits);
            light += incoming.color * saturate(dot(normal, incoming.towards_light));
        }
    }
    return light;
}

fn sample_texture(in: VertexOutput) -> vec4f {
    let footprint = fwidth(in.uv);
    return sample_sprite(in.sprite_and_blend.x, fract(in.uv), max(footprint.x, footprint.y));
}

// Mesh particles are opaque, so they fade by dithering.
@fragment
fn fs_particle(in: VertexOutput) -> @location(0) vec4f {
    let color = sample_texture(in) * in.color;
    if color.a <= dither(in.clip.xy) {
        discard;
    }
    let light = color.rgb * diffuse_lighting(in.position, safe_normalize(in.normal)) + reduce_flash(in.emissive, 1.0);
    return vec4f(apply_atmosphere(min(light, vec3f(1e4)), in.position - view.eye), 1.0);
}

@fragment
fn fs_blended_mesh(in: VertexOutput) -> @location(0) vec4f {
    let texel = sample_texture(in);
    let ray = in.position - view.eye;
    let normal = safe_normalize(in.normal);
    var color = vec4f(in.color.rgb, in.color.a * transmittance(ray));
    if in.sprite_and_blend.y == ADDITIVE {
        // An additive mesh fades towards its silhouette, so that it has no hard outline.
        let facing = dot(normal, safe_normalize(ray));
        color.a *= facing * facing;
    } else {
        color = vec4f(color.rgb * diffuse_lighting(in.position, normal), color.a);
    }
    return premultiply(texel, vec4f(color.rgb + in.emissive, color.a), in.sprite_and_blend.y);
}
