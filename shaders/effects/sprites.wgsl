// Draws flat, unlit effects: particle quads, ribbons and decals.
// include: common/atmosphere effects/shading

const FLAT = 1u;
const VELOCITY = 2u;
// Thinner quads are widened and dimmed, so that distant sparks do not flicker.
const MIN_SIZE_PIXELS = 2.0;

@group(2) @binding(0) var scene_depth: texture_2d<f32>;

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    // The flipbook cell's corner and size.
    @location(2) @interpolate(flat) cell: vec4f,
    @location(3) @interpolate(flat) sprite_and_blend: vec2u,
    @location(4) @interpolate(flat) soft_edge: f32,
}

fn vertex_output(position: vec3f, uv: vec2f, color: vec4f, system_index: u32, age: f32, fraction: f32) -> VertexOutput {
    let system = &systems[system_index];
    let grid = system.flipbook.xy;
    let cells = grid.x * grid.y;
    let index = floor(select(min(fraction, 0.9999) * cells, age * system.flipbook.z % cells, system.flipbook.z > 0.0));
    let row = floor((index + 0.5) / grid.x);
    return VertexOutput(
        view.view_projection * vec4f(position, 1.0),
        uv,
        vec4f(color.rgb, color.a * transmittance(position - view.eye)),
        vec4f(vec2f(index - row * grid.x, row), 1.0, 1.0) / grid.xyxy,
        vec2u(system.sprite, system.blend),
        system.soft_edge,
    );
}

@vertex
fn vs_particle(@builtin(vertex_index) vertex: u32) -> VertexOutput {
    let index = draw_order[2u * (vertex / 6u) + 1u];
    let particle = particles[index];
    let emitter = emitters[sort_entries[index].emitter];
    let system = &systems[emitter.system];
    let state = interpolate_particle(particle, emitter);

    let corner = (0x312210u >> (4u * (vertex % 6u))) & 3u;
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u));
    var right = view.right;
    var up = view.up;
    var size = vec2f(state.size);
    var roll = system.roll_jitter * random(particle.seed, 4u) + particle_spin(particle, emitter.system) * state.age;
    if system.facing == FLAT {
        let rotation = select(normalize(unpack4x8snorm(particle.orientation)), emitter.rotation, system.is_local != 0u);
        right = rotate(rotation, vec3f(-1.0, 0.0, 0.0));
        up = rotate(rotation, vec3f(0.0, 0.0, 1.0));
    } else if system.facing == VELOCITY {
        let ray = safe_normalize(state.position - view.eye);
        let across = state.velocity - ray * dot(state.velocity, ray);
        if length(across) > 1e-6 {
            right = normalize(across);
            up = cross(right, ray);
            size.x += length(across) * system.streak;
            roll = 0.0;
        }
    }
    let pixel = 2.0 * view.tan_half_fov.y / view.size.y * dot(state.position - view.eye, view.forward);
    let drawn_size = max(size, vec2f(max(MIN_SIZE_PIXELS * pixel, 1e-6)));
    var color = particle_color(particle, emitter, state.fraction);
    color.a *= size.x * size.y / (drawn_size.x * drawn_size.y);
    let corner_offset = (uv - 0.5) * vec2f(1.0, -1.0) * drawn_size;
    let position = state.position
        + right * (corner_offset.x * cos(roll) - corner_offset.y * sin(roll))
        + up * (corner_offset.x * sin(roll) + corner_offset.y * cos(roll));
    return vertex_output(position, uv, color, emitter.system, state.age, state.fraction);
}

@vertex
fn vs_decal_or_ribbon(
    @location(0) color: vec4f,
    @location(1) position: vec3f,
    @location(2) system_index: u32,
    @location(3) uv: vec2f,
    @location(4) age: f32,
) -> VertexOutput {
    return vertex_output(position, uv, color, system_index, age, age / systems[system_index].life);
}

@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    let uv = in.cell.xy + in.uv * in.cell.zw;
    // The geometric mean of the two axes keeps a stretched particle sharp across its width.
    let footprint = fwidth(uv);
    let texel = sample_sprite(in.sprite_and_blend.x, uv, sqrt(footprint.x * footprint.y));
    var color = in.color;
    color.a *= f32(all(abs(in.uv - 0.5) <= vec2f(0.501)));
    if in.soft_edge > 0.0 {
        let scene_distance = view.near / max(textureLoad(scene_depth, vec2u(in.clip.xy), 0).r, 1e-9);
        color.a *= saturate((scene_distance - view.near / in.clip.z) / in.soft_edge);
    }
    return premultiply(texel, color, in.sprite_and_blend.y);
}
