//! Takes the fight back in time, or sets it aside for a rehearsal, as the debugger asks.

use std::sync::Arc;

use super::Play;
use crate::content::Content;
use crate::overlay::Pass;
use crate::scene::Gaze;
use crate::sim::{Intent, MovePreview, Outcome, Sim};
use crate::ui::Hud;

/// A jump of no more ticks than this leaves the camera where it was put.
const NEAR: u32 = 10;
/// Radians round from behind a character to where its blade shows best.
const SIDE_VIEW: f32 = 1.9;

type OnTick<'a> = &'a mut dyn FnMut((&Sim, Pass));

/// What is shown in place of the fight.
pub struct Stage {
    rehearsal: MovePreview,
    pub sim: Sim,
    fights_gaze: Gaze,
}

impl Play {
    /// The fight, or the rehearsal that stands in for it.
    pub fn shown(&self) -> &Sim {
        self.stage.as_ref().map_or(&self.session.sim, |stage| &stage.sim)
    }

    pub fn is_rehearsing(&self) -> bool {
        self.stage.is_some()
    }

    /// Whether the controls do nothing, because a recording or a rehearsal is on.
    pub fn is_wound(&self) -> bool {
        self.session.is_rewound() || self.transport.is_looping || self.is_rehearsing()
    }

    /// Whether the camera is there to be looked through, and is neither flown nor aimed with.
    pub fn may_reframe(&self) -> bool {
        let (sim, is_aiming) = (self.shown(), !self.transport.is_paused);
        let has_sights = sim.fighters().get(sim.player()).is_some_and(|me| me.moveset.has_sights);
        self.transport.camera.is_none() && !(has_sights && is_aiming)
    }

    pub(super) fn wind(&mut self, on_tick: OnTick) {
        if let Some(tick) = self.retuned.take() {
            self.play_up_to(tick, on_tick);
        }
        let transport = &mut self.transport;
        let (goes_to, takes_over) =
            (transport.goes_to.take(), std::mem::take(&mut transport.takes_over));
        if goes_to.is_some() || takes_over || transport.steps > 0 || !transport.is_paused {
            transport.rehearsal = None;
        }
        self.rehearse(on_tick);
        if let Some(tick) = goes_to.filter(|&tick| tick != self.session.sim.tick()) {
            self.seek(tick, on_tick);
        }
        // A command changes what happens, so the recording cannot go on past it.
        if self.transport.command.is_some() && self.is_wound() {
            self.rewind.take_over(&mut self.session);
            self.transport.is_looping = false;
        }
        if takes_over {
            self.rewind.take_over(&mut self.session);
            self.devices.drop_presses();
            (self.transport.is_looping, self.transport.is_paused) = (false, false);
        }
        let (transport, reach) = (&mut self.transport, self.rewind.reach(&self.session));
        // A span that has only its start so far may still be empty.
        transport.span.take_if(|span| span.to <= reach.from || span.from > reach.to);
        if transport.is_looping {
            transport.span = transport.span.and_then(|span| span.within(reach));
            transport.is_looping = transport.span.is_some();
        }
    }

    /// One tick, of the recording if it has the tick.
    pub(super) fn step(&mut self, person: Intent, on_tick: OnTick) -> Pass {
        if let Some(span) = self.transport.looped()
            && !(span.from..span.to).contains(&self.session.sim.tick())
        {
            self.seek(span.from, on_tick);
        }
        let pass = if self.session.is_rewound() { Pass::Again } else { Pass::First };
        if pass == Pass::Again {
            // Where the recording ends, the person is not holding what it held.
            self.devices.drop_presses();
        }
        self.rewind.step(&mut self.session, person);
        pass
    }

    /// Starts the loop again under `content`. If it is paused, it is played up to the same tick.
    pub(super) fn retune(&mut self, content: Arc<Content>, from: u32) -> Result<(), String> {
        self.retuned.get_or_insert(if self.transport.is_paused {
            self.session.sim.tick()
        } else {
            from
        });
        self.rewind.retune(&mut self.session, content, from)
    }

    fn play_up_to(&mut self, tick: u32, on_tick: OnTick) {
        while self.session.sim.tick() < tick && self.session.is_rewound() {
            self.rewind.step(&mut self.session, Intent::default());
            on_tick((&self.session.sim, Pass::Again));
        }
        if self.stage.is_none() {
            self.seek(self.session.sim.tick(), on_tick);
        }
    }

    fn seek(&mut self, tick: u32, on_tick: OnTick) {
        let Self { session, rewind, scene, hud, .. } = self;
        let before = session.sim.tick();
        scene.reset();
        *hud = Hud::default();
        rewind.seek(session, tick, |sim| {
            scene.tick(sim);
            hud.tick(sim);
            on_tick((sim, Pass::Again));
        });
        scene.hush();
        if before.abs_diff(session.sim.tick()) > NEAR {
            self.gaze = Gaze::of_player(&session.sim, 1.0);
        }
        if session.sim.outcome() == Outcome::Running {
            self.since_verdict = 0.0;
        }
    }

    fn rehearse(&mut self, on_tick: OnTick) {
        let (wanted, fight) = (self.transport.rehearsal, &self.session.sim);
        let staged = self.stage.as_ref().map(|stage| stage.rehearsal);
        if staged == wanted && Arc::ptr_eq(self.shown().content(), fight.content()) {
            return;
        }
        self.scene.reset();
        let watch = |sim: &Sim| {
            self.scene.tick(sim);
            on_tick((sim, Pass::Rehearsal));
        };
        let sim = wanted.and_then(|own| own.stage(fight, watch));
        self.scene.hush();
        let fights_gaze = self.stage.take().map_or(self.gaze, |stage| stage.fights_gaze);
        let Some((rehearsal, sim)) = wanted.zip(sim) else {
            (self.gaze, self.transport.rehearsal) = (fights_gaze, None);
            return self.seek(self.session.sim.tick(), on_tick);
        };
        if staged.is_none() {
            self.gaze = Gaze::of_player(&sim, 1.0);
            self.gaze.yaw += SIDE_VIEW;
        }
        self.stage = Some(Stage { rehearsal, sim, fights_gaze });
    }
}
