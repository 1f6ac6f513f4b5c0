//! `quillon import`: turns a model into a character, a weapon, a shield or a piece of the game.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use glam::Vec3;

use super::print;
use crate::content::Files;
use crate::import::gear::{GearOptions, WeaponClass};
use crate::import::naming::default_name;
use crate::import::{AssetKind, BodyPlan, ImportRequest, Trial, import};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .glb, .gltf, .fbx or .vrm file, or a folder of kit pieces, anywhere on disk
    file: PathBuf,
    /// What to make of it [default: a character, unless it is a weapon, a shield or a folder]
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<AssetKind>,
    /// What the game will call it [default: the name of the file]
    #[arg(long, value_parser = parse_name)]
    name: Option<String>,
    /// More files to take clips from
    #[arg(long, value_name = "FILE", num_args = 1..)]
    clips: Vec<PathBuf>,
    /// Also let the model and its clips read files in this folder; this may be repeated
    #[arg(long, value_name = "DIR")]
    allow_folder: Vec<PathBuf>,
    /// How tall to make it [default: as it is, if that is a likely size]
    #[arg(long, value_name = "METRES", value_parser = number_in(0.1..=100.0))]
    height: Option<f32>,
    /// A character's kind of body [default: guessed from its rig and its clips]
    #[arg(long, value_name = "KIND")]
    body: Option<BodyPlan>,
    /// One of the game's weapons, for a character to start with or a weapon to take its moves from
    #[arg(long, value_name = "NAME")]
    weapon: Option<String>,
    /// Print what was read, written, guessed and missing, and the licence, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gear: GearArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Weapons, shields and pieces")]
struct GearArguments {
    /// Import only this node of the file, with its children
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// The character that is to hold it [default: the player]
    #[arg(long = "for", value_name = "CHARACTER")]
    holder: Option<String>,
    /// The kind of weapon, which sets its size, its grip and its style
    #[arg(long)]
    class: Option<WeaponClass>,
    /// How long to make a weapon, or the longer side of a shield
    #[arg(long, value_name = "METRES", value_parser = number_in(0.1..=20.0))]
    length: Option<f32>,
    /// Where a weapon's tip, a shield's face or a piece's top points in the file, such as y or -z
    #[arg(long, allow_hyphen_values = true, value_parser = parse_axis)]
    axis: Option<Vec3>,
    /// Hold a weapon by its other end, or a shield by its other side
    #[arg(long)]
    flip: bool,
    /// Turn a weapon about its length, or a shield about its middle
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = number_in(-360.0..=360.0))]
    roll: Option<f32>,
    /// Where a weapon is held, from 0 at its butt to 0.9
    #[arg(long, value_name = "FRACTION", value_parser = number_in(0.0..=0.9))]
    grip: Option<f32>,
    /// The metres in one unit of a piece or a kit
    #[arg(long, value_name = "N", conflicts_with = "height", value_parser = number_in(0.00001..=100_000.0))]
    scale: Option<f32>,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Arguments { file, kind, name, clips, allow_folder, height, body, weapon, json, gear } =
        arguments;
    let GearArguments { node, holder, class, length, axis, flip, roll, grip, scale } = gear;
    let no_game = "there is no game here; make one with `quillon new DIR`, then pass --game DIR";
    let request = ImportRequest {
        name: name.unwrap_or_else(|| default_name(&file)),
        file,
        kind,
        guesses_pieces: false,
        clips,
        allowed_folders: allow_folder,
        height,
        body,
        weapon,
        gear: GearOptions { node, holder, class, length, axis, flip, roll, grip, scale },
    };
    let report = import(files.folder().ok_or(no_game)?, &request)
        .map_err(|error| error.lines().map(printable).collect::<Vec<_>>().join("\n"))?;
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
        let lines: Vec<String> = lines.iter().map(|line| printable(line)).collect();
        print(format_args!("{heading}\n  {}", lines.join("\n  ")));
    }
    print(format_args!("Play it with `{}`.", printable(&play_command(files, report.trial))));
    Ok(())
}

/// The names of nodes and files come from a download, and a terminal would obey control characters.
fn printable(line: &str) -> String {
    line.replace(char::is_control, " ")
}

fn play_command(files: &Files, Trial { level, player }: Trial) -> String {
    let elsewhere = files.folder().filter(|folder| *folder != std::path::Path::new("."));
    let game = elsewhere.map(|folder| folder.display().to_string());
    let mut command = "quillon".to_owned();
    for (option, value) in [("--game", game), ("--level", level), ("--player", player)] {
        let Some(value) = value else { continue };
        let quote = if value.contains(' ') { "\"" } else { "" };
        command += &format!(" {option} {quote}{value}{quote}");
    }
    command
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    (text.starts_with(char::is_alphanumeric) && text.chars().all(is_plain))
        .then(|| text.into())
        .ok_or("use letters, digits, _ and -, and start with a letter or a digit")
}

fn number_in(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

fn parse_axis(text: &str) -> Result<Vec3, &'static str> {
    let (sign, letter) = match text.strip_prefix('-') {
        Some(letter) => (-1.0, letter),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    let index = ["x", "y", "z"].iter().position(|axis| axis.eq_ignore_ascii_case(letter));
    index.map(|index| Vec3::AXES[index] * sign).ok_or("give x, y, z, -x, -y or -z")
}
