//! Plays a fight in real time: the fixed time step, the camera controls, the scene and the HUD. It
//! needs no window.

pub mod hot_reload;
mod rewind_control;

use std::sync::Arc;

use glam::{FloatExt, Vec2};

use super::input::devices::InputDevices;
use crate::content::{Content, Files};
use crate::math::angle_delta;
use crate::math::time::TICK_SECONDS;
use crate::overlay::{DebugControls, PanelContext, TickKind};
use crate::render::RenderStats;
use crate::scene::{CameraAngles, Frame, Scene};
use crate::session::{Rewind, Session};
use crate::sim::{ButtonEdge, FighterRef, Intent, Outcome, Sim, ViewAngles};
use crate::ui::Hud;

/// The longest frame that is simulated in full. After a longer stall the game falls behind, because
/// catching up could cause another stall.
pub const MAX_FRAME_SECONDS: f32 = 0.25;
const MIN_PITCH: f32 = -1.2;
const MAX_PITCH: f32 = 0.7;
/// How quickly the camera turns towards a locked target, as an exponential rate per second.
const LOCK_ON_TURN_RATE: f32 = 6.0;
/// How many radians the view rises while a weapon with sights is held. The resting view points at
/// the ground.
const AIM_PITCH_OFFSET: f32 = 0.16;
/// Scales a pad's look speed while the reticle is over an enemy.
const AIM_FRICTION: f32 = 0.45;

/// A tick that has just been simulated.
pub struct SimulatedTick<'a> {
    pub sim: &'a Sim,
    pub kind: TickKind,
}

pub struct Gameplay {
    pub session: Session,
    pub scene: Scene,
    pub hud: Hud,
    pub devices: InputDevices,
    pub debug_controls: DebugControls,
    /// Seconds since the fight was won or lost.
    pub seconds_since_outcome: f32,
    /// Whether a menu has the controls while the fight continues behind it.
    pub is_input_blocked: bool,
    /// Whether to take rewind snapshots. Only the debugger uses them.
    pub takes_snapshots: bool,
    camera_angles: CameraAngles,
    /// How many radians of [`AIM_PITCH_OFFSET`] have been applied to the view so far.
    pitch_offset: f32,
    rewind: Rewind,
    preview: Option<rewind_control::ActivePreview>,
    /// The tick to play forward to, after a retune has put the fight at the start of its loop.
    retune_target: Option<u32>,
    /// Elapsed seconds that do not yet add up to a tick.
    accumulator: f32,
}

impl Gameplay {
    pub fn new(session: Session) -> Self {
        let devices = InputDevices::new(session.sim.content().bindings.clone());
        let (scene, hud, debug_controls) = Default::default();
        Self {
            camera_angles: CameraAngles::of_viewer(&session.sim, 1.0),
            session,
            scene,
            hud,
            devices,
            debug_controls,
            seconds_since_outcome: 0.0,
            is_input_blocked: false,
            takes_snapshots: true,
            pitch_offset: 0.0,
            rewind: Rewind::default(),
            preview: None,
            retune_target: None,
            accumulator: 0.0,
        }
    }

    /// Switches to another fight, and returns the previous one.
    pub fn begin(&mut self, mut session: Session) -> Session {
        session.sim.extend(self.session.sim.extensions());
        session.hash_check.is_recording = self.session.hash_check.is_recording;
        let previous = std::mem::replace(&mut self.session, session);
        self.debug_controls = DebugControls::default();
        self.reset_presentation();
        previous
    }

    pub fn retry(&mut self) -> Result<(), String> {
        self.session.retry()?;
        self.reset_presentation();
        Ok(())
    }

    /// Swaps in new content, and returns whether the fight had to restart.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<bool, String> {
        if let Some(span) = self.debug_controls.active_loop() {
            return self.retune(content, span.from).map(|()| false);
        }
        let restarted = self.session.reload(content)?;
        if restarted {
            self.reset_presentation();
        }
        Ok(restarted)
    }

    fn reset_presentation(&mut self) {
        (self.rewind, self.preview, self.retune_target, self.debug_controls.loop_span) =
            Default::default();
        self.scene.reset();
        self.hud = Hud::default();
        self.camera_angles = CameraAngles::of_viewer(&self.session.sim, 1.0);
        (self.seconds_since_outcome, self.pitch_offset) = (0.0, 0.0);
    }

    /// Runs the ticks that fit in `seconds` of real time, plus any that the debugger requests, and
    /// calls `on_tick` after each.
    pub fn advance(&mut self, seconds: f32, mut on_tick: impl FnMut(SimulatedTick)) {
        let seconds = seconds.min(MAX_FRAME_SECONDS);
        self.apply_debug_controls(&mut on_tick);
        if !self.is_input_blocked {
            self.update_camera(seconds);
        }
        let mut ticks = std::mem::take(&mut self.debug_controls.pending_steps);
        if !self.debug_controls.is_paused {
            self.accumulator += seconds * self.debug_controls.speed();
            let due = (self.accumulator / TICK_SECONDS + 1e-3).floor();
            self.accumulator -= due * TICK_SECONDS;
            ticks += due as u32;
        }
        for _ in 0..ticks {
            let view = ViewAngles::new(self.camera_angles.yaw, self.camera_angles.pitch);
            let intent = match self.is_input_blocked {
                true => Intent {
                    edges: [ButtonEdge::ReleaseAll].into_iter().collect(),
                    ..Intent::default()
                },
                false => self.devices.intent(),
            };
            let kind = self.step(Intent { view, ..intent }, &mut on_tick);
            if self.session.sim.has_just_arrived() {
                (self.camera_angles, self.pitch_offset) =
                    (CameraAngles::of_viewer(&self.session.sim, 1.0), 0.0);
                // The new level's fighter does not know which directions are held.
                self.devices.discard_presses();
            }
            self.scene.tick(&self.session.sim);
            self.hud.tick(&self.session.sim);
            on_tick(SimulatedTick { sim: &self.session.sim, kind });
        }
        if self.session.sim.outcome() != Outcome::Running {
            self.seconds_since_outcome += seconds;
        }
    }

    pub fn panel_context<'a>(
        &'a mut self,
        stats: &'a RenderStats,
        files: &'a Files,
    ) -> PanelContext<'a> {
        let Self { session, rewind, preview, scene, debug_controls, .. } = self;
        let (file_status, voices, camera, selected, picked) = Default::default();
        PanelContext {
            session,
            rewind,
            preview: preview.as_ref().map(|preview| &preview.sim),
            files,
            scene,
            stats,
            controls: debug_controls,
            file_status,
            voices,
            camera,
            selected,
            picked,
        }
    }

    /// How far to interpolate from the previous tick to the current one, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        if self.debug_controls.is_paused {
            1.0
        } else {
            (self.accumulator / TICK_SECONDS).clamp(0.0, 1.0)
        }
    }

    pub fn frame(&mut self) -> Frame {
        if !self.session.is_played_by_person() && !self.debug_controls.is_paused {
            self.camera_angles = CameraAngles::of_viewer(&self.session.sim, self.alpha());
        }
        let sim = self.preview.as_ref().map_or(&self.session.sim, |preview| &preview.sim);
        self.scene.free_camera = self.debug_controls.free_camera;
        self.scene.frame(sim, self.alpha(), self.camera_angles)
    }

    /// `counts` is raw mouse movement. X is rightwards and Y is downwards.
    pub fn move_mouse(&mut self, counts: Vec2) {
        self.devices.is_on_pad = false;
        self.look(-counts * self.devices.bindings.mouse_sensitivity);
    }

    fn look(&mut self, turn: Vec2) {
        if self.lock_on_yaw().is_none() && self.session.sim.cutscene().is_none() && turn.is_finite()
        {
            let turn = Vec2::select(self.devices.bindings.invert_look.into(), -turn, turn);
            self.camera_angles.yaw += turn.x;
            self.camera_angles.pitch =
                (self.camera_angles.pitch + turn.y).clamp(MIN_PITCH, MAX_PITCH);
        }
    }

    fn update_camera(&mut self, seconds: f32) {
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
