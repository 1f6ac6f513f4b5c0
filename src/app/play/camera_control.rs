//! What the mouse and the look stick do: turn the camera or, under a fixed one, aim.

use glam::{FloatExt, Vec2};

use super::Gameplay;
use crate::content::CameraRig;
use crate::math::angle_delta;
use crate::scene::CameraAngles;
use crate::sim::{FighterRef, Intent, ViewAngles};

const MIN_PITCH: f32 = -1.2;
const MAX_PITCH: f32 = 0.7;
/// How quickly the camera turns towards a locked target, as an exponential rate per second.
const LOCK_ON_TURN_RATE: f32 = 6.0;
/// How many radians the view rises while a weapon with sights is held. The resting view points at
/// the ground.
const AIM_PITCH_OFFSET: f32 = 0.16;
/// Scales a pad's look speed while the reticle is over an enemy.
const AIM_FRICTION: f32 = 0.45;

impl Gameplay {
    /// `counts` is raw mouse movement. X is rightwards and Y is downwards.
    pub fn move_mouse(&mut self, counts: Vec2) {
        self.devices.is_on_pad = false;
        let turn = -counts * self.devices.bindings.mouse_sensitivity;
        if self.rig().aim && turn.is_finite() {
            self.aiming.move_cursor(turn * Vec2::new(-1.0, 1.0), self.aspect);
        }
        self.look(turn);
    }

    /// Adds the view and the aim to what the devices gave.
    pub(super) fn aimed(&mut self, mut intent: Intent) -> Intent {
        self.stick_latch.apply(&mut intent);
        let (sim, rig) = (&self.session.sim, self.rig());
        let (fighters, id) = (sim.fighters(), sim.first_player());
        let Some(player) = fighters.get(id).filter(|_| rig.is_fixed()) else {
            let view = ViewAngles::new(self.camera_angles.yaw, self.camera_angles.pitch);
            return Intent { view, ..intent };
        };
        let stick = self.devices.look() * Vec2::new(-1.0, 1.0) * f32::from(!self.is_input_blocked);
        let camera = self.scene.camera(sim, self.camera_angles);
        let aim = self.aiming.aim(sim, &player, &rig, &camera, stick);
        Intent { view: sim.idle_intent(id).view, aim: Some(aim), ..intent }
    }

    /// Call this after each tick, with the camera from before it.
    pub(super) fn follow_camera_change(&mut self, before: CameraRig) {
        let (now, sim) = (self.rig(), &self.session.sim);
        let fighters = sim.fighters();
        let Some(player) = fighters.get(sim.first_player()) else { return };
        let [from, to] = [before, now].map(|rig| rig.fixed_angles().map(|(yaw, _)| yaw));
        if from == to {
            return;
        }
        if to.is_none() {
            let pitch = ViewAngles::RESTING_PITCH + self.pitch_offset;
            self.camera_angles = CameraAngles { yaw: player.body.now.yaw, pitch };
        }
        let free = player.lock.yaw_to_target.unwrap_or(self.camera_angles.yaw);
        self.stick_latch.change_camera(from.unwrap_or(free), to.unwrap_or(free));
    }

    pub(super) fn rig(&self) -> CameraRig {
        *self.session.sim.camera_of(self.session.sim.first_player()).1
    }

    fn look(&mut self, turn: Vec2) {
        let is_free = !self.rig().is_fixed() && self.session.sim.cutscene().is_none();
        if is_free && self.lock_on_yaw().is_none() && turn.is_finite() {
            let turn = Vec2::select(self.devices.bindings.invert_look.into(), -turn, turn);
            self.camera_angles.yaw += turn.x;
            self.camera_angles.pitch =
                (self.camera_angles.pitch + turn.y).clamp(MIN_PITCH, MAX_PITCH);
        }
    }

    pub(super) fn update_camera(&mut self, seconds: f32) {
        let speed = self.devices.bindings.look_speed * self.aim_friction();
        self.look(self.devices.look() * Vec2::new(1.0, 0.6) * speed * seconds);
        let (sim, blend) = (&self.session.sim, 1.0 - (-LOCK_ON_TURN_RATE * seconds).exp());
        let has_sights =
            sim.fighters().get(sim.first_player()).is_some_and(|player| player.moveset.has_sights);
        let offset_change = (AIM_PITCH_OFFSET * f32::from(has_sights) - self.pitch_offset) * blend;
        self.pitch_offset += offset_change;
        self.camera_angles.pitch =
            (self.camera_angles.pitch + offset_change).clamp(MIN_PITCH, MAX_PITCH);
        if let Some(yaw) = self.lock_on_yaw() {
            self.camera_angles.yaw += angle_delta(self.camera_angles.yaw, yaw) * blend;
            self.camera_angles.pitch =
                self.camera_angles.pitch.lerp(ViewAngles::RESTING_PITCH + self.pitch_offset, blend);
        }
    }

    /// Aim assist: a pad turns the camera more slowly while the reticle is over an enemy.
    fn aim_friction(&self) -> f32 {
        let sim = &self.session.sim;
        let is_on_enemy = |player: FighterRef| {
            player.moveset.has_sights && sim.aim_context().reticle(&player).target.is_some()
        };
        if self.devices.is_on_pad && sim.fighters().get(sim.first_player()).is_some_and(is_on_enemy)
        {
            AIM_FRICTION
        } else {
            1.0
        }
    }

    /// The yaw that lock-on turns the camera to. A pause frees the camera, so that a hit can be
    /// inspected from any side.
    fn lock_on_yaw(&self) -> Option<f32> {
        let sim = &self.session.sim;
        sim.fighters()
            .get(sim.first_player())?
            .lock
            .view()
            .filter(|_| !self.debug_controls.is_paused)
    }
}
