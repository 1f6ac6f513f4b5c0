//! Takes the fight back in time, or sets it aside for a rehearsal, as the debugger asks.

use std::sync::Arc;

use glam::Quat;

use super::Play;
use crate::content::Content;
use crate::scene::{Camera, Gaze};
use crate::sim::{Intent, Rehearsal, Sim, Verdict};
use crate::ui::Hud;

/// A jump of no more ticks than this leaves the camera where it was put.
const NEAR: u32 = 10;
/// Radians round from behind a character to where its blade shows best.
const SIDE_VIEW: f32 = 1.9;

/// The view of a rehearsal is this much wider, and tipped down by these radians, to keep the
/// character and its blade clear of the panels.
const WIDER: f32 = 1.45;
const TIPPED: f32 = 0.2;

/// What is shown in place of the fight.
pub struct Stage {
    rehearsal: Rehearsal,
    pub sim: Sim,
    fights_gaze: Gaze,
}

impl Play {
    /// The fight, or the rehearsal that stands in for it.
    pub fn shown(&self) -> &Sim {
        self.stage.as_ref().map_or(&self.bout.sim, |stage| &stage.sim)
    }

    pub fn is_rehearsing(&self) -> bool {
        self.stage.is_some()
    }

    /// Whether the controls do nothing, because a recording or a rehearsal is on.
    pub fn is_wound(&self) -> bool {
        self.bout.is_rewound() || self.transport.is_looping || self.is_rehearsing()
    }

    pub fn make_room_for_rehearsal(&self, camera: &mut Camera) {
        if self.is_rehearsing() {
            camera.field_of_view = 2.0 * ((camera.field_of_view / 2.0).tan() * WIDER).atan();
            camera.rotation *= Quat::from_rotation_x(TIPPED);
        }
    }

    pub(super) fn wind(&mut self) {
        let transport = &mut self.transport;
        let (goes_to, takes_over) =
            (transport.goes_to.take(), std::mem::take(&mut transport.takes_over));
        if goes_to.is_some() || takes_over || transport.steps > 0 || !transport.is_paused {
            transport.rehearsal = None;
        }
        self.rehearse();
        if let Some(tick) = goes_to.filter(|&tick| tick != self.bout.sim.tick()) {
            self.seek(tick);
        }
        // A command changes what happens, so the recording cannot go on past it.
        if self.transport.command.is_some() && self.is_wound() {
            self.rewind.take_over(&mut self.bout);
            self.transport.is_looping = false;
        }
        if takes_over {
            self.rewind.take_over(&mut self.bout);
            self.devices.drop_presses();
            (self.transport.is_looping, self.transport.is_paused) = (false, false);
        }
        let (transport, reach) = (&mut self.transport, self.rewind.reach(&self.bout));
        // A span that has only its start so far may still be empty.
        transport.span.take_if(|span| span.to <= reach.from || span.from > reach.to);
        if transport.is_looping {
            transport.span = transport.span.and_then(|span| span.within(reach));
            transport.is_looping = transport.span.is_some();
        }
    }

    /// One tick, of the recording if it has the tick.
    pub(super) fn step(&mut self, person: Intent) {
        if let Some(span) = self.transport.looped()
            && !(span.from..span.to).contains(&self.bout.sim.tick())
        {
            self.seek(span.from);
        }
        if self.bout.is_rewound() {
            // Where the recording ends, the person is not holding what it held.
            self.devices.drop_presses();
        }
        self.rewind.step(&mut self.bout, person);
    }

    /// Starts the loop again under `content`. If it is paused, it is played up to the same tick.
    pub(super) fn retune(&mut self, content: Arc<Content>, from: u32) -> Result<(), String> {
        let now = self.bout.sim.tick();
        self.rewind.retune(&mut self.bout, content, from)?;
        while self.transport.is_paused && self.bout.sim.tick() < now && self.bout.is_rewound() {
            self.rewind.step(&mut self.bout, Intent::default());
        }
        if self.stage.is_none() {
            self.seek(self.bout.sim.tick());
        }
        Ok(())
    }

    fn seek(&mut self, tick: u32) {
        let Self { bout, rewind, scene, hud, .. } = self;
        let before = bout.sim.tick();
        scene.reset();
        *hud = Hud::default();
        rewind.seek(bout, tick, |sim| {
            scene.tick(sim);
            hud.tick(sim);
        });
        scene.hush();
        if before.abs_diff(bout.sim.tick()) > NEAR {
            self.gaze = Gaze::of_player(&bout.sim, 1.0);
        }
        if bout.sim.verdict() == Verdict::Running {
            self.since_verdict = 0.0;
        }
    }

    fn rehearse(&mut self) {
        let (wanted, fight) = (self.transport.rehearsal, &self.bout.sim);
        let staged = self.stage.as_ref().map(|stage| stage.rehearsal);
        if staged == wanted && Arc::ptr_eq(self.shown().content(), fight.content()) {
            return;
        }
        self.scene.reset();
        let sim = wanted.and_then(|own| own.stage(fight, |sim| self.scene.tick(sim)));
        self.scene.hush();
        let fights_gaze = self.stage.take().map_or(self.gaze, |stage| stage.fights_gaze);
        let Some((rehearsal, sim)) = wanted.zip(sim) else {
            (self.gaze, self.transport.rehearsal) = (fights_gaze, None);
            return self.seek(self.bout.sim.tick());
        };
        if staged.is_none() {
            self.gaze = Gaze::of_player(&sim, 1.0);
            self.gaze.yaw += SIDE_VIEW;
        }
        self.stage = Some(Stage { rehearsal, sim, fights_gaze });
    }
}
