//! The third-person camera. It follows the viewer, and its arm swings aside or shortens so that no
//! wall comes between.

use glam::{FloatExt, Vec3};

use super::angles::CameraAngles;
use super::arm::{Arm, ArmSweep, CLEARANCE, Deflection, clearance};
use super::avoidance::{Forecast, TOLERANCE};
use super::easing::Interpolated;
use super::follow::FollowOffset;
use super::projection::Camera;
use crate::content::CameraRig;
use crate::math::angle_delta;
use crate::scene::spatial;
use crate::sim::{FighterRef, Sim};

// Each rate is the fraction of the remaining distance that is covered in a tick.
/// How fast the camera catches up with the viewer's height.
const HEIGHT_RATE: f32 = 0.16;
/// How fast the arm extends again once a wall is passed.
const RECOVERY_RATE: f32 = 0.06;
/// How fast the camera blends between following and aiming down sights.
pub const BLEND_RATE: f32 = 0.14;
/// How fast it gets out of the level's way.
const AVOIDANCE_RATE: f32 = 0.2;
/// The most of its length that the arm loses in a tick, unless a wall forces it.
const MAX_SHORTENING: f32 = 0.05;

/// An enemy more than this many times the viewer's height pulls the camera back and up.
const GIANT_RATIO: f32 = 1.4;
/// It does so within this many metres.
const GIANT_RANGE: f32 = 16.0;
/// Metres of pullback for each metre by which a giant exceeds that height.
const PULLBACK_PER_METRE: f32 = 1.6;
/// Metres that the camera rises for each metre of pullback.
const RISE_PER_PULLBACK: f32 = 0.26;
/// A group of enemies within this many metres also pulls the camera back.
const GROUP_RANGE: f32 = 7.0;
/// Metres of pullback for each enemy after the second.
const PULLBACK_PER_ENEMY: f32 = 0.3;
const MAX_GROUP_PULLBACK: f32 = 3.0;

/// If a wall would make the arm shorter than this many metres plus a fraction of the pullback, the
/// camera cranes up and looks down instead, where there is room. The metres grow with the viewer.
const MIN_ARM_LENGTH: f32 = 2.2;
const MIN_PULLBACK_FRACTION: f32 = 0.5;
/// The most that the camera turns to get in line with a locked target, in radians.
const MAX_TURN_TO_TARGET: f32 = 0.6;
/// How far the camera may lag behind a jump or a fall, in metres.
const MAX_HEIGHT_LAG: f32 = 0.9;

#[derive(Default)]
pub struct SpringArm {
    /// Metres by which the pivot lags behind the viewer's height.
    height_lag: Interpolated,
    last_height: Option<f32>,
    /// The fraction of the arm's length that is lost to walls.
    shortened: Interpolated,
    /// How far the camera has moved in to the shoulder to aim down sights, from 0 to 1.
    sights_blend: Interpolated,
    /// How strictly the camera must stay on the reticle's line, from 0 to 1. A lock-on frees it.
    reticle_blend: Interpolated,
    /// Metres by which the camera has pulled back to frame a giant or a group.
    pullback: Interpolated,
    /// The turn in radians that would put the camera in line with a locked target.
    turn_to_target: Interpolated,
    /// The last move sideways and down that was chosen.
    tuck: Deflection,
    /// The parts of the arm's [`Deflection`].
    sideways: Eased,
    lift: Eased,
}

/// A value that starts towards its goal gently, as well as arriving gently.
#[derive(Default)]
struct Eased {
    /// It runs ahead, and the value follows it.
    lead: f32,
    value: Interpolated,
}

impl Eased {
    /// A return towards zero is slow, unless it is urgent.
    fn approach(&mut self, goal: f32, is_urgent: bool) {
        let is_return = (0.0..=1.0).contains(&(goal / self.value.now));
        let rate = if is_return && !is_urgent { RECOVERY_RATE } else { AVOIDANCE_RATE };
        self.lead = self.lead.lerp(goal, rate);
        self.value.approach(self.lead, rate);
    }
}

impl SpringArm {
    pub fn tick(
        &mut self,
        sim: &Sim,
        viewer: &FighterRef,
        rig: &CameraRig,
        angles: CameraAngles,
        follow: FollowOffset,
    ) {
        let sights_goal = f32::from(viewer.moveset.has_sights && viewer.vitals.is_alive());
        // On the first tick there is nothing to blend from.
        if self.last_height.is_none() {
            self.sights_blend.now = sights_goal;
        }
        self.sights_blend.approach(sights_goal, BLEND_RATE);
        let uses_reticle = viewer.moveset.has_sights && viewer.lock.target.is_none();
        self.reticle_blend.approach(uses_reticle.into(), BLEND_RATE);
        self.pullback.approach(pullback_needed(sim, viewer), RECOVERY_RATE / 2.0);

        let height = viewer.pivot(rig.framing(0.0), 1.0).y;
        let risen = height - self.last_height.replace(height).unwrap_or(height);
        let lag = (self.height_lag.now - risen) * (1.0 - HEIGHT_RATE);
        let max_lag = MAX_HEIGHT_LAG * viewer.camera_scale().min(1.0);
        self.height_lag.advance(lag.clamp(-max_lag, max_lag));

        let turn = viewer.lock.yaw_to_target.map_or(0.0, |yaw| angle_delta(angles.yaw, yaw));
        self.turn_to_target
            .approach(turn.clamp(-MAX_TURN_TO_TARGET, MAX_TURN_TO_TARGET), BLEND_RATE);

        self.avoid_level(&self.arm(sim, viewer, rig, 1.0, angles, follow), viewer);
    }

    /// Deflects the arm if that keeps it longer, and shortens it for whatever is still in the way.
    fn avoid_level(&mut self, arm: &Arm, viewer: &FighterRef) {
        let forecast = Forecast::new(arm, viewer);
        let is_aiming = self.reticle_blend.now > 0.5;
        self.tuck = if is_aiming { Deflection::default() } else { forecast.tuck(self.tuck) };
        let min_length =
            MIN_ARM_LENGTH * viewer.camera_scale() + self.pullback.now * MIN_PULLBACK_FRACTION;
        let needed = (min_length / arm.distance).min(1.0);
        let crane = (!is_aiming).then(|| forecast.crane(self.tuck, needed)).flatten();
        let goal = crane.unwrap_or(self.tuck);
        let goal_room = forecast.room(goal, 0.0).unwrap_or(0.0);
        let is_urgent = forecast.room(self.deflection(1.0), goal_room - TOLERANCE).is_none();
        self.sideways.approach(goal.sideways, is_urgent);
        self.lift.approach(goal.lift, is_urgent);

        let (now, wanted) = (self.shortened.now, 1.0 - forecast.safe_length(goal));
        let eased = match wanted > now {
            // A probe that grazes a wall is imprecise, and following it exactly would jitter.
            true => now + ((wanted - now - TOLERANCE) * AVOIDANCE_RATE).clamp(0.0, MAX_SHORTENING),
            false => now.lerp(wanted, RECOVERY_RATE),
        };
        self.shortened.advance(eased.max(1.0 - arm.sweep(self.deflection(1.0)).clear));
    }

    /// Metres by which the camera has pulled back, less what walls have taken of that.
    pub fn pullback(&self, alpha: f32) -> f32 {
        self.pullback.at(alpha) * (1.0 - self.shortened.at(alpha))
    }

    /// The camera at the end of the arm, and the point where the arm starts.
    pub fn camera(
        &self,
        sim: &Sim,
        viewer: &FighterRef,
        rig: &CameraRig,
        alpha: f32,
        angles: CameraAngles,
        follow: FollowOffset,
    ) -> (Camera, Vec3) {
        let arm = self.arm(sim, viewer, rig, alpha, angles, follow);
        let ArmSweep { origin, offset, angles, clear } = arm.sweep(self.deflection(alpha));
        let camera = Camera {
            position: origin + offset * clear.min(1.0 - self.shortened.at(alpha)),
            rotation: angles.rotation(),
            field_of_view: rig.framing(self.sights_blend.at(alpha)).field_of_view,
            // The near plane must fit in the gap to the wall.
            near: Camera::default().near * arm.clearance / CLEARANCE,
        };
        (camera, origin)
    }

    /// A camera with a reticle must stay on its line.
    fn deflection(&self, alpha: f32) -> Deflection {
        let freedom = 1.0 - self.reticle_blend.at(alpha);
        let [sideways, lift] =
            [&self.sideways, &self.lift].map(|part| part.value.at(alpha) * freedom);
        Deflection { sideways, lift }
    }

    fn arm<'a>(
        &self,
        sim: &'a Sim,
        viewer: &FighterRef,
        rig: &CameraRig,
        alpha: f32,
        angles: CameraAngles,
        follow: FollowOffset,
    ) -> Arm<'a> {
        let (sights, scale) = (self.sights_blend.at(alpha), viewer.camera_scale());
        let framing = rig.framing(sights);
        let freedom = 1.0 - self.reticle_blend.at(alpha);
        let pullback = self.pullback.at(alpha) * freedom;
        let lag = self.height_lag.at(alpha) * (1.0 - sights);
        Arm {
            sim,
            middle: viewer.body.position_at(alpha) + Vec3::Y * viewer.height() * 0.6,
            pivot: viewer.pivot(framing, alpha) + Vec3::Y * lag + follow.shift * freedom,
            // The rise shrinks with the arm, or a camera pushed in would look over the viewer.
            rise: pullback * RISE_PER_PULLBACK * (1.0 - self.shortened.at(alpha)).powi(2),
            shoulder: framing.shoulder * scale,
            distance: framing.distance * scale + pullback.max(follow.extra * freedom),
            angles,
            turn_to_target: self.turn_to_target.at(alpha),
            sights,
            clearance: clearance(viewer),
        }
    }
}

fn pullback_needed(sim: &Sim, viewer: &FighterRef) -> f32 {
    let enemies = spatial::enemies_within(
        sim,
        viewer.body.now.position,
        GIANT_RANGE,
        viewer.identity.faction,
    );
    let tallest = enemies.iter().map(|enemy| enemy.height).fold(0.0, f32::max);
    let group = enemies.iter().filter(|enemy| enemy.gap < GROUP_RANGE).skip(2).count();
    let for_giant = (tallest - viewer.character.body.height.0 * GIANT_RATIO) * PULLBACK_PER_METRE;
    for_giant.max((group as f32 * PULLBACK_PER_ENEMY).min(MAX_GROUP_PULLBACK))
}
