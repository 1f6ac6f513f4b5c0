// Value noise, from 0 to 1.

fn lattice(cell: vec2i) -> f32 {
    var bits = (bitcast<u32>(cell.x) * 0x9e3779b1u) ^ (bitcast<u32>(cell.y) * 0x85ebca77u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32(bitcast<i32>(bits >> 8u)) / 16777216.0;
}

fn noise(at: vec2f) -> f32 {
    let cell = vec2i(floor(at));
    let inside = fract(at);
    let eased = inside * inside * (3.0 - 2.0 * inside);
    let near = mix(lattice(cell), lattice(cell + vec2i(1, 0)), eased.x);
    let far = mix(lattice(cell + vec2i(0, 1)), lattice(cell + vec2i(1, 1)), eased.x);
    return mix(near, far, eased.y);
}

fn solid_noise(at: vec3f) -> f32 {
    let stride = vec2f(37.0, 17.0);
    let layer = at.xz + floor(at.y) * stride;
    return mix(noise(layer), noise(layer + stride), smoothstep(0.0, 1.0, fract(at.y)));
}
