//! How the number of players changes the difficulty, and friendly fire.

use crate::content::character::CharacterRole;
use crate::content::{Character, Content, Difficulty};
use crate::sim::combat::hit::Hit;
use crate::sim::world::grid::Proxy;
use crate::sim::world::players::{Player, slot_of};
use crate::sim::{FighterId, Setup, Sim};

/// The multipliers for hits by and on players.
#[derive(Clone, Copy)]
pub struct DamageScales<'a> {
    players: &'a [Player],
    difficulty: &'a Difficulty,
    toughness: f32,
    foe_damage: f32,
    friendly_fire: f32,
}

impl<'a> DamageScales<'a> {
    pub fn new(content: &'a Content, setup: &Setup, players: &'a [Player]) -> Self {
        let party = &content.level(setup.level).party;
        Self {
            players,
            difficulty: setup.difficulty_in(content),
            toughness: growth(players, party.per_player.toughness),
            foe_damage: growth(players, party.per_player.damage),
            friendly_fire: party.friendly_fire,
        }
    }

    #[inline]
    pub fn of(&self, hit: &Hit, victim: &Character) -> f32 {
        let faction = |id| slot_of(self.players, id).map(|slot| self.players[slot].faction);
        match (hit.instigator.fighter.and_then(faction), faction(hit.victim)) {
            _ if hit.is_exact => 1.0,
            (None, Some(_)) => self.difficulty.damage_taken.0 * self.foe_damage,
            // A crate is no harder to break, and a sneak attack still kills.
            (Some(_), None) if victim.role == CharacterRole::Prop || hit.is_from_hold => {
                self.difficulty.damage_dealt.0
            }
            (Some(_), None) => self.difficulty.damage_dealt.0 / self.toughness,
            (Some(one), Some(other))
                if one == other
                    && self.friendly_fire > 0.0
                    && hit.instigator.fighter != Some(hit.victim) =>
            {
                self.friendly_fire
            }
            _ => 1.0,
        }
    }
}

/// The players whose attacks hit their own side. It has none while friendly fire is off.
#[derive(Clone, Copy)]
pub struct FriendlyFire<'a>(&'a [Player]);

impl<'a> FriendlyFire<'a> {
    pub fn new(content: &Content, setup: &Setup, players: &'a [Player]) -> Self {
        Self(if content.level(setup.level).party.friendly_fire > 0.0 { players } else { &[] })
    }

    /// Whether it lets an attack hit a fighter that is not hostile.
    #[inline]
    pub fn allows(self, attacker: Option<FighterId>, victim: &Proxy) -> bool {
        let is_ally =
            |id| slot_of(self.0, id).is_some_and(|it| self.0[it].faction == victim.faction);
        victim.is_player
            && victim.is_alive
            && attacker.is_some_and(|id| id != victim.id && is_ally(id))
    }
}

impl Sim {
    pub(in crate::sim) fn friendly_fire(&self) -> FriendlyFire<'_> {
        FriendlyFire::new(&self.content, self.setup(), self.players())
    }

    /// The size of a group of foes, for the players who are present.
    pub(in crate::sim) fn scaled_count(&self, count: u16) -> u16 {
        let growth = growth(self.players(), self.level().party.per_player.count);
        if count > 1 { (f32::from(count) * growth).round() as u16 } else { count }
    }
}

/// It is exactly 1 for one player.
fn growth(players: &[Player], each: f32) -> f32 {
    let present = players.iter().filter(|player| player.is_present()).count();
    1.0 + each * present.saturating_sub(1) as f32
}
