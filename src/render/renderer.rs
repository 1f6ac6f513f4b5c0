//! Runs the passes that make one picture, in order.

use super::batches::Batches;
use super::bloom::Bloom;
use super::depth::DepthResolve;
use super::effects::EffectsPass;
use super::gpu::Gpu;
use super::models::Models;
use super::overlay::{Overlay, OverlayPass};
use super::poses::Poses;
use super::quality::Quality;
use super::shadow::Shadows;
use super::sky::Sky;
use super::surfaces::Surfaces;
use super::targets::Targets;
use super::tone_map::ToneMap;
use super::view::View;
use crate::scene::Frame;

/// What the last picture took.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub adapter: String,
    /// Draw calls for models, their shadows included.
    pub draws: u32,
    pub triangles: u64,
    /// Draw calls for particles, ribbons, decals and the like.
    pub effect_draws: u32,
    pub dispatches: u32,
    /// Models of which the GPU holds a copy.
    pub models: usize,
}

pub struct Renderer {
    pub gpu: Gpu,
    pub overlay: OverlayPass,
    quality: Quality,
    /// The output's size, for which the targets were made.
    size: [u32; 2],
    targets: Targets,
    view: View,
    models: Models,
    batches: Batches,
    poses: Poses,
    shadows: Shadows,
    surfaces: Surfaces,
    sky: Sky,
    depth: DepthResolve,
    pub(super) effects: EffectsPass,
    bloom: Bloom,
    tone_map: ToneMap,
}

impl Renderer {
    /// `format` is the output's. egui blends as it should only if that is not an sRGB one.
    pub fn new(gpu: Gpu, quality: Quality, format: wgpu::TextureFormat) -> Self {
        let targets = Targets::new(&gpu, [1, 1], quality.samples);
        let view = View::new(&gpu, quality.most_lights);
        let (shadows, surfaces) = (Shadows::new(&gpu, quality), Surfaces::new(&gpu));
        Self {
            overlay: OverlayPass::new(&gpu, format),
            models: Models::new(&gpu, quality, &view.layout, &surfaces.layout, &shadows.layout),
            batches: Batches::default(),
            poses: Poses::new(&gpu),
            sky: Sky::new(&gpu, quality, &view),
            depth: DepthResolve::new(&gpu),
            effects: EffectsPass::new(&gpu, &view),
            bloom: Bloom::new(&gpu, &view, &targets),
            tone_map: ToneMap::new(&gpu, &view, format),
            size: targets.size,
            gpu,
            quality,
            targets,
            view,
            shadows,
            surfaces,
        }
    }

    /// The overlay's textures must have been updated.
    pub fn draw(&mut self, frame: &Frame, overlay: Option<&Overlay>, output: &wgpu::Texture) {
        self.resize([output.width(), output.height()]);
        self.prepare(frame);
        let Self { gpu, view, targets, poses, shadows, batches, .. } = self;
        let output = output.create_view(&Default::default());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());

        shadows.draw(gpu, &mut encoder, view, poses, &batches.casters);
        let mut pass = targets.begin(&mut encoder);
        self.surfaces.draw(gpu, &mut pass, view, poses, shadows, &batches.opaque);
        self.sky.draw(&mut pass, view);
        self.surfaces.draw(gpu, &mut pass, view, poses, shadows, &batches.blended);
        drop(pass);
        self.depth.draw(gpu, &mut encoder, targets);
        // From here on, `targets.hdr` and `targets.depth` hold the whole world, at one sample.
        self.effects.draw(gpu, &mut encoder, view, targets);
        let glow = self.bloom.draw(&mut encoder, view);
        self.tone_map.draw(gpu, &mut encoder, view, &targets.hdr, glow, &output);
        if let Some(overlay) = overlay {
            self.overlay.draw(&self.gpu, &mut encoder, overlay, &output, self.size);
        }
        self.gpu.queue.submit([encoder.finish()]);
    }

    pub fn stats(&self) -> Stats {
        let (draws, triangles) = self.batches.totals();
        let adapter = self.gpu.adapter.get_info().name;
        let (effect_draws, dispatches) = (self.effects.draws, self.effects.dispatches);
        Stats { adapter, draws, triangles, effect_draws, dispatches, models: self.models.count() }
    }

    fn resize(&mut self, size: [u32; 2]) {
        if std::mem::replace(&mut self.size, size) != size {
            let world_size = self.quality.world_size(size);
            self.targets = Targets::new(&self.gpu, world_size, self.quality.samples);
            self.bloom.resize(&self.gpu, &self.targets);
            self.tone_map.resize(&self.gpu, &self.targets, size);
        }
    }

    /// Decides what to draw, and uploads all that the passes will read.
    fn prepare(&mut self, frame: &Frame) {
        let aspect = self.size[0] as f32 / self.size[1] as f32;
        let camera = self.view.update(&self.gpu, frame, self.targets.size, aspect);
        let cascades = self.shadows.update(&self.gpu, frame);
        self.batches.gather(&self.gpu, &mut self.models, frame, &camera, &cascades);
        self.poses.update(&self.gpu, &self.batches, &frame.morph_weights);
        self.effects.prepare(&self.gpu, frame, &mut self.models);
        self.models.drop_unused();
    }
}
