//! What the debugger gives its panels on each tick and on each frame.

use glam::Vec3;

use super::{DebugControls, FileStatus, TickKind};
use crate::audio::VoiceInfo;
use crate::content::Files;
use crate::render::RenderStats;
use crate::scene::{Camera, Scene};
use crate::session::net::{ClientStatistics, Traffic};
use crate::session::{Rewind, Session};
use crate::sim::{FighterId, FighterRef, ProjectileId, Sim};

/// Describes the tick that has just been simulated.
pub struct TickContext<'a> {
    pub sim: &'a Sim,
    pub kind: TickKind,
    /// Whether the panel that receives this is visible.
    pub is_visible: bool,
    pub viewer: FighterId,
    pub selected: Option<FighterId>,
}

/// Everything that a panel can read while it is drawn. Only `controls` changes the game.
pub struct PanelContext<'a> {
    pub session: &'a Session,
    pub rewind: &'a Rewind,
    /// The simulation of a move preview, while one is shown instead of the fight.
    pub preview: Option<&'a Sim>,
    pub files: &'a Files,
    pub scene: &'a Scene,
    pub stats: &'a RenderStats,
    pub controls: &'a mut DebugControls,
    pub network: NetworkStatus,
    pub file_status: FileStatus<'a>,
    /// `None` if there is no sound device.
    pub voices: Option<&'a [VoiceInfo]>,
    /// The camera that this frame was rendered with.
    pub camera: Camera,
    /// The debugger fills in this field and the next, and keeps them between frames.
    pub selected: Option<FighterId>,
    pub picked: Picked,
}

pub enum NetworkStatus {
    Offline,
    /// Each guest's slots, and its traffic.
    Host(Vec<(Vec<usize>, Traffic)>),
    Guest(ClientStatistics),
}

/// What has been picked, other than a fighter.
#[derive(Clone, Copy, Default)]
pub struct Picked {
    pub projectile: Option<ProjectileId>,
    pub ground: Option<Vec3>,
}

impl<'a> PanelContext<'a> {
    pub fn sim(&self) -> &'a Sim {
        &self.session.sim
    }

    pub fn viewer(&self) -> FighterId {
        self.scene.viewers(self.sim())[0]
    }

    pub fn select(&mut self, fighter: FighterId) {
        (self.selected, self.picked.projectile) = (Some(fighter), None);
    }

    /// Whether a command can be sent. If not, it says why.
    pub fn may_change_fight(&self, ui: &mut egui::Ui) -> bool {
        let is_playing_back = self.session.is_rewound() || self.controls.is_looping;
        if is_playing_back {
            ui.label("A recording is playing. Take over to change the fight.");
        }
        let is_guest = matches!(self.network, NetworkStatus::Guest(_));
        if is_guest {
            ui.label("Only the host can change the fight.");
        }
        !is_playing_back && !is_guest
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
