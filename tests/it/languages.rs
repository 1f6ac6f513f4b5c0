//! `quillon language`, and `--language`.

use crate::game::Game;

const FILE: &str = "data/languages/fr.toml";

#[test]
fn a_language_file_is_written_and_updated_without_losing_an_edit() {
    let game = Game::starter();
    game.command("language fr").assert().success();
    let progress = || game.json("check")["languages"][0].clone();
    let texts = progress()["texts"].as_u64().unwrap();
    assert!(texts > 100 && progress()["missing"] == texts);
    assert_eq!(game.read(FILE).matches(" = \"\"\n").count() as u64, texts);

    game.edit(FILE, "\"Quit\" = \"\"", "# Keep it short.\nQuit   =  'Quitter' # Not Sortir.");
    game.edit(FILE, "\"Yes\" = \"\"\n", "");
    game.write(FILE, &format!("\u{FEFF}{}", game.read(FILE).replace('\n', "\r\n")));
    game.write("data/interface.toml", "words.skip = \"Say \\\"on\\\"\\n\\\\ \\u007F\"");
    game.edit(FILE, "\"Skip\" = \"\"\r\n", "");
    let edited = game.read(FILE);
    game.command("language FR").assert().success();
    let updated = game.read(FILE);
    let added = updated.strip_prefix(&edited).unwrap();
    assert!(added.contains("\r\n\"Yes\" = \"\"\r\n") && added.contains("Say"), "{added}");
    assert_eq!(progress()["missing"], texts - 1);
    assert!(!game.json("check")["problems"].to_string().contains("no such text"));
    game.command("language fr").assert().success();
    assert_eq!(game.read(FILE), updated);
}

#[test]
fn texts_are_added_however_the_table_was_written() {
    let game = Game::starter();
    for table in ["", "text = { Quit = 'Quitter' }\n", "text.Quit = 'Quitter'\ncapitals = true"] {
        game.write(FILE, &format!("title = 'Français'\n{table}"));
        game.command("language fr").assert().success();
        let (report, file) = (game.json("check"), game.read(FILE));
        assert_eq!(report["problems"], serde_json::json!([]), "{file}");
        assert!(file.contains("\"Yes\" = \"\"") && file.contains("Quitter") != table.is_empty());
    }
}

#[test]
fn a_bad_name_or_a_broken_file_is_refused() {
    let game = Game::starter();
    for name in ["../fr", "_fr", "original"] {
        game.fails(&format!("language {name}"), 2);
    }
    game.write(FILE, "title = 'Français");
    assert!(game.fails("language fr", 1).contains("fr.toml:1"));
    assert_eq!(game.read(FILE), "title = 'Français");
    if cfg!(feature = "client") {
        game.write(FILE, "title = 'Français'");
        let error = game.fails("capture --language fx --out a.png", 1);
        assert!(error.contains("no language `fx`; choose from `original`, `fr`"), "{error}");
    }
}

#[test]
fn a_copy_of_the_demo_under_another_title_is_still_translated_in_full() {
    let game = Game::with_demo_files(&[]);
    game.command("new . --demo").assert().success();
    let report = game.json("check");
    assert_eq!(report["problems"], serde_json::json!([]));
    assert_eq!(report["languages"][0]["missing"], 0);
}
