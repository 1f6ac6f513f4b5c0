//! `check`, `sim` and `capture`, as a script would use them.

use std::path::Path;

use serde_json::Value;

use crate::game::Game;

#[test]
fn the_bot_wins_the_same_fight_on_any_threads_and_from_its_replay() {
    let game = Game::demo();
    let first =
        game.json("sim --level duel --bot --threads 1 --record fight.json --events events.jsonl");
    assert_eq!(first["outcome"], "won");
    for again in
        ["sim --level duel --bot --threads 2", "sim --bot --scene", "sim --replay fight.json"]
    {
        let again = game.json(again);
        assert_eq!(
            (&again["state_hash"], &again["ticks"]),
            (&first["state_hash"], &first["ticks"])
        );
    }
    assert_ne!(game.json("sim --bot --seed 1")["state_hash"], first["state_hash"]);
    let events: Vec<Value> =
        game.read("events.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let dealt = events.iter().filter(|event| event["kind"] == "hit" && event["attacker"] == 0);
    assert_eq!(first["player"]["hits_dealt"], dealt.count());
}

#[test]
fn with_no_input_the_hero_loses() {
    let summary = Game::demo().json("sim --level duel");
    assert_eq!(
        (&summary["outcome"], &summary["player"]["hits_dealt"]),
        (&"lost".into(), &0.into())
    );
}

#[test]
fn any_character_can_be_the_player() {
    let summary = Game::demo().json("sim --player revenant --bot --ticks 1500");
    assert!(summary["player"]["hits_dealt"].as_u64() > Some(0), "{summary}");
}

#[test]
fn outside_a_game_the_embedded_demo_runs() {
    let (game, elsewhere) = (Game::demo(), tempfile::tempdir().unwrap());
    let output =
        game.command("sim --bot --ticks 300 --json").current_dir(&elsewhere).output().unwrap();
    let embedded: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(embedded["outcome"], "running");
    assert_eq!(embedded["state_hash"], game.json("sim --bot --ticks 300")["state_hash"]);
}

#[test]
fn bad_content_exits_1_and_bad_usage_2() {
    let game = Game::demo();
    assert_eq!(game.json("check")["problems"], Value::Array(Vec::new()));
    assert!(game.fails("sim --level dual", 1).contains("did you mean `duel`?"));
    assert!(game.fails("check --game nowhere", 1).contains("is not a game"));
    assert!(game.fails("sim --replay data/game.toml", 1).contains("not a whole Quillon replay"));
    assert!(game.fails("sim --record no/such/folder", 1).contains("cannot write"));
    assert!(
        game.fails("sim --record fight.json --events ./fight.json", 1).contains("would overwrite")
    );
    let refusal: Value =
        serde_json::from_slice(&game.command("sim --level dual --json").output().unwrap().stdout)
            .unwrap();
    assert_eq!(refusal["ok"], false);
    game.fails("sim --threads 0", 2);
    game.fails("sim --bot --replay x", 2);
    game.edit("data/weapons/longsword.toml", "\"slash_1\"", "\"slahs_1\"");
    let complaint = game.fails("check", 1);
    assert!(
        complaint.contains("longsword.toml:") && complaint.contains("clip = \"slahs_1\"\n"),
        "{complaint}"
    );
}

#[cfg(feature = "client")]
#[test]
fn capture_writes_a_picture_a_sheet_a_gif_and_a_mix() {
    let game = Game::demo();
    let captures = [
        ("a.png", "--at 60", (96, 54)),
        ("b.png", "--at 60 --ticks 8 --every 2", (192, 108)),
        ("c.gif", "--at 60 --ticks 9", (96, 54)),
    ];
    for (file, options, size) in captures {
        game.command(&format!("capture --bot {options} --size 96x54 --out {file}"))
            .assert()
            .success();
        let picture = image::open(game.path(file)).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), size);
        assert!(
            picture.pixels().collect::<std::collections::HashSet<_>>().len() > 100,
            "{file} is flat"
        );
    }
    game.command("capture --bot --at 60 --screen settings --size 96x54 --out f.png")
        .assert()
        .success();
    let light = |file| {
        image::open(game.path(file))
            .unwrap()
            .into_luma8()
            .iter()
            .map(|&own| u32::from(own))
            .sum::<u32>()
    };
    assert!(light("f.png") < light("a.png") / 2, "no menu has dimmed the fight");
    game.command("capture --bot --at 1 --ticks 120 --out d.wav").assert().success();
    let mix = hound::WavReader::open(game.path("d.wav")).unwrap();
    assert_eq!(mix.duration(), mix.spec().sample_rate * 2);
    game.fails("capture --at 1 --out e.bmp", 2);
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_strangers_knight_fights_through_data_files_alone() {
    let (game, corpus) = (Game::demo(), std::env::var("QUILLON_CORPUS").unwrap());
    game.lay(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/guest_knight/data"), "data");
    game.lay(&Path::new(&corpus).join("models/Knight.glb"), "assets/guest/Knight.glb");
    game.lay(&Path::new(&corpus).join("models/weapons"), "assets/guest");
    let player = &game.json("sim --level duel --player guest_knight --bot")["player"];
    assert!(
        player["hits_dealt"].as_u64() > Some(3) && player["hits_taken"].as_u64() > Some(1),
        "{player}"
    );
}

#[test]
fn the_guide_works_as_it_is_written() {
    let game = Game::demo();
    let blocks = include_str!("../../docs/guide.md").split("```toml").skip(1);
    let files = ["weapons/longsword", "weapons/longsword", "characters/brute", "levels/ambush"];
    for (block, file) in blocks.zip(files.map(|file| format!("data/{file}.toml"))) {
        std::fs::write(game.path(&file), game.read(&file) + block.split("```").next().unwrap())
            .unwrap();
    }
    assert_eq!(game.json("check")["problems"], Value::Array(Vec::new()));
    let summary = game.json("sim --level ambush --bot --ticks 900");
    assert!(
        summary["mean"]["actors"] == 3.0 && summary["events"]["hit"].as_u64() > Some(3),
        "{summary}"
    );
}

#[test]
fn a_new_game_is_clean_and_its_duel_can_be_won() {
    let game = Game::starter();
    assert_eq!(game.json("check")["problems"], Value::Array(Vec::new()));
    assert_eq!(game.json("sim --level duel --bot")["outcome"], "won");
    assert!(!game.path("assets/levels/hall.glb").exists(), "it took more than it needs");
}

#[test]
fn new_titles_each_game_and_overwrites_nothing() {
    let home = Game::of_parts(&[]);
    home.command("new iron-oath --demo").assert().success();
    let written = home.read("iron-oath/data/game.toml");
    assert!(written.contains("title = \"Iron oath\"") && !written.contains("quillon-demo"));
    assert_eq!(home.json("check --game iron-oath")["problems"], Value::Array(Vec::new()));

    home.lay(&home.path("iron-oath/data/input.toml"), "mine/data/sounds.toml");
    assert!(home.fails("new mine", 1).contains("sounds.toml` is already there"));
    assert_eq!(home.read("mine/data/sounds.toml"), home.read("iron-oath/data/input.toml"));
    assert!(!home.path("mine/assets").exists());
    assert!(home.fails("new mine/data/sounds.toml", 1).contains("cannot write"));
}
