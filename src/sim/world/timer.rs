//! The one way to wait: a timer, and a set of timers by name.
//!
//! A timer holds only its end, so it costs nothing while it runs. Its owner must always give it the
//! same clock: the fight's tick, a fighter's own clock or a projectile's age.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::Id;

/// The default has already finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timer {
    ends: u32,
}

impl Timer {
    pub fn start(now: u32, ticks: u32) -> Self {
        Self { ends: now.saturating_add(ticks) }
    }

    pub fn is_finished(self, now: u32) -> bool {
        now >= self.ends
    }

    pub fn remaining(self, now: u32) -> u32 {
        self.ends.saturating_sub(now)
    }
}

/// The cooldowns of moves, skills or an AI's attacks.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Cooldowns<T>(SmallVec<[(Id<T>, Timer); 2]>);

impl<T> Cooldowns<T> {
    /// A cooldown of no ticks changes nothing.
    pub fn start(&mut self, key: Id<T>, now: u32, ticks: u32) {
        if ticks > 0 {
            self.0.retain(|(other, timer)| *other != key && !timer.is_finished(now));
            self.0.push((key, Timer::start(now, ticks)));
        }
    }

    /// Unlike [`Self::start`], no ticks end it.
    pub fn set(&mut self, key: Id<T>, now: u32, ticks: u32) {
        self.0.retain(|(other, _)| *other != key);
        self.start(key, now, ticks);
    }

    pub fn remaining(&self, key: Id<T>, now: u32) -> u32 {
        self.0.iter().find(|(other, _)| *other == key).map_or(0, |(_, timer)| timer.remaining(now))
    }

    /// Each that has not finished, with its remaining ticks.
    pub fn running(&self, now: u32) -> impl Iterator<Item = (Id<T>, u32)> {
        let all = self.0.iter().map(move |&(key, timer)| (key, timer.remaining(now)));
        all.filter(|&(_, ticks)| ticks > 0)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

// Deriving these would demand the same traits of `T`.

impl<T> Default for Cooldowns<T> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T> Clone for Cooldowns<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
