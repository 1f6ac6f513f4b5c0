// What every pass knows about the picture. It mirrors src/render/view.rs. Colours are linear.

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
}

struct View {
    // Depth is reversed: a point `d` metres ahead has depth `near / d`.
    view_projection: mat4x4f,
    eye: vec3f,
    near: f32,
    // The picture's axes in the world, as unit vectors.
    right: vec3f,
    haze_distance: f32,
    up: vec3f,
    exposure: f32,
    forward: vec3f,
    bloom: f32,
    towards_sun: vec3f,
    clouds: f32,
    sun_color: vec3f,
    sun_strength: f32,
    sky_color: vec3f,
    ambient_strength: f32,
    horizon_color: vec3f,
    ground_color: vec3f,
    light_count: u32,
    // Pixels in the HDR target.
    size: vec2f,
    // Half the picture's width and height, one metre ahead.
    spread: vec2f,
    lights: array<Light, 64>,
}

@group(0) @binding(0) var<uniform> view: View;

// How much of a thing this far from the eye shows through the haze.
fn clearness(offset: vec3f) -> f32 {
    return exp2(-length(offset) / view.haze_distance);
}
