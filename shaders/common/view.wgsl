// The view uniform, which all passes share. It mirrors src/render/resources/view.rs. Colours are
// linear.

struct View {
    // Depth is reversed: a point `d` metres ahead has depth `near / d`.
    view_projection: mat4x4f,
    eye: vec3f,
    near: f32,
    // The image's axes in world space, as unit vectors.
    right: vec3f,
    // A density is the number of times that light halves per metre.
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
    light_mask_words: u32,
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
    room_half_size: vec3f,
    vignette: f32,
    // The size of the HDR target, in pixels.
    size: vec2f,
    // Half the width and height of the view, one metre ahead of the eye.
    tan_half_fov: vec2f,
    fog_height: f32,
    fog_falloff: f32,
    fade_radius: f32,
    fade_floor: f32,
    fade_target: vec3f,
    fade_height: f32,
    fade_chest: vec3f,
    // How much the player wants the glare of effects reduced, from 0 to 1.
    flash_reduction: f32,
}

@group(0) @binding(0) var<uniform> view: View;

const TAU = 6.2831853;
const GOLDEN_ANGLE = 2.3999632;

fn safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// Dims an effect's light for a player who has reduced flashes, so that it is at most `limit`.
fn reduce_flash(light: vec3f, limit: f32) -> vec3f {
    let peak = max(light.r, max(light.g, light.b));
    return light * mix(1.0, limit / max(peak, limit), view.flash_reduction);
}

// Returns a value from 0 to 1 that is evenly distributed over any small group of pixels.
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
}

// Returns how much the room's lighting replaces the sky's at a point, from 0 to 1.
fn indoor_factor(position: vec3f) -> f32 {
    let inset = view.room_half_size - abs(position - view.room_centre);
    return view.indoor * saturate(min(inset.x, min(inset.y, inset.z)) / 1.5);
}
