//! A line of text in every build, by which `quillon pack` knows what a runtime is without running
//! it.

/// The version, the hash of the source, the system, the processor, and `client` or `headless`.
pub static BUILD_MARKER: &str = concat!(
    "<Quillon build: ",
    env!("CARGO_PKG_VERSION"),
    " ",
    env!("SOURCE_HASH"),
    " ",
    env!("BUILD_KIND"),
    ">"
);
