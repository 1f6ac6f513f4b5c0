//! Players join and leave a fight that is under way.

use crate::content::rulebook::VariableValue;
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::{DEMO, Game, Lab};
use crate::sim::tests::levels::{health, level, with_level};
use crate::sim::{Command, Intent, MAX_PLAYERS, Outcome, SavePoint, Seat, Setup, Sim};

const FOE: &str = "fighters = [{ character = 'foe', position = [20, 0, 20] }]\n";

/// Runs a tick on which a slot sends a command.
pub fn send(lab: &mut Lab, slot: u8, command: Command) {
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

const SATCHEL: &str = "counters.gold = { owner = 'fighter', keep = 'run' }
    counters.keys = { owner = 'fighter' }
    variables.champion = { fighter = true }";
const CAMP: &str = "[[steps]]
    when.reach = { position = [0, 0, 15] }\nname = 'camp'\ncheckpoint = { position = [0, 0, 15] }
    [[steps]]\nwhen.reach = { position = [15, 0, 0] }\nend = 'won'\n";

fn counts(lab: &Lab, slot: usize) -> [f32; 2] {
    let (names, player) = (&lab.sim.content().names, lab.sim.players()[slot].fighter);
    ["gold", "keys"].map(|name| lab.sim.count_of(player, names.find(name).unwrap()))
}

#[test]
fn a_slot_keeps_its_holdings_through_a_save_that_is_continued_without_it() {
    let gift = "[[rules]]\non = 'player_joined'\nif = 'gold == 0'
        add = { gold = '10 * player_number', keys = 1 }\nset.champion = 'self'";
    let game = with_level(level(&format!("next = 'hall'\n{FOE}{CAMP}{gift}")), "hall", FOE);
    game.write("data/rules/satchel.toml", SATCHEL);
    let mut lab = game.start();
    let newcomer = join(&mut lab, 1);
    leave(&mut lab, 1);
    lab.place(0, [0.0, 0.0, 15.0]).run(2);
    assert!(lab.sim.setup().has_checkpoint());

    join(&mut lab, 1);
    let retried = lab.sim.retried().unwrap();
    let champion = retried.variable(0, retried.content().names.find("champion").unwrap());
    assert_eq!((newcomer, champion), (2, Some(&VariableValue::Fighter(1))));

    assert_eq!(present(&lab.resume_from_save().sim), [0]);
    let alone = lab.sim.fork();
    let second = join(&mut lab, 1);
    assert_eq!(counts(&lab, 1), [20.0, 1.0]);
    assert!(lab.position(second).distance([0.0, 0.0, 15.0].into()) < 2.0);

    lab.sim = alone;
    lab.place(0, [15.0, 0.0, 0.0]).run(60);
    assert_eq!(lab.sim.content().name(lab.sim.setup().level), "hall");
    join(&mut lab, 1);
    assert_eq!(counts(&lab, 1), [20.0, 0.0], "what lasts for a level stays behind");
}

#[test]
fn a_join_is_obeyed_on_the_tick_that_changes_the_level() {
    let mut lab = with_level(level("next = 'hall'\n[[steps]]\nend = 'won'"), "hall", FOE).start();
    let mut ahead = lab.sim.fork();
    while !ahead.has_just_arrived() {
        lab.sim = ahead.fork();
        ahead.step([]);
    }
    join(&mut lab, 4);
    assert!(lab.sim.has_just_arrived());
    assert_eq!(present(&lab.sim), [0, 4]);
}

#[test]
fn coming_back_as_another_character_neither_heals_nor_restocks() {
    let game = level(&format!("playable = ['hero', 'foe']\n{FOE}"))
        .with("characters/hero", "items = { potion = 2 }");
    game.write("data/items/potion.toml", "use.heal = 0.1");
    let mut lab = game.start();
    let names = lab.sim.content().names.clone();
    let potion = names.find("potion").unwrap();
    lab.sim.execute(Command::Add { fighter: 0, resource: potion, amount: -2.0 });
    lab.sim.execute(Command::Lose { fighter: 0, amount: 500 });
    for name in ["foe", "hero"] {
        leave(&mut lab, 0);
        send(&mut lab, 0, Command::Join { slot: 0, character: names.find(name), team: None });
        let id = lab.sim.first_player();
        let found = lab.with_fighter(id.serial, |it| (it.identity.character, it.vitals.fraction()));
        assert_eq!((names.text(found.0), found.1), (name, 0.5));
        assert_eq!(lab.sim.count_of(id, potion), 0.0);
    }
}

/// Bots come and go at random in the demo, while a second fight is rolled back over and over.
#[test]
fn random_joins_leaves_and_restores_never_change_a_fight() {
    for (seed, (name, checkpoint)) in (0..).zip([
        ("story", Some("captain")),
        ("story_ramparts", Some("bridge")),
        ("versus", None),
    ]) {
        let place = SavePoint {
            level: name.into(),
            checkpoint: checkpoint.map(Into::into),
            ..Default::default()
        };
        let setup = Setup { seed, player_count: 4, ..place.setup(&DEMO).unwrap() };
        let playable = DEMO.playable(setup.level);
        let mut session = Session::new(DEMO.clone(), setup, InputSource::Bot).unwrap();
        let (mut follower, mut random) = (session.sim.fork(), fastrand::Rng::with_seed(seed));
        for _ in 0..150 {
            let (slot, character) = (random.usize(..MAX_PLAYERS), random.choice(playable).copied());
            let seat = Seat { character, team: random.bool().then(|| random.u8(..3)) };
            match random.u8(..8) {
                0 | 1 => session.join(slot, seat, InputSource::Bot),
                2 | 3 => session.leave(slot),
                4 => {
                    let fighter = session.sim.players().get(slot).map_or(0, |it| it.fighter.serial);
                    session.send_command(0, Command::Hurt { fighter, amount: 150 });
                }
                _ => {}
            }
            let (snapshot, ticks) = (follower.snapshot(), random.u32(1..10));
            follower.execute(Command::Join { slot: slot as u8, character, team: None });
            follower.execute(Command::Leave { slot: random.u8(..4) });
            follower.step([]);
            follower.restore(&snapshot);
            for _ in 0..ticks {
                session.step([]);
                follower.step(session.last_intents().cloned());
            }
            let sim = &session.sim;
            assert_eq!(follower.state_hash(), sim.state_hash(), "{name}, tick {}", sim.tick());
            let drawn = sim.fighters().iter().filter(|it| it.identity.is_player).count();
            assert_eq!(drawn, sim.present_slots().count());
            assert_eq!(present(&sim.retried().unwrap()), present(sim));
        }
    }
}
