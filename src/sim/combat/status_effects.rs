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
    pub owed: f32,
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
    pub fn suffer(&mut self, hit: &Hit, resist: &Resist) {
        let (Damage { element, over_time, slow, .. }, share) = (hit.damage, hit.falloff.effects);
        if let Some(own) = over_time {
            let owed = own.total * (1.0 - resist.to(element)) * share;
            let (parts, interval, fx) = (own.parts, own.interval, own.fx);
            let wound = DamageOverTime {
                // No cast message reports its parts.
                instigator: Instigator { attack: None, ..hit.instigator },
                element,
                owed,
                parts,
                interval,
                wait: interval,
                fx,
            };
            push(&mut self.damage_over_time, (owed > 0.0).then_some(wound));
        }
        let slowing =
            slow.map(|own| Slow { strength: own.strength * share, ticks: own.ticks, fx: own.fx });
        push(&mut self.slows, slowing.filter(|own| own.strength > 0.0));
    }

    /// The fraction of its speed that the fighter keeps.
    pub fn pace(&self, resist: &Resist) -> f32 {
        let left: f32 = self.slows.iter().map(|slow| 1.0 - slow.strength).product();
        left + (1.0 - left) * resist.slow.0
    }

    pub fn wound_effects(&self) -> impl Iterator<Item = Option<Id<Script>>> {
        self.damage_over_time.iter().map(|wound| wound.fx)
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
    let is_afflicted =
        |own: &StatusEffects| !own.damage_over_time.is_empty() || !own.slows.is_empty();
    sim.state.for_each_where(&sim.content, is_afflicted, |actor| {
        if !actor.vitals.is_alive() {
            *actor.status_effects = StatusEffects::default();
        }
        actor.status_effects.slows.retain_mut(|slow| {
            slow.ticks = slow.ticks.saturating_sub(1);
            slow.ticks > 0
        });
        let chest = actor.as_ref().chest();
        actor.status_effects.damage_over_time.retain_mut(|wound| {
            wound.wait -= 1;
            if wound.wait > 0 {
                return true;
            }
            let amount = (wound.owed / f32::from(wound.parts)).round();
            (wound.owed, wound.parts, wound.wait) =
                (wound.owed - amount, wound.parts - 1, wound.interval);
            let damage = Damage {
                amount,
                element: wound.element,
                melee: false,
                unblockable: true,
                ..Damage::default()
            };
            let geometry = HitGeometry { point: chest, ..HitGeometry::default() };
            let hit = Hit {
                is_over_time: true,
                ..Hit::new(wound.instigator, actor.id, damage, geometry)
            };
            sim.hits.extend((amount > 0.0).then_some(hit));
            wound.parts > 0
        });
    });
}
