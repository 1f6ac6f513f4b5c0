//! What the bot tries when nothing leads on, as a player would: a pressure plate or a lift, a lever or
//! a locked door, and a pickup that may be its key.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Perception;
use super::input_synthesis::InputSynthesis;
use crate::content::rulebook::Thing;
use crate::sim::FighterId;
use crate::sim::world::timer::Timer;

/// The ticks that it keeps to one errand before it may conclude that there is no way to that either.
const MIN_TICKS: u32 = 240;
/// Metres within which there is no point in walking on towards a place.
const ARRIVED: f32 = 0.5;
/// Metres a second below which it is getting no nearer.
const STANDSTILL: f32 = 0.3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Errands {
    /// Which errand it is on, or was last on. The plot's come first, by their index in it.
    index: usize,
    is_seeking: bool,
    commitment: Timer,
}

#[derive(Clone, Copy)]
enum Errand<'a> {
    /// A place where a trigger moves something.
    Switch(Vec3),
    /// The fighter is the character that is used, or else nobody.
    Use(&'a Thing, FighterId, Vec3),
    Fetch(Vec3),
}

impl Errands {
    /// Where to go on the way to the level's goal.
    pub fn destination(
        &mut self,
        perception: &Perception,
        synthesis: &mut InputSynthesis,
    ) -> Option<Vec3> {
        let (sim, player, tick) = (perception.sim, perception.fighter.id, perception.tick);
        let goal = sim.goal(player);
        if goal.is_none() && (!sim.has_things() || is_counting_down(perception)) {
            return None;
        }
        let errands = list(perception);
        let errand_at = |index: usize| errands.get(index).copied().flatten();
        let current = errand_at(self.index).filter(|_| self.is_seeking);
        let is_done = match current {
            Some(Errand::Use(thing, fighter, _)) => {
                let usable = sim.usable(player);
                let is_in_reach =
                    usable.is_some_and(|it| (it.thing.name, it.fighter) == (thing.name, fighter));
                if is_in_reach {
                    synthesis.tap(thing.button);
                }
                is_in_reach
            }
            _ => self.is_seeking && current.is_none(),
        };
        if is_done {
            (self.is_seeking, self.commitment) = (false, Timer::start(tick, MIN_TICKS));
        }
        if self.commitment.is_finished(tick) && is_stalled(perception, current, goal) {
            // It takes them in turn, and after the last it tries for the goal again.
            let carries_on = self.is_seeking || self.index >= sim.level().plot.len().max(1);
            let first = if carries_on { self.index + 1 } else { 0 };
            let next = (first..errands.len()).find(|&index| errands[index].is_some());
            *self = Self {
                index: next.unwrap_or(0),
                is_seeking: next.is_some(),
                commitment: Timer::start(tick, MIN_TICKS),
            };
        }
        errand_at(self.index).filter(|_| self.is_seeking).map(Errand::place).or(goal)
    }
}

impl Errand<'_> {
    fn place(self) -> Vec3 {
        let (Self::Switch(place) | Self::Use(.., place) | Self::Fetch(place)) = self;
        place
    }
}

/// Whether the level's next step is only waiting for time to pass.
fn is_counting_down(perception: &Perception) -> bool {
    let (level, progress) = (perception.sim.level(), perception.sim.progress());
    let step = level.plot[..level.step_count].get(progress.steps_run);
    step.is_some_and(|step| progress.waits[progress.steps_run].waited < step.when.after)
}

fn is_stalled(perception: &Perception, errand: Option<Errand>, goal: Option<Vec3>) -> bool {
    let Some(place) = errand.map(Errand::place).or(goal) else { return true };
    let is_still = perception.fighter.body.velocity.xz().length() < STANDSTILL;
    let has_arrived = is_still && place.distance(perception.position()) < ARRIVED;
    match errand {
        // No path ends inside a door or a wall, but it may end near enough.
        Some(Errand::Use(..)) => perception.is_cut_off && is_still || has_arrived,
        _ => perception.is_cut_off || has_arrived && perception.sim.has_things(),
    }
}

/// Every errand, or `None` in place of one that would do nothing now, so that each keeps its index.
fn list<'a>(perception: &Perception<'a>) -> Vec<Option<Errand<'a>>> {
    let (sim, player) = (perception.sim, &perception.fighter);
    let (level, progress) = (sim.level(), sim.progress());
    let plot = level.plot.iter().zip(&progress.waits).enumerate();
    let switches = plot.map(|(index, (trigger, wait))| {
        let changes = |&(mover, is_shut): &(usize, bool)| progress.movers[mover].is_shut != is_shut;
        let is_useful = index >= level.step_count
            && trigger.is_active(progress.steps_run, wait.runs)
            && trigger.end.is_none()
            && trigger.movers.iter().any(changes);
        trigger.when.reach.filter(|_| is_useful).map(|area| Errand::Switch(area.centre))
    });
    let mut errands: Vec<_> = switches.collect();
    if !sim.has_things() {
        return errands;
    }
    // Index 0 stands for having tried nothing yet.
    errands.resize(errands.len().max(1), None);
    let placed = level.things.iter().map(|thing| (thing, FighterId::NOBODY, thing.position));
    let characters = perception.fighters.iter().filter_map(|other| {
        let thing = sim.content().characters.get(other.identity.character)?.thing.as_ref()?;
        let is_there = other.vitals.is_alive() && other.id != player.id;
        is_there.then_some((thing, other.id, other.body.now.position))
    });
    errands.extend(placed.chain(characters).map(|(thing, fighter, place)| {
        let would_work = sim.would_work(thing, player.id, fighter, place);
        would_work.then_some(Errand::Use(thing, fighter, place))
    }));
    errands.extend(progress.pickups.iter().map(|placed| {
        let pickup = sim.content().pickups.get(placed.kind)?;
        sim.wants(player, pickup).then_some(Errand::Fetch(placed.position))
    }));
    errands
}
