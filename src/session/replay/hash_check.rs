//! Hashes a fight's state as it is recorded, and compares the hashes as it is played back.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::Content;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::{Outcome, Sim};

/// Ticks between hashes.
const INTERVAL: u32 = TICKS_PER_SECOND;

/// The hashes that a replay holds, by the number of ticks that had run.
pub struct ExpectedHashes {
    pub hashes: BTreeMap<u32, u64>,
    /// The likeliest reason if playback does not match them.
    pub cause: &'static str,
}

#[derive(Clone, Default)]
pub struct HashCheck {
    /// Hashing an army takes about as long as a tick, so only a fight that will be kept pays for it.
    pub is_recording: bool,
    pub expectation: Option<Arc<ExpectedHashes>>,
    /// The last tick at which playback was seen to match, and the first at which it did not.
    pub matched_until: u32,
    pub differs_at: Option<u32>,
    recorded: BTreeMap<u32, u64>,
    /// The content that the last tick ran under.
    content: Option<Arc<Content>>,
    has_seen_edit: bool,
}

impl HashCheck {
    /// For the same fight, begun again.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn restarted(&self) -> Self {
        let (is_recording, expectation) = (self.is_recording, self.expectation.clone());
        Self { is_recording, expectation, ..Self::default() }
    }

    /// Call this after each tick. `before` is the outcome that the tick began with.
    pub fn follow(&mut self, sim: &Sim, before: Outcome) {
        if self.content.as_ref().is_none_or(|last| !Arc::ptr_eq(last, sim.content())) {
            self.has_seen_edit = self.was_edited(sim.content());
            self.content = Some(sim.content().clone());
        }
        let (tick, has_ended) = (sim.tick(), sim.outcome() != before);
        if self.is_recording {
            // After a rewind, a tick may no longer be the one on which the fight ends.
            self.recorded.remove(&tick);
            if has_ended || tick.is_multiple_of(INTERVAL) {
                self.recorded.insert(tick, sim.state_hash());
            }
        }
        let Some(expectation) = self.expectation.as_ref().filter(|_| self.differs_at.is_none())
        else {
            return;
        };
        match expectation.hashes.range(tick..).next() {
            Some((&due, &hash)) if due == tick && hash == sim.state_hash() => {
                self.matched_until = self.matched_until.max(tick);
            }
            // A recording has a hash for the tick on which it ended, so it did not end on this one.
            Some((&due, _)) if due == tick || has_ended => {
                self.differs_at = Some(tick);
                self.difference().inspect(|message| tracing::warn!("{message}"));
            }
            _ => {}
        }
    }

    /// The message for the user, once playback has diverged.
    pub fn difference(&self) -> Option<String> {
        let (tick, cause) = (self.differs_at?, self.expectation.as_ref()?.cause);
        Some(format!(
            "the fight differs from the replay at tick {tick}, and last matched it at tick {}: {cause}",
            self.matched_until
        ))
    }

    /// Whether any tick ran under other files than these.
    pub fn was_edited(&self, content: &Content) -> bool {
        self.has_seen_edit
            || self.content.as_ref().is_some_and(|last| last.hash() != content.hash())
    }

    /// The hashes for a recording of `ticks` ticks. Its last tick always has one.
    pub fn hashes(&self, sim: &Sim, ticks: u32) -> impl Iterator<Item = (u32, u64)> {
        let last = (self.is_recording && sim.tick() == ticks).then(|| (ticks, sim.state_hash()));
        last.into_iter().chain(self.recorded.range(..=ticks).map(|(&tick, &hash)| (tick, hash)))
    }
}
