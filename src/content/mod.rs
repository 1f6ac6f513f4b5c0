//! Turns a game's files into one validated, immutable [`Content`], or into a list of problems.

mod assets;
mod context;
mod data;
mod defs;
pub mod files;
pub mod fx;
mod game;
pub mod lints;
mod loader;
mod names;
mod panics;
pub mod placeholders;
pub mod scripting;
#[cfg(test)]
pub mod tests;
pub mod watch;

pub use assets::footprint::Footprint;
pub use assets::image::{Image, ImageName};
pub use assets::model;
pub use assets::model::Model;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use assets::sound::{Samples, SoundDecoder, SoundFile};
pub use context::Feedback;
#[cfg(feature = "client")]
pub use data::edit;
pub use data::problem::{Problem, Severity};
pub use data::suggestion::unknown_name;
pub use data::values::Color;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use data::{SourceMap, schema, syntax_hint};
pub use defs::character::Character;
pub use defs::environment::{Environment, EnvironmentData};
#[cfg(feature = "client")]
pub use defs::game::MAX_LOCAL_PLAYERS;
pub use defs::game::camera::{CameraFraming, CameraRig, Cameras};
pub use defs::game::difficulty::Difficulty;
pub use defs::game::rules::Rules;
pub use defs::game::style::{Grades, StyleRules};
pub use defs::game::{identity, rules};
pub use defs::interface::Interface;
pub use defs::level::Level;
pub use defs::projectile::Projectile;
pub use defs::skill::Skill;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use defs::sound::{Bus, Cue, Cues};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use defs::{
    character, damage, input, interface, languages, level, menus, moves, projectile, rulebook,
    scenario, skill, weapon,
};
pub use files::Files;
pub use game::source_texts::{SourceText, TextOrigin, source_texts, texts_to_translate};
pub use game::{Content, Loaded};
pub use loader::{AssetCache, Loader};
pub use names::{Id, Names, Table};
pub use panics::{catch_panic, is_panic_caught, panic_message};
