//! Panics that are caught: a library's over bad input, and what any of them said.

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });

/// `None` if it panicked. Only for calls into a library that has no other way to refuse.
pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Option<T> {
    let before = IS_EXPECTED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(call));
    IS_EXPECTED.set(before);
    outcome.ok()
}

/// Whether a panic on this thread would be contained, and so is nothing to tell the user of.
pub fn is_panic_caught() -> bool {
    IS_EXPECTED.get()
}

pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref().copied()).unwrap_or("a panic")
}
