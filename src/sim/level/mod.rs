//! The level's own rules: its steps and triggers, pickups, falls, corpses, and who has won.

mod beats;
pub mod falls;
mod muster;
mod news;
mod pickups;
mod progress;
pub mod verdict;

pub(super) use muster::has_room;
pub use news::Showing;
pub use progress::Progress;

use smallvec::SmallVec;

use super::vitals::Vitals;
use super::{Sim, moves};
use crate::anim::time::ticks;

/// Seconds without a wound after which a fighter in practice is whole again.
const PRACTICE_REST: f32 = 3.0;

pub fn run(sim: &mut Sim) {
    pickups::run(sim);
    super::style::run(sim);
    clear_up(sim);
    muster::reinforce(sim);
    beats::run(sim);
    verdict::run(sim);
}

/// Places a level's own fighters, and puts it as it was at the checkpoint, if there is one.
pub fn begin(sim: &mut Sim) {
    muster::place_residents(sim);
    beats::resume(sim);
}

fn clear_up(sim: &mut Sim) {
    let (tick, player, level) =
        (sim.state.tick, sim.state.player, sim.content.level(sim.state.setup.level));
    let mut corpses: SmallVec<[_; 32]> = SmallVec::new();
    let is_due = |own: &Vitals| match own.is_alive() {
        true => {
            level.practice
                && own.health != own.full_health
                && tick - own.wounded_at > ticks(PRACTICE_REST)
        }
        false => tick - own.wounded_at > level.corpse_time,
    };
    sim.state.each(&sim.content, is_due, |actor| {
        if actor.vitals.is_alive() {
            actor.vitals.health = actor.vitals.full_health;
        } else if actor.who != player {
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
