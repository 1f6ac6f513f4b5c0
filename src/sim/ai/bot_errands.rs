//! When the bot finds no way to its goal, it goes to a place where a trigger moves something, as a
//! player would try a pressure plate or step onto a lift.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use crate::sim::world::timer::Timer;

/// The ticks that it keeps to one switch before it may conclude that there is no way to that either.
const MIN_TICKS: u32 = 240;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SwitchSeeking {
    /// The index in the plot of the trigger that it is going to.
    trigger: usize,
    is_seeking: bool,
    commitment: Timer,
}

impl SwitchSeeking {
    /// Where to go on the way to `goal`.
    pub fn destination(&mut self, perception: &Perception, goal: Vec3) -> Vec3 {
        let (level, progress) = (perception.sim.level(), perception.sim.progress());
        let switch_at = |index: usize| {
            let (trigger, wait) = level.plot.get(index).zip(progress.waits.get(index))?;
            let changes =
                |&(mover, is_shut): &(usize, bool)| progress.movers[mover].is_shut != is_shut;
            let is_useful = trigger.is_active(progress.steps_run, wait.runs)
                && trigger.end.is_none()
                && trigger.movers.iter().any(changes);
            trigger.when.reach.filter(|_| is_useful).map(|area| area.centre)
        };
        if self.is_seeking && switch_at(self.trigger).is_none() {
            (self.is_seeking, self.commitment) = (false, Timer::start(perception.tick, MIN_TICKS));
        }
        if perception.is_cut_off && self.commitment.is_finished(perception.tick) {
            // It takes them in turn, and after the last it tries for the goal again.
            let first = if self.is_seeking { self.trigger + 1 } else { level.step_count };
            let next = (first..level.plot.len()).find(|&index| switch_at(index).is_some());
            *self = Self {
                trigger: next.unwrap_or(0),
                is_seeking: next.is_some(),
                commitment: Timer::start(perception.tick, MIN_TICKS),
            };
        }
        switch_at(self.trigger).filter(|_| self.is_seeking).unwrap_or(goal)
    }
}
