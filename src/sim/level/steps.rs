//! Checks the conditions of a level's steps and triggers, and runs those that are met.

use super::progress::{Activation, WaitState};
use super::{checkpoint, spawning};
use crate::content::level::{Pickup, PlotCondition, PlotStep};
use crate::content::projectile::Volley;
use crate::math::FloatOps;
use crate::sim::multiplayer::reviving;
use crate::sim::rules::{RuleContext, actions};
use crate::sim::world::players::Player;
use crate::sim::{Command, Event, EventKind, FighterId, FighterRef, Outcome, Sim, ViewAngles};

/// The distance in metres from a hazard to the point that it is aimed at.
const HAZARD_AIM: f32 = 10.0;

pub fn run(sim: &mut Sim) {
    if sim.cutscene().is_none() {
        sim.state.progress.cutscene = None;
    }
    let is_over = sim.outcome() != Outcome::Running || sim.state.progress.leaving.is_some();
    if is_over || sim.is_held() || sim.living_players().next().is_none() {
        return;
    }
    let (content, steps_run) = (sim.content.clone(), sim.state.progress.steps_run);
    let level = content.level(sim.state.setup.level);
    let mut due_checkpoint = None;
    for (index, plot_step) in level.plot.iter().enumerate() {
        let mut wait_state = sim.state.progress.waits[index];
        if !plot_step.is_active(steps_run, wait_state.runs) {
            continue;
        }
        wait_state.waited = wait_state.waited.saturating_add(1);
        wait_state.actions =
            wait_state.actions.saturating_add(counted_actions(sim, &plot_step.when).count() as u32);
        sim.state.progress.waits[index] = wait_state;
        let Some(player) = triggered_by(sim, &plot_step.when, wait_state) else { continue };
        match plot_step.checkpoint {
            Some(_) => due_checkpoint = Some((index, player)),
            None => perform(sim, index, plot_step, player),
        }
    }
    // It runs last, so that the world which it saves includes what this tick's triggers did.
    if let Some((index, player)) = due_checkpoint {
        crate::sim::rules::dispatch::hear_so_far(sim);
        perform(sim, index, &level.plot[index], player);
    }
}

/// The player behind each of this tick's actions that the condition counts.
fn counted_actions(sim: &Sim, when: &PlotCondition) -> impl Iterator<Item = FighterId> {
    sim.report.events.iter().filter_map(move |event| match event.kind {
        EventKind::MoveStarted(action) => {
            (Some(action) == when.action && sim.is_player(event.fighter)).then_some(event.fighter)
        }
        _ => {
            let (wanted, (player, action)) = (when.player_action?, sim.player_action(event)?);
            (action == wanted).then_some(player)
        }
    })
}

/// If the condition holds, the living player who made it hold.
fn triggered_by(sim: &Sim, when: &PlotCondition, wait_state: WaitState) -> Option<FighterId> {
    let is_taken = when.taken.is_none_or(|kind| sim.progress().has_taken(kind));
    let meets = |player: &&Player| {
        when.reach.is_none_or(|area| area.contains(sim.position_of(player)))
            && sim.holds(when.condition.as_ref(), &RuleContext::of_step(player.fighter))
    };
    let met = (is_taken && is_ready(sim, when, wait_state)).then(|| {
        match when.reach.is_some() || when.condition.is_some() {
            true if when.needs_all_players => {
                sim.living_players().all(|it| meets(&it)).then(|| likeliest_cause(sim, when))
            }
            true => sim.living_players().find(meets).map(|player| player.fighter),
            false => Some(likeliest_cause(sim, when)),
        }
    });
    let has_timed_out = when.or_after != u32::MAX && wait_state.waited >= when.or_after;
    met.flatten().or_else(|| has_timed_out.then(|| likeliest_cause(sim, when)))
}

/// For a condition with no place: whoever has just acted or taken the pickup. If a player's health
/// has fallen, it is the healthiest. Failing that, it is whoever set off the previous step.
fn likeliest_cause(sim: &Sim, when: &PlotCondition) -> FighterId {
    let takers = sim.report.events.iter().filter(
        |event| matches!(event.kind, EventKind::Pickup { kind, .. } if Some(kind) == when.taken),
    );
    let healthiest = when.health.filter(|(character, _)| character.is_none()).and_then(|_| {
        sim.with_fighters(|fighters| {
            let players = sim.players().iter().filter_map(|player| fighters.get(player.fighter));
            let best = players.max_by(|a, b| a.vitals.fraction().total_cmp(&b.vitals.fraction()));
            best.map(|player| player.id)
        })
    });
    let mut candidates = (counted_actions(sim, when).last().into_iter())
        .chain(takers.map(|event| event.fighter))
        .chain(healthiest)
        .chain(sim.progress().last_step_by);
    let is_alive = |id: &FighterId| sim.living_players().any(|player| player.fighter == *id);
    candidates.find(is_alive).unwrap_or(sim.lead_player().fighter)
}

/// Whether the condition is met, apart from its `reach`, `taken` and `if`.
pub fn is_ready(sim: &Sim, when: &PlotCondition, wait_state: WaitState) -> bool {
    let is_hurt = |(character, below): (Option<_>, f32)| {
        let is_meant = |fighter: &FighterRef| {
            let is_living_player = fighter.identity.is_player && fighter.vitals.is_alive();
            character.map_or(is_living_player, |character| character == fighter.identity.character)
        };
        let lowest = sim.with_fighters(|fighters| {
            fighters
                .iter()
                .filter(is_meant)
                .map(|fighter| fighter.vitals.fraction())
                .reduce(f32::at_most)
        });
        lowest.map_or(
            character.is_some_and(|character| sim.progress().despawned.contains(&character)),
            |lowest| lowest < below,
        )
    };
    wait_state.waited >= when.after
        && wait_state.actions >= when.times
        && when.foes.is_none_or(|max_foes| sim.foes_left() <= max_foes)
        && when.health.is_none_or(is_hurt)
}

/// Carries out a step or a trigger, which `player` has set off.
pub fn perform(sim: &mut Sim, index: usize, plot_step: &PlotStep, player: FighterId) {
    let (tick, is_step) = (sim.tick(), index < sim.level().step_count);
    sim.report.events.push(Event { fighter: player, kind: EventKind::StepRan(index) });
    let checkpoint = plot_step.name.filter(|_| plot_step.checkpoint.is_some());
    if checkpoint.is_some() {
        reviving::return_at_checkpoint(sim, player);
        sim.state.setup.world = checkpoint::capture(sim, &plot_step.movers).into();
        (sim.state.setup.checkpoint, sim.state.setup.score) = (checkpoint, sim.state.score);
    }
    let progress = &mut sim.state.progress;
    progress.waits[index] =
        WaitState { runs: progress.waits[index].runs.saturating_add(1), ..WaitState::default() };
    if is_step {
        (progress.steps_run, progress.last_step_by) = (index + 1, Some(player));
    }
    for &(mover, is_shut) in &plot_step.movers {
        sim.execute(Command::SetMover { mover, is_shut, by: player.serial });
    }
    sim.report.events.extend(
        checkpoint.map(|name| Event { fighter: player, kind: EventKind::Checkpoint(name) }),
    );
    if plot_step.is_wave {
        sim.state.score.wave += 1;
        sim.report
            .events
            .push(Event { fighter: player, kind: EventKind::Wave(sim.state.score.wave) });
    }
    spawning::spawn_groups_of(sim, index);
    for hazard in &plot_step.hazards {
        let (volley, faction, from) =
            (Volley::single(hazard.projectile), hazard.faction, hazard.from);
        let at = from + ViewAngles::new(hazard.yaw, hazard.pitch).direction() * HAZARD_AIM;
        sim.execute(Command::Launch { volley, faction, from, at, target: None, by: None });
    }
    for &(kind, position) in &plot_step.pickups {
        sim.execute(Command::PlacePickup {
            kind,
            position,
            amount: Pickup::USUAL_AMOUNT,
            by: None,
        });
        if !plot_step.repeats {
            sim.state.progress.require_another(kind);
        }
    }
    if plot_step.cutscene.is_some() {
        sim.state.progress.cutscene = Some(Activation { plot_step: index, tick });
    }
    // The actions may ask for the fighters that have just been spawned.
    if !plot_step.spawns.is_empty() && !plot_step.block.actions.is_empty() {
        sim.rebuild_grid();
    }
    actions::run(sim, &plot_step.block, &RuleContext::of_step(player));
}

/// Counts one event towards the `when` of a step or a trigger, if it is waiting.
pub fn count_towards(sim: &mut Sim, index: usize) -> Option<()> {
    let (step, progress) =
        (sim.content.level(sim.state.setup.level).plot.get(index)?, &mut sim.state.progress);
    let wait_state = progress
        .waits
        .get_mut(index)
        .filter(|wait| step.is_active(progress.steps_run, wait.runs))?;
    wait_state.actions = wait_state.actions.saturating_add(1);
    Some(())
}
