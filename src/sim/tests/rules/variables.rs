//! Variables, and what a character's file can hold besides counters.

use super::keeping::resumed;
use super::{Lab, game};
use crate::content::rulebook::VariableValue::{self, Fighter, Point, Text};
use crate::content::scripting::NOBODY;
use crate::sim::tests::levels::damage_of;

fn value(lab: &Lab, fighter: u32, name: &str) -> VariableValue {
    lab.sim.variable(fighter, lab.id(name)).unwrap().clone()
}

#[test]
fn variables_hold_text_and_points_for_as_long_as_they_are_kept() {
    let rules =
        "variables = { last.text = 'none', grave = { point = [0, 0, 0], keep = 'profile' } }
        [[rules]]\non = 'hit_dealt'\nif = 'hit.move != last'\nset.last = 'hit.move'
        run = 'game.grave = grave + point(1, 2, 3)'
        [[rules]]\nafter = 9\nset.last = 'position'";
    let game = game(&[("rules/a", rules)]);
    let values =
        |lab: &Lab| ["last", "grave"].map(|name| lab.sim.variable(NOBODY, lab.id(name)).cloned());
    let grave = Some(Point([1.0, 2.0, 3.0].into()));
    let mut lab = game.start();
    let snapshot = lab.cut().cut().sim.snapshot();
    lab.sim.restore(&snapshot);
    assert_eq!(values(&lab), [Some(Text("cut".into())), grave.clone()], "{:?}", lab.failures());
    assert_eq!(values(&resumed(&lab, &game)), [Some(Text("none".into())), grave]);
    assert!(lab.run(500).failures()[0].contains("holds only text"));
}

#[test]
fn each_fighter_has_its_own_and_a_character_says_how_it_starts() {
    let rules = "variables.last = { text = 'none', owner = 'fighter' }
        rules = [{ on = 'hit_taken', set = { last = 'hit.move', title = 'title + last' } }]";
    let game = game(&[("rules/a", rules), ("characters/foe", "variables.title.text = 'Sir '")]);
    let mut lab = game.start();
    let values = |lab: &Lab, fighter| ["last", "title"].map(|name| value(lab, fighter, name));
    assert_eq!(values(lab.cut(), 0), ["none", ""].map(|text| Text(text.into())));
    assert_eq!(values(&lab, 1), ["cut", "Sir cut"].map(|text| Text(text.into())));
}

#[test]
fn a_variable_holds_the_same_fighter_after_a_checkpoint_has_renumbered_it() {
    let level = "next = 'cellar'
        fighters = [{ character = 'foe', position = [5, 0, 5] }, { character = 'foe', position = [0, 0, 1] }]
        steps = [{ when.after = 2, name = 'a', checkpoint = {} }]";
    let hero = "variables = { mark = { fighter = true, keep = 'run' }, pet.fighter = true, lost.fighter = true }
        counters.n = 0
        [[rules]]\nafter = 0\nset.lost = \"first(tagged('foe'))\"
        [[rules]]\non = 'hit_dealt'\nrun = 'self.mark = other'
        spawn = { character = 'wolf', position = [-5, 0, 0], each = { set.master = 'self', run = 'self.pet = it' } }
        [[rules]]\non = 'level_resumed'\nif = \"self.mark.has_tag('foe') && pet.master == self\"\ntarget = 'mark'\ndamage = 5";
    let wolf = "variables.master.fighter = true";
    let game = game(&[
        ("levels/room", level),
        ("levels/cellar", ""),
        ("characters/hero", hero),
        ("characters/wolf", wolf),
    ]);
    let values = |lab: &Lab| ["mark", "pet", "lost"].map(|name| value(lab, 0, name));
    let mut lab = game.start();
    assert_eq!(values(lab.cut()), [2, 3, 1].map(Fighter), "{:?}", lab.failures());
    lab.queue_hit(1, damage_of(1e4)).run(100);

    let mut again = resumed(&lab, &game);
    assert_eq!(
        (values(again.run(2)), value(&again, 2, "master")),
        ([1, 2, NOBODY].map(Fighter), Fighter(0))
    );
    assert_eq!((again.count(1, "health"), again.failures()), (970.0, vec![]));

    again.command(crate::sim::Command::GoTo(again.id("cellar"))).run(45);
    assert_eq!(value(&again, 0, "mark"), Fighter(NOBODY));
}

#[test]
fn a_character_can_hold_a_status_of_its_own() {
    let game = game(&[("characters/foe", "status.invulnerable = true")]);
    let mut lab = game.start();
    assert_eq!((lab.cut().amounts(), lab.ticks_of("evaded").len()), (vec![], 1));
    let game = game.with("characters/foe", "status.modifiers.damage_taken.multiply = 2");
    assert_eq!(lab.reload(&game).cut().amounts(), [50]);
}

#[test]
fn a_character_has_the_effect_of_the_nearest_one_that_it_extends() {
    let game = game(&[]);
    game.write(
        "data/fx/characters/hero.fx",
        "FxInfo\nCondition\nEvent\nType PositOnly\nEnd\nEnd\nEnd\n",
    );
    game.write("data/fx/characters/plain.fx", "FxInfo\nEnd\n");
    for (name, parent) in [("heir", "hero"), ("page", "heir"), ("plain", "hero")] {
        game.write(&format!("data/characters/{name}.toml"), format!("extends = '{parent}'"));
    }
    let lab = game.start();
    let effects = ["page", "plain", "foe"]
        .map(|name| lab.sim.content.characters.get(lab.id(name)).unwrap().persistent_fx);
    assert_eq!(effects, [Some(lab.id("characters/hero.fx")), None, None]);
}
