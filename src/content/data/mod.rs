//! TOML data files: parsing, `extends`, diagnostics, schemas and editing. References between files
//! are not resolved here.

#[cfg(feature = "client")]
pub mod edit;
pub mod inheritance;
mod messages;
mod outline;
pub mod problem;
mod reader;
pub mod schema;
mod spanned;
pub mod suggestion;
pub mod values;

pub use messages::{quoted_words, syntax_hint};
pub use outline::{OutlineNode, most_derived};
pub use reader::{SourceMap, TomlTree};
pub use spanned::Spanned;

/// A string with its source span, so that a problem can point at it.
pub type Name = Spanned<String>;
