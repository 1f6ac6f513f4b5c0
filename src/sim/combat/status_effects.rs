//! What a hit leaves behind: damage over time, and slows.

use serde::{Deserialize, Serialize};

use super::attack::Instigator;
use super::hit::{Hit, HitGeometry};
use crate::content::Id;
use crate::content::character::Resist;
use crate::content::damage::{Damage, Element};
use crate::content::fx::Script;
use crate::sim::Sim;

/// The maximum number of effects of each kind. A further one replaces the oldest.
const MAX_PER_KIND: usize = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StatusEffects {
    pub damage_over_time: Vec<DamageOverTime>,
    pub slows: Vec<Slow>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DamageOverTime {
    instigator: Instigator,
    pub element: Element,
    /// Health still to be lost. Each part takes a whole number, so fractions are carried here.
    pub remaining: f32,
    pub parts: u16,
    interval: u32,
    pub wait: u32,
    fx: Option<Id<Script>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Slow {
    pub strength: f32,
    pub ticks: u32,
    fx: Option<Id<Script>>,
}

impl StatusEffects {
    pub fn add_from_hit(&mut self, hit: &Hit, resist: &Resist) {
        let (Damage { element, over_time, slow, .. }, fraction) = (hit.damage, hit.falloff.effects);
        if let Some(definition) = over_time {
            let total = definition.total * (1.0 - resist.against(element)) * fraction;
            let (parts, interval, fx) = (definition.parts, definition.interval, definition.fx);
            let effect = DamageOverTime {
                // No cast message reports its parts.
                instigator: Instigator { attack: None, ..hit.instigator },
                element,
                remaining: total,
                parts,
                interval,
                wait: interval,
                fx,
            };
            push(&mut self.damage_over_time, (total > 0.0).then_some(effect));
        }
        let slowing = slow.map(|definition| Slow {
            strength: definition.strength * fraction,
            ticks: definition.ticks,
            fx: definition.fx,
        });
        push(&mut self.slows, slowing.filter(|definition| definition.strength > 0.0));
    }

    /// The fraction of its speed that the fighter keeps.
    pub fn speed_scale(&self, resist: &Resist) -> f32 {
        let left: f32 = self.slows.iter().map(|slow| 1.0 - slow.strength).product();
        left + (1.0 - left) * resist.slow.0
    }

    pub fn damage_over_time_effects(&self) -> impl Iterator<Item = Option<Id<Script>>> {
        self.damage_over_time.iter().map(|effect| effect.fx)
    }

    pub fn slow_effects(&self) -> impl Iterator<Item = Option<Id<Script>>> {
        self.slows.iter().map(|slow| slow.fx)
    }
}

fn push<T>(all: &mut Vec<T>, new: Option<T>) {
    all.extend(new);
    all.drain(..all.len().saturating_sub(MAX_PER_KIND));
}

pub fn run(sim: &mut Sim) {
    let has_effects =
        |effects: &StatusEffects| !effects.damage_over_time.is_empty() || !effects.slows.is_empty();
    sim.state.for_each_where(&sim.content, has_effects, |fighter| {
        if !fighter.vitals.is_alive() {
            *fighter.status_effects = StatusEffects::default();
        }
        fighter.status_effects.slows.retain_mut(|slow| {
            slow.ticks = slow.ticks.saturating_sub(1);
            slow.ticks > 0
        });
        let chest = fighter.as_ref().chest();
        fighter.status_effects.damage_over_time.retain_mut(|effect| {
            effect.wait -= 1;
            if effect.wait > 0 {
                return true;
            }
            let amount = (effect.remaining / f32::from(effect.parts)).round();
            (effect.remaining, effect.parts, effect.wait) =
                (effect.remaining - amount, effect.parts - 1, effect.interval);
            let damage = Damage {
                amount,
                element: effect.element,
                melee: false,
                unblockable: true,
                ..Damage::default()
            };
            let geometry = HitGeometry { point: chest, ..HitGeometry::default() };
            let hit = Hit {
                is_over_time: true,
                ..Hit::new(effect.instigator, fighter.id, damage, geometry)
            };
            sim.hits.extend((amount > 0.0).then_some(hit));
            effect.parts > 0
        });
    });
}
