//! Matches between teams.

use super::joining::{join, leave};
use super::players::{fighters_of, party, winner};
use crate::content::Names;
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::{DEMO, Lab, assert_near};
use crate::sim::tests::levels::{damage_of, health, level};
use crate::sim::{Intent, Outcome, RoundPhase, Seat, Setup};

const RIVAL: &str = "other_players = [{ position = [0, 0, 6], faction = 'blue' }]\n";

fn versus(keys: &str, rest: &str, players: usize) -> Lab {
    let text = format!("{RIVAL}rounds = {{ countdown = 0.5, pause = 0.2, {keys} }}\n{rest}");
    party(&level(&text), players)
}

fn phase(lab: &Lab) -> RoundPhase {
    lab.sim.round().unwrap().phase
}

/// Waits for the next round, and deals each of two players some damage in it.
fn play_round(lab: &mut Lab, damage: [f32; 2]) {
    let run_while = |lab: &mut Lab, is_fighting| {
        let ticks =
            (0..300).take_while(|_| (phase(lab.run(1)) == RoundPhase::Fighting) == is_fighting);
        assert!(ticks.count() < 300);
    };
    run_while(lab, false);
    assert_eq!([health(lab, 0), health(lab, 1)], [1000; 2]);
    assert_near(lab.position(1), [0.0, 0.0, 6.0], 0.05);
    lab.place(1, [5.0, 0.0, 5.0])
        .queue_hit(0, damage_of(damage[0]))
        .queue_hit(1, damage_of(damage[1]));
    run_while(lab, true);
}

fn wins(lab: &Lab) -> Vec<u32> {
    lab.sim.level().teams().map(|team| lab.sim.rounds_won(team)).collect()
}

#[test]
fn a_match_goes_to_whoever_first_wins_most_of_its_rounds() {
    let rule = "counters.heard = {}\n[[rules]]\non = 'round_ended'\nof = 'blue'
        set.heard = 'event.amount * 100 + rounds_won * 10 + player_number'";
    let mut lab = versus("best_of = 3", rule, 2);
    play_round(&mut lab, [1e4, 1.0]);
    play_round(&mut lab, [1.0, 1e4]);
    assert_eq!((wins(&lab), lab.sim.outcome()), (vec![1, 1], Outcome::Running));
    play_round(&mut lab, [1e4, 1.0]);
    assert_eq!((winner(&lab), fighters_of(&lab, "won")), (Some("blue"), vec![1]));
    let heard = lab.sim.content().names.find("heard").unwrap();
    lab.run(1);
    assert_eq!(lab.sim.count_of(lab.id_of(0), heard), 322.0);
    assert_eq!(lab.ticks_of("round_started").len(), 3);
    let again = lab.sim.retried().unwrap().round().unwrap();
    assert_eq!((again.number, again.countdown), (1, Some(30)));
}

#[test]
fn nobody_moves_or_is_hurt_during_the_countdown() {
    let mut lab = versus("time = 9", "", 2);
    lab.intent = Intent { movement: [127, 0], ..Intent::default() };
    lab.queue_hit(0, damage_of(1e4)).run(29);
    let round = lab.sim.round().unwrap();
    assert_eq!((round.countdown, round.time_left, health(&lab, 0)), (Some(1), Some(540), 1000));
    assert_near(lab.position(0), [0.0; 3], 0.05);
    assert!(lab.run(31).position(0).length() > 0.5);
    assert_eq!(lab.sim.round().unwrap().time_left, Some(510));
}

#[test]
fn a_time_out_goes_to_the_healthier_team_and_draws_run_out() {
    let mut lab = versus("best_of = 1, time = 1", "", 2);
    play_round(&mut lab, [20.0, 10.0]);
    assert_eq!(winner(&lab), Some("blue"));

    for (keys, damage) in [("time_out = 'draw'", [20.0, 10.0]), ("", [10.0; 2]), ("", [1e4; 2])] {
        let mut lab = versus(&format!("best_of = 1, time = 1, {keys}"), "", 2);
        play_round(&mut lab, damage);
        assert_eq!((phase(&lab), lab.sim.outcome()), (RoundPhase::Over(None), Outcome::Running));
        play_round(&mut lab, damage);
        assert_eq!((lab.sim.outcome(), fighters_of(&lab, "lost")), (Outcome::Lost, vec![0, 1]));
    }
}

#[test]
fn a_step_that_wins_wins_only_the_round() {
    let mut lab = versus("", "[[steps]]\nwhen.reach = { position = [5, 0, 5] }\nend = 'won'", 2);
    play_round(&mut lab, [1.0; 2]);
    assert_eq!((wins(&lab), lab.sim.outcome()), (vec![0, 1], Outcome::Running));
}

#[test]
fn a_match_waits_for_an_opponent_and_ends_when_a_side_has_left() {
    let mut lab = versus("time = 2", "", 1);
    lab.queue_hit(0, damage_of(1e4)).run(300);
    assert_eq!((phase(&lab), health(&lab, 0)), (RoundPhase::Waiting, 1000));
    join(lab.queue_hit(0, damage_of(10.0)), 1);
    assert_eq!(phase(lab.run(45)), RoundPhase::Countdown);
    leave(&mut lab, 1);
    assert_eq!((phase(&lab), lab.sim.outcome()), (RoundPhase::Waiting, Outcome::Running));
    join(&mut lab, 1);
    play_round(&mut lab, [1.0, 1e4]);
    leave(&mut lab, 0);
    assert_eq!(winner(&lab), Some("blue"));
}

#[test]
fn rounds_that_could_never_be_played_are_refused() {
    let camp = "[[steps]]\nname = 'camp'\ncheckpoint = { position = [0, 0, 3] }";
    for (text, message) in [
        ("rounds = {}".into(), "two teams"),
        (format!("{RIVAL}rounds.best_of = 0"), "from 1 to 255"),
        (format!("{RIVAL}rounds = {{}}\nendless = true"), "has an end"),
        (format!("{RIVAL}rounds = {{}}\n{camp}"), "afresh"),
    ] {
        let problems = format!("{:?}", level(&text).try_load(Names::default()).problems);
        assert!(problems.contains(message), "{problems}");
    }
}

#[test]
fn the_bot_fights_the_demos_match_to_its_end_as_each_character() {
    let level = DEMO.find("level", &DEMO.levels, "versus").unwrap();
    for &character in DEMO.playable(level) {
        let seat = Some(Seat { character: Some(character), team: None });
        let setup = Setup::of(level).with_roster(&[seat, seat]);
        let mut session = Session::new(DEMO.clone(), setup, InputSource::Bot).unwrap();
        while session.sim.outcome() == Outcome::Running && session.sim.tick() < 25_000 {
            session.step([]);
        }
        let (sim, name) = (&session.sim, DEMO.name(character));
        assert_eq!(sim.winner().map(|team| sim.rounds_won(team)), Some(2), "{name}");
        assert!(sim.players().iter().all(|player| player.score.damage > 0), "{name}");
    }
}
