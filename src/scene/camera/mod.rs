//! The camera: where it is, what it can see, and what fades to keep the viewer in sight.

pub mod angles;
pub mod arm;
mod avoidance;
pub mod culling;
pub mod director;
mod easing;
pub mod follow;
pub mod frustum;
mod move_shot;
pub mod occluder_fade;
pub mod projection;
mod spring_arm;
