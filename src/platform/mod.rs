//! What differs between a native program and a page in a browser.
//!
//! The clock is `web_time::Instant`. Each of the other seams is one module with two forms:
//! `content::files` for a game's files, `app::storage::backend` for saves and `session::net` for links.

#[cfg(target_family = "wasm")]
mod cpp_allocation;
#[cfg(target_family = "wasm")]
pub mod page;

use std::time::Duration;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
/// A page could have threads only if its host sent special headers, and it must work from any host.
pub const HAS_THREADS: bool = !IS_BROWSER;

/// A browser paces a page's frames itself, and its thread must never block.
pub fn sleep(time: Duration) {
    if !IS_BROWSER {
        std::thread::sleep(time);
    }
}

/// Whether sound may start. A browser allows it only once the page has been clicked or typed into.
pub fn may_play_sound() -> bool {
    #[cfg(target_family = "wasm")]
    return page::has_been_used();
    #[cfg(not(target_family = "wasm"))]
    true
}
