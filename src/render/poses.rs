//! The buffers that place and pose a picture's models. Stills are uploaded only when they are new.

use std::ops::Range;

use glam::Affine3A;
use wgpu::BufferUsages;

use super::gpu::Gpu;
use super::models::Models;
use super::palette::{Palette, Rows};
use super::sieve::Placement;
use crate::scene::{Frame, Instance};

/// Poses that were made together, and where they lie in the buffers.
#[derive(Default)]
pub struct Sheaf {
    pub palette: Palette,
    pub matrices: Range<usize>,
    pub first_weight: usize,
    /// That of the stills that it holds.
    id: Option<u64>,
    is_uploaded: bool,
}

pub struct Poses {
    /// One for each of the frame's stills, and the last for its own instances.
    pub sheaves: Vec<Sheaf>,
    matrices: wgpu::Buffer,
    morph_weights: wgpu::Buffer,
    placements: wgpu::Buffer,
    scratch: Vec<Rows>,
}

/// A sheaf's id, instances, joints and morph weights.
type Source<'a> = (Option<u64>, &'a [Instance], &'a [Affine3A], &'a [f32]);

impl Poses {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            sheaves: Vec::new(),
            matrices: gpu.buffer("matrices", BufferUsages::STORAGE, 1024),
            morph_weights: gpu.buffer("morph weights", BufferUsages::STORAGE, 1024),
            placements: gpu.buffer("placements", BufferUsages::VERTEX, 1024),
            scratch: Vec::new(),
        }
    }

    pub fn update(&mut self, gpu: &Gpu, models: &mut Models, frame: &Frame) {
        let stills = frame.stills.iter();
        let mut sources: Vec<Source> = stills
            .map(|own| (Some(own.id), &own.instances[..], &own.joints[..], &own.morph_weights[..]))
            .collect();
        sources.push((None, &frame.instances, &frame.joints, &frame.morph_weights));
        self.sheaves.resize_with(sources.len(), Sheaf::default);

        let mut weights = Vec::new();
        for (sheaf, &(id, instances, _, own_weights)) in self.sheaves.iter_mut().zip(&sources) {
            if id.is_none() || id != sheaf.id {
                sheaf.palette.lay_out(gpu, models, instances);
                (sheaf.id, sheaf.matrices, sheaf.is_uploaded) = (id, 0..0, false);
            }
            sheaf.first_weight = weights.len();
            weights.extend_from_slice(own_weights);
        }
        gpu.refill(&mut self.morph_weights, bytemuck::cast_slice(&weights));
        self.find_room(gpu);

        for (sheaf, &(_, instances, joints, _)) in self.sheaves.iter_mut().zip(&sources) {
            if !std::mem::replace(&mut sheaf.is_uploaded, true) {
                self.scratch.resize(self.scratch.len().max(sheaf.matrices.len()), Rows::default());
                let matrices = &mut self.scratch[..sheaf.matrices.len()];
                sheaf.palette.pose(instances, joints, matrices);
                let offset = sheaf.matrices.start * size_of::<Rows>();
                gpu.write(&self.matrices, offset as u64, bytemuck::cast_slice(matrices));
            }
        }
    }

    /// Gives each new sheaf the first gap that it fits.
    fn find_room(&mut self, gpu: &Gpu) {
        let mut taken: Vec<_> = self.sheaves.iter().map(|own| own.matrices.clone()).collect();
        for sheaf in self.sheaves.iter_mut().filter(|sheaf| !sheaf.is_uploaded) {
            let count = sheaf.palette.matrix_count();
            let is_free = |&start: &usize| {
                taken.iter().all(|own| own.end <= start || start + count <= own.start)
            };
            let start = taken.iter().map(|own| own.end).filter(is_free).min().unwrap_or(0);
            sheaf.matrices = start..start + count;
            taken.push(sheaf.matrices.clone());
        }
        let bytes = taken.iter().map(|own| own.end).max().unwrap_or(0) * size_of::<Rows>();
        if gpu.grow(&mut self.matrices, bytes) {
            self.sheaves.iter_mut().for_each(|sheaf| sheaf.is_uploaded = false);
        }
    }

    pub fn place(&mut self, gpu: &Gpu, placements: &[Placement]) {
        gpu.refill(&mut self.placements, bytemuck::cast_slice(placements));
    }

    /// Binds the placements, and group 1: these buffers followed by the pass's `own`.
    pub fn bind(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        layout: &wgpu::BindGroupLayout,
        own: &[wgpu::BindingResource],
    ) {
        let shared = [self.matrices.as_entire_binding(), self.morph_weights.as_entire_binding()];
        pass.set_bind_group(1, &gpu.group(layout, shared.iter().chain(own).cloned()), &[]);
        pass.set_vertex_buffer(1, self.placements.slice(..));
    }
}
