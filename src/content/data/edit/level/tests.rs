//! Tests of editing levels that extend others, in every encoding, and while their files change.

use super::*;
use crate::sim::tests::lab::{DEMO, Game};

const ROOM: &str = "data/levels/room.toml";
const BASE: &str = "data/levels/_base.toml";
const BASE_TEXT: &str = "model = 'room.gltf'
player = { position = [0, 0, 1] } # é
fighters = [{ character = 'foe' }]
";

fn game(room: &str) -> Game {
    let game = Game::new("");
    game.write(BASE, BASE_TEXT);
    game.write(ROOM, room);
    game
}

fn sheet(game: &Game) -> LevelSheet {
    LevelSheet::open(&game.files(), "room").unwrap()
}

fn labelled(sheet: &LevelSheet, label: &str) -> LevelEntry {
    sheet.entries.iter().find(|entry| entry.label() == label).expect(label).clone()
}

fn moved(sheet: &LevelSheet, label: &str) -> LevelEdit {
    let mut entry = labelled(sheet, label);
    entry.set_numbers("position", [2.5, 0.0, 1.0]);
    LevelEdit::Change(entry)
}

fn save(game: &Game, edits: impl FnOnce(&LevelSheet) -> Vec<LevelEdit>) -> EditHistory {
    let (mut history, sheet) = (EditHistory::default(), sheet(game));
    history.save_level(&game.files(), &sheet, &edits(&sheet)).unwrap().unwrap();
    history
}

fn copy_of(sheet: &LevelSheet, label: &str) -> LevelEdit {
    let mut copy = [labelled(sheet, label).duplicate()];
    sheet.assign_paths(&mut copy);
    LevelEdit::Add(copy[0].clone())
}

#[test]
fn each_edit_goes_to_the_file_that_holds_it_and_one_undo_restores_them_all() {
    let own = "extends = '_base'\nplayer.yaw = 90\n[[triggers]]\nwhen.reach.area = [1, 1]\n";
    let game = game(own);
    let mut history = save(&game, |sheet| {
        vec![
            moved(sheet, "player"),
            moved(sheet, "trigger 1: area"),
            copy_of(sheet, "fighter 1: foe"),
        ]
    });
    let base = BASE_TEXT.replace("[0,", "[2.5,").replace("}]", "}, { character = \"foe\" }]");
    assert_eq!(game.read(BASE), base);
    assert_eq!(game.read(ROOM), format!("{own}when.reach.position = [2.5, 0, 1]\n"));
    history.undo(&game.files()).unwrap();
    assert_eq!([game.read(BASE), game.read(ROOM)], [BASE_TEXT, own]);
}

#[test]
fn an_overridden_entry_is_edited_without_touching_the_shared_file() {
    let game = game("extends = '_base'\nplayer.yaw = 90\n");
    for label in ["player", "fighter 1: foe"] {
        assert_eq!(sheet(&game).inherited_from(&labelled(&sheet(&game), label)), Some(BASE));
        save(&game, |sheet| vec![LevelEdit::Override(labelled(sheet, label).path)]);
        assert_eq!(sheet(&game).inherited_from(&labelled(&sheet(&game), label)), None);
        save(&game, |sheet| vec![moved(sheet, label)]);
    }
    save(&game, |sheet| vec![LevelEdit::Remove(labelled(sheet, "fighter 1: foe").path)]);
    assert_eq!(game.read(BASE), BASE_TEXT);
    let own = "extends = '_base'\nplayer.yaw = 90\nplayer.position = [2.5, 0, 1]\nfighters = []\n";
    assert_eq!(game.read(ROOM), own);
}

#[test]
fn inherited_pieces_are_edited_where_they_are_and_new_ones_go_to_the_level() {
    let game = game("extends = '_base'\n\n[[pieces]]\nramp = [1, 1, 1]\n");
    game.write(
        BASE,
        format!("{BASE_TEXT}pieces = [{{ box = [1, 1, 1] }}, {{ stairs = [1, 1, 1] }}]"),
    );
    let (before, content) = (sheet(&game), game.load());
    let pieces = &content.level(content.start).pieces[1..];
    let paths =
        pieces.iter().map(|piece| before.path_of(&piece.origin.file, "pieces", piece.origin.index));
    let labels: Vec<_> = paths.map(|path| before.entry(&path.unwrap()).unwrap().label()).collect();
    assert_eq!(labels, ["piece 1: box", "piece 2: stairs", "piece 3: ramp"]);

    save(&game, |sheet| {
        let removed = LevelEdit::Remove(labelled(sheet, "piece 1: box").path);
        vec![removed, moved(sheet, "piece 3: ramp"), copy_of(sheet, "piece 2: stairs")]
    });
    assert_eq!(game.read(BASE), format!("{BASE_TEXT}pieces = [{{ stairs = [1, 1, 1] }}]"));
    let own =
        "[[pieces]]\nramp = [1, 1, 1]\nposition = [2.5, 0, 1]\n\n[[pieces]]\nstairs = [1, 1, 1]\n";
    assert_eq!(game.read(ROOM), format!("extends = '_base'\n\n{own}"));
}

#[test]
fn what_a_level_unsets_is_not_shown_and_is_never_edited_in_the_shared_file() {
    let own = "extends = '_base'\nunset = ['pieces', 'fighters', 'player.position']\n";
    let game = game(&format!("{own}pieces = [{{ ramp = [1, 1, 1] }}]\n"));
    let base = format!("{BASE_TEXT}pieces = [{{ box = [1, 1, 1] }}]");
    game.write(BASE, &base);
    let before = sheet(&game);
    let labels: Vec<_> = before.entries.iter().map(LevelEntry::label).collect();
    assert_eq!(labels, ["player", "piece 1: ramp"]);
    assert_eq!(before.path_of(ROOM, "pieces", 0), Some(before.entries[1].path.clone()));

    let mut foe = [LevelEntry::new(EntryKind::Fighter, "fighters", None, "character = 'foe'")];
    before.assign_paths(&mut foe);
    let added = LevelEdit::Add(foe[0].clone());
    save(&game, |sheet| vec![moved(sheet, "player"), moved(sheet, "piece 1: ramp"), added]);
    assert_eq!(game.read(BASE), base);
    let lab = game.start();
    assert_eq!((lab.position(0).x, lab.sim.fighters().iter().count()), (2.5, 2));
}

#[test]
fn edits_of_inherited_entries_leave_no_problem_behind() {
    let game = game("extends = '_base'\nunset = ['markers.b.yaw', 'fighters']\nplayer.yaw = 90\n");
    game.write(BASE, "model = 'room.gltf'\nplayer.marker = 'a'\nfighters = []\n[markers]\na = {}\nb = { yaw = 5 }");
    save(&game, |sheet| {
        vec![moved(sheet, "player"), LevelEdit::Remove(labelled(sheet, "marker b").path)]
    });
    assert_eq!(game.try_load(Default::default()).problems, []);
    assert!(game.read(ROOM).contains("unset = ['fighters']"), "{}", game.read(ROOM));
}

#[test]
fn a_level_keeps_its_encoding_and_is_known_to_have_loaded() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let game = game("");
        game.write(ROOM, encode(BASE_TEXT));
        let old_content = game.load();
        save(&game, |sheet| vec![copy_of(sheet, "player")]);
        let added = format!("{BASE_TEXT}\n[[other_players]]\nposition = [0, 0, 1]\n");
        assert_eq!(*game.files().read(ROOM).unwrap(), encode(&added));
        assert!(
            sheet(&game).is_loaded_in(&game.load()) && !sheet(&game).is_loaded_in(&old_content)
        );
    }
}

#[test]
fn nothing_is_written_if_any_file_of_the_edit_has_changed() {
    let game = game("extends = '_base'\nother_players = [{}]");
    let (stale, theirs) = (sheet(&game), format!("{BASE_TEXT}# theirs"));
    game.write(BASE, &theirs);
    let edits = [moved(&stale, "other player 1"), moved(&stale, "player")];
    let error = EditHistory::default().save_level(&game.files(), &stale, &edits).unwrap_err();
    assert!(error.contains("changed elsewhere") && !stale.is_current(&game.files()), "{error}");
    assert_eq!(
        [game.read(BASE), game.read(ROOM)],
        [&theirs, "extends = '_base'\nother_players = [{}]"]
    );
}

#[test]
fn copies_get_free_names() {
    let game = game("extends = '_base'\n[markers]\nexit = {}\nexit_2 = {}");
    let sheet = sheet(&game);
    let mut copies = ["marker exit", "marker exit_2"].map(|label| labelled(&sheet, label));
    sheet.assign_paths(&mut copies);
    assert_eq!(copies.map(|copy| copy.label()), ["marker exit_3", "marker exit_4"]);
}

#[test]
fn a_new_level_loads_and_replaces_nothing() {
    let game = game(BASE_TEXT);
    LevelSheet::create(&game.files(), "crypt").unwrap();
    let content = game.load();
    content.find("level", &content.levels, "crypt").unwrap();
    for name in ["ROOM", "", "../game", "_hidden", "a b"] {
        assert!(LevelSheet::create(&game.files(), name).is_err(), "{name}");
    }
}

#[test]
fn everything_in_the_demos_levels_can_be_moved_copied_and_deleted() {
    for (level, _) in DEMO.levels.iter() {
        let sheet = LevelSheet::open(&Files::Demo, DEMO.name(level)).unwrap();
        assert!(sheet.is_loaded_in(&DEMO));
        let mut copies: Vec<_> = sheet.entries.iter().map(LevelEntry::duplicate).collect();
        sheet.assign_paths(&mut copies);
        let moves = sheet.entries.iter().map(|entry| moved(&sheet, &entry.label()));
        let removals = sheet.entries.iter().filter_map(LevelEntry::removal_path);
        let edits: [Vec<_>; 3] = [
            moves.collect(),
            copies.into_iter().map(LevelEdit::Add).collect(),
            removals.map(LevelEdit::Remove).collect(),
        ];
        for edits in edits.iter().filter(|edits| !edits.is_empty()) {
            assert!(!sheet.changes(edits).unwrap().is_empty(), "{}", DEMO.name(level));
        }
    }
}
