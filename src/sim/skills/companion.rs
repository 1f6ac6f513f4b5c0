//! A summoned spirit: it keeps by its owner, and casts at the owner's foes and expense.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use serde::Serialize;

use super::{Schedule, request};
use crate::content::Content;
use crate::content::skill::{Companion, Targeting};
use crate::sim::credit::Recipe;
use crate::sim::fighter::Actor;
use crate::sim::sight::{Outlook, Sight};
use crate::sim::{Event, aim};

/// The share of the way to its place that it closes each tick.
const FOLLOW: f32 = 0.09;
/// Ticks before it looks again, after finding nothing to cast.
const RETRY: u32 = 10;

#[derive(Clone, Serialize)]
pub struct Familiar {
    /// The section that summoned it.
    recipe: Recipe,
    pub position: Vec3,
    age: u32,
    /// The age at which it may next cast.
    ready_at: u32,
    turn: usize,
}

impl Familiar {
    pub fn new(recipe: Recipe, position: Vec3, definition: &Companion) -> Self {
        Self { recipe, position, age: 0, ready_at: definition.pause, turn: 0 }
    }

    pub fn definition<'a>(&self, content: &'a Content) -> Option<&'a Companion> {
        self.recipe.section(content)?.companion.as_ref()
    }
}

pub fn tend(actor: &mut Actor, outlook: Outlook, schedule: &mut Schedule, events: &mut Vec<Event>) {
    let Some(mut familiar) = actor.caster.companion.take() else { return };
    let Some(own) = familiar.definition(outlook.content) else { return };
    if !actor.vitals.is_alive() || familiar.age >= own.life {
        return;
    }
    let place = actor.body.now.position + Quat::from_rotation_y(actor.body.now.yaw) * own.offset;
    familiar.position = familiar.position.lerp(place, FOLLOW);
    familiar.age += 1;
    if familiar.age >= familiar.ready_at && !own.casts.is_empty() {
        let skill = outlook.content.skill(own.casts[familiar.turn % own.casts.len()]);
        let me = actor.seen();
        let cast = skill.and_then(|skill| {
            let nearest = || aim::best_foe(&me, me.body.now.yaw, (PI, skill.range), outlook.around);
            let foe = outlook.locked(&me).or_else(nearest)?;
            let sight = match skill.target {
                Targeting::Ground => Sight::at(foe.position),
                _ => Sight::on(foe),
            };
            Some((skill, outlook.validate(&me, &outlook.request(&me, skill, sight), true).ok()?))
        });
        familiar.turn += 1;
        familiar.ready_at = familiar.age + if cast.is_some() { own.pause } else { RETRY };
        if let Some((skill, sight)) = cast {
            let attack = request::accept(actor, skill, sight, events);
            schedule.add(
                actor,
                (skill, attack),
                sight,
                outlook.tick.saturating_add(skill.cast_time),
                true,
            );
        }
    }
    actor.caster.companion = Some(familiar);
}
