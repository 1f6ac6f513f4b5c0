//! The render passes. [`Passes::encode`] lists those of a frame in order.
//!
//! To add a pass:
//! 1. Write its shader in `shaders/passes/`, and a module here. `sky.rs` is the smallest example.
//! 2. Give [`Passes`] a field for it, and create it in [`Passes::new`]. If it has its own textures,
//!    resize them in [`Passes::resize`].
//! 3. Call it from [`Passes::encode`], followed by `timers.end_pass` so that the profiler shows it.
//!    `MAX_TIMESTAMPS` in `gpu/timers.rs` must exceed the number of those calls in a frame.

mod bloom;
mod depth_only;
mod depth_resolve;
mod occlusion;
pub mod output_area;
pub mod overlay;
pub mod reflections;
mod shadows;
mod sky;
mod surfaces;
mod tone_map;

use super::effects::EffectsPass;
use super::gpu::Gpu;
use super::gpu::targets::RenderTargets;
use super::gpu::timers::PassTimers;
use super::quality::Quality;
use super::renderer::RenderStats;
use super::resources::models::ModelCache;
use super::resources::pipelines::ModelPass;
use super::resources::poses::PoseBuffers;
use super::resources::view::ViewBindings;
use super::visibility::culling::CullInput;
use super::visibility::draw_lists::DrawLists;
use super::visibility::lod::LodSettings;
use crate::scene::Frame;
use bloom::BloomPass;
use depth_only::{DepthOnlyPass, DepthTarget};
use depth_resolve::DepthResolvePass;
use occlusion::OcclusionPass;
use output_area::OutputArea;
use overlay::OverlayDraw;
use shadows::ShadowMaps;
use sky::SkyPass;
use surfaces::SurfacePass;
use tone_map::{ToneMapInputs, ToneMapPass};

/// The passes and the resources that they share. All are rebuilt when the quality or a shader changes.
pub struct Passes {
    quality: Quality,
    /// Where the view that was last prepared goes. `targets` were created for its size.
    area: OutputArea,
    targets: RenderTargets,
    view: ViewBindings,
    models: ModelCache,
    poses: PoseBuffers,
    /// Those of a split screen's other views, by index, so that their cached poses stay uploaded.
    other_poses: Vec<Option<PoseBuffers>>,
    draw_lists: DrawLists,

    depth_only: DepthOnlyPass,
    shadows: ShadowMaps,
    occlusion: Option<OcclusionPass>,
    surfaces: SurfacePass,
    sky: SkyPass,
    depth_resolve: DepthResolvePass,
    pub(super) effects: EffectsPass,
    bloom: BloomPass,
    tone_map: ToneMapPass,
}

impl Passes {
    /// Encodes every pass of one view, in order. Call [`Self::prepare`] first.
    pub fn encode(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        timers: &mut PassTimers,
        overlay: Option<OverlayDraw>,
        output: &wgpu::TextureView,
    ) {
        self.view.reflections.bake(encoder);
        timers.end_pass(encoder, "reflections");

        self.draw_shadow_maps(gpu, encoder);
        timers.end_pass(encoder, "shadows");

        if let Some(occlusion) = &self.occlusion {
            self.draw_depth_prepass(gpu, encoder, occlusion.depth());
            timers.end_pass(encoder, "depth");

            occlusion.draw(gpu, encoder, &self.view, &self.shadows);
            timers.end_pass(encoder, "occlusion");
        }

        self.draw_surfaces_and_sky(gpu, encoder);
        self.depth_resolve.draw(gpu, encoder, &self.targets);
        timers.end_pass(encoder, "surfaces");

        // From here on, `targets.hdr` and `targets.depth` hold the world, with one sample per pixel.
        self.effects.simulate(gpu, encoder, &self.view);
        timers.end_pass(encoder, "particles");

        self.effects.draw(gpu, encoder, &self.view, &self.targets);
        timers.end_pass(encoder, "effects");

        self.bloom.draw(encoder, &self.view);
        timers.end_pass(encoder, "bloom");

        self.tone_map.draw(gpu, encoder, &self.view, self.tone_map_inputs(), (output, self.area));
        timers.end_pass(encoder, "tone map");

        if let Some(OverlayDraw { pass, overlay, size }) = overlay {
            pass.draw(gpu, encoder, overlay, output, size);
            timers.end_pass(encoder, "overlay");
        }
    }

    pub fn new(gpu: &Gpu, quality: Quality, format: wgpu::TextureFormat) -> Self {
        let targets = RenderTargets::new(gpu, [1, 1], quality.msaa_samples);
        let view = ViewBindings::new(gpu);
        let depth_only = DepthOnlyPass::new(gpu);
        let surfaces = SurfacePass::new(gpu);
        Self {
            models: ModelCache::new(
                gpu,
                quality,
                &view.layout,
                &surfaces.layout,
                &depth_only.layout,
            ),
            poses: PoseBuffers::new(gpu),
            draw_lists: DrawLists::default(),
            shadows: ShadowMaps::new(gpu, quality),
            occlusion: quality.has_occlusion.then(|| OcclusionPass::new(gpu, &view)),
            sky: SkyPass::new(gpu, quality, &view),
            depth_resolve: DepthResolvePass::new(gpu),
            effects: EffectsPass::new(gpu, &view),
            bloom: BloomPass::new(gpu, &view, &targets),
            tone_map: ToneMapPass::new(gpu, &view, format, quality.has_occlusion),
            area: OutputArea::default(),
            other_poses: Vec::new(),
            quality,
            targets,
            view,
            depth_only,
            surfaces,
        }
    }

    /// Culls and batches the frame, and uploads everything that [`Self::encode`] will read.
    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, area: OutputArea) {
        self.switch_poses(gpu, area);
        self.resize(gpu, area);
        self.upload_models(gpu, frame);
        let aspect = area.size[0] as f32 / area.size[1] as f32;
        let camera = self.view.update(gpu, frame, &self.quality, self.targets.size, aspect);
        let cascades = self.shadows.update(gpu, frame, &camera);
        let views = &[&[camera], &cascades[..]].concat();
        self.draw_lists.build(CullInput { frame, pose_batches: &self.poses.batches, views });
        self.poses.upload_instances(gpu, &self.draw_lists.instances);
        self.effects.prepare(gpu, frame);
        self.models.drop_unused();
    }

    /// Uploads the frame's poses, and any of its models that the GPU does not have yet.
    pub fn upload_models(&mut self, gpu: &Gpu, frame: &Frame) {
        frame.preload.iter().for_each(|preload| self.models.preload(gpu, preload));
        self.poses.update(gpu, &mut self.models, frame);
        for model in frame.effects.preload_models.iter() {
            self.models.get_or_upload(gpu, model, LodSettings::SCENERY);
        }
    }

    pub fn stats(&self) -> RenderStats {
        let DrawLists { shadow_casters, opaque, blended, .. } = &self.draw_lists;
        let prepass = opaque.iter().filter(|_| self.occlusion.is_some());
        let batches = shadow_casters.iter().flatten().chain(prepass).chain(opaque).chain(blended);
        RenderStats {
            draws: batches.clone().count() as u32,
            triangles: batches.map(|batch| batch.triangles()).sum(),
            instances: self.draw_lists.visible_count,
            effect_draws: self.effects.draws,
            dispatches: self.effects.dispatches,
            models: self.models.count(),
            lights: self.view.lights.count(),
            ..RenderStats::default()
        }
    }

    fn switch_poses(&mut self, gpu: &Gpu, area: OutputArea) {
        self.other_poses.resize_with(area.count, || None);
        if area.index != self.area.index {
            let next = self.other_poses[area.index].take().unwrap_or_else(|| PoseBuffers::new(gpu));
            let last = std::mem::replace(&mut self.poses, next);
            if let Some(kept) = self.other_poses.get_mut(self.area.index) {
                *kept = Some(last);
            }
        }
    }

    fn resize(&mut self, gpu: &Gpu, area: OutputArea) {
        let last = std::mem::replace(&mut self.area, area);
        if (last.size, last.count) != (area.size, area.count) {
            let max_pixels = self.quality.max_pixels / area.count as u32;
            let quality = Quality { max_pixels, ..self.quality };
            let render_size = quality.render_size(area.size, gpu.max_texture_size());
            self.targets = RenderTargets::new(gpu, render_size, self.quality.msaa_samples);
            self.occlusion.iter_mut().for_each(|occlusion| occlusion.resize(gpu, render_size));
            self.bloom.resize(gpu, &self.targets);
            self.tone_map.resize(gpu, &self.targets, area);
        }
    }

    fn draw_shadow_maps(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        for (target, batches) in self.shadows.targets().zip(&self.draw_lists.shadow_casters) {
            self.depth_only.draw(gpu, encoder, &self.view, &self.poses, target, batches);
        }
    }

    fn draw_depth_prepass(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::TextureView,
    ) {
        let target =
            DepthTarget { kind: ModelPass::Depth, world_to_clip: &self.view.buffer, texture };
        self.depth_only.draw(
            gpu,
            encoder,
            &self.view,
            &self.poses,
            target,
            &self.draw_lists.opaque,
        );
    }

    /// Draws opaque models, then the sky, and then blended models.
    fn draw_surfaces_and_sky(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let Self { view, poses, shadows, surfaces, draw_lists, .. } = self;
        let occlusion = self.occlusion.as_ref().map(OcclusionPass::result);
        let mut pass = self.targets.begin_surface_pass(encoder);
        surfaces.bind(gpu, &mut pass, view, poses, shadows, occlusion);
        draw_lists.opaque.iter().for_each(|batch| batch.draw(&mut pass, ModelPass::Surface));
        self.sky.draw(&mut pass, view);
        surfaces.bind(gpu, &mut pass, view, poses, shadows, occlusion);
        draw_lists.blended.iter().for_each(|batch| batch.draw(&mut pass, ModelPass::Surface));
    }

    fn tone_map_inputs(&self) -> ToneMapInputs<'_> {
        let bloom = self.bloom.result();
        // Without sunbeams, the shader never reads the texture that is bound in their place.
        let sunbeams = self.occlusion.as_ref().map_or(bloom, OcclusionPass::result);
        ToneMapInputs { hdr: &self.targets.hdr, bloom, sunbeams }
    }
}
