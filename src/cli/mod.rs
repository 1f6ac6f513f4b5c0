//! The command line, with one module for each subcommand.

#[cfg(feature = "client")]
mod capture;
mod check;
mod console;
mod frames;
mod fx;
mod host;
mod import;
mod language;
mod model;
mod new;
#[cfg(feature = "client")]
mod pack;
#[cfg(feature = "client")]
mod play;
mod run;
mod schema;
mod sim;
mod test;

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{CommandFactory, Parser, Subcommand};

use crate::content::{Content, Files, Loaded, Problem};
use crate::session::launch::{self, crash};

/// Ensures that with `--json`, standard output holds exactly one value, even after a failure.
static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

/// Runs 3D action games. With no command, it plays.
#[derive(Parser)]
#[command(name = "quillon", version)]
struct Arguments {
    /// The game's folder [default: this one if it has data/game.toml, or else the demo]
    #[arg(long, global = true, value_name = "DIR")]
    game: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "client")]
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Open the game in a window
    #[cfg(feature = "client")]
    Play(play::Arguments),
    /// Make a small playable game to start from
    New(new::Arguments),
    /// Load everything and report every problem
    Check(check::Arguments),
    /// Run the game's scenarios
    Test(test::Arguments),
    /// List the start-up, active time, recovery, reach and damage of a weapon's attacks
    Frames(frames::Arguments),
    /// Run a fight with no window
    Sim(sim::Arguments),
    /// Host a match for others to join, with no window
    Host(host::Arguments),
    /// Render a fight to an image, a GIF or a sound file
    #[cfg(feature = "client")]
    Capture(capture::Arguments),
    /// Put the game and a program that plays it in one folder, to hand to someone
    #[cfg(feature = "client")]
    Pack(pack::Arguments),
    /// Turn a model into a character, a weapon, a shield or a piece of the game
    Import(import::Arguments),
    /// List a model's joints, clips and size, or draw it
    Model(model::Arguments),
    /// Play an effect script, and trace or draw it
    Fx(fx::Arguments),
    /// Write a file of data/languages/ with every text to translate, or add those that it lacks
    Language(language::Arguments),
    /// Print the JSON Schema of a kind of data file, or set up editors with them all
    Schema(schema::Arguments),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    console::attach();
    let arguments = Arguments::try_parse().unwrap_or_else(|error| exit_with(&error));
    #[cfg(feature = "client")]
    let is_playing = matches!(arguments.command, None | Some(Command::Play(_)));
    #[cfg(not(feature = "client"))]
    let is_playing = false;
    launch::start_logging(std::io::stderr);
    crash::install_panic_hook();
    let outcome = crash::catch(&mut (), |()| None, |()| dispatch(arguments));
    match outcome {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            writeln!(std::io::stderr(), "error: {error}").ok();
            print_json_error(&error);
            console::show_failure(&error, is_playing);
            ExitCode::FAILURE
        }
        Err(panic) => {
            print_json_error("an internal error occurred; standard error says where its report is");
            if let Some(crash::ReportedPanic(folder)) = panic.downcast_ref() {
                let message = format!(
                    "the game stopped with an internal error. Look for its report in {}",
                    folder.display()
                );
                console::show_failure(&message, is_playing);
            }
            std::panic::resume_unwind(panic)
        }
    }
}

fn print_json_error(error: &str) {
    let wants_json = std::env::args_os().any(|argument| argument == "--json");
    if wants_json && !HAS_PRINTED.load(Ordering::Relaxed) {
        print(serde_json::json!({ "ok": false, "error": error }));
    }
}

fn dispatch(arguments: Arguments) -> Result<(), String> {
    #[cfg(feature = "client")]
    if arguments.command.is_some() && arguments.play != play::Arguments::default() {
        bad_usage("put the command first, and its options after it");
    }
    let files = || find_game(arguments.game.clone());
    match arguments.command {
        #[cfg(feature = "client")]
        None => play::run(&files()?, arguments.play),
        #[cfg(not(feature = "client"))]
        None => bad_usage("this build has no window; give a command"),
        #[cfg(feature = "client")]
        Some(Command::Play(options)) => play::run(&files()?, options),
        Some(Command::New(options)) => new::run(options),
        Some(Command::Check(options)) => check::run(&files()?, options),
        Some(Command::Test(options)) => test::run(&files()?, options),
        Some(Command::Frames(options)) => frames::run(&files()?, options),
        Some(Command::Sim(options)) => sim::run(&files()?, options),
        Some(Command::Host(options)) => host::run(&files()?, options),
        #[cfg(feature = "client")]
        Some(Command::Capture(options)) => capture::run(&files()?, options),
        #[cfg(feature = "client")]
        Some(Command::Pack(options)) => pack::run(&files()?, options),
        Some(Command::Import(options)) => import::run(&files()?, options),
        Some(Command::Model(options)) => model::run(&files().unwrap_or(Files::Demo), options),
        Some(Command::Fx(options)) => fx::run(&files()?, options),
        Some(Command::Language(options)) => language::run(&files()?, options),
        Some(Command::Schema(options)) => schema::run(files, options),
        Some(Command::Completions { shell }) => {
            // clap_complete would panic if it wrote directly to a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "quillon", &mut script);
            print(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}

fn bad_usage(message: &str) -> ! {
    exit_with(&Arguments::command().error(clap::error::ErrorKind::ArgumentConflict, message))
}

/// To clap, `--help` and `--version` are errors too.
fn exit_with(error: &clap::Error) -> ! {
    if error.use_stderr() {
        console::show_failure(&error.to_string(), false);
    }
    error.exit()
}

/// Uses `--game`, a packed game, the current folder or the demo, in that order.
fn find_game(folder: Option<PathBuf>) -> Result<Files, String> {
    let has_game = |files: &Files| {
        files.list("data").iter().any(|name| name.eq_ignore_ascii_case("game.toml"))
    };
    match folder.or_else(launch::packed_game) {
        Some(folder) => launch::open_game_folder(&folder),
        // Explorer runs a program in a zip file without unpacking the files beside it.
        None if console::is_packed_program() => Err(format!(
            "the folder `{}` is not beside this program; if the game came in a zip file, extract all of it first",
            launch::PACKED_GAME_FOLDER
        )),
        None => Ok(Some(Files::Folder(".".into())).filter(has_game).unwrap_or(Files::Demo)),
    }
}

/// Loads the game, and prints its problems.
fn load(files: &Files) -> Result<Arc<Content>, String> {
    let Loaded { content, problems } = launch::load_uncached(files);
    Problem::report(&problems);
    content.map(Arc::new).ok_or_else(|| launch::load_failure(&problems))
}

/// Formats a number with its noun, such as "1 file" or "2 files".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Unlike `println!`, it does not panic when the reader has closed the pipe.
fn print(text: impl Display) {
    HAS_PRINTED.store(true, Ordering::Relaxed);
    writeln!(std::io::stdout(), "{text}").ok();
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".png").then(|| text.into()).ok_or("its name must end in .png")
}

/// An image's width and height, in pixels.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
struct Size(pub [u32; 2]);

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.parse().ok().filter(|side| (1..=16384).contains(side));
        let sides = text
            .split_once(['x', 'X'])
            .and_then(|(width, height)| Some([side(width)?, side(height)?]));
        sides.map(Self).ok_or("write a size as 1280x720, with sides from 1 to 16384".into())
    }
}
