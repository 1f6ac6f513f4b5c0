//! Models, images and sounds, decoded from their files.

pub mod model;
pub mod samples;
pub mod texture;
