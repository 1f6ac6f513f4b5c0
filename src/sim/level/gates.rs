//! Opens and shuts gates, and keeps a gate from separating the players.

use super::progress::GateState;
use crate::sim::movement::body::Body;
use crate::sim::world::players::place_in_party;
use crate::sim::{Event, EventKind, FighterId, Sim};

/// `by` is the player who caused it.
pub fn set(sim: &mut Sim, gate: usize, is_shut: bool, by: FighterId) {
    let Some(state) = sim.state.progress.gates.get_mut(gate) else { return };
    if state.is_shut == is_shut {
        return;
    }
    *state = GateState { is_shut, moved: Some(sim.state.tick) };
    sim.report.events.push(Event { fighter: by, kind: EventKind::Gate { gate, is_shut } });
    if is_shut {
        bring_players_through(sim, gate, by);
    }
}

/// A player who is left on the other side could neither help nor, once alone, finish the level.
fn bring_players_through(sim: &mut Sim, gate: usize, leader: FighterId) {
    let content = sim.content.clone();
    let level = content.level(sim.state.setup.level);
    let Some(slot) = sim.slot_of(leader) else { return };
    let centre = sim.position_of(&sim.players()[slot]);
    let others = sim.living_players().filter(|player| player.fighter != leader);
    let parted: Vec<FighterId> = others
        .filter(|player| {
            level.terrain.route_crosses(centre, sim.position_of(player), [&*level.gates[gate].wall])
        })
        .map(|player| player.fighter)
        .collect();
    let collision = sim.state.progress.collision_world(level);
    for (index, id) in (1..).zip(parted) {
        let Some(fighter) = sim.state.fighter_mut(&content, id) else { continue };
        let yaw = fighter.body.now.yaw;
        let position = place_in_party(&collision, centre, yaw, index);
        *fighter.body = Body::at(position, yaw);
        sim.state.players[id.serial as usize].last_safe_position = position;
    }
}
