//! Starts, advances and ends moves.

pub mod animation;
pub mod preview;
mod selection;
pub mod state;

pub use selection::BlockedReason;

use super::combat::aim::AimContext;
use super::combat::targeting;
use super::input::controls::{BufferedMove, Controls};
use super::world::fighter::FighterMut;
use super::world::timer::Timer;
use super::{Event, EventKind, Sim, skills};
use crate::content::Id;
use crate::content::moves::{Entry, Exit, HitOutcome, Move};
use crate::math::time::{Interval, ticks};
use crate::sim::world::spatial::SpatialQueries;
use state::{ActiveMove, MoveCause, MoveState, Swing, cooldown_key};

/// Seconds at the start of a swing in which scenery makes no sparks.
const QUIET_START: f32 = 0.1;
/// Seconds after a shot for which the weapon still slows the walk.
const FIRING_TAIL: f32 = 0.5;
/// Seconds before a held button requests a skill again after it was refused.
const ASKING_AGAIN: f32 = 0.75;

pub fn run(sim: &mut Sim) {
    let context = AimContext::new(&sim.state, &sim.content, &sim.grid);
    sim.state.par_for_each::<(MoveState, Controls)>(
        &sim.content,
        &mut sim.report.events,
        |actor, events| {
            if actor.clock.is_stopped {
                return;
            }
            let started = actor.action.started;
            finish(actor, context, events);
            if actor.action.started == started {
                advance(actor, events);
            }
            // A shot that has just been reached is traced before anything can cancel it.
            let is_due = actor.action.active.as_ref().is_some_and(|active| active.due != 0);
            if is_due || !actor.vitals.is_alive() {
                return;
            }
            if let Some(buffered) = selection::choose(&actor.as_ref(), context.around) {
                grant(actor, buffered, context, events);
            } else if actor.controls.intent.movement != [0; 2]
                && actor
                    .as_ref()
                    .playing()
                    .is_some_and(|playing| playing.has_exit(|exit| exit == Exit::Walk))
            {
                end(actor, true, events);
            }
        },
    );
}

/// Starts the move that a fighter has chosen, unless its skill is refused.
fn grant(
    actor: &mut FighterMut,
    buffered: BufferedMove,
    context: AimContext,
    events: &mut Vec<Event>,
) {
    actor.controls.buffered.clear();
    if !is_cast(actor, buffered.action, context, events) {
        return;
    }
    let cause = if buffered.is_combo { MoveCause::Combo } else { MoveCause::Input };
    start(actor, buffered.action, cause, context.around, events);
    events.extend(
        buffered
            .is_combo
            .then_some(Event { fighter: actor.id, kind: EventKind::Combo(buffered.action) }),
    );
}

/// Casts the skill of a move that is about to start, if it has one. Returns whether it may start.
fn is_cast(
    actor: &mut FighterMut,
    id: Id<Move>,
    context: AimContext,
    events: &mut Vec<Event>,
) -> bool {
    let Some(definition) = actor.moveset.moves.get(id) else { return false };
    let Some(skill) = &definition.skill else { return true };
    if definition.held_input().is_some() && !actor.caster.retry_delay.is_finished(context.tick) {
        return false;
    }
    let Some(cast) = skills::ask(actor, skill, definition.aim.angle, context, events) else {
        actor.caster.retry_delay = Timer::start(context.tick, ticks(ASKING_AGAIN));
        return false;
    };
    actor.caster.cast = Some(cast);
    true
}

/// Interrupts whatever is playing. The new move's first frame happens at once.
pub fn start(
    actor: &mut FighterMut,
    id: Id<Move>,
    cause: MoveCause,
    around: SpatialQueries,
    events: &mut Vec<Event>,
) {
    let Some(definition) = actor.moveset.moves.get(id) else { return };
    end(actor, true, events);
    if cause.is_chosen() {
        actor.vitals.spend(definition.cost);
    }
    actor.action.started += 1;
    actor.action.latest = Some(id);
    let mut active = ActiveMove {
        action: id,
        serial: actor.action.started,
        cause,
        step: Interval::FIRST,
        open: 0,
        due: 0,
        swing: None,
        outcome: HitOutcome::Miss,
        target: None,
        course: actor.body.now.yaw,
        stretch: 0.0,
        rate: 1.0,
    };
    targeting::set_out(actor, &mut active, definition, around);
    actor.action.active = Some(active);
    events.push(Event { fighter: actor.id, kind: EventKind::MoveStarted(id) });
    play_step(actor, definition, events);
}

pub fn end(actor: &mut FighterMut, interrupted: bool, events: &mut Vec<Event>) {
    let Some(ActiveMove { action, .. }) = actor.action.active.take() else { return };
    if let Some(definition) = actor.moveset.moves.get(action) {
        let key = cooldown_key(action, definition);
        actor.action.cooldowns.start(key, actor.clock.now, definition.cooldown);
    }
    events.push(Event { fighter: actor.id, kind: EventKind::MoveEnded { action, interrupted } });
}

/// Ends a move that has played to its end, and starts the move that follows it, if any.
fn finish(actor: &mut FighterMut, context: AimContext, events: &mut Vec<Event>) {
    let Some(active) = &actor.action.active else { return };
    let Some(definition) = actor.moveset.moves.get(active.action) else {
        return end(actor, true, events);
    };
    let is_over = match definition.held_input() {
        _ if active.cause == MoveCause::Death => false,
        Some(input) if active.cause.is_chosen() => !actor.controls.history.sustains(input),
        _ if actor.caster.is_waiting_in(active.serial) => false,
        _ if definition.until_landing => {
            let last_leap = definition.timeline.entries.iter().rfind(|entry| entry.leap.is_some());
            actor.body.is_grounded && active.step.upto > last_leap.map_or(0, |entry| entry.from)
        }
        _ => active.step.upto >= definition.duration(),
    };
    if is_over {
        let cause = match active.cause {
            MoveCause::Launch => MoveCause::Fall,
            same => same,
        };
        end(actor, false, events);
        if let Some(next) = definition.then.filter(|&next| is_cast(actor, next, context, events)) {
            start(actor, next, cause, context.around, events);
        }
    }
}

fn advance(actor: &mut FighterMut, events: &mut Vec<Event>) {
    let Some(active) = &mut actor.action.active else { return };
    let Some(definition) = actor.moveset.moves.get(active.action) else { return };
    let repeats = definition.held_input().is_some() || actor.caster.is_waiting_in(active.serial);
    let laps = repeats && active.step.upto >= definition.duration();
    active.step = match laps {
        true => Interval {
            after: Interval::FIRST.after,
            upto: definition.timeline.advance(0, active.rate),
        },
        false => Interval {
            after: active.step.upto,
            upto: definition.timeline.advance(active.step.upto, active.rate),
        },
    };
    play_step(actor, definition, events);
}

/// Applies the timeline entries that the move's latest step has reached.
fn play_step(actor: &mut FighterMut, definition: &Move, events: &mut Vec<Event>) {
    let Some(active) = &mut actor.action.active else { return };
    let (step, now) = (active.step, actor.clock.now);
    active.open = open_windows(definition, step);
    active.swing.take_if(|swing| active.open >> swing.entry & 1 == 0);
    let entries = definition.timeline.entries.iter().enumerate();
    for (index, entry) in entries.filter(|(_, entry)| step.reaches(entry.from)) {
        if entry.strike.is_some() && entry.to.is_some() {
            let spark_delay = Timer::start(now, ticks(QUIET_START));
            active.swing = Some(Swing { entry: index, victims: Default::default(), spark_delay });
        } else if entry.shoot.is_some() || entry.strike.is_some() && active.swing.is_none() {
            active.due |= 1 << index;
        }
        if entry.shoot.is_some() {
            actor.action.firing = Timer::start(now, ticks(FIRING_TAIL));
        }
        if let Some(speed) = entry.leap.or(entry.gravity.filter(|&scale| scale == 0.0)) {
            actor.body.leap(speed);
        }
        if entry.switch_weapon {
            actor.identity.weapon =
                actor.character.moveset_after(actor.identity.weapon, &actor.identity.locked).weapon;
            events.push(Event {
                fighter: actor.id,
                kind: EventKind::WeaponSwitched(actor.identity.weapon),
            });
        }
        if entry.show != Default::default() {
            events.push(Event {
                fighter: actor.id,
                kind: EventKind::Cue { action: active.action, entry: index },
            });
        }
    }
}

pub fn open_windows(definition: &Move, step: Interval) -> u64 {
    let is_open = |entry: &Entry| entry.to.is_some_and(|to| step.is_inside(entry.from, to));
    let entries = definition.timeline.entries.iter().enumerate();
    entries.fold(0, |bits, (index, entry)| bits | u64::from(is_open(entry)) << index)
}
