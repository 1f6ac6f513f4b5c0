//! Tests what is saved between runs, and what happens to files that cannot be used.

use std::fs;

use winit::keyboard::KeyCode::*;

use super::harness::{TestApp, game, saves};
use crate::app::storage::progress::{Playthrough, SavedProgress};
use crate::session::InputSource;
use crate::sim::tests::lab::Game;
use crate::sim::tests::levels::level;
use crate::sim::{Intent, Setup, Sim};

#[test]
fn a_checkpoint_outlives_the_program_and_other_fights_until_its_run_is_won() {
    let game = game();
    TestApp::at_title(&game).keys(&[Enter]).wait(40).walk(KeyW);
    TestApp::open(&game, Some("arena"), InputSource::Person).walk(KeyJ);

    let mut app = TestApp::at_title(&game);
    let place = app.keys(&[Enter]).play().session.sim.save_point();
    assert_eq!((place.checkpoint.as_deref(), place.score.deaths), (Some("ledge"), 1));
    assert_eq!(app.walk(KeyS).screen(), "results");
    assert_eq!(app.keys(&[Enter]).play().session.sim.setup().checkpoint, None);
    assert_eq!(TestApp::at_title(&game).shell.profile.progress.checkpoint, None);
}

#[test]
fn a_level_tried_from_the_command_line_leaves_the_saved_run_alone() {
    let game = game();
    TestApp::at_title(&game).keys(&[Enter]).wait(40).walk(KeyW);
    let saved = TestApp::at_title(&game).shell.profile.progress.checkpoint;
    assert_eq!(
        TestApp::open(&game, Some("room"), InputSource::Person).wait(40).walk(KeyS).screen(),
        "results"
    );
    assert!(saved.is_some() && TestApp::at_title(&game).shell.profile.progress.checkpoint == saved);
}

#[test]
fn only_a_better_score_replaces_the_best() {
    let game = game();
    let best_after = |cuts| {
        let mut app = TestApp::open(&game, Some("arena"), InputSource::Person);
        for _ in 0..cuts {
            app.keys(&[KeyJ]).wait(70);
        }
        assert_eq!(app.walk(KeyB).screen(), "results");
        let best = TestApp::at_title(&game).shell.profile.progress.best;
        (best.iter().map(|best| best.score.best_combo).collect(), app.shell.run.unwrap().set_record)
    };
    assert_eq!([1, 2, 1].map(best_after), [(vec![1], true), (vec![2], true), (vec![2], false)]);
}

/// The starting level and death count of each saved run, newest first.
fn saved_runs(game: &Game) -> Vec<(String, u32)> {
    let progress = TestApp::at_title(game).shell.profile.progress;
    progress.checkpoints().map(|run| (run.began.clone(), run.place.score.deaths)).collect()
}

#[test]
fn a_new_game_asks_before_it_replaces_the_checkpoint() {
    let game = game();
    TestApp::at_title(&game).keys(&[Enter]).wait(40).walk(KeyW);
    let mut app = TestApp::at_title(&game);
    assert_eq!(app.keys(&[ArrowDown, Enter]).wait(40).screen(), "replace");
    assert_eq!(app.keys(&[ArrowDown, Enter]).screen(), "title");
    assert_eq!(saved_runs(&game), [("room".into(), 1)]);
    assert_eq!(app.keys(&[Enter, Enter]).wait(40).screen(), "fight");
    assert_eq!(saved_runs(&game), [("room".into(), 0)]);
}

#[test]
fn playing_again_from_the_results_replaces_no_other_run() {
    let game = game();
    TestApp::at_title(&game).keys(&[Enter]).wait(40).walk(KeyW);
    let mut app = TestApp::open(&game, Some("room"), InputSource::Person);
    assert_eq!(app.wait(40).walk(KeyS).wait(60).keys(&[Enter]).wait(40).screen(), "fight");
    assert_eq!(saved_runs(&game), [("room".into(), 0), ("room".into(), 1)]);
    let mut app = TestApp::at_title(&game);
    assert_eq!(app.keys(&[ArrowDown, Enter]).play().session.sim.score().deaths, 1);
}

#[test]
fn two_copies_keep_each_others_scores_checkpoints_and_settings() {
    let game = game();
    let mut arena = TestApp::open(&game, Some("arena"), InputSource::Person);
    let [mut first, mut second] = [(); 2].map(|()| TestApp::at_title(&game));
    arena.shell.profile.settings.sound.music = 11;
    arena.keys(&[KeyJ]).wait(70).walk(KeyB);
    first.shell.profile.settings.sound.master = 22;
    first.keys(&[Enter]).wait(40).walk(KeyW);
    second.keys(&[Enter]).wait(40);
    assert_eq!(first.shell.profile.settings.sound.music, 100);
    let profile = TestApp::at_title(&game).shell.profile;
    let sound = profile.settings.sound;
    assert_eq!((profile.progress.best.len(), sound.music, sound.master), (1, 11, 22));
    assert_eq!(saved_runs(&game), [("room".into(), 0), ("room".into(), 1)]);
    second.walk(KeyS);
    assert_eq!(saved_runs(&game), [("room".into(), 1)]);
}

#[test]
fn closing_the_window_keeps_an_endless_levels_score() {
    let game = game();
    let mut app = TestApp::open(&game, Some("arena"), InputSource::Person);
    assert_eq!(app.keys(&[KeyJ]).wait(70).screen(), "fight");
    app.shell.close();
    assert_eq!(TestApp::at_title(&game).shell.profile.progress.best.len(), 1);
}

#[test]
fn the_title_the_bot_and_replays_save_nothing() {
    let game = game();
    let replay = InputSource::Replay(vec![Intent::default(); 5].into());
    for (level, source) in
        [(None, InputSource::Person), (Some("room"), InputSource::Bot), (None, replay)]
    {
        let mut app = TestApp::open(&game, level, source);
        assert!(app.wait(40).play().session.sim.setup().checkpoint.is_some());
        app.shell.close();
        assert!(!saves(&game).exists());
    }
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_whole_and_the_player_is_told() {
    let (game, mut number) = (game(), 0);
    let files: [(&[u8], _); 5] = [
        (b"", "damaged"),
        (b"\xff\xfe\0\xd8", "damaged"),
        (b"format = 1\n[checkpoint]\nbegan = 'ro", "damaged"),
        (b"format = 1\nbest = 3", "damaged"),
        (b"format = 4\nall = 'new'", "newer"),
    ];
    for (bytes, complaint) in files {
        game.write("saves/progress.toml", bytes);
        let mut app = TestApp::at_title(&game);
        assert!(app.shell.live.notice().unwrap().contains(complaint));
        app.keys(&[Enter]).wait(40);
        number += 1;
        assert_eq!(
            fs::read(saves(&game).join(format!("progress.aside-{number}.toml"))).unwrap(),
            bytes
        );
        assert!(game.read("saves/progress.toml").contains("ledge"));
    }
    let names = saves(&game).read_dir().unwrap().map(|file| file.unwrap().path());
    assert_eq!(names.filter(|name| !name.ends_with("progress.lock")).count(), files.len() + 1);
}

#[test]
fn a_typo_in_the_settings_is_reported_with_its_line() {
    let game = game();
    game.write("saves/settings.toml", "format = 1\r\n[sound]\r\nmusic = 7,5\r\n");
    let app = TestApp::at_title(&game);
    let notice = app.shell.live.notice().unwrap();
    assert!(notice.contains("line 3") && notice.contains("decimal comma"), "{notice}");
}

#[test]
fn a_save_damaged_anywhere_is_played_or_set_aside_whole() {
    let (game, mut random, mut set_aside) = (game(), fastrand::Rng::with_seed(5), 0);
    TestApp::at_title(&game).keys(&[Enter]).wait(40);
    let settings = toml::to_string(&crate::app::storage::settings::Settings::default()).unwrap();
    let files = [
        ("progress", game.read("saves/progress.toml")),
        ("settings", format!("format = 1\n{settings}")),
    ];
    for (name, valid) in files.iter().cycle().take(120) {
        fs::remove_dir_all(saves(&game)).unwrap();
        let bytes = crate::content::tests::mutation::corrupt_text(valid, &mut random);
        game.write(&format!("saves/{name}.toml"), &bytes);
        let mut app = TestApp::at_title(&game);
        let kept = fs::read(saves(&game).join(format!("{name}.aside-1.toml"))).ok();
        assert_eq!(kept.as_ref(), app.shell.live.notice().and(Some(&bytes)));
        app.keys(&[Enter]).wait(10);
        set_aside += u32::from(kept.is_some());
    }
    assert!((20..110).contains(&set_aside), "{set_aside}");
}

#[test]
fn an_unwritable_folder_is_reported_once_and_play_continues() {
    let game = game();
    game.write("saves", "a file, where the folder should be");
    let mut app = TestApp::at_title(&game);
    assert!(app.keys(&[Enter]).wait(40).shell.live.notice().unwrap().contains("cannot be saved"));
    assert_eq!(app.wait(900).walk(KeyW).screen(), "defeat");
    assert_eq!(app.shell.live.notice(), None);
}

#[test]
fn out_of_range_values_and_unknown_names_do_no_harm() {
    let game = game();
    game.write(
        "saves/settings.toml",
        "format = 1\ngame.left_dead_zone = 4000000000\ndisplay.interface_scale = 0\n\
         controls = { forward = ['', '+', 'i'], gone = ['w'] }",
    );
    let progress = |level| {
        format!(
            "format = 1\n[checkpoint]\nbegan = 'x'\nplace = {{ level = '{level}', checkpoint = 'y' }}"
        )
    };
    game.write("saves/progress.toml", progress("gone"));
    let mut app = TestApp::at_title(&game);
    assert_eq!(app.controls("forward"), ["i"]);
    assert_eq!(app.play().people.all_mut()[0].input.bindings.dead_zones, [0.9, 0.18]);
    assert_eq!(app.keys(&[Enter]).screen(), "title");
    game.write("saves/progress.toml", progress("room"));
    assert_eq!(TestApp::at_title(&game).keys(&[Enter]).screen(), "fight");
}

#[test]
fn a_party_saves_its_checkpoint_and_plays_again_as_a_party() {
    let content =
        level("[[steps]]\nname = 'camp'\ncheckpoint = { position = [0, 0, 8] }\n[[steps]]\nwhen.after = 9\nend = 'won'")
            .load();
    for player_count in [1, 2] {
        let setup = Setup { player_count, ..Setup::of(content.start) };
        let (mut progress, mut run) = (SavedProgress::default(), Playthrough::new(&setup));
        let mut sim = Sim::new(content.clone(), setup).unwrap();
        sim.step([]);
        progress.on_tick(&mut run, &sim);
        assert_eq!((progress.checkpoint.is_some(), run.first.player_count), (true, player_count));
    }
}
