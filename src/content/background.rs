//! Slow work that runs on another thread, so that loading does not wait for it.

use std::fmt;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

type Work<T> = Box<dyn FnOnce() -> T + Send>;

/// A value that is computed on the thread pool. If it is needed before that work starts, the thread
/// that needs it computes it.
pub struct BackgroundTask<T>(Arc<LazyLock<T, Work<T>>>);

impl<T: Send + Sync + 'static> BackgroundTask<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let value = Arc::new(LazyLock::new(Box::new(work) as Work<T>));
        let weak = Arc::downgrade(&value);
        rayon::spawn(move || {
            if let Some(value) = weak.upgrade() {
                // rayon aborts on an uncaught panic. The panic happens again, and is reported,
                // where the value is used.
                catch_unwind(AssertUnwindSafe(|| LazyLock::force(&value))).ok();
            }
        });
        Self(value)
    }
}

impl<T> Deref for BackgroundTask<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for BackgroundTask<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
