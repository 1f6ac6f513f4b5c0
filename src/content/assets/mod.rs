//! Models, images and sounds, decoded from their files.

pub mod image;
pub mod model;
pub mod samples;
