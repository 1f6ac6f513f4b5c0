//! Who can be seized, and the start of a pair.

use std::f32::consts::PI;

use super::{Grip, Pair, Partner};
use crate::content::moves::{Move, Pairing};
use crate::content::{Content, Id};
use crate::math::yaw_of;
use crate::physics::Layers;
use crate::sim::combat::targeting;
use crate::sim::movement::modes;
use crate::sim::moves::animation;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, FighterRef, RuleContext, Sim, moves};

/// A victim may stand this fraction of the holder's height above or below it.
const MAX_RISE: f32 = 0.5;

/// A hit with a `grab` has landed. It takes effect after the tick's reactions, which may have
/// interrupted the attacker.
pub struct PendingGrab {
    pub holder: FighterId,
    pub victim: FighterId,
    pub action: Id<Move>,
}

impl FighterRef<'_> {
    /// Whether it could seize a fighter that was near enough.
    pub(in crate::sim) fn can_seize(&self, pairing: &Pairing, victim: &FighterRef) -> bool {
        let (body, action) = (&victim.character.body, victim.replacement_of(pairing.victim_move));
        let is_free = || victim.vitals.is_alive() && !victim.is_invulnerable();
        victim.id != self.id
            && !body.fixed
            && body.height.0 <= self.character.body.height.0 * pairing.max_size
            && victim.holder().map_or_else(is_free, |holder| holder == self.id)
            && victim
                .moveset
                .moves
                .get(action)
                .is_some_and(|definition| !victim.identity.is_locked_out_of(action, definition))
    }

    /// The fighter that a paired move would seize if it started now.
    pub(in crate::sim) fn choose_victim(
        &self,
        definition: &Move,
        spatial: SpatialQueries,
    ) -> Option<FighterId> {
        let (feet, range) = (self.body.now.position, definition.pair.as_ref()?.range);
        let aimed = || {
            let target = targeting::choose_target(self, definition, spatial)?;
            let is_within_reach = target.gap(feet) <= range
                && (target.position.y - feet.y).abs() <= self.height() * MAX_RISE
                && !spatial.collision.blocks_line(Layers::BODIES, self.chest(), target.chest());
            is_within_reach.then_some(target.id)
        };
        self.victim().or_else(aimed)
    }
}

/// Gives a paired move that has just started its victim, or ends it if there is none.
pub fn seize_target(sim: &mut Sim, content: &Content, id: FighterId) {
    let earlier = sim.state.pairs.iter().position(|pair| pair.holder.id == id);
    let found = sim.with_fighters(|fighters| {
        let holder = fighters.get(id).filter(|holder| holder.grip() == Grip::Seeking)?;
        let definition = holder.playing()?.definition;
        let spatial = SpatialQueries::new(&sim.grid, &sim.collision);
        let kept = earlier.map(|index| sim.state.pairs[index].victim.id);
        let victim = kept.or_else(|| holder.choose_victim(definition, spatial));
        let victim = victim.and_then(|victim| fighters.get(victim));
        let pairing = definition.pair.as_ref()?;
        Some(victim.filter(|victim| holder.can_seize(pairing, victim)).map(|victim| victim.id))
    });
    match found {
        Some(Some(victim)) => {
            earlier.map(|index| sim.state.pairs.remove(index));
            seize(sim, content, id, victim);
        }
        Some(None) => {
            if let Some(mut holder) = sim.state.fighter_mut(content, id) {
                moves::end(&mut holder, true, &mut sim.report.events);
            }
        }
        // An earlier fighter has just seized it.
        None => {}
    }
}

pub fn seize_pending(sim: &mut Sim) {
    if sim.grabs.is_empty() {
        return;
    }
    let (content, mut grabs) = (sim.content.clone(), std::mem::take(&mut sim.grabs));
    for PendingGrab { holder, victim, action } in grabs.drain(..) {
        let is_possible = sim.with_fighters(|fighters| {
            let (holder, victim) = (fighters.get(holder)?, fighters.get(victim)?);
            let action = holder.replacement_of(action);
            let definition = holder.moveset.moves.get(action)?;
            let is_free = holder.vitals.is_alive()
                && !holder.move_state.is_in_hitstun()
                && holder.grip() == Grip::None
                && !holder.identity.is_locked_out_of(action, definition)
                && !holder.identity.traits.forbid(definition)
                && holder.move_state.cooldown_left(action, definition, holder.clock.now) == 0
                && sim.holds(
                    definition.condition.as_ref(),
                    &RuleContext::of(holder.id, Some(victim.id)),
                );
            (is_free && holder.can_seize(definition.pair.as_ref()?, &victim)).then_some(())
        });
        if let Some(mut fighter) =
            is_possible.and_then(|()| sim.state.fighter_mut(&content, holder))
        {
            let spatial = SpatialQueries::new(&sim.grid, &sim.collision);
            let events = &mut sim.report.events;
            moves::start(&mut fighter, action, MoveCause::Circumstance, spatial, events);
            animation::advance_layers(&mut fighter);
            seize(sim, &content, holder, victim);
        }
    }
    sim.grabs = grabs;
}

/// The holder is already playing its paired move.
fn seize(sim: &mut Sim, content: &Content, holder: FighterId, victim: FighterId) -> Option<()> {
    let (spatial, events) =
        (SpatialQueries::new(&sim.grid, &sim.collision), &mut sim.report.events);
    let other = sim.state.fighter_mut(content, victim)?;
    let (position, is_new) = (other.body.now.position, other.as_ref().holder().is_none());

    let fighter = sim.state.fighter_mut(content, holder)?;
    if is_new {
        fighter.body.turn_to(yaw_of(position - fighter.body.now.position), PI);
    }
    let active = fighter.move_state.active.as_mut()?;
    (active.grip, active.target, active.stretch) = (Grip::Holding, Some(victim), 0.0);
    let (by, holder) = (active.action, Partner { id: holder, serial: active.serial });
    let pairing = *fighter.moveset.moves.get(by)?.pair.as_ref()?;

    let mut fighter = sim.state.fighter_mut(content, victim)?;
    modes::end(&mut fighter, events);
    moves::start(&mut fighter, pairing.victim_move, MoveCause::Flinch, spatial, events);
    animation::advance_layers(&mut fighter);
    fighter.body.is_crouching = false;
    let active = fighter.move_state.active.as_mut()?;
    (active.grip, active.target) = (Grip::Held { presses: 0 }, Some(holder.id));
    let victim = Partner { id: victim, serial: active.serial };
    events.push(Event { fighter: victim.id, kind: EventKind::Grab { attacker: holder.id, by } });
    sim.state.pairs.push(Pair { holder, victim, aligning: pairing.align, played: -1 });
    Some(())
}
