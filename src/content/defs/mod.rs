//! The definitions that data files compile to: characters, moves, levels, skills and the rest.
//!
//! Each module uses only those on earlier lines:
//!
//! 1. `game`, `input` and `sound`, and then `interface` and `content::context`
//! 2. `damage`, `faction`, `rig` and `rulebook`
//! 3. `projectile`
//! 4. `skill`
//! 5. `moves`
//! 6. `weapon`
//! 7. `character`
//! 8. `level`
//! 9. `menus` and `scenario`, and then `languages`
//!
//! The one exception is a reference by name. A projectile can spawn a character, and a skill can
//! play a move, so they hold an `Id` of the later type. They never look inside it.

pub mod character;
pub mod damage;
pub mod faction;
pub mod game;
pub mod input;
pub mod interface;
pub mod languages;
pub mod level;
pub mod menus;
pub mod moves;
pub mod projectile;
mod rig;
pub mod rulebook;
pub mod scenario;
pub mod skill;
pub mod sound;
pub mod weapon;

pub use level::environment;
