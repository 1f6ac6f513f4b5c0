//! What a file takes from those that it `extends`, and what `unset` leaves out.

use glam::Vec3;

use super::{assert_reports, problem_lines};
use crate::content::{AssetCache, Loader, Names};
use crate::sim::tests::lab::{Game, assert_near};

/// Each file extends the one before it. Returns the last as it is read, or the first problem.
fn read(folder: &str, chain: &[&str]) -> Result<toml::Table, String> {
    let game = Game::new("");
    for (index, text) in chain.iter().enumerate() {
        let extends = index.checked_sub(1).map(|base| format!("extends = '_{base}'"));
        let text = format!("{}\n{text}", extends.unwrap_or_default());
        game.write(&format!("data/{folder}/_{index}.toml"), text);
    }
    let (files, mut cache) = (game.files(), AssetCache::default());
    let mut loader = Loader::new(&files, Names::default(), &mut cache);
    let table = loader.read_definition(folder, &format!("_{}", chain.len() - 1));
    loader.problems.first().map_or_else(|| Ok(table.unwrap()), |problem| Err(problem.to_string()))
}

#[test]
fn unset_removes_inherited_keys_at_any_depth_before_the_files_own_are_merged() {
    let base = "a = 1\nt = { x = 1, 'y.z' = 2, u = { v = 3, w = 4 } }";
    for (chain, expected) in [
        (&["unset = 't'"][..], "a = 1"),
        (&["unset = ['a', 't.u.v', 't.\"y.z\"']"], "t = { x = 1, u.w = 4 }"),
        (&["unset = ['t.x', 't', 't']\nt.n = 5"], "a = 1\nt.n = 5"),
        (&["b = 2", "unset = ['t', 'b']"], "a = 1"),
        (&["unset = 't'", "t.x = 7"], "a = 1\nt.x = 7"),
        (&["t.x = 7\nunset = []", "unset = ['t.x', 't.u']"], "a = 1\nt.'y.z' = 2"),
        (&["t = 'word'", "t.n = 5"], "a = 1\nt.n = 5"),
    ] {
        let chain = [&[base], chain].concat();
        assert_eq!(read("weapons", &chain), Ok(expected.parse().unwrap()), "{chain:?}");
    }
}

#[test]
fn rules_add_up_until_they_are_unset() {
    let rules = |folder, chain: &[&str]| read(folder, chain).unwrap()["rules"].to_string();
    for folder in ["characters", "weapons", "projectiles", "levels", "statuses", "items"] {
        assert_eq!(rules(folder, &["rules = [1]", "", "rules = [2]", "rules = [3]"]), "[1, 2, 3]");
        let chain = ["rules = [1]", "unset = 'rules'\nrules = [2]", "rules = [3]"];
        assert_eq!(rules(folder, &chain), "[2, 3]");
    }
    assert_eq!(rules("skills", &["rules = [1]", "rules = [2]"]), "[2]");
}

#[test]
fn a_mistake_in_unset_is_reported_on_its_line_with_a_remedy() {
    let base = "moves.kick.timeline = [{ at = 1 }]";
    for (unset, expected) in [
        ("'moves.kikc'", "the inherited `moves` has no key `kikc`; did you mean `kick`?"),
        ("['own']\nown = 1", "`own` is not inherited, because the extended file has no key"),
        ("'moves.kick.timeline.0'", "unset `moves.kick.timeline`, and write"),
        ("'moves.kick.timeline[0]'", "is not a dotted key"),
        ("''", "is not a dotted key"),
        ("[1]", "takes keys in quotes"),
        ("{ moves = true }", "takes keys in quotes"),
    ] {
        let error = read("weapons", &[base, &format!("unset = {unset}"), "a = 1"]).unwrap_err();
        assert!(error.contains(expected) && error.contains("_1.toml:2"), "{error}");
    }
    let twice = read("weapons", &[base, "unset = 'moves'", "unset = 'moves'"]).unwrap_err();
    assert!(twice.contains("_2.toml:2") && twice.contains("is not inherited"), "{twice}");
    assert!(read("weapons", &["unset = 'a'"]).unwrap_err().contains("add `extends`"));
}

#[test]
fn an_unset_move_is_gone_and_the_others_keep_their_order() {
    let game = Game::new("").with("characters/hero", "");
    let moves = ["a", "b", "c", "d"].map(|name| format!("moves.{name}.clip = 'still'\n")).concat();
    game.write("data/weapons/_moves.toml", format!("extends = '_base'\n{moves}"));
    game.write("data/weapons/stick.toml", "extends = '_moves'\nunset = 'moves.a'");
    let lab = game.start();
    let names: Vec<_> = lab.with_fighter(0, |hero| {
        hero.moveset.moves.iter().map(|(id, _)| lab.sim.content().name(id).to_owned()).collect()
    });
    assert_eq!(names, ["b", "c", "d"]);
}

#[test]
fn a_marker_and_a_position_from_different_files_get_a_warning() {
    let game = |base: &str, own: &str| {
        let game = Game::new("").with("levels/room", own);
        let yard = "model = 'room.gltf'\nmarkers.gate.position = [3, 0, 0]";
        game.write("data/levels/_base.toml", format!("{yard}\nplayer.{base}"));
        game
    };
    let (marker, position) = ("marker = 'gate'", "position = [0, 0, 5]");
    for (base, own, key, alone) in
        [(marker, position, "marker", Vec3::Z * 5.0), (position, marker, "position", Vec3::X * 3.0)]
    {
        let unset = format!("unset = [\"player.{key}\"]");
        assert_reports(&game(base, &format!("player.{own}")), &format!("add `{unset}`"));
        for (remedy, start) in [(unset, alone.into()), (format!("player.{base}"), [3.0, 0.0, 5.0])]
        {
            let game = game(base, &format!("{remedy}\nplayer.{own}"));
            assert_eq!(problem_lines(&game), "");
            assert_near(game.start().position(0), start, 0.05);
        }
    }
    assert_reports(&game(marker, "player.marker = ''"), "unset = [\"player.marker\"]");
}
