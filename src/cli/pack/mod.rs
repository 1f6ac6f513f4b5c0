//! `quillon pack`: copies a game and this program into one folder, ready to distribute.

mod contents;

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use super::{load, print};
use crate::content::files::outputs::{is_taken, output_folder};
use crate::content::files::{write_error, write_new};
use crate::content::{Content, Files};
use crate::session::launch::PACKED_GAME_FOLDER;

const CREDITS_FILE: &str = "CREDITS.txt";
const NOTICES_FILE: &str = "NOTICES.txt";
const NOTICES: &str = include_str!("../../../NOTICES.txt");
const MAX_NAME_LENGTH: usize = 48;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make. It must not be there yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to call the program [default: the game's title]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
}

pub fn run(files: &Files, Arguments { folder, name }: Arguments) -> Result<(), String> {
    let content = load(files)?;
    let program = program_name(name.as_ref().unwrap_or(&content.title)) + EXE_SUFFIX;
    if is_taken(&folder) {
        return Err(format!("`{}` is already there; name a new folder", folder.display()));
    }
    let real_folder = output_folder(&folder)?;
    // `create_dir` fails on an existing folder, so only a new one can be removed below.
    let parents = real_folder.parent().map_or(Ok(()), fs::create_dir_all);
    parents
        .and_then(|()| fs::create_dir(&real_folder))
        .map_err(|error| write_error(&folder, error))?;
    // A partial pack is removed, so that it is not mistaken for a complete one.
    let listing = write_pack(&real_folder, &program, files, &content)
        .inspect_err(|_| drop(fs::remove_dir_all(&real_folder)))?;
    print(format_args!("Shipped\n  {}", listing.join("\n  ")));
    print(format_args!(
        "Packed {} for {OS} on {ARCH}. Hand over the whole folder; `{}` plays it.",
        content.title,
        folder.join(program).display()
    ));
    Ok(())
}

/// Returns a line that describes each file written.
fn write_pack(
    folder: &Path,
    program: &str,
    files: &Files,
    content: &Content,
) -> Result<Vec<String>, String> {
    let game = contents::write(files, content, &folder.join(PACKED_GAME_FOLDER))?;
    let notices = folder.join(NOTICES_FILE);
    write_new(&notices, NOTICES.as_bytes()).map_err(|error| write_error(&notices, error))?;
    let copy = folder.join(program);
    let copied = std::env::current_exe().and_then(|running| fs::copy(running, &copy));
    copied.map_err(|error| write_error(&copy, error))?;
    let mut listing: Vec<String> =
        game.listing.iter().map(|line| format!("{PACKED_GAME_FOLDER}/{line}")).collect();
    if !game.licences.is_empty() {
        let entry = |(path, lines): (&String, &Vec<String>)| {
            format!("{PACKED_GAME_FOLDER}/{path}\n  {}\n", lines.join("\n  "))
        };
        let entries: Vec<String> = game.licences.iter().map(entry).collect();
        let text = format!("These models state their authors and terms.\n\n{}", entries.join("\n"));
        let credits = folder.join(CREDITS_FILE);
        write_new(&credits, text.as_bytes()).map_err(|error| write_error(&credits, error))?;
        listing.push(format!("{CREDITS_FILE} (the copyright notices of the models)"));
    }
    listing.extend([NOTICES_FILE.to_owned(), program.to_owned()]);
    Ok(listing)
}

/// Makes a file name that is valid on every system, and that needs no quotes in a shell.
fn program_name(title: &str) -> String {
    let title: String =
        title.chars().filter(|c| !"'’".contains(*c)).take(MAX_NAME_LENGTH).collect();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    // Windows reserves these names for devices.
    match stem.as_str() {
        _ if name.is_empty() => "game".into(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => name + "-game",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_plain_name() {
        let titles = ["Warden's Épée: II", "../..", "剣", "COM1", "packed_game", "2048"];
        let names = ["Wardens-Épée-II", "game", "剣", "COM1-game", "packed-game", "2048"];
        assert_eq!(titles.map(program_name), names);
    }
}
