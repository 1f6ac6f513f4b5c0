//! Simulates and draws effects. They are drawn over the finished world, and before bloom.

mod meshes;
mod particles;
mod pipelines;
mod quad_grids;
mod sprites;
mod streaks;
mod system_params;
#[cfg(test)]
mod tests;

use wgpu::BindingResource::{Sampler, TextureView};

use super::gpu::Gpu;
use super::gpu::targets::{self, RenderTargets};
use super::resources::view::ViewBindings;
use crate::content::Model;
use crate::scene::Frame;
use meshes::{EffectMeshes, FlatMesh};
use particles::{GpuParticles, MAX_MESHES, counters};
use pipelines::EffectPipelines;
use quad_grids::QuadGridBuffers;
use sprites::SpriteArray;
use streaks::StreakBuffer;
use system_params::SystemParams;

pub struct EffectsPass {
    pipelines: EffectPipelines,
    sampler: wgpu::Sampler,
    particles: GpuParticles,
    sprites: SpriteArray,
    meshes: EffectMeshes,
    quad_grids: QuadGridBuffers,
    streaks: StreakBuffer,
    /// The meshes that this frame's particles use, in bucket order.
    particle_meshes: Vec<FlatMesh>,
    /// The number of draw calls in the last frame.
    pub draws: u32,
    pub dispatches: u32,
}

impl EffectsPass {
    pub fn new(gpu: &Gpu, view: &ViewBindings) -> Self {
        Self {
            pipelines: EffectPipelines::new(gpu, view),
            sampler: gpu.trilinear_sampler(),
            particles: GpuParticles::new(gpu, view),
            sprites: SpriteArray::new(gpu),
            meshes: EffectMeshes::new(gpu),
            quad_grids: QuadGridBuffers::new(gpu),
            streaks: StreakBuffer::new(gpu),
            particle_meshes: Vec::new(),
            draws: 0,
            dispatches: 0,
        }
    }

    /// Uploads everything that the effect passes will read. Each call must be followed by
    /// [`Self::simulate`].
    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame) {
        // Only a long series of reloads can fill the sprite array, and by then most of it is stale.
        if self.sprites.is_full() {
            (self.sprites, self.meshes) = (SpriteArray::new(gpu), EffectMeshes::new(gpu));
        }
        let (visuals, eye) = (&frame.effects, frame.camera.position);
        let mut systems = visuals.particles.systems.clone();
        self.quad_grids.upload(gpu, visuals, eye, &mut systems);
        self.meshes.batch(gpu, &mut self.sprites, &visuals.blended_models, eye);
        self.streaks.upload(gpu, &frame.streaks);
        self.particle_meshes.clear();
        let mut params = Vec::new();
        for system in &systems {
            let mesh = system.mesh.as_ref().and_then(|model| self.particle_mesh_slot(gpu, model));
            params.push(SystemParams::new(
                system,
                self.sprites.get_or_upload(gpu, &system.sprite),
                mesh.unwrap_or(0),
            ));
        }
        self.particles.upload(gpu, &visuals.particles, &params);
    }

    /// Returns the slot of a particle mesh, counting from 1. If there is no free slot, it returns
    /// `None` and the particles are drawn as sprites.
    fn particle_mesh_slot(&mut self, gpu: &Gpu, model: &Model) -> Option<u32> {
        let mesh = self.meshes.get_or_upload(gpu, &mut self.sprites, model)?;
        let index = self
            .particle_meshes
            .iter()
            .position(|known| known.vertices == mesh.vertices)
            .unwrap_or(self.particle_meshes.len());
        if index == MAX_MESHES {
            return None;
        }
        let slot = index as u32 + 1;
        if index == self.particle_meshes.len() {
            gpu.write(
                &self.particles.counters,
                u64::from(slot) * counters::DRAW_BYTES,
                bytemuck::bytes_of(&mesh.count),
            );
            self.particle_meshes.push(mesh);
        }
        Some(slot)
    }

    pub fn simulate(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, view: &ViewBindings) {
        self.dispatches = self.particles.simulate(gpu, encoder, view);
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &ViewBindings,
        targets: &RenderTargets,
    ) {
        self.draws = 0;
        let Self { pipelines, particles, meshes, quad_grids, streaks, .. } = &*self;
        if particles.is_empty()
            && meshes.batches.is_empty()
            && quad_grids.ribbons.end == 0
            && streaks.is_empty()
        {
            return;
        }
        let images = [TextureView(&self.sprites.view), Sampler(&self.sampler)];
        let resources = gpu.bind_group(
            &pipelines.resource_layout,
            particles.draw_resources().into_iter().chain(images),
        );
        let mut draws = 0;

        if !particles.is_empty() && !self.particle_meshes.is_empty() {
            let mut pass = begin_pass(encoder, targets, [&view.bind_group, &resources], true);
            pass.set_pipeline(&pipelines.particle_meshes);
            for (mesh, slot) in self.particle_meshes.iter().zip(1..) {
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.set_vertex_buffer(
                    1,
                    particles.counters.slice(counters::ADDITIVE_BUCKET_OFFSET + 4 * slot..),
                );
                pass.draw_indirect(&particles.counters, slot * counters::DRAW_BYTES);
                draws += 1;
            }
        }

        let mut pass = begin_pass(encoder, targets, [&view.bind_group, &resources], false);
        pass.set_bind_group(
            2,
            &gpu.bind_group(&pipelines.depth_layout, [TextureView(&targets.depth)]),
            &[],
        );
        draws += quad_grids.draw(&mut pass, &pipelines.quad_grids, &quad_grids.decals);
        draws += quad_grids.draw(&mut pass, &pipelines.quad_grids, &quad_grids.ribbons);
        for (mesh, instances) in &meshes.batches {
            pass.set_pipeline(&pipelines.blended_meshes);
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, meshes.instances.slice(..));
            pass.draw(0..mesh.count, instances.clone());
            draws += 1;
        }
        if !particles.is_empty() {
            pass.set_pipeline(&pipelines.particles);
            pass.draw_indirect(&particles.counters, 0);
            draws += 1;
        }
        self.draws = draws + streaks.draw(&mut pass, &pipelines.streaks);
    }
}

/// Begins a pass on the HDR target. A pass that does not write depth may sample it.
fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    targets: &RenderTargets,
    groups: [&wgpu::BindGroup; 2],
    writes_depth: bool,
) -> wgpu::RenderPass<'a> {
    let load_and_store = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("effects"),
        color_attachments: &[Some(targets::color_attachment(&targets.hdr, wgpu::LoadOp::Load))],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &targets.depth,
            depth_ops: writes_depth.then_some(load_and_store),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
    pass
}
