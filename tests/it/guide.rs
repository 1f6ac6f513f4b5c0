//! Follows the tutorials in `docs/guide.md` and `docs/first-level.md`, reading each step from the
//! page.

use std::path::Path;

use serde_json::Value;

use crate::game::Game;

const GUIDE: &str = include_str!("../../docs/guide.md");
const FIRST_LEVEL: &str = include_str!("../../docs/first-level.md");

/// Runs each `sh` block, and writes each other block to the file that its first line names.
/// Returns the folder that it worked in, and the last command's report.
fn follow(guide: &str) -> (Game, Value) {
    let mut report = Value::Null;
    let (home, mut folder) = (Game::with_demo_files(&[]), String::new());
    for block in guide.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language != "sh" {
            let (verb, file) = text.lines().next().unwrap().split_once(": ").unwrap();
            let file = format!("{folder}/{file}");
            assert_eq!(home.path(&file).exists(), verb == "# Add to", "{verb} {file}");
            home.append(&file, text);
            continue;
        }
        for line in text.lines() {
            match line.split_once(' ').unwrap() {
                ("cd", subfolder) => folder = subfolder.into(),
                ("quillon", arguments) => report = run(&home, &folder, arguments),
                _ => panic!("cannot run `{line}`"),
            }
        }
    }
    (home, report)
}

fn follow_first_game(guide: &str) {
    assert!(follow(guide).0.path("my-game/data/scenarios/quake.toml").exists());
}

fn run(home: &Game, folder: &str, arguments: &str) -> Value {
    let mut command = home.command(arguments);
    command.current_dir(home.path(folder));
    let name = arguments.split(' ').next().unwrap();
    match name {
        "capture" if cfg!(not(feature = "client")) => return Value::Null,
        "capture" => command.args(["--size", "64x36"]),
        "check" | "sim" => command.arg("--json"),
        _ => &mut command,
    };
    let output = command.assert().success().get_output().clone();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    match name {
        "check" => assert_eq!(report["problems"], Value::Array(Vec::new())),
        "sim" => assert!(report["player"]["hits_dealt"].as_u64() > Some(2), "{report}"),
        _ => {}
    }
    report
}

#[test]
fn the_guide_works_as_it_is_written() {
    follow_first_game(GUIDE);
}

#[test]
fn the_bot_wins_the_first_level_as_the_manual_writes_it() {
    let (_, report) = follow(FIRST_LEVEL);
    assert!(report["outcome"] == "won" && report["score"]["kills"] == 3, "{report}");
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn the_guide_works_with_a_third_party_model() {
    let (demo_model, corpus) =
        ("assets/models/revenant.glb", std::env::var("QUILLON_CORPUS").unwrap());
    assert!(GUIDE.contains(demo_model));
    follow_first_game(
        &GUIDE.replace(demo_model, Path::new(&corpus).join("models/Knight.glb").to_str().unwrap()),
    );
}
