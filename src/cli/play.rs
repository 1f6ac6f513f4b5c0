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
}

pub fn run(files: &Files, Arguments { run }: Arguments) -> Result<(), String> {
    run.outputs(files).check()?;
    app::play_in_window(files, run.start_options(), Extensions::default(), run.open_recorder()?)
}
