//! The counters, statuses and items with `keep = "profile"`, which outlast every run.

use std::path::PathBuf;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

use super::save_file::{SaveData, SaveFile};
use crate::session::Session;
use crate::sim::{SavedParty, Sim};

/// The least time between two writes. A counter with a rate changes on every tick.
const WRITE_INTERVAL_SECONDS: f32 = 2.0;

#[derive(Default)]
pub struct Kept {
    latest: SavedProfile,
    file: SaveFile<SavedProfile>,
    /// What the fight had when it was last looked at. Only its changes are stored, so a fight undoes
    /// nothing that another running copy has stored.
    seen: Option<SavedParty>,
    seconds_until_write: f32,
}

/// A misspelt key is refused, since the next write would drop what it holds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SavedProfile {
    /// [`SaveFile`] reads and writes it.
    #[serde(skip_serializing, deserialize_with = "ignore")]
    format: (),
    kept: SavedParty,
}

fn ignore<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    IgnoredAny::deserialize(deserializer).map(drop)
}

impl SaveData for SavedProfile {
    const FORMAT: u32 = 1;

    fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        theirs.kept.apply_changes(&base.kept, &ours.kept);
        theirs
    }
}

impl Kept {
    pub fn open(path: PathBuf, messages: &mut Vec<String>) -> Self {
        let (file, latest) = SaveFile::open(path, messages);
        Self { latest, file, ..Self::default() }
    }

    /// Gives the latest profile to a fight that has not yet run a tick.
    pub fn give_to(&mut self, session: &mut Session) -> Result<(), String> {
        session.start_with_profile(&self.latest.kept)?;
        self.seen = Some(session.sim.profile());
        Ok(())
    }

    /// Takes in what has changed in the fight that was last given the profile.
    pub fn follow(&mut self, sim: &Sim) {
        let now = sim.profile();
        if let Some(seen) = &mut self.seen {
            self.latest.kept.apply_changes(seen, &now);
            *seen = now;
        }
    }

    /// Call it on every frame. It writes any change, unless it has only just written one.
    pub fn save_when_due(&mut self, seconds: f32, messages: &mut Vec<String>) {
        self.seconds_until_write = (self.seconds_until_write - seconds).max(0.0);
        if self.seconds_until_write == 0.0 && self.file.is_changed(&self.latest) {
            self.file.synchronise(&mut self.latest, messages);
            self.seconds_until_write = WRITE_INTERVAL_SECONDS;
        }
    }

    /// Writes any change at once, and reads those of other running copies.
    pub fn synchronise(&mut self, messages: &mut Vec<String>) {
        self.file.synchronise(&mut self.latest, messages);
        self.file.refresh(&mut self.latest, messages);
    }
}
