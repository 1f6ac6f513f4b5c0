//! Captures the current world for a checkpoint.

use super::identity::{SavedIdentity, layout};
use super::{SavedFighter, SavedGroup, SavedPickup, SavedTrigger, SavedWorld};
use crate::content::{Content, Id};
use crate::sim::Sim;
use crate::sim::level::spawning::groups;

/// What the player takes along to the next level.
pub fn earnings(sim: &Sim) -> SavedWorld {
    let (content, progress) = (&*sim.content, sim.progress());
    SavedWorld {
        unlocked: names(content, &progress.unlocked),
        taken: Some(names(content, &progress.taken)),
        ..SavedWorld::default()
    }
}

/// Call it just before a checkpoint's step runs, since that step runs again after [`restore`].
///
/// [`restore`]: super::restore
pub fn capture(sim: &Sim) -> SavedWorld {
    let (content, level, progress) = (&*sim.content, sim.level(), sim.progress());
    let (mut alive, mut defeated) =
        (vec![Vec::new(); groups(level).count()], progress.despawned.clone());
    for fighter in sim.fighters().iter() {
        if !fighter.vitals.is_alive() {
            if !defeated.contains(&fighter.identity.character) {
                defeated.push(fighter.identity.character);
            }
        } else if let Some(group) = fighter.identity.group.and_then(|at| alive.get_mut(at as usize))
        {
            let (position, yaw) = (fighter.body.now.position, fighter.body.now.yaw);
            let (home, health) = (fighter.identity.home, fighter.vitals.fraction());
            group.push(SavedFighter { position, yaw, home, health });
        }
    }
    let appeared = groups(level).zip(alive).filter(|(group, _)| group.has_appeared(progress));
    let groups = appeared.map(|(group, alive)| {
        let waiting = progress.arrivals.iter().filter(|arrivals| arrivals.group == group.index);
        let waiting = waiting.map(|arrivals| arrivals.count).sum();
        SavedGroup { id: SavedIdentity::of_group(content, group.definition), waiting, alive }
    });
    let triggers = level.plot.iter().zip(&progress.waits).skip(level.step_count);
    let triggers = triggers.map(|(trigger, wait_state)| SavedTrigger {
        id: SavedIdentity::of_plot_step(content, level, trigger),
        runs: wait_state.runs,
        waited: wait_state.waited,
        deeds: wait_state.actions,
    });
    let pickups = progress.pickups.iter().map(|placed| SavedPickup {
        pickup: content.name(placed.kind).into(),
        position: placed.position,
        age: placed.age,
    });
    let gates = level.movers.iter().zip(&progress.movers);
    SavedWorld {
        layout: Some(layout(content, level)),
        music: progress.music.map(|_| sim.music().map_or("", |cue| content.name(cue)).into()),
        defeated: names(content, &defeated),
        shut: gates.map(|(gate, gate_state)| (gate.name.clone(), gate_state.is_shut)).collect(),
        triggers: triggers.collect(),
        groups: groups.collect(),
        pickups: pickups.collect(),
        ..earnings(sim)
    }
}

fn names<T>(content: &Content, ids: &[Id<T>]) -> Vec<String> {
    ids.iter().map(|&id| content.name(id).into()).collect()
}
