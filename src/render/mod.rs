//! Draws a [`Frame`](crate::scene::Frame) with wgpu, to a window or to an image.
//!
//! To add a render pass, start at [`passes::Passes::encode`], which lists a frame's passes in order.
//!
//! | Folder | Job |
//! |---|---|
//! | `gpu` | The device, shader sources, render targets and timers |
//! | `resources` | GPU copies of models, materials, poses, lights and the camera |
//! | `visibility` | Culling, levels of detail (LODs) and batching |
//! | `passes` | The render passes, one in each file |
//! | `effects` | Particles, ribbons, decals and projectile trails |
//! | `auto_quality` | The choice of a preset from the time that frames take |

mod auto_quality;
mod effects;
mod gpu;
mod offscreen;
mod passes;
mod quality;
mod renderer;
mod resources;
mod surface_recovery;
#[cfg(test)]
mod tests;
mod visibility;
mod window;
mod window_device;

pub use offscreen::OffscreenRenderer;
pub use quality::Quality;
pub use renderer::RenderStats;
pub use window::WindowRenderer;
#[cfg(target_family = "wasm")]
pub use window_device::prepare_device;
