//! Commands and options that the prose names between backticks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::page::Page;
use super::shell::{CLIENT_COMMANDS, commands, split_variables};
use super::{assert_no_failures, tools};
use crate::game::Game;

/// Each subcommand's options, as its `--help` lists them.
static OPTIONS: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
    let folder = Game::with_demo_files(&[]);
    let help = |name: &str| {
        let run = folder.command(name).arg("--help").assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    let overview = help("");
    let rows = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help");
    let options = |name| {
        let help = help(name);
        let rows = help.lines().filter(|row| row.trim_start().starts_with('-'));
        let options = rows.filter_map(|row| row.split_whitespace().find(|w| w.starts_with("--")));
        options.map(String::from).collect()
    };
    names.map(|name| (name.into(), options(name))).collect()
});

fn options_in<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let bare = words.iter().map(|word| word.trim_matches(['[', ']', ',', '.']));
    bare.filter(|word| word.starts_with("--")).collect()
}

fn check_among(known: &[&str], words: &[&str]) -> Result<(), String> {
    let unknown = options_in(words).into_iter().find(|option| !known.contains(option));
    unknown.map_or(Ok(()), |option| Err(format!("there is no option {option}")))
}

pub fn check_options(name: &str, words: &[&str]) -> Result<(), String> {
    let needs_client =
        name == "play" || CLIENT_COMMANDS.contains(&name) || words.contains(&"--out");
    if needs_client && cfg!(not(feature = "client")) {
        return Ok(());
    }
    let known = OPTIONS.get(name).ok_or(format!("there is no command {name}"))?;
    check_among(&known.iter().map(String::as_str).collect::<Vec<_>>(), words)
}

/// Checks options that are mentioned without a command.
fn check_options_of_any(words: &[&str]) -> Result<(), String> {
    if cfg!(not(feature = "client")) {
        return Ok(());
    }
    let known = OPTIONS.values().flatten().map(String::as_str);
    check_among(&known.chain(["--version"]).chain(tools::CARGO_SWITCHES).collect::<Vec<_>>(), words)
}

fn check(words: &[String]) -> Result<(), String> {
    let (variables, command) = split_variables(words);
    tools::check_variables(&variables)?;
    match command[..] {
        ["quillon", "--version"] | ["cargo" | "python" | "ruff" | "mypy"] => Ok(()),
        ["quillon", name, ref rest @ ..] if tools::is_placeholder(name) => {
            check_options_of_any(rest)
        }
        ["quillon", first, ..] if first.starts_with('-') => check_options("play", &command),
        ["quillon", name, ref rest @ ..] => check_options(name.trim_matches(['[', ']']), rest),
        [first, ..] if first.starts_with("--") => check_options_of_any(&command),
        _ => tools::check(&command).unwrap_or(Ok(())),
    }
}

#[test]
fn the_prose_names_only_real_commands_and_options() {
    let mut failures = Vec::new();
    for page in Page::all() {
        for span in page.spans() {
            let line = span.replace('\n', " ");
            // As in `source <(quillon completions bash)`.
            let inner =
                line.split_once("<(").map_or(&*line, |(_, rest)| rest.trim_end_matches(')'));
            let errors = commands(inner).into_iter().filter_map(|words| check(&words).err());
            failures.extend(errors.map(|failure| format!("{}: `{line}`: {failure}", page.name)));
        }
    }
    assert_no_failures(failures);
}

#[test]
fn the_table_of_commands_has_them_all() {
    let page = Page::open("docs/commands.md").prose.replace(['[', ']'], "");
    let missing = OPTIONS.keys().filter(|name| !page.contains(&format!("\n| `quillon {name} ")));
    assert_no_failures(missing.map(|name| format!("docs/commands.md has no row for {name}")));
}
