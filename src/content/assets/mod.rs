//! Models, images and sounds. Meshes and clips are decoded at load. Pixels and samples are decoded
//! only by a run that shows or plays them.

pub mod footprint;
pub mod image;
pub mod model;
pub mod sound;
mod source;
