//! The camera: where it is, what it can see, and what fades to keep the viewer in sight.

pub mod angles;
pub mod arm;
mod avoidance;
pub mod culling;
pub mod frustum;
pub mod occluder_fade;
pub mod projection;
pub mod spring_arm;
