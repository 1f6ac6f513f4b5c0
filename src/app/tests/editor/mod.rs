//! Tests the level editor with the pointer and the keyboard.

mod driver;
mod dropping;
mod nudging;

use egui::{Key, Modifiers, PointerButton};
use glam::{Vec3, vec3};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::panels::PanelTest;
use crate::content::Files;
use crate::session::InputSource;
use crate::sim::Outcome;
use crate::sim::tests::lab::Game;

const ROOM: &str = "data/levels/room.toml";
const YARD: &str = "# The yard.
player = {}
pieces = [
  { box = [16, 1, 16], position = [0, -1, 0] }, # The floor.
  { box = [2, 1, 2], position = [3, 0, 2] }, # A crate.
]
";
const CRATE_TOP: Vec3 = vec3(3.6, 1.0, 1.4);

fn yard() -> Game {
    let game = Game::new("[moves.cut]\nclip = 'still'\ninput = 'primary'");
    game.write(ROOM, YARD);
    game
}

#[test]
fn a_room_is_built_in_the_editor_and_then_played() {
    let game = yard();
    let mut test = PanelTest::editing(&game);
    test.click("New level").search("Name of the level", "crypt").click("Create");
    test.wait_until(|test| test.shows("piece 1: box") && !test.shows("piece 2"));

    // Three walls, and a fourth with a doorway.
    let corners = [(-1.5, 4.0), (-5.0, 4.0), (-5.0, -5.0), (5.0, -5.0), (5.0, 4.0), (1.5, 4.0)];
    test.click("Wall");
    for [from, to] in corners.map(|(x, z)| vec3(x + 0.1, 0.0, z - 0.1)).array_windows() {
        test.drag(*from, *to);
    }
    // Outside it, stairs lead up to a platform with the goal on it.
    test.click("Stairs").drag(vec3(-1.0, 0.0, 6.0), vec3(1.0, 0.0, 9.0));
    test.click("Floor").type_number("Work plane height", "1.5");
    test.drag(vec3(-2.0, 1.5, 9.0), vec3(2.0, 1.5, 13.0)).reload();
    test.click("Goal").click_in_world(vec3(0.0, 1.5, 11.5));
    test.click("Light").click_in_world(vec3(2.0, 0.0, 1.0));
    test.click("foe").click_in_world(vec3(-3.0, 0.0, 1.0));
    let text = game.read("data/levels/crypt.toml");
    for written in [
        "[[pieces]] # The floor.\n",
        "[[pieces]]\nbox = [10.5, 3, 0.5]\nposition = [0, 0, -5]\n",
        "[[pieces]]\nbox = [9.5, 3, 0.5]\nposition = [5, 0, -0.5]\nyaw = 90\n",
        "[[pieces]]\nstairs = [2, 1.5, 3]\nposition = [0, 0, 7.5]\n",
        "[[pieces]]\nbox = [4, 0.5, 4]\nposition = [0, 1, 11]\n",
        "when.reach = { area = [2, 2], position = [0, 1.5, 11.5] }\nend = \"won\"\n",
        "position = [2, 2.5, 1]\n",
        "[[fighters]]\ncharacter = \"foe\"\nposition = [-3, 0, 1]\n",
    ] {
        assert!(text.contains(written), "no {written} in\n{text}");
    }

    // Play waits for the last edit to load.
    test.click("Play").wait_until(|test| !test.0.state().shell.debugger.is_open).wait(1);
    assert_eq!(test.fighters().len(), 2);
    let walked_back = test.perform(&[(KeyCode::KeyS, 150)]).fighters()[0];
    assert!((-4.75..-4.3).contains(&walked_back.z), "the wall stops the player: {walked_back}");
    test.play().people.key(KeyCode::KeyW, true);
    assert!(
        (0..100).any(|_| test.wait(10).sim().outcome() == Outcome::Won),
        "{:?}",
        test.fighters()
    );
    assert!(test.fighters()[0].y > 1.4);
}

#[test]
fn a_piece_is_moved_resized_turned_copied_and_deleted_and_all_of_it_is_undone() {
    let game = yard();
    let mut test = PanelTest::editing(&game);
    let assert_crate = |keys: &str| {
        assert_eq!(game.read(ROOM), YARD.replace("box = [2, 1, 2], position = [3, 0, 2]", keys));
    };
    test.drag(CRATE_TOP, CRATE_TOP + vec3(-6.1, 0.0, 0.9)).assert_shows("Selected: piece 2: box");
    assert_crate("box = [2, 1, 2], position = [-3, 0, 3]");
    let origin = vec3(-3.0, 0.0, 3.0);
    let arrow = origin + Vec3::Y * test.metres(88.0, origin);
    test.drag(arrow, arrow + Vec3::Y);
    assert_crate("box = [2, 1, 2], position = [-3, 1, 3]");
    test.drag(vec3(-4.0, 1.5, 3.0), vec3(-6.0, 1.5, 3.0));
    assert_crate("box = [4, 1, 2], position = [-4, 1, 3]");
    let (origin, radius) = (vec3(-4.0, 1.0, 3.0), test.metres(55.0, vec3(-4.0, 1.0, 3.0)));
    test.drag(origin + vec3(-0.7, 0.0, -0.7) * radius, origin + vec3(-2.0, 0.0, 0.1));
    assert_crate("box = [4, 1, 2], position = [-4, 1, 3], yaw = 45");
    test.type_number("yaw", "-90").tap(Key::R).tap(Key::PageDown).tap(Key::ArrowUp);
    test.type_number("position x", "nan").search("key = value", "solid = false").tap(Key::Enter);
    assert_crate("box = [4, 1, 2], position = [-4, 0.5, 3.5], yaw = 0, solid = false");

    test.key(Modifiers::COMMAND, Key::D).click("Duplicate").reload();
    let pieces = test.sim().level().pieces.clone();
    let row: Vec<_> = pieces[1..].iter().map(|piece| piece.transform.translation.x).collect();
    assert_eq!(row, [-4.0, 0.0, 4.0]);
    test.click_in_world(vec3(0.0, 1.5, 3.5)).tap(Key::Delete).reload();
    assert_eq!(test.sim().level().pieces[2].transform.translation.x, 4.0);

    let edited = game.read(ROOM);
    for _ in 0..12 {
        test.key(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(game.read(ROOM), YARD);
    for _ in 0..12 {
        test.click("Redo");
    }
    assert_eq!(game.read(ROOM), edited);
}

#[test]
fn starts_areas_and_markers_are_dragged_and_move_together() {
    let game = yard();
    let plot = "markers.post = { position = [-4, 0, 0] }
[[steps]]
when.reach = { marker = 'post', position = [0, 0, 4], area = [2, 2] }
spawn = [{ character = 'foe', position = [5, 0, -2] }]
";
    game.write(ROOM, format!("{YARD}{plot}"));
    let mut test = PanelTest::editing(&game);
    test.drag(vec3(5.0, 0.0, -2.0), vec3(3.0, 0.0, 2.0));
    test.click("step 1: area").drag(vec3(-5.0, 0.0, 4.0), vec3(-7.0, 0.0, 4.0));
    // A rectangle from the sky takes the marker and the area, which must not move twice.
    test.tap(Key::Escape)
        .drag(vec3(-9.5, 0.0, 9.0), vec3(-2.0, 0.0, -0.6))
        .assert_shows("2 selected");
    test.tap(Key::ArrowDown);
    let plot = plot
        .replace("[5, 0, -2]", "[3, 1, 2]")
        .replace("[0, 0, 4], area = [2, 2]", "[-1, 0, 4], area = [4, 2]")
        .replace("[-4, 0, 0]", "[-4, 0, -0.5]");
    assert_eq!(game.read(ROOM), format!("{YARD}{plot}"));
    test.click("player").click("Delete").assert_shows("Every level needs the player's start");
}

#[test]
fn a_key_that_is_being_typed_is_saved_when_a_drag_begins_and_joins_its_table() {
    let game = yard();
    let trigger = "[[triggers]]\nwhen.reach = { position = [-4, 0, 0] }\n";
    game.write(ROOM, format!("{YARD}{trigger}"));
    let mut test = PanelTest::editing(&game);
    test.click("trigger 1: area").search("key = value", "when.foes = 0");
    test.drag(CRATE_TOP, CRATE_TOP + Vec3::X);
    let yard = YARD.replace("[3, 0, 2]", "[4, 0, 2]");
    assert_eq!(game.read(ROOM), format!("{yard}{trigger}when.foes = 0\n"));
}

#[test]
fn a_prefab_a_grid_and_a_gate_are_each_picked_and_moved_whole() {
    let game = yard();
    game.write("data/levels/_tower.toml", "pieces = [{ box = [1, 2, 1], position = [2, 0, 0] }]");
    let (row, gate) = (
        "[3, 0, 2], grid.rows = 3",
        "[gates.door]\nposition = [0, 0, -4]\nwidth = 2\nheight = 2\n",
    );
    game.write(ROOM, YARD.replace("[3, 0, 2]", row) + gate);
    let mut test = PanelTest::editing(&game);
    test.click("_tower").click_in_world(vec3(-6.0, 0.0, 1.0)).reload().click("Select");
    test.drag(vec3(3.0, 1.0, 4.5), vec3(4.0, 1.0, 4.5));
    test.drag(vec3(-4.0, 2.0, 1.0), vec3(-4.0, 2.0, 3.0));
    test.click("gate door").drag(vec3(1.0, 1.0, -4.0), vec3(2.0, 1.0, -4.0));
    let pieces = YARD.replace("[3, 0, 2]", "[4, 0, 2], grid.rows = 3");
    let pieces = pieces.replace("\n]", "\n  { prefab = \"_tower\", position = [-6, 0, 3] },\n]");
    assert_eq!(
        game.read(ROOM),
        pieces + &*gate.replace("[0,", "[0.5,").replace("width = 2", "width = 3")
    );
}

#[test]
fn an_edit_that_breaks_the_level_is_explained_and_undone() {
    let game = yard();
    let mut test = PanelTest::editing(&game);
    test.click("piece 1: box").tap(Key::Delete).wait_until(|test| test.shows("no ground under"));
    test.tap(Key::F5).wait(1).click("Undo the last edit");
    test.wait_until(|test| !test.shows("no ground under"));
    assert_eq!(game.read(ROOM), YARD);
    assert!(test.0.state().shell.debugger.is_editing());
}

#[test]
fn a_change_made_elsewhere_during_a_drag_is_kept() {
    let game = yard();
    let (mut test, theirs) = (PanelTest::editing(&game), format!("{YARD}# Theirs.\n"));
    let end = test.start_drag(CRATE_TOP, CRATE_TOP + Vec3::X * 2.0);
    game.write(ROOM, &theirs);
    test.wait(0).press(PointerButton::Primary, end, false).assert_shows("was changed elsewhere");
    assert_eq!(game.read(ROOM), theirs);
    test.tap(Key::PageUp);
    assert_eq!(game.read(ROOM), theirs.replace("[3, 0, 2]", "[3, 0.5, 2]"));

    game.write(ROOM, "pieces = [");
    test.wait(0).tap(Key::PageUp).tap(Key::Delete).assert_shows("must be fixed first");
    assert_eq!(game.read(ROOM), "pieces = [");
}

#[test]
fn a_level_that_cannot_be_saved_says_why() {
    let game = yard();
    let path = game.0.path().join(ROOM);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let mut test = PanelTest::editing(&game);
    test.assert_shows("is read-only").drag(CRATE_TOP, Vec3::Y).tap(Key::Delete);
    assert_eq!(game.read(ROOM), YARD);

    let demo = Game::copy_of_demo();
    demo.write(ROOM, "extends = 'training'");
    let mut test = PanelTest::open(&demo, InputSource::Person);
    test.0.state_mut().shell.live.files = Files::Demo;
    let content = test.sim().content().clone();
    test.play().debug_controls.start_level = content.names.find("training");
    test.wait(1).click("Edit level").wait(1).assert_shows("quillon new DIR --demo");
}

#[test]
fn the_fighter_hears_nothing_and_resumes_unless_its_floor_has_moved() {
    let game = yard();
    let mut test = PanelTest::open(&game, InputSource::Person);
    let stood = test.perform(&[(KeyCode::KeyS, 30)]).wait(60).fighters()[0];
    let tick = test.click("Edit level").sim().tick();
    for is_down in [true, false] {
        test.play().people.mouse_button(MouseButton::Left, is_down);
    }
    test.perform(&[
        (KeyCode::KeyJ, 2),
        (KeyCode::KeyW, 2),
        (KeyCode::KeyR, 2),
        (KeyCode::Escape, 2),
    ]);
    assert_eq!((test.sim().tick(), test.0.state().screen()), (tick, "fight"));

    test.click("piece 2: box").tap(Key::ArrowUp).click("Resume");
    test.wait_until(|test| !test.0.state().shell.debugger.is_editing()).wait(3);
    let sim = test.sim();
    assert!(
        sim.tick() == tick + 3
            && sim.fighters().get(sim.first_player()).unwrap().playing().is_none()
    );
    assert!(test.fighters()[0] == stood && test.play().debug_controls.free_camera.is_none());

    // F1 returns to the editor, where the floor is lowered, or a wall is put on the player.
    for (piece, field, value) in
        [("piece 1: box", "position y", "-3"), ("piece 2: box", "size x", "12")]
    {
        game.write(
            ROOM,
            YARD.replace("[2, 1, 2], position = [3, 0, 2]", "[2, 3, 7], position = [3, 0, -4]"),
        );
        test.reload().perform(&[(KeyCode::KeyS, 30)]).wait(60);
        test.0.state_mut().shell.debugger.is_open = true;
        test.wait(1)
            .click(piece)
            .type_number(field, value)
            .reload()
            .assert_shows("resuming starts it again");
        test.0.state_mut().shell.debugger.is_open = false;
        assert!(test.wait(3).sim().tick() <= 3 && test.fighters()[0].z == 0.0);
    }
}

#[test]
fn a_mover_is_picked_and_moved() {
    let game = yard();
    let lift = "[movers.lift]\nbox = [2, 1, 2]\nposition = [-3, 0, 2] # By the wall.\n\
        path = [{ position = [0, 3, 0] }]\n";
    game.write(ROOM, format!("{YARD}{lift}"));
    let (mut test, top) = (PanelTest::editing(&game), vec3(-2.4, 1.0, 1.4));
    test.drag(top, top + vec3(1.0, 0.0, 2.0)).assert_shows("Selected: mover").reload();
    assert_eq!(game.read(ROOM), format!("{YARD}{}", lift.replace("[-3, 0, 2]", "[-2, 0, 4]")));
    assert_eq!(
        Vec3::from(test.sim().level().movers[0].placement.translation),
        vec3(-2.0, 0.0, 4.0)
    );
}

#[test]
fn what_is_out_of_reach_is_counted_until_it_is_mended() {
    let game = yard();
    let foe = "fighters = [{ character = 'foe', position = [3, 1, 2] }]";
    game.write(ROOM, format!("{YARD}{}", foe.replace("[3, 1, 2]", "[3, 0, 2]")));
    let mut test = PanelTest::editing(&game);
    test.wait_until(|test| test.shows("1 out of reach")).click("1 out of reach");
    assert!(test.0.state().shell.profile.layout.gizmos.navmesh);
    game.write(ROOM, format!("{YARD}{foe}"));
    assert!(!test.reload().shows("out of reach"));
}

#[test]
fn a_named_area_and_a_thing_are_moved() {
    let game = yard();
    let placed = "areas.pit = { position = [-4, 0, 4], area = [2, 2] }
things.bell = { position = [-4, 0, 0], heal = 1 }
";
    game.write(ROOM, format!("{YARD}{placed}"));
    let mut test = PanelTest::editing(&game);
    test.click("area pit").drag(vec3(-5.0, 0.0, 4.0), vec3(-7.0, 0.0, 4.0));
    test.click("thing bell").tap(Key::ArrowDown);
    let placed = placed
        .replace("[-4, 0, 4], area = [2, 2]", "[-5, 0, 4], area = [4, 2]")
        .replace("[-4, 0, 0]", "[-4, 0, -0.5]");
    assert_eq!(game.read(ROOM), format!("{YARD}{placed}"));
}
