//! Measures the GPU time of each pass with timestamp queries, without ever waiting for the GPU.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use wgpu::BufferUsages;

use super::{Gpu, binding};

/// A frame uses one timestamp at its start, and one for each pass.
const MAX_TIMESTAMPS: u32 = 16;
const BUFFER_SIZE: usize = MAX_TIMESTAMPS as usize * 8;
/// Only one frame in this many is timed, because a timestamp makes the GPU finish all earlier work.
const FRAMES_PER_SAMPLE: u32 = 8;

pub struct PassTimers {
    gpu: Gpu,
    /// `None` if the GPU has no timestamp queries.
    queries: Option<Queries>,
    resolved: wgpu::Buffer,
    frame_counter: u32,
    /// The passes encoded so far, or `None` if this frame is not being timed.
    pass_names: Option<Vec<&'static str>>,
    latest: Arc<Mutex<Vec<(&'static str, Duration)>>>,
}

/// The timestamps, and the work of the passes that write them.
struct Queries {
    set: wgpu::QuerySet,
    pipeline: wgpu::ComputePipeline,
    bind_group: wgpu::BindGroup,
}

impl Queries {
    fn new(gpu: &Gpu) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("timers"),
            ty: wgpu::QueryType::Timestamp,
            count: MAX_TIMESTAMPS,
        };
        let storage = binding::buffer(wgpu::BufferBindingType::Storage { read_only: false });
        let layout = gpu.bind_group_layout("timer", wgpu::ShaderStages::COMPUTE, &[storage]);
        let (module, count) =
            (gpu.shader_module("passes/timer"), gpu.buffer("timer", BufferUsages::STORAGE, 4));
        Self {
            set: gpu.device.create_query_set(&descriptor),
            pipeline: gpu.compute_pipeline(&module, &gpu.pipeline_layout(&[&layout]), "tick"),
            bind_group: gpu.bind_group(&layout, [count.as_entire_binding()]),
        }
    }
}

impl PassTimers {
    pub fn new(gpu: &Gpu) -> Self {
        let is_supported = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        Self {
            gpu: gpu.clone(),
            queries: is_supported.then(|| Queries::new(gpu)),
            resolved: gpu.buffer("timers", usage, BUFFER_SIZE),
            frame_counter: 0,
            pass_names: None,
            latest: Arc::default(),
        }
    }

    pub fn latest(&self) -> Vec<(&'static str, Duration)> {
        self.latest.lock().map(|latest| latest.clone()).unwrap_or_default()
    }

    pub fn total(&self) -> Option<Duration> {
        self.latest.lock().ok()?.iter().map(|(_, time)| *time).reduce(Duration::saturating_add)
    }

    pub fn begin_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.frame_counter = (self.frame_counter + 1) % FRAMES_PER_SAMPLE;
        self.pass_names = (self.frame_counter == 0).then(Vec::new);
        self.write_timestamp(encoder);
    }

    /// Attributes everything encoded since the previous timestamp to the pass called `name`.
    pub fn end_pass(&mut self, encoder: &mut wgpu::CommandEncoder, name: &'static str) {
        self.pass_names.iter_mut().for_each(|pass_names| pass_names.push(name));
        self.write_timestamp(encoder);
    }

    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let (Some(queries), Some(pass_names)) = (&self.queries, self.pass_names.take()) else {
            return;
        };
        let readback = self.gpu.buffer("timers", BufferUsages::MAP_READ, BUFFER_SIZE);
        encoder.resolve_query_set(&queries.set, 0..pass_names.len() as u32 + 1, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &readback, 0, BUFFER_SIZE as u64);
        let (latest, mapped) = (self.latest.clone(), readback.clone());
        let nanoseconds_per_tick = f64::from(self.gpu.queue.get_timestamp_period());
        encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., move |result| {
            let bytes = result.ok().and_then(|()| mapped.get_mapped_range(..).ok());
            let (Some(bytes), Ok(mut latest)) = (bytes, latest.lock()) else { return };
            let ticks: [u64; MAX_TIMESTAMPS as usize] = bytemuck::pod_read_unaligned(&bytes);
            if let Some(times) = durations(&ticks[..=pass_names.len()], nanoseconds_per_tick) {
                *latest = pass_names.into_iter().zip(times).collect();
            }
        });
    }

    /// Not every GPU can write a timestamp between passes, so a tiny compute pass writes it.
    fn write_timestamp(&self, encoder: &mut wgpu::CommandEncoder) {
        let (Some(queries), Some(pass_names)) = (&self.queries, &self.pass_names) else {
            return;
        };
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("timer"),
            timestamp_writes: Some(wgpu::ComputePassTimestampWrites {
                query_set: &queries.set,
                beginning_of_pass_write_index: None,
                end_of_pass_write_index: Some(pass_names.len() as u32),
            }),
        });
        pass.set_pipeline(&queries.pipeline);
        pass.set_bind_group(0, &queries.bind_group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
    }
}

/// The times between timestamps. Metal gives 0 or all ones for one that it has not written, and the
/// time from there would be the machine's whole uptime.
fn durations(ticks: &[u64], nanoseconds_per_tick: f64) -> Option<Vec<Duration>> {
    let between = |pair: &[u64]| {
        Duration::from_nanos((pair[1].saturating_sub(pair[0]) as f64 * nanoseconds_per_tick) as u64)
    };
    let is_whole = !ticks.contains(&0) && !ticks.contains(&u64::MAX);
    is_whole.then(|| ticks.windows(2).map(between).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_with_an_unwritten_timestamp_is_not_reported() {
        assert_eq!(durations(&[10, 15, 15], 2.0), Some([10, 0].map(Duration::from_nanos).into()));
        for ticks in [[0, 0, 0], [10, 0, 15], [10, 15, u64::MAX]] {
            assert_eq!(durations(&ticks, 1.0), None);
        }
    }
}
