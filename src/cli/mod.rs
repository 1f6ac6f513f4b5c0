//! The command line, with one file for each subcommand.

#[cfg(feature = "client")]
mod capture;
pub mod check;
mod crash;
mod frames;
mod fx;
mod import;
mod model;
mod new;
mod pack;
#[cfg(feature = "client")]
pub mod play;
pub mod run;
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
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::content::{AssetCache, Content, Files, Loaded, Names, Problem};

/// With `--json`, standard output is exactly one value, even after a failure.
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
    /// Render a fight to a picture, a GIF or a sound file
    #[cfg(feature = "client")]
    Capture(capture::Arguments),
    /// Put the game and this program in one folder, to hand to someone
    #[cfg(feature = "client")]
    Pack(pack::Arguments),
    /// Turn a glTF file into a character of the game
    Import(import::Arguments),
    /// List a model's joints, clips and size, or draw it
    Model(model::Arguments),
    /// Play an effect script, and trace or draw it
    Fx(fx::Arguments),
    /// Print the JSON Schema of a kind of data file, or set up editors with them all
    Schema(schema::Arguments),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let logged = Targets::new().with_target("quillon", LevelFilter::INFO);
    let format = tracing_subscriber::fmt::layer()
        .without_time()
        .with_target(false)
        .with_writer(std::io::stderr);
    tracing_subscriber::registry().with(format).with(logged).try_init().ok();
    crash::trace_panics();
    let outcome = crash::catch(&mut (), |()| None, |()| dispatch(arguments));
    match outcome {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            writeln!(std::io::stderr(), "error: {error}").ok();
            fail_in_json(&error);
            ExitCode::FAILURE
        }
        Err(panic) => {
            fail_in_json("a fault in the program; standard error says where its report is");
            std::panic::resume_unwind(panic)
        }
    }
}

fn fail_in_json(error: &str) {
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
    let files = || game_files(arguments.game.clone());
    match arguments.command {
        #[cfg(feature = "client")]
        None => play::run(&files()?, arguments.play),
        #[cfg(not(feature = "client"))]
        None => bad_usage("this build has no window; give a command"),
        #[cfg(feature = "client")]
        Some(Command::Play(own)) => play::run(&files()?, own),
        Some(Command::New(own)) => new::run(own),
        Some(Command::Check(own)) => check::run(&files()?, own),
        Some(Command::Test(own)) => test::run(&files()?, own),
        Some(Command::Frames(own)) => frames::run(&files()?, own),
        Some(Command::Sim(own)) => sim::run(&files()?, own),
        #[cfg(feature = "client")]
        Some(Command::Capture(own)) => capture::run(&files()?, own),
        #[cfg(feature = "client")]
        Some(Command::Pack(own)) => pack::run(&files()?, own),
        Some(Command::Import(own)) => import::run(&files()?, own),
        Some(Command::Model(own)) => model::run(&files().unwrap_or(Files::Demo), own),
        Some(Command::Fx(own)) => fx::run(&files()?, own),
        Some(Command::Schema(own)) => schema::run(files, own),
        Some(Command::Completions { shell }) => {
            // Written straight to a closed pipe, it would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "quillon", &mut script);
            print(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}

fn bad_usage(message: &str) -> ! {
    Arguments::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
}

pub fn game_files(game: Option<PathBuf>) -> Result<Files, String> {
    let has_game = |files: &Files| {
        files.list("data").iter().any(|name| name.eq_ignore_ascii_case("game.toml"))
    };
    let Some(folder) = game.or_else(pack::packed_game) else {
        return Ok(Some(Files::Folder(".".into())).filter(has_game).unwrap_or(Files::Demo));
    };
    let files = Files::Folder(folder.clone());
    match files.list("data").is_empty() {
        true => Err(format!("`{}` is not a game: it has no data/game.toml", folder.display())),
        false => Ok(files),
    }
}

pub fn load_afresh(files: &Files) -> Loaded {
    Content::load(files, Names::default(), &mut AssetCache::default())
}

fn load(files: &Files) -> Result<Arc<Content>, String> {
    let Loaded { content, problems } = load_afresh(files);
    Problem::report(&problems);
    content.map(Arc::new).ok_or_else(|| check::refusal(&problems))
}

/// Unlike `println!`, it does not panic when the reader has closed the pipe.
fn print(text: impl Display) {
    HAS_PRINTED.store(true, Ordering::Relaxed);
    writeln!(std::io::stdout(), "{text}").ok();
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".png").then(|| text.into()).ok_or("its name must end in .png")
}

/// A picture's width and height.
#[derive(Clone, Copy, Debug)]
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
