//! Shares a system's work among threads, and puts what they yield back in order.
//!
//! Each thread writes only at its own desk, and marks what it writes with the serial of the fighter
//! or projectile that it came from. So which thread took which job decides nothing.

use std::sync::Mutex;

use rayon::prelude::*;

use super::prefetch::{AHEAD, prefetch, prefetch_room};

/// Fighters that a thread takes at a time.
pub const BATCH: usize = 128;
/// A merge key holds a serial, a desk, and a place in that desk's tray.
const MOST_DESKS: usize = 256;
const PLACE_BITS: u32 = 24;

/// Things under the serials of whoever yielded them.
pub type Tray<T> = Vec<(u32, T)>;

/// Desks are kept from tick to tick, for their buffers. Nothing in them is state.
pub struct Crew<D> {
    desks: Vec<Apart<D>>,
}

/// Two desks that shared a cache line would slow each other.
#[derive(Default)]
#[repr(align(128))]
struct Apart<D>(D);

impl<D> Default for Crew<D> {
    fn default() -> Self {
        Self { desks: Vec::new() }
    }
}

impl<D: Default + Send> Crew<D> {
    /// Waking other threads takes longer than a little work does, so it must be `is_worth_sharing`.
    pub fn share<J: Iterator + Send>(
        &mut self,
        jobs: J,
        is_worth_sharing: bool,
        work: impl Fn(J::Item, &mut D) + Sync,
    ) {
        let hands = if is_worth_sharing { rayon::current_num_threads().min(MOST_DESKS) } else { 1 };
        self.desks.resize_with(self.desks.len().max(hands), Apart::default);
        if hands == 1 {
            return jobs.for_each(|job| work(job, &mut self.desks[0].0));
        }
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().ok()?.next();
        self.desks[..hands].par_iter_mut().for_each(|Apart(desk)| {
            std::iter::from_fn(next).for_each(|job| work(job, desk));
        });
    }

    pub fn desks(&mut self) -> impl Iterator<Item = &mut D> {
        self.desks.iter_mut().map(|Apart(desk)| desk)
    }

    /// Copies one tray of every desk to `all`, by serial, and under one serial as it was written.
    pub fn merge<T: Clone>(&self, tray: fn(&D) -> &Tray<T>, keys: &mut Vec<u64>, all: &mut Vec<T>) {
        keys.clear();
        for (desk, Apart(own)) in (0_u64..).zip(&self.desks) {
            let places = tray(own).iter().zip(desk << PLACE_BITS..(desk + 1) << PLACE_BITS);
            keys.extend(places.map(|((serial, _), place)| u64::from(*serial) << 32 | place));
        }
        keys.sort_unstable();
        let item = |&key: &u64| {
            let (desk, place) = (key as u32 >> PLACE_BITS, key as u32 % (1 << PLACE_BITS));
            &tray(&self.desks[desk as usize].0)[place as usize].1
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
