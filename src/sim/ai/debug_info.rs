//! What an AI has decided, for the debugger.

use super::Brain;
use crate::content::Id;
use crate::content::moves::Move;
use crate::sim::{FighterId, FighterRef, Sim};

pub struct AiDebugInfo {
    pub target: Option<FighterId>,
    /// Counted from 0.
    pub phase: usize,
    pub decision: String,
    /// Ticks until it will pick each attack again.
    pub cooldowns: Vec<(Id<Move>, u32)>,
}

impl Sim {
    /// `None` for a fighter with no brain.
    pub fn ai_debug_info(&self, me: &FighterRef) -> Option<AiDebugInfo> {
        let brain = self.state.world.get::<&Brain>(me.id.entity).ok()?;
        let (tick, content) = (self.tick(), &self.content);
        let (phase, tactics) = me.character.behaviour.phase(me.vitals.fraction());
        let defence = brain.defence.answer.and_then(|answer| tactics.defences.get(answer));
        let rest = brain.offence.rest.remaining(tick);
        let decision = match (defence, &brain.offence.plan) {
            _ if !me.vitals.is_alive() => "Dead".into(),
            _ if me.action.is_in_hitstun() => "Reeling".into(),
            (Some(defence), _) => {
                format!("Answering a threat with {}", content.name(defence.action))
            }
            _ if brain.target.is_none() => "Has noticed nobody".into(),
            (_, Some(plan)) if plan.is_started => {
                format!("Attacking with {}", content.name(plan.action))
            }
            (_, Some(plan)) => {
                format!("Closing to {:.1} m for {}", plan.range, content.name(plan.action))
            }
            _ if me.pain.recovery > 0 => format!("Only defending, for {} ticks", me.pain.recovery),
            _ if rest > 0 => format!("Resting for {rest} ticks"),
            _ => "Waiting for its turn, or for an attack that suits".into(),
        };
        let cooldowns = brain.offence.cooldowns.running(tick).collect();
        Some(AiDebugInfo { target: brain.target, phase, decision, cooldowns })
    }
}
