//! Player slots. Each has a fighter, takes one intent a tick, and keeps its own score.

use std::collections::VecDeque;

use glam::{IVec2, Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::state_hash::{unless_default, unless_none};
use crate::content::Level;
use crate::content::level::{Faction, Spawn};
use crate::physics::{CollisionWorld, Layers};
use crate::sim::combat::vitals::Vitals;
use crate::sim::level::cameras::CameraChoice;
use crate::sim::level::score::{PlayerScore, StyleMeter};
use crate::sim::movement::body::Body;
use crate::sim::multiplayer::joining::Absence;
use crate::sim::rules::offers::Offer;
use crate::sim::{FighterId, FighterRef, Setup, Sim};

pub const MAX_PLAYERS: usize = 8;
/// Metres between players who are placed together.
const SPACING: f32 = 1.2;
/// Metres by which the ground beside a player may be higher or lower, and still be stood on.
const MAX_RISE: f32 = 0.6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    /// Nobody, if the slot has been empty since the level began. Its serial need not be the slot.
    pub fighter: FighterId,
    pub faction: Faction,
    pub score: PlayerScore,
    pub(in crate::sim) style: StyleMeter,
    /// Where it is put back after falling out of the level.
    pub(in crate::sim) last_safe_position: Vec3,
    pub(in crate::sim) has_celebrated: bool,
    pub(in crate::sim) camera: CameraChoice,
    /// The one at the front is open.
    pub(in crate::sim) offers: VecDeque<Offer>,
    #[serde(serialize_with = "unless_none")]
    pub(in crate::sim) absence: Option<Absence>,
    /// The ticks of help that it has had while it lies dead.
    #[serde(serialize_with = "unless_default")]
    pub(in crate::sim) revival: u32,
    /// The ticks for which it has been choosing while the others played on.
    #[serde(serialize_with = "unless_default")]
    pub(in crate::sim) choosing_time: u32,
}

impl Player {
    pub(in crate::sim) fn new(fighter: FighterId, spawn: Spawn) -> Self {
        Self {
            fighter,
            faction: spawn.faction,
            score: PlayerScore::default(),
            style: StyleMeter::default(),
            last_safe_position: spawn.position,
            has_celebrated: false,
            camera: CameraChoice::default(),
            offers: VecDeque::new(),
            absence: None,
            revival: 0,
            choosing_time: 0,
        }
    }

    /// Whether it is in the fight, alive or dead. [`Fighters`](crate::sim::Fighters) has no others.
    pub fn is_present(&self) -> bool {
        self.has_fighter() && self.absence.is_none()
    }

    /// Whether it has been in the fight since the level began.
    pub(in crate::sim) fn has_fighter(&self) -> bool {
        self.fighter != FighterId::NOBODY
    }
}

impl Sim {
    /// By slot. There is always at least one, but any of them may be absent.
    pub fn players(&self) -> &[Player] {
        &self.state.players
    }

    pub fn present_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.players().len()).filter(|&slot| self.players()[slot].is_present())
    }

    pub(in crate::sim) fn present_players(&self) -> impl Iterator<Item = &Player> {
        self.players().iter().filter(|player| player.is_present())
    }

    /// Whether every slot is empty. The fight then waits.
    pub fn is_deserted(&self) -> bool {
        self.present_players().next().is_none()
    }

    /// The fighter in the first slot that is filled, whom scenarios and previews follow.
    pub fn first_player(&self) -> FighterId {
        self.first_present().fighter
    }

    /// In a deserted fight, it is one that has left if there is any.
    fn first_present(&self) -> &Player {
        let former = || self.players().iter().find(|player| player.has_fighter());
        self.present_players().next().or_else(former).unwrap_or(&self.state.players[0])
    }

    /// Reads a player's fighter, even if the player has left.
    pub(in crate::sim) fn with_player<R>(
        &self,
        player: &Player,
        read: impl FnOnce(&FighterRef) -> R,
    ) -> Option<R> {
        match &player.absence {
            Some(Absence { identity, .. }) => {
                self.state.with_absent_fighter(&self.content, player.fighter, identity, read)
            }
            None => self.with_fighters(|fighters| fighters.get(player.fighter).map(|it| read(&it))),
        }
    }

    /// `None` for a fighter that is not a player.
    pub fn slot_of(&self, fighter: FighterId) -> Option<usize> {
        slot_of(self.players(), fighter)
    }

    pub(in crate::sim) fn is_player(&self, fighter: FighterId) -> bool {
        self.slot_of(fighter).is_some()
    }

    pub(in crate::sim) fn living_players(&self) -> impl Iterator<Item = &Player> {
        self.present_players().filter(|player| self.is_standing(player))
    }

    pub(in crate::sim) fn is_standing(&self, player: &Player) -> bool {
        let vitals = self.state.world.get::<&Vitals>(player.fighter.entity);
        vitals.is_ok_and(|vitals| vitals.is_alive())
    }

    /// The first living player, or else the first player. Its faction decides who counts as a foe.
    pub(in crate::sim) fn lead_player(&self) -> &Player {
        self.living_players().next().unwrap_or_else(|| self.first_present())
    }

    /// The nearest living player, or else the first player.
    pub(in crate::sim) fn nearest_player(&self, point: Vec3) -> &Player {
        let distance = |player: &Player| self.position_of(player).distance_squared(point);
        let nearest = self.living_players().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or_else(|| self.first_present())
    }

    pub(in crate::sim) fn position_of(&self, player: &Player) -> Vec3 {
        let body = self.state.world.get::<&Body>(player.fighter.entity);
        body.map_or(player.last_safe_position, |body| body.now.position)
    }
}

#[inline]
pub(in crate::sim) fn slot_of(players: &[Player], fighter: FighterId) -> Option<usize> {
    players.iter().position(|player| player.fighter == fighter && player.has_fighter())
}

/// Where the `index`th of a party stands, counted from 0, if the first stands at `centre` and faces
/// along `yaw`. With no room left it is `centre` itself, and separation pushes them apart.
pub(in crate::sim) fn place_in_party(
    collision: &CollisionWorld,
    centre: Vec3,
    yaw: f32,
    index: usize,
) -> Vec3 {
    let Some(index) = index.checked_sub(1) else { return centre };
    // Nearest first, and at one distance beside, then behind, then in front. It reaches far enough
    // for a whole party to stand in single file.
    let reach = MAX_PLAYERS as i32 - 1;
    let mut cells: Vec<IVec2> =
        (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| IVec2::new(x, z))).collect();
    cells.sort_by_key(|cell| (cell.length_squared(), cell.y.abs(), cell.y));
    let from = centre + Vec3::Y * MAX_RISE;
    let ground_at = |offset: Vec3| collision.ground_below(from + offset, 2.0 * MAX_RISE);
    let mut places = cells[1..].iter().filter_map(|cell| {
        let offset = Quat::from_rotation_y(yaw) * cell.extend(0).as_vec3().xzy() * SPACING;
        // It leaves room for a body between the place and a wall.
        let end = from + offset + offset.normalize() * SPACING / 2.0;
        let is_blocked = collision.blocks_line(Layers::BODIES, from, end);
        let steps = 2 * cell.abs().max_element();
        let has_gap =
            (1..steps).any(|step| ground_at(offset * step as f32 / steps as f32).is_none());
        ground_at(offset).filter(|_| !is_blocked && !has_gap)
    });
    places.nth(index).unwrap_or(centre)
}

/// Where a slot starts a level: at a start of its own, or else beside the first start of its team.
pub(in crate::sim) fn start_of(
    level: &Level,
    collision: &CollisionWorld,
    setup: &Setup,
    slot: usize,
) -> Spawn {
    let start_index = |slot: usize| {
        let team = setup.seat(slot).team.and_then(|team| level.teams().nth(team.into()));
        let suits = |start: Spawn| team.is_none_or(|team| team == start.faction);
        match level.starts().nth(slot).is_some_and(suits) {
            true => slot,
            false => level.starts().position(suits).unwrap_or(0),
        }
    };
    let index = start_index(slot);
    let start = level.starts().nth(index).unwrap_or(level.player);
    if index == slot {
        return start;
    }
    let guests = (0..slot).filter(|&other| other != index && start_index(other) == index).count();
    let place = guests + usize::from(start_index(index) == index);
    Spawn { position: place_in_party(collision, start.position, start.yaw, place), ..start }
}
