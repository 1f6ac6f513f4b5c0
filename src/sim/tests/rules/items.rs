//! Items, pickups and loot.

use super::game;
use crate::sim::Command;
use crate::sim::tests::lab::Lab;
use crate::sim::tests::levels::damage_of;

#[test]
fn a_worn_item_works_only_while_its_slot_holds_it() {
    let ring = |scale| format!("slot = 'finger'\nstatus.modifiers.damage_dealt.multiply = {scale}");
    let mut lab = game(&[("items/ruby", &ring(2)), ("items/opal", &ring(3))]).start();
    lab.add(0, "ruby", 2.0).add(0, "opal", 1.0).cut();
    lab.command(Command::Wear { fighter: 0, item: lab.id("opal"), is_worn: true }).cut();
    lab.add(0, "opal", -1.0).cut();
    assert_eq!(lab.amounts(), [50, 75, 25]);
}

#[test]
fn a_held_item_has_a_stack_for_each_and_its_own_rules() {
    let charm =
        "max = 3\nstatus.modifiers.damage_dealt.add = 1\n[[rules]]\non = 'item_lost'\ndamage = 7";
    let mut lab = game(&[("items/charm", charm)]).start();
    lab.add(0, "charm", 9.0).cut().add(0, "charm", -3.0).cut();
    assert_eq!(lab.amounts(), [100, 7, 25]);
}

#[test]
fn using_an_item_takes_one_and_runs_its_actions_or_its_move() {
    let hero = "items = { potion = 2, bomb = 1 }\nmoves.throw.clip = 'short'";
    let potion = "use = { if = 'health < max_health', heal = 0.1 }";
    let mut lab = game(&[
        ("characters/hero", hero),
        ("items/potion", potion),
        ("items/bomb", "move = 'throw'"),
    ])
    .start();
    let [potion, bomb] =
        ["potion", "bomb"].map(|name| Command::UseItem { fighter: 0, item: lab.id(name) });
    lab.command(potion.clone()).queue_hit(0, damage_of(500.0)).run(60).command(potion);
    assert_eq!((lab.count(0, "potion"), lab.count(0, "health")), (1.0, 600.0));
    lab.command(bomb.clone()).run(60).command(bomb);
    assert_eq!((lab.count(0, "bomb"), lab.moves(0)), (0.0, vec!["throw"]));
}

#[test]
fn a_pickup_is_left_until_there_is_room_for_it() {
    let level =
        "[[steps]]\npickups = [{ pickup = 'arrow' }, { pickup = 'arrow' }, { pickup = 'arrow' }]";
    let files = [
        ("levels/room", level),
        ("pickups/arrow", "fx = 'glow.fx'\ngive = 'arrow'"),
        ("items/arrow", "max = 2"),
    ];
    let mut lab = game(&files).start();
    assert_eq!((lab.run(9).count(0, "arrow"), lab.sim.progress().pickups.len()), (2.0, 1));
    assert_eq!(
        (lab.add(0, "arrow", -2.0).count(0, "arrow"), lab.sim.progress().pickups.len()),
        (1.0, 0)
    );
}

#[test]
fn loot_is_drawn_by_weight() {
    let foe = "health = 1\nloot = [{ drop = 'coin', weight = 3 }, { drop = 'gem' }, { if = 'false', drop = 'gem', weight = 99 }, { weight = 4 }]";
    let level =
        "fighters = [{ character = 'foe', count = 160, position = [0, 0, 15], area = [20, 20] }]";
    let pickup = "fx = 'glow.fx'";
    let mut lab = game(&[
        ("characters/foe", foe),
        ("levels/room", level),
        ("pickups/coin", pickup),
        ("pickups/gem", pickup),
    ])
    .start();
    (1..=160).for_each(|foe| _ = lab.queue_hit(foe, damage_of(9.0)));
    lab.run(2);
    let count = |name| {
        lab.sim.progress().pickups.iter().filter(|placed| placed.kind == lab.id(name)).count()
    };
    assert!(
        (42..80).contains(&count("coin")) && (8..34).contains(&count("gem")),
        "{:?}",
        ["coin", "gem"].map(count)
    );
}

#[test]
fn a_dropped_item_stops_weighing_and_waits_for_its_owner_to_step_away() {
    let mut lab = game(&[
        ("characters/hero", "items.helm = 2"),
        ("items/helm", "slot = 'head'\npickup = 'helm'\ncarried.modifiers.max_health.add = -100"),
        ("pickups/helm", "fx = 'glow.fx'\ngive = 'helm'"),
    ])
    .start();
    let full_health = |lab: &Lab| lab.with_fighter(0, |hero| hero.vitals.full_health);
    assert_eq!(full_health(&lab), 800);
    lab.command(Command::DropItem { fighter: 0, item: lab.id("helm") }).run(20);
    assert_eq!(full_health(&lab), 900);
    lab.place(0, [5.0, 0.0, 0.0]).run(1).place(0, [0.0; 3]).run(1);
    assert_eq!(full_health(&lab), 800);
}
