//! Nudges hooks, hurtboxes and a weapon in the Rig panel, and checks the files and the fight.

use egui::accesskit::Role;
use egui::{PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use glam::Vec3;

use crate::app::tests::panels::PanelTest;
use crate::session::InputSource;
use crate::sim::hurt_capsules;
use crate::sim::tests::lab::Game;

const HERO: &str = "data/characters/hero.toml";

fn game() -> Game {
    let hero = "[hooks]\nbelt = { joint = 'core', offset = [0.10, 0, 0] } # On the left";
    Game::new("model = 'rig.gltf'\nhook = 'arm'").with("characters/hero", hero)
}

fn open(game: &Game, item: &str) -> PanelTest {
    let mut test = PanelTest::open(game, InputSource::Person);
    test.click("Rig").click(item);
    test
}

/// The height of the centre of the player's first hurtbox, and its radius.
fn hurtbox(test: &mut PanelTest) -> (f32, f32) {
    let sim = test.sim();
    let fighters = sim.fighters();
    let fighter = fighters.get(sim.first_player()).unwrap();
    let capsule = hurt_capsules(&fighter, &fighter.pose(1.0))[0];
    ((capsule.segment.a.y * 10.0).round() / 10.0, capsule.radius)
}

#[test]
fn a_hook_is_saved_when_its_drag_ends_and_only_its_number_changes() {
    let game = game();
    let (mut test, before) = (open(&game, "belt"), game.read(HERO));
    let field = test.0.get_by_role_and_label(Role::SpinButton, "offset y").rect().center();
    test.press(PointerButton::Primary, field, true);
    for step in [20.0, 60.0] {
        test.0.hover_at(field + vec2(step, 0.0));
        test.wait(0);
    }
    assert_eq!(game.read(HERO), before);
    test.press(PointerButton::Primary, field + vec2(60.0, 0.0), false);
    assert_eq!(game.read(HERO), before.replace(", 0, 0]", ", 0.12, 0]"));
    test.type_number("yaw", "45");
    assert!(game.read(HERO).contains("0], rotation = [0, 45, 0] } # On the left"));
    test.click("Undo").click("Undo");
    assert_eq!(game.read(HERO), before);
}

#[test]
fn an_inherited_hurtbox_is_changed_for_this_character_unless_shared_files_are_edited() {
    let game = game();
    let (mut test, base) = (open(&game, "body: core"), game.read("data/characters/_base.toml"));
    test.type_number("radius", "0.5").wait_until(|test| hurtbox(test) == (1.0, 0.5));
    // An end that is a joint gets a hook, which the next nudge reuses.
    test.type_number("from y", "0.3").type_number("from y", "0.4");
    test.wait_until(|test| hurtbox(test) == (1.4, 0.5));
    assert_eq!(game.read(HERO).matches("joint = \"core\"").count(), 1, "{}", game.read(HERO));
    assert_eq!(game.read("data/characters/_base.toml"), base);

    test.click("Undo").click("Undo").click("Undo");
    let hero = game.read(HERO);
    test.click("Edit shared files").type_number("radius", "0.2");
    assert_eq!(
        game.read("data/characters/_base.toml"),
        base.replace("radius = 0.3", "radius = 0.2")
    );
    assert_eq!(game.read(HERO), hero);
}

#[test]
fn a_weapons_grip_and_blade_are_saved_to_the_weapon() {
    let game = game();
    let mut test = open(&game, "grip");
    test.type_number("offset z", "-0.25").click("blade").type_number("length", "2");
    let weapon: toml::Table = game.read("data/weapons/stick.toml").parse().unwrap();
    assert_eq!(weapon["tracer"].to_string(), "{ length = 2 }");
    test.wait_until(|test| {
        let sim = test.sim();
        let fighters = sim.fighters();
        let hierarchy = &fighters.get(sim.first_player()).unwrap().moveset.rig.hierarchy;
        Vec3::from(hierarchy.hanger(1).unwrap().local.translation) == Vec3::Z * -0.25
    });
}
