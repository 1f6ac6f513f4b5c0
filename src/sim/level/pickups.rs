//! What the dead drop, and what the player picks up.

use glam::Vec3;

use crate::content::Id;
use crate::content::level::{Ability, Pickup};
use crate::math::FloatOps;
use crate::sim::{Event, Seen, Sim, What};

/// Metres that a drop may fall. From higher up it is lost.
const DEEPEST_DROP: f32 = 8.0;

pub fn run(sim: &mut Sim) {
    drop_loot(sim);
    let (content, tick, player) = (sim.content.clone(), sim.tick(), sim.player());
    let mut pickups = std::mem::take(&mut sim.state.progress.pickups);
    pickups.retain(|lying| {
        let Some(pickup) = content.pickups.get(lying.kind) else { return false };
        let is_taken = sim.with_roster(|roster| {
            roster.get(player).is_some_and(|me| {
                me.body.now.position.distance(lying.position) <= pickup.radius
                    && (me.wants(pickup) || me.vitals.is_alive() && is_awaited(sim, lying.kind))
            })
        });
        if let Some(me) = sim.state.actor(&content, player).filter(|_| is_taken) {
            me.vitals.heal(pickup.health);
            me.caster.mana = (me.caster.mana + pickup.mana).at_most(me.character.mana.max.0);
            let what = What::Pickup { kind: lying.kind, point: lying.position };
            sim.report.events.push(Event { who: player, what });
            unlock(sim, &pickup.unlock);
        }
        !is_taken && tick - lying.since < pickup.life
    });
    sim.state.progress.pickups = pickups;
}

pub fn unlock(sim: &mut Sim, abilities: &[Id<Ability>]) {
    let Some(me) = sim.state.actor(&sim.content, sim.state.player) else { return };
    let freed = me.fighter.withheld.extract_if(.., |own| abilities.contains(own));
    sim.report.events.extend(freed.map(|own| Event { who: me.who, what: What::Unlocked(own) }));
}

fn is_awaited(sim: &Sim, kind: Id<Pickup>) -> bool {
    let steps_run = sim.progress().steps_run;
    let mut beats = sim.level().beats.iter();
    beats.any(|beat| beat.when.taken == Some(kind) && beat.watches.contains(&steps_run))
}

fn drop_loot(sim: &mut Sim) {
    let walls = &sim.content.level(sim.state.setup.level).terrain.walls;
    for &who in &sim.report.slain {
        let Some(dead) = sim.state.actor(&sim.content, who) else { continue };
        let Some(kind) = dead.fighter.drops else { continue };
        let above = dead.body.now.position + Vec3::Y * 0.3;
        let ground = walls.cast_ray(above, Vec3::NEG_Y, DEEPEST_DROP);
        // What falls with its bearer may be needed to go on, so it turns up where that started.
        let position = ground.map_or(dead.fighter.home, |hit| above - Vec3::Y * hit.distance);
        sim.state.progress.lay(kind, position, sim.state.tick);
    }
}

impl Seen<'_> {
    /// What only restores is left lying until it would do some good.
    pub(in crate::sim) fn wants(&self, pickup: &Pickup) -> bool {
        let only_restores = pickup.unlock.is_empty() && (pickup.health > 0 || pickup.mana > 0.0);
        let helps = pickup.health > 0 && self.vitals.health < self.vitals.full_health
            || pickup.mana > 0.0 && self.caster.mana < self.character.mana.max.0;
        self.vitals.is_alive() && (helps || !only_restores)
    }
}
