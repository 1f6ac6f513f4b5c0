//! Records the particle births of all emitters, for the renderer to replay on the GPU.

use std::sync::Arc;

use crate::fx::visuals::{Birth, BirthBatch};

/// Births are kept for at most this many ticks. A renderer that is further behind misses them.
const MAX_BIRTH_AGE: u32 = 3600;

#[derive(Default)]
pub struct BirthLog {
    /// One batch for each tick whose particles may still be alive, oldest first.
    pub batches: Vec<Arc<BirthBatch>>,
    /// An upper bound on the number of living particles. Emitters add to it afresh on each tick.
    pub live_particles: u32,
    /// How many particles have been left out to stay within the limits.
    pub dropped_particles: u64,
    total_births: u64,
}

impl BirthLog {
    pub fn begin_tick(&mut self, tick: u32) {
        self.live_particles = 0;
        self.batches.retain(|batch| batch.expires >= tick);
    }

    pub fn add(&mut self, birth: Birth, ticks_to_live: u32) {
        let is_this_tick =
            |batch: &Arc<BirthBatch>| batch.list.last().is_some_and(|last| last.tick == birth.tick);
        if !self.batches.last().is_some_and(is_this_tick) {
            self.batches
                .push(BirthBatch { first: self.total_births, expires: 0, list: vec![] }.into());
        }
        if let Some(batch) = self.batches.last_mut().map(Arc::make_mut) {
            batch.expires = batch.expires.max(birth.tick + ticks_to_live.min(MAX_BIRTH_AGE));
            batch.list.push(birth);
        }
        self.total_births += 1;
        self.live_particles = self.live_particles.saturating_add(birth.count);
    }
}
