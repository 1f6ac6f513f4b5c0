//! `quillon play`: opens the game in a window.

use super::run::Run;
use crate::app::{self, Live};
use crate::content::Files;

#[derive(Default, PartialEq, clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    run: Run,
}

pub fn run(files: &Files, Arguments { run }: Arguments) -> Result<(), String> {
    let mut journal = run.journal()?;
    let mut live = Live::open(files, Box::new(move |content| run.start(content)))?;
    let played = app::run(&mut live, &mut |sim| journal.tick(sim));
    // The recording is kept even if the window failed.
    let fought = live.play.filter(|play| play.bout.sim.tick() > 0);
    played.and(fought.map_or(Ok(()), |play| journal.close(&play.bout)))
}
