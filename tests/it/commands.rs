//! `check`, `sim` and `capture`, as a script would use them.

use std::path::Path;

use serde_json::Value;

use crate::game::Game;

#[test]
fn the_bot_wins_the_same_fight_on_any_number_of_threads_and_from_its_replay() {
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
    let stderr = game.fails("check", 1);
    assert!(
        stderr.contains("longsword.toml:") && stderr.contains("clip = \"slahs_1\"\n"),
        "{stderr}"
    );
}

#[cfg(feature = "client")]
#[test]
fn capture_writes_an_image_a_contact_sheet_a_gif_and_a_wav() {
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
        let rendered = image::open(game.path(file)).unwrap().into_rgb8();
        assert_eq!(rendered.dimensions(), size);
        assert!(
            rendered.pixels().collect::<std::collections::HashSet<_>>().len() > 100,
            "{file} is flat"
        );
    }
    game.command("capture --bot --at 60 --screen settings --size 96x54 --out f.png")
        .assert()
        .success();
    let brightness = |file| {
        image::open(game.path(file))
            .unwrap()
            .into_luma8()
            .iter()
            .map(|&value| u32::from(value))
            .sum::<u32>()
    };
    assert!(brightness("f.png") < brightness("a.png") / 2, "the menu should dim the fight");
    game.command("capture --bot --at 1 --ticks 120 --out d.wav").assert().success();
    let mix = hound::WavReader::open(game.path("d.wav")).unwrap();
    assert_eq!(mix.duration(), mix.spec().sample_rate * 2);
    game.fails("capture --at 1 --out e.bmp", 2);
}

#[cfg(feature = "client")]
#[test]
fn capture_plays_a_move_whose_reach_is_less_than_the_players_radius() {
    let game = Game::starter();
    let poke = "clip = 'idle'\naim = { distance = 0.75, stretch = 0.8, stop = 0 }\ntimeline = [{ from = 7, to = 12, strike = true }]";
    let wide = format!("extends = 'swordsman'\nbody.radius = 0.8\n[moves.poke]\n{poke}");
    game.write("data/characters/wide.toml", &wide);
    let capture = "capture --level training --player wide --move poke --ticks 2 --out a.wav";
    game.command(capture).assert().success();
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_third_party_knight_fights_with_only_data_files() {
    let (game, corpus) = (Game::demo(), std::env::var("QUILLON_CORPUS").unwrap());
    game.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/guest_knight/data"), "data");
    game.copy_in(&Path::new(&corpus).join("models/Knight.glb"), "assets/guest/Knight.glb");
    game.copy_in(&Path::new(&corpus).join("models/weapons"), "assets/guest");
    let player = &game.json("sim --level duel --player guest_knight --bot")["player"];
    assert!(
        player["hits_dealt"].as_u64() > Some(3) && player["hits_taken"].as_u64() > Some(1),
        "{player}"
    );
}

#[test]
fn a_new_game_has_no_problems_and_its_duel_can_be_won() {
    let game = Game::starter();
    assert_eq!(game.json("check")["problems"], Value::Array(Vec::new()));
    assert_eq!(game.json("sim --level duel --bot")["outcome"], "won");
    assert_eq!(game.json("test")["passed"], 2);
    assert!(!game.path("assets/levels/hall.glb").exists(), "the starter game has an unused file");
}

#[test]
fn new_sets_the_title_and_overwrites_nothing() {
    let home = Game::with_demo_files(&[]);
    home.command("new iron-oath --demo").assert().success();
    let written = home.read("iron-oath/data/game.toml");
    assert!(written.contains("title = \"Iron oath\"") && !written.contains("quillon-demo"));
    assert_eq!(home.json("check --game iron-oath")["problems"], Value::Array(Vec::new()));

    home.copy_in(&home.path("iron-oath/data/input.toml"), "mine/data/sounds.toml");
    assert!(home.fails("new mine", 1).contains("sounds.toml` is already there"));
    assert_eq!(home.read("mine/data/sounds.toml"), home.read("iron-oath/data/input.toml"));
    assert!(!home.path("mine/assets").exists());
    assert!(home.fails("new mine/data/sounds.toml", 1).contains("cannot write"));
}

#[test]
fn a_failed_scenario_exits_1_and_says_what_happened_instead() {
    let game = Game::starter();
    game.edit(
        "data/weapons/longsword.toml",
        "{ primary = \"slash_left\",",
        "{ primary = \"heavy\",",
    );
    let output = game.command("test --json").assert().code(1).get_output().stdout.clone();
    let results: Value = serde_json::from_slice(&output).unwrap();
    assert_eq!((&results["passed"], &results["failed"]), (&1.into(), &1.into()));
    let failure = &results["scenarios"][0]["failures"][0];
    assert_eq!(failure["file"], "data/scenarios/light_cycle.toml");
    assert!(failure["source"].as_str().unwrap().contains("moves = "), "{failure}");
    assert!(
        failure["message"].as_str().unwrap().contains("slash on tick 1, heavy on"),
        "{failure}"
    );
    assert!(game.fails("test pary", 1).contains("did you mean `parry`?"));
}

#[test]
fn test_writes_the_events_of_each_scenario_even_if_it_fails() {
    let game = Game::starter();
    game.write(
        "data/scenarios/a_miss.toml",
        "input = [{ at = 3, press = 'primary' }]\nexpect = [{ event = 'parry' }]",
    );
    game.fails("test --events log.jsonl", 1);
    let events: Vec<Value> =
        game.read("log.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    let mut names: Vec<_> =
        events.iter().map(|event| event["scenario"].as_str().unwrap()).collect();
    names.dedup();
    assert_eq!(names, ["a_miss", "light_cycle", "parry"]);
    let first = |kind: &str| events.iter().find(|event| event["kind"] == kind).unwrap();
    assert_eq!(first("move_started")["tick"], 3);
    assert_eq!(first("parry")["scenario"], "parry");
}

#[test]
fn check_warns_of_shadowed_combos_and_unused_files() {
    let game = Game::starter();
    let inputs = [
        ("longer", "crouch, crouch, forward, primary"),
        ("later", "jump, backward, forward, secondary"),
        ("twice", "left, left, primary"),
        ("sound", "left, right, primary"),
    ];
    for (name, input) in inputs {
        let text = format!("[moves.{name}]\nclip = 'thrust'\ninput = '{input}'\n");
        game.append("data/weapons/longsword.toml", &text);
    }
    for file in
        ["assets/spare.glb", "assets/knight.blend", "data/levels/_old.toml", "data/README.md"]
    {
        game.append(file, "x");
    }
    game.copy_in(&game.path("data/fx/slam.fx"), "data/fx/lam.fx");
    let report = game.json("check");
    let problems = report["problems"].as_array().unwrap();
    let describe = |problem: &Value| {
        format!("{} {} {}", problem["file"], problem["source"], problem["message"])
    };
    let expected = [
        ["spare.glb", "nothing in the game uses"],
        ["fx/lam.fx", "nothing in the game uses"],
        ["_old.toml", "nothing in the game uses"],
        ["moves.longer", "`rising_cut`"],
        ["moves.later", "`lunge`"],
        ["moves.twice", "`dodge_left`"],
    ];
    assert_eq!(problems.len(), expected.len(), "{report}");
    for (problem, words) in problems.iter().map(describe).zip(expected) {
        assert!(words.iter().all(|word| problem.contains(word)), "{problem}");
    }
    game.edit("data/weapons/cleaver.toml", "from = 20, to = 24", "from = 20, to = 240");
    assert!(game.fails("check", 1).contains("frame 240 is outside the clip"));
}

#[test]
fn frame_data_matches_a_real_fight() {
    let game = Game::starter();
    game.edit("data/weapons/cleaver.toml", "blend_in = 0.25", "speed = 1.5");
    let table = game.json("frames cleaver");
    let chop = &table["moves"][1];
    // At 45 frames per second, frames 20 to 24 span ticks 25.3 to 30.7. The damage is 22 × 1.3 =
    // 28.6.
    assert_eq!((&table["character"], &chop["name"]), (&"raider".into(), &"chop".into()));
    assert_eq!([&chop["startup"], &chop["active"], &chop["damage"][0]], [26, 5, 28]);
    let end = 1 + ["startup", "active", "recovery"]
        .map(|key| chop[key].as_u64().unwrap())
        .iter()
        .sum::<u64>();
    let scenario = format!(
        "player.character = 'raider'\nfighters = []\ninput = [{{ move = 'chop' }}]
         expect = [{{ event = 'move_ended', at = {end} }}]"
    );
    game.append("data/scenarios/chop.toml", &scenario);
    game.command("test chop").assert().success();
    assert!(game.fails("frames clever", 1).contains("did you mean `cleaver`?"));
}

#[test]
fn completions_list_the_commands_and_their_options() {
    let output = Game::with_demo_files(&[]).command("completions bash").output().unwrap();
    let script = String::from_utf8(output.stdout).unwrap();
    assert!(script.contains("frames") && script.contains("--replay"));
}
