//! The game that `quillon new --template cookbook` makes.

use serde_json::Value;

use crate::game::Game;

/// A file in `data/`, some of its text, and what to put there instead.
type Edit = (&'static str, &'static str, &'static str);

/// Each recipe, with one edit that makes it do too little and one that makes it do too much.
#[rustfmt::skip]
const RECIPES: [(&str, [Edit; 2]); 32] = [
    ("air_jumps", [
        ("characters/acrobat.toml", "leap = 7.4", "leap = 0"),
        ("characters/acrobat.toml", "cost = { air_jumps = 1 }", ""),
    ]),
    ("backstab", [
        ("characters/rogue.toml", "multiply = 3", ""),
        ("characters/rogue.toml", " && hit.from_behind", ""),
    ]),
    ("bleed", [
        ("statuses/bleeding.toml", "percent = 15", "percent = 1"),
        ("statuses/bleeding.toml", "duration = 2", "duration = 60"),
    ]),
    ("camera_group", [
        ("levels/camera_group.toml", "level_started", "level_resumed"),
        ("levels/camera_group.toml", ", camera = \"\"", ""),
    ]),
    ("camera_shoulder", [
        ("levels/camera_shoulder.toml", ", camera = \"wide\"", ""),
        ("levels/camera_shoulder.toml", "area = [20, 5]", "area = [20, 15]"),
    ]),
    ("camera_side_on", [
        ("levels/camera_side_on.toml", ", plane = true", ""),
        ("levels/camera_side_on.toml", "area = [20, 4]", "area = [20, 20]"),
    ]),
    ("camera_top_down", [
        ("skills/spark.toml", "range = 20", "range = 20\ncooldown = 9"),
        ("levels/camera_top_down.toml", "aim = true", "aim = true, plane = true"),
    ]),
    ("corpse_run", [
        ("pickups/stain.toml", "keep = \"profile\"", ""),
        ("levels/corpse_run.toml", "remove_pickups = \"stain\"", ""),
    ]),
    ("dialogue", [
        ("rules/hermit.toml", "set = { promised = 1 }, ", ""),
        ("rules/hermit.toml", "\"Not today.\"", "\"Not today.\", set = { promised = 1 }"),
    ]),
    ("finisher", [
        ("characters/executioner.toml", "percent = 100", "percent = 10"),
        ("characters/executioner.toml", "other.move == 'high_pain'", "true"),
    ]),
    ("flask", [
        ("levels/flask.toml", "[\"flasks\", \"health\"]", "\"health\""),
        ("characters/pilgrim.toml", "cost = { flasks = 1 }", ""),
    ]),
    ("flier", [
        ("characters/wraith.toml", "height = 2.4", "height = 1"),
        ("characters/wraith.toml", "height = 2.4", "height = 2.4, low = 2.4"),
    ]),
    ("follower", [
        ("characters/squire.toml", "catch_up = 15", "catch_up = 0"),
        ("characters/squire.toml", "waiting == 0", "waiting >= 0"),
    ]),
    ("key_and_door", [
        ("levels/key_and_door.toml", "open = \"door\"", ""),
        ("levels/key_and_door.toml", "cost = { iron_key = 1 }", "if = \"true\""),
    ]),
    ("ladder", [
        ("characters/pursuer.toml", "modes.ladder.speed = 1.2", ""),
        ("characters/climber.toml", "ladder = true", "ladder.speed = 9"),
    ]),
    ("ledge", [
        ("characters/scrambler.toml", "cost = 15", "if = \"false\""),
        ("characters/scrambler.toml", "cost = 15", "cost = 0"),
    ]),
    ("meter_form", [
        ("statuses/spirit_form.toml", "duration = 10", "duration = 9.9"),
        ("characters/berserker.toml", "if = \"!has_status('spirit_form')\", ", ""),
    ]),
    ("necromancy", [
        ("characters/necromancer.toml", "set.master = \"self\", ", ""),
        ("characters/necromancer.toml", "despawn = true", ""),
    ]),
    ("patrol", [
        ("levels/patrol.toml", "radius = 20", "radius = 2"),
        ("levels/patrol.toml", "box = [5, 1.3, 0.6]", "box = [5, 0.3, 0.6]"),
    ]),
    ("perfect_dodge", [
        ("characters/dancer.toml", "rate = 0.25", "rate = 0.9"),
        ("characters/dancer.toml", " && frame < 6", ""),
    ]),
    ("poise", [
        ("characters/brute.toml", "start_move = \"guard_break\"", ""),
        ("characters/brute.toml", "pain.enabled = false", ""),
    ]),
    ("random_rooms", [
        ("levels/random_rooms.toml", "add = { depth = 1 }", ""),
        ("levels/random_rooms.toml", ", if = \"foes_left == 0\"", ""),
    ]),
    ("ring", [
        ("items/ruby_ring.toml", "1.15", "1"),
        ("items/ruby_ring.toml", "slot = \"finger\"", ""),
    ]),
    ("scripted_boss", [
        ("scripts/warlock.rhai", "{ 12 }", "{ 6 }"),
        ("scripts/warlock.rhai", " && count_tagged(\"raider\") == 0", ""),
    ]),
    ("sever", [
        ("statuses/shieldless.toml", "forbids = \"defence\"", ""),
        ("characters/bulwark.toml", "health = 40,", "health = 400,"),
    ]),
    ("shop", [
        ("items/potion.toml", "heal = 0.5, ", ""),
        ("rules/shop.toml", ", cost = { gold = 25 }", ""),
    ]),
    ("sneak_attack", [
        ("characters/assassin.toml", "percent = 100", "percent = 10"),
        ("characters/assassin.toml", "!other.alert && other.bearing > 110", "true"),
    ]),
    ("teleport_strike", [
        ("characters/phantom.toml", "then = \"heavy\"", ""),
        ("scripts/phantom.rhai", "teleport(", "teleport_through_walls("),
    ]),
    ("throw", [
        ("characters/wrestler.toml", ", collision = 15", ""),
        ("characters/wrestler.toml", "amount = 20", "amount = 40"),
    ]),
    ("upgrade_choice", [
        ("items/might.toml", "about =", "keep = \"level\"\nabout ="),
        ("rules/upgrades.toml", "item = \"might\"", "item = \"might\", give = \"haste\""),
    ]),
    ("wall_bounce", [
        ("characters/batter.toml", ", wall_bounce = 0.7", ""),
        ("characters/batter.toml", "wall_bounce = 0.7", "wall_bounce = 0.01"),
    ]),
    ("weapon_buff", [
        ("statuses/flaming.toml", "bonus = 10", ""),
        ("statuses/flaming.toml", "duration = 8", ""),
    ]),
];

/// The name of each scenario, and whether it passes.
fn results(game: &Game) -> Vec<(String, bool)> {
    let output = game.command("test --json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let scenarios = report["scenarios"].as_array().unwrap_or_else(|| panic!("{report}"));
    let result = |one: &Value| (one["name"].as_str().unwrap().into(), one["ok"] == true);
    scenarios.iter().map(result).collect()
}

#[test]
fn the_cookbook_has_no_problems_and_every_recipe_passes() {
    let game = Game::from_template("cookbook");
    assert_eq!(game.json("check")["problems"], Value::Array(Vec::new()));
    assert_eq!(results(&game), RECIPES.map(|(name, _)| (name.to_owned(), true)));

    let menus: toml::Table = game.read("data/menus.toml").parse().unwrap();
    let mut entries: Vec<_> = menus["levels"].as_table().unwrap().keys().collect();
    entries.sort();
    assert_eq!(entries, RECIPES.map(|(name, _)| name));
}

/// Half of the recipes are broken at a time, which also shows that the rest do not depend on them.
#[test]
fn a_broken_recipe_fails_its_own_scenario_and_no_other() {
    for (edit, half) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let game = Game::from_template("cookbook");
        let mut expected = Vec::new();
        for (index, (name, edits)) in RECIPES.into_iter().enumerate() {
            let (is_broken, (file, from, to)) = (index % 2 == half, edits[edit]);
            if is_broken {
                game.edit(&format!("data/{file}"), from, to);
            }
            expected.push((name.to_owned(), !is_broken));
        }
        assert_eq!(results(&game), expected, "with edit {edit}");
    }
}

#[test]
fn an_unknown_template_is_refused_with_the_names_of_the_others() {
    let home = Game::with_demo_files(&[]);
    assert!(
        home.fails("new mine --template cookbok", 2)
            .contains("cookbook, roguelite, souls, starter, versus")
    );
    home.fails("new mine --template cookbook --demo", 2);
    assert!(!home.path("mine").exists());
}
