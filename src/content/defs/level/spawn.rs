//! Spawn points and spawn groups: which characters start where, and in which faction.

use std::num::{NonZeroU8, NonZeroU16};
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::{LevelCompiler, ResolvedPlacement};
use super::layout::Markers;
use super::patrol::{Patrol, PatrolData};
use super::pickup::Pickup;
use crate::content::data::values::{Numbers, Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::defs::faction::{ENEMY, Faction};
use crate::content::moves::Move;
use crate::content::rules::MAX_FIGHTERS;
use crate::content::{Character, Id, Loader};
use crate::math::{FloatOps, yaw_of};

/// The number of player slots that a fight can have.
const MAX_FOLLOWED: u8 = 8;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Start")]
pub struct SpawnData {
    /// The name of a character in `data/characters/`.
    character: Option<Name>,
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Option<Vec3>,
    /// The yaw in degrees, which overrides the marker's.
    yaw: Option<f32>,
    /// The faction (team). Fighters never damage their own faction, and are hostile to every other
    /// except `neutral`. Default: `player` for the first player, the first player's for the others,
    /// `player` with `follows`, and `enemy` for the rest.
    faction: Option<String>,
    /// The number of fighters, which are scattered over `area`. Default: 1.
    count: Option<NonZeroU16>,
    /// The size of the spawn area, as `[x, z]` in metres.
    area: Option<Numbers<2>>,
    /// A pickup that each fighter drops when it dies.
    drops: Option<Name>,
    /// A move that each fighter plays when it spawns.
    enters: Option<Name>,
    /// The route that each fighter walks while it has noticed nobody. With one, even a fighter that a
    /// step spawns starts unaware.
    patrol: Option<PatrolData>,
    /// The player that each fighter follows, counted from 1. If there is no such player, or that one
    /// is dead, it follows the nearest.
    #[schemars(range(min = 1, max = 8))]
    follows: Option<NonZeroU8>,
    /// Only in the level's `fighters`: if true, a replacement spawns in `area` for each one that
    /// dies.
    #[serde(default)]
    reinforced: bool,
    /// Only in a step's `spawn`: the first wave in which this group spawns.
    from_wave: Option<u32>,
    /// Multiplies `count` with each wave after `from_wave`. Default: 1.
    grow: Option<Positive>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    pub position: Vec3,
    pub yaw: f32,
    pub faction: Faction,
}

/// Where a player spawns, and the character that replaces the game's, if any.
#[derive(Clone, Copy, PartialEq)]
pub struct PlayerStart {
    pub character: Option<Id<Character>>,
    pub spawn: Spawn,
}

/// Fighters of one character that spawn together.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnGroup {
    pub character: Id<Character>,
    pub spawn: Spawn,
    count: u16,
    /// The size in X and Z of the area that they are scattered over, in metres.
    pub area: Vec2,
    pub drops: Option<Id<Pickup>>,
    pub enters: Option<Id<Move>>,
    pub patrol: Option<Arc<Patrol>>,
    /// The slot of the player that they follow.
    pub follows: Option<usize>,
    pub is_reinforced: bool,
    pub from_wave: u32,
    grow: f32,
}

impl SpawnGroup {
    pub fn count_in(&self, wave: u32) -> u16 {
        let Some(since) = wave.checked_sub(self.from_wave) else { return 0 };
        let grown = (0..since.min(1000)).fold(f32::from(self.count), |count, _| count * self.grow);
        grown.round() as u16
    }
}

impl LevelCompiler<'_, '_> {
    pub fn player_start(&mut self, spanned: &Spanned<SpawnData>) -> Option<PlayerStart> {
        let data = spanned.get_ref();
        let group_keys = [
            ("count", data.count.is_some()),
            ("area", data.area.is_some()),
            ("drops", data.drops.is_some()),
            ("enters", data.enters.is_some()),
            ("patrol", data.patrol.is_some()),
            ("follows", data.follows.is_some()),
            ("reinforced", data.reinforced),
            ("from_wave", data.from_wave.is_some()),
            ("grow", data.grow.is_some()),
        ];
        for (key, _) in group_keys.into_iter().filter(|(_, is_set)| *is_set) {
            let message = format!("this key does not apply to a player's start; remove `{key}`");
            self.context.loader.error_in(spanned.span(), message);
        }
        let character = data.character.as_ref().and_then(|name| self.character(name));
        Some(PlayerStart { character, spawn: self.spawn(spanned, "player")? })
    }

    /// One of `other_players`, who is an ally of the first unless it names a faction.
    pub fn other_player_start(
        &mut self,
        spanned: &Spanned<SpawnData>,
        first: Option<PlayerStart>,
    ) -> Option<PlayerStart> {
        let mut start = self.player_start(spanned)?;
        if spanned.get_ref().faction.is_none() {
            start.spawn.faction = first?.spawn.faction;
        }
        Some(start)
    }

    /// The level's `fighters`. They all spawn at once, regardless of the game's `most_fighters`.
    pub fn initial_fighters(
        &mut self,
        entries: impl IntoIterator<Item = Spanned<SpawnData>>,
    ) -> Vec<SpawnGroup> {
        let (mut groups, mut count) = (Vec::new(), 0);
        for entry in entries {
            let Some(group) = self.initial_group(&entry) else { continue };
            count += u32::from(group.count_in(0));
            if count > MAX_FIGHTERS {
                let message = format!("a level starts with at most {MAX_FIGHTERS} fighters");
                self.context.loader.error(entry.span(), message + "; lower a `count`");
                break;
            }
            groups.push(group);
        }
        groups
    }

    /// One entry of the level's `fighters`, which spawn before any wave.
    fn initial_group(&mut self, spanned: &Spanned<SpawnData>) -> Option<SpawnGroup> {
        if spanned.get_ref().from_wave.is_some() || spanned.get_ref().grow.is_some() {
            let message = "`fighters` spawn before any wave; move this to a `spawn`";
            self.context.loader.error(spanned.span(), message);
        }
        self.spawn_group(spanned)
    }

    /// A group that a step or a trigger spawns.
    pub fn plot_spawn_group(&mut self, spanned: &Spanned<SpawnData>) -> Option<SpawnGroup> {
        if spanned.get_ref().reinforced {
            let message =
                "only the level's `fighters` can be `reinforced`; use a trigger that repeats";
            self.context.loader.error(spanned.span(), message);
        }
        self.spawn_group(spanned)
    }

    fn spawn_group(&mut self, spanned: &Spanned<SpawnData>) -> Option<SpawnGroup> {
        let data = spanned.get_ref();
        let spawn = self.spawn(spanned, if data.follows.is_some() { "player" } else { ENEMY });
        let Some(name) = &data.character else {
            self.context.loader.error(spanned.span(), "the key `character` is missing; add it");
            return None;
        };
        let character = self.character(name)?;
        self.check_orders(spanned, character);
        let patrol = data.patrol.as_ref().and_then(|patrol| self.patrol(patrol, character));
        Some(SpawnGroup {
            character,
            patrol: patrol.map(Arc::new),
            follows: data.follows.map(|player| usize::from(player.get()) - 1),
            count: data.count.map_or(1, u16::from),
            area: data.area(),
            drops: data.drops.as_ref().and_then(|name| self.pickup(name)),
            enters: data.enters.as_ref().and_then(|name| self.move_of([character], name)),
            is_reinforced: data.reinforced,
            from_wave: data.from_wave.unwrap_or(data.grow.is_some().into()),
            grow: data.grow.map_or(1.0, |grow| grow.0),
            spawn: spawn?,
        })
    }

    fn check_orders(&mut self, spanned: &Spanned<SpawnData>, character: Id<Character>) {
        let (data, loader) = (spanned.get_ref(), &mut self.context.loader);
        let cannot_walk = |own: &Character| own.body.fixed || !own.behaviour.is_enabled;
        let message = if data.follows.is_some_and(|player| player.get() > MAX_FOLLOWED) {
            format!("there is no such player; give `follows` a number from 1 to {MAX_FOLLOWED}")
        } else if (data.patrol.is_some() || data.follows.is_some())
            && self.characters.get(character).is_some_and(cannot_walk)
        {
            let fix = "remove this key, or the character's `body.fixed` and `ai.enabled`";
            format!("`{}` never walks; {fix}", loader.names.text(character))
        } else {
            return;
        };
        loader.error(loader.locate(spanned.span(), &["follows", "patrol"]), message);
    }

    fn spawn(&mut self, spanned: &Spanned<SpawnData>, faction: &str) -> Option<Spawn> {
        let data = spanned.get_ref();
        let ResolvedPlacement { position, yaw } =
            data.placement(&mut self.context.loader, self.markers)?;
        let span = self.context.loader.locate(spanned.span(), &["position", "marker"]);
        let character = data
            .character
            .as_ref()
            .and_then(|name| self.characters.get(self.context.loader.names.find(name.get_ref())?));
        if character.is_none_or(|character| character.modes.fly.is_none()) {
            self.require_ground(span, position, data.area());
        }
        let faction = Faction::named(self.context, data.faction.as_deref().unwrap_or(faction));
        Some(Spawn { position, yaw, faction })
    }
}

impl SpawnData {
    /// Whether it sets a position, a yaw or a faction, and not only a character.
    pub fn is_placed(&self) -> bool {
        self.marker.is_some()
            || self.position.is_some()
            || self.yaw.is_some()
            || self.faction.is_some()
    }

    pub(super) fn placement(
        &self,
        loader: &mut Loader,
        markers: &Markers,
    ) -> Option<ResolvedPlacement> {
        markers.placement(loader, &self.marker, self.position.unwrap_or_default(), self.yaw)
    }

    /// The number of points that it brings to each copy of a prefab.
    pub(super) fn point_count(&self) -> usize {
        1 + self.patrol.as_ref().map_or(0, PatrolData::point_count)
    }

    /// Looks up its patrol's markers, which only its own file knows by those names.
    pub(super) fn resolve_patrol(&mut self, loader: &mut Loader, markers: &Markers) {
        self.patrol = self.patrol.as_ref().map(|patrol| patrol.resolved(loader, markers));
    }

    fn area(&self) -> Vec2 {
        self.area.as_ref().map_or(Vec2::ZERO, |area| area.0.into())
    }
}

/// One of a prefab's `fighters`, in one copy of that prefab.
#[derive(Clone)]
pub struct PrefabStart {
    pub data: Rc<Spanned<SpawnData>>,
    /// Its placement within the prefab.
    pub local: Affine3A,
    /// The transform of the copy.
    pub prefab: Affine3A,
}

impl PrefabStart {
    /// The entry as the level itself would have written it.
    pub fn in_level(&self) -> Spanned<SpawnData> {
        let (data, placed) = (self.data.get_ref(), self.prefab * self.local);
        // An area lies along the level's axes, so it shrinks until it fits inside the turned one.
        let (turn, area) = (self.prefab.matrix3, data.area());
        let around = turn.abs() * Vec3::new(area.x, 0.0, area.y);
        let needed = (turn.inverse().abs() * around.with_y(0.0)).xz();
        let fit = |axis: usize| if needed[axis] > 1e-3 { area[axis] / needed[axis] } else { 1.0 };
        let data = SpawnData {
            marker: None,
            position: Some(placed.translation.into()),
            yaw: Some(yaw_of(placed.matrix3.z_axis.into()).to_degrees()),
            area: Some(Numbers((around.xz() * fit(0).at_most(fit(1))).into())),
            patrol: data.patrol.as_ref().map(|patrol| patrol.placed(self.prefab)),
            ..data.clone()
        };
        Spanned::new(self.data.span(), data)
    }
}
