//! The host's state reaches a client: after a desync, and after the host has edited a file.

use super::lab::{Match, conditions};
use crate::content::Names;
use crate::session::net::Notice;
use crate::sim::Command;
use crate::sim::tests::lab::Game;

fn edit(play: &mut Match, game: &Game) {
    let names = play.session.sim.content().names.clone();
    play.session.reload(game.try_load(names).content.unwrap().into()).unwrap();
}

#[test]
fn a_corrupted_state_is_noticed_kept_and_healed() {
    let mut play = Match::of(&Game::new("").with_foes(&[[5.0, 5.0]]));
    (0..2).for_each(|_| _ = play.join(conditions(120, 0.05)));
    let guest = &mut play.run(100).guests[0];
    guest.client.settle(&mut guest.sim);
    guest.sim.execute(Command::Lose { fighter: 0, amount: 1 });
    play.run(200).finish();
    let desyncs = play.guests.iter().map(|guest| guest.client.statistics().desyncs);
    assert_eq!(Vec::from_iter(desyncs), [1, 0]);
    assert!(play.notices.contains(&Notice::Desync(120)), "{:?}", play.notices);
    // The fight went on, so nothing on the screen was reset.
    assert_eq!(play.guests[0].replacements, 1);

    let (desync, folder) =
        (play.guests[0].client.take_desync().unwrap(), tempfile::tempdir().unwrap());
    assert!(
        desync.summary().contains("at tick 120 (first in `/fighters/0/"),
        "{}",
        desync.summary()
    );
    desync.save(folder.path()).unwrap();
    let health = |name: &str| {
        let text = std::fs::read_to_string(folder.path().join(name)).unwrap();
        serde_json::from_str::<serde_json::Value>(&text).unwrap()["fighters"][0]["vitals"]["health"]
            .take()
    };
    assert_eq!([health("desync-own.json"), health("desync-host.json")], [999, 1000]);
}

#[test]
fn every_client_takes_an_edit_on_the_same_tick_and_writes_nothing() {
    let (hosts, guests) = (Game::new(""), Game::new(""));
    let mut play = Match::of(&hosts);
    (play.files, play.content) = (guests.files(), guests.load());
    for (round_trip_ms, loss) in [(0, 0.0), (300, 0.2)] {
        play.join(conditions(round_trip_ms, loss));
    }
    play.run(150);
    let hosts = hosts
        .with("weapons/Axe", "moves.chop = { clip = 'wave', input = 'primary' }")
        .with("characters/hero", "health = 77\nweapons = ['Axe', 'stick']");
    edit(&mut play, &hosts);
    // A later save that does not load must not reach anyone.
    hosts.write("data/characters/hero.toml", "health = ");
    play.run(100).join(conditions(120, 0.05));
    play.run(100).finish_cleanly();
    for guest in &play.guests {
        assert_eq!(guest.sim.fighters().iter().next().unwrap().vitals.full_health, 77);
        assert!(guest.sim.content().files.contains_key("data/weapons/Axe.toml"));
    }
    for guest in &play.guests[..2] {
        assert_eq!(guest.content_hashes.keys().nth(1), Some(&151));
        assert_eq!(guest.replacements, 1);
    }
    assert_eq!(guests.load().files, play.content.files);
    assert_eq!(guests.files().walk("data").len() + 1, hosts.files().walk("data").len());
}

#[test]
fn a_host_that_numbers_its_names_differently_can_be_joined() {
    let (game, mut names) = (Game::new("").with_foes(&[[5.0, 5.0]]), Names::default());
    ["room", "gone", "stick"].iter().for_each(|name| _ = names.intern::<()>(name));
    let mut play =
        Match::new(game.files(), game.try_load(names).content.unwrap().into(), "room", 0, 8);
    play.content = game.load();
    play.join(conditions(40, 0.0));
    play.run(130).finish_cleanly();
}
