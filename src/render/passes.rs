//! Runs the passes that draw the world, in order.

use super::batches::Batches;
use super::bloom::Bloom;
use super::casters::Casters;
use super::depth::DepthResolve;
use super::detail::Ladder;
use super::effects::EffectsPass;
use super::gpu::Gpu;
use super::models::Models;
use super::occlusion::Occlusion;
use super::pipelines::Stage;
use super::poses::Poses;
use super::quality::Quality;
use super::renderer::Stats;
use super::shadow::Shadows;
use super::sieve::Picture;
use super::sky::Sky;
use super::surfaces::Surfaces;
use super::targets::Targets;
use super::timers::Timers;
use super::tone_map::ToneMap;
use super::view::View;
use crate::scene::Frame;

pub struct Passes {
    quality: Quality,
    /// The output's size, for which the targets were made.
    size: [u32; 2],
    targets: Targets,
    view: View,
    models: Models,
    batches: Batches,
    poses: Poses,
    casters: Casters,
    shadows: Shadows,
    occlusion: Option<Occlusion>,
    surfaces: Surfaces,
    sky: Sky,
    depth: DepthResolve,
    pub(super) effects: EffectsPass,
    bloom: Bloom,
    tone_map: ToneMap,
}

impl Passes {
    pub fn new(gpu: &Gpu, quality: Quality, format: wgpu::TextureFormat) -> Self {
        let targets = Targets::new(gpu, [1, 1], quality.samples);
        let (view, casters, surfaces) = (View::new(gpu), Casters::new(gpu), Surfaces::new(gpu));
        Self {
            models: Models::new(gpu, quality, &view.layout, &surfaces.layout, &casters.layout),
            batches: Batches::default(),
            poses: Poses::new(gpu),
            shadows: Shadows::new(gpu, quality),
            occlusion: quality.has_occlusion.then(|| Occlusion::new(gpu, &view)),
            sky: Sky::new(gpu, quality, &view),
            depth: DepthResolve::new(gpu),
            effects: EffectsPass::new(gpu, &view),
            bloom: Bloom::new(gpu, &view, &targets),
            tone_map: ToneMap::new(gpu, &view, format, quality.has_occlusion),
            size: [0; 2],
            quality,
            targets,
            view,
            casters,
            surfaces,
        }
    }

    /// Decides what to draw, and uploads all that [`Self::draw`] will read.
    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, size: [u32; 2]) {
        self.resize(gpu, size);
        self.upload_models(gpu, frame);
        let aspect = size[0] as f32 / size[1] as f32;
        let camera = self.view.update(gpu, frame, &self.quality, self.targets.size, aspect);
        let cascades = self.shadows.update(gpu, frame, &camera);
        let sights = &[&[camera], &cascades[..]].concat();
        self.batches.gather(Picture { frame, sheaves: &self.poses.sheaves, sights });
        self.poses.place(gpu, &self.batches.placements);
        self.effects.prepare(gpu, frame);
        self.models.drop_unused();
    }

    /// With their poses.
    pub fn upload_models(&mut self, gpu: &Gpu, frame: &Frame) {
        self.poses.update(gpu, &mut self.models, frame);
        for model in frame.effects.wardrobe.iter() {
            self.models.keep(gpu, model, Ladder::SCENERY);
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        timers: &mut Timers,
        output: &wgpu::TextureView,
    ) {
        self.view.reflections.bake(encoder);
        timers.lap(encoder, "reflections");
        let Self { view, targets, poses, casters, shadows, surfaces, batches, .. } = &*self;
        for (cascade, batches) in shadows.cascades().zip(&batches.casters) {
            casters.draw(gpu, encoder, (view, poses), cascade, batches, Stage::Shadow);
        }
        timers.lap(encoder, "shadows");
        if let Some(occlusion) = &self.occlusion {
            let sight = (&view.buffer, occlusion.depth());
            casters.draw(gpu, encoder, (view, poses), sight, &batches.opaque, Stage::Depth);
            timers.lap(encoder, "depth");
            occlusion.draw(gpu, encoder, view, shadows);
            timers.lap(encoder, "occlusion");
        }

        let mut pass = targets.begin(encoder);
        let occlusion = self.occlusion.as_ref().map(Occlusion::result);
        surfaces.bind(gpu, &mut pass, (view, poses), shadows, occlusion);
        batches.opaque.iter().for_each(|batch| batch.draw(&mut pass, Stage::Surface));
        self.sky.draw(&mut pass, view);
        surfaces.bind(gpu, &mut pass, (view, poses), shadows, occlusion);
        batches.blended.iter().for_each(|batch| batch.draw(&mut pass, Stage::Surface));
        drop(pass);
        self.depth.draw(gpu, encoder, targets);
        timers.lap(encoder, "surfaces");

        // From here on, `targets.hdr` and `targets.depth` hold the whole world, at one sample.
        let Self { view, targets, effects, .. } = self;
        effects.simulate(gpu, encoder, view);
        timers.lap(encoder, "particles");
        effects.draw(gpu, encoder, view, targets);
        timers.lap(encoder, "effects");
        let glow = self.bloom.draw(encoder, view);
        timers.lap(encoder, "bloom");
        // With no sunbeams, what is bound in their place is never read.
        let beams = self.occlusion.as_ref().map_or(glow, Occlusion::result);
        self.tone_map.draw(gpu, encoder, view, [&targets.hdr, glow, beams], output);
        timers.lap(encoder, "tone map");
    }

    pub fn stats(&self) -> Stats {
        let Batches { casters, opaque, blended, .. } = &self.batches;
        let depth = opaque.iter().filter(|_| self.occlusion.is_some());
        let all = casters.iter().flatten().chain(depth).chain(opaque).chain(blended);
        Stats {
            draws: all.clone().count() as u32,
            triangles: all.map(|batch| batch.triangles()).sum(),
            instances: self.batches.seen,
            effect_draws: self.effects.draws,
            dispatches: self.effects.dispatches,
            models: self.models.count(),
            lights: self.view.lights.count(),
            ..Stats::default()
        }
    }

    fn resize(&mut self, gpu: &Gpu, size: [u32; 2]) {
        if std::mem::replace(&mut self.size, size) != size {
            let world_size = self.quality.world_size(size, gpu.largest_side());
            self.targets = Targets::new(gpu, world_size, self.quality.samples);
            self.occlusion.iter_mut().for_each(|occlusion| occlusion.resize(gpu, world_size));
            self.bloom.resize(gpu, &self.targets);
            self.tone_map.resize(gpu, &self.targets, size);
        }
    }
}
