//! Counts and times the poses that the scene computes.

use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;
/// Every pose that the scene computes goes through [`Self::measure`].
#[derive(Default)]
pub struct PoseStats(Cell<PoseTotals>);

#[derive(Clone, Copy, Default)]
pub struct PoseTotals {
    pub count: usize,
    pub time: Duration,
}

impl PoseStats {
    /// Runs `work`, which computes `count` poses.
    pub fn measure<T>(&self, count: usize, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0.update(|totals| PoseTotals {
            count: totals.count + count,
            time: totals.time + start.elapsed(),
        });
        result
    }

    /// Returns the totals since the last call.
    pub fn take(&self) -> PoseTotals {
        self.0.take()
    }
}
