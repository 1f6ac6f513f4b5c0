//! Checks that the program really prints the messages that the manual shows.

use super::{BlockKind, assert_no_failures, blocks_of};
use crate::game::Game;

/// A mistake to make in the starter game, and the command that reports it.
struct Mistake {
    file: &'static str,
    correct: &'static str,
    wrong: &'static str,
    command: &'static str,
}

const CASES: [Mistake; 2] = [
    Mistake {
        file: "data/weapons/cleaver.toml",
        correct: "clip = \"revenant_chop\"",
        wrong: "clip = \"revenant_cohp\"",
        command: "check",
    },
    Mistake {
        file: "data/scenarios/light_cycle.toml",
        correct: "\"primary\"",
        wrong: "\"secondary\"",
        command: "test light_cycle",
    },
];

#[test]
fn the_program_prints_what_the_manual_shows() {
    let printed = CASES.map(|Mistake { file, correct, wrong, command }| {
        let game = Game::starter();
        game.edit(file, correct, wrong);
        let output = game.command(command).assert().code(1).get_output().clone();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    });
    let (printed, blocks) = (printed.concat(), blocks_of(BlockKind::Output));
    let stale = blocks.iter().filter(|block| !printed.contains(&block.text));
    assert_no_failures(stale.map(|block| format!("{block}: the program prints only\n{printed}")));
}
