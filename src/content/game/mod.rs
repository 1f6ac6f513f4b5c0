//! [`Content`]: every definition of one game, validated and immutable.

mod load;
pub mod source_texts;

use std::collections::BTreeMap;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

pub use super::defs::game::GameData;
pub use load::Loaded;

use super::defs::faction::Faction;
use super::defs::game::identity::GameIdentity;
use super::defs::input::Bindings;
use super::defs::languages::Languages;
use super::defs::level::{GateLook, Pickup};
use super::defs::menus::Menus;
use super::defs::rulebook::Rulebook;
use super::defs::scenario::{self, Scenarios};
use super::files::fold_name;
use super::fx::{Script, Sprite};
use super::{
    Character, Cue, Difficulty, Id, Interface, Level, Names, Projectile, Rules, Skill, StyleRules,
    Table, unknown_name,
};

pub struct Content {
    pub names: Names,
    pub title: String,
    /// The most people who can play at one machine.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub local_players: usize,
    pub identity: GameIdentity,
    pub menus: Menus,
    pub start: Id<Level>,
    start_level: Level,
    pub player: Id<Character>,
    playable: Vec<Id<Character>>,
    pub rules: Rules,
    pub rulebook: Rulebook,
    pub style: StyleRules,
    /// The default difficulty, if the game has any.
    pub difficulty: Option<Id<Difficulty>>,
    pub difficulties: Table<Difficulty>,
    pub bindings: Bindings,
    /// As written. To draw, use the interface of one of the `languages`.
    pub interface: Arc<Interface>,
    pub languages: Languages,
    pub characters: Table<Character>,
    pub levels: Table<Level>,
    pub gate_looks: Table<GateLook>,
    pub pickups: Table<Pickup>,
    pub projectiles: Table<Projectile>,
    skills: Table<Arc<Skill>>,
    pub cues: Table<Cue>,
    pub scripts: Table<Script>,
    /// The image files that effects use.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub sprites: Vec<Arc<Sprite>>,
    pub scenarios: Scenarios,
    /// The hash of every file that was read, by path.
    pub files: BTreeMap<String, u64>,
    /// The text files as they were loaded, for a host to send. A later save may not load.
    pub texts: BTreeMap<String, String>,
}

impl Content {
    /// Falls back to the starting level if a reload has removed this one.
    pub fn level(&self, id: Id<Level>) -> &Level {
        self.levels.get(id).or_else(|| self.scenarios.level(id)).unwrap_or(&self.start_level)
    }

    /// The characters that a player can choose in a level. There is always at least one.
    pub fn playable(&self, level: Id<Level>) -> &[Id<Character>] {
        let level = self.level(level);
        let lists = [&level.playable[..], level.player_character.as_slice(), &self.playable[..]];
        lists
            .into_iter()
            .find(|list| !list.is_empty())
            .unwrap_or(std::slice::from_ref(&self.player))
    }

    pub fn skill(&self, id: Id<Skill>) -> Option<&Skill> {
        self.skills.get(id.cast()).map(|skill| &**skill)
    }

    /// The images that the HUD and the menus may show.
    #[cfg(feature = "client")]
    pub fn icons(&self) -> impl Iterator<Item = &Arc<super::Image>> {
        let Rulebook { statuses, items, choices, .. } = &self.rulebook;
        let options = choices.iter().flat_map(|(_, choice)| &choice.options);
        let parts = self.levels.iter().flat_map(|(_, level)| level.hud.iter());
        let mut seen = std::collections::HashSet::new();
        (self.interface.emblem.iter())
            .chain(self.skills.iter().flat_map(|(_, skill)| &skill.icon))
            .chain(parts.flat_map(|part| &part.icon))
            .chain(statuses.iter().flat_map(|(_, status)| &status.icon))
            .chain(items.iter().flat_map(|(_, item)| &item.icon))
            .chain(choices.iter().flat_map(|(_, choice)| &choice.icon))
            .chain(options.flat_map(|option| &option.icon))
            .filter(move |image| seen.insert(image.id))
    }

    pub fn name<T>(&self, id: Id<T>) -> &str {
        self.names.text(id)
    }

    /// Looks up a name in one of this game's tables. The error suggests the closest match.
    pub fn find<T>(&self, kind: &str, table: &Table<T>, name: &str) -> Result<Id<T>, String> {
        let id = self.names.find(name).filter(|&id| table.get(id).is_some());
        id.ok_or_else(|| unknown_name(kind, name, table.iter().map(|(id, _)| self.name(id))))
    }

    /// The hash of each file that a fight may depend on, by its folded path. Languages and scenarios
    /// do not affect the simulation, so changing one does not invalidate a replay.
    pub fn fight_files(&self) -> BTreeMap<String, u64> {
        let files = self.files.iter().filter(|(path, _)| !self.languages.files.contains(*path));
        let files = files.map(|(path, &hash)| (fold_name(path), hash));
        files.filter(|(path, _)| !path.starts_with(scenario::FOLDER)).collect()
    }

    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for (path, hash) in self.fight_files() {
            hasher.update(path.as_bytes());
            hasher.update(&hash.to_le_bytes());
        }
        hasher.digest()
    }
}

impl Faction {
    /// Looks up a faction that at least one level uses.
    pub fn find(content: &Content, name: &str) -> Result<Self, String> {
        let factions = content.levels.iter().flat_map(|(_, level)| {
            let players = level.other_players.iter().map(|start| start.spawn).chain([level.player]);
            level.spawn_groups().map(|group| group.spawn).chain(players).map(|spawn| spawn.faction)
        });
        let factions: Vec<Self> = factions.collect();
        let found = factions.iter().find(|faction| content.name(faction.name) == name).copied();
        found.ok_or_else(|| {
            unknown_name("faction", name, factions.iter().map(|faction| content.name(faction.name)))
        })
    }
}
