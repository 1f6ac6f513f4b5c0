// The dissolve effect, which burns a model away in patches.
// include: common/noise

// Returns how far a point is from dissolving. Below 0, it is gone. `rest_position` is its position
// on the unposed model.
fn dissolve_margin(rest_position: vec3f, amount: f32) -> f32 {
    let patches = noise_3d(rest_position * 4.5) * 0.68 + noise_3d(rest_position * 17.0) * 0.32;
    return patches - mix(0.08, 0.88, amount);
}

// Darkens a colour near the dissolving edge, and makes the edge itself glow.
fn apply_dissolve_edge(color: vec3f, edge_light: vec3f, margin: f32) -> vec3f {
    let heat = 1.0 - smoothstep(0.0, 0.07, margin);
    return color * mix(0.12, 1.0, smoothstep(0.03, 0.16, margin)) + edge_light * heat * heat * heat;
}
