//! What a client may not do to a host, nor a host to a client. `quic` has the rest.

use super::lab::{Match, conditions};
use super::memory::MemoryLink;
use crate::session::net::link::{Channel, Packet};
use crate::session::net::manifest::Manifest;
use crate::session::net::wire::{
    self, ClientUpdate, SlotInput, StateTransfer, ToClient, ToHost, Turn, TurnRun,
};
use crate::session::net::{Conditions, Link, Listener, SeatRequest, VERSION};
use crate::session::replay::StoredCommand;
use crate::sim::Intent;
use crate::sim::tests::lab::Game;

pub fn send(link: &mut dyn Link, message: &impl serde::Serialize) {
    link.send(Packet { channel: Channel::Stream, bytes: wire::encode(message) });
}

/// A guest that has a seat, and sends whatever the test likes.
pub fn seated(play: &mut Match) -> MemoryLink {
    let (mut link, manifest) = (play.network.connect(), Manifest::of(&play.content));
    send(&mut link, &ToHost::Version(VERSION.into()));
    let first_seats = [Some(SeatRequest::default()), None, None, None];
    send(&mut link, &ToHost::Hello { identity: 0, manifest, is_spectator: false, first_seats });
    play.run(2);
    link
}

/// All that the host has sent, if it has then closed the link.
fn last_words(link: &mut MemoryLink) -> Option<Vec<ToClient>> {
    let mut messages = Vec::new();
    loop {
        match link.receive() {
            Ok(packet) => messages.push(wire::decode(&packet?.bytes).unwrap()),
            Err(_) => return Some(messages),
        }
    }
}

fn refusal(link: &mut MemoryLink) -> String {
    match last_words(link).and_then(|mut messages| messages.pop()) {
        Some(ToClient::Refused(reason)) => reason,
        other => format!("not refused: {other:?}"),
    }
}

pub fn update(turn: u32, seat: usize, change: impl FnOnce(&mut SlotInput)) -> ToHost {
    let mut inputs = Turn::default();
    change(&mut inputs[seat]);
    let input = TurnRun::pack(turn, [&inputs], usize::MAX).0;
    ToHost::Update(ClientUpdate { clock: turn, input, ..ClientUpdate::default() })
}

#[test]
fn a_guest_who_breaks_a_rule_is_dropped_and_nobody_else_is_touched() {
    let game = Game::new("").with_foes(&[[5.0, 5.0]]);
    let content = game.load();
    let moving = SlotInput::of(&Intent { movement: [127, 0], ..Intent::default() }, &content);
    let command = |it: StoredCommand| vec![update(35, 0, |input| input.command = Some(it.into()))];
    let cases = [
        (command(StoredCommand::Remove(0)), "only the host may give"),
        (command(StoredCommand::Restore(0)), "only the host may give"),
        (command(StoredCommand::Leave { slot: 0 }), "only the host may give"),
        (command(StoredCommand::Choose { fighter: 1, option: None }), "only the host may give"),
        (vec![update(35, 1, |input| *input = moving.clone())], "not its own"),
        (vec![update(35, 7, |input| *input = moving.clone())], "not its own"),
        (vec![update(9000, 0, |input| *input = moving.clone())], "far in the future"),
        (vec![ToHost::Stand(200)], "cannot read"),
        (vec![ToHost::Version(VERSION.into())], "cannot read"),
        (vec![update(35, 0, |_| {}); 2000], "too much too quickly"),
        (vec![ToHost::NeedState { differs_at: None }; 100], "too much too quickly"),
    ];
    for (messages, reason) in cases {
        let mut play = Match::new(game.files(), content.clone(), "room", 0, 8);
        play.join(conditions(40, 0.0));
        let mut rogue = seated(play.run(30));
        assert_eq!(play.present(), [0, 1]);
        messages.iter().for_each(|message| send(&mut rogue, message));
        play.run(10);
        let found = refusal(&mut rogue);
        assert!(found.contains(reason), "{found}, and not {reason}");
        assert_eq!(play.finish_cleanly().present(), [0]);
        assert_eq!(play.session.sim.fighters().order().len(), 2);
    }
}

#[test]
fn a_party_that_does_not_fit_is_refused_whole() {
    let game = Game::new("");
    let mut play = Match::new(game.files(), game.load(), "room", 0, 3);
    let (mut link, manifest) = (play.network.connect(), Manifest::of(&play.content));
    send(&mut link, &ToHost::Version(VERSION.into()));
    let first_seats = [(); 4].map(|()| Some(SeatRequest::default()));
    send(&mut link, &ToHost::Hello { identity: 0, manifest, is_spectator: false, first_seats });
    assert!(play.run(5).events.is_empty());
    assert_eq!(refusal(&mut link), "the match is full");
}

#[test]
fn a_guest_that_asks_for_states_gets_few() {
    let mut play = Match::of(&Game::new(""));
    let mut link = seated(&mut play);
    for clock in 1..=40 {
        let states = 1 + clock / 13;
        send(&mut link, &ToHost::Update(ClientUpdate { clock, states, ..Default::default() }));
        send(&mut link, &ToHost::NeedState { differs_at: None });
        play.run(10);
    }
    let messages = last_words(&mut {
        play.host = None;
        link
    })
    .unwrap();
    assert_eq!(messages.iter().filter(|it| matches!(it, ToClient::State(..))).count(), 4);
}

#[test]
fn guests_who_never_say_hello_learn_nothing_and_are_bounded_in_number_and_time() {
    let mut play = Match::of(&Game::new(""));
    let mut idlers: Vec<_> = (0..12).map(|_| play.network.connect()).collect();
    play.run(10);
    let unaccepted = std::iter::from_fn(|| play.network.accept()).count();
    assert_eq!(unaccepted, 4);
    play.run(15 * 60);
    for idler in &mut idlers[..8] {
        let words = last_words(idler).unwrap();
        assert!(matches!(&words[..], [ToClient::Refused(why)] if why.contains("too long")));
    }
}

#[test]
fn another_version_or_other_rules_are_refused_by_name() {
    let mut play = Match::of(&Game::new(""));
    let mut link = play.network.connect();
    send(&mut link, &ToHost::Version("9.9\u{1b}[2J".into()));
    play.run(1);
    let reason = refusal(&mut link);
    assert!(reason.contains(VERSION) && reason.contains("guest runs 9.9[2J"), "{reason}");

    let other = Game::new("damage.amount = 99").with("characters/giant", "");
    let same = Game::new("");
    let crlf = format!("\u{FEFF}{}", same.read("data/game.toml").replace('\n', "\r\n"));
    same.write("data/game.toml", crlf);
    for game in [&other, &same] {
        (play.files, play.content) = (game.files(), game.load());
        play.join(Conditions::default());
    }
    let errors = Vec::from_iter(play.run(5).guests.iter().map(|guest| guest.error.as_deref()));
    let named = "the host plays by other rules: the host lacks `data/characters/giant.toml`, \
        `data/weapons/stick.toml` differs; get the host's copy";
    assert_eq!(errors, [Some(named), None]);
}

/// A client whose host is the test, and that host's end of the link.
pub fn with_false_host(game: &Game) -> (Match, Box<dyn Link>) {
    let mut play = Match::of(game);
    play.host = None;
    play.join(Conditions::default());
    let link = play.network.accept().unwrap();
    (play, link)
}

pub fn state_of(play: &Match) -> StateTransfer {
    let (mut snapshot, sim) = (Vec::new(), &play.session.sim);
    sim.write_state(&mut snapshot);
    StateTransfer { snapshot, content_hash: sim.content().hash(), ..Default::default() }
}

#[test]
fn a_host_can_neither_reach_outside_the_game_nor_choose_the_save_folder() {
    let game = Game::new("");
    let outcome = |path: &str, text: String, content_hash: u64| {
        let (mut play, mut host) = with_false_host(&game);
        let names = Some(Vec::from_iter(play.content.names.texts()).join(wire::NAME_SEPARATOR));
        let files = [(path.to_owned(), Some(text.into_bytes()))].into();
        let state = StateTransfer { names, files, content_hash, ..state_of(&play) };
        send(&mut *host, &ToClient::State(0, state.pack().unwrap()));
        let guest = play.run(2).guests.remove(0);
        guest.error.map_or(Ok(guest.sim.content().identity.save_folder.clone()), Err)
    };
    let (own, original) = (game.load(), game.read("data/game.toml"));
    assert!(outcome("../escape.toml", String::new(), 0).unwrap_err().contains("leaves the game"));
    let hero = "extends = '_base'\nmodel = '../../../etc/hostname'";
    let error = outcome("data/characters/hero.toml", hero.into(), 0).unwrap_err();
    assert!(error.contains("leaves the game"), "{error}");

    let (other, text) = (Game::new(""), format!("{original}save_folder = 'another-game'\n"));
    other.write("data/game.toml", &text);
    assert_eq!(
        outcome("data/game.toml", text, other.load().hash()),
        Ok(own.identity.save_folder.clone())
    );
    assert_eq!(game.read("data/game.toml"), original);
}

#[test]
fn a_host_that_vanishes_or_hangs_is_reported() {
    let game = Game::new("");
    for (is_gone, message) in [(true, "the host is gone"), (false, "has stopped answering")] {
        let (mut play, mut host) = with_false_host(&game);
        send(&mut *host, &ToClient::State(0, state_of(&play).pack().unwrap()));
        let _host = play.run(2).guests[0].client.has_joined().then_some(host).filter(|_| !is_gone);
        let error = play.run(61 * 60).guests[0].error.clone().unwrap();
        assert!(error.contains(message), "{error}");
    }
}
