//! The checkpoints that actions ask for.

use super::{SavedPlace, SavedWorld, capture};
use crate::content::Id;
use crate::sim::multiplayer::reviving;
use crate::sim::{Event, EventKind, Outcome, Sim};

/// Saves the checkpoint that an action has asked for. It waits for the end of the tick, for every
/// choice to be made and for its player to stand on the ground or fly over it, so that it holds all
/// that went with it and is safe to come back to.
pub fn save_requested_checkpoint(sim: &mut Sim) {
    let Some(player) = sim.state.rules.checkpoint_for.filter(|_| !sim.awaits_choice()) else {
        return;
    };
    // The checkpoint is not lost with a player who has left.
    let is_present = sim.present_players().any(|it| it.fighter == player);
    let player = if is_present { player } else { sim.lead_player().fighter };
    let found = sim.with_fighters(|fighters| {
        fighters
            .get(player)
            .filter(|it| it.vitals.is_alive())
            .map(|it| (it.body.now.yaw, sim.footing_of(&it)))
    });
    if found.is_some_and(|(_, footing)| footing.is_none()) {
        return;
    }
    sim.state.rules.checkpoint_for = None;
    let is_running = sim.outcome() == Outcome::Running && sim.progress().ending.is_none();
    let Some((yaw, Some(position))) = found.filter(|_| is_running) else { return };
    reviving::return_at_checkpoint(sim, player);
    let past = &sim.level().plot[..sim.progress().steps_run.min(sim.level().step_count)];
    let steps = past.iter().rev().take_while(|step| step.name.is_none()).count();
    let after =
        past.iter().rev().find_map(|step| step.name).map(|name| sim.content.name(name).into());
    let place = Some(SavedPlace { position, yaw, after, steps });
    sim.state.setup.world = SavedWorld { place, ..capture(sim, &[]) }.into();
    (sim.state.setup.checkpoint, sim.state.setup.score) = (None, sim.state.score);
    let event = Event { fighter: player, kind: EventKind::Checkpoint(Id::NONE) };
    sim.report.events.push(event);
}
