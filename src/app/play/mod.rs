//! Plays a fight in real time: the fixed time step, the camera controls, the scene and the HUD. It
//! needs no window.

mod camera_control;
pub mod hot_reload;
pub mod network;
pub mod people;
mod presenter;
mod rewind_control;
mod slots;

use std::sync::Arc;

use crate::content::{Content, Files};
use crate::math::time::TICK_SECONDS;
use crate::overlay::{DebugControls, PanelContext, TickKind};
use crate::render::RenderStats;
use crate::scene::{CameraAngles, Frame, Scene, View};
use crate::session::{Rewind, Session};
use crate::sim::{FighterId, Outcome, Sim};
use crate::ui::Huds;
use camera_control::CameraContext;
use network::Network;
use people::People;
use presenter::Presenter;
use slots::LocalIntents;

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
    pub huds: Huds,
    /// Those of the last frame.
    pub views: Vec<View>,
    pub people: People,
    pub network: Network,
    /// Whether its people have joined a match only to watch.
    pub is_spectating: bool,
    pub debug_controls: DebugControls,
    /// Seconds since the fight was won or lost.
    pub seconds_since_outcome: f32,
    /// Whether the fight's events rumble the people's pads.
    pub has_rumble: bool,
    /// Whether to take rewind snapshots. Only the debugger uses them.
    pub takes_snapshots: bool,
    /// The width of the window divided by its height.
    pub aspect: f32,
    /// The slot that somebody who only watches has chosen to view.
    watched: Option<usize>,
    rewind: Rewind,
    preview: Option<rewind_control::ActivePreview>,
    /// The tick to play forward to, after a retune has put the fight at the start of its loop.
    retune_target: Option<u32>,
    /// Elapsed seconds that do not yet add up to a tick.
    accumulator: f32,
}

impl Gameplay {
    pub fn new(session: Session) -> Self {
        let people = People::alone(&session.sim.content().bindings);
        let (scene, huds, debug_controls) = Default::default();
        let mut play = Self {
            session,
            scene,
            huds,
            views: Vec::new(),
            people,
            network: Network::Offline,
            is_spectating: false,
            debug_controls,
            seconds_since_outcome: 0.0,
            has_rumble: false,
            takes_snapshots: true,
            aspect: 16.0 / 9.0,
            watched: None,
            rewind: Rewind::default(),
            preview: None,
            retune_target: None,
            accumulator: 0.0,
        };
        play.seat_people();
        play.reset_presentation();
        play
    }

    /// Switches to another fight, and returns the previous one.
    pub fn begin(&mut self, mut session: Session) -> Session {
        session.sim.extend(self.session.sim.extensions());
        session.hash_check.is_recording = self.session.hash_check.is_recording;
        let previous = std::mem::replace(&mut self.session, session);
        let conditions = self.debug_controls.conditions;
        self.debug_controls = DebugControls { conditions, ..DebugControls::default() };
        self.is_spectating = false;
        self.seat_people();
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
        self.seconds_since_outcome = 0.0;
        self.update_viewers();
        let (mut presenter, sim) = self.presenter(false);
        presenter.reset(sim);
    }

    fn camera_context(&mut self) -> (CameraContext<'_>, &mut People) {
        let Self { session, scene, debug_controls, people, .. } = self;
        (CameraContext { sim: &session.sim, scene, is_paused: debug_controls.is_paused }, people)
    }

    /// Runs the ticks that fit in `seconds` of real time, plus any that the debugger requests, and
    /// calls `on_tick` after each.
    pub fn advance(&mut self, seconds: f32, mut on_tick: impl FnMut(SimulatedTick)) {
        let seconds = seconds.min(MAX_FRAME_SECONDS);
        self.scene.window_aspect = Some(self.aspect);
        self.update_viewers();
        self.limit_debugger();
        self.apply_debug_controls(&mut on_tick);
        let (context, people) = self.camera_context();
        for person in people.all_mut().iter_mut().filter(|person| !person.is_input_blocked) {
            person.update_camera(context, seconds);
        }
        let mut ticks = std::mem::take(&mut self.debug_controls.pending_steps);
        if !self.debug_controls.is_paused {
            self.accumulator += seconds * self.debug_controls.speed();
            let due = (self.accumulator / TICK_SECONDS + 1e-3).floor();
            self.accumulator -= due * TICK_SECONDS;
            ticks += due as u32;
        }
        for _ in 0..ticks {
            let intents = self.take_intents();
            if let Network::Guest(visit) = &self.network {
                if visit.failure.is_some() {
                    return;
                }
                self.step_as_guest(intents, &mut on_tick);
                continue;
            }
            let kind = self.step(intents, &mut on_tick);
            let (mut presenter, sim) = self.presenter(self.has_rumble && kind == TickKind::Live);
            presenter.show_tick(sim);
            on_tick(SimulatedTick { sim: &self.session.sim, kind });
        }
        self.seconds_since_outcome =
            if self.is_decided() { self.seconds_since_outcome + seconds } else { 0.0 };
    }

    fn take_intents(&mut self) -> LocalIntents {
        let mut intents = LocalIntents::default();
        let (context, people) = self.camera_context();
        for person in people.all_mut() {
            let intent = person.next_intent(context);
            if let Some(place) = person.slot.and_then(|slot| intents.get_mut(slot)) {
                *place = intent;
            }
        }
        intents
    }

    fn presenter(&mut self, has_rumble: bool) -> (Presenter<'_>, &Sim) {
        let Self { session, scene, huds, people, debug_controls, .. } = self;
        let is_paused = debug_controls.is_paused;
        (Presenter { scene, huds, people, has_rumble, is_paused }, &session.sim)
    }

    /// Whether its progress is this machine's to save: not the bot's, a replay's or a host's.
    pub fn is_own_run(&self) -> bool {
        self.session.is_played_by_person()
            && self.session.replay_length().is_none()
            && !self.network.is_guest()
    }

    pub fn is_decided(&self) -> bool {
        self.session.sim.outcome() != Outcome::Running
    }

    /// The first of those who are shown the fight.
    pub fn viewer(&self) -> FighterId {
        self.scene.viewers(&self.session.sim)[0]
    }

    /// The outcome for those who are shown the fight. It is won if any of them has won.
    pub fn outcome(&self) -> Outcome {
        let sim = &self.session.sim;
        let outcomes = self.scene.viewers(sim).into_iter().map(|viewer| sim.outcome_for(viewer));
        outcomes.max_by_key(|&outcome| outcome == Outcome::Won).unwrap_or(Outcome::Running)
    }

    pub fn panel_context<'a>(
        &'a mut self,
        stats: &'a RenderStats,
        files: &'a Files,
    ) -> PanelContext<'a> {
        let Self { session, rewind, preview, scene, debug_controls, network, .. } = self;
        let (file_status, voices, camera, selected, picked) = Default::default();
        PanelContext {
            session,
            rewind,
            preview: preview.as_ref().map(|preview| &preview.sim),
            files,
            scene,
            stats,
            controls: debug_controls,
            network: network.status(),
            file_status,
            voices,
            camera,
            selected,
            picked,
        }
    }

    /// How far to interpolate from the previous tick to the current one, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        let is_stalled = matches!(&self.network, Network::Guest(visit) if visit.is_stalled);
        if self.debug_controls.is_paused || is_stalled {
            1.0
        } else {
            (self.accumulator / TICK_SECONDS).clamp(0.0, 1.0)
        }
    }

    pub fn frame(&mut self) -> Frame {
        self.update_viewers();
        let (alpha, is_played) = (self.alpha(), self.is_played_by_people());
        let is_aiming = is_played && !self.is_debugger_driving();
        let Self { session, scene, huds, people, debug_controls, preview, .. } = self;
        for person in people.all_mut() {
            if !is_played && !debug_controls.is_paused {
                person.take_up_fighters_view(&session.sim, alpha);
            }
            if let Some(fighter) = person.fighter(&session.sim) {
                let has_cursor = is_aiming && scene.rig_and_aspect(&session.sim, fighter).0.aim;
                huds.of_mut(fighter).cursor = person.camera.aiming.cursor.filter(|_| has_cursor);
            }
        }
        let sim = preview.as_ref().map_or(&session.sim, |preview| &preview.sim);
        scene.free_camera = debug_controls.free_camera;
        let frame = scene.frame_with(sim, alpha, |viewer| {
            // The first person turns the camera of a move preview, whatever their slot.
            let mut people = people.all().iter();
            match people.find(|it| preview.is_some() || it.fighter(sim) == Some(viewer)) {
                Some(person) => person.camera.angles,
                None => CameraAngles::of_fighter(sim, viewer, alpha),
            }
        });
        self.views = frame.views();
        frame
    }
}
