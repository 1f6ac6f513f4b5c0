//! The commands of players and the debugger are queued, recorded and played back.

use serde_json::{Value, json};

use super::replays::{play_back, recording};
use crate::content::Id;
use crate::session::{InputSource, Replay, Rewind, Session};
use crate::sim::tests::lab::Game;
use crate::sim::tests::rules::game;
use crate::sim::{Command, Intent};

/// A shop opens at once. Fighter 1 is a foe, and fighter 2 is a prop.
pub fn market(level: &str) -> Game {
    let rules = "counters.gold = { start = 25, keep = 'run' }\ncounters.fame.keep = 'profile'
        [choices.shop]\nstyle = 'shop'
        options = [{ item = 'ring', cost.gold = 10 }, { item = 'potion', cost.gold = 5, add.fame = 1 }]";
    let room = format!(
        "fighters = [{{ character = 'foe', position = [0, 0, 1] }}, {{ character = 'urn', position = [4, 0, 0] }}]
        rules = [{{ on = 'level_started', target = 'game.players', offer = 'shop' }}]\n{level}"
    );
    game(&[
        ("rules/a", rules),
        ("levels/room", &room),
        ("levels/cellar", ""),
        ("characters/urn", "role = 'prop'"),
        ("items/ring", "slot = 'finger'\nstatus.modifiers.damage_dealt.multiply = 2"),
        ("items/potion", "max = 9\nuse.add_status = 'glow'"),
        ("statuses/glow", "duration = 99\nstacks = 5\ntags = ['magic']"),
    ])
}

pub fn id<T>(session: &Session, name: &str) -> Id<T> {
    session.sim.content().names.find(name).unwrap()
}

/// The first player's gold, fame, potions and stacks of `glow`, and whether the ring is worn.
pub fn holdings(session: &Session) -> ([f32; 3], u32, bool) {
    let (sim, fighters) = (&session.sim, session.sim.fighters());
    let player = fighters.get(sim.first_player()).unwrap();
    (
        ["gold", "fame", "potion"].map(|name| sim.count_of(player.id, id(session, name))),
        player.statuses.stacks(id(session, "glow")),
        player.inventory.get(id(session, "ring")).is_some_and(|ring| ring.is_worn),
    )
}

fn every_command(session: &Session) -> Vec<Command> {
    let (fighter, gold, status) = (0, id(session, "gold"), id(session, "glow"));
    let choices = [Some(0), Some(1), Some(1), None];
    let mut all: Vec<_> = choices.map(|option| Command::Choose { fighter, option }).into();
    all.extend([
        Command::UseItem { fighter, item: id(session, "potion") },
        Command::Wear { fighter, item: id(session, "ring"), is_worn: false },
        Command::Set { fighter, resource: gold, amount: 0.1 },
        Command::Add { fighter, resource: gold, amount: f32::NAN },
        Command::Add { fighter, resource: gold, amount: 7.0 },
        Command::AddStatus { fighter, status, stacks: 3, duration: Some(9_000), by: Some(1) },
        Command::RemoveStatus { fighter, name: id(session, "magic"), stacks: 1 },
    ]);
    all
}

#[test]
fn commands_that_arrive_together_run_in_turn_and_replay_in_both_forms() {
    for (ticks, is_packed) in [(20, false), (1100, true)] {
        let game = market("");
        let mut session = recording(&game.load(), InputSource::Person);
        session.step([]);
        every_command(&session).into_iter().for_each(|command| session.send_command(0, command));
        for tick in 0..ticks {
            session.step([Intent { movement: [0, (tick % 2) as i8], ..Intent::default() }]);
        }
        assert_eq!(holdings(&session), ([7.1, 2.0, 1.0], 3, false));
        let text = Replay::of(&session).to_json();
        assert_eq!(text.contains(r#""item":"ring""#), !is_packed);
        let again = play_back(&text, game.load());
        assert_eq!(
            (again.hash_check.matched_until, again.hash_check.differs_at),
            (ticks + 1, None)
        );
    }
}

#[test]
fn a_command_waits_for_a_tick_on_which_the_replay_has_none() {
    let content = market("").load();
    let mut session = recording(&content, InputSource::Person);
    session.step([]);
    session.send_command(0, Command::Choose { fighter: 0, option: Some(1) });
    (0..5).for_each(|_| session.step([]));
    let mut again = Session::playing(content, &Replay::of(&session)).unwrap();
    again.step([]);
    again.send_command(0, Command::Add { fighter: 0, resource: id(&again, "gold"), amount: 100.0 });
    (0..5).for_each(|_| again.step([]));
    assert_eq!(holdings(&again).0, [120.0, 1.0, 1.0]);
}

#[test]
fn an_item_that_is_used_as_the_level_changes_is_used_once() {
    let content = market("steps = [{ go_to = 'cellar' }]").load();
    let mut session = recording(&content, InputSource::Person);
    session.step([]);
    for option in [Some(1), Some(1), None] {
        session.send_command(0, Command::Choose { fighter: 0, option });
    }
    let is_last_tick = |session: &Session| {
        let mut ahead = session.fork();
        ahead.step([]);
        ahead.sim.has_just_arrived()
    };
    assert!((0..200).any(|_| (session.step([]), is_last_tick(&session)).1));
    session.send_command(0, Command::UseItem { fighter: 0, item: id(&session, "potion") });
    session.send_command(0, Command::Remove(1));
    (0..5).for_each(|_| session.step([]));
    assert_eq!(holdings(&session), ([15.0, 2.0, 1.0], 1, false));
    assert_eq!(session.sim.fighters().order().len(), 2, "the serial was of the last level");
    assert_eq!(play_back(&Replay::of(&session).to_json(), content).hash_check.differs_at, None);
}

#[test]
fn edited_commands_are_refused_or_do_no_harm() {
    let content = market("").load();
    let play = |commands: &[Value]| {
        let item =
            |command| json!({ "ticks": 3, "movement": [0, 0], "view": [0, 0], "command": command });
        let input: Vec<_> = commands.iter().map(item).collect();
        let file = json!({ "format": 3, "level": "room", "player": null, "seed": 0, "content_hash": "", "input": input });
        let mut session = Session::playing(content.clone(), &Replay::parse(&file.to_string())?)?;
        (0..commands.len() * 3 + 5).for_each(|_| session.step([]));
        Ok::<_, String>(())
    };
    let leave = json!({ "choose": { "fighter": 0, "option": null } });
    for (fighter, amount) in
        [0, 1, 2, u32::MAX].into_iter().flat_map(|it| [(it, 3e38), (it, -3e38)])
    {
        let most = u32::MAX;
        let mut commands =
            vec![json!({ "choose": { "fighter": fighter, "option": 65535 } }), leave.clone()];
        for name in ["potion", "ring", "gold", "stamina", "health"] {
            let change = json!({ "fighter": fighter, "name": name, "amount": amount });
            commands.extend([
                json!({ "add": change }),
                json!({ "set": change }),
                json!({ "use_item": { "fighter": fighter, "item": "potion" } }),
                json!({ "wear": { "fighter": fighter, "item": "ring", "worn": true } }),
                json!({ "add_status": { "fighter": fighter, "status": "glow", "stacks": most, "ticks": most, "by": 2 } }),
                json!({ "remove_status": { "fighter": fighter, "status": "glow", "stacks": most } }),
            ]);
        }
        assert_eq!(play(&commands), Ok(()));
    }
    for (command, expected) in [
        (json!({ "add": { "fighter": 0, "name": "gold", "amount": 1e39 } }), "out of range"),
        (json!({ "set": { "fighter": 0, "name": "gold", "amount": "NaN" } }), "expected f32"),
        (json!({ "set": { "fighter": 0, "name": "gols", "amount": 1 } }), "`gold`"),
        (json!({ "use_item": { "fighter": 0, "item": "gold" } }), "item"),
        (json!({ "add_status": { "fighter": 0, "status": "magic", "stacks": 1 } }), "status"),
        (json!({ "remove_status": { "fighter": 0, "status": "magik", "stacks": 1 } }), "`magic`"),
    ] {
        let message = play(&[command]).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_rewind_gives_back_each_ticks_holdings_and_offer_across_a_change_of_level() {
    let content = market("steps = [{ go_to = 'cellar' }]").load();
    let (mut session, mut rewind) = (recording(&content, InputSource::Person), Rewind::default());
    let state = |it: &Session| (holdings(it), it.sim.is_choosing(), it.sim.state_hash());
    let mut history = vec![state(&session)];
    for tick in 1..=90 {
        rewind.step(&mut session, []);
        history.push(state(&session));
        if tick == 1 {
            every_command(&session)
                .into_iter()
                .for_each(|command| session.send_command(0, command));
        }
    }
    assert_eq!(session.sim.setup().level, id(&session, "cellar"));
    assert_eq!(holdings(&session), ([7.1, 2.0, 1.0], 3, false));
    for tick in [3, 90, 0, 7, 61, 2, 11] {
        rewind.seek(&mut session, tick, |_| {});
        assert_eq!(state(&session), history[tick as usize], "tick {tick}");
    }

    rewind.seek(&mut session, 1, |_| {});
    rewind.take_over(&mut session);
    for option in [Some(1), None] {
        session.send_command(0, Command::Choose { fighter: 0, option });
    }
    (0..90).for_each(|_| rewind.step(&mut session, []));
    assert_eq!(holdings(&session), ([20.0, 1.0, 1.0], 0, false));
    assert_eq!(play_back(&Replay::of(&session).to_json(), content).hash_check.differs_at, None);
}
