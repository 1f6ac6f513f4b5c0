//! The one pool of particles, and the compute pass that makes, moves, culls and sorts them.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::system::System;
use crate::fx::{Birth, EmitterState, ParticlePool};
use crate::render::gpu::{Gpu, binding};
use crate::render::view::View;

/// Different meshes that particles can have in one picture.
pub const MAX_MESHES: usize = 63;
pub const PARTICLE_BYTES: usize = 48;
const THREADS: u32 = 256;
const MAX_THREADS: u32 = THREADS * 65_535;

/// Where the parts of `Tally` lie in `simulate.wgsl`.
pub mod tally {
    const BUCKETS: u64 = 32_768;
    pub const DRAW_BYTES: u64 = 16;
    pub const COUNT: u64 = 64 * DRAW_BYTES + 4;
    pub const ADDITIVE_BUCKET: u64 = COUNT + 4 + 4 * (BUCKETS - 64);
    pub const BYTES: u64 = (COUNT + 4 + 4 * (BUCKETS + 1)).next_multiple_of(16);
}

/// `Pool` in `pool.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Uniform {
    tick: u32,
    ticks_passed: u32,
    alpha: f32,
    capacity: u32,
    old_threads: u32,
    new_threads: u32,
    emitter_count: u32,
    birth_count: u32,
}

pub struct Pool {
    layout: wgpu::BindGroupLayout,
    /// In the order that they run.
    pipelines: [wgpu::ComputePipeline; 4],
    uniform: wgpu::Buffer,
    systems: wgpu::Buffer,
    emitters: wgpu::Buffer,
    births: wgpu::Buffer,
    /// This picture's, then the last one's.
    pub particles: [wgpu::Buffer; 2],
    placings: wgpu::Buffer,
    pub order: wgpu::Buffer,
    pub tally: wgpu::Buffer,
    settings: Uniform,
    epoch: u64,
    /// How many of the epoch's births have been made.
    births_made: u64,
}

impl Pool {
    pub fn new(gpu: &Gpu, view: &View) -> Self {
        let (read, write) = (
            binding::STORAGE,
            binding::buffer(wgpu::BufferBindingType::Storage { read_only: false }),
        );
        let bindings = [binding::UNIFORM, read, read, read, read, write, write, write, write];
        let layout = gpu.layout("particle pool", wgpu::ShaderStages::COMPUTE, &bindings);
        let (module, groups) =
            (gpu.shader("effects/sort"), gpu.pipeline_layout(&[&view.layout, &layout]));
        let pipeline = |name| gpu.compute_pipeline(&module, &groups, name);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let storage = |label, bytes| gpu.buffer(label, usage, bytes);
        let tally_usage = usage | BufferUsages::INDIRECT | BufferUsages::VERTEX;
        Self {
            pipelines: ["simulate", "scan", "scatter", "refine"].map(pipeline),
            layout,
            uniform: gpu.buffer("particle pool", BufferUsages::UNIFORM, size_of::<Uniform>()),
            systems: storage("systems", size_of::<System>()),
            emitters: storage("emitters", size_of::<EmitterState>()),
            births: storage("births", size_of::<Birth>()),
            particles: [(); 2].map(|()| storage("particles", PARTICLE_BYTES)),
            placings: storage("placings", 16),
            order: storage("order", 8),
            tally: gpu.buffer("tally", tally_usage, tally::BYTES as usize),
            settings: Uniform::default(),
            epoch: 0,
            births_made: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.settings.capacity == 0
    }

    /// `systems` starts with those of `frame`, in its order.
    pub fn upload(&mut self, gpu: &Gpu, frame: &ParticlePool, systems: &[System]) {
        let last = self.settings;
        let carries_on = frame.epoch == self.epoch && frame.tick >= last.tick;
        if !carries_on {
            (self.epoch, self.births_made) = (frame.epoch, 0);
        }
        let old_threads = if carries_on { last.capacity } else { 0 };
        let births = self.new_births(frame, MAX_THREADS - old_threads);
        self.settings = Uniform {
            tick: frame.tick,
            ticks_passed: frame.tick.saturating_sub(last.tick),
            alpha: frame.alpha,
            capacity: frame.live,
            old_threads,
            new_threads: births.last().map_or(0, |birth| birth.count),
            emitter_count: frame.emitters.len() as u32,
            birth_count: births.len() as u32,
        };
        self.particles.swap(0, 1);
        let room = frame.live.next_power_of_two() as usize;
        for (buffer, bytes) in [
            (&mut self.particles[0], PARTICLE_BYTES),
            (&mut self.placings, 16),
            (&mut self.order, 8),
        ] {
            if buffer.size() < (room * bytes) as u64 {
                *buffer = gpu.buffer("particles", buffer.usage(), room * bytes);
            }
        }
        gpu.write(&self.uniform, 0, bytemuck::bytes_of(&self.settings));
        gpu.refill(&mut self.systems, bytemuck::cast_slice(systems));
        gpu.refill(&mut self.emitters, bytemuck::cast_slice(&frame.emitters));
        gpu.refill(&mut self.births, bytemuck::cast_slice(&births));
    }

    /// Those not yet made that can still have particles, each count raised by all before it.
    fn new_births(&mut self, frame: &ParticlePool, most_threads: u32) -> Vec<Birth> {
        let may_live = |birth: &&Birth| {
            let slot = frame.emitters.binary_search_by_key(&birth.emitter, |emitter| emitter.id);
            slot.map(|slot| &frame.emitters[slot]).is_ok_and(|emitter| {
                (frame.tick - birth.tick) as f32 * emitter.step
                    <= frame.systems[emitter.system as usize].longest_life()
            })
        };
        let (mut new, mut count) = (Vec::new(), 0);
        for births in &frame.births {
            let made = self.births_made.saturating_sub(births.first) as usize;
            for birth in births.list.iter().skip(made).filter(may_live) {
                count = most_threads.min(count + birth.count);
                new.push(Birth { count, ..*birth });
            }
            self.births_made = self.births_made.max(births.first + births.list.len() as u64);
        }
        new
    }

    /// Returns the number of dispatches.
    pub fn simulate(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, view: &View) -> u32 {
        if self.is_empty() {
            return 0;
        }
        let Self {
            uniform,
            systems,
            emitters,
            births,
            particles: [new, old],
            placings,
            order,
            tally,
            ..
        } = self;
        let buffers = [uniform, systems, emitters, births, old, new, placings, order, tally];
        let group = gpu.group(&self.layout, buffers.map(wgpu::Buffer::as_entire_binding));
        encoder.clear_buffer(tally, tally::COUNT, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &view.group, &[]);
        pass.set_bind_group(1, &group, &[]);
        let Uniform { old_threads, new_threads, capacity, .. } = self.settings;
        for (pipeline, threads) in
            self.pipelines.iter().zip([old_threads + new_threads, 1, capacity, capacity])
        {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(threads.div_ceil(THREADS), 1, 1);
        }
        self.pipelines.len() as u32
    }

    /// The buffers that `paint.wgsl` reads.
    pub fn drawn_from(&self) -> [wgpu::BindingResource<'_>; 6] {
        [
            &self.uniform,
            &self.systems,
            &self.emitters,
            &self.particles[0],
            &self.placings,
            &self.order,
        ]
        .map(wgpu::Buffer::as_entire_binding)
    }
}
