// Value noise, from 0 to 1.

fn hash_cell(cell: vec2i) -> f32 {
    var bits = (bitcast<u32>(cell.x) * 0x9e3779b1u) ^ (bitcast<u32>(cell.y) * 0x85ebca77u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32(bitcast<i32>(bits >> 8u)) / 16777216.0;
}

fn noise(point: vec2f) -> f32 {
    let cell = vec2i(floor(point));
    let inside = fract(point);
    let eased = inside * inside * (3.0 - 2.0 * inside);
    let near = mix(hash_cell(cell), hash_cell(cell + vec2i(1, 0)), eased.x);
    let far = mix(hash_cell(cell + vec2i(0, 1)), hash_cell(cell + vec2i(1, 1)), eased.x);
    return mix(near, far, eased.y);
}

fn noise_3d(point: vec3f) -> f32 {
    let stride = vec2f(37.0, 17.0);
    let layer = point.xz + floor(point.y) * stride;
    return mix(noise(layer), noise(layer + stride), smoothstep(0.0, 1.0, fract(point.y)));
}
