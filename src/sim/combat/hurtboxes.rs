//! The hurtboxes of this tick. A fighter is posed only when an attack first comes near it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use glam::Vec3;
use parry3d::shape::Capsule;
use smallvec::SmallVec;

use crate::sim::world::prefetch::prefetch;
use crate::sim::{FighterRef, Posed};

const NOWHERE: Vec3 = Vec3::new(0.0, -1e7, 0.0);

#[derive(Default)]
pub struct Hurtboxes {
    /// One for each of the grid's proxies.
    entries: Vec<Mutex<CachedHurtboxes>>,
    /// An entry from an earlier generation is stale, which saves clearing them all.
    generation: u64,
    /// By thread, because one counter would pass from core to core with every pose.
    poses: [Counter; 8],
}

#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

#[derive(Default)]
struct CachedHurtboxes {
    generation: u64,
    capsules: SmallVec<[Capsule; 12]>,
}

impl Hurtboxes {
    /// Call this whenever the grid is rebuilt.
    pub fn invalidate(&mut self, fighters: usize) {
        self.entries.resize_with(self.entries.len().max(fighters), Mutex::default);
        self.generation += 1;
    }

    /// How many have been posed since the last call.
    pub fn take_count(&mut self) -> usize {
        self.poses.iter_mut().map(|Counter(count)| std::mem::take(count.get_mut())).sum()
    }

    /// Prefetches what [`Self::with`] will read.
    #[inline]
    pub fn prefetch(&self, index: usize, fighter: &FighterRef) {
        prefetch(&self.entries[index]);
        prefetch(fighter.body);
        prefetch(&fighter.animation.now);
    }

    /// `index` is the index of the fighter's proxy in the grid.
    pub fn with<T>(
        &self,
        index: usize,
        fighter: &FighterRef,
        read: impl FnOnce(&[Capsule]) -> T,
    ) -> T {
        let mut entry = self.entries[index].lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut entry.generation, self.generation) != self.generation {
            entry.capsules.clear();
            // A broken zone's hurtboxes keep their places in the list, out of any attack's reach.
            let or_nowhere = |(index, capsule)| {
                if fighter.has_volume(index) {
                    capsule
                } else {
                    Capsule::new(NOWHERE, NOWHERE, 0.0)
                }
            };
            fighter.with_pose(1.0, |posed| {
                entry.capsules.extend(capsules(fighter, posed).enumerate().map(or_nowhere));
            });
            let thread = rayon::current_thread_index().unwrap_or(0);
            self.poses[thread % self.poses.len()].0.fetch_add(1, Ordering::Relaxed);
        }
        read(&entry.capsules)
    }
}

/// One for each of the character's volumes.
pub fn hurt_capsules(fighter: &FighterRef, posed: &Posed) -> Vec<Capsule> {
    capsules(fighter, posed).collect()
}

fn capsules(fighter: &FighterRef, posed: &Posed) -> impl Iterator<Item = Capsule> {
    fighter.character.volumes.iter().map(|volume| {
        let end = |end: usize| {
            fighter.moveset.rig.hierarchy.hook_position(&posed.world, volume.ends[end])
        };
        Capsule::new(end(0), end(1), volume.radius * fighter.character.scale)
    })
}
