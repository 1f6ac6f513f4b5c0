//! Puts a level as it was just before a checkpoint's step ran.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::Vec3;

use super::barriers::Barriers;
use super::earnings::yields;
use super::identity::{SavedIdentity, layout, pair};
use super::{SavedWorld, fighters, ids};
use crate::content::level::{Pickup, PlayerAction, PlotCondition, PlotStep};
use crate::content::rulebook::{Keep, MAX_COUNT};
use crate::content::{Content, Id, Level};
use crate::sim::Sim;
use crate::sim::input::controls::Controls;
use crate::sim::level::movers::MoverState;
use crate::sim::level::pickups;
use crate::sim::level::progress::WaitState;
use crate::sim::movement::body::Body;
use crate::sim::world::players::place_in_party;

/// A saved position that is more than this many metres from the origin is invalid.
const MAX_DISTANCE: f32 = 100_000.0;
/// Metres from a `reach` area's edge within which walkable ground counts as in it.
const REACH_MARGIN: f32 = 3.0;

/// What is being restored, and into which level.
pub struct RestoreContext<'a> {
    pub content: &'a Content,
    pub level: &'a Level,
    pub saved: &'a SavedWorld,
    /// The number of steps that had run.
    pub step: usize,
    /// The number whose conditions had been met, which counts the checkpoint's own step if it has one.
    pub met: usize,
    /// Where the checkpoint puts the player.
    pub position: Vec3,
    /// The level is the one that was saved, so nothing needs to be inferred.
    pub is_exact: bool,
    /// The new serial of each fighter that has been restored, by the one that it was saved with.
    pub serials: RefCell<BTreeMap<u32, u32>>,
}

/// `own_step` is the index of the checkpoint's step, if it has one. Returns whether there was a
/// checkpoint to restore.
pub fn restore(sim: &mut Sim, saved: &SavedWorld, own_step: Option<usize>) -> bool {
    let content = sim.content.clone();
    let level = content.level(sim.state.setup.level);
    let of_step = own_step.and_then(|step| Some((step, level.plot[step].checkpoint?)));
    let of_action = || {
        let place = saved
            .place
            .as_ref()
            .filter(|place| is_valid_position(place.position) && place.yaw.is_finite())?;
        let steps = &level.plot[..level.step_count];
        let named = steps.iter().position(|step| {
            step.name.is_some() && step.name.map(|id| content.name(id)) == place.after.as_deref()
        });
        let step =
            named.map_or(0, |index| index + 1).saturating_add(place.steps).min(level.step_count);
        // A patch may have taken the ground away.
        let has_ground = sim.collision.ground_below(place.position + Vec3::Y, 3.0).is_some();
        Some((
            step,
            if has_ground {
                (place.position, place.yaw)
            } else {
                (level.player.position, level.player.yaw)
            },
        ))
    };
    let Some((step, (position, yaw))) = of_step.or_else(of_action) else { return false };
    let met = step + usize::from(own_step.is_some());
    let progress = &mut sim.state.progress;
    progress.steps_run = step;
    progress.waits[..step].fill(WaitState { runs: 1, ..WaitState::default() });
    progress.despawned = ids(&content, &saved.defeated).collect();

    let is_exact = saved.layout.as_ref().is_some_and(|hash| *hash == layout(&content, level));
    let context = RestoreContext {
        content: &content,
        level,
        saved,
        step,
        met,
        position,
        is_exact,
        serials: RefCell::default(),
    };
    let unknown = context.restore_triggers(sim);
    // A trigger that the save does not know, and that can never run now, gives what it would have.
    let mut missed: Vec<&PlotStep> = (unknown.iter().map(|&index| &level.plot[index]))
        .filter(|trigger| trigger.active_range.end <= met && trigger.end.is_none())
        .collect();
    for &index in unknown.iter().filter(|&&index| context.was_undone(&level.plot[index])) {
        sim.state.progress.waits[index].runs = 1;
    }
    context.restore_gates(sim, &missed);
    if !is_exact {
        missed.extend(context.stranded_triggers(sim));
        context.restore_gates(sim, &missed);
    }
    place_players(sim, position, yaw);
    context.restore_music(sim);
    super::cameras::restore_areas(sim, &saved.camera_areas);
    super::cameras::restore(sim, &saved.cameras);
    super::cameras::share(sim, saved.slots.as_deref().unwrap_or(&[0]));
    if !is_exact {
        context.grant_rewards(sim, &missed);
    }
    let kills = fighters::restore(sim, &context);
    for index in unknown {
        // The dead stay dead, so a count of kills that started again might never be reached.
        if level.plot[index].when.player_action == Some(PlayerAction::Kill)
            && level.plot[index].active_range.start == 0
        {
            sim.state.progress.waits[index].actions = kills;
        }
    }
    fighters::restore_summoned(sim, &context);
    sim.renumber_variables(&context.serials.borrow());
    context.restore_pickups(sim);
    true
}

fn place_players(sim: &mut Sim, centre: Vec3, yaw: f32) {
    for slot in 0..sim.players().len() {
        let (player, position) =
            (&mut sim.state.players[slot], place_in_party(&sim.collision, centre, yaw, slot));
        player.last_safe_position = position;
        let id = player.fighter;
        if let Ok((body, controls)) =
            sim.state.world.query_one_mut::<(&mut Body, &mut Controls)>(id.entity)
        {
            (*body, *controls) = (Body::at(position, yaw), Controls::facing(yaw));
        }
    }
}

impl<'a> RestoreContext<'a> {
    /// Returns the indices, in the level's plot, of the triggers that the save does not know.
    fn restore_triggers(&self, sim: &mut Sim) -> Vec<usize> {
        let Self { content, level, saved, .. } = *self;
        let triggers = level.plot[level.step_count..].iter();
        let current: Vec<_> = triggers
            .map(|plot_step| SavedIdentity::of_plot_step(content, level, plot_step))
            .collect();
        let known: Vec<_> = saved.triggers.iter().map(|trigger| &trigger.id).collect();
        let mut unknown = Vec::new();
        for (index, pair) in (level.step_count..).zip(pair(&known, &current)) {
            let Some(trigger) = pair.map(|at| &saved.triggers[at]) else {
                unknown.push(index);
                continue;
            };
            // A patch has made it start later, so what it did before no longer counts.
            if level.plot[index].active_range.start > self.step {
                continue;
            }
            // Had a trigger that ends the level run, there would be no checkpoint after it.
            let runs = if level.plot[index].end.is_some() { 0 } else { trigger.runs };
            sim.state.progress.waits[index] =
                WaitState { runs, waited: trigger.waited, actions: trigger.deeds };
        }
        unknown
    }

    /// Whether a trigger would run at once, and shut a gate that a step before the checkpoint opened.
    fn was_undone(&self, trigger: &PlotStep) -> bool {
        let PlotCondition { reach, player_action: deed, action, health, taken, .. } = trigger.when;
        let past = &self.level.plot[..self.met];
        let since = past.get(trigger.active_range.start..).unwrap_or_default();
        let is_reopened = |gate| since.iter().any(|step| step.movers.contains(&(gate, false)));
        (reach.is_none() && deed.is_none() && action.is_none() && health.is_none())
            && (trigger.when.foes.is_none() || since.iter().any(|step| step.when.foes == Some(0)))
            && taken.is_none_or(|kind| {
                past.iter().any(|step| step.when.taken == taken)
                    || past[..self.step].iter().flat_map(yields).any(|found| found == kind)
            })
            && trigger.movers.iter().any(|&(gate, is_shut)| is_shut && is_reopened(gate))
    }

    /// The triggers that have not run, and wait in a place to which the player cannot go back.
    fn stranded_triggers(&self, sim: &Sim) -> Vec<&'a PlotStep> {
        let is_stranded = |trigger: &PlotStep| {
            let Some(area) = trigger.when.reach else { return false };
            let is_its_condition = |when: &PlotCondition| std::ptr::eq(when, &trigger.when);
            let within = area.size.max_element() / 2.0 + REACH_MARGIN;
            Barriers::new(self, sim.progress(), false, is_its_condition).cut_off(sim, area.centre)
                || !sim.can_reach(sim.best_layout(), self.position, area.centre, within)
        };
        let triggers =
            self.level.plot.iter().zip(&sim.progress().waits).skip(self.level.step_count);
        let waiting = triggers.filter(|(trigger, wait_state)| {
            wait_state.runs == 0 && trigger.active_range.start <= self.step && trigger.end.is_none()
        });
        waiting.map(|(trigger, _)| trigger).filter(|trigger| is_stranded(trigger)).collect()
    }

    /// The steps and triggers that have run, with their indices.
    fn past(&self, sim: &Sim) -> Vec<(usize, &PlotStep)> {
        let plot_steps = self.level.plot.iter().enumerate();
        plot_steps.filter(|&(index, _)| sim.progress().waits[index].runs > 0).collect()
    }

    /// The earliest and the latest time at which a step or a trigger could have run. Steps have the
    /// odd times.
    fn times(&self, index: usize, plot_step: &PlotStep) -> (usize, usize) {
        match index < self.level.step_count {
            true => (2 * index + 1, 2 * index + 1),
            false => (
                2 * plot_step.active_range.start,
                2 * self.step.min(plot_step.active_range.end - 1),
            ),
        }
    }

    /// In a changed level a gate is open if either the save or the plot says so.
    fn restore_gates(&self, sim: &mut Sim, missed: &[&PlotStep]) {
        let mut changes = Vec::new();
        for (index, plot_step) in self.past(sim) {
            let (earliest, latest) = self.times(index, plot_step);
            let time = |is_shut| if is_shut { earliest } else { latest };
            changes.extend(
                plot_step.movers.iter().map(|&(gate, is_shut)| (time(is_shut), gate, is_shut)),
            );
        }
        for trigger in missed {
            let (_, latest) = self.times(self.level.step_count, trigger);
            let opened = trigger.movers.iter().filter(|(_, is_shut)| !is_shut);
            changes.extend(opened.map(|&(gate, _)| (latest, gate, false)));
        }
        changes.sort_by_key(|&(time, ..)| time);
        let gate_states = &mut sim.state.progress.movers;
        for (_, gate, is_shut) in changes {
            gate_states[gate].is_shut = is_shut;
        }
        for (gate, gate_state) in self.level.movers.iter().zip(gate_states) {
            if let Some(&was_shut) = self.saved.shut.get(&gate.name) {
                gate_state.is_shut = was_shut && (self.is_exact || gate_state.is_shut);
            }
            *gate_state = MoverState::at_rest(gate, gate_state.is_shut);
        }
        sim.rebuild_collision();
    }

    fn restore_music(&self, sim: &mut Sim) {
        let choices = self.past(sim).into_iter().filter(|(_, plot_step)| plot_step.music.is_some());
        let latest = choices.max_by_key(|&(index, plot_step)| self.times(index, plot_step).1);
        let saved = self.saved.music.as_deref().and_then(|name| match name {
            "" => Some(None),
            _ => self.content.find("", &self.content.cues, name).ok().map(Some),
        });
        // In a changed level, the saved music holds only if something could still have chosen it.
        let is_plausible = |music: &Option<_>| {
            self.is_exact || self.past(sim).iter().any(|(_, step)| step.music == Some(*music))
        };
        sim.state.progress.music =
            saved.filter(is_plausible).or(latest.and_then(|(_, step)| step.music));
    }

    fn grant_rewards(&self, sim: &mut Sim, missed: &[&PlotStep]) {
        for (_, plot_step) in self.past(sim) {
            pickups::unlock(sim, &plot_step.unlock);
            let placed = plot_step.pickups.iter().map(|&(kind, _)| kind);
            placed.for_each(|kind| self.grant(sim, kind));
        }
        for trigger in missed {
            pickups::unlock(sim, &trigger.unlock);
            yields(trigger).for_each(|kind| self.grant(sim, kind));
        }
    }

    /// Counts a pickup as taken, unless the save says that it is still on the ground.
    pub fn grant(&self, sim: &mut Sim, kind: Id<Pickup>) {
        let name = self.content.name(kind);
        if !self.saved.pickups.iter().any(|placed| placed.pickup == name) {
            pickups::earn(sim, kind);
        }
    }

    fn restore_pickups(&self, sim: &mut Sim) {
        for placed in &self.saved.pickups {
            let Ok(kind) = self.content.find("", &self.content.pickups, &placed.pickup) else {
                continue;
            };
            // A patch has moved it to the profile, which would gain another with each retry.
            if self.content.pickups.get(kind).is_some_and(|it| it.keep == Keep::Profile) {
                continue;
            }
            let barriers =
                Barriers::new(self, sim.progress(), false, |when| when.taken == Some(kind));
            let is_lost = !is_valid_position(placed.position)
                || barriers.cut_off(sim, placed.position)
                || !self.is_exact
                    && !pickups::can_fetch(
                        sim,
                        sim.best_layout(),
                        kind,
                        placed.position,
                        &[self.position],
                    );
            let position = if is_lost { self.position } else { placed.position };
            let amount = placed.amount.filter(|amount| amount.abs() <= MAX_COUNT);
            sim.state.progress.place_pickup(
                kind,
                position,
                amount.unwrap_or(Pickup::USUAL_AMOUNT),
                placed.age,
            );
        }
    }
}

/// A save may have been edited.
pub fn is_valid_position(position: Vec3) -> bool {
    position.length() < MAX_DISTANCE
}
