//! Where the `teleport` action and its script functions put a fighter.

use glam::Vec3;

use super::{FLOOR, TOWER, game};
use crate::sim::tests::lab::assert_near;

const WALL: &str = "{ box = [20, 4, 0.1], position = [0, 0, 3] }";

/// Where the hero is after an action, with some pieces on the floor.
#[track_caller]
fn after(action: &str, pieces: &str) -> Vec3 {
    let rest = "markers = { far.position = [0, 0, 15], buried.position = [0, 0, 3.3], void.position = [0, 0, 60] }";
    let game =
        game(&format!("[[rules]]\nafter = 0\n{action}"), &format!("{FLOOR}, {pieces}"), rest);
    game.write("data/rules/memory.toml", "variables.mark = { point = [1, 0, 12] }");
    let mut lab = game.start();
    assert!(lab.run(60).fits(0) && lab.failures().is_empty(), "{action}");
    lab.position(0)
}

#[test]
fn a_blink_stops_short_of_a_wall_however_it_is_written() {
    for action in [
        "teleport.position = [0, 0, 8]",
        "teleport.position = 'ahead(8)'",
        "run = 'teleport(self, ahead(8))'",
        "run = 'teleport(position + point(0, 0, 8))'",
        "teleport = { marker = 'far', through_walls = false }",
    ] {
        assert_near(after(action, WALL), [0.0, 0.0, 2.45], 0.11);
    }
}

#[test]
fn a_blink_cannot_squeeze_through_a_slit_or_leave_the_level() {
    let slit =
        "{ box = [5, 4, 1], position = [2.7, 0, 3] }, { box = [5, 4, 1], position = [-2.7, 0, 3] }";
    assert!(after("teleport.position = [0, 0, 8]", slit).z < 2.2);
    assert_near(after("teleport.position = [0, 0, 9000]", ""), [0.0, 0.0, 19.9], 0.11);
    assert_near(after("teleport.position = [0, -9, 0]", ""), [0.0; 3], 1e-3);
    let roof = "{ box = [9, 0.1, 9], position = [0, 3, 0] }";
    assert_near(after("teleport.position = [0, 6, 0]", roof), [0.0; 3], 1e-3);
}

#[test]
fn a_blink_takes_stairs_low_walls_gaps_and_ledges() {
    let stairs =
        "{ stairs = [4, 3, 6], position = [0, 0, 5] }, { box = [4, 3, 4], position = [0, 0, 10] }";
    assert_near(after("teleport.position = [0, 0, 10]", stairs), [0.0, 3.0, 10.0], 1e-3);
    let fence = "{ box = [20, 0.8, 0.3], position = [0, 0, 3] }";
    assert_near(after("teleport.position = [0, 0, 8]", fence), [0.0, 0.0, 8.0], 1e-3);
    let island = "{ box = [4, 1, 4], position = [0, -1, 30] }";
    assert_near(after("teleport.position = [0, 0, 30]", island), [0.0, 0.0, 30.0], 1e-3);
    assert_near(after("teleport.position = [0, 5, 6]", TOWER), [0.0, 5.0, 6.0], 1e-3);
}

#[test]
fn walls_do_not_bar_the_way_to_a_place_in_the_level() {
    for (action, place) in [
        ("teleport = 'far'", [0.0, 0.0, 15.0]),
        ("run = \"teleport(self, 'far')\"", [0.0, 0.0, 15.0]),
        ("teleport.position = 'mark'", [1.0, 0.0, 12.0]),
        ("teleport = { position = [0, 0, 8], through_walls = true }", [0.0, 0.0, 8.0]),
        ("run = 'teleport_through_walls(ahead(8))'", [0.0, 0.0, 8.0]),
    ] {
        assert_near(after(action, WALL), place, 1e-3);
    }
}

#[test]
fn nobody_lands_in_a_solid_or_over_a_void() {
    let beside = after("teleport = 'buried'", TOWER);
    assert!((2.0..2.61).contains(&beside.z), "{beside}");
    assert_near(after("run = 'teleport_through_walls(ahead(6))'", TOWER), [0.0; 3], 1e-3);
    assert_near(after("teleport = 'void'", ""), [0.0; 3], 1e-3);
}

#[test]
fn nobody_lands_in_a_mover() {
    let block = "movers.block = { box = [4, 4, 4], position = [0, 0, 5], path = [{ position = [0, 4, 0] }], time = 1 }";
    let hero = "rules = [{ after = 0, run = 'teleport_through_walls(ahead(5))' }]";
    let mut lab = game(hero, FLOOR, block).start();
    let offset = (lab.run(10).position(0) - Vec3::Z * 5.0).abs();
    assert!(offset.max_element() > 2.3 && lab.failures().is_empty(), "{offset}");
}
