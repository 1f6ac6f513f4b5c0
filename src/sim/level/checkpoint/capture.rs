//! Captures the current world for a checkpoint.

use super::identity::{SavedIdentity, layout};
use super::posts::Gates;
use super::{SavedFighter, SavedGroup, SavedPickup, SavedSummons, SavedTrigger, SavedWorld};
use crate::content::level::Pickup;
use crate::content::rulebook::{Keep, VariableValue};
use crate::content::{Content, Id};
use crate::sim::level::pickups;
use crate::sim::level::spawning::groups;
use crate::sim::rules::holdings::{SavedHoldings, SavedParty};
use crate::sim::{FighterRef, Sim};

/// What the player takes along to the next level.
pub fn earnings(sim: &Sim) -> SavedWorld {
    let (content, progress) = (&*sim.content, sim.progress());
    SavedWorld {
        unlocked: names(content, &pickups::unlocked(sim)),
        held: SavedParty::capture(sim, Keep::Run..=Keep::Run, &sim.setup().world.held),
        profile: sim.profile(),
        systems: sim.extensions().saved(&sim.setup().world.systems),
        taken: Some(names(content, &progress.taken)),
        ..SavedWorld::default()
    }
}

/// Call it just before a checkpoint's step runs, since that step runs again after [`restore`].
/// `changes` are the movers that the step shuts or opens.
///
/// [`restore`]: super::restore
pub fn capture(sim: &Sim, changes: &[(usize, bool)]) -> SavedWorld {
    let (content, level, progress) = (&*sim.content, sim.level(), sim.progress());
    let (mut alive, mut defeated) =
        (vec![Vec::new(); groups(level).count()], progress.despawned.clone());
    let factions: Vec<_> = groups(level).map(|group| group.definition.spawn.faction.name).collect();
    let (mut summoned, retry_gates) = (Vec::new(), Gates::new(sim, changes));
    for fighter in sim.fighters().iter() {
        if !fighter.vitals.is_alive() {
            if !defeated.contains(&fighter.identity.character) {
                defeated.push(fighter.identity.character);
            }
        } else if let Some(group) = fighter.identity.group.and_then(|at| alive.get_mut(at as usize))
        {
            let faction = fighter.identity.faction.name;
            let has_changed =
                fighter.identity.group.is_some_and(|at| factions[at as usize] != faction);
            let new_faction = has_changed.then(|| content.name(faction).into());
            group.push(SavedFighter { new_faction, ..saved_fighter(sim, &fighter, &retry_gates) });
        } else if !fighter.identity.is_player && fighter.identity.group.is_none() {
            let [character, faction] =
                [fighter.identity.character.cast::<()>(), fighter.identity.faction.name.cast()]
                    .map(|id| content.name(id).into());
            summoned.push(SavedSummons {
                character,
                faction,
                fighter: saved_fighter(sim, &fighter, &retry_gates),
            });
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
    let is_of_level = |kind| content.pickups.get(kind).is_some_and(|it| it.keep == Keep::Level);
    let pickups = progress.pickups.iter().filter(|placed| is_of_level(placed.kind)).map(|placed| {
        SavedPickup {
            pickup: content.name(placed.kind).into(),
            position: placed.position,
            age: placed.age,
            amount: Some(placed.amount).filter(|&amount| amount != Pickup::USUAL_AMOUNT),
        }
    });
    let gates = level.movers.iter().zip(&progress.movers);
    SavedWorld {
        layout: Some(layout(content, level)),
        music: progress.music.map(|_| sim.music().map_or("", |cue| content.name(cue)).into()),
        cameras: super::cameras::capture(sim),
        camera_areas: super::cameras::capture_areas(sim),
        slots: Some(sim.present_slots().collect()).filter(|slots: &Vec<_>| *slots != [0]),
        defeated: names(content, &defeated),
        shut: gates.map(|(gate, gate_state)| (gate.name.clone(), gate_state.is_shut)).collect(),
        triggers: triggers.collect(),
        groups: groups.collect(),
        pickups: pickups.collect(),
        summoned,
        held: SavedParty::capture(sim, Keep::Level..=Keep::Run, &sim.setup().world.held),
        clock: reads_clock(content).then_some(sim.state.rules.now),
        ..earnings(sim)
    }
}

fn reads_clock(content: &Content) -> bool {
    content.rulebook.interpreter.is_some() || content.rulebook.needs.timers
}

fn has_fighter_variables(content: &Content) -> bool {
    content.rulebook.variables.iter().any(|(_, it)| matches!(it.start, VariableValue::Fighter(_)))
}

fn saved_fighter(sim: &Sim, fighter: &FighterRef, gates: &Gates) -> SavedFighter {
    let (station, body) = (sim.station_of(fighter), fighter.body.now);
    // One that has been roused goes back to its post, so that a retry does not begin under its eyes.
    let post = station.as_ref().filter(|it| it.is_roused).map(|it| it.post);
    let feet = body.position.with_y(fighter.floor());
    let post = post.filter(|post| !gates.separate(feet, post.position));
    let (position, yaw) = post.map_or((body.position, body.yaw), |it| (it.position, it.yaw));
    let (home, health) = (fighter.identity.home, fighter.vitals.fraction());
    SavedFighter {
        position,
        yaw,
        home,
        health,
        born: reads_clock(&sim.content).then_some(fighter.identity.born),
        new_faction: None,
        serial: has_fighter_variables(&sim.content).then_some(fighter.id.serial),
        watch: station.as_ref().map(|station| if post.is_some() { 0 } else { station.leg }),
        post: station.map(|station| station.post),
        held: SavedHoldings::capture(sim, fighter, &(Keep::Level..=Keep::Profile)),
    }
}

impl Sim {
    /// The counters, statuses and items that outlast the run, as they are now.
    pub fn profile(&self) -> SavedParty {
        SavedParty::capture(self, Keep::Profile..=Keep::Profile, &self.setup().world.profile)
    }
}

fn names<T>(content: &Content, ids: &[Id<T>]) -> Vec<String> {
    ids.iter().map(|&id| content.name(id).into()).collect()
}
