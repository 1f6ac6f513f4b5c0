// Draws rigid models: mesh particles, and a `Geom` with a blend mode of its own.
// include: air lights effects/paint

struct Vertex {
    @location(0) color: vec4f,
    @location(1) position: vec3f,
    @location(2) sprite: u32,
    @location(3) normal: vec3f,
    @location(4) emissive: vec3f,
    @location(5) uv: vec2f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) emissive: vec3f,
    // The sprite, and the blend mode.
    @location(5) @interpolate(flat) look: vec2u,
}

fn point_of(vertex: Vertex, position: vec3f, normal: vec3f, tint: vec4f, blend: u32) -> Point {
    let clip = view.view_projection * vec4f(position, 1.0);
    return Point(clip, position, normal, vertex.uv, vertex.color * tint, vertex.emissive * tint.rgb, vec2u(vertex.sprite, blend));
}

// `first` is where this mesh's bucket starts.
@vertex
fn place_particle(vertex: Vertex, @location(6) first: u32, @builtin(instance_index) instance: u32) -> Point {
    let index = order[2u * (first + instance) + 1u];
    let particle = particles[index];
    let emitter = emitters[placings[index].emitter];
    let sight = sight_of(particle, emitter);
    let half_angle = bitcast<f32>(particle.turn) / 2.0 + wobble(particle.seed, 4u) * 3.1415927;
    let rotation = vec4f(any_direction(particle.seed, 5u) * sin(half_angle), cos(half_angle));
    let position = sight.position + rotate(rotation, vertex.position * sight.size);
    return point_of(vertex, position, rotate(rotation, vertex.normal), color_of(particle, emitter, sight.share), 0u);
}

@vertex
fn place_shell(
    vertex: Vertex,
    @location(6) tint: vec4f,
    @location(7) x: vec3f,
    @location(8) y: vec3f,
    @location(9) z: vec3f,
    @location(10) origin: vec3f,
    @location(11) blend: u32,
) -> Point {
    let normal = mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * vertex.normal;
    return point_of(vertex, origin + mat3x3f(x, y, z) * vertex.position, unit(normal), tint, blend);
}

// A matte surface, with no shadows on it.
fn lit(position: vec3f, normal: vec3f) -> vec3f {
    var light = surroundings(position, normal, 1.0) + sunlight() * saturate(dot(normal, view.towards_sun)) * 0.6 * (1.0 - indoors_at(position));
    let cluster = cluster_at(position - view.eye);
    for (var word = 0u; word < view.light_words; word++) {
        for (var bits = lights_in(cluster, word); bits != 0u; bits &= bits - 1u) {
            let ray = ray_at(position, word, bits);
            light += ray.color * saturate(dot(normal, ray.towards_light));
        }
    }
    return light;
}

fn texel_at(point: Point) -> vec4f {
    let spread = fwidth(point.uv);
    return texel_of(point.look.x, fract(point.uv), max(spread.x, spread.y));
}

// Debris is opaque, so it fades by leaving out pixels.
@fragment
fn paint_particle(point: Point) -> @location(0) vec4f {
    let color = texel_at(point) * point.color;
    if color.a <= dither(point.clip.xy) {
        discard;
    }
    let light = color.rgb * lit(point.position, unit(point.normal)) + point.emissive;
    return vec4f(through_air(min(light, vec3f(1e4)), point.position - view.eye), 1.0);
}

@fragment
fn paint_shell(point: Point) -> @location(0) vec4f {
    let texel = texel_at(point);
    let ray = point.position - view.eye;
    let normal = unit(point.normal);
    var color = vec4f(point.color.rgb, point.color.a * clearness(ray));
    if point.look.y == ADDITIVE {
        // Light has no hard outline: it thins towards the shape's edge.
        let facing = dot(normal, unit(ray));
        color.a *= facing * facing;
    } else {
        color = vec4f(color.rgb * lit(point.position, normal), color.a);
    }
    return blended(texel, vec4f(color.rgb + point.emissive, color.a), point.look.y);
}
