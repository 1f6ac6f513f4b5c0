//! What a player at a client sees, when the fight is rolled back under them.

use glam::Vec3;

use super::lab::{Match, conditions, count};
use crate::math::FloatOps;
use crate::sim::tests::lab::Game;
use crate::sim::{Outcome, Sim};

const WAVE: &str =
    "[moves.wave]\nclip = 'wave'\ninput = 'primary'\ntimeline = [{ from = 1, strike = true }]";

fn place(sim: &Sim, slot: usize) -> Vec3 {
    sim.fighters().get(sim.players()[slot].fighter).unwrap().body.now.position
}

#[test]
fn each_event_of_a_brawl_is_shown_once_or_else_retracted() {
    let mut play = Match::of_demo("horde", 2);
    (0..3).for_each(|_| _ = play.join(conditions(120, 0.05)).with_bot());
    play.run(900).finish_cleanly();
    for guest in &play.guests {
        let (shown, confirmed) = (guest.shown.len() - guest.retracted, guest.confirmed.len());
        let rollbacks = guest.client.statistics().rollbacks;
        assert!(rollbacks > 100 && guest.retracted > 0, "{rollbacks}, {}", guest.retracted);
        // The last few ticks were predicted, or confirmed, when the match ended.
        assert!(shown.abs_diff(confirmed) * 25 < confirmed, "{shown} of {confirmed}");
        let (shown, confirmed) = (count(&guest.shown, "hit"), count(&guest.confirmed, "hit"));
        assert!(confirmed > 10 && shown * 2 < confirmed * 3, "{shown} of {confirmed} hits");
    }
}

#[test]
fn a_move_is_shown_once_on_every_machine_and_soonest_on_its_own() {
    let mut play = Match::of(&Game::new("moves.jab = { clip = 'wave', input = 'primary' }"));
    (0..2).for_each(|_| _ = play.join(conditions(100, 0.0)));
    play.run(400).guests[0].tap("primary");
    let seen = |play: &Match| [0, 1].map(|index| count(&play.guests[index].shown, "move_started"));
    assert_eq!(seen(play.run(4)), [1, 0]);
    assert_eq!(seen(play.run(100)), [1, 1]);
    assert_eq!([play.guests[0].retracted, play.guests[1].retracted], [0, 0]);
}

#[test]
fn a_player_who_turns_about_never_jumps_on_another_screen() {
    let mut play = Match::of(&Game::new(""));
    (0..2).for_each(|_| _ = play.join(conditions(120, 0.0)));
    play.run(400);
    let slot = play.guests[0].client.slot(0).unwrap();
    let (mut true_step, mut shown_step) = (0.0_f32, 0.0_f32);
    for tick in 0..300 {
        play.guests[0].intent.movement = [0, if tick / 30 % 2 == 0 { 127 } else { -127 }];
        let watched = |play: &Match| (place(&play.guests[1].sim, slot), play.guests[1].sim.tick());
        let (truth, (before, tick)) = (place(&play.session.sim, slot), watched(&play));
        let (after, ticks) = (watched(play.run(1)).0, (watched(&play).1 - tick).max(1));
        true_step = truth.distance(place(&play.session.sim, slot)).at_least(true_step);
        shown_step = (before.distance(after) / ticks as f32).at_least(shown_step);
    }
    // With no smoothing, a step is several times the true one.
    assert!(shown_step < 2.0 * true_step, "{shown_step} for {true_step}");
    play.guests[0].intent.movement = [0; 2];
    assert!(
        place(&play.run(120).guests[1].sim, slot).distance(place(&play.session.sim, slot)) < 1e-3
    );
    play.finish_cleanly();
}

#[test]
fn a_fight_ends_only_on_a_confirmed_tick() {
    let game = Game::new(WAVE).with("characters/foe", "health = 1").with_foes(&[[0.0, 1.0]]);
    let mut play = Match::of(&game);
    play.join(conditions(100, 0.0));
    play.run(400).guests[0].tap("primary");
    let mut was_ahead = false;
    for _ in 0..90 {
        let guest = &play.run(1).guests[0];
        assert_eq!(guest.sim.outcome() == Outcome::Won, count(&guest.confirmed, "won") == 1);
        was_ahead |= count(&guest.shown, "death") > count(&guest.confirmed, "death");
    }
    assert!(was_ahead && count(&play.guests[0].shown, "won") == 1);
}
