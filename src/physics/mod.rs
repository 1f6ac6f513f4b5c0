//! Collision with the level, the character controller and the navmesh.

mod clearance;
mod collider;
pub mod controller;
mod navmesh;
pub mod sphere_cast;

pub use collider::Collider;
pub use navmesh::Navmesh;
