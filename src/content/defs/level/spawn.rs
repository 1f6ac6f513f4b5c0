//! Who starts where, and on whose side.

use std::num::NonZeroU16;

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Pickup;
use super::site::Site;
use crate::content::context::Library;
use crate::content::data::values::{Numbers, Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::moves::Move;
use crate::content::{Character, Content, Id, Names, unknown_name};

const ENEMY: &str = "enemy";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Start")]
pub struct SpawnData {
    /// A file of `data/characters/`.
    character: Option<Name>,
    /// A node of the level's model.
    marker: Option<Name>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Option<Vec3>,
    /// Degrees, in place of the marker's.
    yaw: Option<f32>,
    /// Fighters never hurt their own faction, and are hostile to all others but `neutral`.
    /// Default: `player` for the player, and `enemy` for the rest.
    faction: Option<String>,
    /// How many, scattered over `area`. Default: 1.
    count: Option<NonZeroU16>,
    /// What they are scattered over, as `[x, z]` in metres.
    area: Option<Numbers<2>>,
    /// A pickup that each leaves.
    drops: Option<Name>,
    /// A move that each starts with.
    enters: Option<Name>,
    /// In the level's `fighters`: if true, another arrives in `area` for each that dies.
    #[serde(default)]
    reinforced: bool,
    /// In a step's `spawn`: it waits for this wave.
    from_wave: Option<u32>,
    /// Multiplies `count` with each wave from `from_wave` on. Default: 1.
    grow: Option<Positive>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    pub position: Vec3,
    pub yaw: f32,
    pub faction: Faction,
}

/// Where a player after the first starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerStart {
    /// In place of the first player's.
    pub character: Option<Id<Character>>,
    pub spawn: Spawn,
}

/// Fighters of one character who start together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnGroup {
    pub character: Id<Character>,
    pub spawn: Spawn,
    count: u16,
    /// Metres of X and Z that they are scattered over.
    pub area: Vec2,
    pub drops: Option<Id<Pickup>>,
    pub enters: Option<Id<Move>>,
    pub is_reinforced: bool,
    pub from_wave: u32,
    grow: f32,
}

/// Factions are hostile to each other, but for the one named `neutral`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Faction {
    pub name: Id<Faction>,
    pub is_neutral: bool,
}

impl Faction {
    pub const NONE: Self = Self { name: Id::NONE, is_neutral: true };

    pub(super) fn named(library: &mut Library, name: &str) -> Self {
        Self { name: library.loader.names.intern(name), is_neutral: name == "neutral" }
    }

    /// One that a level has.
    pub fn find(content: &Content, name: &str) -> Result<Self, String> {
        let all = content.levels.iter().flat_map(|(_, level)| {
            let players = level.other_players.iter().map(|start| start.spawn).chain([level.player]);
            level.spawn_groups().map(|band| band.spawn).chain(players).map(|spawn| spawn.faction)
        });
        let all: Vec<Self> = all.collect();
        let found = all.iter().find(|own| content.name(own.name) == name).copied();
        found.ok_or_else(|| {
            unknown_name("faction", name, all.iter().map(|own| content.name(own.name)))
        })
    }

    /// The one that a level's fighters have unless they say. A game that has none gets `otherwise`.
    pub fn enemy(names: &Names, otherwise: Id<Self>) -> Self {
        Self { name: names.find(ENEMY).unwrap_or(otherwise), is_neutral: false }
    }

    pub fn opposes(self, other: Self) -> bool {
        self.name != other.name && !self.is_neutral && !other.is_neutral
    }
}

impl SpawnGroup {
    pub fn count_in(&self, wave: u32) -> u16 {
        let Some(since) = wave.checked_sub(self.from_wave) else { return 0 };
        let grown = (0..since.min(1000)).fold(f32::from(self.count), |count, _| count * self.grow);
        grown.round() as u16
    }
}

impl Site<'_, '_> {
    pub fn player(
        &mut self,
        written: &Spanned<SpawnData>,
    ) -> Option<(Option<Id<Character>>, Spawn)> {
        let data = written.get_ref();
        let for_others = [
            ("count", data.count.is_some()),
            ("area", data.area.is_some()),
            ("drops", data.drops.is_some()),
            ("enters", data.enters.is_some()),
            ("reinforced", data.reinforced),
            ("from_wave", data.from_wave.is_some()),
            ("grow", data.grow.is_some()),
        ];
        for (key, _) in for_others.into_iter().filter(|(_, is_given)| *is_given) {
            let message = format!("this start is for one player; remove `{key}`");
            self.library.loader.error_in(written.span(), message);
        }
        let character = data.character.as_ref().and_then(|name| self.character(name));
        Some((character, self.spawn(written, "player")?))
    }

    /// The level's own fighters are there before any wave is.
    pub fn residents(&mut self, written: &Spanned<SpawnData>) -> Option<SpawnGroup> {
        if written.get_ref().from_wave.is_some() || written.get_ref().grow.is_some() {
            let message = "`fighters` come before any wave; move this to a `spawn`";
            self.library.loader.error(written.span(), message);
        }
        self.any_band(written)
    }

    /// Those whom a step or a trigger spawns.
    pub fn band(&mut self, written: &Spanned<SpawnData>) -> Option<SpawnGroup> {
        if written.get_ref().reinforced {
            let message =
                "only the level's `fighters` can be `reinforced`; use a trigger that repeats";
            self.library.loader.error(written.span(), message);
        }
        self.any_band(written)
    }

    fn any_band(&mut self, written: &Spanned<SpawnData>) -> Option<SpawnGroup> {
        let (data, spawn) = (written.get_ref(), self.spawn(written, ENEMY));
        let Some(name) = &data.character else {
            self.library.loader.error(written.span(), "the key `character` is missing; add it");
            return None;
        };
        let character = self.character(name)?;
        Some(SpawnGroup {
            character,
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

    pub fn character(&mut self, name: &Name) -> Option<Id<Character>> {
        self.library.loader.refer_in("characters", "character", name)
    }

    pub fn pickup(&mut self, name: &Name) -> Option<Id<Pickup>> {
        self.library.loader.refer_in("pickups", "pickup", name)
    }

    /// None without a word if none of the characters has loaded: they have had their errors.
    pub fn move_of(
        &mut self,
        characters: impl IntoIterator<Item = Id<Character>>,
        name: &Name,
    ) -> Option<Id<Move>> {
        let loader = &mut self.library.loader;
        let characters: Vec<_> =
            characters.into_iter().filter_map(|id| self.characters.get(id)).collect();
        let movesets = characters.iter().flat_map(|character| character.movesets());
        let has_move =
            |id: &Id<Move>| movesets.clone().any(|moveset| moveset.moves.get(*id).is_some());
        let found = loader.names.find(name.get_ref()).filter(has_move);
        let known = movesets.flat_map(|moveset| moveset.moves.iter());
        let known = known.map(|(id, _)| loader.names.text(id));
        let found = found.ok_or_else(|| unknown_name("move", name.get_ref(), known));
        (!characters.is_empty()).then(|| loader.report(name, found))?
    }

    fn spawn(&mut self, written: &Spanned<SpawnData>, faction: &str) -> Option<Spawn> {
        let data = written.get_ref();
        let (position, yaw) =
            self.stand(&data.marker, data.position.unwrap_or_default(), data.yaw)?;
        let span = self.library.loader.locate(written.span(), &["position", "marker"]);
        self.need_ground(span, position, data.area());
        let faction = Faction::named(self.library, data.faction.as_deref().unwrap_or(faction));
        Some(Spawn { position, yaw, faction })
    }
}

impl SpawnData {
    /// Whether it says more than who.
    pub fn is_placed(&self) -> bool {
        self.marker.is_some()
            || self.position.is_some()
            || self.yaw.is_some()
            || self.faction.is_some()
    }

    fn area(&self) -> Vec2 {
        self.area.as_ref().map_or(Vec2::ZERO, |area| area.0.into())
    }
}
