//! Chooses each player's camera. The simulation knows only which it is, because that decides how the
//! player aims and whether fighters are held to a plane. `scene` places it.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::content::rulebook::Area;
use crate::content::{CameraRig, Id, Level};
use crate::sim::input::controls::Controls;
use crate::sim::{FighterId, FighterRef, Sim};

/// Metres by which a player must leave an area to lose its camera, so that it does not flicker.
const AREA_SLACK: f32 = 0.6;

/// A camera, and the point that its plane would pass through.
pub type PlacedCamera = (Id<CameraRig>, Vec3);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct CameraChoice {
    /// The one that an action has chosen.
    pub ruled: Option<PlacedCamera>,
    /// The area whose camera the fighter has.
    pub area: Option<Id<Area>>,
}

impl CameraChoice {
    /// An action's camera comes first, then an area's, and then the level's.
    pub fn resolve(&self, level: &Level) -> PlacedCamera {
        let of_area = || {
            let area = level.areas.iter().find(|area| Some(area.name) == self.area)?;
            Some((area.camera?, area.bounds.centre))
        };
        let ruled = self.ruled.filter(|(id, _)| level.cameras.find(*id).is_some());
        ruled.or_else(of_area).unwrap_or((level.cameras.usual.0, level.player.position))
    }

    /// Of areas that overlap, the last one written wins. An area keeps a fighter at any height, unless
    /// that lands in another. A flier is where its floor is.
    pub fn follow(&mut self, level: &Level, fighter: &FighterRef) {
        let position = fighter.body.now.position.with_y(fighter.floor());
        let is_kept = |area: &&Area| {
            let beyond = (position - area.bounds.centre).xz().abs() - area.bounds.size / 2.0;
            Some(area.name) == self.area && beyond.max_element() < AREA_SLACK
        };
        let claims = |area: &&Area| match is_kept(area) {
            true => {
                !fighter.is_supported()
                    || area.bounds.contains(area.bounds.centre.with_y(position.y))
            }
            false => area.bounds.contains(position),
        };
        let mut areas = level.areas.iter().rev().filter(|area| area.camera.is_some());
        self.area =
            areas.clone().find(claims).or_else(|| areas.find(is_kept)).map(|area| area.name);
    }
}

pub fn run(sim: &mut Sim) {
    let (content, state) = (&*sim.content, &mut sim.state);
    let level = content.level(state.setup.level);
    for slot in 0..state.players.len() {
        let (id, mut choice) = (state.players[slot].fighter, state.players[slot].camera);
        let Some(mut fighter) = state.fighter_mut(content, id) else { continue };
        choice.follow(level, &fighter.as_ref());
        if let Some(controls) = fighter.controls.get_mut() {
            controls.camera = Some(choice.resolve(level).0);
        }
        state.players[slot].camera = choice;
    }
}

impl Sim {
    /// The camera that a player is seen through, and its name.
    pub fn camera_of(&self, player: FighterId) -> (Id<CameraRig>, &CameraRig) {
        let cameras = &self.level().cameras;
        let controls = self.state.world.get::<&Controls>(player.entity);
        let id = controls.ok().and_then(|controls| controls.camera);
        (id.unwrap_or(cameras.usual.0), cameras.get(id))
    }

    /// `None` returns the choice to the level and its areas.
    pub(in crate::sim) fn set_camera(
        &mut self,
        serial: u32,
        camera: Option<Id<CameraRig>>,
    ) -> Option<()> {
        let slot = self.slot_of(self.state.find(serial)?)?;
        let position = self.position_of(&self.players()[slot]);
        self.state.players[slot].camera.ruled = camera.map(|id| (id, position));
        Some(())
    }
}
