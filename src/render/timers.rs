//! Times passes on the GPU, without ever waiting for it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use wgpu::BufferUsages;

use super::gpu::Gpu;

const MAX_STAMPS: u32 = 16;
const BYTES: usize = MAX_STAMPS as usize * 8;
/// One picture in this many is timed, as a stamp makes the GPU finish what came before it.
const EVERY: u32 = 8;

pub struct Timers {
    gpu: Gpu,
    /// `None` if the GPU has no timers.
    stamps: Option<wgpu::QuerySet>,
    resolved: wgpu::Buffer,
    pictures: u32,
    /// The passes so far, while a picture is being timed.
    laps: Option<Vec<&'static str>>,
    latest: Arc<Mutex<Vec<(&'static str, Duration)>>>,
}

impl Timers {
    pub fn new(gpu: &Gpu) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("timers"),
            ty: wgpu::QueryType::Timestamp,
            count: MAX_STAMPS,
        };
        let is_able = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        Self {
            gpu: gpu.clone(),
            stamps: is_able.then(|| gpu.device.create_query_set(&descriptor)),
            resolved: gpu.buffer("timers", usage, BYTES),
            pictures: 0,
            laps: None,
            latest: Arc::default(),
        }
    }

    pub fn latest(&self) -> Vec<(&'static str, Duration)> {
        self.latest.lock().map(|latest| latest.clone()).unwrap_or_default()
    }

    pub fn start(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.pictures = (self.pictures + 1) % EVERY;
        self.laps = (self.pictures == 0).then(Vec::new);
        self.stamp(encoder);
    }

    /// Gives this name to all that was encoded since the last lap.
    pub fn lap(&mut self, encoder: &mut wgpu::CommandEncoder, name: &'static str) {
        self.laps.iter_mut().for_each(|laps| laps.push(name));
        self.stamp(encoder);
    }

    pub fn finish(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let (Some(stamps), Some(laps)) = (&self.stamps, self.laps.take()) else { return };
        let readback = self.gpu.buffer("timers", BufferUsages::MAP_READ, BYTES);
        encoder.resolve_query_set(stamps, 0..laps.len() as u32 + 1, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &readback, 0, BYTES as u64);
        let (latest, mapped) = (self.latest.clone(), readback.clone());
        let nanoseconds = f64::from(self.gpu.queue.get_timestamp_period());
        encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., move |result| {
            let bytes = result.ok().and_then(|()| mapped.get_mapped_range(..).ok());
            let (Some(bytes), Ok(mut latest)) = (bytes, latest.lock()) else { return };
            let ticks: [u64; MAX_STAMPS as usize] = bytemuck::pod_read_unaligned(&bytes);
            let times = ticks.windows(2).map(|pair| pair[1].saturating_sub(pair[0]) as f64);
            let times = times.map(|ticks| Duration::from_nanos((ticks * nanoseconds) as u64));
            *latest = laps.into_iter().zip(times).collect();
        });
    }

    /// Not every GPU can write a stamp between passes, so an empty pass carries it.
    fn stamp(&self, encoder: &mut wgpu::CommandEncoder) {
        let (Some(query_set), Some(laps)) = (&self.stamps, &self.laps) else { return };
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("timer"),
            timestamp_writes: Some(wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: None,
                end_of_pass_write_index: Some(laps.len() as u32),
            }),
        });
    }
}
