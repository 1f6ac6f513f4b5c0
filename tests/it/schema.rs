//! `quillon schema`, and the editor configuration that a new game gets.

use crate::game::Game;

#[test]
fn a_new_game_points_editors_at_the_schemas_that_the_command_prints() {
    let game = Game::starter();
    let config: toml::Table = game.read(".taplo.toml").parse().unwrap();
    let rules = config["rule"].as_array().unwrap();
    let rule = rules.iter().find(|rule| rule["include"][0].as_str() == Some("data/weapons/*.toml"));
    let written = game.read(rule.unwrap()["schema"]["path"].as_str().unwrap());
    game.command("schema weapon").assert().success().stdout(written.clone());

    let schema: serde_json::Value = serde_json::from_str(&written).unwrap();
    assert_eq!(
        schema["properties"]["spread"]["properties"]["speed_per_degree"]["description"],
        "The speed, in metres a second, that adds one degree. Default: 0.762."
    );
}

#[test]
fn writing_updates_the_schemas_and_keeps_the_users_editor_config() {
    let game = Game::with_demo_files(&["data/game.toml"]);
    game.command("schema --write").assert().success();
    let schema = game.read("schemas/level.json");
    assert!(game.read(".taplo.toml").contains("schemas/level.json"));

    std::fs::write(game.path("schemas/level.json"), "{}").unwrap();
    std::fs::write(game.path(".taplo.toml"), "[formatting]").unwrap();
    let output = game.command("schema --write").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("schemas/level.json"));
    assert_eq!(game.read("schemas/level.json"), schema);
    assert_eq!(game.read(".taplo.toml"), "[formatting]");
}

#[test]
fn it_needs_a_known_kind_or_a_game_to_write_to() {
    let nowhere = Game::with_demo_files(&[]);
    assert!(nowhere.fails("schema wepon", 2).contains("weapon"));
    assert!(nowhere.fails("schema", 2).contains("--write"));
    assert!(nowhere.fails("schema --write", 1).contains("no game here"));
}
