//! Each mistake gets one error, on its own line.

use super::super::budget::{Cost, GameBudget};
use super::*;

#[test]
fn a_mistake_in_a_piece_is_reported_once() {
    let game = Game::new("");
    write(&game, "_hut", "pieces = []");
    game.write("assets/flat.gltf", model_of(&["a", "b", "c"]).bytes());
    for (keys, message) in [
        ("yaw = 1", "this has no shape"),
        ("color = '#ffffff'", "this has no shape"),
        ("box = [1, 1, 1], ramp = [1, 1, 1]", "both `box` and `ramp`"),
        ("model = 'flat.gltf', stairs = [1, 1, 1]", "both `model` and `stairs`"),
        ("prefab = '_hut', color = '#ffffff'", "remove `color`"),
        ("model = 'flat.gltf', color = '#ffffff'", "remove `color`"),
        ("ramp = [1, 1, 1], steps = 2", "only stairs have `steps`"),
        ("stairs = [1, 1000000, 1]", "at most 1000 steps"),
        ("stairs = [1, 1, 1], steps = 0", "from 1 to"),
        ("box = [1, 1, 1], without = 'a'", "only a model has nodes"),
        ("model = 'flat.gltf', only = ['a', 'd']", "no node `d`"),
        ("box = [1, 1, 1], terrain.size = [1, 1, 1]", "both `box` and `terrain`"),
        ("terrain.size = [1, 1, 1], steps = 2", "only stairs have `steps`"),
        ("terrain = { size = [999, 1, 999], spacing = 0.1 }", "raise its `spacing`"),
        ("terrain = { size = [1, 1, 1], height_map = 'a.png', seed = 1 }", "remove `hills`"),
        ("terrain = { size = [1, 1, 1], height_map = 'a.png' }", "assets/a.png"),
        ("terrain = { size = [1, 1, 1], hills = 0 }", "above 0"),
        ("box = [1, 0, 1]", "too small"),
        ("box = [1, nan, 1]", "out of range"),
        ("box = [1, 1]", "takes 3 numbers"),
        ("box = [1, 1, 1], scale = [1, 0, 1]", "too near 0"),
        ("box = [1, 1, 1], scale = 'big'", "a number, or three"),
        ("box = [1, 1, 1], name = 'a'", "only a prefab or a model"),
        ("prefab = '_hut', name = 'a.b'", "full stop"),
        ("prefab = 'hut'", "did you mean `_hut`"),
        ("model = 'flta.gltf'", "flat.gltf"),
        ("box = [1, 1, 1], marker = 'a'", "no marker `a`"),
        ("model = 'flat.gltf', grid.rows = 2", "give it a `spacing`"),
        ("box = [1, 1, 1], grid.rows = 0", "1 or more"),
        ("box = [1, 1, 1], grid = { rows = 100, spacing = 1e6 }", "too far away"),
        (
            "box = [1, 1, 1], grid = { rows = 1000000, columns = 1000000, layers = 1000000 }",
            "200000",
        ),
        ("model = 'flat.gltf', grid = { rows = 170000, spacing = 1 }", "500000 nodes"),
        ("stairs = [1, 180, 1], grid.rows = 30000", "200000000 triangles"),
    ] {
        write(&game, "room", &format!("player = {{}}\npieces = [\n{{ {keys} }},\n{FLOOR}]"));
        assert_only_problem(&game, "error: data/levels/room.toml:3:", message);
    }
}

#[test]
fn a_mistake_in_a_light_is_reported_once() {
    for (keys, message) in [
        ("direction = [1, 0, 0]", "add a `cone`"),
        ("direction = [0, 0, 0], cone = 9", "no length"),
        ("cone = 181", "at most 180"),
        ("range = 0", "above 0"),
        ("marker = 'a'", "no marker `a`"),
    ] {
        let game = game_with("", &format!("lights = [{{ {keys} }}]"));
        assert_only_problem(&game, "error: data/levels/room.toml:3:", message);
    }
}

#[test]
fn a_level_needs_a_player_and_something_to_stand_on() {
    let game = Game::new("");
    for (text, message) in [
        ("player = {}", "nothing to stand on"),
        ("player = {}\npieces = [{ box = [1, 1, 1], solid = false }]", "nothing to stand on"),
        ("pieces = [{ box = [1, 1, 1] }]", "the key `player` is missing"),
    ] {
        write(&game, "room", text);
        assert_only_problem(&game, "error: data/levels/room.toml:", message);
    }
}

#[test]
fn all_the_levels_of_a_game_share_a_limit() {
    let (mut game, each) = (GameBudget::default(), Cost::of_things(1));
    let mut load_level = || Cost::default().add(each, 200_000, &mut game);
    assert!((0..20).all(|_| load_level().is_ok()));
    assert!(load_level().is_err_and(|error| error.contains("together place at most 4000000")));
}
