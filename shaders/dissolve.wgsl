// Burns a model away in patches.
// include: noise

// How far a point is from burning: below 0 it is gone. `rest` is its place on the unposed model.
fn unburnt(rest: vec3f, burnt: f32) -> f32 {
    let patches = solid_noise(rest * 4.5) * 0.68 + solid_noise(rest * 17.0) * 0.32;
    return patches - mix(0.08, 0.88, burnt);
}

// Chars a colour as the fire nears it, and makes the very edge glow.
fn scorched(color: vec3f, edge_light: vec3f, left: f32) -> vec3f {
    let heat = 1.0 - smoothstep(0.0, 0.07, left);
    return color * mix(0.12, 1.0, smoothstep(0.03, 0.16, left)) + edge_light * heat * heat * heat;
}
