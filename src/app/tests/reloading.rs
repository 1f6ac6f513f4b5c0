//! Tests hot reloading, with files saved in the ways that editors save them.

use std::time::{Duration, Instant};

use crate::app::LiveGame;
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::Game;
use crate::sim::{Intent, Setup};

const STICK: &str = "data/weapons/stick.toml";

fn stick(amount: u32) -> String {
    format!(
        "extends = '_base'\ndamage.amount = {amount}\n[moves.cut]\nclip = 'still'\ntimeline = [{{ from = 13, strike = true }}]"
    )
}

fn open(game: &Game) -> LiveGame {
    let start = |content: std::sync::Arc<crate::content::Content>| {
        Session::new(content.clone(), Setup::of(content.start), InputSource::Person)
    };
    LiveGame::open(&game.files(), Box::new(start)).unwrap()
}

fn amount(live: &LiveGame) -> Option<f32> {
    let content = live.play.as_ref()?.session.sim.content();
    let (_, cut) = content.characters.get(content.player)?.moveset(None).moves.iter().next()?;
    Some(cut.timeline.entries[0].strike.as_ref()?.tracers[0].damage.amount)
}

#[track_caller]
fn wait_until(live: &mut LiveGame, condition: impl Fn(&LiveGame) -> bool) {
    let start = Instant::now();
    while !condition(live) {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "the reload never arrived: {:?}",
            live.errors
        );
        std::thread::sleep(Duration::from_millis(5));
        live.poll().unwrap();
    }
}

#[test]
fn every_way_of_saving_arrives_and_swap_files_are_ignored() {
    let game = Game::new("");
    game.write(STICK, stick(1));
    let (mut live, path) = (open(&game), game.0.path().join(STICK));
    for value in 2..11 {
        game.write("data/weapons/.stick.toml.swp", "\0not toml");
        game.write("data/weapons/.#stick.toml", "not toml");
        match value % 3 {
            0 => game.write(STICK, stick(value)),
            1 => {
                game.write("data/weapons/stick.toml.tmp", stick(value));
                std::fs::rename(path.with_extension("toml.tmp"), &path).unwrap();
            }
            _ => {
                std::fs::remove_file(&path).unwrap();
                game.write(STICK, stick(value));
            }
        }
        wait_until(&mut live, |live| amount(live) == Some(value as f32) && live.errors.is_empty());
        assert_eq!(live.notice(), Some("Reloaded data/weapons/stick.toml"));
    }
}

#[test]
fn a_half_written_file_leaves_the_last_good_data_playing() {
    let game = Game::new("").with_foes(&[[0.0, 1.0]]);
    game.write(STICK, stick(10));
    let mut live = open(&game);
    let step = |live: &mut LiveGame, ticks, request: Option<&str>| {
        let session = &mut live.play.as_mut().unwrap().session;
        let mut request = request.and_then(|name| session.sim.content().names.find(name));
        (0..ticks)
            .for_each(|_| session.step([Intent { request: request.take(), ..Intent::default() }]));
        session.sim.fighters().iter().last().unwrap().vitals.health
    };
    step(&mut live, 10, Some("cut"));
    for (written, complaint) in [(0, "empty"), (60, "")] {
        live.errors.clear();
        game.write(STICK, &stick(77)[..written]);
        wait_until(&mut live, |live| {
            live.errors.iter().any(|error| error.file == STICK && error.message.contains(complaint))
        });
        assert_eq!((amount(&live), step(&mut live, 5, None)), (Some(10.0), 1000));
    }
    game.write(STICK, stick(77));
    wait_until(&mut live, |live| live.errors.is_empty());
    assert_eq!(step(&mut live, 20, None), 923);
}

#[test]
fn a_game_that_starts_broken_waits_for_the_fix() {
    let game = Game::new("moves = 3");
    let mut live = open(&game);
    assert!(live.play.is_none() && live.errors.len() == 1);
    game.write(STICK, stick(5));
    wait_until(&mut live, |live| amount(live) == Some(5.0) && live.errors.is_empty());
}

#[test]
fn a_saved_model_or_a_new_fighter_arrives_too() {
    let game = Game::new("");
    let mut live = open(&game);
    game.write(
        "assets/rig.gltf",
        game.read("assets/rig.gltf").replace("\"skin\",", "\"hide\",").replace("armature", "frame"),
    );
    wait_until(&mut live, |live| live.notice() == Some("Reloaded assets/rig.gltf"));
    let _game = game.with_foes(&[[0.0, 3.0]]);
    wait_until(&mut live, |live| {
        live.play.as_ref().unwrap().session.sim.fighters().iter().count() == 2
    });
}
