//! Saves the cameras that actions have chosen.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::restore::is_valid_position;
use crate::sim::Sim;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCamera {
    slot: usize,
    camera: String,
    /// Where the player stood when it was chosen.
    position: Vec3,
}

pub fn capture(sim: &Sim) -> Vec<SavedCamera> {
    let saved = sim.players().iter().enumerate().filter_map(|(slot, player)| {
        let (id, position) = player.camera.ruled?;
        Some(SavedCamera { slot, camera: sim.content.name(id).into(), position })
    });
    saved.collect()
}

pub fn restore(sim: &mut Sim, saved: &[SavedCamera]) {
    for saved in saved.iter().filter(|saved| is_valid_position(saved.position)) {
        if let Some(player) = sim.state.players.get_mut(saved.slot) {
            player.camera.ruled =
                sim.content.names.find(&saved.camera).map(|id| (id, saved.position));
        }
    }
}
