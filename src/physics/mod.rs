//! What is solid, and where one can walk.

mod clearance;
mod collider;
pub mod controller;
mod navmesh;
pub mod sphere_cast;

pub use collider::Collider;
pub use navmesh::Navmesh;
