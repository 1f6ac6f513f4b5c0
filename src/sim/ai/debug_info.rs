//! What an AI has decided, for the debugger.

use glam::Vec3;

use super::{Brain, Orders};
use crate::content::Id;
use crate::content::level::Patrol;
use crate::content::moves::Move;
use crate::sim::{FighterId, FighterRef, Sim};

/// What an AI is doing. Each `action` is the name of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AiDecision<'a> {
    Dead,
    InHitstun,
    Defending {
        action: &'a str,
    },
    NoTarget,
    Attacking {
        action: &'a str,
    },
    /// It is closing to `range` metres for an attack.
    Approaching {
        action: &'a str,
        range: f32,
    },
    /// After a flinch, it only defends.
    Recovering {
        ticks: u32,
    },
    Resting {
        ticks: u32,
    },
    /// It has no attack token, or no attack that it can use.
    Waiting,
}

pub struct AiDebugInfo<'a> {
    pub target: Option<FighterId>,
    /// Counted from 0.
    pub phase: usize,
    pub decision: AiDecision<'a>,
    /// Ticks until it will pick each attack again.
    pub cooldowns: Vec<(Id<Move>, u32)>,
    /// The corners of the path that it is following, in order.
    pub route: Vec<Vec3>,
}

pub struct WatchDebugInfo<'a> {
    /// Its patrol, and the index of the point that it is going to or waiting at.
    pub patrol: Option<(&'a Patrol, usize)>,
    pub last_known_place: Option<Vec3>,
    pub leader: Option<FighterId>,
}

impl Sim {
    /// `None` for a fighter that has no `awareness`, patrol or leader.
    pub fn watch_debug_info(&self, fighter: &FighterRef) -> Option<WatchDebugInfo<'_>> {
        let brain = self.state.world.get::<&Brain>(fighter.id.entity).ok()?;
        let (watch, patrol) = (brain.watch.as_ref()?, Orders::of(self, fighter)?.patrol);
        Some(WatchDebugInfo {
            patrol: patrol.map(|patrol| (patrol, patrol.end_of(watch.patrol_leg()))),
            last_known_place: watch.last_known_place(),
            leader: watch.leader(),
        })
    }

    /// `None` for a fighter with no brain.
    pub fn ai_debug_info(&self, fighter: &FighterRef) -> Option<AiDebugInfo<'_>> {
        let brain = self.state.world.get::<&Brain>(fighter.id.entity).ok()?;
        let (tick, content) = (self.tick(), &self.content);
        let (phase, tactics) = fighter.character.behaviour.phase(fighter.vitals.fraction());
        let defence = brain.defence.chosen.and_then(|chosen| tactics.defences.get(chosen));
        let rest = brain.offence.rest.remaining(fighter.clock.scaled_tick(tick));
        let decision = match (defence, &brain.offence.plan) {
            _ if !fighter.vitals.is_alive() => AiDecision::Dead,
            _ if fighter.move_state.is_in_hitstun() => AiDecision::InHitstun,
            (Some(defence), _) => AiDecision::Defending { action: content.name(defence.action) },
            _ if brain.target.is_none() => AiDecision::NoTarget,
            (_, Some(plan)) if plan.is_started => {
                AiDecision::Attacking { action: content.name(plan.action) }
            }
            (_, Some(plan)) => {
                AiDecision::Approaching { action: content.name(plan.action), range: plan.range }
            }
            _ if fighter.pain.recovery > 0 => {
                AiDecision::Recovering { ticks: fighter.pain.recovery }
            }
            _ if rest > 0 => AiDecision::Resting { ticks: rest },
            _ => AiDecision::Waiting,
        };
        let cooldowns = brain.offence.cooldowns.running(fighter.clock.scaled_tick(tick)).collect();
        let route = brain.steering.route.corners(tick).collect();
        Some(AiDebugInfo { target: brain.target, phase, decision, cooldowns, route })
    }
}
