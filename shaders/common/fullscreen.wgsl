// One triangle that covers the whole target, at infinite depth.

struct FullscreenVertex {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vs_fullscreen(@builtin(vertex_index) index: u32) -> FullscreenVertex {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return FullscreenVertex(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
