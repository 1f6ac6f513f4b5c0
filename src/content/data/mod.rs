//! The TOML files as they are written. Nothing here is checked against anything else yet.

mod reader;
pub mod values;

pub use reader::{Sources, Tree, merge};

/// Text that remembers where it was written, so that a problem can point at it.
pub type Name = toml::Spanned<String>;
