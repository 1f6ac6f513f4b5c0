// Thins whatever stands between the camera and the player. It mirrors src/scene/clearing.rs.
// include: view

// Added to an instance's `glow.w` where it may be in the way.
const GIVES_WAY = 2.0;
// The share of its pixels that is kept even at the middle, so that it can still be made out.
const GHOST = 0.12;

// The share of pixels to keep, at a point given from the eye.
fn kept_at(offset: vec3f) -> f32 {
    let way = view.clearing - view.eye;
    let along = dot(offset, way) / dot(way, way);
    let aside = length(offset - way * along) / max(along * view.clearing_radius, 1e-4);
    let outside = max(smoothstep(0.7, 1.0, aside), smoothstep(0.88, 1.0, along));
    let low = 1.0 - saturate((view.eye.y + offset.y - view.clearing_floor) / 0.15);
    return mix(GHOST, 1.0, max(outside, low));
}
