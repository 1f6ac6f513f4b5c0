//! `quillon play`: opens the game in a window.

use super::run::Run;
use super::{crash, pack};
use crate::app::{self, Folders, Live, Shell};
use crate::content::Files;
use crate::sim::Extensions;

#[derive(Default, PartialEq, clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    run: Run,
}

pub fn run(files: &Files, Arguments { run }: Arguments) -> Result<(), String> {
    open(files, run, Extensions::default())
}

pub fn open(files: &Files, run: Run, extensions: Extensions) -> Result<(), String> {
    run.outputs(files).check()?;
    let (mut journal, names_level) = (run.journal()?, run.level.is_some());
    let start = move |content| {
        let mut session = run.start(content)?;
        session.sim.extend(&extensions);
        Ok(session)
    };
    let live = Live::open(files, Box::new(start))?;
    let mut shell = Shell::new(live, names_level, Box::new(Folders::usual))?;
    shell.has_debugger = pack::packed_game().is_none();
    let play = |shell: &mut Shell| app::run(shell, &mut |sim| journal.tick(sim));
    let played = crash::catch(&mut shell, |shell| Some(&shell.live.play.as_ref()?.session), play);
    // Progress and the recording are kept even if the window failed.
    let fought = shell.close().filter(|session| session.sim.tick() > 0);
    let kept = fought.map_or(Ok(()), |session| journal.close(&session));
    played.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(kept)
}
