//! The TOML files as they are written. Nothing here is checked against anything else yet.

mod outline;
pub mod problem;
mod reader;
mod spanned;
pub mod suggestion;
pub mod values;
mod wording;

pub use outline::{Node, last_set};
pub use reader::{Sources, Tree, merge};
pub use spanned::Spanned;
pub use wording::{lookalike, quoted_words};

/// Text that remembers where it was written, so that a problem can point at it.
pub type Name = Spanned<String>;
