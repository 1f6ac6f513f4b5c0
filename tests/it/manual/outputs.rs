//! Messages that the manual shows, made again by the program.

use super::{Kind, assert_none, blocks_of};
use crate::game::Game;

/// A slip to make in the starter game (the file, its text and the slip), and the command that finds it.
const CASES: [([&str; 3], &str); 2] = [
    (
        ["data/weapons/cleaver.toml", "clip = \"revenant_chop\"", "clip = \"revenant_cohp\""],
        "check",
    ),
    (["data/scenarios/light_cycle.toml", "\"primary\"", "\"secondary\""], "test light_cycle"),
];

#[test]
fn the_program_prints_what_the_manual_shows() {
    let printed = CASES.map(|([file, text, slip], command)| {
        let game = Game::starter();
        game.edit(file, text, slip);
        let output = game.command(command).assert().code(1).get_output().clone();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    });
    let (printed, blocks) = (printed.concat(), blocks_of(Kind::Output));
    let stale = blocks.iter().filter(|block| !printed.contains(&block.text));
    assert_none(stale.map(|block| format!("{block}: the program prints only\n{printed}")));
}
