// What every pass knows about the picture. It mirrors src/render/view.rs. Colours are linear.

struct View {
    // Depth is reversed: a point `d` metres ahead has depth `near / d`.
    view_projection: mat4x4f,
    eye: vec3f,
    near: f32,
    // The picture's axes in the world, as unit vectors.
    right: vec3f,
    // Densities are in halvings of light a metre.
    haze_density: f32,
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
    stars: f32,
    ground_color: vec3f,
    light_words: u32,
    indoor_color: vec3f,
    indoor: f32,
    rim_light: vec3f,
    occlusion: f32,
    fog_color: vec3f,
    fog_density: f32,
    shadow_tint: vec3f,
    contrast: f32,
    highlight_tint: vec3f,
    saturation: f32,
    wind: vec3f,
    seconds: f32,
    room_centre: vec3f,
    sunbeams: f32,
    room_reach: vec3f,
    vignette: f32,
    // Pixels in the HDR target.
    size: vec2f,
    // Half the picture's width and height, one metre ahead.
    spread: vec2f,
    fog_height: f32,
    fog_falloff: f32,
    clearing_radius: f32,
    clearing_floor: f32,
    clearing: vec3f,
}

@group(0) @binding(0) var<uniform> view: View;

const TAU = 6.2831853;
const GOLDEN_ANGLE = 2.3999632;

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// From 0 to 1, and evenly spread over any few pixels.
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
}

// How far the room has replaced the sky at a point.
fn indoors_at(position: vec3f) -> f32 {
    let inset = view.room_reach - abs(position - view.room_centre);
    return view.indoor * saturate(min(inset.x, min(inset.y, inset.z)) / 1.5);
}
