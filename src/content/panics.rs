//! Catches the panics that libraries raise on bad input, and extracts panic messages.

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// Returns `None` if the call panics. Use it only for a library that has no other way to reject bad
/// input.
pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Option<T> {
    let was_catching = IS_CATCHING.replace(true);
    let result = catch_unwind(AssertUnwindSafe(call));
    IS_CATCHING.set(was_catching);
    result.ok()
}

/// Whether this thread is inside [`catch_panic`], so that a panic should not be reported to the
/// user.
pub fn is_panic_caught() -> bool {
    IS_CATCHING.get()
}

pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref().copied()).unwrap_or("a panic")
}
