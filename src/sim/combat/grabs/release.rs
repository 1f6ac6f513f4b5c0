//! The end of a pair.

use super::{Grip, Pair};
use crate::content::character::ReactionKind;
use crate::content::rulebook::Trigger;
use crate::content::{Content, Id};
use crate::math::{FloatOps, yaw_direction};
use crate::sim::combat::damage::knock_back;
use crate::sim::combat::hit::Hit;
use crate::sim::combat::impacts;
use crate::sim::moves::animation;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, Sim, moves};

/// Metres a second at which an escape pushes the two fighters apart.
const ESCAPE_PUSH: f32 = 3.5;

pub enum Ending {
    /// The holder has let go, perhaps with a hit that throws the victim.
    Released(Option<Box<Hit>>),
    Escaped,
    /// The move of one of them has ended, or they have been pulled apart.
    Interrupted,
}

pub fn free(sim: &mut Sim, content: &Content, pair: Pair, ending: Ending) {
    let Sim { state, grid, collision, report, hits, .. } = sim;
    let (spatial, events) = (SpatialQueries::new(grid, collision), &mut report.events);
    let by = pair.holder.active(&mut state.world).map(|active| {
        active.grip = Grip::None;
        active.action
    });
    let mut away = glam::Vec3::ZERO;
    if let Some(mut holder) = by.and_then(|_| state.fighter_mut(content, pair.holder.id)) {
        away = yaw_direction(holder.body.now.yaw);
        match ending {
            Ending::Released(_) => {}
            Ending::Interrupted => moves::end(&mut holder, true, events),
            Ending::Escaped => {
                holder.body.knockback = -away * ESCAPE_PUSH;
                react(&mut holder, ReactionKind::ShakenOff, MoveCause::Flinch, spatial, events);
            }
        }
    }
    let Some(active) = pair.victim.active(&mut state.world) else { return };
    (active.grip, active.target) = (Grip::None, None);
    let Some(mut victim) = state.fighter_mut(content, pair.victim.id) else { return };
    // What it pressed to get free was not meant for moves.
    victim.controls.get_mut().into_iter().for_each(|controls| controls.buffered.clear());
    let trigger =
        if matches!(ending, Ending::Escaped) { Trigger::Escaped } else { Trigger::Released };
    let event = Event::of_rule(victim.id, trigger, by.unwrap_or(Id::NONE), 0.0);
    events.push(event.with_other(pair.holder.id));
    let has_clip_left = victim
        .as_ref()
        .playing()
        .is_some_and(|playing| playing.active.step.upto < playing.definition.duration());
    match (ending, victim.vitals.is_alive()) {
        (Ending::Released(hit), true) => hits.extend(hit.map(|hit| *hit)),
        (Ending::Interrupted, true) => moves::end(&mut victim, true, events),
        (Ending::Escaped, _) => {
            victim.body.knockback = away * ESCAPE_PUSH;
            react(&mut victim, ReactionKind::BreakFree, MoveCause::Circumstance, spatial, events);
        }
        // It has died in the hold, and the rest of its clip is its death.
        (Ending::Released(None), false) if has_clip_left => {
            victim.move_state.active.iter_mut().for_each(|active| active.cause = MoveCause::Death);
        }
        (ending, false) => {
            react(&mut victim, ReactionKind::Death, MoveCause::Death, spatial, events);
            // The dead take no hits, but are thrown all the same.
            if let Ending::Released(Some(hit)) = ending {
                knock_back(&mut victim, &hit, 1.0);
                victim.body.leap(hit.damage.launch.at_least(hit.damage.lift));
                impacts::watch(&mut state.flung, &hit);
            }
        }
    }
}

/// With no move for the reaction, the running one just ends.
fn react(
    fighter: &mut FighterMut,
    kind: ReactionKind,
    cause: MoveCause,
    spatial: SpatialQueries,
    events: &mut Vec<Event>,
) {
    match fighter.moveset.reactions.move_for(kind) {
        Some(action) => moves::start(fighter, action, cause, spatial, events),
        None => moves::end(fighter, true, events),
    }
    animation::advance_layers(fighter);
}
