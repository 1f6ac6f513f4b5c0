//! Checks the conditions of a level's steps and triggers, and runs those that are met.

use super::progress::{Since, WaitState};
use super::{checkpoint, spawning};
use crate::content::level::{Condition, PlotStep};
use crate::math::FloatOps;
use crate::sim::{Command, Event, EventKind, FighterId, FighterRef, Outcome, Sim, ViewAngles};

/// The distance in metres from a hazard to the point that it is aimed at.
const HAZARD_AIM: f32 = 10.0;

pub fn run(sim: &mut Sim) {
    if sim.cutscene().is_none() {
        sim.state.progress.cutscene = None;
    }
    let is_over = sim.outcome() != Outcome::Running || sim.state.progress.leaving.is_some();
    if is_over || sim.cutscene().is_some() || sim.living_players().next().is_none() {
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
        watch.deeds = watch.deeds.saturating_add(counted_actions(sim, &beat.when).count() as u32);
        sim.state.progress.waits[index] = watch;
        let Some(player) = set_off_by(sim, &beat.when, watch) else { continue };
        match beat.checkpoint {
            Some(_) => due_checkpoint = Some((index, player)),
            None => perform(sim, index, beat, player),
        }
    }
    // It runs last, so that the world which it saves includes what this tick's triggers did.
    if let Some((index, player)) = due_checkpoint {
        perform(sim, index, &level.plot[index], player);
    }
}

/// The player behind each of this tick's actions that the condition counts.
fn counted_actions(sim: &Sim, when: &Condition) -> impl Iterator<Item = FighterId> {
    sim.report.events.iter().filter_map(move |event| match event.kind {
        EventKind::MoveStarted(action) => {
            (Some(action) == when.action && sim.is_player(event.fighter)).then_some(event.fighter)
        }
        _ => {
            let (wanted, (player, action)) = (when.deed?, sim.player_action(event)?);
            (action == wanted).then_some(player)
        }
    })
}

/// If the condition is met, returns the player who met it. Any living player can. If the condition
/// does not single one out, it is the lead player.
fn set_off_by(sim: &Sim, when: &Condition, watch: WaitState) -> Option<FighterId> {
    let is_taken = when.taken.is_none_or(|kind| sim.progress().has_taken(kind));
    let met = (is_taken && is_ripe(sim, when, watch)).then(|| match when.reach {
        Some(area) => {
            let inside = sim.living_players().find(|player| area.holds(sim.position_of(player)));
            inside.map(|player| player.fighter)
        }
        None => {
            let taker = sim.report.events.iter().find(|event| {
                matches!(event.kind, EventKind::Pickup { kind, .. } if Some(kind) == when.taken)
            });
            let cause = counted_actions(sim, when).last().or(taker.map(|event| event.fighter));
            Some(cause.unwrap_or(sim.lead_player().fighter))
        }
    });
    let has_timed_out = when.or_after != u32::MAX && watch.waited >= when.or_after;
    met.flatten().or_else(|| has_timed_out.then(|| sim.lead_player().fighter))
}

/// Whether the condition is met, apart from its `reach` and `taken`.
pub fn is_ripe(sim: &Sim, when: &Condition, watch: WaitState) -> bool {
    let is_hurt = |(character, below): (Option<_>, f32)| {
        let is_meant = |seen: &FighterRef| {
            let is_living_player = seen.identity.is_player && seen.vitals.is_alive();
            character.map_or(is_living_player, |character| character == seen.identity.character)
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

/// Carries out a step or a trigger, which `player` has set off.
pub fn perform(sim: &mut Sim, index: usize, beat: &PlotStep, player: FighterId) {
    let (tick, is_step) = (sim.tick(), index < sim.level().step_count);
    sim.report.events.push(Event { fighter: player, kind: EventKind::StepRan(index) });
    let checkpoint = beat.name.filter(|_| beat.checkpoint.is_some());
    if checkpoint.is_some() {
        sim.state.setup.world = checkpoint::capture(sim).into();
        (sim.state.setup.checkpoint, sim.state.setup.score) = (checkpoint, sim.state.score);
    }
    let progress = &mut sim.state.progress;
    progress.waits[index] =
        WaitState { runs: progress.waits[index].runs.saturating_add(1), ..WaitState::default() };
    if is_step {
        progress.steps_run = index + 1;
    }
    for &(gate, is_shut) in &beat.gates {
        sim.execute(Command::SetGate { gate, is_shut, by: player.serial });
    }
    beat.unlock.iter().for_each(|&ability| sim.execute(Command::Unlock(ability)));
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
        let (kind, faction, from) = (hazard.projectile, hazard.faction, hazard.from);
        let at = from + ViewAngles::new(hazard.yaw, hazard.pitch).direction() * HAZARD_AIM;
        sim.execute(Command::Launch { kind, faction, from, at });
    }
    for slot in 0..sim.players().len() {
        let id = sim.players()[slot].fighter;
        let Some(healed) = sim.state.fighter_mut(&sim.content, id) else { continue };
        let amount = (healed.vitals.full_health as f32 * beat.heal).ceil() as u32;
        sim.execute(Command::Heal { fighter: id.serial, amount });
    }
    for &(kind, position) in &beat.pickups {
        sim.execute(Command::PlacePickup { kind, position });
        if !beat.repeats {
            sim.state.progress.await_another(kind);
        }
    }
    let faction = sim.slot_of(player).map(|slot| sim.players()[slot].faction);
    let (progress, now) = (&mut sim.state.progress, Some(Since { beat: index, tick }));
    progress.music = beat.music.map(|_| index).or(progress.music);
    progress.prompt = beat.prompt.as_ref().and(now).or(progress.prompt);
    progress.banner = beat.banner.as_ref().and(now).or(progress.banner);
    progress.cutscene = beat.cutscene.as_ref().and(now).or(progress.cutscene);
    progress.ending = beat.end.zip(faction).or(progress.ending);
}
