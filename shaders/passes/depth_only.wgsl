// Draws only depth, for a shadow map or for the camera's depth prepass.
// include: common/skinning common/dissolve common/occluder_fade

@group(1) @binding(2) var<uniform> world_to_clip: mat4x4f;

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) color: vec4f,
    // The rest position in xyz, and the dissolve amount in w.
    @location(2) dissolve: vec4f,
    // The offset from the eye in xyz, and the instance's `glow.w`.
    @location(3) offset: vec4f,
}

@vertex
fn vs_main(vertex: Vertex) -> VertexOutput {
    let posed = pose_vertex(vertex);
    let amount = select(vertex.dissolve.w, 2.0, vertex.tint.a < 0.5);
    let offset = vec4f(posed.position - view.eye, vertex.glow.w);
    return VertexOutput(world_to_clip * vec4f(posed.position, 1.0), vertex.uvs, posed.color, vec4f(posed.rest_position, amount), offset);
}

@fragment
fn fs_alpha_test(in: VertexOutput) {
    let is_cut = base_color(in.uvs, in.color).a < material.cutoff;
    let facing = flat_normal(in.offset.xyz);
    let is_faded = in.offset.w > OCCLUDER_FADE_FLAG - 0.5 && occluder_opacity(in.offset.xyz, facing, in.offset.w) < 0.5;
    if is_cut || is_faded || (in.dissolve.w > 0.0 && dissolve_margin(in.dissolve.xyz, in.dissolve.w) < 0.0) {
        discard;
    }
}
