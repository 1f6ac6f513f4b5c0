//! Allies that follow a player.

use super::game;
use crate::content::character::AlertState::*;
use crate::sim::Command;
use crate::sim::tests::lab::{Lab, assert_near};

const FRIEND: &str = "{ character = 'friend', position = [0, 0, 2], faction = 'player' }";

fn gap(lab: &Lab, fighters: [u32; 2]) -> f32 {
    lab.position(fighters[0]).distance(lab.position(fighters[1]))
}

#[test]
fn it_makes_room_keeps_up_and_crouches_with_its_leader() {
    let mut lab = game("", &format!("fighters = [{FRIEND}]")).start();
    let mut alone = game("", "").start();
    for lab in [&mut lab, &mut alone] {
        lab.run(20).intent.movement = [0, 127];
        lab.run(240).intent.movement = [0, 0];
    }
    assert_near(lab.position(0), alone.position(0).into(), 0.01);
    assert!((2.0..3.0).contains(&gap(lab.run(120), [0, 1])), "{}", lab.position(1));
    assert!(lab.hold("crouch").run(5).with_fighter(1, |friend| friend.body.is_crouching));
}

#[test]
fn it_follows_the_player_that_its_start_names_until_that_one_dies() {
    let level = "other_players = [{ position = [20, 0, 0] }]
        fighters = [{ character = 'grunt', position = [0, 0, 3], follows = 2 }]";
    let mut lab = game("", level).start().with_players(2);
    assert!(gap(lab.run(400), [1, 2]) < 3.0);
    assert!(gap(lab.command(Command::Hurt { fighter: 1, amount: 9999 }).run(400), [0, 2]) < 3.0);
}

#[test]
fn it_waits_while_its_condition_is_false() {
    let game = game("", &format!("counters.called = 0\nfighters = [{FRIEND}]"));
    let mut lab = game.with("characters/friend", "ai.follow.if = 'called > 0'").start();
    assert_near(lab.place(0, [15.0, 0.0, 0.0]).run(100).position(1), [0.0, 0.0, 2.0], 0.01);
    assert!(gap(lab.add(0, "called", 1.0).run(300), [0, 1]) < 3.0);
}

#[test]
fn it_catches_up_from_afar_or_onto_a_tower_unless_it_may_not() {
    let level =
        format!("pieces = [{{ box = [6, 5, 6], position = [10, 0, 0] }}]\nfighters = [{FRIEND}]");
    for (place, ticks) in [([-25.0, 0.0, 25.0], 15), ([10.0, 5.0, 0.0], 200)] {
        for (follow, catches_up) in [("ai.follow = true", true), ("ai.follow.catch_up = 0", false)]
        {
            let mut lab = game("", &level).with("characters/friend", follow).start();
            assert_eq!(gap(lab.place(0, place).run(ticks), [0, 1]) < 3.0, catches_up, "{place:?}");
        }
    }
}

#[test]
fn it_gets_out_of_a_dead_end_that_its_leader_walks_into() {
    let level = format!(
        "fighters = [{FRIEND}]\npieces = [
        {{ box = [1, 3, 12], position = [0, 0, 2], grid = {{ columns = 2, spacing = 1.5 }} }},
        {{ box = [2, 3, 1], position = [0, 0, 6.5] }}]"
    );
    let mut lab = game("", &level).start();
    lab.run(20).intent.movement = [0, 127];
    assert!(lab.run(300).position(0).z > 5.8, "{}", lab.position(1));
}

#[test]
fn it_leaves_the_unwary_alone_joins_a_fight_and_leaves_it_with_its_leader() {
    let foe = "{ character = 'foe', position = [0, 0, 7] }";
    let game = game("awareness = { hearing = false }", &format!("fighters = [{FRIEND}, {foe}]"));
    let mut lab = game.start();
    assert_eq!(lab.run(120).alert_states(1), [""; 0]);
    lab.command(Command::Hunt { fighter: 2, quarry: 0 })
        .until(400, |lab| lab.victims().contains(&2));
    lab.place(0, [20.0, 0.0, 0.0]).until(5, |lab| lab.alert_state(1) == Unaware);
    lab.despawn(2);
    lab.until(400, |lab| gap(lab, [0, 1]) < 4.0);
}

#[test]
fn it_catches_up_with_a_flying_leader_and_then_stands_still() {
    let game = game("", &format!("fighters = [{FRIEND}]"));
    let mut lab = game.with("characters/hero", "modes.fly.height = 4").start();
    let position = lab.run(90).place(0, [-25.0, 4.0, 25.0]).run(30).position(1);
    assert_near(position, [-25.0, 0.0, 25.0], 2.0);
    assert_near(lab.run(30).position(1), position.into(), 0.01);
}
