//! Drops files on the window, from its events inward.

use std::path::{Path, PathBuf};

use egui_kittest::kittest::{NodeT, Queryable};
use winit::event::WindowEvent;

use crate::app::tests::harness::TestApp;
use crate::app::tests::panels::PanelTest;
use crate::content::Files;
use crate::session::InputSource;
use crate::sim::tests::lab::Game;

const CLUB: &str = "
model = 'rig.gltf'
hook = 'arm'
moves.cut = { clip = 'still', input = 'primary', timeline = [{ from = 3, strike = true }] }";

fn asset(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(path)
}

impl PanelTest {
    fn playing(game: &Game) -> Self {
        let mut test = Self::open(game, InputSource::Person);
        test.0.state_mut().shell.debugger.is_open = false;
        test
    }

    fn send(&mut self, event: WindowEvent) -> &mut Self {
        self.0.state_mut().shell.on_file_event(&event);
        self
    }

    fn drop_file(&mut self, path: PathBuf, outcome: &str) -> &mut Self {
        self.send(WindowEvent::DroppedFile(path)).wait_until(|test| test.shows(outcome))
    }

    fn try_it(&mut self) -> &mut Self {
        self.wait_until(|test| !test.0.get_by_label("Try it").accesskit_node().is_disabled());
        self.click("Try it").wait(1)
    }
}

#[test]
fn a_dropped_weapon_is_imported_explained_and_tried() {
    let game = Game::new(CLUB);
    let mut test = PanelTest::playing(&game);
    test.send(WindowEvent::HoveredFile(asset("models/mace.glb")))
        .wait(0)
        .assert_shows("Drop a model");
    assert!(!test.send(WindowEvent::HoveredFileCancelled).wait(0).shows("Drop a model"));
    assert!(test.0.state().shell.wants_cursor_grab());

    test.drop_file(asset("models/mace.glb"), "mace.glb is the weapon `mace`");
    test.assert_shows("class: hammer").assert_shows("data/weapons/mace.toml");
    assert!(!test.0.state().shell.wants_cursor_grab());
    let sim = test.try_it().sim();
    let weapon = sim.fighters().get(sim.first_player()).unwrap().moveset.weapon;
    assert_eq!(sim.content().name(weapon.unwrap()), "mace");
    assert!(test.0.state().shell.wants_cursor_grab() && !test.shows("Try it"));

    test.drop_file(asset("models/mace.glb"), "is the weapon `mace_2`");
}

#[test]
fn a_dropped_folder_is_a_kit_and_a_rigged_model_is_a_character() {
    let game = Game::new(CLUB);
    game.write("ruins/a.glb", std::fs::read(asset("props/urn.glb")).unwrap());
    game.write("ruins/b.glb", std::fs::read(asset("props/crate.glb")).unwrap());
    game.write("ruins/c.glb", "not a model");
    let mut test = PanelTest::playing(&game);
    test.drop_file(game.0.path().join("ruins"), "is the kit `ruins`").assert_shows("c.glb");
    let sim = test.try_it().wait(60).sim();
    assert_eq!(sim.content().name(sim.setup().level), "ruins_preview");
    assert_eq!(sim.outcome(), crate::sim::Outcome::Running);
    test.drop_file(asset("stress/strider.glb"), "is the character `strider`");
}

#[test]
fn a_wrong_guess_is_taken_back_unless_its_files_have_been_edited() {
    let game = Game::new(CLUB);
    let mut test = PanelTest::playing(&game);
    test.drop_file(asset("props/shrine.glb"), "is the piece `shrine`").click("weapon");
    test.wait_until(|test| test.shows("is the weapon `shrine`"));
    assert!(!game.0.path().join("assets/pieces").exists());

    let original = game.read("data/weapons/shrine.toml");
    game.write("data/weapons/shrine.toml", format!("{original}# Mine\n"));
    test.click("Remove").assert_shows("has been edited since");
    game.write("data/weapons/shrine.toml", original);
    assert!(!test.click("Remove").shows("Import"));
    assert_eq!(game.files().list("data/weapons"), ["_base.toml", "stick.toml"]);
}

#[test]
fn a_bad_file_or_a_game_with_no_folder_shows_why_and_a_packed_game_ignores_drops() {
    let game = Game::new(CLUB);
    let (mut test, before) = (PanelTest::playing(&game), game.files().walk("assets"));
    test.drop_file(game.0.path().join("data/game.toml"), "game.toml was not imported");
    assert!(!test.click("Close").shows("not imported"));
    test.0.state_mut().shell.live.files = Files::Demo;
    test.drop_file(asset("models/mace.glb"), "no folder to import into");

    let mut packed = TestApp::packed(&game);
    packed.shell.on_file_event(&WindowEvent::DroppedFile(asset("models/mace.glb")));
    assert!(!packed.wait(1).shell.drops.is_open());
    assert_eq!(game.files().walk("assets"), before);
}
