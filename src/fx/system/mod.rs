//! Owns all running effects, keeps them within budget and extracts what they show.

pub mod baked_tint;
pub mod budget;
pub mod debug_tree;
pub mod effects;
mod extract;
pub mod root;
