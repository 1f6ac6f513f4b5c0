//! Turns a game's files into one validated, immutable [`Content`], or a list of all that is wrong.

mod data;
mod environment;
pub mod files;
pub mod fx;
mod loader;
pub mod model;
mod names;
mod problem;
mod samples;
mod sound;
mod texture;

pub use data::values::Color;
pub use environment::Environment;
pub use files::Files;
pub use loader::{AssetCache, Loader};
pub use model::Model;
pub use names::{Id, Names, Table};
pub use problem::{Problem, Severity, unknown_name};
pub use samples::Samples;
pub use sound::{Cue, Cues};
pub use texture::Image;
