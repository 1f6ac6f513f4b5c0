//! Poses, tints and draws fighters.

pub mod drawing;
mod ik;
mod pose_batch;
pub mod pose_cache;
mod pose_stats;
pub mod state_bits;
pub mod tint;
