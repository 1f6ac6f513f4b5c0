//! A summoned companion. It follows its owner, and spends the owner's mana to cast at the owner's
//! foes.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Schedule, request};
use crate::content::Content;
use crate::content::skill::{Companion, Targeting};
use crate::sim::Event;
use crate::sim::combat::aim::{AimContext, AimTarget};
use crate::sim::combat::attack::AttackDefinition;
use crate::sim::combat::targeting;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::timer::Timer;

/// The fraction of the distance to its position beside the owner that it covers each tick.
const FOLLOW_FRACTION: f32 = 0.09;
/// Ticks before it looks again, after finding nothing to cast.
const RETRY_TICKS: u32 = 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct CompanionState {
    /// The section that summoned it.
    attack_definition: AttackDefinition,
    pub position: Vec3,
    age: u32,
    /// Runs between its casts. Its clock is `age`.
    pause: Timer,
    turn: usize,
}

impl CompanionState {
    pub fn new(
        attack_definition: AttackDefinition,
        position: Vec3,
        definition: &Companion,
    ) -> Self {
        Self {
            attack_definition,
            position,
            age: 0,
            pause: Timer::start(0, definition.pause),
            turn: 0,
        }
    }

    pub fn definition<'a>(&self, content: &'a Content) -> Option<&'a Companion> {
        self.attack_definition.section(content)?.companion.as_ref()
    }
}

/// `None` if the fighter has no companion, or no longer has one.
pub fn update(
    fighter: &mut FighterMut,
    context: AimContext,
    schedule: &mut Schedule,
    events: &mut Vec<Event>,
) -> Option<()> {
    let mut companion_state = fighter.caster.get_mut()?.companion.take()?;
    let definition = companion_state.definition(context.content)?;
    if !fighter.vitals.is_alive() || companion_state.age >= definition.life {
        return None;
    }
    let goal =
        fighter.body.now.position + Quat::from_rotation_y(fighter.body.now.yaw) * definition.offset;
    companion_state.position = companion_state.position.lerp(goal, FOLLOW_FRACTION);
    companion_state.age += 1;
    if companion_state.pause.is_finished(companion_state.age) && !definition.casts.is_empty() {
        let skill =
            context.content.skill(definition.casts[companion_state.turn % definition.casts.len()]);
        let fighter_ref = fighter.as_ref();
        let cast = skill.and_then(|skill| {
            let nearest = || {
                targeting::best_foe(
                    &fighter_ref,
                    fighter_ref.body.now.yaw,
                    PI,
                    skill.range,
                    context.spatial,
                )
            };
            let foe = context.locked(&fighter_ref).or_else(nearest)?;
            let aim = match skill.target {
                Targeting::Ground => AimTarget::at(foe.position),
                _ => AimTarget::on(foe),
            };
            Some((
                skill,
                context
                    .validate(&fighter_ref, &context.request(&fighter_ref, skill, aim), true)
                    .ok()?,
            ))
        });
        companion_state.turn += 1;
        companion_state.pause = Timer::start(
            companion_state.age,
            if cast.is_some() { definition.pause } else { RETRY_TICKS },
        );
        if let Some((skill, aim)) = cast {
            let attack = request::accept(fighter, skill, aim, events)?;
            schedule.add(
                fighter,
                skill,
                attack,
                aim,
                context.tick.saturating_add(skill.cast_time),
                true,
            );
        }
    }
    fighter.caster.get_mut()?.companion = Some(companion_state);
    Some(())
}
