//! Starts, advances and ends moves.

use super::action::{Active, Cause, Swing, cooldown_key};
use super::aim::{self, Surroundings};
use super::controls::Wish;
use super::fighter::Actor;
use super::prefetch::prefetch_beyond;
use super::sight::Outlook;
use super::{Event, Sim, What, selection, skills};
use crate::anim::time::{Step, ticks};
use crate::content::Id;
use crate::content::moves::{Entry, Exit, Move, Outcome};

/// Seconds at the start of a swing in which scenery makes no sparks.
const QUIET_START: f32 = 0.1;
/// Seconds after a shot for which the weapon still slows the walk.
const FIRING_TAIL: f32 = 0.5;
/// Seconds before a held button asks again for a skill that was refused.
const ASKING_AGAIN: f32 = 0.75;

pub fn run(sim: &mut Sim) {
    let outlook = Outlook::new(&sim.state, &sim.content, &sim.grid);
    sim.state.all(&sim.content, &mut sim.report.events, |actor, events| {
        prefetch_beyond(actor.action);
        prefetch_beyond(actor.controls);
        if actor.clock.is_stopped {
            return;
        }
        let started = actor.action.started;
        finish(actor, outlook, events);
        if actor.action.started == started {
            advance(actor, events);
        }
        // A shot that has just been reached is traced before anything can cancel it.
        let is_due = actor.action.active.as_ref().is_some_and(|active| active.due != 0);
        if is_due || !actor.vitals.is_alive() {
            return;
        }
        if let Some(wish) = selection::choose(&actor.seen(), outlook.around) {
            grant(actor, wish, outlook, events);
        } else if actor.controls.intent.movement != [0; 2]
            && actor
                .seen()
                .playing()
                .is_some_and(|playing| playing.has_exit(|exit| exit == Exit::Walk))
        {
            end(actor, true, events);
        }
    });
}

/// Starts the move that a fighter has chosen, unless its skill is refused.
fn grant(actor: &mut Actor, wish: Wish, outlook: Outlook, events: &mut Vec<Event>) {
    actor.controls.waiting.clear();
    if !is_cast(actor, wish.action, outlook, events) {
        return;
    }
    let cause = if wish.is_combo { Cause::Combo } else { Cause::Input };
    start(actor, wish.action, cause, outlook.around, events);
    events
        .extend(wish.is_combo.then_some(Event { who: actor.who, what: What::Combo(wish.action) }));
}

/// Casts the skill of a move that is about to start, if it has one. Returns whether it may start.
fn is_cast(actor: &mut Actor, id: Id<Move>, outlook: Outlook, events: &mut Vec<Event>) -> bool {
    let Some(definition) = actor.stance.moves.get(id) else { return false };
    let Some(skill) = &definition.skill else { return true };
    if definition.held_input().is_some() && outlook.tick < actor.caster.quiet_until {
        return false;
    }
    let Some(cast) = skills::ask(actor, skill, definition.aim.angle, outlook, events) else {
        actor.caster.quiet_until = outlook.tick + ticks(ASKING_AGAIN);
        return false;
    };
    actor.caster.cast = Some(cast);
    true
}

/// Interrupts whatever is playing. The new move's first frame happens at once.
pub fn start(
    actor: &mut Actor,
    id: Id<Move>,
    cause: Cause,
    around: Surroundings,
    events: &mut Vec<Event>,
) {
    let Some(definition) = actor.stance.moves.get(id) else { return };
    end(actor, true, events);
    if cause.is_chosen() {
        actor.vitals.spend(definition.cost);
    }
    actor.action.started += 1;
    actor.action.latest = Some(id);
    let mut active = Active {
        action: id,
        serial: actor.action.started,
        cause,
        step: Step::FIRST,
        open: 0,
        due: 0,
        swing: None,
        outcome: Outcome::Miss,
        target: None,
        course: actor.body.now.yaw,
        stretch: 0.0,
        rate: 1.0,
    };
    aim::set_out(actor, &mut active, definition, around);
    actor.action.active = Some(active);
    events.push(Event { who: actor.who, what: What::MoveStarted(id) });
    play_step(actor, definition, events);
}

pub fn end(actor: &mut Actor, interrupted: bool, events: &mut Vec<Event>) {
    let Some(Active { action, .. }) = actor.action.active.take() else { return };
    let now = actor.clock.now;
    actor.action.cooldowns.retain(|(_, until)| *until > now);
    if let Some(definition) = actor.stance.moves.get(action).filter(|own| own.cooldown > 0) {
        let key = cooldown_key(action, definition);
        actor.action.cooldowns.retain(|(other, _)| *other != key);
        actor.action.cooldowns.push((key, now + definition.cooldown));
    }
    events.push(Event { who: actor.who, what: What::MoveEnded { action, interrupted } });
}

/// Ends a move that has run its course, and starts whatever it leads to.
fn finish(actor: &mut Actor, outlook: Outlook, events: &mut Vec<Event>) {
    let Some(active) = &actor.action.active else { return };
    let Some(definition) = actor.stance.moves.get(active.action) else {
        return end(actor, true, events);
    };
    let is_over = match definition.held_input() {
        _ if active.cause == Cause::Death => false,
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
            Cause::Launch => Cause::Fall,
            same => same,
        };
        end(actor, false, events);
        if let Some(next) = definition.then.filter(|&next| is_cast(actor, next, outlook, events)) {
            start(actor, next, cause, outlook.around, events);
        }
    }
}

fn advance(actor: &mut Actor, events: &mut Vec<Event>) {
    let Some(active) = &mut actor.action.active else { return };
    let Some(definition) = actor.stance.moves.get(active.action) else { return };
    let repeats = definition.held_input().is_some() || actor.caster.is_waiting_in(active.serial);
    let laps = repeats && active.step.upto >= definition.duration();
    active.step = match laps {
        true => {
            Step { after: Step::FIRST.after, upto: definition.timeline.advance(0, active.rate) }
        }
        false => Step {
            after: active.step.upto,
            upto: definition.timeline.advance(active.step.upto, active.rate),
        },
    };
    play_step(actor, definition, events);
}

/// Does all that the timeline holds for the move's latest step.
fn play_step(actor: &mut Actor, definition: &Move, events: &mut Vec<Event>) {
    let Some(active) = &mut actor.action.active else { return };
    let (step, now) = (active.step, actor.clock.now);
    active.open = open_windows(definition, step);
    active.swing.take_if(|swing| active.open >> swing.entry & 1 == 0);
    let entries = definition.timeline.entries.iter().enumerate();
    for (index, entry) in entries.filter(|(_, entry)| step.reaches(entry.from)) {
        if entry.strike.is_some() && entry.to.is_some() {
            let quiet_until = now + ticks(QUIET_START);
            active.swing = Some(Swing { entry: index, victims: Default::default(), quiet_until });
        } else if entry.shoot.is_some() || entry.strike.is_some() && active.swing.is_none() {
            active.due |= 1 << index;
        }
        if entry.shoot.is_some() {
            actor.action.firing_until = now + ticks(FIRING_TAIL);
        }
        if let Some(speed) = entry.leap.or(entry.gravity.filter(|&scale| scale == 0.0)) {
            actor.body.leap(speed);
        }
        if entry.switch_weapon {
            actor.fighter.weapon =
                actor.character.stance_after(actor.fighter.weapon, &actor.fighter.withheld).weapon;
            events.push(Event { who: actor.who, what: What::WeaponSwitched(actor.fighter.weapon) });
        }
        if entry.show != Default::default() {
            events.push(Event {
                who: actor.who,
                what: What::Cue { action: active.action, entry: index },
            });
        }
    }
}

pub fn open_windows(definition: &Move, step: Step) -> u64 {
    let is_open = |entry: &Entry| entry.to.is_some_and(|to| step.is_inside(entry.from, to));
    let entries = definition.timeline.entries.iter().enumerate();
    entries.fold(0, |bits, (index, entry)| bits | u64::from(is_open(entry)) << index)
}
