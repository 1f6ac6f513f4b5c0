//! `quillon sim --rollback`: on every tick, goes back and runs the last few again, as a network
//! client does. It times that, and checks that the fight comes out the same.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::session::Session;
use crate::sim::Intent;

pub struct SyncTest {
    depth: usize,
    /// The state before each of the last ticks, and that tick's intents.
    ticks: VecDeque<(Vec<u8>, Vec<Intent>)>,
    latest: Vec<u8>,
}

impl SyncTest {
    pub fn new(depth: usize, session: &Session) -> Self {
        let mut latest = Vec::new();
        session.sim.write_state(&mut latest);
        Self { depth, ticks: VecDeque::new(), latest }
    }

    /// Call this after each tick. Returns how long it took to restore a snapshot, run the ticks
    /// again and take the next snapshot.
    pub fn roll_back(&mut self, session: &mut Session) -> Result<Duration, String> {
        let oldest = (self.ticks.len() == self.depth).then(|| self.ticks.pop_front()).flatten();
        let before = std::mem::replace(&mut self.latest, oldest.unwrap_or_default().0);
        self.ticks.push_back((before, session.last_intents().cloned().collect()));
        let sim = &mut session.sim;
        let (expected, start) = (sim.state_hash(), Instant::now());
        let is_restored = sim.read_state(&self.ticks[0].0).is_ok();
        self.ticks.iter().for_each(|(_, intents)| sim.step(intents.iter().cloned()));
        sim.write_state(&mut self.latest);
        let time = start.elapsed();
        match is_restored && sim.state_hash() == expected {
            true => Ok(time),
            false => Err(format!("tick {} came out differently when it was run again", sim.tick())),
        }
    }
}
