//! A whole game, and the one path that loads it: at start-up, for `check` and on every reload.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use xxhash_rust::xxh3::Xxh3;

use super::context::Library;
use super::data::values::Named;
use super::data::{Name, Sources, Spanned};
use super::defs::game::camera::CameraRules;
use super::defs::game::identity::Identity;
use super::defs::input::Bindings;
use super::defs::level::{GateLook, Pickup};
use super::defs::menus::Menus;
use super::defs::scenario::{Scenarios, Setting};
use super::defs::weapon::WeaponData;
use super::defs::{projectile, scenario};
use super::files::fold;
use super::fx::{Script, Scripts};
use super::{
    AssetCache, Character, Cue, Cues, Difficulty, Files, Id, Interface, Level, Loader, Names,
    Problem, Projectile, Rules, Skill, Style, Table, unknown_name,
};

const FORMAT: u32 = 1;

/// Read first, so that a game from a newer Quillon is not blamed for every key that is new.
#[derive(Deserialize)]
struct Version {
    format: Spanned<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Game")]
pub struct GameData {
    /// The version of these files, which is 1.
    #[serde(rename = "format")]
    #[schemars(with = "u32")]
    _format: serde::de::IgnoredAny,
    /// On the window and the title screen.
    title: String,
    /// A square picture under `assets/`, for the window. Wayland and macOS take none this way.
    icon: Option<Name>,
    /// The folder for saves: up to 64 letters, digits, `-` and `_`, to which `quillon-` is put in
    /// front if it is not there. Change it in a copy of the demo, or the two share their saves.
    /// Default: made from the title.
    save_folder: Option<Name>,
    /// The first level.
    start: Name,
    /// The player's character.
    player: Name,
    /// What holds for every fighter.
    #[serde(default)]
    rules: Rules,
    /// Where the camera keeps. Its lengths grow with the player's `scale`, or its height above 1.8.
    #[serde(default)]
    camera: CameraRules,
    /// What is worth points, and how a run is graded.
    #[serde(default)]
    style: Style,
    /// The usual one of `difficulties`. Default: the first.
    difficulty: Option<Name>,
    /// What the player may choose from, by name.
    #[serde(default)]
    difficulties: Named<Difficulty>,
    /// Factions that are meant as they are spelt. Any name makes a faction, but one that is a typing
    /// mistake away from another gets a warning unless it is listed here.
    // The warning's code reads them from the outline.
    #[serde(default, rename = "factions")]
    _factions: Vec<String>,
}

pub struct Content {
    pub names: Names,
    pub title: String,
    pub identity: Identity,
    pub menus: Menus,
    pub start: Id<Level>,
    start_level: Level,
    pub player: Id<Character>,
    pub rules: Rules,
    pub camera: CameraRules,
    pub style: Style,
    /// The usual one, in a game that has any.
    pub difficulty: Option<Id<Difficulty>>,
    pub difficulties: Table<Difficulty>,
    pub bindings: Bindings,
    pub interface: Arc<Interface>,
    pub characters: Table<Character>,
    pub levels: Table<Level>,
    pub gate_looks: Table<GateLook>,
    pub pickups: Table<Pickup>,
    pub projectiles: Table<Projectile>,
    skills: Table<Arc<Skill>>,
    pub cues: Table<Cue>,
    pub scripts: Table<Script>,
    pub scenarios: Scenarios,
    /// Every file that went into it, with its hash.
    pub files: BTreeMap<String, u64>,
}

pub struct Loaded {
    /// `None` if any problem is an error.
    pub content: Option<Content>,
    /// Errors first.
    pub problems: Vec<Problem>,
}

impl Content {
    /// `names` are those of the content that this will replace, so that its ids stay good.
    pub fn load(files: &Files, names: Names, cache: &mut AssetCache) -> Loaded {
        Self::load_with_sources(files, names, cache).0
    }

    /// Keeps the text of the files too, so that further checks can point at their lines.
    pub fn load_with_sources(
        files: &Files,
        names: Names,
        cache: &mut AssetCache,
    ) -> (Loaded, Sources) {
        let mut loader = Loader::new(files, names, cache);
        loader.check_paths();
        if let Some(Version { format }) = loader.single("game")
            && *format.get_ref() != FORMAT
        {
            let remedy = "use the Quillon that this game was made for";
            loader.error(format.span(), format!("this Quillon reads format {FORMAT}; {remedy}"));
            return (Loaded { content: None, problems: loader.problems }, loader.sources);
        }
        let game = loader.single::<GameData>("game");
        let bindings = Bindings::load(&mut loader);
        let interface = Arc::new(Interface::load(&mut loader));
        let cues = Cues::start(&mut loader);
        let scripts = Scripts::load(&mut loader, &cues);
        let rules = game.as_ref().map(|game| game.rules).unwrap_or_default();
        let buttons = bindings.names.clone();
        let mut library =
            Library { loader, rules, cues, scripts, buttons, skills: Table::default() };

        let projectiles = load_all(&mut library, "projectiles", Projectile::load);
        projectile::warn_of_cycles(&mut library.loader, &projectiles);
        library.skills = load_all(&mut library, "skills", Skill::load);
        super::defs::skill::check_companions(&mut library.loader, &library.skills);
        let weapons = load_all(&mut library, "weapons", |library, name| {
            Some(library.loader.thing::<WeaponData>("weapons", name))
        });
        let characters = load_all(&mut library, "characters", |library, name| {
            Character::load(library, name, &weapons)
        });
        let gate_looks = load_all(&mut library, "gates", GateLook::load);
        let pickups = load_all(&mut library, "pickups", Pickup::load);
        let levels = load_all(&mut library, "levels", |library, name| {
            Level::load(library, name, &characters)
        });

        let loader = &mut library.loader;
        let start = game.as_ref().and_then(|game| loader.refer_in("levels", "level", &game.start));
        let player =
            game.as_ref().and_then(|game| loader.refer_in("characters", "character", &game.player));
        let setting = Setting { characters: &characters, levels: &levels, start, player };
        let scenarios = Scenarios::load(&mut library, setting);
        let Library { mut loader, cues, scripts, skills, .. } = library;
        let (difficulty, difficulties) = game
            .as_ref()
            .map(|game| Difficulty::load(&mut loader, &game.difficulty, &game.difficulties))
            .unwrap_or_default();
        let identity = game.as_ref().map_or_else(Identity::default, |game| {
            Identity::load(&mut loader, &game.title, game.icon.as_ref(), game.save_folder.as_ref())
        });
        let menus = Menus::load(&mut loader, &cues, &bindings.names, &characters);
        let cues = cues.finish(&mut loader);
        warn_of_unheld(&mut loader, &weapons, &characters);
        let is_sound = !loader.problems.iter().any(Problem::is_error);
        loader.keep_assets(is_sound);
        let Loader { names, mut problems, hashes, sources, .. } = loader;
        let content = game.filter(|_| is_sound).zip(start.zip(player));
        let content = content.zip(start.and_then(|start| levels.get(start).cloned()));
        let content = content.map(|((game, (start, player)), start_level)| Self {
            start_level,
            names,
            title: game.title,
            identity,
            menus,
            start,
            player,
            rules,
            camera: game.camera,
            style: game.style,
            difficulty,
            difficulties,
            gate_looks,
            pickups,
            bindings,
            interface,
            characters,
            levels,
            projectiles,
            skills,
            cues: cues.table,
            scripts: scripts.table,
            scenarios,
            files: hashes,
        });
        problems.extend(content.iter().flat_map(|content| super::lints::check(content, &sources)));
        Problem::tidy(&mut problems);
        (Loaded { content, problems }, sources)
    }

    /// The starting level stands in for one that a reload has taken away.
    pub fn level(&self, id: Id<Level>) -> &Level {
        self.levels.get(id).or_else(|| self.scenarios.level(id)).unwrap_or(&self.start_level)
    }

    pub fn skill(&self, id: Id<Skill>) -> Option<&Skill> {
        self.skills.get(id.cast()).map(|skill| &**skill)
    }

    pub fn name<T>(&self, id: Id<T>) -> &str {
        self.names.text(id)
    }

    /// The id of something in one of this game's tables, or an error that names the nearest.
    pub fn find<T>(&self, kind: &str, table: &Table<T>, name: &str) -> Result<Id<T>, String> {
        let id = self.names.find(name).filter(|&id| table.get(id).is_some());
        id.ok_or_else(|| unknown_name(kind, name, table.iter().map(|(id, _)| self.name(id))))
    }

    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        let files: BTreeMap<_, _> =
            self.files.iter().map(|(path, own)| (fold(path), own)).collect();
        // Scenarios change no fight, so a replay need not mind them.
        for (path, hash) in files.iter().filter(|(path, _)| !path.starts_with(scenario::FOLDER)) {
            hasher.update(path.as_bytes());
            hasher.update(&hash.to_le_bytes());
        }
        hasher.digest()
    }
}

/// A weapon's names mean something only in a character's hands.
fn warn_of_unheld<T>(loader: &mut Loader, weapons: &Table<T>, characters: &Table<Character>) {
    // A character that failed to load may hold any of them.
    if characters.len() < loader.whole_things_in("characters").len() {
        return;
    }
    let movesets = characters.iter().flat_map(|(_, character)| character.movesets());
    let held: HashSet<_> = movesets.filter_map(|moveset| moveset.weapon).collect();
    for (weapon, _) in weapons.iter().filter(|(id, _)| !held.contains(&id.cast())) {
        let file = format!("data/weapons/{}.toml", loader.names.text(weapon));
        let message = "no character holds this weapon, so only its keys are checked; add it to some `weapons`";
        loader.problems.push(Problem::warning(&file, message));
    }
}

fn load_all<T>(
    library: &mut Library,
    folder: &str,
    mut load: impl FnMut(&mut Library, &str) -> Option<T>,
) -> Table<T> {
    let mut table = Table::default();
    for name in library.loader.whole_things_in(folder) {
        let first_problem = library.loader.problems.len();
        let thing = load(library, &name);
        let user = format!("{} `{name}`", folder.trim_end_matches('s'));
        library.loader.blame(first_problem, &format!("data/{folder}/{name}.toml"), &user);
        if let Some(thing) = thing {
            table.insert(library.loader.names.intern(&name), thing);
        }
    }
    table
}
