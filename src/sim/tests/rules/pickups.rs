//! Rules that drop, find and remove pickups and projectiles.

use super::keeping::resumed;
use super::{Lab, game};
use crate::sim::Command;
use crate::sim::tests::levels::damage_of;

/// The x and the amount of each pickup in the level.
fn lying(lab: &Lab) -> Vec<(f32, f32)> {
    lab.sim.progress().pickups.iter().map(|it| (it.position.x.round(), it.amount)).collect()
}

fn die_at(lab: &mut Lab, x: f32, souls: f32) -> &mut Lab {
    lab.add(0, "souls", souls).place(0, [x, 0.0, 0.0]).queue_hit(0, damage_of(1e4)).run(3)
}

#[test]
fn a_stain_outlasts_one_death_in_any_level_and_not_two() {
    let rules = "counters.souls.keep = 'profile'
        [[rules]]\non = 'death'\nfor = 'player'\nremove_pickups = 'stain'
        drop = { pickup = 'stain', amount = 'souls' }\nset.souls = 0";
    let game = game(&[
        ("rules/a", rules),
        ("pickups/stain", "fx = 'glow.fx'\nkeep = 'profile'\nadd.souls = 'event.amount'"),
        ("levels/room", "steps = [{ when.after = 0.1, name = 'a', checkpoint = {} }]"),
        ("levels/cellar", ""),
    ]);
    let mut lab = resumed(die_at(game.start().run(9), 5.0, 50.0), &game);
    assert_eq!((lying(lab.run(9)), lab.count(0, "souls")), (vec![(5.0, 50.0)], 0.0));
    let mut lab = resumed(die_at(&mut lab, -5.0, 7.0), &game);
    assert_eq!(lying(lab.run(9)), [(-5.0, 7.0)]);

    let travel = |lab: &mut Lab, level| lying(lab.command(Command::GoTo(lab.id(level))).run(45));
    assert_eq!((travel(&mut lab, "cellar"), travel(&mut lab, "room")), (vec![], vec![(-5.0, 7.0)]));
    travel(&mut lab, "cellar");
    let mut lab = resumed(die_at(&mut lab, 8.0, 3.0), &game);
    assert_eq!(lab.place(0, [8.0, 0.0, 0.0]).run(2).count(0, "souls"), 3.0);
    assert_eq!(travel(&mut lab, "room"), []);

    // Beyond the floor, it is left where the player last stood.
    assert_eq!(lying(die_at(&mut lab, 99.0, 1.0)), [(0.0, 4.0)]);
}

#[test]
fn a_checkpoint_saves_pickups_by_their_keep() {
    let drops = ["life", "level", "run"]
        .map(|keep| format!("{{ pickup = '{keep}', amount = 4, position = [9, 0, 0] }}"));
    let level = format!(
        "steps = [{{ drop = [{}] }}, {{ when.after = 0.1, name = 'a', checkpoint = {{}} }}]",
        drops.join(",")
    );
    let game = game(&[("levels/room", &level)]);
    for keep in ["life", "level", "run"] {
        game.write(
            &format!("data/pickups/{keep}.toml"),
            format!("fx = 'glow.fx'\nkeep = '{keep}'"),
        );
    }
    let again = resumed(&resumed(game.start().run(20), &game), &game);
    let kinds =
        again.sim.progress().pickups.iter().map(|it| (again.sim.content.name(it.kind), it.amount));
    assert_eq!(kinds.collect::<Vec<_>>(), [("run", 4.0), ("level", 4.0)]);
}

#[test]
fn pickups_are_counted_listed_and_removed_near_a_place() {
    let level = r#"counters = { all = 0, nearest = 0 }
        [[rules]]
        after = 0
        run = "for x in [12, 6, 3, 9, 20] { drop('coin', point(x, 0, 0)) } drop('gem', point(4, 0, 0))"
        set = { all = "count_pickups('coin')", nearest = "pickups_near('coin', self, 7)[0].x" }
        remove_pickups = { pickup = 'coin', position = [11, 0, 0], within = 2.5 }
        do = [{ run = "remove_pickups('coin', pickups_near('coin', self, 7)[1]); remove_pickups('gem', other, 99)" }]"#;
    let pickup = "fx = 'glow.fx'";
    let mut lab =
        game(&[("levels/room", level), ("pickups/coin", pickup), ("pickups/gem", pickup)]).start();
    assert_eq!(lying(lab.run(2)), [(3.0, 1.0), (20.0, 1.0), (4.0, 1.0)], "{:?}", lab.failures());
    assert_eq!(["all", "nearest"].map(|name| lab.count(0, name)), [5.0, 3.0]);
}

#[test]
fn the_projectiles_of_foes_are_found_removed_and_reflected() {
    let foe = "rules = [{ after = 0, launch = { projectile = 'dart', aim = 'players[0]' } }]";
    for (action, victims) in [
        ("add.seen = 0", vec![0]),
        ("remove_projectiles = 4", vec![]),
        ("reflect_projectiles = 4", vec![1]),
    ] {
        let hero = format!(
            "counters.seen = 0\n[[rules]]\nif = 'projectiles_within(3).len > 0'\nset.seen = 1\n{action}"
        );
        let mut lab = game(&[
            ("levels/room", "fighters = [{ character = 'foe', position = [0, 0, 8] }]"),
            ("projectiles/dart", "radius = 0.3\nstraight.speed = 10\ndamage.amount = 5"),
            ("characters/foe", foe),
            ("characters/hero", &hero),
        ])
        .start();
        assert_eq!(lab.run(20).count(0, "seen"), 0.0);
        assert_eq!(
            (lab.run(70).victims(), lab.count(0, "seen"), lab.sim.projectile_count()),
            (victims, 1.0, 0),
            "{action}"
        );
    }
}
