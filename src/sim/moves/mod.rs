//! Starts, advances and ends moves.

pub mod animation;
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub mod preview;
mod selection;
pub mod state;

pub use selection::BlockedReason;

use super::combat::aim::AimContext;
use super::combat::targeting;
use super::input::controls::{BufferedMove, Controls};
use super::movement::modes;
use super::world::fighter::FighterMut;
use super::world::timer::Timer;
use super::{Event, EventKind, Grip, Sim, skills};
use crate::content::Id;
use crate::content::character::Weapon;
use crate::content::moves::{CancelTarget, HitOutcome, Move, TimelineEntry};
use crate::math::time::{Flicks, Interval, ticks};
use crate::sim::world::spatial::SpatialQueries;
use state::{ActiveMove, MoveCause, MoveState, Swing, cooldown_key};

/// Seconds at the start of a swing in which scenery makes no sparks.
const SPARK_DELAY: f32 = 0.1;
/// Seconds after a shot for which the weapon still slows the walk.
const FIRING_SLOW_TIME: f32 = 0.5;
/// Seconds before a held button requests a skill again after it was refused.
const SKILL_RETRY_DELAY: f32 = 0.75;

pub fn run(sim: &mut Sim) {
    let context = AimContext::new(&sim.state, &sim.content, &sim.grid, &sim.collision);
    sim.state.par_for_each::<(MoveState, Controls)>(
        &sim.content,
        &mut sim.report.events,
        |fighter, events| {
            if fighter.clock.is_stopped {
                return;
            }
            let started = fighter.move_state.started;
            // The move of a fighter that is held follows its holder's.
            if !fighter.move_state.grip().is_held() {
                finish(fighter, context, events);
                if fighter.move_state.started == started {
                    advance(fighter, events);
                }
            }
            // A shot that has just been reached is traced before anything can cancel it.
            let is_due = fighter.move_state.active.as_ref().is_some_and(|active| active.due != 0);
            if is_due || !fighter.vitals.is_alive() {
                return;
            }
            if let Some(buffered) = selection::choose(&fighter.as_ref(), context.spatial) {
                start_buffered(fighter, buffered, context, events);
            } else if fighter.controls.intent.movement != [0; 2]
                && fighter.as_ref().playing().is_some_and(|playing| {
                    playing.has_cancel_window(|into| into == CancelTarget::Walk)
                })
            {
                end(fighter, true, events);
            }
        },
    );
}

/// Starts the move that a fighter has chosen, unless its skill is refused.
fn start_buffered(
    fighter: &mut FighterMut,
    buffered: BufferedMove,
    context: AimContext,
    events: &mut Vec<Event>,
) {
    if let Some(controls) = fighter.controls.get_mut() {
        controls.buffered.clear();
    }
    if !try_cast(fighter, buffered.action, context, events) {
        return;
    }
    let cause = if buffered.is_combo { MoveCause::Combo } else { MoveCause::Input };
    start(fighter, buffered.action, cause, context.spatial, events);
    events.extend(
        buffered
            .is_combo
            .then_some(Event { fighter: fighter.id, kind: EventKind::Combo(buffered.action) }),
    );
}

/// Casts the skill of a move that is about to start, if it has one. Returns whether it may start.
fn try_cast(
    fighter: &mut FighterMut,
    id: Id<Move>,
    context: AimContext,
    events: &mut Vec<Event>,
) -> bool {
    let id = fighter.as_ref().replacement_of(id);
    let Some(definition) = fighter.moveset.moves.get(id) else { return false };
    let Some(skill) = &definition.skill else { return true };
    if definition.held_input().is_some() && !fighter.caster.retry_delay.is_finished(context.tick) {
        return false;
    }
    let cast = skills::request_cast(fighter, skill, definition.aim.angle, context, events);
    let Some(caster) = fighter.caster.get_mut() else { return false };
    if cast.is_none() {
        caster.retry_delay = Timer::start(context.tick, ticks(SKILL_RETRY_DELAY));
        return false;
    }
    caster.cast = cast;
    true
}

/// Interrupts whatever is playing. The new move's first frame happens at once.
pub fn start(
    fighter: &mut FighterMut,
    id: Id<Move>,
    cause: MoveCause,
    spatial: SpatialQueries,
    events: &mut Vec<Event>,
) {
    let id = fighter.as_ref().replacement_of(id);
    let Some(definition) = fighter.moveset.moves.get(id) else { return };
    end(fighter, true, events);
    modes::make_way(fighter, (id, definition), cause, events);
    if cause.is_chosen() {
        let cost = fighter.as_ref().stamina_cost(definition.cost);
        fighter.counters.spend_stamina(cost, fighter.id, events);
        if !definition.other_costs.0.is_empty() {
            fighter.move_state.unpaid = Some(id);
        }
    }
    fighter.move_state.started += 1;
    fighter.move_state.latest = Some(id);
    let mut active = ActiveMove {
        action: id,
        serial: fighter.move_state.started,
        cause,
        step: Interval::FIRST,
        open: 0,
        due: 0,
        swing: None,
        outcome: HitOutcome::Miss,
        target: None,
        grip: if definition.pair.is_some() { Grip::Seeking } else { Grip::None },
        start_yaw: fighter.body.now.yaw,
        stretch: 0.0,
        warp: Default::default(),
        rate: if cause.is_chosen() { fighter.identity.traits.action_speed } else { 1.0 },
        cooldown: None,
    };
    targeting::aim_move(fighter, &mut active, definition, spatial);
    fighter.move_state.active = Some(active);
    events.push(Event { fighter: fighter.id, kind: EventKind::MoveStarted(id) });
    play_step(fighter, definition, events);
}

pub fn end(fighter: &mut FighterMut, interrupted: bool, events: &mut Vec<Event>) {
    let Some(ActiveMove { action, cooldown, .. }) = fighter.move_state.active.take() else {
        return;
    };
    if let Some(definition) = fighter.moveset.moves.get(action) {
        let key = cooldown_key(action, definition);
        let cooldown =
            cooldown.unwrap_or_else(|| fighter.as_ref().scaled_cooldown(definition.cooldown));
        fighter.move_state.cooldowns.start(key, fighter.clock.now, cooldown);
    }
    events.push(Event { fighter: fighter.id, kind: EventKind::MoveEnded { action, interrupted } });
}

/// Puts a weapon in the fighter's hand at once. A move that the two weapons do not share ends.
pub fn take_up(fighter: &mut FighterMut, weapon: Option<Id<Weapon>>, events: &mut Vec<Event>) {
    let (old, new) = (fighter.moveset, fighter.character.moveset(weapon));
    if let Some(active) = &mut fighter.move_state.active {
        let [before, after] =
            [old, new].map(|moveset| moveset.moves.get(active.action).map(|found| &found.span));
        if before != after {
            end(fighter, true, events);
        }
    }
    (fighter.identity.weapon, fighter.moveset) = (new.weapon, new);
}

/// Ends a move that has played to its end, and starts the move that follows it, if any.
fn finish(fighter: &mut FighterMut, context: AimContext, events: &mut Vec<Event>) {
    let Some(active) = &fighter.move_state.active else { return };
    let Some(definition) = fighter.moveset.moves.get(active.action) else {
        return end(fighter, true, events);
    };
    let is_over = match definition.held_input() {
        _ if active.cause == MoveCause::Death => false,
        Some(input) if active.cause.is_chosen() => !fighter.controls.history.sustains(input),
        _ if fighter.caster.is_waiting_in(active.serial) => false,
        _ if definition.until_landing => {
            let last_leap = definition.timeline.entries.iter().rfind(|entry| entry.leap.is_some());
            fighter.body.is_grounded && active.step.upto > last_leap.map_or(0, |entry| entry.from)
        }
        _ => active.step.upto >= definition.duration(),
    };
    if is_over {
        let cause = match active.cause {
            MoveCause::Launch => MoveCause::Fall,
            same => same,
        };
        end(fighter, false, events);
        if let Some(next) = definition.then.filter(|&next| try_cast(fighter, next, context, events))
        {
            start(fighter, next, cause, context.spatial, events);
        }
    }
}

fn advance(fighter: &mut FighterMut, events: &mut Vec<Event>) {
    let Some(active) = &mut fighter.move_state.active else { return };
    let Some(definition) = fighter.moveset.moves.get(active.action) else { return };
    let repeats = definition.held_input().is_some() || fighter.caster.is_waiting_in(active.serial);
    let loops = repeats && active.step.upto >= definition.duration();
    let ticks = active.rate * fighter.clock.time.scale();
    active.step = match loops {
        true => {
            Interval { after: Interval::FIRST.after, upto: definition.timeline.advance(0, ticks) }
        }
        false => Interval {
            after: active.step.upto,
            upto: definition.timeline.advance(active.step.upto, ticks),
        },
    };
    play_step(fighter, definition, events);
}

/// Takes a move forward to the clip time that another fighter's has reached.
pub fn follow(fighter: &mut FighterMut, time: Flicks, events: &mut Vec<Event>) {
    let Some(active) = &mut fighter.move_state.active else { return };
    let Some(definition) = fighter.moveset.moves.get(active.action) else { return };
    let (after, upto) = (active.step.upto, time.min(definition.duration()));
    if upto > after {
        active.step = Interval { after, upto };
        fighter.animation.show(active.serial, upto, definition.blend_in);
        play_step(fighter, definition, events);
    }
}

/// Applies the timeline entries that the move's latest step has reached.
fn play_step(fighter: &mut FighterMut, definition: &Move, events: &mut Vec<Event>) {
    let Some(action) = fighter.move_state.active.as_ref().map(|active| active.action) else {
        return;
    };
    let is_plain = fighter.moveset.conditional.is_empty();
    let barred = if is_plain { 0 } else { fighter.move_state.barred_entries(action, definition) };
    let Some(active) = &mut fighter.move_state.active else { return };
    let (step, now) = (active.step, fighter.clock.now);
    active.open = open_windows(definition, step) & !barred;
    active.swing.take_if(|swing| active.open >> swing.entry & 1 == 0);
    let entries = definition.timeline.entries.iter().enumerate();
    for (index, entry) in
        entries.filter(|(index, entry)| step.contains(entry.from) && barred >> index & 1 == 0)
    {
        if entry.strike.is_some() && entry.to.is_some() {
            let spark_delay = Timer::start(now, ticks(SPARK_DELAY));
            active.swing = Some(Swing { entry: index, spark_delay, ..Swing::default() });
        } else if entry.shoot.is_some() || entry.strike.is_some() && active.swing.is_none() {
            active.due |= 1 << index;
        }
        if entry.shoot.is_some() {
            fighter.move_state.firing = Timer::start(now, ticks(FIRING_SLOW_TIME));
        }
        if let Some(speed) = entry.leap.or(entry.gravity.filter(|&scale| scale == 0.0)) {
            fighter.body.leap(speed);
        }
        if entry.switch_weapon {
            fighter.identity.weapon = fighter
                .character
                .moveset_after(fighter.identity.weapon, &fighter.identity.locked)
                .weapon;
            events.push(Event {
                fighter: fighter.id,
                kind: EventKind::WeaponSwitched(fighter.identity.weapon),
            });
        }
        if entry.feedback != Default::default() || entry.actions.is_some() {
            events.push(Event {
                fighter: fighter.id,
                kind: EventKind::Cue {
                    action: active.action,
                    entry: index,
                    has_actions: entry.actions.is_some(),
                },
            });
        }
    }
}

pub fn open_windows(definition: &Move, step: Interval) -> u64 {
    let is_open =
        |entry: &TimelineEntry| entry.to.is_some_and(|to| step.is_window_open(entry.from, to));
    let entries = definition.timeline.entries.iter().enumerate();
    entries.fold(0, |bits, (index, entry)| bits | u64::from(is_open(entry)) << index)
}
