//! What is solid, how a body moves through it, and where a body can go.

pub mod collision;
pub mod controller;
pub mod navmesh;
pub mod sphere_cast;
#[cfg(test)]
mod tests;

pub use collision::{CollisionWorld, Layers};
