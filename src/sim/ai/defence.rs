//! Decides whether and how to defend against a threat.

use serde::{Deserialize, Serialize};

use super::input_synthesis::InputSynthesis;
use super::threats::{Origin, Threat};
use super::{Perception, threats};
use crate::content::character::Defence;
use crate::math::FloatOps;
use crate::math::time::TICK_SECONDS;
use crate::sim::{FighterRef, Sim};

/// The spread of its timing error, as a fraction of its reaction time.
const ERROR: f32 = 0.4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DefenceState {
    /// The last threat that it made a decision about.
    seen: Option<Origin>,
    /// The chosen defence, as an index into the phase's defences.
    pub(super) answer: Option<usize>,
    /// Seconds by which it is going to be early.
    error: f32,
}

impl DefenceState {
    /// Returns whether a defence is planned, so that no attack interrupts it.
    pub fn defend(
        &mut self,
        sim: &Sim,
        perception: &mut Perception,
        hands: &mut InputSynthesis,
    ) -> bool {
        let (me, defences, is_bot) =
            (perception.me, &perception.phase.defences, hands.is_on_buttons());
        let threat =
            (!defences.is_empty()).then(|| threats::next(sim, perception, is_bot)).flatten();
        let Some(threat) = threat else {
            self.answer = None;
            return false;
        };
        if self.seen != Some(threat.origin) {
            self.seen = Some(threat.origin);
            self.answer = choose(perception, &threat, is_bot);
            self.error = (perception.random.f32() - 0.5) * perception.reaction * ERROR;
        }
        let Some(defence) = self.answer.and_then(|answer| defences.get(answer)) else {
            return false;
        };
        let Some(definition) =
            me.moveset.moves.get(defence.action).filter(|own| hands.can_start(own))
        else {
            return false;
        };
        let lead = (defence.lead + self.error).at_least(0.0);
        let is_time = threat.seconds <= lead + hands.delay(definition) as f32 * TICK_SECONDS;
        if is_time
            && (is_bot || may_use(&me, defence))
            && me.is_ready_for(defence.action, definition)
        {
            hands.start(defence.action, definition, None);
            self.answer = None;
        }
        true
    }
}

/// Enemies guard even against what they cannot block, so that such attacks are worth using.
fn choose(perception: &mut Perception, threat: &Threat, is_shrewd: bool) -> Option<usize> {
    let (me, defences) = (perception.me, &perception.phase.defences);
    let chance = |defence: &Defence| {
        let is_guard =
            me.moveset.moves.get(defence.action).is_some_and(|own| {
                own.timeline.entries.iter().any(|entry| entry.guard || entry.parry)
            });
        if is_shrewd && is_guard && (!threat.is_blockable || me.action.is_in_hitstun()) {
            0.0
        } else {
            defence.chance
        }
    };
    let all: f32 = defences.iter().map(|defence| defence.chance).sum();
    let mut roll = perception.random.f32() * defences.iter().map(chance).sum::<f32>() / all;
    defences.iter().position(|defence| {
        roll -= chance(defence);
        roll < 0.0
    })
}

/// The bot presses its buttons regardless, as a player may to roll out of a stagger.
fn may_use(me: &FighterRef, defence: &Defence) -> bool {
    !me.action.is_in_hitstun() && (me.pain.recovery == 0 || defence.while_recovering)
}
