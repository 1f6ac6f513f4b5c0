//! Whole matches, on good links and on bad ones.

use std::sync::atomic::Ordering::Relaxed;

use super::lab::{Match, conditions, count};
use crate::content::Files;
use crate::session::net::{Conditions, Notice, SeatRequest};
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::{DEMO, Game};
use crate::sim::{Outcome, Seat};

const JAB: &str = "moves.jab = { clip = 'wave', input = 'primary', speed = 10 }";

#[test]
fn eight_players_keep_one_hash_on_bad_links_as_they_come_and_go() {
    for (seed, (round_trip_ms, loss)) in (1..).zip([(40, 0.0), (120, 0.05), (300, 0.2)]) {
        let (mut play, mut random) =
            (Match::of_demo("skirmish", seed), fastrand::Rng::with_seed(seed));
        let link = conditions(round_trip_ms, loss);
        (0..7).for_each(|_| _ = play.join(link).with_bot());
        play.join_as(1, None, link);
        play.run(random.u32(150..200)).join(link).with_bot();
        assert_eq!(play.run(120).present().len(), 8, "seed {seed}");

        let dropped = play.guests.remove(random.usize(..7));
        dropped.is_cut.store(true, Relaxed);
        play.run(random.u32(20..60)).join(link).with_bot();
        play.run(270).finish_cleanly();
        assert_eq!(play.guests.last().unwrap().client.slot(0), dropped.client.slot(0));
        assert_eq!(play.present().len(), 8, "seed {seed}");
        assert!(count(&play.events, "hit") > 3);
        assert!(play.guests.iter().any(|guest| guest.client.statistics().rollbacks > 0));
    }
}

#[test]
fn the_replay_of_a_match_is_the_match() {
    let mut play = Match::of_demo("skirmish", 3);
    play.join(conditions(120, 0.05)).with_bot();
    play.run(200).join(conditions(300, 0.2)).with_bot();
    play.run(200).guests.remove(0);
    play.run(100).finish_cleanly();
    let replay = Replay::parse(&Replay::of(&play.session).to_json()).unwrap();
    let mut again = Session::playing(DEMO.clone(), &replay).unwrap();
    (0..play.session.sim.tick()).for_each(|_| again.step([]));
    assert_eq!(again.sim.state_hash(), play.session.sim.state_hash());
}

/// The whole story, with every level change. `QUILLON_NETWORK_SEEDS` asks for more seeds.
#[test]
fn eight_players_finish_the_story_on_the_worst_link() {
    let seeds = std::env::var("QUILLON_NETWORK_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut play = Match::of_demo("story", seed);
        for index in 0..8 {
            // Prediction multiplies the work, and one client is enough to try it.
            let guest = play.run(30 * index).join(conditions(300, 0.2)).with_bot();
            guest.client.max_prediction = Some(if index == 0 { 2 } else { 0 });
        }
        play.run(600).guests.remove(3);
        play.run(200).join(conditions(300, 0.2)).with_bot().client.max_prediction = Some(0);
        for _ in 0..1200 {
            match play.run(60).session.sim.outcome() {
                Outcome::Running => {}
                Outcome::Lost => play.session.retry().unwrap(),
                Outcome::Won => break,
            }
        }
        assert_eq!(play.finish_cleanly().session.sim.outcome(), Outcome::Won, "seed {seed}");
        assert_eq!(count(&play.guests[0].confirmed, "level_started"), 2);
    }
}

#[test]
fn no_press_is_lost_or_doubled_however_late_it_comes() {
    let mut play = Match::of(&Game::new(JAB));
    play.join(conditions(300, 0.2));
    play.run(180);
    for press in 0..30 {
        // An outage makes a press much later than the client meant it to be.
        play.guests[0].is_cut.store(press % 10 == 4, Relaxed);
        play.guests[0].tap("primary");
        play.run(25).guests[0].is_cut.store(false, Relaxed);
        play.run(if press % 10 == 4 { 60 } else { 0 });
    }
    play.run(90).finish_cleanly();
    assert_eq!(count(&play.events, "move_started"), 30);
    let confirmed = &play.guests[0].confirmed;
    assert_eq!(confirmed[..], play.events[play.events.len() - confirmed.len()..]);
}

#[test]
fn a_client_adds_delay_only_when_the_round_trip_calls_for_it() {
    for (round_trip_ms, delays, predicted) in
        [(0, 1..=3, 0..=3), (60, 1..=3, 3..=8), (300, 10..=20, 4..=8)]
    {
        let mut play = Match::of(&Game::new(JAB));
        play.join(conditions(round_trip_ms, 0.0));
        play.run(600);
        let (mut stalls, mut last) = (0, play.guests[0].sim.tick());
        for _ in 0..600 {
            let guest = &play.run(1).guests[0];
            let statistics = guest.client.statistics();
            assert!(delays.contains(&statistics.input_delay), "{round_trip_ms}: {statistics:?}");
            assert!(
                predicted.contains(&statistics.predicted_ticks),
                "{round_trip_ms}: {statistics:?}"
            );
            stalls += u32::from(guest.sim.tick() != last + 1);
            last = guest.sim.tick();
        }
        assert!(stalls <= 8, "{round_trip_ms} ms: {stalls} uneven ticks");
    }
}

#[test]
fn a_client_receives_under_100_kbit_whatever_the_number_of_enemies() {
    let rate = |foes: usize| {
        let places: Vec<_> =
            (0..foes).map(|it| [(it % 10) as f32, 8.0 + (it / 10) as f32]).collect();
        let (mut play, mut random) =
            (Match::of(&Game::new(JAB).with_foes(&places)), fastrand::Rng::with_seed(1));
        (0..8).for_each(|_| play.join(conditions(120, 0.05)).client.max_prediction = Some(0));
        let received = |play: &Match| play.guests[0].client.statistics().traffic.bytes_received;
        let before = received(play.run(120));
        for _ in 0..300 {
            // Everyone moves both sticks on every tick, which people do not.
            for guest in &mut play.guests {
                guest.intent.movement = [random.i8(-127..), random.i8(-127..)];
                let view = &mut guest.intent.view.0;
                *view = view.map(|angle| angle.wrapping_add(random.i16(-400..400)));
            }
            play.run(1);
        }
        (received(&play) - before) * 8 / 5
    };
    let (few, many) = (rate(1), rate(100));
    assert!(few < 100_000 && few > 30_000, "{few}");
    assert!(few.abs_diff(many) < few / 100, "{few} and {many}");
}

#[test]
fn the_host_does_not_wait_for_a_silent_player_who_soon_lets_go_of_everything() {
    let mut play = Match::of(&Game::new(JAB));
    play.join(Conditions::default()).intent.movement = [0, 127];
    play.run(30).guests[0].is_cut.store(true, Relaxed);
    let place = |play: &Match| {
        let sim = &play.session.sim;
        sim.fighters().get(sim.first_player()).unwrap().body.now.position
    };
    let (cut, held, stopped) = (place(&play), place(play.run(50)), place(play.run(50)));
    assert!(cut.distance(held) > 1.0);
    assert_eq!(place(play.run(50)), stopped);
    assert_eq!(play.session.sim.tick(), 180);
    play.guests[0].is_cut.store(false, Relaxed);
    assert!(place(play.run(120)).distance(stopped) > 1.0);
    play.finish_cleanly();
}

#[test]
fn a_full_match_says_so_and_a_player_who_returns_gets_the_same_slot() {
    let game = Game::new(JAB);
    let mut play = Match::new(game.files(), game.load(), "room", 0, 3);
    let (seat, link) = (|| Some(SeatRequest::default()), Conditions::default());
    (1..=4).for_each(|identity| _ = play.join_as(identity, seat(), link));
    play.join_as(5, None, link);
    assert_eq!(play.run(10).guests.remove(3).error.as_deref(), Some("the match is full"));
    play.guests[0].client.sit(1, SeatRequest::default());
    assert_eq!(play.run(10).guests[0].client.take_refused_seats(), [1]);

    play.guests.drain(..2);
    assert_eq!(play.run(5).present(), [2]);
    play.join_as(2, seat(), link);
    assert_eq!(play.run(10).present(), [1, 2]);
    // The spectator starts to play, and then stops.
    play.guests[1].client.sit(0, SeatRequest::default());
    assert_eq!(play.run(10).present(), [0, 1, 2]);
    play.guests[1].client.stand(0);
    assert_eq!(play.run(10).finish_cleanly().present(), [1, 2]);
    assert!(play.notices.contains(&Notice::Connected) && play.notices.contains(&Notice::Left(0)));
}

#[test]
fn a_guest_takes_the_bots_place_and_gives_it_back() {
    let mut play = Match::new(Files::Demo, DEMO.clone(), "training", 0, 2);
    (0..2).for_each(|slot| play.session.join(slot, Seat::default(), InputSource::Bot));
    play.run(5).join(Conditions::default());
    let is_bot = |play: &Match| matches!(play.session.source(0), Some(InputSource::Bot));
    assert!(!is_bot(play.run(10)));
    play.guests.clear();
    assert!(is_bot(play.run(10)));
    assert_eq!(play.present(), [0, 1]);
}

#[test]
fn a_guest_follows_a_retry_and_a_new_fight() {
    let mut play = Match::of_demo("training", 0);
    play.join(conditions(120, 0.05)).with_bot();
    play.run(100).session.retry().unwrap();
    assert_eq!(play.run(100).guests[0].replacements, 2);
    play.session = Match::of_demo("duel", 5).session;
    play.run(100).finish_cleanly();
    assert_eq!((play.present(), play.guests[0].replacements), (vec![0], 3));
    assert_eq!(DEMO.name(play.guests[0].sim.setup().level), "duel");
}

#[test]
fn a_newcomer_leaves_an_absent_players_fighter_alone_while_there_are_other_slots() {
    let (mut play, seat) = (Match::of(&Game::new(JAB)), || Some(SeatRequest::default()));
    play.join_as(1, seat(), Conditions::default());
    play.run(5).guests.clear();
    [2, 1].into_iter().for_each(|it| _ = play.run(5).join_as(it, seat(), Conditions::default()));
    let slots = play.run(5).guests.iter().map(|guest| guest.client.slot(0));
    assert_eq!(Vec::from_iter(slots), [Some(1), Some(0)]);
}

#[test]
fn a_seat_that_is_given_up_before_its_answer_stays_empty() {
    let mut play = Match::of(&Game::new(JAB));
    play.join_as(1, None, conditions(120, 0.0));
    play.run(30).guests[0].client.sit(0, SeatRequest::default());
    play.run(2).guests[0].client.stand(0);
    assert_eq!(play.run(30).guests[0].client.slot(0), None);
    assert!(play.present().is_empty());
}

#[test]
fn a_guest_who_replaces_the_bot_before_a_match_gets_the_character_that_it_chose() {
    let mut play = Match::new(Files::Demo, DEMO.clone(), "versus", 0, 2);
    (0..2).for_each(|slot| play.session.join(slot, Seat::default(), InputSource::Bot));
    let character = Some("rival_shield_bearer".to_owned());
    play.run(70).join_as(1, Some(SeatRequest { character, team: None }), Conditions::default());
    let sim = &play.run(120).finish_cleanly().session.sim;
    assert_eq!(sim.outcome(), Outcome::Running);
    let character = sim.fighters().get(sim.first_player()).unwrap().identity.character;
    assert_eq!(DEMO.name(character), "rival_shield_bearer");
}
