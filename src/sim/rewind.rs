//! Goes back in a bout: snapshots of its recent past, and its recording to play on from them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::bout::Snapshot;
use super::{Bout, Intent, Sim, State};
use crate::anim::time::TICKS_PER_SECOND;
use crate::content::Content;

/// Ticks that can be gone back over.
const REACH: u32 = 30 * TICKS_PER_SECOND;
/// Ticks between snapshots, unless they are too large for so many to fit the budget.
const SPACING: u32 = 30;
/// Ticks that are played on the way to any other, so that its trails and sparks are there.
const RUN_UP: u32 = 30;
/// Bytes for all the snapshots, and a generous guess at what each thing in one takes.
const BUDGET: usize = 256 << 20;
const FIGHTER_BYTES: usize = 4096;
const PROJECTILE_BYTES: usize = 480;
const HANDLE_BYTES: usize = 32;

/// Ticks from one up to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub from: u32,
    pub to: u32,
}

pub struct Rewind {
    /// One unbroken history, oldest first. Each stretch was played under its snapshot's content.
    snapshots: VecDeque<Snapshot>,
    budget: usize,
}

impl Default for Rewind {
    fn default() -> Self {
        Self { snapshots: VecDeque::new(), budget: BUDGET }
    }
}

impl Span {
    /// The nearest of its ticks, both ends included.
    pub fn nearest(self, tick: u32) -> u32 {
        tick.min(self.to).max(self.from)
    }

    /// The part of it that is in `other`, if any.
    pub fn within(self, other: Self) -> Option<Self> {
        let (from, to) = (other.nearest(self.from), other.nearest(self.to));
        (from < to).then_some(Self { from, to })
    }
}

impl Rewind {
    #[cfg(test)]
    pub fn within(budget: usize) -> Self {
        Self { budget, ..Self::default() }
    }

    /// The ticks that can be gone to.
    pub fn reach(&self, bout: &Bout) -> Span {
        let from = self.snapshots.front().map_or(&bout.sim, |first| &first.sim).tick();
        Span { from, to: bout.recorded().len() as u32 }
    }

    pub fn bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| bytes(&snapshot.sim)).sum()
    }

    /// Steps the bout under its present content. If the ticks ahead were played under another,
    /// their snapshots go, and their input stays.
    pub fn step(&mut self, bout: &mut Bout, person: Intent) {
        let (sim, newest) = (&bout.sim, bout.recorded().len() as u32);
        let is_new = self.before(sim.tick()).is_none_or(|last| !shares_content(&last.sim, sim));
        if is_new {
            self.snapshots.retain(|snapshot| snapshot.sim.tick() < sim.tick());
        }
        let spacing =
            SPACING.max((bytes(sim) as u64 * u64::from(REACH) / self.budget as u64) as u32);
        if is_new
            || self.snapshots.back().is_none_or(|last| last.sim.tick() + spacing <= sim.tick())
        {
            self.snapshots.push_back(bout.snapshot());
            while self.snapshots.get(1).is_some_and(|second| {
                let is_stale = second.sim.tick() + REACH <= newest && !bout.is_rewound();
                is_stale || self.bytes() > self.budget
            }) {
                self.snapshots.pop_front();
            }
        }
        bout.step(person);
    }

    /// Goes to the nearest tick in reach as it was last played, whatever has been saved since.
    /// `watch` sees the ticks that lead up to it.
    pub fn seek(&mut self, bout: &mut Bout, tick: u32, mut watch: impl FnMut(&Sim)) {
        let (tick, content) = (self.reach(bout).nearest(tick), bout.sim.content.clone());
        let run_up = tick.saturating_sub(RUN_UP);
        let Some(start) = self.before(run_up).or(self.snapshots.front()) else { return };
        bout.restore(start);
        while bout.sim.tick() < tick {
            if let Some(reloaded) = self.before(bout.sim.tick())
                && !shares_content(&reloaded.sim, &bout.sim)
            {
                bout.restore(reloaded);
            }
            self.step(bout, Intent::default());
            if bout.sim.tick() > run_up {
                watch(&bout.sim);
            }
        }
        if !Arc::ptr_eq(&content, &bout.sim.content) {
            let blades = std::mem::take(&mut bout.sim.report.blades);
            bout.sim.reload(content);
            bout.sim.report.blades = blades;
        }
    }

    /// Forgets all that came after this tick, and gives the person the controls.
    pub fn take_over(&mut self, bout: &mut Bout) {
        self.snapshots.retain(|snapshot| snapshot.sim.tick() <= bout.sim.tick());
        bout.take_over();
    }

    /// Goes to `tick`, to play on from it under `content`. A new cast has to be there from the
    /// start, so then the whole recording is played up to it.
    pub fn retune(
        &mut self,
        bout: &mut Bout,
        content: Arc<Content>,
        tick: u32,
    ) -> Result<(), String> {
        if !bout.is_outdated_by(&content) {
            self.seek(bout, tick, |_| {});
            bout.sim.reload(content);
            return Ok(());
        }
        let earliest = self.reach(bout).from;
        bout.recast(content)?;
        self.snapshots.clear();
        while bout.sim.tick() < tick && bout.is_rewound() {
            match bout.sim.tick() < earliest {
                true => bout.step(Intent::default()),
                false => self.step(bout, Intent::default()),
            }
        }
        Ok(())
    }

    /// The latest snapshot that is no later than `tick`.
    fn before(&self, tick: u32) -> Option<&Snapshot> {
        self.snapshots.iter().rfind(|snapshot| snapshot.sim.tick() <= tick)
    }
}

fn shares_content(one: &Sim, other: &Sim) -> bool {
    Arc::ptr_eq(&one.content, &other.content)
}

/// Spent projectiles count too: they wait in a pool, or have left a handle to be used again.
pub(super) fn bytes(sim: &Sim) -> usize {
    let State { order, world, swarm, .. } = &sim.state;
    let projectiles = (world.len() as usize).saturating_sub(order.len()) + swarm.waiting.len();
    order.len() * FIGHTER_BYTES
        + projectiles * PROJECTILE_BYTES
        + world.freelist().len() * HANDLE_BYTES
}
