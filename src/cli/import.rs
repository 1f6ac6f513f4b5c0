//! `quillon import`: turns a glTF file into a character of the game.

use std::path::PathBuf;

use super::print;
use crate::content::Files;
use crate::import::{ImportRequest, import};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .glb, .gltf, .fbx or .vrm file, anywhere on disk
    file: PathBuf,
    /// What the game will call the character
    #[arg(long, value_parser = parse_name)]
    name: String,
    /// More files to take clips from
    #[arg(long, value_name = "FILE", num_args = 1..)]
    clips: Vec<PathBuf>,
    /// Also let the model and its clips read files in this folder; this may be repeated
    #[arg(long, value_name = "DIR")]
    allow_folder: Vec<PathBuf>,
    /// How tall to make it [default: as it is, if that is a likely size]
    #[arg(long, value_name = "METRES", value_parser = parse_height)]
    height: Option<f32>,
    /// One of the game's weapons to start with [default: its own attacks, then the player's blade]
    #[arg(long, value_name = "NAME")]
    weapon: Option<String>,
    /// Print what was read, written, guessed and missing as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Arguments { file, name, clips, allow_folder, height, weapon, json } = arguments;
    let no_game = "there is no game here; make one with `quillon new DIR`, then pass --game DIR";
    let request =
        ImportRequest { file, name, clips, allowed_folders: allow_folder, height, weapon };
    let report = import(files.folder().ok_or(no_game)?, &request)?;
    if json {
        print(serde_json::json!(report));
        return Ok(());
    }
    let lists = [
        ("Read", report.read),
        ("Guessed", report.guessed),
        ("Missing", report.missing),
        ("Licence", report.licence),
        ("Wrote", report.written),
    ];
    for (heading, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        print(format_args!("{heading}\n  {}", lines.join("\n  ")));
    }
    print(format_args!("Play it with `quillon --player {}`.", request.name));
    Ok(())
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    (text.starts_with(char::is_alphanumeric) && text.chars().all(is_plain))
        .then(|| text.into())
        .ok_or("use letters, digits, _ and -, and start with a letter or a digit")
}

fn parse_height(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|height| (0.1..=100.0).contains(height))
        .ok_or("give a number from 0.1 to 100")
}
