//! The level's own rules: its steps and triggers, pickups, falls, corpses, and who has won.

mod beats;
mod checkpoint;
pub mod falls;
mod muster;
mod news;
mod pickups;
mod progress;
pub mod verdict;

pub use checkpoint::SavedWorld;
pub(super) use muster::{has_room, make_room};
pub use news::Showing;
pub use progress::Progress;

use smallvec::SmallVec;

use super::fighter::Actor;
use super::vitals::Vitals;
use super::{Setup, Sim, Who, moves};
use crate::anim::time::ticks;

/// Seconds without a wound after which a fighter in practice is whole again.
const PRACTICE_REST: f32 = 3.0;

pub fn run(sim: &mut Sim) {
    pickups::run(sim);
    super::style::run(sim);
    clear_up(sim);
    muster::admit_waiting(sim);
    muster::reinforce(sim);
    beats::run(sim);
    verdict::run(sim);
}

/// Places a level's own fighters, or puts it as it was at the checkpoint, if there is one.
pub fn begin(sim: &mut Sim) {
    let (content, Setup { level, checkpoint, world, .. }) =
        (sim.content.clone(), sim.setup().clone());
    let level = content.level(level);
    checkpoint::restore_earnings(sim, &world);
    let step = checkpoint.and_then(|name| level.checkpoint(name));
    match step {
        Some(step) => checkpoint::restore(sim, &world, step),
        None => muster::place_residents(sim),
    }
    if let Some(Actor { fighter, character, .. }) = sim.state.actor(&content, sim.state.player)
        && fighter.weapon.is_some_and(|weapon| fighter.withheld.contains(&weapon.cast()))
    {
        fighter.weapon = character.stance_after(fighter.weapon, &fighter.withheld).weapon;
    }
    // The checkpoint's own step runs whole, as it may be the one that starts a fight.
    if let Some(step) = step {
        beats::perform(sim, step, &level.beats[step]);
    }
    sim.report.events.clear();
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
            corpses.push(actor.who);
        }
    });
    corpses.into_iter().for_each(|corpse| clear_away(sim, corpse));
}

fn clear_away(sim: &mut Sim, corpse: Who) {
    let Some(mut actor) = sim.state.actor(&sim.content, corpse) else { return };
    moves::end(&mut actor, true, &mut sim.report.events);
    let character = actor.fighter.character;
    sim.state.progress.bury(character);
    sim.state.despawn(corpse);
}
