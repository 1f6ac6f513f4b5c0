//! Queues the flinches and other reactions that hits cause.

use super::DamageResolver;
use crate::content::character::Situation;
use crate::content::damage::PainMode;
use crate::sim::combat::hit::Hit;
use crate::sim::combat::pain::{Blow, Response};
use crate::sim::combat::reactions::{Reaction, Reason};
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, EventKind, FighterId};

impl DamageResolver<'_> {
    pub(super) fn hurt(
        &mut self,
        victim: &mut FighterMut,
        hit: &Hit,
        amount: i32,
        zone: Option<usize>,
    ) {
        let (mode, fells) = (hit.damage.pain, hit.damage.knockdown || hit.damage.launch > 0.0);
        let is_armoured =
            victim.as_ref().playing().is_some_and(|own| own.is_in(|entry| entry.armour));
        let blow = Blow {
            amount,
            zone: zone.and_then(|zone| victim.character.zones.get(zone)),
            is_melee: hit.damage.melee,
            mode: if fells { PainMode::Force } else { mode },
            knocks_down: fells,
            has_super_armour: victim.action.cause() == Some(MoveCause::Fall)
                || is_armoured && mode != PainMode::Force,
        };
        let Response { cries, flinch } =
            victim.pain.suffer(&victim.character.pain, &blow, self.tick);
        if cries {
            self.report.events.push(Event { fighter: victim.id, kind: EventKind::Cry });
        }
        if victim.action.cause() == Some(MoveCause::Launch) && amount > 0 {
            self.react(victim.id, Reason::To(Situation::Juggled), hit);
        } else if let Some(is_high) = flinch {
            self.react(victim.id, Reason::Pain { is_high, zone }, hit);
        }
    }

    pub(super) fn react(&mut self, who: FighterId, reason: Reason, hit: &Hit) {
        self.reactions.push(Reaction {
            who,
            reason,
            hit: hit.clone(),
            place: self.reactions.len(),
        });
    }
}
