//! Turns a library's panic over bad input into an error.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });

/// `None` if it panicked. Only for calls into a library that has no other way to refuse.
pub fn contained<T>(call: impl FnOnce() -> T) -> Option<T> {
    let before = IS_EXPECTED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(call));
    IS_EXPECTED.set(before);
    outcome.ok()
}

/// Whether a panic on this thread would be contained, and so is nothing to tell the user of.
pub fn is_panic_contained() -> bool {
    IS_EXPECTED.get()
}
