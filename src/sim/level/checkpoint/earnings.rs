//! What the player brings from earlier levels: unlocks, counters, statuses, items, and pickups that
//! open later doors.

use super::{SavedWorld, ids};
use crate::content::level::{Ability, LevelEnding, Pickup, PlotStep};
use crate::content::{Content, Id, Level};
use crate::sim::Sim;
use crate::sim::level::pickups;
use crate::sim::rules::holdings::SavedParty;

/// For any start of a level. A pickup that is to be found in this level has to be found here.
pub fn restore_earnings(sim: &mut Sim, saved: &SavedWorld) {
    let (content, level) = (sim.content.clone(), sim.state.setup.level);
    let is_from_this_level = sim.state.setup.has_checkpoint();
    let is_kept =
        |&kind: &Id<Pickup>| is_from_this_level || !is_found_in(content.level(level), kind);
    sim.state.progress.taken = match &saved.taken {
        Some(names) => ids(&content, names).filter(is_kept).collect(),
        None => left_behind(&content, level, |level| &level.plot),
    };
    pickups::unlock(sim, &saved.unlocked(&content));
    SavedParty::restore(sim, &[&saved.held, &saved.profile]);
}

/// Gives a player who joins what its slot had at the last checkpoint, or at the level's start.
pub fn restore_newcomer(sim: &mut Sim, slot: usize) {
    let saved = sim.setup().world.clone();
    SavedParty::restore_slot(sim, &[&saved.held, &saved.profile], slot);
}

impl SavedWorld {
    pub(in crate::sim) fn unlocked(&self, content: &Content) -> Vec<Id<Ability>> {
        ids(content, &self.unlocked).collect()
    }

    /// Adds what a save made before a patch, or in format 1, may lack: the unlocks that anyone earns
    /// on the way from one level to another, and the pickups without which the run cannot go on.
    pub fn add_certain_earnings(&mut self, content: &Content, from: Id<Level>, to: Id<Level>) {
        let add = |names: &mut Vec<String>, name: &str| {
            if names.iter().all(|known| known != name) {
                names.push(name.into());
            }
        };
        if let Some(taken) = &mut self.taken {
            for kind in left_behind(content, to, certain_steps) {
                add(taken, content.name(kind));
            }
        }
        // A `go_to` may have skipped any of the levels and steps on the way.
        let passed = route(content, from).position(|id| id == to);
        let Some(passed) = passed.filter(|_| !content.rulebook.needs.detours) else { return };
        let passed = route(content, from).take(passed);
        for step in passed.flat_map(|id| certain_steps(content.level(id))) {
            let pickup = awaited(step).and_then(|kind| content.pickups.get(kind));
            for &ability in step.unlock.iter().chain(pickup.iter().flat_map(|found| &found.unlock))
            {
                add(&mut self.unlocked, content.name(ability));
            }
        }
    }
}

/// The pickups that only earlier levels have, and that `steps` of this level or a later one wait
/// for.
fn left_behind(
    content: &Content,
    level: Id<Level>,
    plot_steps: fn(&Level) -> &[PlotStep],
) -> Vec<Id<Pickup>> {
    let is_in_earlier_level = |kind| {
        let mut sources = content.levels.iter().filter(|(_, other)| is_found_in(other, kind));
        sources.any(|(source, _)| route(content, source).any(|id| id == level))
    };
    let mut kinds = Vec::new();
    for kind in
        route(content, level).flat_map(|id| plot_steps(content.level(id))).filter_map(awaited)
    {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds.retain(|&kind| !is_found_in(content.level(level), kind) && is_in_earlier_level(kind));
    kinds
}

/// A level and those that follow it. It ends even if they form a cycle.
fn route(content: &Content, from: Id<Level>) -> impl Iterator<Item = Id<Level>> {
    std::iter::successors(Some(from), |&id| content.level(id).next).take(content.levels.len())
}

/// The pickup without which a step never runs.
fn awaited(plot_step: &PlotStep) -> Option<Id<Pickup>> {
    plot_step.when.taken.filter(|_| plot_step.when.or_after == u32::MAX)
}

fn is_found_in(level: &Level, kind: Id<Pickup>) -> bool {
    level.fighters.iter().any(|group| group.drops == Some(kind))
        || level.plot.iter().flat_map(yields).any(|found| found == kind)
}

/// The pickups that a step places, and those that its fighters drop.
pub fn yields(plot_step: &PlotStep) -> impl Iterator<Item = Id<Pickup>> {
    let dropped = plot_step.spawns.iter().filter_map(|group| group.drops);
    plot_step.pickups.iter().map(|&(kind, _)| kind).chain(dropped)
}

/// The steps that have run by the time that the level is won, however it was played.
fn certain_steps(level: &Level) -> &[PlotStep] {
    let winning = level
        .plot
        .iter()
        .enumerate()
        .filter(|(_, plot_step)| plot_step.end == Some(LevelEnding::Won));
    let steps_run = winning.map(|(index, plot_step)| {
        plot_step.active_range.start + usize::from(index < level.step_count)
    });
    &level.plot[..steps_run.min().unwrap_or(level.step_count)]
}
