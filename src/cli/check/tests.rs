//! Mistakes that do not stop a game from loading, and the file and line where `check` reports each.

use super::load_and_check;
use crate::content::Files;
use crate::sim::tests::lab::Game;

pub(super) const ROOM: &str = "data/levels/room.toml";
const FOE: &str = "fighters = [{ character = 'foe', position = [0, 0, 3] }]";

/// Formats each problem as "levels/room.toml:3: message".
pub(super) fn reported(game: &Game) -> Vec<String> {
    let problems = load_and_check(&game.files()).problems.into_iter();
    let lines = problems.map(|problem| {
        let line = problem.location.map_or(0, |place| place.line);
        format!("{}:{line}: {}", problem.file.trim_start_matches("data/"), problem.message)
    });
    lines.collect()
}

/// Each expected problem is given as its "file:line" and a part of its message.
#[track_caller]
pub(super) fn assert_reports(game: &Game, expected: &[(&str, &str)]) {
    let found = reported(game);
    let fits = |(found, (place, words)): (&String, &(&str, &str))| {
        found.starts_with(&format!("{place}: ")) && found.contains(words) && found.contains("; ")
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "expected {expected:#?}, found {found:#?}"
    );
}

/// `text` starts on line 3. The hero has `stick` and `club`, each with a move, and the foe has `fang`.
fn level(text: &str) -> Game {
    let game = Game::new("moves.short.input = 'primary'")
        .with("weapons/club", "moves.dash.input = 'primary'")
        .with("weapons/fang", "moves.wave.input = 'primary'")
        .with("characters/hero", "weapons = ['stick', 'club']")
        .with("characters/foe", "weapons = ['fang']");
    game.write("data/fx/key.fx", "FxInfo\nLifeSpan 20\nEnd\n");
    game.write("data/pickups/key.toml", "fx = 'key.fx'");
    game.write(ROOM, format!("model = 'room.gltf'\nplayer = {{}}\n{text}"));
    game
}

#[test]
fn a_key_is_carried_only_into_the_levels_that_follow() {
    let game = level("next = 'cellar'\n[[steps]]\npickups = [{ pickup = 'key' }]\nend = 'won'");
    for name in ["cellar", "attic"] {
        let text = "model = 'room.gltf'\nplayer = {}\n[[steps]]\nwhen.taken = 'key'\nend = 'won'";
        game.write(&format!("data/levels/{name}.toml"), text);
    }
    assert_reports(&game, &[("levels/attic.toml:4", "none is placed")]);
}

#[test]
fn the_demo_and_the_templates_have_no_warnings() {
    assert_eq!(load_and_check(&Files::Demo).problems, []);
    for template in crate::content::files::Template::all() {
        // Until it is written out, a template lists all the demo's assets.
        let mut problems = load_and_check(&Files::Template(template)).problems;
        problems.retain(|problem| !problem.file.starts_with("assets/"));
        assert_eq!(problems, [], "in {template:?}");
    }
}

#[test]
fn what_a_level_can_never_do_is_reported_at_its_key() {
    let later = "[[steps]]\nspawn = [{ character = 'foe' }]";
    for (text, line, words) in [
        ("locked = 'fang'", 3, "has no weapon or skill `fang`"),
        ("locked = ['stick', 'club']", 3, "all the player's weapons"),
        ("[[steps]]\nunlock = 'club'", 4, "never locked; add"),
        ("[[triggers]]\nunlock = 'fang'", 4, "the player does not have"),
        ("[[steps]]\nwhen.health = { of = 'foe', below = 0.5 }", 4, "none is in the level"),
        (&format!("[[steps]]\nwhen.health = {{ of = 'foe', below = 0.5 }}\n{later}"), 4, "by then"),
        ("[[steps]]\nwhen.health.below = 0", 4, "health to fall below zero"),
        ("[[steps]]\nwhen.taken = 'key'\npickups = [{ pickup = 'key' }]", 4, "none is placed"),
        ("[[steps]]\nwhen.move = 'wave'", 4, "`hero`, has no such move"),
        ("locked = 'club'\n[[steps]]\nwhen.move = 'dash'\nunlock = 'club'", 5, "still locked"),
        ("[[steps]]\nwhen.did = 'cast'", 4, "has no such move"),
        (&format!("[[steps]]\nwhen.did = 'kill'\n{later}"), 4, "no foe is in the level"),
        ("[[steps]]\nwhen.foes = 0", 4, "never has any"),
        (&format!("practice = true\n{FOE}\n[[steps]]\nwhen.foes = 0"), 6, "nobody dies"),
        ("[[steps]]\nend = 'won'\n[[steps]]\n[[steps]]", 5, "step 2 never runs"),
        ("[[steps]]\nname = 'a'\nend = 'won'\n[[triggers]]\nfrom = 'a'", 7, "never runs"),
        ("gates.a = { width = 1, open = true }\n[[steps]]\nopen = 'a'", 5, "never shut"),
        ("gates.a.width = 1\n[[steps]]\nshut = 'a'", 5, "never open"),
        ("[[steps]]\nwave = true\nspawn = [{ character = 'foe', from_wave = 3 }]", 5, "is wave 1"),
    ] {
        assert_reports(&level(text), &[(&format!("levels/room.toml:{line}"), words)]);
    }
    let game = level("[[steps]]\npickups = [{ pickup = 'key' }]");
    game.write("data/pickups/key.toml", "fx = 'key.fx'\nunlock = 'club'");
    assert_reports(&game, &[("pickups/key.toml:2", "nothing to unlock")]);
}

#[test]
fn conditions_that_a_level_can_eventually_meet_are_not_reported() {
    for text in [
        "locked = 'club'\n[[steps]]\nunlock = 'club'\n[[steps]]\nwhen.move = 'dash'",
        "[[steps]]\nwhen.health = { of = 'hero', below = 0.5 }",
        "[[steps]]\nwhen.health = { of = 'foe', below = 0.5 }\n[[triggers]]\nspawn = [{ character = 'foe' }]",
        "[[steps]]\nspawn = [{ character = 'foe', drops = 'key' }]\n[[steps]]\nwhen.taken = 'key'",
        "gates.a.width = 1\n[[steps]]\nshut = 'a'\n[[steps]]\nopen = 'a'",
    ] {
        assert_reports(&level(text), &[]);
    }
}

#[test]
fn a_misspelt_faction_is_reported_wherever_it_is_written() {
    let game = level(
        "fighters = [{ character = 'foe', faction = 'nuetral' }]
        storms = [{ projectile = 'dart', count = 1, size = [1, 1, 1], faction = 'Enemy' }]
        [[steps]]
        spawn = [{ character = 'foe', faction = 'enemies' }]
        [[triggers]]
        launch = [{ projectile = 'dart', faction = 'hazzard' }]",
    );
    game.write("data/projectiles/dart.toml", "radius = 1");
    game.write("data/scenarios/a.toml", "player.faction = 'playr'\nexpect = [{ moves = [] }]");
    assert_reports(
        &game,
        &[
            ("levels/room.toml:3", "did you mean `neutral`?"),
            ("levels/room.toml:4", "did you mean `enemy`?"),
            ("levels/room.toml:6", "did you mean `enemy`?"),
            ("levels/room.toml:8", "did you mean `hazard`?"),
            ("scenarios/a.toml:1", "did you mean `player`?"),
        ],
    );
}

#[test]
fn a_game_may_have_factions_of_its_own() {
    let sides = |names: &str| {
        let fighter = |name| format!("{{ character = 'foe', faction = '{name}' }},\n");
        level(&format!("fighters = [{}]", names.split(' ').map(fighter).collect::<String>()))
    };
    assert_reports(&sides("wizard cats rats enemy2 team_a team_b red1 red2 sideA sideB"), &[]);
    assert_reports(&sides("bandtis bandits bandits"), &[("levels/room.toml:3", "`bandits`?")]);
    let game = sides("slayer");
    assert_reports(&game, &[("levels/room.toml:3", "list `slayer` in `factions`")]);
    game.write("data/game.toml", game.read("data/game.toml") + "factions = ['slayer']");
    assert_reports(&game, &[]);
}

#[test]
fn a_move_that_nothing_starts_is_reported_once() {
    let moves = "moves.high_pain_bdoy = { clip = 'short', then = 'rise' }
        moves.rise = {}
        moves.pain_tail.clip = 'short'
        moves.dash = { chain.jump = 'dash', timeline = [{ cancel = ['chain'] }] }
        moves.high_pain_from_left.clip = 'short'";
    assert_reports(
        &Game::new(moves),
        &[
            ("weapons/stick.toml:2", "a move named `high_pain_body`"),
            ("weapons/stick.toml:4", "the character's zones"),
            ("weapons/stick.toml:5", "nothing can start `dash`"),
            ("weapons/stick.toml:6", "never plays"),
        ],
    );
}

#[test]
fn a_shared_move_is_in_use_if_anything_starts_it_for_anyone() {
    let moves = "moves = { short.then = 'dash', dash = {}, rise = {}, wave = {}, air_pain_body.clip = 'short' }";
    let game = Game::new(moves).with("characters/foe", "ai.rest = 'short'");
    let fighters = "fighters = [{ character = 'foe', enters = 'rise' }]";
    game.write(ROOM, format!("model = 'room.gltf'\nplayer = {{}}\n{fighters}"));
    game.write("data/scenarios/a.toml", "input = [{ move = 'wave' }]\nexpect = [{ moves = [] }]");
    assert_reports(&game, &[]);
}

#[test]
fn a_problem_in_a_merged_table_points_at_the_file_that_wrote_the_key() {
    for (key, words) in [
        ("skill = 'spell'", "cannot cast a `skill`"),
        ("cost = 500", "maximum stamina"),
        ("blend_in = 9", "in seconds"),
        ("then = 'pain'", "would never end"),
        ("chain.jump = 'pain'", "add a window"),
    ] {
        let (faulty, valid) = (format!("moves.pain.{key}"), "moves.pain.clip = 'short'");
        for (parent, child, place) in
            [(valid, &*faulty, "weapons/stick.toml:2"), (&faulty, valid, "weapons/_base.toml:3")]
        {
            let game = Game::new(child);
            let base = game.read("data/weapons/_base.toml");
            game.write("data/weapons/_base.toml", format!("{base}\n{parent}"));
            game.write("data/skills/spell.toml", "target = 'self'\n[[sections]]");
            assert_reports(&game, &[(place, words)]);
        }
    }
    for (folder, parent, child, words) in [
        ("levels", "model = 'room.gltf'\nplayer.yaw = 9", "player.position = [99, 0, 0]", "ground"),
        ("levels", "model = 'room.gltf'\nplayer.yaw = 9", "player.count = 2", "remove `count`"),
        ("levels", "model = 'room.gltf'\nplayer = {}", "falls.below = 5", "falls for ever"),
        ("projectiles", "ballistic.pitch = 10", "ballistic.pitch = 100", "in degrees"),
        ("projectiles", "carried = true", "straight.speed = 1", "only one mover"),
        ("projectiles", "radial.radius = 1", "apply_on = ['arrived']", "never deals damage"),
    ] {
        let game = Game::new("");
        game.write(&format!("data/{folder}/_base.toml"), parent);
        let game = game.with(&format!("{folder}/child"), child);
        assert_reports(&game, &[(&format!("{folder}/child.toml:2"), words)]);
    }
}

#[test]
fn each_of_thousands_of_problems_has_its_line() {
    let combo = |number| format!("moves.m{number} = {{ clip = 'short', input = 'left, jump' }}\n");
    let found = reported(&Game::new(&(0..2500).map(combo).collect::<String>()));
    assert_eq!(found.len(), 2499);
    assert!(found[2498].starts_with("weapons/stick.toml:2501: `m0` has the same input"));
}

#[test]
fn a_file_in_a_legacy_encoding_loads_with_a_warning_at_the_line() {
    let game = level("");
    game.write("data/pickups/key.toml", b"# a\r\n\r\n# \xE9p\xE9e\r\nfx = 'key.fx'");
    game.write("data/fx/key.fx", b"FxInfo\n# \xE9\nLifeSpan 20\nEnd\n");
    game.load();
    let fix = "save it as UTF-8";
    assert_reports(&game, &[("fx/key.fx:2", fix), ("pickups/key.toml:3", fix)]);
}

#[test]
fn an_effect_is_used_only_if_its_whole_name_is_written() {
    let game = level("");
    for name in ["ey.fx", "big key.fx", "my épée.fx"] {
        game.write(&format!("data/fx/{name}"), game.read("data/fx/key.fx"));
    }
    game.write("data/pickups/key.toml", "fx = 'key.fx'\ntaken.fx = 'My Épée.fx'");
    assert_reports(&game, &[("fx/big key.fx:0", "nothing"), ("fx/ey.fx:0", "nothing")]);
}

#[cfg(feature = "client")]
#[test]
fn letters_that_no_font_has_are_named_at_their_text() {
    let game = level(
        "[[steps]]
        prompt = { text = '押 {jump}', time = 1 }
        banner.title = 'Épée Łż Рыцарь e\u{301}\u{200d}'
        banner.line = 'ע'",
    )
    .with("characters/foe", "weapons = ['fang']\ntitle = '敵 敵'");
    game.write("data/game.toml", game.read("data/game.toml").replace("Lab", "Lab 剣士"));
    game.write("data/menus.toml", "text.quit = '終'\nlevels.room.about = '한'");
    game.write("data/interface.toml", "words.wave = '波 {}'");
    assert_reports(
        &game,
        &[
            ("characters/foe.toml:3", "has `敵`, so"),
            ("game.toml:2", "has `剣`, `士`, so"),
            ("interface.toml:1", "has `波`, so"),
            ("levels/room.toml:4", "has `押`, so"),
            ("levels/room.toml:6", "has `ע`, so"),
            ("menus.toml:1", "has `終`, so"),
            ("menus.toml:2", "has `한`, so"),
        ],
    );
}

#[cfg(feature = "client")]
#[test]
fn each_text_is_checked_against_the_font_that_draws_it() {
    // egui's monospace font has box-drawing characters, and its proportional one has none.
    let font = egui::FontDefinitions::default().font_data["Hack"].font.as_ref().as_ref().to_vec();
    let game = level("[[steps]]\nbanner.title = '╬'\nbanner.line = '╬'");
    game.write("assets/mono.ttf", font);
    game.write("data/interface.toml", "fonts.heading = 'mono.ttf'");
    assert_reports(&game, &[("levels/room.toml:5", "set `fonts.body`")]);
    game.write("data/interface.toml", "fonts.body = 'mono.ttf'");
    assert_reports(&game, &[]);
}
