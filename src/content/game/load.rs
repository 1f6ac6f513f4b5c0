//! Loads a whole game. Start-up, `check` and hot reloading all use this one path.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Deserialize;

use super::Content;
use crate::content::context::LoadContext;
use crate::content::data::{SourceMap, Spanned};
use crate::content::defs::game::GameData;
use crate::content::defs::game::MAX_LOCAL_PLAYERS;
use crate::content::defs::game::camera::Cameras;
use crate::content::defs::game::identity::GameIdentity;
use crate::content::defs::game::party::PartyRules;
use crate::content::defs::input::Bindings;
use crate::content::defs::languages::Languages;
use crate::content::defs::level::{GameBudget, GateLook, Pickup};
use crate::content::defs::menus::Menus;
use crate::content::defs::rulebook::{Item, NameKind, RulebookBuilder, Status};
use crate::content::defs::scenario::{ScenarioContext, Scenarios};
use crate::content::defs::weapon::WeaponData;
use crate::content::defs::{projectile, skill};
use crate::content::files::fold_name;
use crate::content::fx::Scripts;
use crate::content::{
    AssetCache, Character, Cues, Difficulty, Files, Interface, Level, Loader, Names, Problem,
    Projectile, Skill, Table, lints,
};

const FORMAT: u32 = 1;

/// Read before the rest of `game.toml`, so that a game made for a newer Quillon gets one error
/// instead of one for each new key.
#[derive(Deserialize)]
struct FormatHeader {
    format: Spanned<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Whole,
    Title,
}

pub struct Loaded {
    /// `None` if any problem is an error.
    pub content: Option<Content>,
    /// Errors come before warnings.
    pub problems: Vec<Problem>,
}

impl Content {
    /// Pass the `names` of the content that this will replace, so that existing ids stay valid.
    pub fn load(files: &Files, names: Names, cache: &mut AssetCache) -> Loaded {
        Self::load_with_sources(files, names, cache).0
    }

    /// Also returns the text of the files, so that later checks can report line numbers.
    pub fn load_with_sources(
        files: &Files,
        names: Names,
        cache: &mut AssetCache,
    ) -> (Loaded, SourceMap) {
        Self::load_scope(files, names, cache, Scope::Whole)
    }

    /// Loads enough for the title screen: no scenario, and no level but the start. It is not fit
    /// for a player's fight, which could lead to another level.
    pub fn load_title(files: &Files, cache: &mut AssetCache) -> Option<Self> {
        Self::load_scope(files, Names::default(), cache, Scope::Title).0.content
    }

    fn load_scope(
        files: &Files,
        names: Names,
        cache: &mut AssetCache,
        scope: Scope,
    ) -> (Loaded, SourceMap) {
        let mut loader = Loader::new(files, names, cache);
        loader.check_paths();
        if let Some(FormatHeader { format }) = loader.read_toml("game")
            && *format.get_ref() != FORMAT
        {
            let fix = "use the Quillon that this game was made for";
            loader.error(format.span(), format!("this Quillon reads format {FORMAT}; {fix}"));
            return (Loaded { content: None, problems: loader.problems }, loader.sources);
        }
        let game = loader.read_toml::<GameData>("game");
        let bindings = Bindings::load(&mut loader);
        let (interface, hud) = Interface::load(&mut loader);
        let interface = Arc::new(interface);
        let cues = Cues::load(&mut loader);
        let scripts = Scripts::load(&mut loader, &cues);
        let rules = game.as_ref().map(|game| game.rules).unwrap_or_default();
        let buttons = bindings.names.clone();
        let rulebook = RulebookBuilder::default();
        let mut context = LoadContext { loader, rules, cues, scripts, buttons, rulebook };

        context.add_hud(hud);
        context.load_rule_files();
        for name in game.iter().flat_map(|game| game.difficulties.names()) {
            context.declare::<()>(NameKind::Difficulty, name);
        }
        load_all(&mut context, "statuses", |context, name| {
            let status = Status::load(context, name)?;
            context.rulebook.statuses.insert(context.loader.names.intern(name), status);
            Some(())
        });
        context.rulebook.items = load_all(&mut context, "items", Item::load);
        let projectiles = load_all(&mut context, "projectiles", Projectile::load);
        projectile::warn_of_cycles(&mut context.loader, &projectiles);
        let skills = load_all(&mut context, "skills", Skill::load);
        skill::check_companions(&mut context.loader, &skills);
        let weapons = load_all(&mut context, "weapons", |context, name| {
            Some(context.loader.read_definition::<WeaponData>("weapons", name))
        });
        let mut characters = load_all(&mut context, "characters", |context, name| {
            Character::load(context, name, &weapons, &skills)
        });
        let gate_looks = load_all(&mut context, "gates", GateLook::load);
        let pickups = load_all(&mut context, "pickups", Pickup::load);
        let (camera, cameras) =
            game.as_ref().map(|game| (game.camera, game.cameras.clone())).unwrap_or_default();
        let split_screen = game.as_ref().and_then(|game| game.split_screen);
        let cameras = Cameras::of_game(&mut context, camera, &cameras, split_screen);
        let mut party = PartyRules::default();
        if let Some(game) = &game {
            party = party.with(&mut context, &game.party);
        }
        let mut budget = GameBudget::default();
        let mut levels = load_all(&mut context, "levels", |context, name| {
            let is_start = |game: &GameData| fold_name(game.start.get_ref()) == fold_name(name);
            (scope == Scope::Whole || game.as_ref().is_some_and(is_start))
                .then(|| Level::load(context, name, &characters, &cameras, &party, &mut budget))?
        });
        context.finish_hud(&interface.colors, &mut levels);
        context.check_rulebook(&mut characters, &mut levels);

        let loader = &mut context.loader;
        let start =
            game.as_ref().and_then(|game| loader.resolve_in_folder("levels", "level", &game.start));
        let player = game
            .as_ref()
            .and_then(|game| loader.resolve_in_folder("characters", "character", &game.player));
        let playable = game.iter().flat_map(|game| &game.playable);
        let playable = playable
            .filter_map(|name| loader.resolve_in_folder("characters", "character", name))
            .collect();
        let game_context =
            ScenarioContext { characters: &characters, levels: &levels, start, player };
        let scenarios = match scope {
            Scope::Whole => Scenarios::load(&mut context, game_context),
            Scope::Title => Scenarios::default(),
        };
        let rulebook = context.finish_rulebook();
        let LoadContext { mut loader, cues, scripts, .. } = context;
        let (difficulty, difficulties) = game
            .as_ref()
            .map(|game| Difficulty::load(&mut loader, &game.difficulty, &game.difficulties))
            .unwrap_or_default();
        let identity = game.as_ref().map_or_else(GameIdentity::default, |game| {
            GameIdentity::load(
                &mut loader,
                &game.title,
                game.icon.as_ref(),
                game.save_folder.as_ref(),
            )
        });
        let menus = Menus::load(&mut loader, &cues, &bindings.names, &characters);
        warn_of_unused_weapons(&mut loader, &weapons, &characters);
        let languages = Languages::load(&mut loader, &interface, &menus);
        let sprites = loader.assets();
        let is_valid = loader.finish();
        let Loader { names, mut problems, hashes, texts, sources, .. } = loader;
        let content = game.filter(|_| is_valid).zip(start.zip(player));
        let content = content.zip(start.and_then(|start| levels.get(start).cloned()));
        let content = content.map(|((game, (start, player)), start_level)| Self {
            start_level,
            names,
            title: game.title,
            local_players: game.local_players.map_or(MAX_LOCAL_PLAYERS, |count| count.0),
            identity,
            menus,
            start,
            player,
            playable,
            rules,
            rulebook,
            style: game.style,
            difficulty,
            difficulties,
            gate_looks,
            pickups,
            bindings,
            interface,
            languages,
            characters,
            levels,
            projectiles,
            skills,
            cues: cues.table,
            scripts: scripts.table,
            sprites,
            scenarios,
            files: hashes,
            texts,
        });
        problems.extend(content.iter().flat_map(|content| lints::check(content, &sources)));
        Problem::sort_and_merge(&mut problems);
        (Loaded { content, problems }, sources)
    }
}

/// A weapon's clips and hooks can be checked only against a character that holds it.
fn warn_of_unused_weapons<T>(
    loader: &mut Loader,
    weapons: &Table<T>,
    characters: &Table<Character>,
) {
    // A character that failed to load may hold any of them.
    if characters.len() < loader.concrete_definition_names("characters").len() {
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
    context: &mut LoadContext,
    folder: &str,
    mut load: impl FnMut(&mut LoadContext, &str) -> Option<T>,
) -> Table<T> {
    let mut table = Table::default();
    for name in context.loader.concrete_definition_names(folder) {
        let first_problem = context.loader.problems.len();
        let definition = load(context, &name);
        let kind = if folder == "statuses" { "status" } else { folder.trim_end_matches('s') };
        let user = format!("{kind} `{name}`");
        context.loader.attribute_problems(
            first_problem,
            &format!("data/{folder}/{name}.toml"),
            &user,
        );
        if let Some(definition) = definition {
            table.insert(context.loader.names.intern(&name), definition);
        }
    }
    table
}
