// Depth as the sun sees it.

@group(1) @binding(2) var<uniform> sun_view: mat4x4f;

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) color: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Caster {
    return Caster(sun_view * vec4f(pose(vertex).position, 1.0), vertex.uvs, vertex.color);
}

@fragment
fn cut_out(caster: Caster) {
    if base_color(caster.uvs, caster.color).a < material.cutoff {
        discard;
    }
}
