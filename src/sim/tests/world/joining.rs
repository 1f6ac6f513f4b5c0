//! Players join and leave a fight that is under way.

use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::{Game, Lab};
use crate::sim::tests::levels::{health, level};
use crate::sim::{Command, Intent, MAX_PLAYERS, Outcome, Seat, Setup, Sim};

const FOE: &str = "fighters = [{ character = 'foe', position = [20, 0, 20] }]\n";

/// Runs a tick on which a slot sends a command.
fn send(lab: &mut Lab, slot: u8, command: Command) {
    let mut intents = vec![Intent::default(); usize::from(slot) + 1];
    intents[usize::from(slot)].command = Some(command.into());
    lab.sim.step(intents);
    let tick = lab.sim.tick() - 1;
    lab.log.extend(lab.sim.report().events.iter().map(|event| (tick, event.clone())));
}

/// Returns the serial of the slot's fighter.
pub fn join(lab: &mut Lab, slot: u8) -> u32 {
    send(lab, slot, Command::Join { slot, character: None, team: None });
    lab.sim.players()[usize::from(slot)].fighter.serial
}

pub fn leave(lab: &mut Lab, slot: u8) {
    send(lab, slot, Command::Leave { slot });
}

fn present(sim: &Sim) -> Vec<usize> {
    sim.present_slots().collect()
}

#[test]
fn a_newcomer_fills_any_slot_and_stands_beside_its_side() {
    let mut lab = level(FOE).start();
    lab.place(0, [5.0, 0.0, 5.0]).run(5);
    let newcomer = join(&mut lab, 3);
    assert_eq!((present(&lab.sim), newcomer), (vec![0, 3], 2));
    let gap = lab.position(newcomer).distance(lab.position(0));
    assert!((0.8..1.5).contains(&gap), "{gap}");
    assert_eq!(lab.ticks_of("player_joined"), [5]);
    // A slot that is filled, or that no fight has, cannot be joined.
    assert_eq!(join(&mut lab, 3), newcomer);
    send(&mut lab, 0, Command::Join { slot: MAX_PLAYERS as u8, character: None, team: None });
    assert_eq!(present(&lab.sim.retried().unwrap()), [0, 3]);
}

#[test]
fn a_player_who_leaves_comes_back_as_hurt_or_as_dead_as_it_was() {
    let mut lab = level(FOE).start();
    let second = join(&mut lab, 1);
    for amount in [10, 100_000] {
        lab.sim.execute(Command::Lose { fighter: second, amount });
        let before = health(lab.run(2), second);
        leave(&mut lab, 1);
        assert!(lab.sim.fighters().iter().all(|fighter| fighter.id.serial != second));
        lab.run(600).sim = lab.sim.fork();
        assert_eq!((join(&mut lab, 1), health(&lab, second)), (second, before));
    }
    assert_eq!(lab.sim.outcome(), Outcome::Running);
}

#[test]
fn a_deserted_fight_is_neither_won_nor_lost() {
    let mut lab = level(FOE).start();
    lab.place(0, [5.0, 0.0, 5.0]).run(1);
    leave(&mut lab, 0);
    lab.despawn(1);
    assert_eq!(lab.run(60).sim.outcome(), Outcome::Running);
    let newcomer = join(&mut lab, 1);
    assert!(lab.position(newcomer).distance([5.0, 0.0, 5.0].into()) < 0.2);
    assert_eq!(lab.sim.outcome(), Outcome::Won);
}

#[test]
fn only_a_character_and_a_team_that_the_level_offers_can_be_chosen() {
    let rival = "other_players = [{ position = [0, 0, 8], faction = 'blue' }]\n";
    for (keys, wanted) in
        [("", ["hero", "player"]), (&format!("playable = ['foe']\n{rival}"), ["foe", "blue"])]
    {
        let mut lab = level(&format!("{keys}{FOE}")).start();
        let content = lab.sim.content().clone();
        send(
            &mut lab,
            2,
            Command::Join { slot: 2, character: content.names.find("foe"), team: Some(1) },
        );
        for sim in [&lab.sim, &lab.sim.retried().unwrap()] {
            let fighters = sim.fighters();
            let own = fighters.get(sim.players()[2].fighter).unwrap().identity;
            assert_eq!([content.name(own.character), content.name(own.faction.name)], wanted);
        }
    }
}

#[test]
fn a_replay_holds_the_roster_and_every_change_to_it() {
    let content = Game::new("").load();
    let setup = Setup::of(content.start).with_roster(&[None, Some(Seat::default())]);
    let mut session = Session::new(content.clone(), setup, InputSource::Bot).unwrap();
    let mut follower = session.sim.fork();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        match (random.usize(..MAX_PLAYERS), random.u8(..12)) {
            (slot, 0) => session.join(slot, Seat::default(), InputSource::Bot),
            (slot, 1) => session.leave(slot),
            _ => {}
        }
        session.step([]);
        follower.step(session.last_intents().cloned());
        follower = follower.fork();
        assert_eq!(follower.state_hash(), session.sim.state_hash());
    }
    let replay = Replay::parse(&Replay::of(&session).to_json()).unwrap();
    let mut played = Session::playing(content, &replay).unwrap();
    (0..300).for_each(|_| played.step([]));
    assert_eq!(played.sim.state_hash(), session.sim.state_hash());
    session.restart().unwrap();
    assert_eq!(present(&session.sim), present(&played.sim));
}
