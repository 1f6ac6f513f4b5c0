//! Finds firm ground for a player who comes into a fight that is under way.

use glam::Vec3;

use crate::content::level::{Faction, Spawn};
use crate::sim::world::players::{Player, place_in_party, start_of};
use crate::sim::{MAX_PLAYERS, Sim};

/// Metres below a player in the air within which the ground counts as its place.
const MAX_DROP: f32 = 12.0;
/// Metres within which another player is in the way.
const CLEARANCE: f32 = 0.8;

impl Sim {
    /// Beside the slot's side if that is in the fight, or else where it last was. A side that has
    /// never been in it comes in at its start.
    pub(super) fn entrance_for(&self, slot: usize, faction: Faction) -> Spawn {
        let start =
            Spawn { faction, ..start_of(self.level(), &self.collision, self.setup(), slot) };
        let is_ally = |player: &&Player| player.faction == faction;
        let others = self.present_players().filter(|it| it.fighter != self.players()[slot].fighter);
        let ally = others.filter(is_ally).min_by_key(|player| {
            self.with_player(player, |it| (!it.vitals.is_alive(), self.footing_of(it).is_none()))
        });
        let last_to_leave = || {
            let absent = self.players().iter().filter(is_ally).filter(|it| it.absence.is_some());
            absent.max_by_key(|player| player.absence.as_ref().map(|absence| absence.since))
        };
        // The first slot is put at a checkpoint even if it is empty.
        let at_checkpoint =
            || self.players().first().filter(|it| is_ally(it) && self.setup().has_checkpoint());
        let Some(anchor) = ally.or_else(last_to_leave).or_else(at_checkpoint) else { return start };
        let yaw = self.with_player(anchor, |it| it.body.now.yaw).unwrap_or(start.yaw);
        Spawn { position: self.free_place(self.firm_ground_of(anchor), yaw), yaw, faction }
    }

    /// Where a player stands, the ground under it, or else the last safe place that it is known to
    /// have had.
    pub(super) fn firm_ground_of(&self, player: &Player) -> Vec3 {
        let ground = self.with_player(player, |fighter| {
            let above = fighter.body.now.position + Vec3::Y * 0.3;
            self.collision.ground_below(above, MAX_DROP).or_else(|| self.footing_of(fighter))
        });
        let ground = ground.flatten().filter(|ground| ground.y > self.level().kill_plane());
        ground.unwrap_or(player.last_safe_position)
    }

    /// The nearest place to `centre` in which no player stands.
    pub(super) fn free_place(&self, centre: Vec3, yaw: f32) -> Vec3 {
        let is_free = |place: &Vec3| {
            self.present_players().all(|it| self.position_of(it).distance(*place) > CLEARANCE)
        };
        let mut places =
            (0..=MAX_PLAYERS).map(|index| place_in_party(&self.collision, centre, yaw, index));
        places.find(is_free).unwrap_or(centre)
    }
}
