// Fades whatever stands between the camera and the player. It must agree with
// src/scene/camera/occluder_fade.rs.
// include: common/view

// Added to an instance's `glow.w` if the instance may hide the player.
const OCCLUDER_FADE_FLAG = 2.0;
// The fraction of pixels that is kept even at the centre, so that the occluder stays recognisable.
const MIN_OPACITY = 0.12;

// Returns the fraction of pixels to keep at this offset from the eye.
fn occluder_opacity(offset: vec3f) -> f32 {
    let to_target = view.fade_target - view.eye;
    let along = dot(offset, to_target) / dot(to_target, to_target);
    let radial = length(offset - to_target * along) / max(along * view.fade_radius, 1e-4);
    let outside = max(smoothstep(0.7, 1.0, radial), smoothstep(0.88, 1.0, along));
    let below_floor = 1.0 - saturate((view.eye.y + offset.y - view.fade_floor) / 0.15);
    return mix(MIN_OPACITY, 1.0, max(outside, below_floor));
}
