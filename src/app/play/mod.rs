//! Plays a fight in real time: the fixed time step, the camera controls, the scene and the HUD. It
//! needs no window.

mod camera_control;
pub mod hot_reload;
mod rewind_control;

use std::sync::Arc;

use super::input::aiming::Aiming;
use super::input::devices::InputDevices;
use super::input::stick_latch::StickLatch;
use crate::content::{Content, Files};
use crate::math::time::TICK_SECONDS;
use crate::overlay::{DebugControls, PanelContext, TickKind};
use crate::render::RenderStats;
use crate::scene::{CameraAngles, Frame, Scene};
use crate::session::{Rewind, Session};
use crate::sim::{ButtonEdge, Intent, Outcome, Sim};
use crate::ui::Hud;

/// The longest frame that is simulated in full. After a longer stall the game falls behind, because
/// catching up could cause another stall.
pub const MAX_FRAME_SECONDS: f32 = 0.25;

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
    /// The width of the window divided by its height.
    pub aspect: f32,
    camera_angles: CameraAngles,
    aiming: Aiming,
    stick_latch: StickLatch,
    /// How many radians the view has risen so far, for a weapon with sights.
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
            aspect: 16.0 / 9.0,
            aiming: Aiming::default(),
            stick_latch: StickLatch::default(),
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
        (self.hud, self.stick_latch) = Default::default();
        self.camera_angles = CameraAngles::of_viewer(&self.session.sim, 1.0);
        (self.seconds_since_outcome, self.pitch_offset) = (0.0, 0.0);
    }

    /// Runs the ticks that fit in `seconds` of real time, plus any that the debugger requests, and
    /// calls `on_tick` after each.
    pub fn advance(&mut self, seconds: f32, mut on_tick: impl FnMut(SimulatedTick)) {
        let seconds = seconds.min(MAX_FRAME_SECONDS);
        self.scene.window_aspect = Some(self.aspect);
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
            let intent = match self.is_input_blocked {
                true => Intent {
                    edges: [ButtonEdge::ReleaseAll].into_iter().collect(),
                    ..Intent::default()
                },
                false => self.devices.intent(),
            };
            let (intent, rig) = (self.aimed(intent), self.rig());
            let kind = self.step(intent, &mut on_tick);
            self.follow_camera_change(rig);
            if self.session.sim.has_just_arrived() {
                (self.camera_angles, self.pitch_offset) =
                    (CameraAngles::of_viewer(&self.session.sim, 1.0), 0.0);
                // The new level's fighter does not know which directions are held.
                self.devices.discard_presses();
                self.stick_latch = StickLatch::default();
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
        let is_aiming = self.session.is_played_by_person() && !self.is_debugger_driving();
        self.hud.cursor = self.aiming.cursor.filter(|_| is_aiming && self.rig().aim);
        let sim = self.preview.as_ref().map_or(&self.session.sim, |preview| &preview.sim);
        self.scene.free_camera = self.debug_controls.free_camera;
        self.scene.frame(sim, self.alpha(), self.camera_angles)
    }
}
