//! Changes a game's TOML files, and leaves every other byte as it was written.

mod history;
mod level;
mod patch;
mod rig_sheet;
mod sheet;
mod splice;
#[cfg(test)]
mod tests;
mod toml_file;

pub use history::EditHistory;
pub use level::{EntryKind, LevelEdit, LevelEntry, LevelSheet, rounded};
pub use rig_sheet::{RigEdit, RigItem, RigSheet, RigTarget};
pub use sheet::{EditableNumber, MoveSheet, TimelineRow};
pub use toml_file::KeyPath;
