//! Aiming under a fixed camera, with the mouse's cursor or the look stick.

use glam::{Vec2, Vec3};

use crate::content::CameraRig;
use crate::math::yaw_direction;
use crate::physics::Layers;
use crate::physics::sphere_cast::time_of_impact;
use crate::scene::Camera;
use crate::sim::{AimOffset, FighterRef, Sim};

/// Metres from the player that a stick aims at, when it is barely tilted and when it is fully.
const STICK_REACH: [f32; 2] = [2.0, 10.0];
/// Metres from the player beyond which the cursor points at nothing.
const MAX_REACH: f32 = 60.0;
/// Ground more than this many metres above the player's feet may be a roof, so it is not aimed at.
const MAX_RISE: f32 = 2.0;

#[derive(Default)]
pub struct Aiming {
    /// Rightwards and upwards from the middle of the image, in halves of its height. It is `None`
    /// until the mouse moves, and again once a stick has aimed.
    pub cursor: Option<Vec2>,
}

impl Aiming {
    /// `aspect` is the image's width divided by its height.
    pub fn move_cursor(&mut self, by: Vec2, aspect: f32) {
        let (from, limit) = (self.cursor.unwrap_or(Vec2::Y * 0.2), Vec2::new(aspect, 1.0));
        self.cursor = Some((from + by).clamp(-limit, limit));
    }

    /// `stick` is rightwards and upwards. `camera` is the one that the player sees the cursor over.
    pub fn aim(
        &mut self,
        sim: &Sim,
        player: &FighterRef,
        rig: &CameraRig,
        camera: &Camera,
        stick: Vec2,
    ) -> AimOffset {
        let Some((yaw, _)) = rig.fixed_angles().filter(|_| rig.aim) else {
            return AimOffset::AHEAD;
        };
        if stick != Vec2::ZERO {
            self.cursor = None;
            let away = yaw_direction(yaw);
            let up = if rig.plane_normal().is_some() { Vec3::Y } else { away };
            let direction = (away.cross(Vec3::Y) * stick.x + up * stick.y).normalize_or_zero();
            let [near, far] = STICK_REACH;
            return offset(player, direction * (near + (far - near) * stick.length().min(1.0)));
        }
        let Some(cursor) = self.cursor else { return AimOffset::AHEAD };
        let slope = cursor * (camera.field_of_view / 2.0).tan();
        let ray = camera.rotation * Vec3::new(-slope.x, slope.y, 1.0).normalize();
        let point = foe_under(sim, player, camera.position, ray).unwrap_or_else(|| {
            match rig.plane_normal() {
                Some(normal) => meet_plane(camera.position, ray, player.chest(), normal),
                None => above_ground(sim, player, camera.position, ray),
            }
        });
        offset(player, (point - player.chest()).clamp_length_max(MAX_REACH))
    }
}

/// Straight up or down would give no way to face, so it leans a little the way that the player does.
fn offset(player: &FighterRef, metres: Vec3) -> AimOffset {
    let is_upright = metres.with_y(0.0).length() < 0.05;
    let lean = yaw_direction(player.body.now.yaw) * 0.1;
    AimOffset::new(if is_upright { lean.with_y(metres.y) } else { metres })
}

/// The chest of the first foe that the ray meets.
fn foe_under(sim: &Sim, player: &FighterRef, from: Vec3, ray: Vec3) -> Option<Vec3> {
    let feet = player.body.now.position;
    let step = ray * (from.distance(feet) + MAX_REACH);
    let foes = sim.grid().within(feet, MAX_REACH);
    let foes = foes.filter(|proxy| proxy.can_be_hurt_by(player.identity.faction));
    let met = foes
        .filter_map(|proxy| Some((time_of_impact(from, step, proxy.axis(), proxy.radius)?, proxy)));
    met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, proxy)| proxy.chest())
}

/// The point at chest height over the ground that the ray meets.
fn above_ground(sim: &Sim, player: &FighterRef, from: Vec3, ray: Vec3) -> Vec3 {
    let feet = player.body.now.position;
    let start = meet_plane(from, ray, feet + Vec3::Y * MAX_RISE, Vec3::Y);
    let start = if from.y > feet.y + MAX_RISE { start } else { from };
    let hit = sim.collision().cast_ray(Layers::ATTACKS, start, ray, MAX_REACH);
    let ground = hit.filter(|hit| hit.normal.y > 0.5).map(|hit| start + ray * hit.distance);
    ground.unwrap_or_else(|| meet_plane(from, ray, feet, Vec3::Y)) + player.chest() - feet
}

/// Where a ray meets a plane or, if it never does, the point of the plane beside its far end.
fn meet_plane(from: Vec3, ray: Vec3, point: Vec3, normal: Vec3) -> Vec3 {
    let far = from.distance(point) + MAX_REACH;
    let distance = (point - from).dot(normal) / ray.dot(normal);
    let end = from + ray * if (0.0..far).contains(&distance) { distance } else { far };
    point + (end - point).reject_from_normalized(normal)
}
