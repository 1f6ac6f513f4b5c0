//! Captures the current world for a checkpoint.

use super::identity::{SavedIdentity, layout};
use super::{
    SavedFighter, SavedGroup, SavedPickup, SavedPlace, SavedSummons, SavedTrigger, SavedWorld,
};
use crate::content::rulebook::Keep;
use crate::content::{Content, Id};
use crate::sim::level::pickups;
use crate::sim::level::spawning::groups;
use crate::sim::rules::holdings::{SavedHoldings, SavedParty};
use crate::sim::{Event, EventKind, FighterRef, Outcome, Sim};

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
///
/// [`restore`]: super::restore
pub fn capture(sim: &Sim) -> SavedWorld {
    let (content, level, progress) = (&*sim.content, sim.level(), sim.progress());
    let (mut alive, mut defeated) =
        (vec![Vec::new(); groups(level).count()], progress.despawned.clone());
    let factions: Vec<_> = groups(level).map(|group| group.definition.spawn.faction.name).collect();
    let mut summoned = Vec::new();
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
            group.push(SavedFighter { new_faction, ..saved_fighter(sim, &fighter) });
        } else if !fighter.identity.is_player && fighter.identity.group.is_none() {
            let [character, faction] =
                [fighter.identity.character.cast::<()>(), fighter.identity.faction.name.cast()]
                    .map(|id| content.name(id).into());
            summoned.push(SavedSummons {
                character,
                faction,
                fighter: saved_fighter(sim, &fighter),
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
        summoned,
        held: SavedParty::capture(sim, Keep::Level..=Keep::Run, &sim.setup().world.held),
        clock: reads_clock(content).then_some(sim.state.rules.now),
        ..earnings(sim)
    }
}

fn reads_clock(content: &Content) -> bool {
    content.rulebook.interpreter.is_some() || content.rulebook.needs.timers
}

fn saved_fighter(sim: &Sim, fighter: &FighterRef) -> SavedFighter {
    let (position, yaw) = (fighter.body.now.position, fighter.body.now.yaw);
    let (home, health) = (fighter.identity.home, fighter.vitals.fraction());
    SavedFighter {
        position,
        yaw,
        home,
        health,
        born: reads_clock(&sim.content).then_some(fighter.identity.born),
        new_faction: None,
        held: SavedHoldings::capture(sim, fighter, &(Keep::Level..=Keep::Profile)),
    }
}

/// Saves the checkpoint that an action has asked for. It waits for the end of the tick, for every
/// choice to be made and for its player to stand on the ground, so that it holds all that went with
/// it and is safe to come back to.
pub fn save_requested_checkpoint(sim: &mut Sim) {
    let Some(player) = sim.state.rules.checkpoint_for.filter(|_| !sim.is_choosing()) else {
        return;
    };
    let found = sim.with_fighters(|fighters| {
        fighters
            .get(player)
            .filter(|it| it.vitals.is_alive())
            .map(|it| (it.body.now, it.body.is_grounded))
    });
    if found.is_some_and(|(_, is_grounded)| !is_grounded) {
        return;
    }
    sim.state.rules.checkpoint_for = None;
    let is_running = sim.outcome() == Outcome::Running && sim.progress().ending.is_none();
    let Some((stance, _)) = found.filter(|_| is_running) else { return };
    let past = &sim.level().plot[..sim.progress().steps_run.min(sim.level().step_count)];
    let steps = past.iter().rev().take_while(|step| step.name.is_none()).count();
    let after =
        past.iter().rev().find_map(|step| step.name).map(|name| sim.content.name(name).into());
    let place = Some(SavedPlace { position: stance.position, yaw: stance.yaw, after, steps });
    sim.state.setup.world = SavedWorld { place, ..capture(sim) }.into();
    (sim.state.setup.checkpoint, sim.state.setup.score) = (None, sim.state.score);
    let event = Event { fighter: player, kind: EventKind::Checkpoint(Id::NONE) };
    sim.report.events.push(event);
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
