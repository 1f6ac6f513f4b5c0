//! Crash reports. A panic writes a report, and a replay of the fight that led to it.

use std::any::Any;
use std::backtrace::Backtrace;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use crate::content::files::write_new;
use crate::content::{is_panic_caught, panic_message};
use crate::session::{Replay, Session};

/// The backtrace of the latest panic. Only a panic hook can capture it, before the stack unwinds.
static LAST_BACKTRACE: Mutex<Option<String>> = Mutex::new(None);

type Panic = Box<dyn Any + Send>;

/// The payload of a panic whose report has been written. It holds the report's folder.
pub struct ReportedPanic(pub PathBuf);

/// Only the `quillon` program calls this. A library must not replace its user's panic hook.
pub fn install_panic_hook() {
    let previous_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if is_panic_caught() {
            return;
        }
        if let Ok(mut trace) = LAST_BACKTRACE.lock() {
            *trace = Some(format!("{panic}\n\n{}", Backtrace::force_capture()));
        }
        previous_hook(panic);
    }));
}

/// Runs `work` on `subject`. If it panics, this writes a report with a replay of the subject's
/// fight, and returns the panic to pass to [`resume_unwind`].
pub fn catch<S, T>(
    subject: &mut S,
    fight: impl FnOnce(&S) -> Option<&Session>,
    work: impl FnOnce(&mut S) -> T,
) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(|| work(subject))).map_err(|panic| {
        if panic.is::<ReportedPanic>() {
            return panic;
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let reported = ReportedPanic(std::env::temp_dir().join(format!("quillon-crash-{now}")));
        let folder = reported.0.display();
        let report_status = match write_report(&reported.0, &panic, fight(subject)) {
            Ok(()) => format!("A report is in `{folder}`"),
            Err(error) => format!("No report could be written to `{folder}`: {error}"),
        };
        writeln!(
            io::stderr(),
            "error: the program stopped with an internal error. {report_status}"
        )
        .ok();
        Box::new(reported)
    })
}

/// Like [`catch`], but resumes the panic after writing the report.
pub fn guard<T>(session: &mut Session, work: impl FnOnce(&mut Session) -> T) -> T {
    catch(session, |session| Some(session), work).unwrap_or_else(|panic| resume_unwind(panic))
}

fn write_report(folder: &Path, panic: &Panic, fight: Option<&Session>) -> io::Result<()> {
    std::fs::create_dir(folder)?;
    let trace = LAST_BACKTRACE.lock().ok().and_then(|mut trace| trace.take());
    let mut report = format!("{}\n", super::BUILD_MARKER.trim_matches(['<', '>']));
    report += &format!("Command: {:?}\n", std::env::args_os().collect::<Vec<_>>());
    if let Some(Session { sim, .. }) = fight {
        report += &format!("Game: {}, at tick {}\n", sim.content().title, sim.tick());
        report += "To see it again, run the same game with `--replay replay.json`.\n";
    }
    report += &format!("\n{}\n", trace.as_deref().unwrap_or(panic_message(&**panic)));
    write_new(&folder.join("report.txt"), report.as_bytes())?;
    let write_replay =
        |session| write_new(&folder.join("replay.json"), Replay::of(session).to_json().as_bytes());
    fight.map_or(Ok(()), write_replay)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::InputSource;
    use crate::sim::tests::lab::DEMO;
    use crate::sim::{Command, EventKind, Extension, Extensions, Setup, Sim};

    #[derive(Clone)]
    struct PanicsOnThirdHit(usize);

    impl Extension for PanicsOnThirdHit {
        fn run(&mut self, sim: &Sim, _: &mut Vec<Command>) {
            let events = sim.report().events.iter();
            self.0 += events.filter(|event| matches!(event.kind, EventKind::Hit(_))).count();
            assert!(self.0 < 3, "it broke");
        }

        fn copy(&self) -> Box<dyn Extension> {
            Box::new(self.clone())
        }

        fn encode(&self) -> Vec<u8> {
            self.0.to_le_bytes().into()
        }
    }

    /// Returns the final state hash, the report and the replay.
    fn crash(setup: Setup, source: InputSource) -> (u64, String, String) {
        let mut session = Session::new(DEMO.clone(), setup, source).unwrap();
        let mut extensions = Extensions::default();
        extensions.add(Box::new(PanicsOnThirdHit(0)));
        session.sim.extend(&extensions);
        let fight = |session: &mut Session| (0..3000).for_each(|_| session.step([]));
        let panic = catch(&mut session, |_| None, |session| guard(session, fight)).unwrap_err();
        let ReportedPanic(folder) = *panic.downcast().unwrap();
        let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
        let result = (session.sim.state_hash(), read("report.txt"), read("replay.json"));
        std::fs::remove_dir_all(folder).unwrap();
        result
    }

    #[test]
    fn a_panic_leaves_a_report_and_a_replay_that_panics_on_the_same_tick() {
        let (state, report, replay) = crash(Setup::of(DEMO.start), InputSource::Bot);
        let (setup, inputs) = Replay::parse(&replay).unwrap().resolve(&DEMO).unwrap();
        let tick = format!("at tick {}\n", inputs[0].len());
        assert!(report.contains("it broke") && report.contains(&tick), "{report}");
        assert_eq!(
            crash(setup, InputSource::Replay(inputs[0].as_slice().into())),
            (state, report, replay)
        );
    }
}
