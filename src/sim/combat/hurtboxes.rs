//! The hurtboxes of this tick. A fighter is posed only when an attack first comes near it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use parry3d::shape::Capsule;
use smallvec::SmallVec;

use crate::sim::{FighterRef, Posed};

#[derive(Default)]
pub struct Hurtboxes {
    /// One for each of the grid's proxies.
    memos: Vec<Mutex<Memo>>,
    /// An entry from an earlier generation is stale, which saves clearing them all.
    edition: u64,
    poses: AtomicUsize,
}

#[derive(Default)]
struct Memo {
    edition: u64,
    capsules: SmallVec<[Capsule; 12]>,
}

impl Hurtboxes {
    /// Call this whenever the grid is rebuilt.
    pub fn forget(&mut self, fighters: usize) {
        self.memos.resize_with(self.memos.len().max(fighters), Mutex::default);
        self.edition += 1;
    }

    /// How many have been posed since the last call.
    pub fn take_count(&mut self) -> usize {
        std::mem::take(self.poses.get_mut())
    }

    /// `index` is the index of the fighter's proxy in the grid.
    pub fn with<T>(
        &self,
        index: usize,
        seen: &FighterRef,
        look: impl FnOnce(&[Capsule]) -> T,
    ) -> T {
        let mut memo = self.memos[index].lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut memo.edition, self.edition) != self.edition {
            memo.capsules.clear();
            seen.with_pose(1.0, |posed| memo.capsules.extend(capsules(seen, posed)));
            self.poses.fetch_add(1, Ordering::Relaxed);
        }
        look(&memo.capsules)
    }
}

/// One for each of the character's volumes.
pub fn hurt_capsules(seen: &FighterRef, posed: &Posed) -> Vec<Capsule> {
    capsules(seen, posed).collect()
}

fn capsules(seen: &FighterRef, posed: &Posed) -> impl Iterator<Item = Capsule> {
    seen.character.volumes.iter().map(|volume| {
        let end =
            |end: usize| seen.moveset.rig.figure.hook_position(&posed.figure, volume.ends[end]);
        Capsule::new(end(0), end(1), volume.radius * seen.character.scale)
    })
}
