//! An effect's files, saved while it plays in a running game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec3;

use crate::app::LiveGame;
use crate::content::Content;
use crate::session::{InputSource, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::Game;

/// Plays until `is_done` holds for the game and the positions of its effect nodes.
#[track_caller]
fn play_until(live: &mut LiveGame, is_done: impl Fn(&LiveGame, Vec<Vec3>) -> bool) {
    let start = Instant::now();
    loop {
        live.poll().unwrap();
        let play = live.play.as_mut().unwrap();
        play.advance(0.1, |_| {});
        let nodes =
            play.scene.effects().nodes().into_iter().map(|(_, position)| position).collect();
        if is_done(live, nodes) {
            return;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "timed out: {:?}", live.errors);
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_playing_effect_follows_its_files_and_outlasts_a_broken_save() {
    let script =
        |repeat| format!("FxInfo Condition Repeat {repeat}\nEvent Bhvr a.bhvr\nEnd End End");
    let game = Game::new("");
    game.write("data/fx/a.fx", script(0));
    game.write("data/fx/a.bhvr", "PositionOffset 0 1 0");
    let level = "data/levels/room.toml";
    game.write(level, game.read(level) + "\neffects = [{ fx = 'a.fx' }]");
    let start = |content: Arc<Content>| {
        let setup = Setup::of(content.start);
        Session::new(content, setup, InputSource::Person)
    };
    let mut live = LiveGame::open(&game.files(), Box::new(start)).unwrap();
    play_until(&mut live, |_, nodes| nodes == [Vec3::Y]);

    game.write("data/fx/a.bhvr", "PositionOffset 1 0 0");
    play_until(&mut live, |_, nodes| nodes == [Vec3::X]);
    game.write("data/fx/a.bhvr", "PositionOffset 1 0");
    play_until(&mut live, |live, nodes| {
        nodes == [Vec3::X] && live.errors.iter().any(|error| error.file == "data/fx/a.bhvr")
    });
    game.write("data/fx/a.bhvr", "PositionOffset 0 0 1");
    game.write("data/fx/a.fx", script(1));
    play_until(&mut live, |live, nodes| nodes == [Vec3::Z; 2] && live.errors.is_empty());
}
