//! Starts the moves that this tick's hits call for.

use std::cmp::Reverse;
use std::f32::consts::{FRAC_PI_4, PI};

use super::grabs;
use super::hit::Hit;
use crate::content::Id;
use crate::content::character::{Flinch, HitSide, ReactionKind};
use crate::content::moves::Move;
use crate::math::time::ticks;
use crate::math::{angle_delta, yaw_direction, yaw_of};
use crate::sim::movement::modes;
use crate::sim::moves::animation;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, Sim, moves};

pub struct Reaction {
    pub id: FighterId,
    pub reason: ReactionCause,
    pub hit: Hit,
    /// Its position among this tick's reactions, which breaks ties.
    pub order: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReactionCause {
    Pain { is_high: bool, zone: Option<usize> },
    To(ReactionKind),
}

impl ReactionCause {
    pub fn severity(self) -> u8 {
        match self {
            Self::To(ReactionKind::Death) => 4,
            Self::Pain { is_high: true, .. } => 3,
            Self::To(ReactionKind::Blocked) => 0,
            Self::To(_) => 2,
            Self::Pain { is_high: false, .. } => 1,
        }
    }
}

pub fn run(sim: &mut Sim) {
    let spatial = SpatialQueries::new(&sim.grid, &sim.collision);
    let events = &mut sim.report.events;
    // Each fighter starts one reaction a tick: the most severe, and of those the first.
    sim.reactions.sort_unstable_by_key(|reaction| {
        (reaction.id, Reverse(reaction.reason.severity()), reaction.order)
    });
    sim.reactions.dedup_by_key(|reaction| reaction.id);
    for Reaction { id, reason, hit, .. } in sim.reactions.drain(..) {
        let Some(mut fighter) = sim.state.fighter_mut(&sim.content, id) else { continue };
        let (action, cause) = choose(&fighter, reason, &hit);
        let kind = match reason {
            ReactionCause::Pain { is_high: true, .. } => Some(EventKind::HighPain),
            ReactionCause::Pain { .. } | ReactionCause::To(ReactionKind::Juggled) => {
                Some(EventKind::Pain)
            }
            ReactionCause::To(ReactionKind::Death) => Some(EventKind::Death),
            ReactionCause::To(_) => None,
        };
        sim.report.deaths.extend((kind == Some(EventKind::Death)).then_some(id));
        events.extend(kind.map(|kind| Event { fighter: id, kind }));
        // A victim that its holder has killed falls only when it is let go.
        if fighter.as_ref().holder().is_some_and(|holder| Some(holder) == hit.instigator.fighter) {
            continue;
        }
        modes::react(&mut fighter, cause, events);
        if cause != MoveCause::Circumstance {
            fighter.pain.recovery = recovery(&fighter, cause, &hit);
        }
        if cause == MoveCause::Launch {
            let launch = hit.damage.launch;
            fighter.body.leap(if launch == 0.0 { sim.content.rules.juggle } else { launch });
        } else if cause == MoveCause::Death && hit.is_from_hold && hit.damage.launch > 0.0 {
            fighter.body.leap(hit.damage.launch);
        }
        // These clips move backwards, so the fighter must face the hit to be thrown away from it.
        let is_thrown_back =
            matches!(cause, MoveCause::Fall | MoveCause::Launch | MoveCause::Death)
                && !fighter.character.pain.unyielding;
        if is_thrown_back && hit.instigator.fighter.is_some_and(|attacker| attacker != id) {
            fighter.body.turn_to(yaw_of(hit.geometry.origin - fighter.body.now.position), PI);
        }
        match action {
            Some(action) => moves::start(&mut fighter, action, cause, spatial, events),
            None if cause != MoveCause::Circumstance && cause != MoveCause::Flinch => {
                moves::end(&mut fighter, true, events)
            }
            None => continue,
        }
        animation::advance_layers(&mut fighter);
    }
    grabs::seize_pending(sim);
}

fn choose(fighter: &FighterMut, reason: ReactionCause, hit: &Hit) -> (Option<Id<Move>>, MoveCause) {
    let reactions = &fighter.moveset.reactions;
    match reason {
        ReactionCause::To(kind) => {
            let cause = match kind {
                ReactionKind::Death => MoveCause::Death,
                ReactionKind::Juggled => MoveCause::Launch,
                ReactionKind::GuardBreak | ReactionKind::Parried => MoveCause::Flinch,
                _ => MoveCause::Circumstance,
            };
            (reactions.move_for(kind), cause)
        }
        ReactionCause::Pain { is_high, zone } => {
            if let Some(launched) = reactions
                .move_for(ReactionKind::Launched)
                .filter(|_| hit.damage.launch > 0.0 && !fighter.character.body.fixed)
            {
                return (Some(launched), MoveCause::Launch);
            }
            let (is_crouching, is_airborne) =
                (fighter.body.is_crouching, !fighter.body.counts_as_grounded());
            let side = if is_high { HitSide::Front } else { side(fighter, hit) };
            let flinch = Flinch { is_high, is_crouching, is_airborne, zone, side };
            let knockdown =
                reactions.move_for(ReactionKind::Knockdown).filter(|_| hit.damage.knockdown);
            (
                knockdown.or(reactions.move_for_flinch(flinch)),
                if is_high { MoveCause::Fall } else { MoveCause::Flinch },
            )
        }
    }
}

/// A horizontal cut comes from the side that the blade swept in from, wherever the attacker stands.
fn side(fighter: &FighterMut, hit: &Hit) -> HitSide {
    let to_attacker = yaw_direction(yaw_of(hit.geometry.origin - fighter.body.now.position));
    let across = hit.geometry.direction.with_y(0.0).reject_from_normalized(to_attacker);
    let from = to_attacker - across * 2.0;
    match angle_delta(fighter.body.now.yaw, yaw_of(from)) {
        angle if angle.abs() <= FRAC_PI_4 => HitSide::Front,
        angle if angle.abs() >= 3.0 * FRAC_PI_4 => HitSide::Behind,
        angle if angle > 0.0 => HitSide::Left,
        _ => HitSide::Right,
    }
}

fn recovery(fighter: &FighterMut, cause: MoveCause, hit: &Hit) -> u32 {
    let times = &fighter.character.behaviour.recovery;
    let applying = [
        (hit.damage.melee, times.melee),
        (hit.instigator.stamp.is_some_and(|stamp| stamp.is_combo), times.combo),
        (cause != MoveCause::Flinch, times.high),
    ];
    applying
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, time)| ticks(time.0))
        .max()
        .unwrap_or(0)
}
