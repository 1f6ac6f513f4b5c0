//! Runs ticks in real time with no window, and notices when the user wants the program to stop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use web_time::Instant;

use crate::math::time::TICKS_PER_SECOND;

/// After a longer stall the fight falls behind, because catching up could cause another.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

pub struct Ticker {
    next: Instant,
}

impl Ticker {
    pub fn start() -> Self {
        Self { next: Instant::now() }
    }

    /// Sleeps until the next tick is due.
    pub fn wait(&mut self) {
        let now = Instant::now();
        if now > self.next + MAX_CATCH_UP {
            self.next = now;
        }
        std::thread::sleep(self.next.saturating_duration_since(now));
        self.next += Duration::from_secs(1) / TICKS_PER_SECOND;
    }
}

/// The first Ctrl-C only sets the flag, so that the program can finish its files. A second ends it.
pub fn catch_interrupts() -> Arc<AtomicBool> {
    let is_interrupted = Arc::<AtomicBool>::default();
    #[cfg(not(target_family = "wasm"))]
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, is_interrupted.clone()).ok();
        signal_hook::flag::register(signal, is_interrupted.clone()).ok();
    }
    is_interrupted
}
