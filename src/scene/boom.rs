//! The third-person camera: behind the player, and never behind a wall.

use glam::{FloatExt, Quat, Vec3};

use super::Camera;
use crate::anim::{heading, turn_between};
use crate::sim::{Seen, Sim};

/// Metres kept between the camera and the level.
pub const CLEARANCE: f32 = 0.25;
/// Shares of the way that are made up each tick: the height, and the length once a wall is passed.
const RISE: f32 = 0.16;
const RETURN: f32 = 0.06;
/// Metres by which the camera may trail a jump or a fall.
const MOST_TRAIL: f32 = 0.9;

/// Where the camera looks, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    pub yaw: f32,
    /// Upwards.
    pub pitch: f32,
}

impl Gaze {
    pub fn of_player(sim: &Sim, alpha: f32) -> Self {
        let roster = sim.roster();
        let Some(player) = roster.get(sim.player()) else { return Self::default() };
        let (last, now) = (player.controls.last_view, player.controls.intent.view);
        let yaw = last.yaw() + turn_between(last.yaw(), now.yaw()) * alpha;
        Self { yaw, pitch: last.pitch().lerp(now.pitch(), alpha) }
    }

    fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }
}

#[derive(Default)]
pub struct Boom {
    /// The smoothed height of the pivot, on the last tick and this one.
    heights: Option<[f32; 2]>,
    /// The share of its length that walls have taken, likewise.
    shortened: [f32; 2],
}

impl Boom {
    pub fn tick(&mut self, sim: &Sim) {
        let roster = sim.roster();
        let Some(player) = roster.get(sim.player()) else { return };
        let wanted = pivot(sim, &player, 1.0).y;
        let last = self.heights.map_or(wanted, |[_, now]| now);
        self.heights =
            Some([last, last.lerp(wanted, RISE).clamp(wanted - MOST_TRAIL, wanted + MOST_TRAIL)]);
        let (_, _, clear) = self.arm(sim, &player, 1.0, Gaze::of_player(sim, 1.0));
        let last = self.shortened[1];
        self.shortened = [last, (1.0 - clear).max(last * (1.0 - RETURN))];
    }

    pub fn camera(&self, sim: &Sim, alpha: f32, gaze: Gaze) -> Camera {
        let field_of_view = sim.content().camera.field_of_view.0.clamp(5.0, 150.0).to_radians();
        let roster = sim.roster();
        let position = roster.get(sim.player()).map_or(Vec3::ZERO, |player| {
            let (pivot, arm, clear) = self.arm(sim, &player, alpha, gaze);
            pivot + arm * clear.min(1.0 - self.shortened[0].lerp(self.shortened[1], alpha))
        });
        Camera { position, rotation: gaze.rotation(), field_of_view, ..Camera::default() }
    }

    /// The pivot, the way from it to the camera, and the share of that way which is clear.
    fn arm(&self, sim: &Sim, player: &Seen, alpha: f32, gaze: Gaze) -> (Vec3, Vec3, f32) {
        let (rules, level) = (&sim.content().camera, &sim.level().terrain.solid);
        let wanted = pivot(sim, player, alpha);
        let wanted =
            wanted.with_y(self.heights.map_or(wanted.y, |[last, now]| last.lerp(now, alpha)));
        // The middle of the body is the one place that is sure to be clear of the level.
        let middle = player.body.position_at(alpha) + Vec3::Y * player.height() * 0.6;
        let (up, rise) = (wanted - middle).normalize_and_length();
        let pivot = middle + up * level.cast_ball(middle, CLEARANCE, up, rise);
        let right = heading(gaze.yaw).cross(Vec3::Y);
        let back = gaze.rotation() * Vec3::NEG_Z * rules.distance.0;
        let arm = (back + right * rules.shoulder) * player.character.scale;
        let (direction, length) = arm.normalize_and_length();
        (pivot, arm, level.cast_ball(pivot, CLEARANCE * 0.9, direction, length) / length.max(1e-4))
    }
}

fn pivot(sim: &Sim, player: &Seen, alpha: f32) -> Vec3 {
    let posture = player.height() / player.character.body.height.0;
    player.body.position_at(alpha)
        + Vec3::Y * sim.content().camera.height.0 * player.character.scale * posture.sqrt()
}
