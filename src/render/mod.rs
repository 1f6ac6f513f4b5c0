//! Draws a [`Frame`](crate::scene::Frame) with wgpu, to a window or an image.

mod batches;
mod bloom;
mod casters;
mod depth;
mod detail;
mod effects;
mod exposure;
mod fullscreen;
mod gpu;
mod hulls;
mod lights;
mod materials;
mod mipmaps;
mod models;
mod occlusion;
mod offscreen;
mod overlay;
mod palette;
mod passes;
mod pipelines;
mod poses;
mod quality;
mod recovery;
mod reflections;
mod renderer;
mod screen;
mod shader_watch;
mod shaders;
mod shadow;
mod sieve;
mod sight;
mod sky;
mod surfaces;
mod targets;
#[cfg(test)]
mod tests;
mod timers;
mod tone_map;
mod view;

pub use offscreen::Offscreen;
pub use quality::Quality;
pub use renderer::Stats;
pub use screen::Screen;
