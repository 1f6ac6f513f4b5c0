//! Counters: their bounds, their rates, and paying with them.

use super::{CUT, game};
use crate::sim::tests::levels::damage_of;

const DRINK: &str = "[moves.drink]\nclip = 'still'\ninput = 'secondary'\n";

#[test]
fn a_flask_heals_until_its_charges_are_spent() {
    let hero = format!(
        "counters.flasks = {{ max = 2 }}\n{DRINK}cost = {{ flasks = 1, stamina = 10 }}\ntimeline = [{{ at = 20, heal = 0.25 }}]"
    );
    let mut lab = game(&[("characters/hero", &hero)]).start();
    lab.queue_hit(0, damage_of(900.0)).run(60);
    assert_eq!(lab.tap("secondary").run(2).count(0, "stamina"), 90.0);
    assert_eq!((lab.count(0, "flasks"), lab.count(0, "health")), (1.0, 100.0));
    for _ in 0..3 {
        lab.run(70).tap("secondary");
    }
    assert_eq!((lab.run(70).count(0, "flasks"), lab.count(0, "health")), (0.0, 600.0));
    assert_eq!(lab.moves(0), ["drink", "drink"]);
}

#[test]
fn a_move_can_cost_a_shared_counter_an_item_or_health() {
    for (name, starts) in [("gold", 2), ("bomb", 2), ("health", 9)] {
        let amount = if name == "health" { 100 } else { 1 };
        let hero = format!("items.bomb = 2\n{DRINK}cost.{name} = {amount}");
        let files = [
            ("characters/hero", &*hero),
            ("rules/a", "counters.gold = 2"),
            ("items/bomb", "max = 5"),
        ];
        let mut lab = game(&files).start();
        (0..12).for_each(|_| _ = lab.tap("secondary").run(65));
        assert_eq!(lab.moves(0).len(), starts, "{name}");
    }
}

#[test]
fn a_rate_waits_for_its_delay_and_reports_each_bound_once() {
    let rules =
        "counters.heat = { start = 0, max = 10, rate = -6, delay = 0.5, owner = 'fighter' }";
    let mut lab = game(&[("rules/a", rules)]).start();
    assert_eq!(lab.add(1, "heat", 50.0).run(30).count(1, "heat"), 10.0);
    assert!((lab.run(60).count(1, "heat") - 4.0).abs() < 1e-3);
    assert_eq!((lab.run(100).count(1, "heat"), lab.count(0, "heat")), (0.0, 0.0));
    assert_eq!((lab.ticks_of("full"), lab.ticks_of("empty").len()), (vec![0], 1));
}

#[test]
fn a_status_changes_the_bounds_and_rate_of_any_counter() {
    let status = "modifiers = { max_stamina.add = 50, stamina_rate.multiply = 0, max_gold.multiply = 2, max_health.add = 500 }";
    let mut lab =
        game(&[("statuses/big", status), ("rules/a", "counters.gold = { max = 10 }")]).start();
    lab.add_status(0, "big").add(0, "stamina", 30.0).add(0, "gold", 30.0).run(60);
    assert_eq!(["stamina", "gold", "health"].map(|name| lab.count(0, name)), [130.0, 20.0, 1500.0]);
    lab.command(crate::sim::Command::RemoveStatus { fighter: 0, name: lab.id("big"), stacks: 1 })
        .run(1);
    assert_eq!(["stamina", "gold", "health"].map(|name| lab.count(0, name)), [100.0, 10.0, 1000.0]);
}

#[test]
fn an_air_jump_comes_back_on_landing() {
    let hero = "counters.jumps = { max = 1 }
        moves.jump = { clip = 'short', input = 'jump', timeline = [{ at = 1, leap = 9 }, { cancel = ['any'] }] }
        moves.again = { clip = 'short', input = 'jump', when = 'air', cost.jumps = 1, timeline = [{ at = 1, leap = 9 }, { cancel = ['any'] }] }
        rules = [{ if = 'grounded', fill = 'jumps' }]";
    let mut lab = game(&[("characters/hero", hero)]).start();
    for _ in 0..2 {
        lab.tap("jump").run(15).tap("jump").run(15).tap("jump").run(150);
    }
    assert_eq!(lab.moves(0), ["jump", "again", "jump", "again"]);
}

#[test]
fn a_condition_gates_a_move_and_a_timeline_entry() {
    let stick = format!(
        "[moves.finish]\nclip = 'short'\ninput = 'primary'\nif = 'other.health < 940 && distance < 2'
        timeline = [{{ at = 1, if = 'rage > 0', add.rage = 5 }}, {{ if = 'rage == 0', invulnerable = true }}]\n{CUT}"
    );
    let mut lab = game(&[("weapons/stick", &stick), ("rules/a", "counters.rage = 0")]).start();
    lab.cut().cut().cut().tap("primary").run(3);
    assert_eq!(lab.moves(0), ["cut", "cut", "cut", "finish"]);
    assert!(lab.with_fighter(0, |hero| hero.is_invulnerable()));
    assert!(!lab.add(0, "rage", 1.0).run(1).with_fighter(0, |hero| hero.is_invulnerable()));
    assert_eq!(lab.run(60).cut().count(0, "rage"), 6.0);
}

#[test]
fn the_ai_picks_an_attack_only_while_its_condition_holds() {
    let foe =
        "ai = { sight = 20, leash = 99, attacks = [{ move = 'cut', if = 'other.rage > 0' }] }";
    let mut lab =
        game(&[("characters/foe", foe), ("characters/hero", "counters.rage = 0")]).start();
    assert!(lab.run(300).moves(1).is_empty());
    assert!(lab.add(0, "rage", 1.0).run(300).moves(1).contains(&"cut"));
}

#[test]
fn stats_scale_costs_and_healing() {
    let hero = format!(
        "counters.gold = 50\nstatuses = 's'\n{DRINK}cost = {{ stamina = 40, gold = 80 }}\ntimeline = [{{ at = 2, add.health = 100 }}]"
    );
    let status = "modifiers = { stamina_cost.multiply = 0.5, gold_cost.multiply = 0.5, healing.multiply = 3 }";
    let mut lab = game(&[("characters/hero", &hero), ("statuses/s", status)]).start();
    lab.queue_hit(0, damage_of(900.0)).run(60).tap("secondary").run(9);
    assert_eq!(["stamina", "gold", "health"].map(|name| lab.count(0, name)), [80.0, 10.0, 400.0]);
}

#[test]
fn health_is_set_and_paid_at_once_and_with_no_hit() {
    let hero = "items.potion = 2
        rules = [{ after = 0, do = [{ set.health = 80 }, { set.health = 80 }, { cost.health = 50 }, { cost.health = 50 }, { cost.potion = 0.5 }] }]";
    let mut lab = game(&[("characters/hero", hero), ("items/potion", "max = 9")]).start();
    assert_eq!(lab.run(3).count(0, "health"), 30.0);
    assert_eq!((lab.hits().len(), lab.count(0, "potion")), (0, 1.0));
}

#[test]
fn fractions_of_a_point_of_health_add_up() {
    for (action, health) in
        [("heal = 0.0004", 140.0), ("add.health = 0.4", 140.0), ("add.health = -0.4", 60.0)]
    {
        let hero = format!(
            "health = 1000\ncounters.steps = {{ start = 100 }}\nrules = [{{ after = 0, set.health = 100 }}, {{ every = 0.05, cost.steps = 1, {action} }}]"
        );
        assert_eq!(
            game(&[("characters/hero", &hero)]).start().run(400).count(0, "health"),
            health,
            "{action}"
        );
    }
}

#[test]
fn a_slow_rate_moves_a_large_counter() {
    let hero = "counters.gold = { start = 600000, rate = 1 }";
    let gold = game(&[("characters/hero", hero)]).start().run(600).count(0, "gold");
    assert!((gold - 600_010.0).abs() < 0.2, "{gold}");
}
