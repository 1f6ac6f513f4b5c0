//! Winning, losing, and going on to the next level.

use super::{checkpoint, spawning};
use crate::content::character::Situation;
use crate::content::level::Ending;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, EventKind, Outcome, Setup, Sim, moves};

/// Ticks that the picture takes to go dark between levels, and to come back.
pub const FADE_TICKS: u32 = 40;

pub fn run(sim: &mut Sim) {
    if sim.outcome() == Outcome::Running && sim.state.progress.leaving.is_none() {
        let (verdict, what) = match judge(sim) {
            None => return,
            Some(Ending::Won) if sim.level().next.is_some() => {
                sim.state.progress.leaving = Some(sim.tick());
                return;
            }
            Some(Ending::Won) => (Outcome::Won, EventKind::Won),
            Some(Ending::Lost) => (Outcome::Lost, EventKind::Lost),
        };
        sim.state.outcome = verdict;
        sim.report.events.push(Event { fighter: sim.player(), kind: what });
    }
    celebrate(sim);
}

/// Starts the next level once the curtain is down, and returns whether it did.
pub fn travel(sim: &mut Sim) -> bool {
    if sim.state.progress.leaving.is_none_or(|since| sim.tick() - since <= FADE_TICKS) {
        return false;
    }
    // An edit may have taken the way on away.
    sim.state.progress.leaving = None;
    let Some(level) = sim.level().next else { return false };
    let (world, score) = (checkpoint::earnings(sim).into(), sim.score());
    let setup = Setup { level, checkpoint: None, world, score, ..sim.setup().clone() };
    let Ok(mut next) = Sim::start(sim.content.clone(), setup, sim.tick()) else { return false };
    next.state.extensions = sim.state.extensions.without_orders();
    *sim = next;
    sim.state.progress.arrived = Some(sim.tick());
    sim.report.events.push(Event { fighter: sim.player(), kind: EventKind::LevelStarted(level) });
    true
}

/// With no `end = "won"`, a level is won by clearing it, if it ever has anyone hostile.
fn judge(sim: &Sim) -> Option<Ending> {
    let (level, progress) = (sim.level(), &sim.state.progress);
    if !sim.is_player_alive() {
        return Some(Ending::Lost);
    }
    if sim.cutscene().is_some() {
        return None;
    }
    let is_cleared = || {
        let has_foes = spawning::groups(level).any(|group| group.is_foe(&sim.content, level));
        has_foes && progress.steps_run >= level.step_count && sim.foes_left() == 0
    };
    let is_won = !level.practice && !level.endless && !level.has_own_win() && is_cleared();
    progress.ending.or(is_won.then_some(Ending::Won))
}

/// Once, as soon as the winner is free.
fn celebrate(sim: &mut Sim) {
    if sim.state.outcome != Outcome::Won || sim.state.has_celebrated {
        return;
    }
    let around = (&sim.grid, &*sim.content.level(sim.state.setup.level).terrain);
    let player = sim.state.fighter_mut(&sim.content, sim.state.player);
    let is_free = |player: &FighterMut| player.action.active.is_none() && player.body.is_grounded;
    let Some(mut player) = player.filter(is_free) else { return };
    if let Some(victory) = player.moveset.reactions.to(Situation::Victory) {
        moves::start(&mut player, victory, MoveCause::Circumstance, around, &mut sim.report.events);
    }
    sim.state.has_celebrated = true;
}
