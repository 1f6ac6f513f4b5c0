//! Poses, tints and draws fighters.

pub mod drawing;
mod pose_batch;
pub mod pose_cache;
pub mod pose_stats;
pub mod state_bits;
pub mod tint;
