//! Watches a level's steps and triggers, and carries out those whose time has come.

use super::progress::{GateState, Since, WaitState};
use super::{checkpoint, pickups, spawning};
use crate::content::level::{Condition, PlotStep};
use crate::math::FloatOps;
use crate::sim::projectiles::{Launch, ProjectileSource, launch};
use crate::sim::{AimTarget, Event, EventKind, FighterRef, Outcome, Sim, ViewAngles};

/// Metres to what a hazard is aimed at.
const HAZARD_AIM: f32 = 10.0;

pub fn run(sim: &mut Sim) {
    if sim.cutscene().is_none() {
        sim.state.progress.cutscene = None;
    }
    let is_over = sim.outcome() != Outcome::Running || sim.state.progress.leaving.is_some();
    if is_over || sim.cutscene().is_some() || !sim.is_player_alive() {
        return;
    }
    let (content, steps_run) = (sim.content.clone(), sim.state.progress.steps_run);
    let level = content.level(sim.state.setup.level);
    let mut due_checkpoint = None;
    for (index, beat) in level.plot.iter().enumerate() {
        let mut watch = sim.state.progress.waits[index];
        if !beat.is_watching(steps_run, watch.runs) {
            continue;
        }
        watch.waited = watch.waited.saturating_add(1);
        watch.deeds = watch.deeds.saturating_add(deeds(sim, &beat.when));
        sim.state.progress.waits[index] = watch;
        if !holds(sim, &beat.when, watch) {
            continue;
        }
        match beat.checkpoint {
            Some(_) => due_checkpoint = Some(index),
            None => perform(sim, index, beat),
        }
    }
    // It runs last, so that the world which it saves includes what this tick's triggers did.
    if let Some(index) = due_checkpoint {
        perform(sim, index, &level.plot[index]);
    }
}

fn deeds(sim: &Sim, when: &Condition) -> u32 {
    let counts = |event: &&Event| match event.kind {
        EventKind::MoveStarted(action) => {
            event.fighter == sim.player() && Some(action) == when.action
        }
        _ => when.deed.is_some() && sim.deed(event) == when.deed,
    };
    sim.report.events.iter().filter(counts).count() as u32
}

fn holds(sim: &Sim, when: &Condition, watch: WaitState) -> bool {
    let is_there =
        || sim.player_position().is_some_and(|at| when.reach.is_none_or(|to| to.holds(at)));
    let is_taken = || when.taken.is_none_or(|kind| sim.progress().has_taken(kind));
    (when.or_after != u32::MAX && watch.waited >= when.or_after)
        || is_ripe(sim, when, watch) && is_there() && is_taken()
}

/// Whether all holds but for where the player has to go.
pub fn is_ripe(sim: &Sim, when: &Condition, watch: WaitState) -> bool {
    let is_hurt = |(character, below): (Option<_>, f32)| {
        let is_meant = |seen: &FighterRef| {
            character.map_or(seen.id == sim.player(), |own| own == seen.identity.character)
        };
        let least = sim.with_fighters(|fighters| {
            fighters.iter().filter(is_meant).map(|seen| seen.vitals.fraction()).reduce(f32::at_most)
        });
        least
            .map_or(character.is_some_and(|own| sim.progress().despawned.contains(&own)), |least| {
                least < below
            })
    };
    watch.waited >= when.after
        && watch.deeds >= when.times
        && when.foes.is_none_or(|most| sim.foes_left() <= most)
        && when.health.is_none_or(is_hurt)
}

/// Counts the beat as run, and changes its music, gates and locks.
fn advance(sim: &mut Sim, index: usize, beat: &PlotStep) {
    let (is_step, player) = (index < sim.level().step_count, sim.player());
    let progress = &mut sim.state.progress;
    progress.waits[index] =
        WaitState { runs: progress.waits[index].runs.saturating_add(1), ..WaitState::default() };
    if is_step {
        progress.steps_run = index + 1;
    }
    progress.music = beat.music.map(|_| index).or(progress.music);
    for &(gate, is_shut) in &beat.gates {
        if progress.gates[gate].is_shut != is_shut {
            progress.gates[gate] = GateState { is_shut, moved: Some(sim.state.tick) };
            sim.report
                .events
                .push(Event { fighter: player, kind: EventKind::Gate { gate, is_shut } });
        }
    }
    pickups::unlock(sim, &beat.unlock);
}

pub fn perform(sim: &mut Sim, index: usize, beat: &PlotStep) {
    let (tick, player) = (sim.tick(), sim.player());
    sim.report.events.push(Event { fighter: player, kind: EventKind::StepRan(index) });
    let checkpoint = beat.name.filter(|_| beat.checkpoint.is_some());
    if checkpoint.is_some() {
        sim.state.setup.world = checkpoint::capture(sim).into();
        (sim.state.setup.checkpoint, sim.state.setup.score) = (checkpoint, sim.state.score);
    }
    advance(sim, index, beat);
    sim.report.events.extend(
        checkpoint.map(|name| Event { fighter: player, kind: EventKind::Checkpoint(name) }),
    );
    if beat.is_wave {
        sim.state.score.wave += 1;
        sim.report
            .events
            .push(Event { fighter: player, kind: EventKind::Wave(sim.state.score.wave) });
    }
    spawning::send(sim, index);
    for hazard in &beat.hazards {
        let (kind, from) = (hazard.projectile, hazard.from);
        let sight = AimTarget::at(
            from + ViewAngles::new(hazard.yaw, hazard.pitch).direction() * HAZARD_AIM,
        );
        launch(sim, Launch::new(kind, hazard.faction, from, sight, ProjectileSource::default()));
    }
    if let Some(player) = sim.state.fighter_mut(&sim.content, player) {
        player.vitals.heal((player.vitals.full_health as f32 * beat.heal).ceil() as i32);
    }
    let (progress, now) = (&mut sim.state.progress, Some(Since { beat: index, tick }));
    for &(kind, position) in &beat.pickups {
        progress.lay(kind, position, 0);
        if !beat.repeats {
            progress.await_another(kind);
        }
    }
    progress.prompt = beat.prompt.as_ref().and(now).or(progress.prompt);
    progress.banner = beat.banner.as_ref().and(now).or(progress.banner);
    progress.cutscene = beat.cutscene.as_ref().and(now).or(progress.cutscene);
    progress.ending = beat.end.or(progress.ending);
}
