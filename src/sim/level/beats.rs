//! Watches a level's steps and triggers, and carries out those whose time has come.

use super::progress::{Latch, Since, Watch};
use super::{checkpoint, muster, pickups};
use crate::content::level::{Beat, Condition};
use crate::math::FloatOps;
use crate::sim::projectiles::{Launch, Source, launch};
use crate::sim::{Event, Seen, Sight, Sim, Verdict, View, What};

/// Metres to what a hazard is aimed at.
const HAZARD_AIM: f32 = 10.0;

pub fn run(sim: &mut Sim) {
    if sim.shot().is_none() {
        sim.state.progress.shot = None;
    }
    let is_over = sim.verdict() != Verdict::Running || sim.state.progress.leaving.is_some();
    if is_over || sim.shot().is_some() || !sim.is_player_alive() {
        return;
    }
    let (content, steps_run) = (sim.content.clone(), sim.state.progress.steps_run);
    let level = content.level(sim.state.setup.level);
    let mut due_checkpoint = None;
    for (index, beat) in level.beats.iter().enumerate() {
        let mut watch = sim.state.progress.watches[index];
        if !beat.is_watching(steps_run, watch.runs) {
            continue;
        }
        watch.waited = watch.waited.saturating_add(1);
        watch.deeds = watch.deeds.saturating_add(deeds(sim, &beat.when));
        sim.state.progress.watches[index] = watch;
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
        perform(sim, index, &level.beats[index]);
    }
}

fn deeds(sim: &Sim, when: &Condition) -> u32 {
    let counts = |event: &&Event| match event.what {
        What::MoveStarted(action) => event.who == sim.player() && Some(action) == when.action,
        _ => when.deed.is_some() && sim.deed(event) == when.deed,
    };
    sim.report.events.iter().filter(counts).count() as u32
}

fn holds(sim: &Sim, when: &Condition, watch: Watch) -> bool {
    let is_there =
        || sim.player_position().is_some_and(|at| when.reach.is_none_or(|to| to.holds(at)));
    let is_taken = || when.taken.is_none_or(|kind| sim.progress().has_taken(kind));
    (when.or_after != u32::MAX && watch.waited >= when.or_after)
        || is_ripe(sim, when, watch) && is_there() && is_taken()
}

/// Whether all holds but for where the player has to go.
pub fn is_ripe(sim: &Sim, when: &Condition, watch: Watch) -> bool {
    let is_hurt = |(character, below): (Option<_>, f32)| {
        let is_meant = |seen: &Seen| {
            character.map_or(seen.who == sim.player(), |own| own == seen.fighter.character)
        };
        let least = sim.with_roster(|roster| {
            roster.iter().filter(is_meant).map(|seen| seen.vitals.share()).reduce(f32::at_most)
        });
        least.map_or(character.is_some_and(|own| sim.progress().buried.contains(&own)), |least| {
            least < below
        })
    };
    watch.waited >= when.after
        && watch.deeds >= when.times
        && when.foes.is_none_or(|most| sim.foes_left() <= most)
        && when.health.is_none_or(is_hurt)
}

/// Counts the beat as run, and changes its music, gates and locks.
fn advance(sim: &mut Sim, index: usize, beat: &Beat) {
    let (is_step, player) = (index < sim.level().steps, sim.player());
    let progress = &mut sim.state.progress;
    progress.watches[index] =
        Watch { runs: progress.watches[index].runs.saturating_add(1), ..Watch::default() };
    if is_step {
        progress.steps_run = index + 1;
    }
    progress.music = beat.music.map(|_| index).or(progress.music);
    for &(gate, is_shut) in &beat.gates {
        if progress.gates[gate].is_shut != is_shut {
            progress.gates[gate] = Latch { is_shut, moved: Some(sim.state.tick) };
            sim.report.events.push(Event { who: player, what: What::Gate { gate, is_shut } });
        }
    }
    pickups::unlock(sim, &beat.unlock);
}

pub fn perform(sim: &mut Sim, index: usize, beat: &Beat) {
    let (tick, player) = (sim.tick(), sim.player());
    sim.report.events.push(Event { who: player, what: What::Beat(index) });
    let checkpoint = beat.name.filter(|_| beat.checkpoint.is_some());
    if checkpoint.is_some() {
        sim.state.setup.world = checkpoint::capture(sim).into();
        (sim.state.setup.checkpoint, sim.state.setup.score) = (checkpoint, sim.state.score);
    }
    advance(sim, index, beat);
    sim.report
        .events
        .extend(checkpoint.map(|name| Event { who: player, what: What::Checkpoint(name) }));
    if beat.is_wave {
        sim.state.score.wave += 1;
        sim.report.events.push(Event { who: player, what: What::Wave(sim.state.score.wave) });
    }
    muster::send(sim, index);
    for hazard in &beat.hazards {
        let (kind, from) = (hazard.projectile, hazard.from);
        let sight = Sight::at(from + View::new(hazard.yaw, hazard.pitch).direction() * HAZARD_AIM);
        launch(sim, Launch::new(kind, hazard.faction, from, sight, Source::default()));
    }
    if let Some(player) = sim.state.actor(&sim.content, player) {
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
    progress.shot = beat.shot.as_ref().and(now).or(progress.shot);
    progress.ending = beat.end.or(progress.ending);
}
