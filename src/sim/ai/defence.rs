//! Decides whether and how to defend against a threat.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::footing::travel;
use super::input_synthesis::InputSynthesis;
use super::threats::{Threat, ThreatOrigin};
use super::{Perception, threats};
use crate::content::character::AiDefence;
use crate::content::input::Buttons;
use crate::content::moves::StartFacing;
use crate::math::FloatOps;
use crate::math::time::{TICK_SECONDS, ticks};
use crate::sim::FighterRef;
use crate::sim::world::timer::Timer;

/// The spread of its timing error, as a fraction of its reaction time.
const TIMING_ERROR: f32 = 0.4;
/// The ticks for which it steers a dodge, which may wait in the input buffer.
const DODGE_STEERING_TICKS: u32 = 12;
/// The presses a second that a person can keep up.
const HUMAN_STRUGGLE: f32 = 6.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DefenceState {
    /// The last threat that it made a decision about.
    last_threat: Option<ThreatOrigin>,
    /// The chosen defence, as an index into the phase's defences.
    pub(super) chosen: Option<usize>,
    /// Its timing error in seconds. If it is positive, the defence comes early.
    error: f32,
    /// The length of the dodge that it is entering, and the time until that starts.
    dodge: (f32, Timer),
}

impl DefenceState {
    /// Returns whether a defence is planned, so that no attack interrupts it.
    pub fn defend(&mut self, perception: &mut Perception, synthesis: &mut InputSynthesis) -> bool {
        let (fighter, defences, is_bot) =
            (perception.fighter, &perception.phase.defences, synthesis.uses_buttons());
        let threat = (!defences.is_empty()).then(|| threats::next(perception, is_bot)).flatten();
        let Some(threat) = threat else {
            self.chosen = None;
            return false;
        };
        if self.last_threat != Some(threat.origin) {
            self.last_threat = Some(threat.origin);
            self.chosen = choose(perception, &threat, is_bot);
            self.error = (perception.random.f32() - 0.5) * perception.reaction * TIMING_ERROR;
        }
        let Some(defence) = self.chosen.and_then(|chosen| defences.get(chosen)) else {
            return false;
        };
        let Some(definition) = fighter
            .moveset
            .moves
            .get(defence.action)
            .filter(|definition| synthesis.can_start(definition))
        else {
            return false;
        };
        let lead = (defence.lead + self.error).at_least(0.0);
        let is_time = threat.seconds <= lead + synthesis.delay(definition) as f32 * TICK_SECONDS;
        if is_time
            && (is_bot || may_use(&fighter, defence))
            && perception.may_use(defence.action, definition, defence.condition.as_ref(), None)
        {
            synthesis.start(defence.action, definition, None);
            if definition.face == StartFacing::Stick {
                self.dodge = (
                    travel(definition).length(),
                    Timer::start(
                        perception.tick,
                        synthesis.delay(definition) + DODGE_STEERING_TICKS,
                    ),
                );
            }
            self.chosen = None;
        }
        true
    }

    /// The length of a dodge that is about to start, and that will go the way that it steers.
    pub fn coming_dodge(&self, tick: u32) -> Option<f32> {
        (!self.dodge.1.is_finished(tick)).then_some(self.dodge.0)
    }
}

/// Presses buttons to get out of a hold, once it has had time to react.
pub fn struggle(perception: &Perception, synthesis: &mut InputSynthesis) {
    let least = if synthesis.uses_buttons() { HUMAN_STRUGGLE } else { 0.0 };
    let rate = perception.fighter.character.behaviour.struggle.at_least(least);
    // A button must come up between presses.
    let is_due = rate > 0.0 && perception.tick.is_multiple_of(ticks(1.0 / rate).max(2));
    if is_due && perception.observed_move(perception.fighter.id).is_some() {
        synthesis.tap(Buttons::PRIMARY);
    }
}

/// Enemies guard even against what they cannot block, so that such attacks are worth using. The
/// bot does not, and nor does it step back over a ledge.
fn choose(perception: &mut Perception, threat: &Threat, is_bot: bool) -> Option<usize> {
    let (fighter, defences) = (perception.fighter, &perception.phase.defences);
    let chance = |defence: &AiDefence| {
        let is_guard = fighter.moveset.moves.get(defence.action).is_some_and(|definition| {
            definition.timeline.entries.iter().any(|entry| entry.guard || entry.parry)
        });
        let is_futile = is_guard && (!threat.is_blockable || fighter.move_state.is_in_hitstun());
        let risks_fall = || {
            let unsteered = fighter
                .moveset
                .moves
                .get(defence.action)
                .filter(|definition| definition.face != StartFacing::Stick);
            unsteered.is_some_and(|definition| {
                perception.leads_to_drop(travel(definition).rotate_y(fighter.body.now.yaw))
            })
        };
        if is_bot && (is_futile || risks_fall()) { 0.0 } else { defence.chance }
    };
    let all: f32 = defences.iter().map(|defence| defence.chance).sum();
    let chances: SmallVec<[f32; 8]> = defences.iter().map(chance).collect();
    let mut roll = perception.random.f32() * chances.iter().sum::<f32>() / all;
    chances.iter().position(|chance| {
        roll -= chance;
        roll < 0.0
    })
}

/// The bot presses its buttons regardless, as a player may to roll out of a stagger.
fn may_use(fighter: &FighterRef, defence: &AiDefence) -> bool {
    !fighter.move_state.is_in_hitstun() && (fighter.pain.recovery == 0 || defence.while_recovering)
}
