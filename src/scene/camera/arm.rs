//! The geometry of the camera's arm: where it lies, and how much of it the level leaves clear.

use glam::{FloatExt, Vec3};

use super::angles::CameraAngles;
use crate::math::yaw_direction;
use crate::physics::Layers;
use crate::sim::{FighterRef, Sim};

/// The gap kept between the camera and the level, in metres.
pub const CLEARANCE: f32 = 0.25;
/// A narrow viewer fits where that gap does not, so it is at most this fraction of its radius.
const CLEARANCE_PER_RADIUS: f32 = 0.625;
/// The radii of the sphere that stops the camera and of the one that probes for room, as multiples
/// of the clearance. The second is wider, so that the camera yields before it has to.
const STOP_RADIUS: f32 = 0.9;
const PROBE_RADIUS: f32 = 1.3;
/// The pitch of a fully craned camera, in radians.
const CRANED_PITCH: f32 = -1.45;
/// The radians by which a fully ducked camera looks further up.
const DUCKED_TURN: f32 = 0.6;
/// A camera that has ducked this far has given up all its rise.
const RISELESS_DUCK: f32 = 0.25;
/// A camera that is this many radians off a locked target's line turns in fully before it gives up
/// its shoulder, or the viewer would hide the target.
const WIDE_TURN: f32 = 0.3;

/// How the arm is moved out of the level's way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deflection {
    /// At 0 it is over the usual shoulder, at 1 straight behind, and at 2 over the other shoulder.
    /// During a lock-on, it first turns into line with the target.
    pub sideways: f32,
    /// At 1 it is fully craned, and at -1 fully ducked.
    pub lift: f32,
}

/// The arm as it would be in the open. Lengths are in metres.
pub struct Arm<'a> {
    pub sim: &'a Sim,
    /// The middle of the body, which is the only point that is sure to be outside the level.
    pub middle: Vec3,
    pub pivot: Vec3,
    /// How far the pivot is raised to frame a giant or a group.
    pub rise: f32,
    pub shoulder: f32,
    pub distance: f32,
    pub angles: CameraAngles,
    /// The turn in radians that would put the camera in line with a locked target.
    pub turn_to_target: f32,
    /// How far the viewer is aiming down sights, from 0 to 1.
    pub sights: f32,
    pub clearance: f32,
}

/// The result of sweeping the arm against the level.
#[derive(Default)]
pub struct ArmSweep {
    /// Where the arm starts, beside the viewer.
    pub origin: Vec3,
    /// From the origin to where the camera would be if nothing were in the way.
    pub offset: Vec3,
    pub angles: CameraAngles,
    /// The fraction of the offset that is unobstructed.
    pub clear: f32,
}

/// The gap to keep between this viewer's camera and the level, in metres.
pub fn clearance(viewer: &FighterRef) -> f32 {
    CLEARANCE.min(viewer.character.body.radius.0 * CLEARANCE_PER_RADIUS)
}

impl Arm<'_> {
    /// How far the camera can go.
    pub fn sweep(&self, deflection: Deflection) -> ArmSweep {
        self.sweep_sphere(deflection, Vec3::ZERO, self.clearance * STOP_RADIUS)
    }

    /// The fraction of the arm that would have room to spare, if the viewer moved by `shift`.
    pub fn probe(&self, deflection: Deflection, shift: Vec3) -> f32 {
        // A craned arm runs close beside a wall, where a wider sphere would lose most of its length.
        let radius =
            self.probe_radius().lerp(self.clearance * STOP_RADIUS, deflection.lift.max(0.0));
        let ArmSweep { offset, clear, .. } = self.sweep_sphere(deflection, shift, radius);
        // A wall straight behind should stop the probe where it stops the camera.
        (clear + (radius - self.clearance * STOP_RADIUS) / offset.length().max(1e-3)).min(1.0)
    }

    /// Whether there is room for the whole arm straight above the viewer, once it has moved by `shift`.
    pub fn has_headroom(&self, shift: Vec3) -> bool {
        let radius = self.clearance * STOP_RADIUS;
        self.clear_fraction(self.middle + shift, Vec3::Y * self.distance, radius) >= 1.0
    }

    /// How far the viewer would get along a horizontal step, following the ground.
    pub fn walk(&self, viewer: &FighterRef, step: Vec3) -> Vec3 {
        let radius = viewer.character.body.radius.0.min(viewer.height() / 2.0) * 0.9;
        let step = step * self.clear_fraction(self.middle, step, radius);
        let above_feet = self.middle.y - viewer.body.position_at(1.0).y;
        let level = self.sim.collision();
        let ground = level.cast_ray(
            Layers::CAMERA,
            self.middle + step,
            Vec3::NEG_Y,
            above_feet + viewer.height(),
        );
        let ground = ground.filter(|_| viewer.body.is_grounded);
        step + Vec3::Y * ground.map_or(0.0, |hit| above_feet - hit.distance)
    }

    /// While the viewer aims down sights, the arm lies along the line of sight. A wall then slides
    /// the camera along that line, so the reticle stays accurate.
    fn sweep_sphere(&self, deflection: Deflection, shift: Vec3, radius: f32) -> ArmSweep {
        let Deflection { sideways, lift } = deflection;
        let (crane, duck, pitch) = (lift.max(0.0), (-lift).max(0.0), self.angles.pitch);
        let angles = CameraAngles {
            yaw: self.angles.yaw + self.turn_to_target * sideways.min(1.0),
            pitch: pitch.lerp(CRANED_PITCH.min(pitch), crane) + duck * DUCKED_TURN,
        };
        let spent_turning = (self.turn_to_target.abs() / WIDE_TURN).min(1.0);
        let side = 1.0 - (sideways - spent_turning).max(0.0);
        let shoulder = yaw_direction(angles.yaw).cross(Vec3::Y) * self.shoulder * side;
        let rise = self.rise * (1.0 - duck / RISELESS_DUCK).max(0.0);
        let to_origin = self.pivot + Vec3::Y * rise + shoulder * self.sights - self.middle;
        let middle = self.middle + shift;
        // The origin leaves a little more room than any sphere that starts from it needs.
        let room = self.probe_radius() / STOP_RADIUS;
        let origin = middle + to_origin * self.clear_fraction(middle, to_origin, room);
        let offset =
            angles.rotation() * Vec3::NEG_Z * self.distance + shoulder * (1.0 - self.sights);
        ArmSweep { origin, offset, angles, clear: self.clear_fraction(origin, offset, radius) }
    }

    fn probe_radius(&self) -> f32 {
        self.clearance * PROBE_RADIUS.lerp(STOP_RADIUS, self.sights)
    }

    fn clear_fraction(&self, from: Vec3, offset: Vec3, radius: f32) -> f32 {
        clear_fraction(self.sim, from, offset, radius)
    }
}

/// The fraction of `offset` that a sphere can travel.
pub fn clear_fraction(sim: &Sim, from: Vec3, offset: Vec3, radius: f32) -> f32 {
    let (direction, length) = offset.normalize_and_length();
    if length < 1e-4 {
        return 1.0;
    }
    sim.collision().cast_sphere(Layers::CAMERA, from, radius, direction, length) / length
}
