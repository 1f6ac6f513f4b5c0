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
const PLACE_BITS: u32 = 24;

/// Items, each with the serial of the fighter or projectile that produced it.
pub type OutputBuffer<T> = Vec<(u32, T)>;

/// One scratch for each worker. They are kept between ticks to reuse their buffers, and hold no
/// state.
pub struct Workers<D> {
    scratches: Vec<CachePadded<D>>,
}

/// Prevents false sharing between the scratches of two workers.
#[derive(Default)]
#[repr(align(128))]
struct CachePadded<D>(D);

impl<D> Default for Workers<D> {
    fn default() -> Self {
        Self { scratches: Vec::new() }
    }
}

impl<D: Default + Send> Workers<D> {
    /// Waking other threads takes longer than a small job does, so they are used only if
    /// `is_parallel`.
    pub fn run<J: Iterator + Send>(
        &mut self,
        jobs: J,
        is_worth_sharing: bool,
        work: impl Fn(J::Item, &mut D) + Sync,
    ) {
        let hands =
            if is_worth_sharing { rayon::current_num_threads().min(MAX_WORKERS) } else { 1 };
        self.scratches.resize_with(self.scratches.len().max(hands), CachePadded::default);
        if hands == 1 {
            return jobs.for_each(|job| work(job, &mut self.scratches[0].0));
        }
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().ok()?.next();
        self.scratches[..hands].par_iter_mut().for_each(|CachePadded(scratch)| {
            std::iter::from_fn(next).for_each(|job| work(job, scratch));
        });
    }

    pub fn scratches(&mut self) -> impl Iterator<Item = &mut D> {
        self.scratches.iter_mut().map(|CachePadded(scratch)| scratch)
    }

    /// Appends one buffer of every worker to `all`, sorted by serial and then in the order of
    /// writing.
    pub fn merge<T: Clone>(
        &self,
        tray: fn(&D) -> &OutputBuffer<T>,
        keys: &mut Vec<u64>,
        all: &mut Vec<T>,
    ) {
        keys.clear();
        for (scratch, CachePadded(own)) in (0_u64..).zip(&self.scratches) {
            let places = tray(own).iter().zip(scratch << PLACE_BITS..(scratch + 1) << PLACE_BITS);
            keys.extend(places.map(|((serial, _), place)| u64::from(*serial) << 32 | place));
        }
        keys.sort_unstable();
        let item = |&key: &u64| {
            let (scratch, place) = (key as u32 >> PLACE_BITS, key as u32 % (1 << PLACE_BITS));
            &tray(&self.scratches[scratch as usize].0)[place as usize].1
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
