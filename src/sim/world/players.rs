//! Player slots. Each has a fighter, takes one intent a tick, and keeps its own score.

use std::collections::VecDeque;

use glam::{IVec2, Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::fighter::Identity;
use crate::content::Level;
use crate::content::level::{Faction, Spawn};
use crate::physics::{CollisionWorld, Layers};
use crate::sim::combat::vitals::Vitals;
use crate::sim::level::cameras::CameraChoice;
use crate::sim::level::score::{PlayerScore, StyleMeter};
use crate::sim::movement::body::Body;
use crate::sim::rules::offers::Offer;
use crate::sim::{FighterId, Sim};

pub const MAX_PLAYERS: usize = 8;
/// Metres between players who are placed together.
const SPACING: f32 = 1.2;
/// Metres by which the ground beside a player may be higher or lower, and still be stood on.
const MAX_RISE: f32 = 0.6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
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
}

impl Player {
    pub(super) fn new(fighter: FighterId, spawn: Spawn) -> Self {
        Self {
            fighter,
            faction: spawn.faction,
            score: PlayerScore::default(),
            style: StyleMeter::default(),
            last_safe_position: spawn.position,
            has_celebrated: false,
            camera: CameraChoice::default(),
            offers: VecDeque::new(),
        }
    }
}

impl Sim {
    /// By slot. There is always at least one, and a player's fighter is never despawned.
    pub fn players(&self) -> &[Player] {
        &self.state.players
    }

    /// The fighter in the first slot, whom the window, scenarios and previews follow.
    pub fn first_player(&self) -> FighterId {
        self.state.players[0].fighter
    }

    /// `None` for a fighter that is not a player.
    pub fn slot_of(&self, fighter: FighterId) -> Option<usize> {
        slot_of(self.players(), fighter)
    }

    pub(in crate::sim) fn is_player(&self, fighter: FighterId) -> bool {
        self.slot_of(fighter).is_some()
    }

    pub(in crate::sim) fn living_players(&self) -> impl Iterator<Item = &Player> {
        self.players().iter().filter(|player| {
            let vitals = self.state.world.get::<&Vitals>(player.fighter.entity);
            vitals.is_ok_and(|vitals| vitals.is_alive())
        })
    }

    /// The first living player, or else the first player. Its faction decides who counts as a foe.
    pub(in crate::sim) fn lead_player(&self) -> &Player {
        self.living_players().next().unwrap_or(&self.state.players[0])
    }

    /// The nearest living player, or else the first player.
    pub(in crate::sim) fn nearest_player(&self, point: Vec3) -> &Player {
        let distance = |player: &Player| self.position_of(player).distance_squared(point);
        let nearest = self.living_players().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(&self.state.players[0])
    }

    pub(in crate::sim) fn position_of(&self, player: &Player) -> Vec3 {
        let body = self.state.world.get::<&Body>(player.fighter.entity);
        body.map_or(player.last_safe_position, |body| body.now.position)
    }

    pub(in crate::sim) fn identity_of(&self, player: &Player) -> Option<hecs::Ref<'_, Identity>> {
        self.state.world.get::<&Identity>(player.fighter.entity).ok()
    }
}

/// Players are spawned first and in order, so a player's serial is its slot.
#[inline]
pub(in crate::sim) fn slot_of(players: &[Player], fighter: FighterId) -> Option<usize> {
    let slot = fighter.serial as usize;
    players.get(slot).is_some_and(|player| player.fighter == fighter).then_some(slot)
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

/// Where a slot starts a level: at a start of its own, or else beside the first.
pub(super) fn start_of(level: &Level, collision: &CollisionWorld, slot: usize) -> Spawn {
    match slot.checked_sub(1).and_then(|index| level.other_players.get(index)) {
        Some(start) => start.spawn,
        None => {
            let index = slot.saturating_sub(level.other_players.len());
            let Spawn { position, yaw, .. } = level.player;
            Spawn { position: place_in_party(collision, position, yaw, index), ..level.player }
        }
    }
}
