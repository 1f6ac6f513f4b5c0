//! What `check` says of language files.

use super::load_and_check;
use super::tests::{ROOM, assert_reports};
use crate::content::Files;
use crate::sim::tests::lab::Game;

const FILE: &str = "data/languages/xx.toml";

fn game_with_prompt() -> Game {
    let game = Game::new("");
    let steps = "[[steps]]\nprompt = 'Press {jump} to leap over the wall'";
    game.write(ROOM, format!("model = 'room.gltf'\nplayer = {{}}\n{steps}"));
    game
}

fn translate(game: &Game, lines: &str) {
    game.write(FILE, format!("title = 'X'\n[text]\n{lines}"));
}

#[test]
fn a_translation_keeps_the_placeholders_of_its_source() {
    let game = game_with_prompt();
    let prompt = "'Press {jump} to leap over the wall'";
    for (line, message) in [
        ("'Wave {}' = 'Welle'".into(), "lacks `{}`"),
        ("'Wave {}' = 'Welle { }'".into(), "has `{}`, not `{ }`"),
        ("Quit = 'Ende {}'".into(), "has no `{}`"),
        (format!("{prompt} = '{{springen}}'"), "has `{jump}`, not `{springen}`"),
        (format!("{prompt} = '{{jump}} {{'"), "never closed"),
    ] {
        translate(&game, &line);
        assert_reports(&game, &[("languages/xx.toml:3", message)]);
        assert!(load_and_check(&game.files()).content.is_none());
    }
    translate(&game, &format!("{prompt} = '{{ jump }}, {{jump}}!'\n'Wave {{}}' = ''"));
    assert_reports(&game, &[]);
}

#[test]
fn a_key_that_is_no_text_of_the_game_gets_the_closest_that_is_lacking() {
    let game = game_with_prompt();
    translate(&game, "Setings = 'a'\n'Press {jump} to leap over a gap' = '{jump}'\nZebra = 'c'");
    assert_reports(
        &game,
        &[
            ("languages/xx.toml:3", "did you mean `Settings`?"),
            ("languages/xx.toml:4", "did you mean `Press {jump} to leap over the wall`?"),
            ("languages/xx.toml:5", "correct it or delete it"),
        ],
    );
}

#[test]
fn a_language_needs_a_title_and_a_name_of_its_own() {
    let game = game_with_prompt();
    game.write(FILE, "title = ' '");
    game.write("data/languages/Original.toml", "title = 'X'");
    assert_reports(
        &game,
        &[("languages/Original.toml:1", "rename this file"), ("languages/xx.toml:1", "is empty")],
    );
}

#[test]
fn lacking_texts_are_counted_and_a_language_inherits_from_another() {
    let game = game_with_prompt();
    // A language needs neither of the last two.
    translate(&game, "Quit = 'a'\nYes = ''\n'+{}' = '{}+'\n'F5##key' = 'f'");
    game.write("data/languages/xy.toml", "extends = 'xx'\ntext.No = 'b'\ntext.Quit = ''");
    let checked = load_and_check(&game.files());
    let done = checked.languages.iter().map(|language| language.texts - language.missing);
    assert_eq!((done.collect::<Vec<_>>(), checked.problems.len()), (vec![1, 2], 0));
}

#[test]
fn neither_a_language_nor_its_font_changes_the_hash_that_replays_hold() {
    let game = game_with_prompt();
    let font = |name| Files::Demo.read(&format!("assets/fonts/{name}.ttf")).unwrap();
    game.write("assets/shared.ttf", font("body"));
    game.write("data/interface.toml", "fonts.body = 'shared.ttf'");
    let before = game.load().hash();
    game.write("assets/own.ttf", font("heading"));
    game.write(FILE, "title = 'X'\nfonts = ['own.ttf', 'shared.ttf']\ntext.Quit = 'a'");
    assert_eq!(game.load().hash(), before);
}

#[cfg(feature = "client")]
#[test]
fn each_language_is_checked_against_its_own_fonts() {
    // egui's monospace font has box-drawing characters, and its proportional one has none.
    let font = egui::FontDefinitions::default().font_data["Hack"].font.as_ref().as_ref().to_vec();
    let game = game_with_prompt();
    game.write("assets/mono.ttf", font);
    game.write(FILE, "title = '╬'\ntext.Quit = '╬ 終'");
    game.write("data/languages/xy.toml", "extends = 'xx'\nfonts = 'mono.ttf'");
    assert_reports(
        &game,
        &[
            ("languages/xx.toml:1", "`╬`, so boxes are drawn instead; add a font"),
            ("languages/xx.toml:2", "has `╬`, `終`, so"),
            ("languages/xx.toml:2", "has `終`, so"),
        ],
    );
}

#[test]
fn the_demo_is_translated_in_full() {
    let languages = load_and_check(&Files::Demo).languages;
    let missing: Vec<_> =
        languages.iter().map(|language| (&*language.name, language.missing)).collect();
    assert_eq!(missing, [("de", 0)], "run `quillon language de`, and translate what it adds");
}
