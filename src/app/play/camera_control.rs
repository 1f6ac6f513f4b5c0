//! What a person's mouse and look stick do: turn the camera or, under a fixed one, aim.

use glam::{FloatExt, Vec2};

use super::Gameplay;
use super::people::Person;
use crate::app::input::aiming::Aiming;
use crate::app::input::devices::Device;
use crate::app::input::stick_latch::StickLatch;
use crate::content::CameraRig;
use crate::math::angle_delta;
use crate::scene::{CameraAngles, Scene};
use crate::sim::{ButtonEdge, FighterId, FighterRef, Intent, Sim, ViewAngles};

const MIN_PITCH: f32 = -1.2;
const MAX_PITCH: f32 = 0.7;
/// How quickly the camera turns towards a locked target, as an exponential rate per second.
const LOCK_ON_TURN_RATE: f32 = 6.0;
/// How many radians the view rises while a weapon with sights is held. The resting view points at
/// the ground.
const AIM_PITCH_OFFSET: f32 = 0.16;
/// Scales a pad's look speed while the reticle is over an enemy.
const AIM_FRICTION: f32 = 0.45;

#[derive(Default)]
pub struct CameraControl {
    pub angles: CameraAngles,
    pub aiming: Aiming,
    stick_latch: StickLatch,
    /// How many radians the view has risen so far, for a weapon with sights.
    pitch_offset: f32,
    /// The camera of the person's last intent, or `None` if they had no fighter then.
    last_rig: Option<CameraRig>,
}

/// The fight, as far as a person's camera needs it.
#[derive(Clone, Copy)]
pub struct CameraContext<'a> {
    pub sim: &'a Sim,
    pub scene: &'a Scene,
    /// The debugger's pause frees the camera, so that a hit can be inspected from any side.
    pub is_paused: bool,
}

impl Gameplay {
    /// `counts` is raw mouse movement. X is rightwards and Y is downwards.
    pub fn move_mouse(&mut self, counts: Vec2) {
        let (context, people) = self.camera_context();
        let holder = people.holder_of(Device::Keyboard);
        let Some(person) = holder.and_then(|number| people.get_mut(number)) else { return };
        person.input.is_on_pad = false;
        let Some(fighter) = person.fighter(context.sim) else { return };
        let turn = -counts * person.input.bindings.mouse_sensitivity;
        let (rig, aspect) = context.scene.rig_and_aspect(context.sim, fighter);
        if rig.aim && turn.is_finite() {
            person.camera.aiming.move_cursor(turn * Vec2::new(-1.0, 1.0), aspect);
        }
        person.look(context, fighter, turn);
    }
}

impl CameraContext<'_> {
    pub fn rig(&self, fighter: FighterId) -> CameraRig {
        self.scene.rig_and_aspect(self.sim, fighter).0
    }

    /// The yaw that lock-on turns the camera to.
    fn lock_on_yaw(&self, fighter: FighterId) -> Option<f32> {
        self.sim.fighters().get(fighter)?.lock.view().filter(|_| !self.is_paused)
    }
}

impl Person {
    /// Puts the camera where the fighter is looking, as a fight or a level begins.
    pub(super) fn reset_camera(&mut self, sim: &Sim) {
        self.take_up_fighters_view(sim, 1.0);
        (self.camera.stick_latch, self.camera.pitch_offset) = Default::default();
    }

    pub(super) fn take_up_fighters_view(&mut self, sim: &Sim, alpha: f32) {
        if let Some(fighter) = self.fighter(sim) {
            self.camera.angles = CameraAngles::of_fighter(sim, fighter, alpha);
        }
    }

    /// What the devices gave, with the view and the aim. `None` if the person has no fighter.
    pub(super) fn next_intent(&mut self, context: CameraContext) -> Option<Intent> {
        let mut intent = match self.is_input_blocked {
            true => Intent {
                edges: [ButtonEdge::ReleaseAll].into_iter().collect(),
                ..Intent::default()
            },
            false => self.input.intent(),
        };
        let (sim, fighters) = (context.sim, context.sim.fighters());
        self.camera.last_rig = None;
        let player = fighters.get(self.fighter(sim)?)?;
        let (camera, rig) = (&mut self.camera, context.rig(player.id));
        camera.last_rig = Some(rig);
        camera.stick_latch.apply(&mut intent);
        let Some((yaw, _)) = rig.fixed_angles() else {
            let view = ViewAngles::new(camera.angles.yaw, camera.angles.pitch);
            return Some(Intent { view, ..intent });
        };
        let stick = self.input.look() * Vec2::new(-1.0, 1.0) * f32::from(!self.is_input_blocked);
        let seen = context.scene.camera(sim, player.id, camera.angles);
        let aim = camera.aiming.aim(sim, &player, &rig, &seen, stick);
        let view = ViewAngles::new(yaw, ViewAngles::RESTING_PITCH);
        Some(Intent { view, aim: Some(aim), ..intent })
    }

    /// Call this after each tick.
    pub(super) fn follow_camera_change(&mut self, context: CameraContext) {
        let fighters = context.sim.fighters();
        let Some(player) = self.fighter(context.sim).and_then(|id| fighters.get(id)) else {
            return;
        };
        let camera = &mut self.camera;
        let pitch = ViewAngles::RESTING_PITCH + camera.pitch_offset;
        let behind = CameraAngles { yaw: player.body.now.yaw, pitch };
        let Some(before) = camera.last_rig else { return camera.angles = behind };
        let [from, to] =
            [before, context.rig(player.id)].map(|rig| rig.fixed_angles().map(|(yaw, _)| yaw));
        if from == to {
            return;
        }
        if to.is_none() {
            camera.angles = behind;
        }
        let free = player.lock.yaw_to_target.unwrap_or(camera.angles.yaw);
        camera.stick_latch.change_camera(from.unwrap_or(free), to.unwrap_or(free));
    }

    fn look(&mut self, context: CameraContext, fighter: FighterId, turn: Vec2) {
        let is_free = !context.rig(fighter).is_fixed() && context.sim.cutscene().is_none();
        if is_free && context.lock_on_yaw(fighter).is_none() && turn.is_finite() {
            let turn = Vec2::select(self.input.bindings.invert_look.into(), -turn, turn);
            let angles = &mut self.camera.angles;
            angles.yaw += turn.x;
            angles.pitch = (angles.pitch + turn.y).clamp(MIN_PITCH, MAX_PITCH);
        }
    }

    pub(super) fn update_camera(&mut self, context: CameraContext, seconds: f32) {
        let fighters = context.sim.fighters();
        let Some(player) = self.fighter(context.sim).and_then(|id| fighters.get(id)) else {
            return;
        };
        let speed = self.input.bindings.look_speed * self.aim_friction(context.sim, &player);
        self.look(context, player.id, self.input.look() * Vec2::new(1.0, 0.6) * speed * seconds);
        let CameraControl { angles, pitch_offset, .. } = &mut self.camera;
        let blend = 1.0 - (-LOCK_ON_TURN_RATE * seconds).exp();
        let change =
            (AIM_PITCH_OFFSET * f32::from(player.moveset.has_sights) - *pitch_offset) * blend;
        *pitch_offset += change;
        angles.pitch = (angles.pitch + change).clamp(MIN_PITCH, MAX_PITCH);
        if let Some(yaw) = context.lock_on_yaw(player.id) {
            angles.yaw += angle_delta(angles.yaw, yaw) * blend;
            angles.pitch = angles.pitch.lerp(ViewAngles::RESTING_PITCH + *pitch_offset, blend);
        }
    }

    /// Aim assist: a pad turns the camera more slowly while the reticle is over an enemy.
    fn aim_friction(&self, sim: &Sim, player: &FighterRef) -> f32 {
        let is_assisted = self.input.is_on_pad && player.moveset.has_sights;
        if is_assisted && sim.aim_context().reticle(player).target.is_some() {
            AIM_FRICTION
        } else {
            1.0
        }
    }
}
