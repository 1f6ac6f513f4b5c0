//! What makes a crowd cheap: only its significant fighters get effects, and distant ones reuse poses.

pub mod bosses;
pub mod cached_poses;
pub mod significance;
