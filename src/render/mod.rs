//! Draws a [`Frame`](crate::scene::Frame) with wgpu, to a window or an image.

mod batches;
mod bloom;
mod depth;
mod effects;
mod frustum;
mod fullscreen;
mod gpu;
mod materials;
mod models;
mod offscreen;
mod overlay;
mod pipelines;
mod poses;
mod quality;
mod renderer;
mod screen;
mod shaders;
mod shadow;
mod sky;
mod surfaces;
mod targets;
#[cfg(test)]
mod tests;
mod tone_map;
mod view;

pub use offscreen::Offscreen;
pub use overlay::Overlay;
pub use renderer::Stats;
pub use screen::Screen;
