//! Whom the fight is shown to, and how they share the image.

use glam::Vec2;
use smallvec::SmallVec;

use super::camera::projection::Camera;
use crate::content::{CameraRig, Id};
use crate::sim::{FighterId, Sim};

/// The fighters of the players who are shown the fight.
pub type Viewers = SmallVec<[FighterId; 4]>;

/// The fighters in those of `slots` that are in play. If there are none, as while somebody waits for
/// a slot, it is the lowest slot that is in play. So the list is never empty.
pub fn viewers(sim: &Sim, slots: impl IntoIterator<Item = usize>) -> Viewers {
    let fighter = |slot: usize| Some(sim.players().get(slot).filter(|it| it.is_present())?.fighter);
    let mut viewers: Viewers = slots.into_iter().filter_map(fighter).collect();
    if viewers.is_empty() {
        viewers.push(sim.first_player());
    }
    viewers
}

/// Whether these viewers look through one camera, which frames them all.
pub fn shares_camera(sim: &Sim, viewers: &[FighterId]) -> bool {
    viewers.len() > 1 && !sim.level().cameras.split_screen
}

/// The camera of one view, which has at least one viewer. If it has several, the first who is alive
/// chooses it.
pub fn camera_of_view(sim: &Sim, viewers: &[FighterId]) -> (Id<CameraRig>, CameraRig) {
    let fighters = sim.fighters();
    let is_alive = |id: &&FighterId| fighters.get(**id).is_some_and(|it| it.vitals.is_alive());
    let id = sim.camera_of(*viewers.iter().find(is_alive).unwrap_or(&viewers[0])).0;
    (id, rig_for(sim, id, viewers))
}

/// One of the level's cameras, as a view with these viewers uses it.
pub(super) fn rig_for(sim: &Sim, id: Id<CameraRig>, viewers: &[FighterId]) -> CameraRig {
    let (level, rig) = (sim.level(), sim.level().cameras.get(Some(id)));
    if viewers.len() > 1 { rig.shared(level.player.yaw) } else { *rig }
}

/// A part of the image, in fractions of its size from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: Vec2,
    pub size: Vec2,
}

/// One camera's view of the fight, as the HUD needs it.
#[derive(Clone)]
pub struct View {
    pub camera: Camera,
    pub viewport: Viewport,
    /// More than one if the camera is shared.
    pub viewers: Viewers,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { corner: Vec2::ZERO, size: Vec2::ONE }
    }
}

impl Viewport {
    /// The `index`th of up to four equal parts of an image, whose width is `aspect` times its height.
    /// Two halve its longer side, and more have a quarter each.
    pub fn split(index: usize, count: usize, aspect: f32) -> Self {
        let (columns, rows) = match count {
            0 | 1 => (1, 1),
            2 if aspect >= 1.0 => (2, 1),
            2 => (1, 2),
            _ => (2, 2),
        };
        let size = Vec2::new(columns as f32, rows as f32).recip();
        Self { corner: Vec2::new((index % columns) as f32, (index / columns) as f32) * size, size }
    }

    /// Its width divided by its height, given that of the whole image.
    pub fn aspect(self, whole: f32) -> f32 {
        whole * self.size.x / self.size.y
    }
}
