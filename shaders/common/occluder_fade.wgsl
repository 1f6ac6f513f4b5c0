// Fades whatever stands between the camera and the player. It must agree with
// src/scene/camera/occluder_fade.rs.
// include: common/view

// Added to an instance's `glow.w` if the instance may hide the player.
const OCCLUDER_FADE_FLAG = 2.0;
// The fraction of pixels that is kept even at the centre, so that the occluder stays recognisable.
const MIN_OPACITY = 0.12;
// How far the player's spine reaches below and above the chest, and how much narrower than the
// cone the outline round it is. They are fractions of the player's height.
const SPINE = vec2f(-0.35, 0.15);
const OUTLINE_INSET = 0.4;

// Returns the direction of the triangle's normal, at any length. Call it before any branch.
fn flat_normal(offset: vec3f) -> vec3f {
    return cross(safe_normalize(dpdx(offset)), safe_normalize(dpdy(offset)));
}

// Returns 0 where scenery hides the player, and 1 where it does not.
fn beside_player(offset: vec3f, normal: vec3f) -> f32 {
    let chest = view.fade_chest - view.eye;
    let ray = safe_normalize(offset);
    // The point of the spine that the ray passes nearest to.
    let rise = (dot(chest, ray) * ray.y - chest.y) / max(1.0 - ray.y * ray.y, 1e-4);
    let spine = chest + vec3f(0.0, clamp(rise, SPINE.x * view.fade_height, SPINE.y * view.fade_height), 0.0);
    let cone_radius = view.fade_radius * length(chest) / length(view.fade_target - view.eye);
    let miss = length(spine - ray * dot(spine, ray)) / (cone_radius - OUTLINE_INSET * view.fade_height);
    // A wall, floor or ceiling that has the player on the eye's side of it hides nothing.
    let towards_eye = safe_normalize(normal) * -sign(dot(normal, offset));
    let in_front = dot(spine - offset, towards_eye) / view.fade_height;
    return max(smoothstep(0.7, 1.0, miss), smoothstep(-0.02, 0.06, in_front));
}

// Returns the fraction of pixels to keep at this offset from the eye. `flags` is `glow.w`.
fn occluder_opacity(offset: vec3f, normal: vec3f, flags: f32) -> f32 {
    let to_target = view.fade_target - view.eye;
    let along = dot(offset, to_target) / dot(to_target, to_target);
    let radial = length(offset - to_target * along) / max(along * view.fade_radius, 1e-4);
    let outside = max(smoothstep(0.7, 1.0, radial), smoothstep(0.88, 1.0, along));
    let below_floor = 1.0 - saturate((view.eye.y + offset.y - view.fade_floor) / 0.15);
    // Only fighters have rim lighting.
    let is_fighter = flags > OCCLUDER_FADE_FLAG + 0.5;
    let beside = select(beside_player(offset, normal), 0.0, is_fighter);
    return mix(MIN_OPACITY, 1.0, max(max(outside, below_floor), beside));
}
