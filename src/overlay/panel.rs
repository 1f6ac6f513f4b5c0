//! What a panel of the debugger is, and what it is given.

use egui::Ui;
use glam::Vec3;

use super::layout::{Layout, Place};
use super::{Pass, Transport, Watching};
use crate::audio::Heard;
use crate::content::Files;
use crate::render::Stats;
use crate::scene::{Camera, Scene};
use crate::session::{Rewind, Session};
use crate::sim::{FighterId, FighterRef, ProjectileId, Sim};

pub trait Panel {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench);

    /// Called after every tick, whether or not the debugger is open, so it must be quick.
    fn tick(&mut self, _tick: &Tick) {}

    /// Whether it is put in a scroll area. One that has a scroll area of its own says no.
    fn scrolls(&self) -> bool {
        true
    }
}

/// A tick of the fight that has just been played.
pub struct Tick<'a> {
    pub sim: &'a Sim,
    pub pass: Pass,
    /// Whether the panel that is told of it can be seen.
    pub is_shown: bool,
    pub selected: Option<FighterId>,
}

/// All that panels read. They change the game only through the transport.
pub struct Bench<'a> {
    pub session: &'a Session,
    pub rewind: &'a Rewind,
    /// The move that the picture shows in place of the fight.
    pub rehearsal: Option<&'a Sim>,
    pub files: &'a Files,
    pub scene: &'a Scene,
    pub stats: &'a Stats,
    pub transport: &'a mut Transport,
    pub watching: Watching<'a>,
    /// `None` with no sound device.
    pub voices: Option<&'a [Heard]>,
    /// The one that this picture was drawn from.
    pub camera: Camera,
    /// These two are filled in by the debugger, which keeps them between frames.
    pub selected: Option<FighterId>,
    pub pointed: Pointed,
}

/// What has been picked besides a fighter.
#[derive(Clone, Copy, Default)]
pub struct Pointed {
    pub projectile: Option<ProjectileId>,
    pub ground: Option<Vec3>,
}

impl<'a> Bench<'a> {
    pub fn sim(&self) -> &'a Sim {
        &self.session.sim
    }

    pub fn select(&mut self, who: FighterId) {
        (self.selected, self.pointed.projectile) = (Some(who), None);
    }

    /// Shows something of the selected fighter, or else of the player.
    pub fn with_fighter(&self, show: impl FnOnce(&FighterRef)) {
        let fighters = self.sim().fighters();
        let chosen = self.selected.and_then(|who| fighters.get(who));
        if let Some(seen) = chosen.or(fighters.get(self.sim().player())) {
            show(&seen);
        }
    }
}

pub struct Tab {
    pub title: &'static str,
    usual: Place,
    /// When the debugger was last drawn.
    pub was_open: bool,
    pub panel: Box<dyn Panel>,
}

impl Tab {
    pub fn of<P: Panel + Default + 'static>(title: &'static str, usual: Place) -> Self {
        Self { title, usual, was_open: false, panel: Box::new(P::default()) }
    }

    pub fn place(&self, layout: &Layout) -> Place {
        layout.panels.get(self.title).copied().unwrap_or(self.usual)
    }
}
