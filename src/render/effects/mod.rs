//! Moves and draws effects, over the finished world and before bloom.

mod meshes;
mod pipelines;
mod pool;
mod sheets;
mod sprites;
mod streaks;
mod system;
#[cfg(test)]
mod tests;

use wgpu::BindingResource::{Sampler, TextureView};

use super::gpu::Gpu;
use super::targets::{self, Targets};
use super::view::View;
use crate::content::Model;
use crate::scene::Frame;
use meshes::{Mesh, Meshes};
use pipelines::Pipelines;
use pool::{MAX_MESHES, Pool, tally};
use sheets::Sheets;
use sprites::Sprites;
use streaks::Streaks;
use system::System;

pub struct EffectsPass {
    pipelines: Pipelines,
    sampler: wgpu::Sampler,
    pool: Pool,
    sprites: Sprites,
    meshes: Meshes,
    sheets: Sheets,
    streaks: Streaks,
    /// The meshes that this picture's particles have, in the order of their buckets.
    debris: Vec<Mesh>,
    /// What the last picture took.
    pub draws: u32,
    pub dispatches: u32,
}

impl EffectsPass {
    pub fn new(gpu: &Gpu, view: &View) -> Self {
        Self {
            pipelines: Pipelines::new(gpu, view),
            sampler: gpu.trilinear(),
            pool: Pool::new(gpu, view),
            sprites: Sprites::new(gpu),
            meshes: Meshes::new(gpu),
            sheets: Sheets::new(gpu),
            streaks: Streaks::new(gpu),
            debris: Vec::new(),
            draws: 0,
            dispatches: 0,
        }
    }

    /// Uploads all that the passes will read. Each call must be followed by [`Self::simulate`].
    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame) {
        // Only a long run of reloads fills the array, and then most of it is stale.
        if self.sprites.is_full() {
            (self.sprites, self.meshes) = (Sprites::new(gpu), Meshes::new(gpu));
        }
        let (visuals, eye) = (&frame.effects, frame.camera.position);
        let mut systems = visuals.particles.systems.clone();
        self.sheets.upload(gpu, visuals, eye, &mut systems);
        self.meshes.batch(gpu, &mut self.sprites, &visuals.shells, eye);
        self.streaks.upload(gpu, &frame.streaks);
        self.debris.clear();
        let mut packed = Vec::new();
        for system in &systems {
            let mesh = system.mesh.as_ref().and_then(|model| self.debris_slot(gpu, model));
            packed.push(System::new(
                system,
                self.sprites.code(gpu, &system.sprite),
                mesh.unwrap_or(0),
            ));
        }
        self.pool.upload(gpu, &visuals.particles, &packed);
    }

    /// It counts from 1. With no room for the mesh, its particles are drawn as sprites.
    fn debris_slot(&mut self, gpu: &Gpu, model: &Model) -> Option<u32> {
        let mesh = self.meshes.of(gpu, &mut self.sprites, model)?;
        let index = self
            .debris
            .iter()
            .position(|own| own.vertices == mesh.vertices)
            .unwrap_or(self.debris.len());
        if index == MAX_MESHES {
            return None;
        }
        let slot = index as u32 + 1;
        if index == self.debris.len() {
            gpu.write(
                &self.pool.tally,
                u64::from(slot) * tally::DRAW_BYTES,
                bytemuck::bytes_of(&mesh.count),
            );
            self.debris.push(mesh);
        }
        Some(slot)
    }

    pub fn simulate(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, view: &View) {
        self.dispatches = self.pool.simulate(gpu, encoder, view);
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        targets: &Targets,
    ) {
        self.draws = 0;
        let Self { pipelines, pool, meshes, sheets, streaks, .. } = &*self;
        if pool.is_empty()
            && meshes.batches.is_empty()
            && sheets.ribbons.end == 0
            && streaks.is_empty()
        {
            return;
        }
        let images = [TextureView(&self.sprites.view), Sampler(&self.sampler)];
        let paint = gpu.group(&pipelines.paint_layout, pool.drawn_from().into_iter().chain(images));
        let mut draws = 0;

        if !pool.is_empty() && !self.debris.is_empty() {
            let mut pass = begin(encoder, targets, [&view.group, &paint], true);
            pass.set_pipeline(&pipelines.debris);
            for (mesh, slot) in self.debris.iter().zip(1..) {
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.set_vertex_buffer(1, pool.tally.slice(tally::ADDITIVE_BUCKET + 4 * slot..));
                pass.draw_indirect(&pool.tally, slot * tally::DRAW_BYTES);
                draws += 1;
            }
        }

        let mut pass = begin(encoder, targets, [&view.group, &paint], false);
        pass.set_bind_group(
            2,
            &gpu.group(&pipelines.depth_layout, [TextureView(&targets.depth)]),
            &[],
        );
        draws += sheets.draw(&mut pass, &pipelines.sheets, &sheets.decals);
        draws += sheets.draw(&mut pass, &pipelines.sheets, &sheets.ribbons);
        for (mesh, copies) in &meshes.batches {
            pass.set_pipeline(&pipelines.shells);
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, meshes.shells.slice(..));
            pass.draw(0..mesh.count, copies.clone());
            draws += 1;
        }
        if !pool.is_empty() {
            pass.set_pipeline(&pipelines.particles);
            pass.draw_indirect(&pool.tally, 0);
            draws += 1;
        }
        self.draws = draws + streaks.draw(&mut pass, &pipelines.streaks);
    }
}

/// A pass that does not write depth may sample it.
fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    targets: &Targets,
    groups: [&wgpu::BindGroup; 2],
    writes_depth: bool,
) -> wgpu::RenderPass<'a> {
    let kept = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("effects"),
        color_attachments: &[Some(targets::color_attachment(&targets.hdr, wgpu::LoadOp::Load))],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &targets.depth,
            depth_ops: writes_depth.then_some(kept),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
    pass
}
