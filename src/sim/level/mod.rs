//! The level's own rules: its steps and triggers, pickups, falls, corpses, and who has won.

mod beats;
pub mod falls;
mod news;
mod pickups;
mod progress;
pub mod verdict;

pub use news::Showing;
pub use progress::Progress;

use super::{Sim, Who, moves};
use crate::anim::time::ticks;

/// Seconds without a wound after which a fighter in practice is whole again.
const PRACTICE_REST: f32 = 3.0;

pub fn run(sim: &mut Sim) {
    pickups::run(sim);
    super::style::run(sim);
    clear_up(sim);
    beats::run(sim);
    verdict::run(sim);
}

/// Places a level's own fighters, and puts it as it was at the checkpoint, if there is one.
pub fn begin(sim: &mut Sim) {
    let content = sim.content.clone();
    let mut random = sim.state.random(Who::NOBODY, "scatter");
    for band in &content.level(sim.state.setup.level).fighters {
        beats::muster(sim, band, &mut random, None);
    }
    beats::resume(sim);
}

fn clear_up(sim: &mut Sim) {
    let (tick, player, level) =
        (sim.state.tick, sim.state.player, sim.content.level(sim.state.setup.level));
    let mut corpses = Vec::new();
    sim.state.each(&sim.content, |actor| {
        let since_wound = tick - actor.vitals.wounded_at;
        if level.practice && actor.vitals.is_alive() && since_wound > ticks(PRACTICE_REST) {
            actor.vitals.health = actor.vitals.full_health;
        } else if !actor.vitals.is_alive() && actor.who != player && since_wound > level.corpse_time
        {
            moves::end(actor, true, &mut sim.report.events);
            corpses.push((actor.who, actor.fighter.character));
        }
    });
    for (corpse, character) in corpses {
        let buried = &mut sim.state.progress.buried;
        if !buried.contains(&character) {
            buried.push(character);
        }
        sim.state.despawn(corpse);
    }
}
