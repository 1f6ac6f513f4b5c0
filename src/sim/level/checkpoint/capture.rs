//! Captures the current world for a checkpoint.

use super::identity::{Identity, layout};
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
    for seen in sim.fighters().iter() {
        if !seen.vitals.is_alive() {
            if !defeated.contains(&seen.identity.character) {
                defeated.push(seen.identity.character);
            }
        } else if let Some(group) = seen.identity.group.and_then(|at| alive.get_mut(at as usize)) {
            let (position, yaw) = (seen.body.now.position, seen.body.now.yaw);
            let (home, health) = (seen.identity.home, seen.vitals.fraction());
            group.push(SavedFighter { position, yaw, home, health });
        }
    }
    let appeared = groups(level).zip(alive).filter(|(group, _)| group.has_appeared(progress));
    let groups = appeared.map(|(group, alive)| {
        let waiting = progress.arrivals.iter().filter(|arrivals| arrivals.group == group.index);
        let waiting = waiting.map(|arrivals| arrivals.count).sum();
        SavedGroup { id: Identity::of_group(content, group.band), waiting, alive }
    });
    let triggers = level.plot.iter().zip(&progress.waits).skip(level.step_count);
    let triggers = triggers.map(|(trigger, watch)| SavedTrigger {
        id: Identity::of_beat(content, level, trigger),
        runs: watch.runs,
        waited: watch.waited,
        deeds: watch.deeds,
    });
    let pickups = progress.pickups.iter().map(|lying| SavedPickup {
        pickup: content.name(lying.kind).into(),
        position: lying.position,
        age: lying.age,
    });
    let gates = level.gates.iter().zip(&progress.gates);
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
