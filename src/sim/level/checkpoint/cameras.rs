//! Saves the cameras that actions and areas have chosen.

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

/// An area keeps its camera at heights where it would not take it, so a position does not tell which
/// a player has.
pub fn capture_areas(sim: &Sim) -> Vec<String> {
    let areas = sim.players().iter().map(|player| player.camera.area);
    let count = areas.clone().rposition(|area| area.is_some()).map_or(0, |last| last + 1);
    areas.take(count).map(|area| area.map_or("", |id| sim.content.name(id)).into()).collect()
}

pub fn restore_areas(sim: &mut Sim, saved: &[String]) {
    for (player, name) in sim.state.players.iter_mut().zip(saved) {
        player.camera.area = sim.content.names.find(name);
    }
}

/// Gives the players who were not at the checkpoint the camera of the first who was.
pub fn share(sim: &mut Sim, saved_slots: &[usize]) {
    let players = &mut sim.state.players;
    let Some(first) = saved_slots.iter().find_map(|&slot| players.get(slot)) else { return };
    let camera = first.camera;
    for (_, player) in (0..).zip(players).filter(|(slot, _)| !saved_slots.contains(slot)) {
        player.camera = camera;
    }
}
