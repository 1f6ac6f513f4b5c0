//! Zones that break once they have taken enough damage.

use super::DamageResolver;
use crate::content::character::Zone;
use crate::content::rulebook::Trigger;
use crate::sim::combat::hit::Hit;
use crate::sim::rules::holdings::refresh;
use crate::sim::rules::holdings::statuses::{self, Addition};
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, FighterId, FighterRef};

impl FighterRef<'_> {
    /// Whether a hurtbox can be hit. Those of a broken zone cannot.
    pub fn has_volume(&self, index: usize) -> bool {
        let zone = self.character.volumes.get(index).and_then(|volume| volume.zone);
        let breaks = zone.and_then(|zone| self.character.zones.get(zone)?.breaks);
        breaks.is_none_or(|breaks| self.statuses.stacks(breaks.status) == 0)
    }
}

impl DamageResolver<'_> {
    /// A zone is broken for as long as the fighter has its status, so removing that restores it.
    pub(super) fn wear_down(
        &mut self,
        victim: &mut FighterMut,
        hit: &Hit,
        zone: &Zone,
        amount: i32,
    ) -> Option<()> {
        let breaks = zone.breaks.filter(|breaks| victim.statuses.stacks(breaks.status) == 0)?;
        let counter = victim.counters.get(breaks.counter).filter(|_| amount > 0)?;
        let health = if counter.value > counter.min { counter.value } else { counter.max };
        let (left, min, events) = (health - amount as f32, counter.min, &mut self.report.events);
        victim.counters.set(breaks.counter, left, victim.id, events);
        let addition = Addition { source: hit.instigator, ..Addition::of(breaks.status) };
        if left > min || !statuses::add(victim, self.content, self.now, addition, events) {
            return None;
        }
        refresh(victim, self.content, self.now, events);
        let attacker = hit.instigator.fighter.unwrap_or(FighterId::NOBODY);
        events
            .push(Event::of_rule(victim.id, Trigger::Severed, zone.name, 0.0).with_other(attacker));
        Some(())
    }
}
