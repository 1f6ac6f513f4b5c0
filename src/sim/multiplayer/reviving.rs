//! Fallen players are helped up by their side, and return at checkpoints.

use glam::Vec3;

use crate::content::character::ReactionKind;
use crate::physics::Layers;
use crate::sim::level::corpses;
use crate::sim::movement::modes;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::players::Player;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{FighterId, FighterRef, Outcome, RuleContext, Sim, moves};

/// A player who is present and dead, as the HUD shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fallen {
    pub slot: usize,
    pub fighter: FighterId,
    pub position: Vec3,
    /// How far it has been helped up, from 0 to 1. `None` if nobody can be helped up here.
    pub progress: Option<f32>,
}

impl Sim {
    pub fn fallen(&self) -> impl Iterator<Item = Fallen> {
        let revive = &self.level().party.revive;
        let is_down = |slot: &usize| !self.is_standing(&self.players()[*slot]);
        self.present_slots().filter(is_down).map(move |slot| {
            let player = &self.players()[slot];
            let progress = player.revival.min(revive.time) as f32 / revive.time as f32;
            let progress = revive.is_enabled.then_some(progress);
            Fallen { slot, fighter: player.fighter, position: self.position_of(player), progress }
        })
    }

    /// Whether a player would help another up, if it were near enough.
    pub fn can_revive(&self, helper: FighterId, fallen: &Fallen) -> bool {
        let (revive, faction) = (&self.level().party.revive, self.players()[fallen.slot].faction);
        let is_helper = |player: &Player| player.fighter == helper && player.faction == faction;
        revive.is_enabled
            && self.living_players().any(is_helper)
            && self.holds(revive.condition.as_ref(), &RuleContext::of(helper, Some(fallen.fighter)))
    }

    /// Whether a fighter is near enough to help, with no wall between.
    pub(in crate::sim) fn is_beside(&self, helper: &FighterRef, fallen: &Fallen) -> bool {
        /// Metres above a body at which a kerb no longer hides it.
        const LIFT: f32 = 0.6;
        let body = fallen.position + Vec3::Y * LIFT;
        helper.body.now.position.distance(fallen.position) <= self.level().party.revive.radius
            && !self.collision.blocks_line(Layers::ATTACKS, helper.chest(), body)
    }

    fn helpers_of(&self, fallen: &Fallen) -> impl Iterator<Item = FighterId> {
        let is_free = |helper: &FighterRef| {
            !helper.move_state.is_in_hitstun()
                && !helper.identity.traits.cannot_act
                && helper.holder().is_none()
                && self.is_beside(helper, fallen)
        };
        let near =
            self.living_players().filter(move |it| self.with_player(it, is_free) == Some(true));
        near.map(|player| player.fighter).filter(|&helper| self.can_revive(helper, fallen))
    }
}

pub fn run(sim: &mut Sim) {
    if sim.players().len() < 2 || sim.outcome() != Outcome::Running || sim.is_held() {
        return;
    }
    let (time, health) = (sim.level().party.revive.time, sim.level().party.revive.health);
    for slot in 0..sim.players().len() {
        let Some(fallen) = sim.fallen().find(|fallen| fallen.slot == slot) else {
            sim.state.players[slot].revival = 0;
            continue;
        };
        let (helper, count) = (sim.helpers_of(&fallen).next(), sim.helpers_of(&fallen).count());
        let revival = &mut sim.state.players[slot].revival;
        *revival = match count {
            0 => revival.saturating_sub(1),
            _ => revival.saturating_add(count as u32),
        };
        if let Some(helper) = helper.filter(|_| *revival >= time) {
            help_up(sim, slot, health, helper);
        }
    }
}

/// Brings back the fallen of the side that has reached a checkpoint, beside the player who did.
/// They have full health, as they would after a retry.
pub fn return_at_checkpoint(sim: &mut Sim, leader: FighterId) {
    let Some(leader_slot) = sim.slot_of(leader) else { return };
    let faction = sim.players()[leader_slot].faction;
    let fallen = sim.fallen().filter(|it| sim.players()[it.slot].faction == faction);
    for Fallen { slot, fighter, .. } in fallen.collect::<Vec<_>>() {
        let entrance = sim.entrance_for(slot, faction);
        if let Some(mut body) = sim.state.fighter_mut(&sim.content, fighter) {
            modes::relocate(&mut body, entrance.position, entrance.yaw, &mut sim.report.events);
        }
        sim.state.players[slot].last_safe_position = entrance.position;
        help_up(sim, slot, 1.0, leader);
    }
    sim.refresh_grid();
}

fn help_up(sim: &mut Sim, slot: usize, health: f32, helper: FighterId) -> Option<()> {
    let id = sim.players()[slot].fighter;
    sim.state.players[slot].revival = 0;
    corpses::revive(sim, id.serial, health, Some(helper))?;
    let mut fighter = sim.state.fighter_mut(&sim.content, id)?;
    let action = fighter.moveset.reactions.move_for(ReactionKind::HelpedUp)?;
    let spatial = SpatialQueries::new(&sim.grid, &sim.collision);
    moves::start(&mut fighter, action, MoveCause::Circumstance, spatial, &mut sim.report.events);
    Some(())
}
