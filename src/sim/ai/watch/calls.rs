//! Calling allies to a fight.

use serde::{Deserialize, Serialize};

use super::Watch;
use super::requests::Request;
use crate::content::Id;
use crate::content::character::{AlertState, Awareness};
use crate::content::rulebook::Trigger;
use crate::sim::ai::Perception;
use crate::sim::ai::input_synthesis::InputSynthesis;
use crate::sim::ai::offence::is_free;
use crate::sim::world::timer::Timer;
use crate::sim::{Event, FighterId, Sim};

/// Ticks from the start of a call until it is heard. A flinch in that time makes it start again.
const BREATH: u32 = 36;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Call {
    #[default]
    Idle,
    /// It will call as soon as it is free to.
    Due,
    Rising(Timer),
    /// It has called in this fight, or has heard another call.
    Done,
}

impl Call {
    pub(super) fn prepare(&mut self, awareness: &Awareness) {
        if *self == Self::Idle && awareness.call > 0.0 {
            *self = Self::Due;
        }
    }

    /// Returns whether the call keeps it from attacking.
    pub(super) fn advance(
        &mut self,
        perception: &mut Perception,
        input: &mut InputSynthesis,
        now: u32,
        foe: FighterId,
    ) -> bool {
        let (fighter, action) = (perception.fighter, perception.awareness().call_move);
        let action = action.and_then(|id| Some((id, fighter.moveset.moves.get(id)?)));
        match *self {
            Self::Idle | Self::Done => return false,
            _ if fighter.move_state.is_in_hitstun() => *self = Self::Due,
            Self::Due if action.is_none() || is_free(&fighter, input) => {
                action.inspect(|&(id, definition)| input.start(id, definition, None));
                *self = Self::Rising(Timer::start(now, BREATH));
            }
            Self::Rising(breath) if breath.is_finished(now) => {
                perception.requests.watch.push(fighter.id, Request::Call(foe));
            }
            _ => {}
        }
        action.is_some()
    }
}

/// Sets the caller's faction on its foe. Those that hear do not pass the call on. `None` if the
/// caller has just heard one itself.
pub(super) fn sound(sim: &mut Sim, id: FighterId, foe: FighterId) -> Option<()> {
    let Sim { state, content, grid, report, .. } = sim;
    let (tick, caller) = (state.tick, state.fighter_mut(content, id)?);
    let (position, faction) = (caller.body.now.position, caller.identity.faction);
    let range = caller.character.behaviour.awareness.call;
    let watch = caller.brain?.watch.as_mut().filter(|watch| watch.call != Call::Done)?;
    watch.call = Call::Done;
    let (place, mut answers) = (watch.place, 0.0);
    for proxy in grid.within(position, range) {
        let is_ally = proxy.is_alive && proxy.faction == faction && !proxy.is_prop;
        if !is_ally || proxy.position.distance(position) > range {
            continue;
        }
        let Some(mut ally) = state.fighter_mut(content, proxy.id) else { continue };
        let Some(brain) = ally.brain.take() else { continue };
        let awareness = &ally.character.behaviour.awareness;
        if !awareness.is_simple {
            let watch = brain.watch.get_or_insert_with(|| Watch::new(&ally.as_ref()));
            if brain.target.is_none() {
                // It learns only where the caller last sensed the foe.
                watch.remember(awareness, foe, place);
                watch.enter(AlertState::Fighting);
            }
            watch.call = Call::Done;
        }
        if brain.target.is_none() {
            brain.hunt(Some(foe), tick);
            answers += 1.0;
        }
    }
    let event = Event::of_rule(id, Trigger::CalledOut, Id::<()>::NONE, answers);
    report.events.push(event.with_other(foe));
    Some(())
}
