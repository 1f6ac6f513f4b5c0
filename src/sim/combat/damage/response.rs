//! Queues the flinches and other reactions that hits cause.

use super::DamageResolver;
use crate::content::character::ReactionKind;
use crate::content::damage::PainMode;
use crate::content::rulebook::Stat;
use crate::sim::combat::hit::Hit;
use crate::sim::combat::pain::{PainHit, PainResponse};
use crate::sim::combat::reactions::{Reaction, ReactionCause};
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, EventKind, FighterId};

impl DamageResolver<'_> {
    pub(super) fn apply_pain(
        &mut self,
        victim: &mut FighterMut,
        hit: &Hit,
        amount: i32,
        zone: Option<usize>,
    ) {
        let (mode, knocks_down) =
            (hit.damage.pain, hit.damage.knockdown || hit.damage.launch > 0.0);
        let is_armoured = victim.identity.traits.has_armour
            || victim.as_ref().playing().is_some_and(|playing| playing.is_in(|entry| entry.armour));
        let is_meant = hit.is_from_rule || hit.is_from_hold;
        let pain_hit = PainHit {
            // A rule or a throw can stagger a fighter without hurting it.
            amount: amount.max((is_meant && (knocks_down || mode == PainMode::Force)).into()),
            threshold_scale: victim.as_ref().stat(Stat::PainThreshold),
            zone: zone.and_then(|zone| victim.character.zones.get(zone)),
            is_melee: hit.damage.melee || is_meant,
            mode: if knocks_down { PainMode::Force } else { mode },
            ignores_gap: knocks_down || is_meant,
            has_super_armour: victim.move_state.cause() == Some(MoveCause::Fall)
                || is_armoured && mode != PainMode::Force,
        };
        let PainResponse { cries, flinch, breaks_zone } =
            victim.pain.take_hit(&victim.character.pain, &pain_hit, self.tick);
        if let Some(zone) = pain_hit.zone.filter(|_| breaks_zone) {
            self.report
                .events
                .push(Event { fighter: victim.id, kind: EventKind::ZoneBroken(zone.name) });
        }
        if cries {
            self.report.events.push(Event { fighter: victim.id, kind: EventKind::Cry });
        }
        if victim.move_state.cause() == Some(MoveCause::Launch) && amount > 0 {
            self.react(victim.id, ReactionCause::To(ReactionKind::Juggled), hit);
        } else if let Some(is_high) = flinch {
            self.react(victim.id, ReactionCause::Pain { is_high, zone }, hit);
        }
    }

    pub(super) fn react(&mut self, id: FighterId, reason: ReactionCause, hit: &Hit) {
        self.reactions.push(Reaction { id, reason, hit: hit.clone(), order: self.reactions.len() });
    }
}
