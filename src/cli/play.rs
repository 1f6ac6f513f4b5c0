//! `quillon play`: opens the game in a window.

use super::run::RunOptions;
use crate::app;
use crate::content::Files;
use crate::sim::Extensions;

#[derive(Default, PartialEq, clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    run: RunOptions,
    /// One of data/languages/, or `original`, for this run only [default: the player's setting]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

pub fn run(files: &Files, Arguments { run, language }: Arguments) -> Result<(), String> {
    run.outputs(files).check()?;
    app::play_in_window(
        files,
        run.start_options(),
        language,
        Extensions::default(),
        run.open_recorder()?,
    )
}
