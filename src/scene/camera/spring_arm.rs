//! The third-person camera. It follows the viewer, and its arm shortens so that no wall comes between.

use glam::{FloatExt, Vec3};

use super::angles::CameraAngles;
use super::projection::Camera;
use crate::content::level::Cutscene;
use crate::math::look_rotation;
use crate::physics::Layers;
use crate::scene::spatial;
use crate::sim::{FighterId, FighterRef, Sim};

/// The gap kept between the camera and the level, in metres.
pub const CLEARANCE: f32 = 0.25;

// Each rate is the fraction of the remaining distance that is covered in a tick.
/// How fast the camera catches up with the viewer's height.
const HEIGHT_RATE: f32 = 0.16;
/// How fast the arm extends again once a wall is passed.
const RECOVERY_RATE: f32 = 0.06;
/// How fast the camera blends between following and aiming down sights, and how fast it cranes up.
const BLEND_RATE: f32 = 0.14;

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
/// camera cranes up and looks down instead.
const MIN_ARM_LENGTH: f32 = 2.2;
const MIN_PULLBACK_FRACTION: f32 = 0.5;
/// The pitch of a fully craned camera, in radians.
const CRANED_PITCH: f32 = -1.45;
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
    /// How far the camera has craned up, from 0 to 1.
    crane: Interpolated,
}

/// A value on the last tick and on this one.
#[derive(Clone, Copy, Default)]
struct Interpolated {
    last: f32,
    now: f32,
}

/// The result of sweeping the arm against the level.
#[derive(Default)]
struct ArmSweep {
    /// Where the arm starts, beside the viewer.
    origin: Vec3,
    /// From the origin to where the camera would be if nothing were in the way.
    offset: Vec3,
    /// The fraction of the offset that is unobstructed.
    clear: f32,
}

impl Interpolated {
    fn at(self, alpha: f32) -> f32 {
        self.last.lerp(self.now, alpha)
    }

    fn advance(&mut self, next: f32) {
        *self = Self { last: self.now, now: next };
    }

    fn approach(&mut self, goal: f32, rate: f32) {
        self.advance(self.now.lerp(goal, rate));
    }
}

impl SpringArm {
    /// Returns the camera as of this tick.
    pub fn tick(&mut self, sim: &Sim, viewer: FighterId) -> Camera {
        let (fighters, angles) = (sim.fighters(), CameraAngles::of_fighter(sim, viewer, 1.0));
        let Some(viewer) = fighters.get(viewer) else {
            return self.camera(sim, viewer, 1.0, angles);
        };

        let sights_goal = f32::from(viewer.moveset.has_sights && viewer.vitals.is_alive());
        // On the first tick there is nothing to blend from.
        if self.last_height.is_none() {
            self.sights_blend.now = sights_goal;
        }
        self.sights_blend.approach(sights_goal, BLEND_RATE);
        let uses_reticle = viewer.moveset.has_sights && viewer.lock.target.is_none();
        self.reticle_blend.approach(uses_reticle.into(), BLEND_RATE);
        self.pullback.approach(pullback_needed(sim, &viewer), RECOVERY_RATE / 2.0);

        let height = viewer.pivot(sim.content().camera.framing(0.0), 1.0).y;
        let risen = height - self.last_height.replace(height).unwrap_or(height);
        let lag = (self.height_lag.now - risen) * (1.0 - HEIGHT_RATE);
        self.height_lag.advance(lag.clamp(-MAX_HEIGHT_LAG, MAX_HEIGHT_LAG));

        let crane_goal = self.crane_needed(sim, &viewer, angles);
        let rate = if crane_goal > self.crane.now { BLEND_RATE } else { RECOVERY_RATE / 2.0 };
        self.crane.approach(crane_goal, rate);

        let angles = craned(angles, self.crane.now);
        let sweep = self.sweep(sim, &viewer, 1.0, angles);
        self.shortened.advance((1.0 - sweep.clear).max(self.shortened.now * (1.0 - RECOVERY_RATE)));
        self.place_camera(sim, &sweep, 1.0, angles)
    }

    /// Metres by which the camera has pulled back.
    pub fn pullback(&self, alpha: f32) -> f32 {
        self.pullback.at(alpha)
    }

    pub fn camera(&self, sim: &Sim, viewer: FighterId, alpha: f32, angles: CameraAngles) -> Camera {
        let crane = self.crane.at(alpha) * (1.0 - self.reticle_blend.at(alpha));
        let (fighters, angles) = (sim.fighters(), craned(angles, crane));
        let sweep = fighters.get(viewer).map(|viewer| self.sweep(sim, &viewer, alpha, angles));
        self.place_camera(sim, &sweep.unwrap_or_default(), alpha, angles)
    }

    /// The smallest crane that leaves the arm long enough, or else the one that leaves it longest.
    fn crane_needed(&self, sim: &Sim, viewer: &FighterRef, angles: CameraAngles) -> f32 {
        // A player who is aiming, or looking up from the floor, has chosen that angle on purpose.
        if self.reticle_blend.now > 0.5 || angles.pitch > 0.0 {
            return 0.0;
        }
        let (mut best_crane, mut best_length) = (0.0, 0.0);
        for crane in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0] {
            let ArmSweep { offset, clear, .. } =
                self.sweep(sim, viewer, 1.0, craned(angles, crane));
            let length = offset.length() * clear;
            if clear > 0.99 || length >= MIN_ARM_LENGTH + self.pullback.now * MIN_PULLBACK_FRACTION
            {
                return crane;
            }
            if length > best_length + CLEARANCE {
                (best_crane, best_length) = (crane, length);
            }
        }
        best_crane
    }

    /// Puts the camera at the end of the arm, unless a cutscene has taken it over.
    fn place_camera(
        &self,
        sim: &Sim,
        sweep: &ArmSweep,
        alpha: f32,
        angles: CameraAngles,
    ) -> Camera {
        let settings = &sim.content().camera;
        if let Some(cutscene) = sim.cutscene() {
            let progress = ((cutscene.age as f32 + alpha) / cutscene.duration as f32).min(1.0);
            let Cutscene { path: [from, to], look } = *cutscene.item;
            let position = from.lerp(to, progress * progress * (3.0 - 2.0 * progress));
            let field_of_view = settings.framing(0.0).field_of_view;
            let rotation = look_rotation(look - position);
            return Camera { position, rotation, field_of_view, ..Camera::default() };
        }
        Camera {
            position: sweep.origin + sweep.offset * sweep.clear.min(1.0 - self.shortened.at(alpha)),
            rotation: angles.rotation(),
            field_of_view: settings.framing(self.sights_blend.at(alpha)).field_of_view,
            ..Camera::default()
        }
    }

    /// While the viewer aims down sights, the arm lies along the line of sight. A wall then slides
    /// the camera along that line, so the reticle stays accurate.
    fn sweep(&self, sim: &Sim, viewer: &FighterRef, alpha: f32, angles: CameraAngles) -> ArmSweep {
        let (sights, level) = (self.sights_blend.at(alpha), &sim.collision());
        let framing = sim.content().camera.framing(sights);
        let clear_fraction = |from: Vec3, offset: Vec3, radius: f32| {
            let (direction, length) = offset.normalize_and_length();
            if length < 1e-4 {
                1.0
            } else {
                level.cast_sphere(Layers::CAMERA, from, radius, direction, length) / length
            }
        };
        // The middle of the body is the only point that is sure to be outside the level's geometry.
        let middle = viewer.body.position_at(alpha) + Vec3::Y * viewer.height() * 0.6;
        let pivot =
            viewer.pivot(framing, alpha) + Vec3::Y * self.height_lag.at(alpha) * (1.0 - sights);
        let pullback = self.pullback.at(alpha) * (1.0 - self.reticle_blend.at(alpha));
        let shoulder = viewer.shoulder(framing, angles.yaw);
        // The rise shrinks with the arm, or a camera pushed in by a wall would look over the viewer.
        let rise = pullback * RISE_PER_PULLBACK * (1.0 - self.shortened.at(alpha)).powi(2);
        let to_origin = pivot + Vec3::Y * rise + shoulder * sights - middle;
        let origin = middle + to_origin * clear_fraction(middle, to_origin, CLEARANCE);
        let distance = framing.distance * viewer.camera_scale() + pullback;
        let offset = angles.rotation() * Vec3::NEG_Z * distance + shoulder * (1.0 - sights);
        ArmSweep { origin, offset, clear: clear_fraction(origin, offset, CLEARANCE * 0.9) }
    }
}

/// Tilts the angles down by `fraction` of the way to those of a fully craned camera.
fn craned(angles: CameraAngles, fraction: f32) -> CameraAngles {
    CameraAngles { pitch: angles.pitch.lerp(CRANED_PITCH.min(angles.pitch), fraction), ..angles }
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
