//! A fight being played in real time. It needs no window.

mod winding;

use std::sync::Arc;

use glam::{FloatExt, Vec2};

use super::devices::Devices;
use crate::content::{Content, Files};
use crate::math::time::TICK_SECONDS;
use crate::math::turn_between;
use crate::overlay::{Bench, Pass, Transport};
use crate::render::Stats;
use crate::scene::{Frame, Gaze, Scene};
use crate::session::{Rewind, Session};
use crate::sim::{ButtonEdge, FighterRef, Intent, Outcome, Sim, ViewAngles};
use crate::ui::Hud;

/// After a longer stall the game slows down, so that catching up cannot cause the next one.
pub const LONGEST_FRAME: f32 = 0.25;
const PITCHES: (f32, f32) = (-1.2, 0.7);
/// How briskly the camera swings to a locked target, each second.
const LOCK_PULL: f32 = 6.0;
/// Radians by which the view rises as sights are taken up: at rest it looks at the ground.
const SIGHTS_LIFT: f32 = 0.16;
const AIM_FRICTION: f32 = 0.45;

pub struct Play {
    pub session: Session,
    pub scene: Scene,
    pub hud: Hud,
    pub devices: Devices,
    pub transport: Transport,
    /// Seconds since the fight was won or lost.
    pub since_verdict: f32,
    /// A menu has the controls, while the fight goes on behind it.
    pub is_hands_off: bool,
    gaze: Gaze,
    /// Radians of [`SIGHTS_LIFT`] that the view has been given.
    lifted: f32,
    rewind: Rewind,
    stage: Option<winding::Stage>,
    /// A retune has left the fight at its loop's start, and this is the tick to show.
    retuned: Option<u32>,
    /// Seconds that have passed but make no whole tick yet.
    owed: f32,
}

impl Play {
    pub fn new(session: Session) -> Self {
        let devices = Devices::new(session.sim.content().bindings.clone());
        let (scene, hud, transport) = Default::default();
        Self {
            gaze: Gaze::of_player(&session.sim, 1.0),
            session,
            scene,
            hud,
            devices,
            transport,
            since_verdict: 0.0,
            is_hands_off: false,
            lifted: 0.0,
            rewind: Rewind::default(),
            stage: None,
            retuned: None,
            owed: 0.0,
        }
    }

    /// Returns the fight that it replaces.
    pub fn begin(&mut self, mut session: Session) -> Session {
        session.sim.extend(self.session.sim.extensions());
        session.hash_check.is_recording = self.session.hash_check.is_recording;
        let last = std::mem::replace(&mut self.session, session);
        self.transport = Transport::default();
        self.start_afresh();
        last
    }

    pub fn retry(&mut self) -> Result<(), String> {
        self.session.retry()?;
        self.start_afresh();
        Ok(())
    }

    /// Returns whether the fight had to start again.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<bool, String> {
        if let Some(span) = self.transport.looped() {
            return self.retune(content, span.from).map(|()| false);
        }
        let restarted = self.session.reload(content)?;
        if restarted {
            self.start_afresh();
        }
        Ok(restarted)
    }

    fn start_afresh(&mut self) {
        (self.rewind, self.stage, self.retuned, self.transport.span) = Default::default();
        self.scene.reset();
        self.hud = Hud::default();
        self.gaze = Gaze::of_player(&self.session.sim, 1.0);
        (self.since_verdict, self.lifted) = (0.0, 0.0);
    }

    /// Runs the ticks that `seconds` of real time hold, and any that the debugger needs, and calls
    /// `on_tick` after each.
    pub fn advance(&mut self, seconds: f32, mut on_tick: impl FnMut((&Sim, Pass))) {
        let seconds = seconds.min(LONGEST_FRAME);
        self.wind(&mut on_tick);
        if !self.is_hands_off {
            self.steer_camera(seconds);
        }
        let mut ticks = std::mem::take(&mut self.transport.steps);
        if !self.transport.is_paused {
            self.owed += seconds * self.transport.speed();
            let due = (self.owed / TICK_SECONDS + 1e-3).floor();
            self.owed -= due * TICK_SECONDS;
            ticks += due as u32;
        }
        for _ in 0..ticks {
            let view = ViewAngles::new(self.gaze.yaw, self.gaze.pitch);
            let intent = match self.is_hands_off {
                true => Intent {
                    edges: [ButtonEdge::ReleaseAll].into_iter().collect(),
                    ..Intent::default()
                },
                false => self.devices.intent(),
            };
            let command = self.transport.command.take().map(Box::new);
            let pass = self.step(Intent { view, command, ..intent }, &mut on_tick);
            if self.session.sim.has_just_arrived() {
                (self.gaze, self.lifted) = (Gaze::of_player(&self.session.sim, 1.0), 0.0);
                // The new level's fighter does not know which directions are held.
                self.devices.drop_presses();
            }
            self.scene.tick(&self.session.sim);
            self.hud.tick(&self.session.sim);
            on_tick((&self.session.sim, pass));
        }
        if self.session.sim.outcome() != Outcome::Running {
            self.since_verdict += seconds;
        }
    }

    pub fn bench<'a>(&'a mut self, stats: &'a Stats, files: &'a Files) -> Bench<'a> {
        let Self { session, rewind, stage, scene, transport, .. } = self;
        let (watching, voices, camera, selected, pointed) = Default::default();
        Bench {
            session,
            rewind,
            rehearsal: stage.as_ref().map(|stage| &stage.sim),
            files,
            scene,
            stats,
            transport,
            watching,
            voices,
            camera,
            selected,
            pointed,
        }
    }

    /// How far the picture is from the last tick to this one.
    pub fn alpha(&self) -> f32 {
        if self.transport.is_paused { 1.0 } else { (self.owed / TICK_SECONDS).clamp(0.0, 1.0) }
    }

    pub fn frame(&mut self) -> Frame {
        if !self.session.is_played_by_person() && !self.transport.is_paused {
            self.gaze = Gaze::of_player(&self.session.sim, self.alpha());
        }
        let sim = self.stage.as_ref().map_or(&self.session.sim, |stage| &stage.sim);
        self.scene.free_camera = self.transport.camera;
        self.scene.frame(sim, self.alpha(), self.gaze)
    }

    /// `counts` are rightwards and downwards.
    pub fn move_mouse(&mut self, counts: Vec2) {
        self.devices.is_on_pad = false;
        self.look(-counts * self.devices.bindings.mouse_sensitivity);
    }

    fn look(&mut self, turn: Vec2) {
        if self.locked_view().is_none() && self.session.sim.cutscene().is_none() && turn.is_finite()
        {
            let turn = Vec2::select(self.devices.bindings.invert_look.into(), -turn, turn);
            self.gaze.yaw += turn.x;
            self.gaze.pitch = (self.gaze.pitch + turn.y).clamp(PITCHES.0, PITCHES.1);
        }
    }

    fn steer_camera(&mut self, seconds: f32) {
        let speed = self.devices.bindings.look_speed * self.friction();
        self.look(self.devices.look() * Vec2::new(1.0, 0.6) * speed * seconds);
        let (sim, share) = (&self.session.sim, 1.0 - (-LOCK_PULL * seconds).exp());
        let has_sights = sim.fighters().get(sim.player()).is_some_and(|me| me.moveset.has_sights);
        let lift = (SIGHTS_LIFT * f32::from(has_sights) - self.lifted) * share;
        self.lifted += lift;
        self.gaze.pitch = (self.gaze.pitch + lift).clamp(PITCHES.0, PITCHES.1);
        if let Some(yaw) = self.locked_view() {
            self.gaze.yaw += turn_between(self.gaze.yaw, yaw) * share;
            self.gaze.pitch = self.gaze.pitch.lerp(ViewAngles::RESTING_PITCH + self.lifted, share);
        }
    }

    /// A pad's reticle slows as it passes over a foe.
    fn friction(&self) -> f32 {
        let sim = &self.session.sim;
        let is_on_foe = |me: FighterRef| {
            me.moveset.has_sights && sim.aim_context().reticle(&me).target.is_some()
        };
        if self.devices.is_on_pad && sim.fighters().get(sim.player()).is_some_and(is_on_foe) {
            AIM_FRICTION
        } else {
            1.0
        }
    }

    /// While paused the camera is free, so that a blow can be looked at from any side.
    fn locked_view(&self) -> Option<f32> {
        let sim = &self.session.sim;
        sim.fighters().get(sim.player())?.lock.view().filter(|_| !self.transport.is_paused)
    }
}
