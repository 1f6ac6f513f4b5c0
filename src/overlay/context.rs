//! What the debugger gives its panels on each tick and on each frame.

use glam::Vec3;

use super::{Pass, Transport, Watching, viewer_id};
use crate::audio::Heard;
use crate::content::Files;
use crate::render::Stats;
use crate::scene::{Camera, Scene};
use crate::session::{Rewind, Session};
use crate::sim::{FighterId, FighterRef, ProjectileId, Sim};

/// Describes the tick that has just been simulated.
pub struct TickContext<'a> {
    pub sim: &'a Sim,
    pub kind: Pass,
    /// Whether the panel that receives this is visible.
    pub is_visible: bool,
    pub viewer: FighterId,
    pub selected: Option<FighterId>,
}

/// Everything that a panel can read while it is drawn. Only `controls` changes the game.
pub struct Bench<'a> {
    pub session: &'a Session,
    pub rewind: &'a Rewind,
    /// The simulation of a move preview, while one is shown instead of the fight.
    pub rehearsal: Option<&'a Sim>,
    pub files: &'a Files,
    pub scene: &'a Scene,
    pub stats: &'a Stats,
    pub transport: &'a mut Transport,
    pub watching: Watching<'a>,
    /// `None` if there is no sound device.
    pub voices: Option<&'a [Heard]>,
    /// The camera that this frame was rendered with.
    pub camera: Camera,
    /// The debugger fills in this field and the next, and keeps them between frames.
    pub selected: Option<FighterId>,
    pub pointed: Picked,
}

/// What has been picked, other than a fighter.
#[derive(Clone, Copy, Default)]
pub struct Picked {
    pub projectile: Option<ProjectileId>,
    pub ground: Option<Vec3>,
}

impl<'a> Bench<'a> {
    pub fn sim(&self) -> &'a Sim {
        &self.session.sim
    }

    pub fn viewer(&self) -> FighterId {
        viewer_id(self.sim())
    }

    pub fn select(&mut self, fighter: FighterId) {
        (self.selected, self.pointed.projectile) = (Some(fighter), None);
    }

    /// Calls `show` with the selected fighter or, if there is none, with the viewer.
    pub fn with_selected_fighter(&self, show: impl FnOnce(&FighterRef)) {
        let fighters = self.sim().fighters();
        let selected = self.selected.and_then(|id| fighters.get(id));
        if let Some(fighter) = selected.or(fighters.get(self.viewer())) {
            show(&fighter);
        }
    }
}
