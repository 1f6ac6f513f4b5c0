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
const FOLLOW: f32 = 0.09;
/// Ticks before it looks again, after finding nothing to cast.
const RETRY: u32 = 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct CompanionState {
    /// The section that summoned it.
    recipe: AttackDefinition,
    pub position: Vec3,
    age: u32,
    /// Runs between its casts. Its clock is `age`.
    pause: Timer,
    turn: usize,
}

impl CompanionState {
    pub fn new(recipe: AttackDefinition, position: Vec3, definition: &Companion) -> Self {
        Self { recipe, position, age: 0, pause: Timer::start(0, definition.pause), turn: 0 }
    }

    pub fn definition<'a>(&self, content: &'a Content) -> Option<&'a Companion> {
        self.recipe.section(content)?.companion.as_ref()
    }
}

pub fn tend(
    actor: &mut FighterMut,
    context: AimContext,
    schedule: &mut Schedule,
    events: &mut Vec<Event>,
) {
    let Some(mut companion_state) = actor.caster.companion.take() else { return };
    let Some(own) = companion_state.definition(context.content) else { return };
    if !actor.vitals.is_alive() || companion_state.age >= own.life {
        return;
    }
    let place = actor.body.now.position + Quat::from_rotation_y(actor.body.now.yaw) * own.offset;
    companion_state.position = companion_state.position.lerp(place, FOLLOW);
    companion_state.age += 1;
    if companion_state.pause.is_finished(companion_state.age) && !own.casts.is_empty() {
        let skill = context.content.skill(own.casts[companion_state.turn % own.casts.len()]);
        let me = actor.as_ref();
        let cast = skill.and_then(|skill| {
            let nearest =
                || targeting::best_foe(&me, me.body.now.yaw, PI, skill.range, context.around);
            let foe = context.locked(&me).or_else(nearest)?;
            let sight = match skill.target {
                Targeting::Ground => AimTarget::at(foe.position),
                _ => AimTarget::on(foe),
            };
            Some((skill, context.validate(&me, &context.request(&me, skill, sight), true).ok()?))
        });
        companion_state.turn += 1;
        companion_state.pause =
            Timer::start(companion_state.age, if cast.is_some() { own.pause } else { RETRY });
        if let Some((skill, sight)) = cast {
            let attack = request::accept(actor, skill, sight, events);
            schedule.add(
                actor,
                skill,
                attack,
                sight,
                context.tick.saturating_add(skill.cast_time),
                true,
            );
        }
    }
    actor.caster.companion = Some(companion_state);
}
