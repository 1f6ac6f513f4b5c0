//! What `check` says about places that cannot be reached.

use super::tests::{ROOM, assert_reports, reported};
use crate::sim::tests::lab::Game;

const GOAL: &str = "[[steps]]\nwhen.reach = { position = [0, 0, 8], area = [2, 2] }\nend = 'won'";
/// A wall across the floor at Z = 3, with a doorway 2 m wide.
const WALLS: &str =
    "{ box = [5, 4, 1], position = [-3.5, 0, 3] }, { box = [5, 4, 1], position = [3.5, 0, 3] },";
const TOWER: &str = "{ box = [3, 18, 3], position = [0, 0, 8] }";

/// A floor that is 12 m wide and 22 m long. The pieces are on line 2, and `rest` starts on line 3.
fn yard(pieces: &str, rest: &str) -> Game {
    yard_from([0.0; 3], pieces, rest)
}

fn yard_from(start: [f32; 3], pieces: &str, rest: &str) -> Game {
    let attack = |entry| {
        format!("clip = 'still'\ninput = 'primary'\ntimeline = [{{ at = 3, {entry} = {{}} }}]")
    };
    let game = Game::new(&format!("[moves.cut]\n{}", attack("strike")))
        .with("weapons/bow", &format!("[moves.loose]\n{}", attack("shoot")))
        .with("characters/hero", "body.radius = 0.4\nlocomotion.crouch_idle = 'still'")
        .with("characters/brute", "ai = { sight = 25, attacks = [{ move = 'cut' }] }")
        .with(
            "characters/archer",
            "weapons = ['bow']\nai = { sight = 25, attacks = [{ move = 'loose' }] }",
        )
        .with("characters/vase", "role = 'prop'");
    game.write("data/fx/key.fx", "FxInfo\nLifeSpan 20\nEnd\n");
    game.write("data/pickups/key.toml", "fx = 'key.fx'");
    let floor = "{ box = [12, 1, 22], position = [0, -1, 0] }";
    let level = format!("player.position = {start:?}\npieces = [{floor}, {pieces}]\n{rest}");
    game.write(ROOM, level);
    std::fs::remove_file(game.0.path().join("assets/room.gltf")).unwrap();
    game
}

#[track_caller]
fn assert_warns(game: &Game, expected: &[(u32, &str)]) {
    let places: Vec<_> =
        expected.iter().map(|(line, _)| format!("levels/room.toml:{line}")).collect();
    let expected: Vec<_> =
        places.iter().zip(expected).map(|(place, (_, words))| (&**place, *words)).collect();
    assert_reports(game, &expected);
}

#[test]
fn each_kind_of_obstacle_is_named_with_its_place() {
    let in_doorway = |piece: &str| format!("{WALLS} {piece}");
    let ramp =
        "{ ramp = [2, 2, 1], position = [0, 0, 3] }, { box = [2, 2, 2], position = [0, 0, 4.5] }";
    for (pieces, words, stop) in [
        (in_doorway("{ box = [1.4, 4, 1], position = [0.3, 0, 3] }"), "`radius` of 0.4 m", 2.2),
        (in_doorway("{ box = [2, 3, 1], position = [0, 1, 3] }"), "`height` of 1.8 m", 2.1),
        (in_doorway("{ box = [2, 0.6, 1], position = [0, 0, 3] }"), "`step` of 0.35 m", 2.2),
        (in_doorway("{ box = [2, 2, 1], position = [0, 0, 3] }"), "`step` of 0.35 m", 2.1),
        (in_doorway(ramp), "`slope` of 48 degrees", 2.3),
        (in_doorway("{ box = [2, 4, 1], position = [0, 0, 3] }"), "no ground joins it", 2.1),
    ] {
        let game = yard(&pieces, GOAL);
        assert_warns(&game, &[(4, words)]);
        let message = reported(&game).remove(0);
        let place = message.split(['[', ']']).nth(1).unwrap().split(", ");
        let place: Vec<f32> = place.map(|number| number.parse().unwrap()).collect();
        assert!(place[0].abs() < 1.2 && (place[2] - stop).abs() < 0.45, "{message}");
    }
}

#[test]
fn a_doorway_a_crawlway_and_a_deep_drop_are_all_ways() {
    assert_warns(&yard(WALLS, GOAL), &[]);
    let lintel = format!("{WALLS} {{ box = [2, 2, 1], position = [0, 1.5, 3] }}");
    assert_warns(&yard(&lintel, GOAL), &[]);
    let cannot_crouch = yard(&lintel, GOAL).with("characters/hero", "");
    assert_warns(&cannot_crouch, &[(4, "a ceiling at")]);
    let tower = "{ box = [3, 20, 3], position = [0, 0, 0] }";
    assert_warns(&yard_from([0.0, 20.0, 0.0], tower, GOAL), &[]);
}

#[test]
fn a_gate_or_a_door_is_in_the_way_only_if_nothing_opens_it() {
    let gate = "gates.door = { position = [0, 0, 3], width = 2, height = 4 }";
    let door = "movers.door = { box = [2, 4, 0.2], position = [0, 0, 3], \
        path = [{ position = [0, 4, 0] }] }";
    for (entry, words) in
        [(gate, "the gate `door` is never opened"), (door, "the mover `door` is never opened")]
    {
        assert_warns(&yard(WALLS, &format!("{entry}\n{GOAL}")), &[(5, words)]);
        assert_warns(&yard(WALLS, &format!("{entry}\n[[steps]]\nopen = 'door'\n{GOAL}")), &[]);
    }
}

#[test]
fn pickups_checkpoints_and_other_players_are_checked_and_any_part_of_an_area_will_do() {
    let rest = "other_players = [{ position = [0, 18, 8] }, { position = [2, 0, 0] }]
        [[steps]]\nname = 'top'\ncheckpoint.position = [0, 18, 8]
        pickups = [{ pickup = 'key', position = [4, 0, 8] },
          { pickup = 'key', position = [0, 18, 8] }]
        [[triggers]]\nwhen.reach = { position = [0, 0, 8], area = [5, 5] }\nend = 'won'";
    let expected = [(3, "start of player 2"), (6, "checkpoint of step 1"), (8, "pickup `key`")];
    assert_warns(&yard(TOWER, rest), &expected);
}

#[test]
fn an_enemy_out_of_reach_is_a_mistake_only_if_it_is_useless_or_must_be_beaten() {
    let exit = "[[steps]]\nwhen.after = 9\nend = 'won'";
    for (keys, plot, warns) in [
        ("character = 'brute'", exit, true),
        ("character = 'archer'", exit, false),
        ("character = 'archer'", "", true),
        ("character = 'archer'", "[[steps]]\nwhen.foes = 0\nend = 'won'", true),
        ("character = 'vase'", "", false),
        ("character = 'brute', faction = 'neutral'", exit, false),
    ] {
        let game =
            yard(TOWER, &format!("fighters = [{{ {keys}, position = [0, 18, 8] }}]\n{plot}"));
        assert_warns(&game, &[(3, "at [0, 18, 8] cannot be reached")][..usize::from(warns)]);
    }
    let archer = "fighters = [{ character = 'archer', position = [0, 18, 8] }]";
    assert_warns(&yard(TOWER, archer).with("characters/hero", "weapons = ['bow']"), &[]);
    // It can drop down from a lower tower.
    let brute = "fighters = [{ character = 'brute', position = [0, 4, 8] }]";
    assert_warns(&yard(&TOWER.replace("18", "4"), brute), &[]);
}

#[test]
fn a_start_inside_a_wall_or_a_cell_is_blamed_itself() {
    let inside = "inside solid geometry";
    assert_warns(&yard_from([3.0, 0.0, 3.0], WALLS, GOAL), &[(1, inside)]);
    assert_warns(&yard("{ box = [8, 4, 8] }", GOAL), &[(1, inside)]);
    let archers = "fighters = [{ character = 'archer', position = [3, 0, 3] },
        { character = 'brute', position = [3, 0, 3], area = [4, 4], count = 3 }]";
    assert_warns(&yard(WALLS, archers), &[(3, inside)]);
    let rest = format!("{GOAL}\npickups = [{{ pickup = 'key', position = [4, 0, -8] }}]");
    let cell = "{ box = [1, 4, 5], position = [-2, 0, 0] }, { box = [1, 4, 5], position = [2, 0, 0] }, \
        { box = [5, 4, 1], position = [0, 0, -2] }, { box = [5, 4, 1], position = [0, 0, 2] }";
    assert_warns(&yard(cell, &rest), &[(1, "the player's start leads nowhere")]);
}

#[test]
fn one_stranded_enemy_is_found_among_hundreds() {
    let start = |index: u32| {
        let (x, z) = ((index % 20) as f32 * 0.5 - 5.0, (index / 20) as f32 * 0.1 + 4.0);
        format!("{{ character = 'brute', position = [{x}, 0, {z}] }}, ")
    };
    let crowd: String = (0..400).map(start).collect();
    let rest = format!("fighters = [{crowd}\n{{ character = 'brute', position = [0, 18, 8] }}]");
    assert_warns(&yard(&format!("{WALLS} {TOWER}"), &rest), &[(4, "at [0, 18, 8]")]);
}

#[test]
fn a_patrol_that_cannot_be_walked_is_named_with_its_leg() {
    let patrolled = |pieces: &str, start: &str, points: [&str; 2]| {
        let [first, second] = points.map(|point| format!("{{ position = {point} }},\n"));
        let guard = format!("character = 'brute'\nfaction = 'player'\nposition = {start}");
        yard(pieces, &format!("[[fighters]]\n{guard}\npatrol.path = [\n{first}{second}]"))
    };
    let (near, far) = ("[3, 0, -3]", "[3, 0, 8]");
    assert_warns(&patrolled(WALLS, near, [near, far]), &[]);
    let lintel = format!("{WALLS} {{ box = [2, 3, 1], position = [0, 1.4, 3] }}");
    let words = "from [3, 0, -3], point 2 of the patrol of `brute` cannot be reached: a ceiling at";
    assert_warns(&patrolled(&lintel, near, [near, far]), &[(9, words)]);
    assert_warns(&patrolled(TOWER, near, ["[0, 0, 8]", near]), &[(8, "inside solid geometry")]);
    // It can drop from the platform, but not get back up.
    let (platform, top) = ("{ box = [4, 2, 4], position = [0, 0, 8] }", "[0, 2, 8]");
    assert_warns(&patrolled(platform, top, [top, near]), &[(8, "point 1 of the patrol")]);
}

#[test]
fn ladders_ledges_and_wings_are_ways_for_those_who_have_them() {
    let wall = |height| format!("{{ box = [12, {height}, 2], position = [0, 0, 3] }}");
    let ladder = format!("ladders = [{{ position = [0, 0, 1.9], yaw = 180, height = 5 }}]\n{GOAL}");
    for (height, rest, mode) in
        [(5.0, &*ladder, "ladder"), (1.8, GOAL, "ledge"), (5.0, GOAL, "fly")]
    {
        let keys = format!("modes.{mode} = true");
        let game = yard(&wall(height), rest).with("characters/brute", &keys);
        assert!(reported(&game).iter().any(|it| it.contains("cannot be reached")), "{mode}");
        assert_warns(&game.with("characters/hero", &keys), &[]);
    }
}

#[test]
fn a_ladder_that_nobody_can_climb_is_reported() {
    let wall = "{ box = [12, 5, 2], position = [0, 0, 3] }";
    let beam = format!("{wall}, {{ box = [12, 0.3, 1], position = [0, 3, 1.5] }}");
    for (pieces, keys, hero, words) in [
        (wall, "yaw = 180, height = 5", "", "no character can climb"),
        (wall, "yaw = 0, height = 5", "modes.ladder = true", "no floor at its top"),
        (wall, "yaw = 180, height = 3", "modes.ladder = true", "no floor at its top"),
        (&beam, "yaw = 180, height = 5", "modes.ladder = true", "something in the way"),
    ] {
        let game = yard(pieces, &format!("ladders = [{{ position = [0, 0, 1.9], {keys} }}]"));
        assert_warns(&game.with("characters/hero", hero), &[(3, words)]);
    }
}

#[test]
fn a_ladder_that_a_side_on_camera_rules_out_is_reported() {
    let wall = "{ box = [12, 5, 2], position = [0, 0, 3] }";
    for (yaw, x, is_warned) in [(0, 0, true), (90, 3, true), (90, 0, false)] {
        let rest = format!(
            "ladders = [{{ position = [{x}, 0, 1.9], yaw = 180, height = 5 }}]
            camera = 'side'
            cameras.side = {{ yaw = {yaw}, plane = true }}"
        );
        let game = yard(wall, &rest).with("characters/hero", "modes.ladder = true");
        assert_warns(&game, if is_warned { &[(3, "side-on camera")] } else { &[] });
    }
}
