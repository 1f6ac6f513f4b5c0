//! Rewinds a session, using snapshots of its recent past and its recording to play on from them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::controller::{BotState, Controller};
use super::{InputSource, Session};
use crate::content::Content;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::{Intent, Sim, Snapshot};

/// How far back a session can be rewound, in ticks.
const MAX_REWIND_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// Ticks between snapshots, unless that many snapshots would exceed the budget.
const SNAPSHOT_INTERVAL: u32 = 30;
/// Ticks that are played before the target of a seek, so that its trails and sparks are there.
const WARM_UP_TICKS: u32 = 30;
/// The memory budget for all the snapshots, in bytes.
const BUDGET: usize = 64 << 20;

/// A range of ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TickRange {
    pub from: u32,
    pub to: u32,
}

pub struct Rewind {
    /// One unbroken history, oldest first. The ticks after each snapshot were played under its
    /// content.
    snapshots: VecDeque<SessionSnapshot>,
    budget: usize,
}

impl Default for Rewind {
    fn default() -> Self {
        Self { snapshots: VecDeque::new(), budget: BUDGET }
    }
}

impl TickRange {
    /// Clamps a tick to the range, with both ends included.
    pub fn clamp(self, tick: u32) -> u32 {
        tick.min(self.to).max(self.from)
    }

    /// The intersection with `other`, unless it is empty.
    pub fn within(self, other: Self) -> Option<Self> {
        let (from, to) = (other.clamp(self.from), other.clamp(self.to));
        (from < to).then_some(Self { from, to })
    }
}

impl Rewind {
    #[cfg(test)]
    pub fn within(budget: usize) -> Self {
        Self { budget, ..Self::default() }
    }

    /// The range of ticks that [`Self::seek`] can go to.
    pub fn range(&self, session: &Session) -> TickRange {
        let from = self.snapshots.front().map_or(session.sim.tick(), |first| first.sim.tick);
        TickRange { from, to: session.recorded().len() as u32 }
    }

    pub fn bytes(&self) -> usize {
        self.snapshots.iter().map(SessionSnapshot::size).sum()
    }

    /// Steps the session under its current content. If the ticks ahead were played under other
    /// content, their snapshots are dropped, but their input is kept.
    pub fn step(&mut self, session: &mut Session, people: impl IntoIterator<Item = Intent>) {
        let (sim, newest) = (&session.sim, session.recorded().len() as u32);
        let is_new = self.before(sim.tick()).is_none_or(|last| !shares_content(&last.sim, sim));
        if is_new {
            self.snapshots.retain(|snapshot| snapshot.sim.tick < sim.tick());
        }
        let size = self.snapshots.back().map_or(0, SessionSnapshot::size);
        let spacing = SNAPSHOT_INTERVAL
            .max((size as u64 * u64::from(MAX_REWIND_TICKS) / self.budget as u64) as u32);
        if is_new || self.snapshots.back().is_none_or(|last| last.sim.tick + spacing <= sim.tick())
        {
            self.snapshots.push_back(session.snapshot());
            while self.snapshots.get(1).is_some_and(|second| {
                let is_stale =
                    second.sim.tick + MAX_REWIND_TICKS <= newest && !session.is_rewound();
                is_stale || self.bytes() > self.budget
            }) {
                self.snapshots.pop_front();
            }
        }
        session.step(people);
    }

    /// Goes to the nearest available tick as it was last played, even if files have been edited
    /// since. `on_tick` is called for the ticks that lead up to it.
    pub fn seek(&mut self, session: &mut Session, tick: u32, mut on_tick: impl FnMut(&Sim)) {
        let (tick, content) = (self.range(session).clamp(tick), session.sim.content().clone());
        let warm_up = tick.saturating_sub(WARM_UP_TICKS);
        let Some(start) = self.before(warm_up).or(self.snapshots.front()) else { return };
        session.restore(start);
        while session.sim.tick() < tick {
            if let Some(reloaded) = self.before(session.sim.tick())
                && !shares_content(&reloaded.sim, &session.sim)
            {
                session.restore(reloaded);
            }
            self.step(session, []);
            if session.sim.tick() > warm_up {
                on_tick(&session.sim);
            }
        }
        if !Arc::ptr_eq(&content, session.sim.content()) {
            session.sim.reload(content);
        }
    }

    /// Forgets all that came after this tick, and gives the person the controls.
    pub fn take_over(&mut self, session: &mut Session) {
        self.snapshots.retain(|snapshot| snapshot.sim.tick <= session.sim.tick());
        session.take_over();
    }

    /// Goes to `tick`, to play on from it under `content`. If the level's fighters or gates have
    /// changed, they must be there from the start, so the whole recording is played up to that
    /// tick.
    pub fn retune(
        &mut self,
        session: &mut Session,
        content: Arc<Content>,
        tick: u32,
    ) -> Result<(), String> {
        if !session.is_outdated_by(&content) {
            self.seek(session, tick, |_| {});
            session.sim.reload(content);
            return Ok(());
        }
        let earliest = self.range(session).from;
        session.restart_with_recording(content)?;
        self.snapshots.clear();
        while session.sim.tick() < tick && session.is_rewound() {
            match session.sim.tick() < earliest {
                true => session.step([]),
                false => self.step(session, []),
            }
        }
        Ok(())
    }

    /// The latest snapshot that is no later than `tick`.
    fn before(&self, tick: u32) -> Option<&SessionSnapshot> {
        self.snapshots.iter().rfind(|snapshot| snapshot.sim.tick <= tick)
    }
}

fn shares_content(snapshot: &Snapshot, sim: &Sim) -> bool {
    Arc::ptr_eq(&snapshot.content, sim.content())
}

/// A session between two ticks, without its recording.
struct SessionSnapshot {
    sim: Snapshot,
    bots: Vec<BotState>,
}

impl SessionSnapshot {
    /// An upper estimate, in bytes.
    fn size(&self) -> usize {
        // It covers a bot, or the snapshot's own place in a list.
        const OVERHEAD: usize = 1024;
        self.sim.size() + (self.bots.len() + 1) * OVERHEAD
    }
}

impl Session {
    fn snapshot(&self) -> SessionSnapshot {
        let bots = self.controllers.iter().map(|controller| controller.bot.clone()).collect();
        SessionSnapshot { sim: self.sim.snapshot(), bots }
    }

    /// Under the content that the snapshot was taken with. The recording is kept, and plays again.
    fn restore(&mut self, snapshot: &SessionSnapshot) {
        self.sim.restore(&snapshot.sim);
        for (slot, controller) in self.controllers.iter_mut().enumerate() {
            controller.bot = snapshot.bots.get(slot).cloned().unwrap_or_default();
        }
    }

    /// Cuts the recording at this tick, and gives a person the first slot.
    fn take_over(&mut self) {
        let played = self.played();
        self.has_undone_ticks |= self.is_rewound();
        self.hash_check.expectation = None;
        for (slot, Controller { source, recorded, .. }) in self.controllers.iter_mut().enumerate() {
            recorded.truncate(played);
            let is_handed_over = match source {
                InputSource::Person => false,
                InputSource::Bot => slot == 0,
                InputSource::Replay(_) => true,
            };
            if is_handed_over {
                *source = InputSource::Replay(recorded.as_slice().into());
            }
        }
    }

    /// Goes back to the first tick under `content`, with the recording still to play.
    fn restart_with_recording(&mut self, content: Arc<Content>) -> Result<(), String> {
        let previous = std::mem::replace(self, self.restarted(content)?);
        for (controller, previous) in self.controllers.iter_mut().zip(previous.controllers) {
            controller.recorded = previous.recorded;
        }
        Ok(())
    }
}
