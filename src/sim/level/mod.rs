//! The level's own rules: its steps and triggers, pickups, falls, corpses, and who has won.

pub mod cameras;
mod checkpoint;
pub mod corpses;
pub mod falls;
pub mod movers;
mod navigation;
mod objectives;
pub mod outcome;
pub mod pickups;
mod player_actions;
mod presentation;
mod progress;
pub mod score;
mod spawning;
mod steps;

pub use checkpoint::{SavedWorld, is_valid_position, restore_newcomer, save_requested_checkpoint};
pub use navigation::NavigationCache;
pub use presentation::Showing;
pub use progress::{PlacedPickup, Progress};
pub(super) use spawning::{respawn, spawn_if_room};
pub(super) use steps::count_towards;

use smallvec::SmallVec;

use super::combat::vitals::Vitals;
use super::multiplayer::{reviving, rounds};
use super::rules::{dispatch, offers};
use super::{Setup, Sim};
use crate::content::rulebook::Trigger;
use crate::math::time::ticks;

/// Seconds without damage after which a fighter in a practice level is fully healed.
const PRACTICE_HEAL_DELAY: f32 = 3.0;

pub fn run(sim: &mut Sim) {
    pickups::run(sim);
    score::run(sim);
    heal_and_despawn(sim);
    spawning::admit_waiting(sim);
    spawning::reinforce(sim);
    corpses::finish_deaths(sim);
    reviving::run(sim);
    steps::run(sim);
    offers::run(sim);
    outcome::run(sim);
}

/// Places a level's own fighters, or puts it as it was at the checkpoint, if there is one.
pub fn begin(sim: &mut Sim) {
    let (content, Setup { level, checkpoint, world, .. }) =
        (sim.content.clone(), sim.setup().clone());
    let level = content.level(level);
    checkpoint::restore_earnings(sim, &world);
    rounds::begin(sim);
    let step = checkpoint.and_then(|name| level.checkpoint(name));
    let is_resumed = checkpoint::restore(sim, &world, step);
    if !is_resumed {
        sim.renumber_variables(&Default::default());
        spawning::spawn_initial_groups(sim);
    }
    if is_resumed {
        // These have been spawned before, and what their rules did then has been restored.
        sim.state.rules.greet_from(sim.state.order.last().map_or(0, |last| last.serial + 1));
    }
    sim.state.rules.opening =
        Some(if is_resumed { Trigger::LevelResumed } else { Trigger::LevelStarted });
    sim.report.events.clear();
    // The checkpoint's own step runs in full, as it may be the one that starts a fight.
    if let Some(step) = step {
        let run = |sim: &mut Sim| {
            steps::perform(sim, step, &level.plot[step], sim.lead_player().fighter);
            sim.rebuild_grid();
            dispatch::hear_set_up(sim);
        };
        if world.was_reached() || !world.profile.is_empty() { sim.repeat(run) } else { run(sim) }
    }
    sim.report.events.clear();
    sim.report.rules.forget_events();
    // Whatever has run away during the set-up does so again, where it is reported.
    sim.state.rules.stopped.clear();
    sim.prepare_for_crowd();
}

fn heal_and_despawn(sim: &mut Sim) {
    let (tick, level) = (sim.state.tick, sim.content.level(sim.state.setup.level));
    let mut due: SmallVec<[_; 32]> = SmallVec::new();
    let is_due = |vitals: &Vitals| match vitals.is_alive() {
        true => {
            level.practice
                && vitals.health != vitals.full_health
                && tick - vitals.damaged_at > ticks(PRACTICE_HEAL_DELAY)
        }
        false => tick - vitals.damaged_at > level.corpse_time,
    };
    sim.state.for_each_where(&sim.content, is_due, |fighter| {
        if fighter.vitals.is_alive() {
            fighter.vitals.health = fighter.vitals.full_health;
        } else if !fighter.identity.is_player {
            due.push(fighter.id);
        }
    });
    due.into_iter().for_each(|corpse| corpses::despawn(sim, corpse));
}
