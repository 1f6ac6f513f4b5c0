//! Changes numbers in a game's TOML files, and leaves every other byte as it was written.

mod history;
mod sheet;
mod splice;
#[cfg(test)]
mod tests;
mod toml_file;

pub use history::EditHistory;
pub use sheet::{EditableNumber, MoveSheet, TimelineRow};
