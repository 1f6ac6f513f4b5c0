//! `quillon pack`: copies a game and a runtime into one folder, ready to distribute.

mod contents;
mod runtime;
mod web;
mod windows;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{load, print};
use crate::content::files::outputs::{is_taken, output_folder};
use crate::content::files::{write_error, write_new};
use crate::content::{Content, Files};
use crate::session::launch::PACKED_GAME_FOLDER;
use runtime::{Runtime, Target};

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
    /// The platform to pack for [default: this one]
    #[arg(long, value_name = "PLATFORM")]
    target: Option<Target>,
    /// Quillon as built for that platform [default: the one from `scripts/runtime`, or this program]
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
    /// For the web: keep the debugger, and let visitors edit the data files in the page
    #[arg(long)]
    debugger: bool,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Arguments { folder, name, target, runtime, debugger } = arguments;
    let target = target.unwrap_or(Target::DEFAULT);
    if debugger && target != Target::Web {
        return Err("only a page can keep the debugger; add --target web".into());
    }
    if name.is_some() && target == Target::Web {
        return Err(
            "a page is always index.html, and shows the game's title; leave out --name".into()
        );
    }
    let runtime = Runtime::find(target, runtime)?;
    let content = load(files)?;
    let name = program_name(name.as_ref().unwrap_or(&content.title));
    let program = match target {
        Target::Native => name,
        Target::Windows => name + ".exe",
        Target::Web => web::PAGE_FILE.into(),
    };
    if is_taken(&folder) {
        return Err(format!("`{}` is already there; name a new folder", folder.display()));
    }
    let real_folder = output_folder(&folder)?;
    // `create_dir` fails on an existing folder, so only a new one can be removed below.
    let parents = real_folder.parent().map_or(Ok(()), fs::create_dir_all);
    parents
        .and_then(|()| fs::create_dir(&real_folder))
        .map_err(|error| write_error(&folder, error))?;
    let write_runtime = |game: &Files| {
        let path = real_folder.join(&program);
        match target {
            Target::Native => {
                _ = fs::copy(&runtime.path, &path).map_err(|error| write_error(&path, error))?
            }
            Target::Windows => windows::write(&path, &runtime.path, &content)?,
            Target::Web => return web::write(&real_folder, &runtime.path, game, debugger),
        }
        Ok(vec![program.clone()])
    };
    // A partial pack is removed, so that it is not mistaken for a complete one.
    let listing = write_pack(&real_folder, target, files, &content, write_runtime)
        .inspect_err(|_| drop(fs::remove_dir_all(&real_folder)))?;
    print(format_args!("Shipped\n  {}", listing.join("\n  ")));
    let (title, program) = (&content.title, folder.join(program));
    print(match target {
        Target::Web => format!(
            "Packed {title} for browsers. Upload the whole folder to any HTTPS host. To try it here, \
            run `python3 -m http.server` in `{}`, and open http://localhost:8000.",
            folder.display()
        ),
        _ => format!(
            "Packed {title} for {}. Hand over the whole folder; `{}` plays it.",
            runtime.platform,
            program.display()
        ),
    });
    Ok(())
}

/// `write_runtime` is given the shipped game. Both return a line that describes each file written.
fn write_pack(
    folder: &Path,
    target: Target,
    files: &Files,
    content: &Content,
    write_runtime: impl FnOnce(&Files) -> Result<Vec<String>, String>,
) -> Result<Vec<String>, String> {
    let game_folder = folder.join(PACKED_GAME_FOLDER);
    let game = contents::write(files, content, &game_folder)?;
    let runtime = write_runtime(&Files::Folder(game_folder.clone()))?;
    // A page holds the game in its archives. Only the notices stay as files, for people to read.
    if target == Target::Web {
        fs::remove_dir_all(&game_folder).map_err(|error| write_error(&game_folder, error))?;
        for notice in &game.notices {
            let path = game_folder.join(notice);
            write_new(&path, &files.read(notice)?).map_err(|error| write_error(&path, error))?;
        }
    }
    let prefix = if target == Target::Web { "" } else { &format!("{PACKED_GAME_FOLDER}/") };
    let mut listing = Vec::from_iter(game.listing.iter().map(|line| format!("{prefix}{line}")));
    listing.extend(write_notices(folder, &game.licences)?);
    listing.extend(runtime);
    Ok(listing)
}

/// Writes the credits of the models and the licences of the runtime, and returns their listing.
fn write_notices(
    folder: &Path,
    licences: &BTreeMap<String, Vec<String>>,
) -> Result<Vec<String>, String> {
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        write_new(&path, text.as_bytes()).map_err(|error| write_error(&path, error))
    };
    let mut listing = Vec::new();
    if !licences.is_empty() {
        let entry = |(path, lines): (&String, &Vec<String>)| {
            format!("{PACKED_GAME_FOLDER}/{path}\n  {}\n", lines.join("\n  "))
        };
        let entries: Vec<String> = licences.iter().map(entry).collect();
        let text = format!("These models state their authors and terms.\n\n{}", entries.join("\n"));
        write(CREDITS_FILE, &text)?;
        listing.push(format!("{CREDITS_FILE} (the copyright notices of the models)"));
    }
    write(NOTICES_FILE, NOTICES)?;
    listing.push(NOTICES_FILE.into());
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
