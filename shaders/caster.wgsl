// Depth alone, as the sun or the camera sees it.
// include: posing dissolve clearing

@group(1) @binding(2) var<uniform> world_to_clip: mat4x4f;

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) color: vec4f,
    // Its place at rest, and the share that is burnt.
    @location(2) burning: vec4f,
    // From the eye, and whether it gives way.
    @location(3) offset: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Caster {
    let posed = pose(vertex);
    let burnt = select(vertex.dissolve.w, 2.0, vertex.tint.a < 0.5);
    let offset = vec4f(posed.position - view.eye, f32(vertex.glow.w >= GIVES_WAY));
    return Caster(world_to_clip * vec4f(posed.position, 1.0), vertex.uvs, posed.color, vec4f(posed.rest, burnt), offset);
}

@fragment
fn cut_out(caster: Caster) {
    let is_cut = base_color(caster.uvs, caster.color).a < material.cutoff;
    let is_cleared = caster.offset.w > 0.5 && kept_at(caster.offset.xyz) < 0.5;
    if is_cut || is_cleared || (caster.burning.w > 0.0 && unburnt(caster.burning.xyz, caster.burning.w) < 0.0) {
        discard;
    }
}
