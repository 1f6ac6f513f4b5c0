//! Carries out the debugger's requests to rewind, loop or retune the fight, or to preview a move.

use std::sync::Arc;

use super::slots::LocalIntents;
use super::{Gameplay, SimulatedTick};
use crate::content::Content;
use crate::overlay::TickKind;
use crate::scene::CameraAngles;
use crate::sim::{Intent, MovePreview, Outcome, Sim};
use crate::ui::Huds;

/// A seek of at most this many ticks leaves the camera where it is.
const MAX_SEEK_KEEPING_CAMERA: u32 = 10;
/// The angle from behind a character at which its weapon is easiest to see, in radians.
const PREVIEW_YAW: f32 = 1.9;

type OnTick<'a> = &'a mut dyn FnMut(SimulatedTick);

/// A move preview, which is shown in place of the fight.
pub struct ActivePreview {
    request: MovePreview,
    pub sim: Sim,
    /// The camera angles to restore when the preview ends.
    saved_angles: CameraAngles,
}

impl Gameplay {
    /// The simulation on screen: the move preview if there is one, or else the fight.
    pub fn visible_sim(&self) -> &Sim {
        self.preview.as_ref().map_or(&self.session.sim, |preview| &preview.sim)
    }

    pub fn is_previewing_move(&self) -> bool {
        self.preview.is_some()
    }

    /// Whether the player's input is ignored, because of a rewind, a loop or a move preview.
    pub fn is_debugger_driving(&self) -> bool {
        self.session.is_rewound() || self.debug_controls.is_looping || self.is_previewing_move()
    }

    /// Whether the debugger may shift the view to fit between its panels. It may not during free
    /// flight or aiming.
    pub fn may_reframe(&self) -> bool {
        let (sim, is_aiming) = (self.visible_sim(), !self.debug_controls.is_paused);
        let has_sights = sim
            .fighters()
            .get(self.scene.viewers(sim)[0])
            .is_some_and(|player| player.moveset.has_sights);
        self.debug_controls.free_camera.is_none() && !(has_sights && is_aiming)
    }

    #[cfg(test)]
    pub fn snapshot_bytes(&self) -> usize {
        self.rewind.bytes()
    }

    /// Carries out what the debugger has requested since the last frame.
    pub(super) fn apply_debug_controls(&mut self, on_tick: OnTick) {
        self.session.sim.watch_rule(self.debug_controls.watched_rule);
        if let Some(tick) = self.retune_target.take() {
            self.play_up_to(tick, on_tick);
        }
        let debug_controls = &mut self.debug_controls;
        let (seek_to, wants_take_over) =
            (debug_controls.seek_to.take(), std::mem::take(&mut debug_controls.wants_take_over));
        if seek_to.is_some()
            || wants_take_over
            || debug_controls.pending_steps > 0
            || !debug_controls.is_paused
        {
            debug_controls.preview = None;
        }
        self.update_preview(on_tick);
        if let Some(tick) = seek_to.filter(|&tick| tick != self.session.sim.tick()) {
            self.seek(tick, on_tick);
        }
        if !self.debug_controls.commands.is_empty() {
            self.send_debug_commands();
        }
        if wants_take_over {
            self.take_over();
            self.people.discard_presses();
            (self.debug_controls.is_looping, self.debug_controls.is_paused) = (false, false);
        }
        let (debug_controls, range) = (&mut self.debug_controls, self.rewind.range(&self.session));
        // A span with only its start marked may be empty, so it is clamped only while it loops.
        debug_controls.loop_span.take_if(|span| span.to <= range.from || span.from > range.to);
        if debug_controls.is_looping {
            debug_controls.loop_span = debug_controls.loop_span.and_then(|span| span.within(range));
            debug_controls.is_looping = debug_controls.loop_span.is_some();
        }
    }

    /// Drops the rest of the recording. Those who joined in it join again.
    fn take_over(&mut self) {
        self.rewind.take_over(&mut self.session);
        for person in self.people.all_mut() {
            person.slot.take_if(|slot| !self.session.is_taken(*slot));
        }
        self.join_all();
    }

    /// Hands the debugger's commands to the session, and asks for enough ticks to run them all.
    fn send_debug_commands(&mut self) {
        // A command changes the fight, so the rest of the recording no longer applies.
        if self.is_debugger_driving() {
            self.take_over();
            self.debug_controls.is_looping = false;
        }
        let slot = self.session.sim.slot_of(self.viewer()).unwrap_or_default();
        for command in std::mem::take(&mut self.debug_controls.commands) {
            self.send_command(slot, command);
        }
        let steps = &mut self.debug_controls.pending_steps;
        *steps = (*steps).max(self.session.waiting_commands() as u32);
    }

    /// Runs one tick, using the recorded input if the fight has been rewound.
    pub(super) fn step(&mut self, intents: LocalIntents, on_tick: OnTick) -> TickKind {
        if let Some(span) = self.debug_controls.active_loop()
            && !(span.from..span.to).contains(&self.session.sim.tick())
        {
            self.seek(span.from, on_tick);
        }
        let kind = if self.session.is_rewound() { TickKind::Replayed } else { TickKind::Live };
        if kind == TickKind::Replayed {
            // Presses made during playback must not fire when the recording ends.
            self.people.discard_presses();
        }
        self.step_session(intents);
        kind
    }

    /// Restarts the loop with new content. If the game is paused, it then plays up to the same
    /// tick.
    pub(super) fn retune(&mut self, content: Arc<Content>, from: u32) -> Result<(), String> {
        self.retune_target.get_or_insert(if self.debug_controls.is_paused {
            self.session.sim.tick()
        } else {
            from
        });
        self.rewind.retune(&mut self.session, content, from)
    }

    fn play_up_to(&mut self, tick: u32, on_tick: OnTick) {
        while self.session.sim.tick() < tick && self.session.is_rewound() {
            self.rewind.step(&mut self.session, [Intent::default()]);
            on_tick(SimulatedTick { sim: &self.session.sim, kind: TickKind::Replayed });
        }
        if self.preview.is_none() {
            self.seek(self.session.sim.tick(), on_tick);
        }
    }

    fn seek(&mut self, tick: u32, on_tick: OnTick) {
        let Self { session, rewind, scene, huds, people, .. } = self;
        let before = session.sim.tick();
        scene.reset();
        *huds = Huds::default();
        rewind.seek(session, tick, |sim| {
            scene.tick(sim);
            huds.tick(sim, &scene.viewers(sim));
            on_tick(SimulatedTick { sim, kind: TickKind::Replayed });
        });
        scene.discard_sounds();
        if before.abs_diff(session.sim.tick()) > MAX_SEEK_KEEPING_CAMERA {
            people.all_mut().iter_mut().for_each(|it| it.take_up_fighters_view(&session.sim, 1.0));
        }
        if session.sim.outcome() == Outcome::Running {
            self.seconds_since_outcome = 0.0;
        }
    }

    fn update_preview(&mut self, on_tick: OnTick) {
        let (wanted, fight) = (self.debug_controls.preview, &self.session.sim);
        let current = self.preview.as_ref().map(|preview| preview.request);
        if current == wanted && Arc::ptr_eq(self.visible_sim().content(), fight.content()) {
            return;
        }
        self.scene.reset();
        let on_preview_tick = |sim: &Sim| {
            self.scene.tick(sim);
            on_tick(SimulatedTick { sim, kind: TickKind::Preview });
        };
        let sim = wanted.and_then(|request| request.stage(fight, on_preview_tick));
        self.scene.discard_sounds();
        let mut unused = CameraAngles::default();
        let person = self.people.all_mut().first_mut();
        let angles = person.map_or(&mut unused, |person| &mut person.camera.angles);
        let saved_angles = self.preview.take().map_or(*angles, |preview| preview.saved_angles);
        let Some((request, sim)) = wanted.zip(sim) else {
            (*angles, self.debug_controls.preview) = (saved_angles, None);
            return self.seek(self.session.sim.tick(), on_tick);
        };
        if current.is_none() {
            *angles = CameraAngles::of_fighter(&sim, self.scene.viewers(&sim)[0], 1.0);
            angles.yaw += PREVIEW_YAW;
        }
        self.preview = Some(ActivePreview { request, sim, saved_angles });
    }
}
