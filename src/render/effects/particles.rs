//! The particle buffers, and the compute pass that spawns, moves, culls and sorts the particles.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::system_params::SystemParams;
use crate::fx::{Birth, EmitterState, ParticlePool};
use crate::render::gpu::{Gpu, binding};
use crate::render::resources::view::ViewBindings;

/// The maximum number of different particle meshes in one frame.
pub const MAX_MESHES: usize = 63;
pub const PARTICLE_BYTES: usize = 48;
const SORT_ENTRY_BYTES: usize = 16;
const DRAW_ORDER_BYTES: usize = 8;
const WORKGROUP_SIZE: u32 = 256;
const MAX_THREADS: u32 = WORKGROUP_SIZE * 65_535;

/// The byte layout of `Counters` in `shaders/effects/simulate.wgsl`.
pub mod counters {
    const BUCKETS: u64 = 32_768;
    pub const DRAW_BYTES: u64 = 16;
    pub const COUNT_OFFSET: u64 = 64 * DRAW_BYTES + 4;
    pub const ADDITIVE_BUCKET_OFFSET: u64 = COUNT_OFFSET + 4 + 4 * (BUCKETS - 64);
    pub const BYTES: u64 = (COUNT_OFFSET + 4 + 4 * (BUCKETS + 1)).next_multiple_of(16);
}

/// Mirrors `Pool` in `shaders/effects/pool.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct PoolUniform {
    tick: u32,
    ticks_passed: u32,
    alpha: f32,
    capacity: u32,
    old_threads: u32,
    new_threads: u32,
    emitter_count: u32,
    birth_count: u32,
}

pub struct GpuParticles {
    layout: wgpu::BindGroupLayout,
    /// In dispatch order.
    pipelines: [wgpu::ComputePipeline; 4],
    uniform: wgpu::Buffer,
    systems: wgpu::Buffer,
    emitters: wgpu::Buffer,
    births: wgpu::Buffer,
    /// This frame's particles, and then the previous frame's.
    pub buffers: [wgpu::Buffer; 2],
    sort_entries: wgpu::Buffer,
    pub draw_order: wgpu::Buffer,
    pub counters: wgpu::Buffer,
    settings: PoolUniform,
    epoch: u64,
    /// How many of the current epoch's births have been spawned.
    spawned_births: u64,
}

impl GpuParticles {
    pub fn new(gpu: &Gpu, view: &ViewBindings) -> Self {
        let (read, write) = (
            binding::STORAGE,
            binding::buffer(wgpu::BufferBindingType::Storage { read_only: false }),
        );
        let bindings = [binding::UNIFORM, read, read, read, read, write, write, write, write];
        let layout = gpu.bind_group_layout("particle pool", wgpu::ShaderStages::COMPUTE, &bindings);
        let (module, pipeline_layout) =
            (gpu.shader_module("effects/sort"), gpu.pipeline_layout(&[&view.layout, &layout]));
        let pipeline = |name| gpu.compute_pipeline(&module, &pipeline_layout, name);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let storage = |label, bytes| gpu.buffer(label, usage, bytes);
        let counter_usage = usage | BufferUsages::INDIRECT | BufferUsages::VERTEX;
        Self {
            pipelines: ["simulate", "scan", "scatter", "refine"].map(pipeline),
            layout,
            uniform: gpu.buffer("particle pool", BufferUsages::UNIFORM, size_of::<PoolUniform>()),
            systems: storage("systems", size_of::<SystemParams>()),
            emitters: storage("emitters", size_of::<EmitterState>()),
            births: storage("births", size_of::<Birth>()),
            buffers: [(); 2].map(|()| storage("particles", PARTICLE_BYTES)),
            sort_entries: storage("sort entries", SORT_ENTRY_BYTES),
            draw_order: storage("draw order", DRAW_ORDER_BYTES),
            counters: gpu.buffer("particle counters", counter_usage, counters::BYTES as usize),
            settings: PoolUniform::default(),
            epoch: 0,
            spawned_births: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.settings.capacity == 0
    }

    /// `systems` must start with the systems of `pool`, in the same order.
    pub fn upload(&mut self, gpu: &Gpu, pool: &ParticlePool, systems: &[SystemParams]) {
        let last = self.settings;
        let is_continuous = pool.epoch == self.epoch && pool.tick >= last.tick;
        if !is_continuous {
            (self.epoch, self.spawned_births) = (pool.epoch, 0);
        }
        let old_threads = if is_continuous { last.capacity } else { 0 };
        let births = self.new_births(pool, MAX_THREADS - old_threads);
        self.settings = PoolUniform {
            tick: pool.tick,
            ticks_passed: pool.tick.saturating_sub(last.tick),
            alpha: pool.alpha,
            capacity: pool.live,
            old_threads,
            new_threads: births.last().map_or(0, |birth| birth.count),
            emitter_count: pool.emitters.len() as u32,
            birth_count: births.len() as u32,
        };
        self.buffers.swap(0, 1);
        let capacity = pool.live.next_power_of_two() as usize;
        for (buffer, bytes) in [
            (&mut self.buffers[0], PARTICLE_BYTES),
            (&mut self.sort_entries, SORT_ENTRY_BYTES),
            (&mut self.draw_order, DRAW_ORDER_BYTES),
        ] {
            if buffer.size() < (capacity * bytes) as u64 {
                *buffer = gpu.buffer("particles", buffer.usage(), capacity * bytes);
            }
        }
        gpu.write(&self.uniform, 0, bytemuck::bytes_of(&self.settings));
        gpu.write_growing(&mut self.systems, bytemuck::cast_slice(systems));
        gpu.write_growing(&mut self.emitters, bytemuck::cast_slice(&pool.emitters));
        gpu.write_growing(&mut self.births, bytemuck::cast_slice(&births));
    }

    /// Returns the births that have not been spawned yet and whose particles may still be alive.
    /// Each `count` is a running total.
    fn new_births(&mut self, pool: &ParticlePool, max_threads: u32) -> Vec<Birth> {
        let may_be_alive = |birth: &&Birth| {
            let slot = pool.emitters.binary_search_by_key(&birth.emitter, |emitter| emitter.id);
            slot.map(|slot| &pool.emitters[slot]).is_ok_and(|emitter| {
                (pool.tick - birth.tick) as f32 * emitter.step
                    <= pool.systems[emitter.system as usize].longest_life()
            })
        };
        let (mut new, mut count) = (Vec::new(), 0);
        for births in &pool.births {
            let spawned = self.spawned_births.saturating_sub(births.first) as usize;
            for birth in births.list.iter().skip(spawned).filter(may_be_alive) {
                count = max_threads.min(count + birth.count);
                new.push(Birth { count, ..*birth });
            }
            self.spawned_births = self.spawned_births.max(births.first + births.list.len() as u64);
        }
        new
    }

    /// Returns the number of dispatches.
    pub fn simulate(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &ViewBindings,
    ) -> u32 {
        if self.is_empty() {
            return 0;
        }
        let Self {
            uniform,
            systems,
            emitters,
            births,
            buffers: [new, old],
            sort_entries,
            draw_order,
            counters,
            ..
        } = self;
        let buffers =
            [uniform, systems, emitters, births, old, new, sort_entries, draw_order, counters];
        let group = gpu.bind_group(&self.layout, buffers.map(wgpu::Buffer::as_entire_binding));
        encoder.clear_buffer(counters, counters::COUNT_OFFSET, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &view.bind_group, &[]);
        pass.set_bind_group(1, &group, &[]);
        let PoolUniform { old_threads, new_threads, capacity, .. } = self.settings;
        for (pipeline, threads) in
            self.pipelines.iter().zip([old_threads + new_threads, 1, capacity, capacity])
        {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(threads.div_ceil(WORKGROUP_SIZE), 1, 1);
        }
        self.pipelines.len() as u32
    }

    /// Returns the buffers that `shading.wgsl` reads.
    pub fn draw_resources(&self) -> [wgpu::BindingResource<'_>; 6] {
        [
            &self.uniform,
            &self.systems,
            &self.emitters,
            &self.buffers[0],
            &self.sort_entries,
            &self.draw_order,
        ]
        .map(wgpu::Buffer::as_entire_binding)
    }
}
