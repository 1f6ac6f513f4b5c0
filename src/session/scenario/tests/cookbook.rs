//! Edits each recipe of the cookbook while its scenario is playing.

use std::sync::Arc;

use crate::content::files::Template;
use crate::content::{AssetCache, Content, Files, Names};
use crate::session::Session;
use crate::session::scenario::failures_with;
use crate::sim::tests::lab::Game;

struct Recipe {
    name: &'static str,
    /// The files are reloaded after this tick of its scenario.
    tick: u32,
    /// A file in `data/`, some of its text, and the text that replaces it.
    edit: [&'static str; 3],
    /// The level that has its HUD part.
    hud: Option<&'static str>,
    /// An expectation of state from before the reload, and one that holds only after the edit.
    kept: &'static str,
    changed: &'static str,
}

#[rustfmt::skip]
const RECIPES: [Recipe; 14] = [
    Recipe {
        name: "air_jumps", tick: 30, edit: ["characters/acrobat.toml", "max = 1", "max = 2"], hud: Some("air_jumps"),
        kept: "{ at = 31, has = { air_jumps = 0 } }",
        changed: "{ at = 100, has = { air_jumps = 2 } }",
    },
    Recipe {
        name: "backstab", tick: 50, edit: ["characters/rogue.toml", "multiply = 3", "multiply = 5"], hud: None,
        kept: "{ at = 51, fighter = 1, health = 986 }",
        changed: "{ event = 'hit', fighter = 2, amount = 70 }",
    },
    Recipe {
        name: "bleed", tick: 210, edit: ["statuses/bleeding.toml", "percent = 15", "percent = 20"], hud: Some("bleed"),
        kept: "{ at = 211, fighter = 1, stacks = { bleeding = 4 } }",
        changed: "{ event = 'hit', amount = 200 }",
    },
    Recipe {
        name: "dialogue", tick: 95, edit: ["rules/hermit.toml", "promised = 1", "promised = 2"], hud: Some("dialogue"),
        kept: "{ event = 'chosen', at = 100 }",
        changed: "{ at = 101, has = { promised = 2 } }",
    },
    Recipe {
        name: "flask", tick: 70, edit: ["characters/pilgrim.toml", "heal = 0.4", "heal = 0.1"], hud: Some("flask"),
        kept: "{ at = 71, has = { flasks = 2, health = 100 } }",
        changed: "{ at = 170, health = 120 }",
    },
    Recipe {
        name: "key_and_door", tick: 205, edit: ["levels/key_and_door.toml", "iron_key = 1", "iron_key = 2"], hud: Some("key_and_door"),
        kept: "{ at = 206, has = { iron_key = 1 } }",
        changed: "{ at = 230, has = { iron_key = 1 } }",
    },
    Recipe {
        name: "meter_form", tick: 195, edit: ["characters/berserker.toml", "rage = 25", "rage = 5"], hud: Some("meter_form"),
        kept: "{ at = 196, has = { rage = 75 } }",
        changed: "{ at = 250, has = { rage = 80 } }",
    },
    Recipe {
        name: "poise", tick: 100, edit: ["characters/brute.toml", "-hit.amount", "-hit.amount / 2"], hud: Some("poise"),
        kept: "{ at = 101, fighter = 1, has = { poise = 12 } }",
        changed: "{ at = 450, fighter = 1, has = { poise = 33 } }",
    },
    Recipe {
        name: "random_rooms", tick: 170, edit: ["levels/random_rooms.toml", "depth = 1", "depth = 2"], hud: Some("random_rooms"),
        kept: "{ at = 171, has = { depth = 1 } }",
        changed: "{ at = 360, has = { depth = 3 } }",
    },
    Recipe {
        name: "ring", tick: 90, edit: ["items/ruby_ring.toml", "1.15", "2"], hud: Some("ring"),
        kept: "{ at = 91, that = \"wears('ruby_ring')\" }",
        changed: "{ from = 100, to = 200, event = 'hit', amount = 28 }",
    },
    Recipe {
        name: "scripted_boss", tick: 460, edit: ["scripts/warlock.rhai", "{ 12 }", "{ 9 }"], hud: Some("scripted_boss"),
        kept: "{ at = 461, fighter = 1, has = { volleys = 1, health = 150 } }",
        changed: "{ from = 480, to = 720, event = 'projectile_death', count = 9 }",
    },
    Recipe {
        name: "shop", tick: 275, edit: ["rules/shop.toml", "gold = 25", "gold = 30"], hud: Some("shop"),
        kept: "{ at = 279, has = { gold = 40 } }",
        changed: "{ at = 285, has = { gold = 10, whetstone = 1 } }",
    },
    Recipe {
        name: "upgrade_choice", tick: 100, edit: ["items/might.toml", "1.5", "2"], hud: Some("upgrade_trial"),
        kept: "{ at = 101, has = { might = 1 } }",
        changed: "{ event = 'hit', amount = 28 }",
    },
    Recipe {
        name: "weapon_buff", tick: 100, edit: ["statuses/flaming.toml", "bonus = 10", "bonus = 20"], hud: Some("weapon_buff"),
        kept: "{ at = 101, stacks = { flaming = 1 }, has = { resin = 1 } }",
        changed: "{ from = 150, to = 200, event = 'hit', amount = 41 }",
    },
];
const NEW_HEIGHT: f32 = 17.0;

fn edit(game: &Game, Recipe { edit: [file, from, to], hud, .. }: &Recipe) {
    let replace = |path: String, from: &str, to: &str| {
        let text = game.read(&path);
        let at = text.find("hud").filter(|_| from == "of = ").unwrap_or(0);
        assert!(text[at..].contains(from), "{path} lacks {from}");
        game.write(&path, text[..at].to_owned() + text[at..].replacen(from, to, 1).as_str());
    };
    replace(format!("data/{file}"), from, to);
    if let Some(path) = hud.map(|level| format!("data/levels/{level}.toml")) {
        let separator = if game.read(&path).contains("[[hud]]") { "\n" } else { ", " };
        replace(path, "of = ", &format!("height = {NEW_HEIGHT}{separator}of = "));
    }
}

#[test]
fn every_recipe_takes_an_edit_to_its_rule_and_its_hud_part_and_keeps_its_state() {
    let (game, mut cache) = (Game(tempfile::tempdir().unwrap()), AssetCache::default());
    let template = Files::Template(Template::named("cookbook").unwrap());
    let used = Content::load(&template, Names::default(), &mut cache).content.unwrap().files;
    for path in template.walk("data").iter().chain(used.keys()) {
        game.write(path, template.read(path).unwrap());
    }
    for Recipe { name, kept, changed, .. } in &RECIPES {
        let scenario = format!("extends = '{name}'\nexpect = [\n{kept},\n{changed},\n]");
        game.write(&format!("data/scenarios/live_{name}.toml"), scenario);
    }
    let mut load = |names| {
        let loaded = Content::load(&game.files(), names, &mut cache);
        assert_eq!(loaded.problems, []);
        Arc::new(loaded.content.unwrap())
    };
    let before = load(Names::default());
    RECIPES.iter().for_each(|recipe| edit(&game, recipe));
    let after = load(before.names.clone());

    for recipe in &RECIPES {
        let name = format!("live_{}", recipe.name);
        let entry =
            before.scenarios.0.iter().find(|entry| before.name(entry.id).ends_with(&name)).unwrap();
        let unedited = failures_with(&before, entry, &mut |_| {});
        let lines: Vec<_> =
            unedited.iter().map(|it| it.location.as_ref().map(|at| at.line)).collect();
        assert_eq!(lines, [Some(4)], "{name}: {unedited:?}");

        let has_new_part = |session: &Session| {
            session.sim.level().hud.iter().any(|part| part.height == Some(NEW_HEIGHT))
        };
        let failures = failures_with(&before, entry, &mut |session| {
            if session.sim.tick() == recipe.tick {
                assert!(!has_new_part(session));
                assert_eq!(session.reload(after.clone()), Ok(false), "{name} started again");
                assert_eq!(has_new_part(session), recipe.hud.is_some(), "{name}");
            }
        });
        assert_eq!(failures, [], "{name}");
    }
}
