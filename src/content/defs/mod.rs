//! The definitions that data files compile to: characters, moves, levels, skills and the rest.

pub mod character;
pub mod damage;
pub mod environment;
pub mod game;
pub mod input;
pub mod interface;
pub mod level;
pub mod menus;
pub mod moves;
pub mod phrase;
pub mod projectile;
pub mod scenario;
pub mod skill;
pub mod sound;
pub mod weapon;
