//! Nothing that happens in play may leave a level that cannot be won, or win it too soon.

use super::{damage_of, level, with_level, with_pickup};
use crate::content::model::fixture::GltfFixture;
use crate::sim::Outcome;
use crate::sim::tests::lab::assert_near;

const MOB_THEN_BOSS: &str = "
    [[steps]]\nspawn = [{ character = 'foe', position = [0, 0, 15], area = [9, 9], count = 3 }]
    [[steps]]\nwhen.after = 0.5\nspawn = [{ character = 'foe', position = [9, 0, 0] }]";

#[test]
fn a_corpse_makes_room_for_whoever_is_spawned() {
    for (rules, capacity) in [("most_fighters = 4", ""), ("", "capacity = 4")] {
        let mut lab = level(&format!("corpse_time = 99\n{capacity}{MOB_THEN_BOSS}"))
            .with_rules(rules)
            .start();
        lab.run(2);
        for foe in 1..=3 {
            lab.queue_hit(foe, damage_of(1e4));
        }
        assert_eq!(
            (lab.run(60).sim.outcome(), lab.sim.fighters().iter().count()),
            (Outcome::Running, 4)
        );
        assert_eq!(lab.queue_hit(4, damage_of(1e4)).run(2).sim.outcome(), Outcome::Won);
    }
}

#[test]
fn whoever_finds_no_room_waits_for_it_and_counts_as_a_foe() {
    let mut lab = level(MOB_THEN_BOSS).with_rules("most_fighters = 4").start();
    assert_eq!((lab.run(60).sim.foes_left(), lab.sim.fighters().iter().count()), (4, 4));
    for foe in 1..=3 {
        lab.queue_hit(foe, damage_of(1e4));
    }
    assert_eq!((lab.run(5).sim.outcome(), lab.sim.foes_left()), (Outcome::Running, 1));
    assert_near(lab.position(4), [9.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_level_that_is_full_of_props_still_gets_its_foes() {
    let pots = "capacity = 2\nfighters = [{ character = 'pot', position = [5, 0, 5] }]";
    let mut lab =
        level(&format!("{pots}{MOB_THEN_BOSS}")).with("characters/pot", "role = 'prop'").start();
    for foe in 2..=5 {
        assert_eq!(lab.run(40).sim.outcome(), Outcome::Running);
        lab.queue_hit(foe, damage_of(1e4));
    }
    assert_eq!(lab.run(2).sim.outcome(), Outcome::Won);
}

#[test]
fn allies_who_wait_for_room_neither_pass_the_limit_nor_keep_a_foe_out() {
    let mut lab = level(
        "capacity = 3\n[[steps]]\nspawn = [{ character = 'foe', faction = 'player', area = [9, 9], count = 9 }]
        [[steps]]\nwhen.after = 0.5\nspawn = [{ character = 'foe', position = [9, 0, 0] }]",
    )
    .start();
    assert_eq!(lab.run(20).sim.fighters().iter().count(), 3);
    assert_eq!(lab.run(20).sim.fighters().iter().count(), 4);
    assert_eq!(lab.queue_hit(3, damage_of(1e4)).run(2).sim.outcome(), Outcome::Won);
}

#[test]
fn a_spare_key_that_was_left_behind_expires() {
    let lay =
        |x: i32| format!("[[steps]]\npickups = [{{ pickup = 'key', position = [{x}, 0, 0] }}]\n");
    let game = level(&format!("{}{}[[steps]]\nwhen.taken = 'key'\nend = 'won'", lay(-9), lay(9)));
    let mut lab = with_pickup(game, "key", "life = 1").start();
    assert_eq!(lab.run(90).goal().map(|goal| goal.x), Some(9.0));
    assert_eq!(lab.place(0, [9.0, 0.0, 0.0]).run(2).sim.outcome(), Outcome::Won);
}

#[test]
fn a_key_never_lands_where_the_player_cannot_follow() {
    // A pit's floor lies 5 m under a platform, and may be under the kill plane too.
    let square = |half: f32, y: f32| {
        [[-1., -1.], [-1., 1.], [1., 1.], [-1., -1.], [1., 1.], [1., -1.]]
            .map(|[x, z]| [x * half, y, z * half])
    };
    let mut pit = GltfFixture::new(serde_json::json!([{ "mesh": 0 }]));
    pit.mesh(&[square(6.0, 0.0), square(20.0, -5.0)].concat());
    for falls in ["falls.below = -3", ""] {
        let game = level(&format!(
            "{falls}\nfighters = [{{ character = 'foe', position = [4, 0, 0], drops = 'key' }}]\n[[steps]]\nwhen.taken = 'key'"
        ));
        game.write("assets/room.gltf", pit.bytes());
        let mut lab = with_pickup(game, "key", "").start();
        lab.fighter_mut(1).body.now.position.x = 9.0;
        lab.run(90).queue_hit(1, damage_of(1e4)).run(1);
        assert_near(lab.sim.progress().pickups[0].position, [4.0, 0.0, 0.0], 0.01);
    }

    // A bearer who started out of reach leaves it with the player.
    let game = level(
        "fighters = [{ character = 'foe', position = [15, -5, 0], drops = 'key' }]\n[[steps]]\nwhen.taken = 'key'",
    );
    game.write("assets/room.gltf", pit.bytes());
    let mut lab = with_pickup(game, "key", "").start();
    assert_eq!(lab.run(9).queue_hit(1, damage_of(1e4)).run(3).sim.outcome(), Outcome::Won);
}

#[test]
fn a_key_that_falls_off_the_level_turns_up_where_its_bearer_started() {
    let game = level(
        "fighters = [{ character = 'foe', position = [9, 0, 9], drops = 'key' }]\n[[steps]]\nwhen.taken = 'key'",
    );
    let mut lab = with_pickup(game, "key", "").start();
    lab.fighter_mut(1).body.now.position.x = 99.0;
    assert_near(lab.run(200).sim.progress().pickups[0].position, [9.0, 0.0, 9.0], 0.01);
}

#[test]
fn a_wait_for_a_key_ends_only_when_the_player_has_taken_it() {
    let bearer = "[{ character = 'foe', position = [9, 0, 0], drops = 'key' }]";
    let game = level(&format!(
        "fighters = {bearer}\n[[steps]]\nwhen.taken = 'key'\nspawn = {bearer}\n[[steps]]\nwhen.taken = 'key'\nend = 'won'"
    ));
    let mut lab = with_pickup(game, "key", "life = 1").start();
    for foe in 1..=2 {
        assert_eq!(lab.run(30).sim.progress().steps_run, foe as usize - 1);
        assert_eq!(lab.goal(), Some(lab.position(foe)));
        // It outlasts its `life`, since the level cannot be won without it.
        assert_eq!(
            lab.queue_hit(foe, damage_of(1e4)).run(120).sim.progress().steps_run,
            foe as usize - 1
        );
        lab.place(0, [9.0, 0.0, 0.0]).run(1).place(0, [0.0; 3]);
    }
    assert_eq!(lab.sim.outcome(), Outcome::Won);
}

#[test]
fn a_key_opens_a_door_in_the_next_level_unless_that_has_a_key_of_its_own() {
    let outcome_with = |cellar: &str| {
        let game = level(
            "next = 'cellar'\n[[steps]]\npickups = [{ pickup = 'key' }]\n[[steps]]\nwhen.taken = 'key'\nend = 'won'",
        );
        let game = with_level(
            game,
            "cellar",
            &format!("{cellar}\n[[steps]]\nwhen.taken = 'key'\nend = 'won'"),
        );
        let game = with_pickup(game, "key", "");
        assert_eq!(game.try_load(Default::default()).problems, []);
        game.start().run(99).sim.outcome()
    };
    assert_eq!(outcome_with(""), Outcome::Won);
    assert_eq!(
        outcome_with("fighters = [{ character = 'foe', position = [9, 0, 0], drops = 'key' }]"),
        Outcome::Running
    );
}
