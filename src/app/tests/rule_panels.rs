//! Tests the debugger's Stats and Rules panels.

use egui::accesskit::Role;
use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use winit::keyboard::KeyCode;

use super::panels::PanelTest;
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::Game;
use crate::sim::tests::rules;

const RULES: &str = "counters.gold = 5
[[rules]]
name = 'loot'
on = 'hit_dealt'
if = 'gold >= 9'
add = { gold = 1 }
[[rules]]
on = 'death'
run = 'throw \"oops\"'
[[rules]]
if = 'gold == 10'
signal = 'rich'
";

const RAGE: &str =
    "duration = 9\nstacks = 3\nforbids = 'attack'\nmodifiers.damage_dealt.add = 0.25";
const RING: &str = "slot = 'finger'\nstatus.modifiers.damage_dealt.multiply = 2";

fn game() -> Game {
    rules::game(&[
        ("rules/all", RULES),
        ("statuses/rage", RAGE),
        ("items/ring", RING),
        (
            "characters/hero",
            "counters.heat = { max = 9, start = 0, rate = -1, delay = 2 }\nvariables.mark.fighter = true",
        ),
    ])
}

impl PanelTest {
    fn set(&mut self, counter: &str, value: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::SpinButton, counter).focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(value.into()));
        self.0.key_press(Key::Enter);
        self.wait(0).wait(0)
    }

    fn click_part(&mut self, text: &str) -> &mut Self {
        self.0.get_by_label_contains(text).click();
        self.wait(0)
    }

    fn cut(&mut self) -> &mut Self {
        self.perform(&[(KeyCode::KeyJ, 2)]).wait(70)
    }
}

#[test]
fn counters_statuses_and_items_are_shown_and_changed_by_recorded_commands() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.click("Pause").click("Stats").set("gold", "70").set("heat", "4");
    test.assert_shows("0 to 9, -1 a second in 1").assert_shows("mark = nobody");
    test.click("Add status").click("rage").click("Add status").click("rage");
    test.assert_shows("rage × 2, for 540 ticks").assert_shows("any attack: rage forbids it");
    test.click("Give item").click("ring");
    test.assert_shows("damage_dealt 3 = (1 + 0.5 rage) × 2 item ring");
    test.click("Worn: finger").assert_shows("damage_dealt 1.5 = 1 + 0.5 rage");
    test.click("Remove rage").click("Remove ring");
    assert!(!test.shows("Remove rage") && !test.shows("Worn"));
    test.assert_shows("gold +65").assert_shows("status_removed");

    let session = &test.play().session;
    let replay = Replay::parse(&Replay::of(session).to_json()).unwrap();
    let mut again = Session::playing(session.sim.content().clone(), &replay).unwrap();
    (0..session.sim.tick()).for_each(|_| again.step([]));
    assert_eq!(again.sim.state_hash(), session.sim.state_hash());
}

#[test]
fn the_selected_rule_says_why_it_did_not_run_and_the_log_follows_a_rewind() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.click("Rules").click("Stats").click_part("game: loot, rules/all.toml:2, on hit_dealt");
    test.assert_shows("There has been no hit_dealt.").cut();
    test.assert_shows("hit_dealt of cut, for hero 0: its `if` was false, with gold = 5");
    let before = test.assert_shows("Runs: 0").play().session.sim.tick();
    test.set("gold", "9").cut().assert_shows("for hero 0: it ran").assert_shows("Runs: 2");
    test.click_part("game: rules/all.toml:10").wait(1).assert_shows("is still true");
    test.search("Search rules", "loot").assert_shows("Runs: 1");

    let end = test.play().session.sim.tick();
    test.play().debug_controls.seek(before);
    test.wait(0).assert_shows("Runs: 0").assert_shows("was false, with gold = 5");
    test.play().debug_controls.seek(end);
    test.wait(0).assert_shows("Runs: 1");
    test.play().debug_controls.seek(before);
    test.wait(0).play().debug_controls.wants_take_over = true;
    assert!(test.wait(0).wait(100).assert_shows("Runs: 0").play().session.sim.tick() > end);
}

#[test]
fn a_failure_is_listed_with_its_line() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.click("foe 1").click("Stats").set("health", "0").wait(2);
    test.assert_shows("rule_failed").click("Rules").assert_shows("data/rules/all.toml:9");
}

#[test]
fn a_layout_that_lacks_the_panels_still_offers_them() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    let old = "gizmos.plot = true\npanels.Events = { side = 'left', open = true }";
    test.0.state_mut().shell.profile.layout = toml::from_str(old).unwrap();
    test.wait(0).click("Rules").assert_shows("In play: 3").click("Stats").assert_shows("Locks");
}
