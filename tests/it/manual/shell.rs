//! Runs the `sh` blocks.

use super::page::{Block, in_repository};
use super::{BlockKind, assert_no_failures, blocks_of, tools};
use crate::game::Game;

/// The largest value that a run is given for `--at` and `--ticks`.
const MAX_TICKS: u32 = 2;
/// Files that the manual expects the reader to have, and the demo's files to use instead.
const SUBSTITUTE_FILES: [(&str, &str); 4] = [
    ("~/Downloads/Knight.glb", "assets/models/revenant.glb"),
    ("~/Downloads/mace.glb", "assets/models/mace.glb"),
    ("~/Downloads/shield.glb", "assets/models/tower_shield.glb"),
    ("~/Downloads/dungeon", "assets/props"),
];
/// Commands that a build with no window lacks.
pub const CLIENT_COMMANDS: [&str; 2] = ["capture", "pack"];

/// Each command's variables and words, without comments.
pub fn commands(text: &str) -> Vec<Vec<String>> {
    let text = text.replace("\\\n", " ");
    let commands = text.lines().flat_map(|line| line.split("&&"));
    let words = commands.map(|command| {
        let words = command.split_whitespace().take_while(|word| !word.starts_with('#'));
        words.map(String::from).collect::<Vec<_>>()
    });
    words.filter(|words| !words.is_empty()).collect()
}

/// Splits the `NAME=value` words from the command that follows them.
pub fn split_variables(words: &[String]) -> (Vec<(&str, &str)>, Vec<&str>) {
    let variables: Vec<_> = words.iter().map_while(|word| word.split_once('=')).collect();
    let command = words[variables.len()..].iter().map(String::as_str).collect();
    (variables, command)
}

/// The same command with no window, few ticks and small images. `None` if this build lacks the
/// command.
fn quick_arguments(arguments: &[&str]) -> Option<Vec<String>> {
    let (name, options) = match arguments {
        [flag @ ("--help" | "--version")] => (*flag, &[][..]),
        ["play", options @ ..] => ("sim", options),
        [name, options @ ..] if !name.starts_with('-') => (*name, options),
        options => ("sim", options),
    };
    let draws = options.contains(&"--out");
    if cfg!(not(feature = "client")) && (draws || CLIENT_COMMANDS.contains(&name)) {
        return None;
    }
    let mut words = vec![name.to_owned()];
    for &word in options {
        let substitute = SUBSTITUTE_FILES.iter().find(|(theirs, _)| *theirs == word);
        words.push(match (words.last().unwrap().as_str(), word.parse::<u32>(), substitute) {
            ("--at" | "--ticks", Ok(ticks), _) => ticks.min(MAX_TICKS).to_string(),
            ("--size", ..) if is_size(word) => "64x36".into(),
            (.., Some((_, ours))) => in_repository(ours).to_str().unwrap().into(),
            _ => word.into(),
        });
    }
    if ["sim", "capture"].contains(&name) && !options.contains(&"--ticks") {
        words.extend(["--ticks".into(), if draws { 1 } else { MAX_TICKS }.to_string()]);
    }
    if draws && !options.contains(&"--size") {
        words.extend(["--size".into(), "64x36".into()]);
    }
    Some(words)
}

fn is_size(word: &str) -> bool {
    word.split_once('x').is_some_and(|(w, h)| [w, h].iter().all(|side| side.parse::<u16>().is_ok()))
}

/// A reader who follows one page, starting in a copy of the demo.
#[derive(Default)]
struct PageReader {
    home: Option<Game>,
    folder: String,
}

impl PageReader {
    fn run(&mut self, words: &[String]) -> Result<(), String> {
        let (variables, command) = split_variables(words);
        tools::check_variables(&variables)?;
        let (arguments, game) = match command[..] {
            ["cd", subfolder] => {
                self.folder += &format!("{subfolder}/");
                let is_there = self.home.get_or_insert_with(Game::demo).path(&self.folder).is_dir();
                return is_there.then_some(()).ok_or("there is no such folder".into());
            }
            ["quillon", ref arguments @ ..] => {
                (arguments, self.home.get_or_insert_with(Game::demo))
            }
            _ => return tools::check(&command).unwrap_or(Err("no test knows this program".into())),
        };
        let Some(arguments) = quick_arguments(arguments) else { return Ok(()) };
        let mut program = game.command("");
        program.current_dir(game.path(&self.folder)).envs(variables).args(arguments);
        let output = program.output().unwrap();
        output.status.success().then_some(()).ok_or(String::from_utf8_lossy(&output.stderr).into())
    }
}

fn follow(page: &[Block]) -> Vec<String> {
    let (mut reader, mut failures) = (PageReader::default(), Vec::new());
    for block in page {
        for words in commands(&block.text) {
            let failure = reader.run(&words).err();
            failures.extend(
                failure.map(|failure| format!("{block}: `{}`: {failure}", words.join(" "))),
            );
        }
    }
    failures
}

#[test]
fn every_command_in_a_block_works() {
    let blocks = blocks_of(BlockKind::Shell);
    std::thread::scope(|scope| {
        let pages = blocks.chunk_by(|one, next| one.page == next.page);
        let readers: Vec<_> = pages.map(|page| scope.spawn(move || follow(page))).collect();
        assert_no_failures(readers.into_iter().flat_map(|reader| reader.join().unwrap()));
    });
}
