//! Renders one frame, and rebuilds the passes when the quality or the shaders change.

use std::time::Duration;

use web_time::Instant;

use super::gpu::Gpu;
use super::gpu::shader_reload::ShaderReloader;
use super::gpu::shaders::ShaderSources;
use super::gpu::timers::PassTimers;
use super::passes::Passes;
use super::passes::output_area::OutputArea;
use super::passes::overlay::{OverlayDraw, OverlayPass};
use super::quality::Quality;
use crate::content::Problem;
use crate::scene::{Frame, Overlay};

/// The cost of the last frame.
#[derive(Clone, Debug, Default)]
pub struct RenderStats {
    pub adapter: String,
    /// The name of the preset.
    pub quality: &'static str,
    /// Draw calls for models, including their shadows.
    pub draws: u32,
    pub triangles: u64,
    /// Instances of model parts that the camera sees.
    pub instances: usize,
    /// Bytes sent to the GPU.
    pub uploaded_bytes: usize,
    /// CPU time spent culling, batching, uploading and encoding, before submission.
    pub encode_time: Duration,
    /// Draw calls for particles, ribbons, decals and other effects.
    pub effect_draws: u32,
    pub dispatches: u32,
    /// Models that are resident on the GPU.
    pub models: usize,
    pub lights: usize,
    /// GPU time for each pass of a recent frame, or of its last view if the screen is split. Empty
    /// if the GPU has no timestamp queries.
    pub pass_times: Vec<(&'static str, Duration)>,
    /// The error that keeps the shaders on disk from being used.
    pub shader_problem: Option<Problem>,
}

impl RenderStats {
    /// One view's cost, with that of the views before it added.
    fn after(self, earlier: &Self) -> Self {
        Self {
            draws: self.draws + earlier.draws,
            triangles: self.triangles + earlier.triangles,
            instances: self.instances + earlier.instances,
            uploaded_bytes: self.uploaded_bytes + earlier.uploaded_bytes,
            encode_time: self.encode_time + earlier.encode_time,
            effect_draws: self.effect_draws + earlier.effect_draws,
            dispatches: self.dispatches + earlier.dispatches,
            ..self
        }
    }
}

pub struct Renderer {
    pub gpu: Gpu,
    pub overlay: OverlayPass,
    pub(super) passes: Passes,
    pub(super) shader_reloader: Option<ShaderReloader>,
    shader_problem: Option<Problem>,
    timers: PassTimers,
    quality: Quality,
    /// The counts and the CPU's costs, added up over the last frame's views.
    totals: RenderStats,
}

impl Renderer {
    /// `format` is the output's format. egui blends correctly only if it is not an sRGB format.
    pub fn new(gpu: Gpu, quality: Quality, format: wgpu::TextureFormat) -> Self {
        Self {
            overlay: OverlayPass::new(&gpu, format),
            passes: Passes::new(&gpu, quality, format),
            shader_reloader: ShaderReloader::for_checkout(),
            shader_problem: None,
            timers: PassTimers::new(&gpu),
            gpu,
            quality,
            totals: RenderStats::default(),
        }
    }

    pub fn set_quality(&mut self, quality: Quality, format: wgpu::TextureFormat) {
        if std::mem::replace(&mut self.quality, quality) != quality {
            tracing::info!("quality: {}", quality.name);
            self.passes = Passes::new(&self.gpu, quality, format);
        }
    }

    /// Call [`OverlayPass::update_textures`] first if there is an overlay.
    pub fn draw(&mut self, frame: &Frame, overlay: Option<&Overlay>, output: &wgpu::Texture) {
        if let Some(shaders) = self.shader_reloader.as_mut().and_then(ShaderReloader::poll) {
            self.shader_problem =
                self.rebuild_passes(shaders, frame, output.format()).err().map(|problem| *problem);
            if let Some(problem) = &self.shader_problem {
                tracing::warn!("the last shaders that worked stay in use\n{problem}");
            }
        }
        let Self { gpu, passes, timers, totals, .. } = self;
        let size = [output.width(), output.height()];
        let output = output.create_view(&Default::default());
        let count = frame.other_views.len() + 1;
        *totals = RenderStats::default();
        // The views take turns with the same buffers, so each is submitted before the next is written.
        for (index, view) in frame.with_other_views().enumerate() {
            let (start, is_last) = (Instant::now(), index + 1 == count);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            passes.prepare(gpu, view, OutputArea::new(view.viewport, (index, count), size));
            if is_last {
                timers.begin_frame(&mut encoder);
            }
            let pass = &mut self.overlay;
            let overlay =
                overlay.filter(|_| is_last).map(|overlay| OverlayDraw { pass, overlay, size });
            passes.encode(gpu, &mut encoder, timers, overlay, &output);
            timers.end_frame(&mut encoder);
            let commands = encoder.finish();
            let (encode_time, uploaded_bytes) = (start.elapsed(), gpu.take_uploaded());
            *totals = RenderStats { encode_time, uploaded_bytes, ..passes.stats() }.after(totals);
            gpu.queue.submit([commands]);
        }
    }

    /// The GPU's time for one view of a recent frame, if it has timers.
    pub fn gpu_time(&self) -> Option<Duration> {
        self.timers.total()
    }

    pub fn stats(&self) -> RenderStats {
        RenderStats {
            adapter: self.gpu.adapter.get_info().name,
            quality: self.quality.name,
            pass_times: self.timers.latest(),
            shader_problem: self.shader_problem.clone(),
            ..self.totals.clone()
        }
    }

    /// Rebuilds every pass with new shaders. On any error, the old passes stay in use.
    fn rebuild_passes(
        &mut self,
        shaders: ShaderSources,
        frame: &Frame,
        format: wgpu::TextureFormat,
    ) -> Result<(), Box<Problem>> {
        #[cfg(not(target_family = "wasm"))]
        shaders.validate()?;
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
