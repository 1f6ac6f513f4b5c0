//! Reviving, friendly fire, difficulty and choices, for players on one side.

use super::joining::{join, leave, send};
use super::players::{attack_with, fighters_of, party};
use crate::content::damage::Damage;
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::{Lab, assert_near};
use crate::sim::tests::levels::{damage_of, health, level};
use crate::sim::{Command, Intent, Outcome};

const FOE: &str = "fighters = [{ character = 'foe', position = [20, 0, 20] }]\n";

/// A party whose first player has just fallen, far from the others.
fn with_one_down(keys: &str, count: usize) -> Lab {
    let mut lab = party(&level(&format!("{FOE}{keys}")), count);
    lab.place(0, [-10.0, 0.0, 0.0]).queue_hit(0, damage_of(1e4)).run(1);
    lab
}

fn progress(lab: &Lab) -> Option<f32> {
    lab.sim.fallen().next()?.progress
}

#[test]
fn a_fallen_player_is_helped_up_by_those_who_stay_beside_it() {
    let reward = "[[rules]]\non = 'revived'\ntarget = 'other'\nadd.health = -1";
    let mut lab =
        with_one_down(&format!("party.revive = {{ time = 1, health = 0.3 }}\n{reward}"), 3);
    assert_eq!(progress(lab.run(100)), Some(0.0));
    assert_eq!(progress(lab.place(1, [-10.0, 0.0, 1.5]).run(30)), Some(0.5));
    assert_eq!(progress(lab.place(1, [-10.0, 0.0, 2.5]).run(15)), Some(0.25));
    lab.place(1, [-10.0, 0.0, 1.5]).place(2, [-10.0, 0.0, -1.5]).run(22);
    assert_eq!(health(&lab, 0), 0);
    lab.run(1);
    assert_eq!([0, 1, 2].map(|player| health(&lab, player)), [300, 999, 1000]);
    assert_eq!((progress(&lab), fighters_of(&lab, "revived")), (None, vec![0]));
}

#[test]
fn nobody_is_helped_up_by_a_rival_or_against_the_rules() {
    let rival = "other_players = [{ position = [3, 0, 0], faction = 'blue' }]";
    for keys in
        [rival, "party.revive.enabled = false", "party.revive.if = 'other.player_number == 2'"]
    {
        assert_eq!(
            health(with_one_down(keys, 2).place(1, [-10.0, 0.0, 1.0]).run(200), 0),
            0,
            "{keys}"
        );
    }
    let mut lab = with_one_down("party.revive.if = 'other.player_number == 1'", 2);
    assert_eq!(health(lab.place(1, [-10.0, 0.0, 1.0]).run(200), 0), 500);
}

#[test]
fn the_bot_walks_over_and_helps() {
    let lab = with_one_down("", 2);
    let (content, setup) = (lab.sim.content().clone(), lab.sim.setup().clone());
    let mut session = Session::new(content, setup, InputSource::Bot).unwrap();
    session.send_command(
        0,
        Command::Teleport { fighter: 0, position: [-10.0, 0.0, 0.0].into(), yaw: None },
    );
    session.send_command(0, Command::Hurt { fighter: 0, amount: 5000 });
    (0..5).for_each(|_| session.step([]));
    assert_eq!(session.sim.fallen().count(), 1);
    (0..600).for_each(|_| session.step([]));
    assert_eq!(session.sim.fallen().count(), 0);
}

#[test]
fn the_fallen_return_at_a_checkpoint_and_a_body_is_never_lost_down_a_pit() {
    let camp = "[[steps]]\nwhen.reach = { position = [0, 0, 20] }\nname = 'camp'
        checkpoint = { position = [0, 0, 20] }\n[[steps]]\nwhen.after = 99";
    let mut lab = party(&level(&format!("falls.below = -2\n{FOE}{camp}")), 2);
    lab.place(0, [-8.0, 0.0, 3.0]).run(2).place(0, [40.0, -5.0, 0.0]).run(5);
    assert_eq!(health(&lab, 0), 0);
    assert_near(lab.position(0), [-8.0, 0.0, 3.0], 0.1);
    lab.place(1, [0.0, 0.0, 20.0]).run(2);
    assert_eq!(health(&lab, 0), 1000);
    assert_near(lab.position(0), [0.0, 0.0, 20.0], 1.5);
}

#[test]
fn friendly_fire_is_a_rule() {
    let lost = |keys: &str| {
        let mut lab = party(&level(&format!("{FOE}{keys}")), 2);
        attack_with(lab.place(1, [0.0, 0.0, 1.0]), 0);
        assert_eq!(health(&lab, 0), 1000);
        1000 - health(&lab, 1)
    };
    let full = lost("party.friendly_fire = 1");
    assert!(full > 0);
    assert_eq!([lost(""), lost("party.friendly_fire = 2")], [0, 2 * full]);
}

#[test]
fn friendly_fire_turns_projectiles_on_allies_too() {
    for (keys, is_hit) in [("", false), ("party.friendly_fire = 1\n", true)] {
        let rule = "[[rules]]\nafter = 0.1\nfor = 'player'\nif = 'player_number == 1'
            run = 'launch(\"dart\", self.position + point(0, 1, 1), self.position + point(0, 1, 9))'";
        let game = level(&format!("{FOE}{keys}{rule}"));
        game.write(
            "data/projectiles/dart.toml",
            "straight.speed = 20\nlife = 1\nradius = 0.5\ndamage.amount = 10",
        );
        let mut lab = party(&game, 2);
        assert_eq!(health(lab.place(1, [0.0, 0.0, 5.0]).run(60), 1) < 1000, is_hit);
    }
}

#[test]
fn difficulty_follows_the_players_who_are_present() {
    let mut lab =
        level(&format!("{FOE}party.per_player = {{ toughness = 1, damage = 0.5 }}")).start();
    let exchange = |lab: &mut Lab| {
        let before = [0, 1].map(|fighter| health(lab, fighter));
        for (fighter, by) in [(0, Some(1)), (1, Some(0))] {
            let damage = Box::new(Damage { amount: 12.0, ..Damage::default() });
            lab.sim.execute(Command::Damage { fighter, by, damage, can_be_evaded: false });
        }
        lab.run(1);
        [before[0] - health(lab, 0), before[1] - health(lab, 1)]
    };
    assert_eq!(exchange(&mut lab), [12, 12]);
    join(&mut lab, 1);
    join(&mut lab, 5);
    assert_eq!(exchange(&mut lab), [24, 4]);
    leave(&mut lab, 1);
    assert_eq!(exchange(&mut lab), [18, 6]);

    let wave = "party.per_player.count = 0.5\n[[steps]]\nspawn = [
        { character = 'foe', position = [9, 0, 9], count = 4, area = [5, 5] },
        { character = 'foe', position = [-9, 0, 9] },\n]";
    assert_eq!([1, 3].map(|count| party(&level(wave), count).run(1).sim.foes_left()), [5, 9]);
}

const ASK: &str = "choices.boon = { style = 'cards', options = [{ text = 'One', heal = 1 }] }
    [[steps]]\noffer = 'boon'\n[[steps]]\nwhen.after = 0.1\n[[steps]]\nwhen.after = 999";

#[test]
fn one_players_choice_neither_freezes_nor_traps_the_others() {
    let mut lab = party(&level(&format!("{FOE}{ASK}")), 2);
    assert!(lab.run(60).sim.is_held());
    send(&mut lab, 0, Command::Choose { fighter: 0, option: Some(0) });
    let (walk, start) = (Intent { movement: [0, 127], ..Intent::default() }, lab.position(1));
    (0..60).for_each(|_| lab.sim.step([walk.clone(), walk.clone()]));
    assert!(lab.position(0).z > 1.0 && lab.sim.progress().steps_run == 2);
    assert_near(lab.position(1), start.into(), 0.01);

    lab.queue_hit(0, damage_of(1e4)).queue_hit(1, damage_of(1e4)).run(1);
    assert_eq!([health(&lab, 0), health(&lab, 1)], [0, 1000]);
    lab.place(1, [9.0, 0.0, 0.0]).run(30 * 60).queue_hit(1, damage_of(1e4)).run(1);
    assert_eq!(lab.sim.outcome(), Outcome::Lost);
}

#[test]
fn leaving_closes_a_choice_and_joining_needs_none_to_be_closed() {
    let mut lab = level(&format!("{FOE}{ASK}")).start();
    assert!(lab.run(5).sim.is_choosing());
    join(&mut lab, 1);
    assert!(!lab.sim.is_held());
    leave(&mut lab, 0);
    join(&mut lab, 0);
    assert!(lab.sim.offer(lab.id_of(0)).is_none());
}

#[test]
fn a_step_can_wait_for_all_who_are_present_and_alive() {
    let exit =
        "[[steps]]\nwhen = { reach = { position = [0, 0, 20] }, players = 'all' }\nend = 'won'";
    let mut lab = party(&level(exit), 4);
    lab.place(0, [0.0, 0.0, 20.0]).queue_hit(1, damage_of(1e4)).run(1);
    leave(&mut lab, 2);
    assert_eq!(lab.run(2).sim.outcome(), Outcome::Running);
    assert_eq!(lab.place(3, [1.5, 0.0, 20.0]).run(1).sim.outcome(), Outcome::Won);
}
