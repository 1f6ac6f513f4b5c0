//! The GPU's copies of what a frame draws: models, materials, poses, lights and the camera.

pub mod lights;
pub mod materials;
pub mod matrix_palette;
mod mipmaps;
pub mod models;
pub mod pipelines;
pub mod poses;
mod tangents;
mod textures;
mod vertex_extras;
pub mod view;
