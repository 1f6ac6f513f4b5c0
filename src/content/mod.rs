//! Turns a game's files into one validated, immutable [`Content`], or a list of all that is wrong.

mod background;
mod camera;
pub mod character;
mod contained;
pub mod damage;
mod data;
mod difficulty;
#[cfg(feature = "client")]
pub mod edit;
mod environment;
pub mod files;
pub mod fx;
mod game;
pub mod identity;
pub mod input;
pub mod interface;
pub mod level;
mod library;
pub mod lints;
mod loader;
pub mod menus;
pub mod model;
pub mod moves;
mod names;
pub mod phrase;
mod problem;
pub mod projectile;
pub mod rules;
mod samples;
pub mod scenario;
pub mod schema;
pub mod skill;
mod sound;
mod style;
mod suggestion;
#[cfg(test)]
pub mod tests;
mod texture;
#[cfg(feature = "client")]
pub mod watch;
pub mod weapon;

pub use camera::Framing;
pub use character::Character;
pub use contained::{contained, is_panic_contained, panic_message};
pub use data::values::Color;
pub use data::{Sources, lookalike};
pub use difficulty::Difficulty;
pub use environment::{Environment, Look};
pub use files::Files;
pub use game::{Content, Loaded};
pub use interface::Interface;
pub use level::Level;
pub use library::Show;
pub use loader::{AssetCache, Loader};
pub use model::Model;
pub use names::{Id, Names, Table};
pub use phrase::Phrase;
pub use problem::{Problem, Severity};
pub use projectile::Projectile;
pub use rules::Rules;
pub use samples::Samples;
pub use skill::Skill;
pub use sound::{Bus, Cue, Cues};
pub use style::{Grades, Style};
pub use suggestion::unknown_name;
pub use texture::Image;
