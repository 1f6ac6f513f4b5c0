//! Problems that only show up while an effect plays. Each is reported once.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::content::Problem;
use crate::content::fx::FxEvent;

#[derive(Default)]
pub struct Warnings {
    /// Each one was logged when it was added.
    pub problems: Vec<Problem>,
    /// Set for effects that nobody sees, whose problems are not worth reporting.
    pub is_muted: bool,
    reported: HashSet<(u64, &'static str)>,
}

/// Decides which warnings count as repeats of each other.
pub enum WarningKey {
    /// A limit was reached. It is reported once for the script with this fingerprint.
    Limit { name: &'static str, fingerprint: u64 },
    /// Something that an event names is missing. It is reported once for that event.
    Missing(&'static str),
}

impl Warnings {
    /// Reports a problem at the event's line, unless it has been reported before.
    pub fn warn(&mut self, event: &FxEvent, key: WarningKey, message: impl FnOnce() -> String) {
        let line = event.warning_template.location.as_ref().map_or(0, |place| place.line);
        let key = match key {
            WarningKey::Limit { name, fingerprint } => (fingerprint, name),
            WarningKey::Missing(name) => {
                (xxh3_64_with_seed(event.warning_template.file.as_bytes(), line as u64), name)
            }
        };
        if !self.is_muted && self.reported.insert(key) {
            let warning = Problem { message: message(), ..event.warning_template.clone() };
            tracing::warn!("{warning}");
            self.problems.push(warning);
        }
    }
}
