//! Tests of editing files in every layout and encoding, and files that were changed externally.

use super::splice::set;
use super::toml_file::PathSegment;
use super::{EditHistory, EditableNumber, MoveSheet};
use crate::content::Files;
use crate::sim::tests::lab::{DEMO, Game};

const STICK: &str = "data/weapons/stick.toml";
const CUT: &str =
    "[moves.cut] # é č\nclip = 'still'\ncost = 5\ntimeline = [{ from = 3, strike = true }]\n";

fn sheet(game: &Game) -> MoveSheet {
    MoveSheet::open(&game.files(), "hero", Some("stick"), "cut").unwrap()
}

fn named(numbers: &[EditableNumber], label: &str, value: f64) -> [EditableNumber; 1] {
    [numbers.iter().find(|number| number.label == label).unwrap().with_value(value)]
}

fn set_cost(history: &mut EditHistory, game: &Game, cost: f64) -> Result<Option<String>, String> {
    let sheet = sheet(game);
    history.save(&game.files(), &sheet, &named(&sheet.numbers, "cost", cost))
}

#[test]
fn a_number_is_put_into_any_layout_and_nothing_else_moves() {
    let cases = [
        ("m.a", "[m]\r\na   =  1_0.50 # why\nb=2", "[m]\r\na   =  7 # why\nb=2"),
        ("m.a", "[m]\r\n  b = 2 # why\r\n\r\n[n]", "[m]\r\n  b = 2 # why\r\n  a = 7\r\n\r\n[n]"),
        ("m.a", "[m]\n# why\ntimeline = [\n]", "[m]\na = 7\n# why\ntimeline = [\n]"),
        ("m.a", "[m] # why\n[m.aim]\nb = 1", "[m] # why\na = 7\n[m.aim]\nb = 1"),
        ("m.a", "m.b = 1\nn = 2\nm.c = 3", "m.b = 1\nn = 2\nm.c = 3\nm.a = 7"),
        ("m.a", "m = {}", "m = { a = 7 }"),
        ("m.a", "m = true", "m = { a = 7 }"),
        ("m.s.a", "m = { s.b = 1, c = 2 }", "m = { s.b = 1, s.a = 7, c = 2 }"),
        ("t.0.from", "t = [{ to = 9 }]", "t = [{ from = 7, to = 9 }]"),
        ("t.0.to", "t = [{ from = 2, b = 1 }]", "t = [{ from = 2, to = 7, b = 1 }]"),
        ("t.1.to", "[[t]]\n[[t]]\nb = 1\n", "[[t]]\n[[t]]\nto = 7\nb = 1\n"),
    ];
    let keys = |path: &str| -> Vec<PathSegment> {
        path.split('.').map(|key| key.parse().map_or(key.into(), PathSegment::Index)).collect()
    };
    for (path, before, after) in cases {
        assert_eq!(set(before, &keys(path), 7.0).as_deref(), Some(after));
    }
    assert_eq!(set("a = 1", &keys("a"), 0.1 + 0.2).unwrap(), "a = 0.3");
    assert_eq!(set("a = 'text'", &keys("a"), 7.0), None);
    assert_eq!(set("a = 1", &keys("a"), f64::NAN), None);
}

#[test]
fn a_file_keeps_its_encoding_and_line_endings() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let game = Game::new("");
    for encode in encodings {
        game.write(STICK, encode(CUT));
        set_cost(&mut EditHistory::default(), &game, 12.5).unwrap();
        assert_eq!(*game.files().read(STICK).unwrap(), encode(&CUT.replace("= 5", "= 12.5")));
    }
}

/// In UTF-16, one byte of `č` is 0x0D, the same as a carriage return.
#[test]
fn line_endings_are_not_guessed_from_the_bytes_of_a_utf16_file() {
    let game = Game::new("");
    for newline in ["\n", "\r\n"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let encode = |text: &str| -> Vec<u8> {
                let text = format!("\u{FEFF}{}", text.replace('\n', newline));
                text.encode_utf16().flat_map(to_bytes).collect()
            };
            game.write(STICK, encode(CUT));
            let sheet = sheet(&game);
            let speed = named(&sheet.numbers, "speed", 2.0);
            EditHistory::default().save(&game.files(), &sheet, &speed).unwrap();
            let expected = encode(&CUT.replace("timeline", "speed = 2\ntimeline"));
            assert_eq!(*game.files().read(STICK).unwrap(), expected);
        }
    }
}

#[test]
fn a_file_that_is_not_unicode_is_not_opened_for_editing() {
    let game = Game::new("");
    game.write(STICK, [CUT.as_bytes(), b"# \xE9p\xE9e"].concat());
    let error = MoveSheet::open(&game.files(), "hero", Some("stick"), "cut").err().unwrap();
    assert!(error.ends_with("line 5 is not Unicode text; save it as UTF-8"), "{error}");
}

#[test]
fn an_unset_number_shows_its_default_and_is_saved_to_the_file_that_unsets_it() {
    const BASE: &str = "data/weapons/_base.toml";
    let game = Game::new("unset = ['moves.cut.cost']").with("characters/hero", CUT);
    let base = format!("{}\n{CUT}", game.read(BASE));
    game.write(BASE, &base);
    let cost = || sheet(&game).numbers.iter().find(|number| number.label == "cost").unwrap().value;
    assert_eq!(cost(), 0.0);
    set_cost(&mut EditHistory::default(), &game, 7.0).unwrap();
    assert_eq!((cost(), game.read(BASE)), (7.0, base));
    game.load();

    let game = game.with("weapons/stick", "unset = 'moves.cut'");
    assert_eq!(sheet(&game).path(), "data/characters/hero.toml");
}

#[test]
fn each_number_is_saved_to_the_most_derived_file_that_sets_it() {
    const BASE: &str = "data/weapons/_base.toml";
    let game = Game::new("moves.cut.cost = 9").with("characters/hero", CUT);
    game.write(BASE, format!("{}\n{CUT}", game.read(BASE)));
    let (base, hero) = (game.read(BASE), game.read("data/characters/hero.toml"));
    let edits: [fn(&MoveSheet) -> [EditableNumber; 1]; 4] = [
        |sheet| named(&sheet.numbers, "cost", 1.0),
        |sheet| named(&sheet.numbers, "speed", 2.0),
        |sheet| named(&sheet.damage, "amount", 30.0),
        |sheet| named(&sheet.rows[0].numbers, "mult", 4.0),
    ];
    for edit in edits {
        EditHistory::default().save(&game.files(), &sheet(&game), &edit(&sheet(&game))).unwrap();
    }
    assert_eq!(game.read(STICK), "extends = '_base'\nmoves.cut.cost = 1\nmoves.cut.speed = 2");
    assert_eq!(game.read(BASE), base.replace("25", "30").replace("true", "{ mult = 4 }"));
    assert_eq!(game.read("data/characters/hero.toml"), hero);
    game.load();

    let game = Game::new("").with("characters/hero", CUT);
    assert_eq!(sheet(&game).path(), "data/characters/hero.toml");
}

#[test]
fn a_file_that_was_changed_elsewhere_is_never_overwritten() {
    let (game, mut history) = (Game::new(CUT), EditHistory::default());
    let (first, files) = (game.read(STICK), game.files());
    set_cost(&mut history, &game, 6.0).unwrap();
    history.undo(&files).unwrap();
    assert_eq!(game.read(STICK), first);
    history.redo(&files).unwrap();

    let (stale, external_edit) = (sheet(&game), first.replace("= 5", "= 6") + "# mine");
    game.write(STICK, game.read(STICK) + "# mine");
    let saved = history.save(&files, &stale, &named(&stale.numbers, "cost", 7.0));
    for error in [saved, history.undo(&files).map(Some)] {
        assert!(error.unwrap_err().contains("changed elsewhere"));
        assert_eq!(game.read(STICK), external_edit);
    }
    assert!(!history.can_undo());
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (game, mut history) = (Game::new(CUT), EditHistory::default());
    let (link, real) = (game.0.path().join(STICK), game.0.path().join("real.toml"));
    std::fs::rename(&link, &real).and_then(|()| symlink(&real, &link)).unwrap();
    let allow = |mode| std::fs::set_permissions(&real, PermissionsExt::from_mode(mode)).unwrap();
    allow(0o600);
    set_cost(&mut history, &game, 6.0).unwrap();
    assert!(link.is_symlink() && game.read("real.toml").contains("cost = 6"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    allow(0o400);
    assert!(history.undo(&game.files()).unwrap_err().contains("read-only"));
    assert!(history.can_undo() && game.read("real.toml").contains("cost = 6"));
}

#[test]
fn files_that_extend_each_other_are_not_opened() {
    let game = Game::new(CUT);
    game.write("data/weapons/_base.toml", "extends = 'stick'");
    let error = MoveSheet::open(&game.files(), "hero", Some("stick"), "cut").err().unwrap();
    assert_eq!(error, format!("`extends` forms a cycle at `{STICK}`; remove one"));
}

#[test]
fn every_move_of_the_demo_can_be_edited_but_not_saved() {
    let mut checked = std::collections::BTreeSet::new();
    for (id, character) in DEMO.characters.iter() {
        for moveset in character.movesets() {
            let weapon = moveset.weapon.map(|weapon| DEMO.name(weapon));
            let names = moveset.moves.iter().map(|(move_name, _)| DEMO.name(move_name));
            for move_name in names.filter(|&move_name| checked.insert(move_name)) {
                let sheet =
                    MoveSheet::open(&Files::Demo, DEMO.name(id), weapon, move_name).unwrap();
                let ends = sheet.rows.iter().flat_map(|line| line.end.iter().chain([&line.start]));
                let edits = [
                    ends.map(|end| end.with_value(77.0)).collect(),
                    named(&sheet.numbers, "speed", 77.0).to_vec(),
                ];
                for numbers in
                    edits.iter().filter(|numbers: &&Vec<EditableNumber>| !numbers.is_empty())
                {
                    let saved = EditHistory::default().save(&Files::Demo, &sheet, numbers);
                    assert_eq!(saved, Err(EditHistory::BUILT_IN.into()), "{move_name}");
                }
            }
        }
    }
}

#[test]
fn the_numbers_of_actions_are_labelled_and_keep_their_range() {
    let entry = "{ at = 2, add = { stamina = -5 }, do = [{ knock_back = -3 }, { heal = 0.5 }] }";
    let sheet = sheet(&Game::new(&format!("[moves.cut]\nclip = 'still'\ntimeline = [{entry}]")));
    let numbers = &sheet.rows[0].numbers;
    let labels: Vec<&str> = numbers.iter().map(|number| &*number.label).collect();
    assert_eq!(labels, ["add.stamina", "do.1.knock_back", "do.2.heal"]);
    assert!(numbers.iter().all(|number| number.range().contains(&number.value)));
}
