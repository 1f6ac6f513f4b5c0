//! Slow work that a load need not stand and wait for.

use std::fmt;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

type Work<T> = Box<dyn FnOnce() -> T + Send>;

/// A value that a spare core works out. Whoever needs it sooner works it out instead.
pub struct Background<T>(Arc<LazyLock<T, Work<T>>>);

impl<T: Send + Sync + 'static> Background<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let value = Arc::new(LazyLock::new(Box::new(work) as Work<T>));
        let wanted = Arc::downgrade(&value);
        rayon::spawn(move || {
            if let Some(value) = wanted.upgrade() {
                // rayon would abort. The panic is met again, and reported, where the value is used.
                catch_unwind(AssertUnwindSafe(|| LazyLock::force(&value))).ok();
            }
        });
        Self(value)
    }
}

impl<T> Deref for Background<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Background<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
