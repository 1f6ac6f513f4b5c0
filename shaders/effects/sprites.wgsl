// Draws the unlit, flat things: particles' quads, ribbons and decals.
// include: air effects/paint

const FLAT = 1u;
const VELOCITY = 2u;
// Thinner quads are widened and dimmed, so that distant sparks do not twinkle.
const THINNEST_PIXELS = 2.0;

@group(2) @binding(0) var scene_depth: texture_2d<f32>;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    // The flipbook cell's corner and size.
    @location(2) @interpolate(flat) cell: vec4f,
    // The sprite, and the blend mode.
    @location(3) @interpolate(flat) look: vec2u,
    @location(4) @interpolate(flat) soft_edge: f32,
}

fn point_of(position: vec3f, uv: vec2f, color: vec4f, kind: u32, age: f32, share: f32) -> Point {
    let system = &systems[kind];
    let grid = system.flipbook.xy;
    let cells = grid.x * grid.y;
    let index = floor(select(min(share, 0.9999) * cells, age * system.flipbook.z % cells, system.flipbook.z > 0.0));
    let row = floor((index + 0.5) / grid.x);
    return Point(
        view.view_projection * vec4f(position, 1.0),
        uv,
        vec4f(color.rgb, color.a * clearness(position - view.eye)),
        vec4f(vec2f(index - row * grid.x, row), 1.0, 1.0) / grid.xyxy,
        vec2u(system.sprite, system.blend),
        system.soft_edge,
    );
}

@vertex
fn place_particle(@builtin(vertex_index) vertex: u32) -> Point {
    let index = order[2u * (vertex / 6u) + 1u];
    let particle = particles[index];
    let emitter = emitters[placings[index].emitter];
    let system = &systems[emitter.system];
    let sight = sight_of(particle, emitter);

    let corner = (0x312210u >> (4u * (vertex % 6u))) & 3u;
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u));
    var right = view.right;
    var up = view.up;
    var size = vec2f(sight.size);
    var roll = system.roll_jitter * wobble(particle.seed, 4u) + spin_of(particle, emitter.system) * sight.age;
    if system.facing == FLAT {
        let rotation = select(normalize(unpack4x8snorm(particle.turn)), emitter.rotation, system.is_local != 0u);
        right = rotate(rotation, vec3f(-1.0, 0.0, 0.0));
        up = rotate(rotation, vec3f(0.0, 0.0, 1.0));
    } else if system.facing == VELOCITY {
        let ray = unit(sight.position - view.eye);
        let across = sight.velocity - ray * dot(sight.velocity, ray);
        if length(across) > 1e-6 {
            right = normalize(across);
            up = cross(right, ray);
            size.x += length(across) * system.streak;
            roll = 0.0;
        }
    }
    let pixel = 2.0 * view.spread.y / view.size.y * dot(sight.position - view.eye, view.forward);
    let shown = max(size, vec2f(max(THINNEST_PIXELS * pixel, 1e-6)));
    var color = color_of(particle, emitter, sight.share);
    color.a *= size.x * size.y / (shown.x * shown.y);
    let flat = (uv - 0.5) * vec2f(1.0, -1.0) * shown;
    let position = sight.position
        + right * (flat.x * cos(roll) - flat.y * sin(roll))
        + up * (flat.x * sin(roll) + flat.y * cos(roll));
    return point_of(position, uv, color, emitter.system, sight.age, sight.share);
}

@vertex
fn place_sheet(
    @location(0) color: vec4f,
    @location(1) position: vec3f,
    @location(2) kind: u32,
    @location(3) uv: vec2f,
    @location(4) age: f32,
) -> Point {
    return point_of(position, uv, color, kind, age, age / systems[kind].life);
}

@fragment
fn paint(point: Point) -> @location(0) vec4f {
    let uv = point.cell.xy + point.uv * point.cell.zw;
    // The mean of the two axes keeps a streak sharp across its length.
    let spread = fwidth(uv);
    let texel = texel_of(point.look.x, uv, sqrt(spread.x * spread.y));
    var color = point.color;
    color.a *= f32(all(abs(point.uv - 0.5) <= vec2f(0.501)));
    if point.soft_edge > 0.0 {
        let behind = view.near / max(textureLoad(scene_depth, vec2u(point.clip.xy), 0).r, 1e-9);
        color.a *= saturate((behind - view.near / point.clip.z) / point.soft_edge);
    }
    return blended(texel, color, point.look.y);
}
