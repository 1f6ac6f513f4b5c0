//! What differs between a native program and a page in a browser.
//!
//! The clock is `web_time::Instant`. Files, saves, links, sound and the window each have a second
//! form beside their native one.

#[cfg(target_family = "wasm")]
mod cpp_allocation;
#[cfg(target_family = "wasm")]
pub mod page;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
/// A page could have threads only if its host sent special headers, and it must work from any host.
pub const HAS_THREADS: bool = !IS_BROWSER;
