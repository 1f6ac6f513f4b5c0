//! Spreads a system's work over threads, and merges their output back in order.
//!
//! Each worker writes only to its own buffers, and tags each item with the serial of the fighter or
//! projectile that produced it. The result therefore does not depend on which thread took which
//! job.

use std::sync::Mutex;

use rayon::prelude::*;

use super::prefetch::{AHEAD, prefetch, prefetch_room};

/// The number of fighters that a worker takes at a time.
pub const BATCH: usize = 128;
/// A merge key packs a serial, a worker's index, and an index into that worker's buffer.
const MAX_WORKERS: usize = 256;
const SLOT_BITS: u32 = 24;

/// Items, each with the serial of the fighter or projectile that produced it.
pub type OutputBuffer<T> = Vec<(u32, T)>;

/// One scratch for each worker. They are kept between ticks to reuse their buffers, and hold no
/// state.
pub struct Workers<S> {
    scratches: Vec<CachePadded<S>>,
}

/// Prevents false sharing between the scratches of two workers.
#[derive(Default)]
#[repr(align(128))]
struct CachePadded<S>(S);

impl<S> Default for Workers<S> {
    fn default() -> Self {
        Self { scratches: Vec::new() }
    }
}

impl<S: Default + Send> Workers<S> {
    /// Waking other threads takes longer than a small job does, so they are used only if
    /// `is_parallel`.
    pub fn run<J: Iterator + Send>(
        &mut self,
        jobs: J,
        is_parallel: bool,
        work: impl Fn(J::Item, &mut S) + Sync,
    ) {
        let worker_count =
            if is_parallel { rayon::current_num_threads().min(MAX_WORKERS) } else { 1 };
        self.scratches.resize_with(self.scratches.len().max(worker_count), CachePadded::default);
        if worker_count == 1 {
            return jobs.for_each(|job| work(job, &mut self.scratches[0].0));
        }
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().ok()?.next();
        self.scratches[..worker_count].par_iter_mut().for_each(|CachePadded(scratch)| {
            std::iter::from_fn(next).for_each(|job| work(job, scratch));
        });
    }

    pub fn scratches(&mut self) -> impl Iterator<Item = &mut S> {
        self.scratches.iter_mut().map(|CachePadded(scratch)| scratch)
    }

    /// Appends one buffer of every worker to `all`, sorted by serial and then in the order of
    /// writing.
    pub fn merge<T: Clone>(
        &self,
        buffer_of: fn(&S) -> &OutputBuffer<T>,
        keys: &mut Vec<u64>,
        all: &mut Vec<T>,
    ) {
        keys.clear();
        for (worker, CachePadded(scratch)) in (0_u64..).zip(&self.scratches) {
            let slots =
                buffer_of(scratch).iter().zip(worker << SLOT_BITS..(worker + 1) << SLOT_BITS);
            keys.extend(slots.map(|((serial, _), slot)| u64::from(*serial) << 32 | slot));
        }
        keys.sort_unstable();
        let item = |&key: &u64| {
            let (worker, slot) = (key as u32 >> SLOT_BITS, key as u32 % (1 << SLOT_BITS));
            &buffer_of(&self.scratches[worker as usize].0)[slot as usize].1
        };
        all.reserve(keys.len());
        for (index, key) in keys.iter().enumerate() {
            if let Some(coming) = keys.get(index + AHEAD) {
                prefetch(item(coming));
                prefetch_room(all);
            }
            all.push(item(key).clone());
        }
    }
}
