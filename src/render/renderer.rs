//! Makes one picture: the world's passes, with whichever shaders last worked, then the overlay.

use std::time::{Duration, Instant};

use super::gpu::Gpu;
use super::overlay::OverlayPass;
use super::passes::Passes;
use super::quality::Quality;
use super::shader_watch::Watch;
use super::shaders::Shaders;
use super::timers::Timers;
use crate::content::Problem;
use crate::scene::{Frame, Overlay};

/// What the last picture took.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub adapter: String,
    /// Draw calls for models, their shadows included.
    pub draws: u32,
    pub triangles: u64,
    /// The copies of models' parts that are in view.
    pub instances: usize,
    /// Bytes sent to the GPU.
    pub uploaded: usize,
    /// The CPU's time to cull, batch, upload and encode, before submitting.
    pub encoding: Duration,
    /// Draw calls for particles, ribbons, decals and the like.
    pub effect_draws: u32,
    pub dispatches: u32,
    /// Models of which the GPU holds a copy.
    pub models: usize,
    pub lights: usize,
    /// The GPU's time in each pass of a recent picture. Empty if it has no timers.
    pub timings: Vec<(&'static str, Duration)>,
    /// Why the shaders on disk are not the ones in use.
    pub shader_problem: Option<Problem>,
}

pub struct Renderer {
    pub gpu: Gpu,
    pub overlay: OverlayPass,
    pub(super) passes: Passes,
    pub(super) watch: Option<Watch>,
    shader_problem: Option<Problem>,
    timers: Timers,
    quality: Quality,
    uploaded: usize,
    encoding: Duration,
}

impl Renderer {
    /// `format` is the output's. egui blends as it should only if that is not an sRGB one.
    pub fn new(gpu: Gpu, quality: Quality, format: wgpu::TextureFormat) -> Self {
        Self {
            overlay: OverlayPass::new(&gpu, format),
            passes: Passes::new(&gpu, quality, format),
            watch: Watch::of_checkout(),
            shader_problem: None,
            timers: Timers::new(&gpu),
            gpu,
            quality,
            uploaded: 0,
            encoding: Duration::ZERO,
        }
    }

    pub fn set_quality(&mut self, quality: Quality, format: wgpu::TextureFormat) {
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.passes = Passes::new(&self.gpu, quality, format);
        }
    }

    /// The overlay's textures must have been updated.
    pub fn draw(&mut self, frame: &Frame, overlay: Option<&Overlay>, output: &wgpu::Texture) {
        if let Some(shaders) = self.watch.as_mut().and_then(Watch::poll) {
            self.shader_problem =
                self.adopt(shaders, frame, output.format()).err().map(|problem| *problem);
            if let Some(problem) = &self.shader_problem {
                tracing::warn!("the last shaders that worked stay in use\n{problem}");
            }
        }
        let start = Instant::now();
        let Self { gpu, passes, timers, .. } = self;
        let size = [output.width(), output.height()];
        let output = output.create_view(&Default::default());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        passes.prepare(gpu, frame, size);
        timers.start(&mut encoder);
        passes.draw(gpu, &mut encoder, timers, &output);
        if let Some(overlay) = overlay {
            self.overlay.draw(gpu, &mut encoder, overlay, &output, size);
            timers.lap(&mut encoder, "overlay");
        }
        timers.finish(&mut encoder);
        let commands = encoder.finish();
        (self.encoding, self.uploaded) = (start.elapsed(), gpu.take_uploaded());
        gpu.queue.submit([commands]);
    }

    pub fn stats(&self) -> Stats {
        Stats {
            adapter: self.gpu.adapter.get_info().name,
            uploaded: self.uploaded,
            encoding: self.encoding,
            timings: self.timers.latest(),
            shader_problem: self.shader_problem.clone(),
            ..self.passes.stats()
        }
    }

    /// Makes every pass afresh, and keeps them only if nothing went wrong.
    fn adopt(
        &mut self,
        shaders: Shaders,
        frame: &Frame,
        format: wgpu::TextureFormat,
    ) -> Result<(), Box<Problem>> {
        shaders.check()?;
        let gpu = self.gpu.with_shaders(shaders);
        let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
        let [outer, inner] = filters.map(|filter| gpu.device.push_error_scope(filter));
        let mut passes = Passes::new(&gpu, self.quality, format);
        passes.upload_models(&gpu, frame);
        if let Some(error) = pollster::block_on(inner.pop()).or(pollster::block_on(outer.pop())) {
            return Err(Problem::error("shaders", error.to_string()).into());
        }
        (self.gpu, self.passes) = (gpu, passes);
        Ok(())
    }
}
