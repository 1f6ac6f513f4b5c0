//! Writes a fight's event log and its replay to files.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use crate::content::files::{write_atomically, write_error};
use crate::session::{Replay, Session};
use crate::sim::Sim;

/// The default recorder writes nothing.
#[derive(Default)]
pub struct Recorder {
    replay_path: Option<PathBuf>,
    event_log: Option<EventLog>,
    /// An error in writing the event log. It is reported on closing, so that the fight can finish.
    failure: Option<String>,
}

struct EventLog {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Recorder {
    /// Creates the event log at once. The replay is written by [`Self::close`].
    pub fn open(
        replay_path: Option<PathBuf>,
        events_path: Option<PathBuf>,
    ) -> Result<Self, String> {
        let create = |path: PathBuf| match File::create(&path) {
            Ok(file) => Ok(EventLog { path, file: BufWriter::new(file) }),
            Err(error) => Err(write_error(&path, error)),
        };
        Ok(Self { replay_path, event_log: events_path.map(create).transpose()?, failure: None })
    }

    /// Writes and flushes the tick's events, so that another program can follow a game as it runs.
    pub fn tick(&mut self, sim: &Sim) {
        self.write_events(sim, None);
    }

    /// As [`Self::tick`], for a log that several scenarios share.
    pub fn tick_of_scenario(&mut self, sim: &Sim, name: &str) {
        self.write_events(sim, Some(name));
    }

    fn write_events(&mut self, sim: &Sim, scenario: Option<&str>) {
        let Some(EventLog { path, file }) = &mut self.event_log else { return };
        let mut lines = sim.report().events.iter().map(|event| {
            let mut line = event.to_json(sim.tick(), sim.content());
            if let Some(name) = scenario {
                line["scenario"] = name.into();
            }
            line
        });
        if let Err(error) =
            lines.try_for_each(|line| writeln!(file, "{line}")).and_then(|()| file.flush())
        {
            self.failure = Some(write_error(path, error));
            self.event_log = None;
        }
    }

    pub fn close(self, session: &Session) -> Result<(), String> {
        if let Some(path) = &self.replay_path {
            write_atomically(path, Replay::of(session).to_json().as_bytes())
                .map_err(|error| write_error(path, error))?;
        }
        self.close_event_log()
    }

    pub fn close_event_log(self) -> Result<(), String> {
        self.failure.map_or(Ok(()), Err)
    }
}
