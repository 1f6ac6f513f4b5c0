//! What is solid, how a body moves through it, and where a body can go.

pub mod climbing;
pub mod collision;
pub mod controller;
pub mod navmesh;
pub mod solids;
pub mod sphere_cast;
pub mod teleport;
#[cfg(test)]
mod tests;

pub use collision::{CollisionWorld, Layers};
