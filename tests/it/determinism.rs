//! Fights on frozen content must end with the recorded state hashes, so that any drift is noticed.

use std::path::Path;

use crate::frozen::{frozen_game, frozen_game_with};

const PINNED: &str = "tests/state_hashes.txt";
/// The folder of `tests/frozen` that has each fight's game, and the fight's options.
const FIGHTS: [(&str, &str); 6] = [
    ("2", "--level duel --bot --seed 1"),
    ("2", "--level siege --bot --seed 2"),
    ("2", "--level vault --bot --seed 3 --ticks 3000"),
    ("2", "--level vault --checkpoint porch --bot --ticks 1500"),
    ("2", "--level melee --bot --ticks 900"),
    // Its script uses trigonometry, powers and seeded chance.
    ("3", "--level crypt --bot --seed 4 --ticks 1800"),
];

/// Each line of the file has a fight's options, a colon, and how the fight ends.
#[test]
fn pinned_fights_end_as_they_did() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pinned = std::fs::read_to_string(root.join(PINNED)).unwrap();
    let play = |(folder, options)| {
        let end = frozen_game_with(folder).json(&format!("sim {options}"));
        let [outcome, hash] = ["outcome", "state_hash"].map(|key| end[key].as_str().unwrap());
        format!("{options}: {outcome} after {} ticks; state {hash}\n", end["ticks"])
    };
    let actual = FIGHTS.map(play).concat();
    if std::env::var_os("QUILLON_BLESS").is_some() {
        return std::fs::write(root.join(PINNED), actual).unwrap();
    }
    assert!(
        actual == pinned,
        "These fights have changed, so players' replays will differ. If you intend that, run this \
         test with QUILLON_BLESS=1, and say so in CHANGELOG.md.\nPinned:\n{pinned}Now:\n{actual}"
    );
}

#[test]
fn playback_reports_whether_it_matches_and_where_it_diverges() {
    let game = frozen_game();
    let recorded = game.json("sim --bot --ticks 400 --record duel.json");
    let played = game.json("sim --replay duel.json");
    assert_eq!(played["state_hash"], recorded["state_hash"]);
    let expected = serde_json::json!({ "hashes": 7, "matched_until": 400, "differs_at": null });
    assert_eq!(played["replay"], expected);

    game.edit("data/weapons/longsword.toml", "amount = ", "amount = 1");
    let differs_at = game.json("sim --replay duel.json")["replay"]["differs_at"].as_u64().unwrap();
    let warning = game.fails("sim --replay duel.json", 0);
    assert!(
        warning.contains(&format!("differs from the replay at tick {differs_at},")),
        "{warning}"
    );
}

#[test]
fn a_replay_of_format_1_is_upgraded_by_recording_it_again() {
    let game = frozen_game();
    game.copy_in(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1/replay.json"),
        "old.json",
    );
    let old = game.json("sim --replay old.json --record new.json");
    let new = game.json("sim --replay new.json");
    assert_eq!((&old["replay"]["hashes"], &old["state_hash"]), (&0.into(), &new["state_hash"]));
    assert_eq!(new["replay"]["matched_until"], old["ticks"]);
}
