//! Level files that are placed in other levels.

use super::*;

const CELL: &str = "
model = 'door.gltf'
pieces = [{ box = [4, 1, 6], position = [0, 5, 0] }]
decor = [{ model = 'door.gltf', marker = 'bed' }]
lights = [{ marker = 'bed', position = [0, 2, 0] }]
effects = [{ fx = 'glow.fx', marker = 'bed' }]
fighters = [{ character = 'foe', marker = 'bed', count = 2, area = [1, 3] }]
markers.bed = { position = [0, 0, 2] }
";

fn game_with_cell(pieces: &str, rest: &str) -> Game {
    let game = game_with(pieces, rest);
    game.write("assets/door.gltf", model_of(&["door"]).bytes());
    game.write("data/fx/glow.fx", "FxInfo\nCondition\nEvent\nEnd\nEnd\nEnd\n");
    write(&game, "_cell", CELL);
    game
}

#[test]
fn a_nested_prefab_brings_everything_to_its_place() {
    let game = game_with_cell("{ prefab = '_wing', position = [10, 0, 0], yaw = 90 }", "");
    write(&game, "_wing", "pieces = [{ prefab = '_cell', position = [0, 0, 5] }]");
    assert_eq!(problems(&game), [""; 0]);
    let level = level(&game);
    assert_eq!(level.pieces.len(), 4);
    assert_fills(&level.pieces[1], [15.0, 0.0, -2.0], [15.0, 3.0, 0.0]);
    assert_fills(&level.pieces[2], [12.0, 5.0, -2.0], [18.0, 6.0, 2.0]);
    let bed = [17.0, 0.0, 0.0];
    assert_near(level.pieces[3].transform.translation, bed);
    assert_near(level.lights[0].transform.translation, [17.0, 2.0, 0.0]);
    assert_near(level.effects[0].1.translation, bed);
    assert_near(level.markers.find("wing.cell.bed").unwrap().translation, bed);
    assert_near(level.markers.find("wing.cell.door").unwrap().matrix3.z_axis, [1.0, 0.0, 0.0]);
    let guards = &level.fighters[0];
    assert_near(guards.spawn.position, bed);
    assert_near(guards.area.extend(guards.spawn.yaw.to_degrees()), [3.0, 1.0, 90.0]);
    let origins = level.pieces[1..].iter().map(|piece| &piece.origin);
    for origin in origins.chain([&level.lights[0].origin]) {
        assert_eq!(
            (&*origin.file, origin.key, origin.index),
            ("data/levels/room.toml", "pieces", 1)
        );
    }
}

#[test]
fn a_prefab_that_is_not_solid_has_no_solid_piece() {
    let level = level(&game_with_cell("{ prefab = '_cell', solid = false }", ""));
    let solid: Vec<_> = level.pieces.iter().map(|piece| piece.roles.is_solid()).collect();
    assert_eq!(solid, [true, false, false, false]);
}

#[test]
fn the_markers_of_copies_are_named_or_numbered() {
    let pieces = "{ prefab = '_cell', grid.columns = 2 }, { prefab = '_cell', marker = 'cell_2.bed', name = 'last' }";
    let level =
        level(&game_with_cell(&format!("{pieces}, {{ model = 'door.gltf', name = 'front' }}"), ""));
    let names: Vec<String> = level.markers.names().collect();
    let expected = "cell_1.bed cell_1.door cell_2.bed cell_2.door front.door last.bed last.door";
    assert_eq!(names.join(" "), expected);
    for (name, position) in [("cell_1.bed", [-2.0, 0.0, 2.0]), ("last.bed", [2.0, 0.0, 4.0])] {
        assert_near(level.markers.find(name).unwrap().translation, position);
    }
    for name in ["cell.bed", "cell_0.bed", "cell_3.bed", "bed", "last."] {
        assert!(level.markers.find(name).is_none(), "{name}");
    }
}

#[test]
fn keys_that_a_prefab_leaves_behind_are_named() {
    let game = game_with("{ prefab = '_hut' }, { prefab = '_hut' }", "");
    write(&game, "_hut", "player = {}\nlights = []\nlook.bloom = 1");
    assert_only_problem(&game, "warning: data/levels/room.toml:2", "without its `player`, `look`;");

    let game = game_with("{ prefab = 'yard' }", "");
    write(&game, "yard", &format!("player = {{}}\npieces = [{FLOOR}]"));
    assert_eq!(problems(&game), [""; 0]);
}

/// Writes `_0` to `_N`. Each places `pieces`, in which `NEXT` stands for the next file.
fn chain(length: usize, pieces: &str, last: &str) -> Game {
    let game = game_with("{ prefab = '_0' }", "");
    for file in 0..length - 1 {
        let pieces = pieces.replace("NEXT", &format!("prefab = '_{}'", file + 1));
        write(&game, &format!("_{file}"), &format!("pieces = [{pieces}]"));
    }
    write(&game, &format!("_{}", length - 1), &format!("pieces = [{last}]"));
    game
}

#[test]
fn cycles_depth_and_exponential_growth_are_refused() {
    let cube = "{ box = [1, 1, 1] }";
    assert_eq!(level(&chain(16, "{ NEXT }", cube)).pieces.len(), 2);
    assert_only_problem(&chain(17, "{ NEXT }", cube), "_15.toml:1", "over 16 deep");
    assert_only_problem(
        &chain(2, "{ NEXT }", "{ prefab = '_0' }"),
        "_1.toml:1",
        "(room -> _0 -> _1 -> _0)",
    );
    assert_only_problem(&chain(1, "", "{ prefab = 'room' }"), "_0.toml:1", "cycle");
    // An empty prefab counts too, because copying nothing 10^15 times would still take for ever.
    for last in [cube, ""] {
        assert_only_problem(&chain(16, &"{ NEXT },".repeat(10), last), "error", "at most 200000");
    }
    assert_only_problem(&chain(4, "{ NEXT, scale = 1e6 }", cube), "_1.toml:1", "too large");
    assert_only_problem(&chain(4, "{ NEXT, scale = 1e-4 }", cube), "_1.toml:1", "too small");
}

#[test]
fn the_depth_limit_holds_for_a_prefab_that_was_first_met_higher_up() {
    let game = chain(17, "{ NEXT }", "");
    write(&game, "room", "player = {}\npieces = [{ prefab = '_8' }, { prefab = '_0' }]");
    assert_only_problem(&game, "_7.toml:1", "over 16 deep");
}
