//! Moves, collides and retires every projectile in one pass, in parallel chunks.
//!
//! A worker changes only its own projectiles and its own buffers. The buffers are then merged in
//! launch order, so the result depends neither on the threads nor on the order of storage.

pub mod components;
mod contacts;
mod evasion;
mod impact;
mod launch;
pub mod movers;
mod occupancy;
mod pool;
pub mod spawns;
mod step;
mod stopping;
mod system;
mod victims;
mod view;

use hecs::Entity;
use serde::{Deserialize, Serialize};

pub use components::{ProjectileId, ProjectileSource};
pub use launch::{Launch, launch, launch_volley};
pub use stopping::stop_near;
#[cfg(test)]
pub use system::advance;
pub use system::run;
pub use view::{ProjectileRef, in_launch_order};

use super::combat::hit::Hit;
use super::combat::hurtboxes::Hurtboxes;
use super::world::grid::Grid;
use super::world::prefetch::prefetch_room;
use super::world::workers::{OutputBuffer, Workers};
use super::{Event, Fighters};
use crate::content::Content;
use crate::physics::CollisionWorld;
use crate::sim::multiplayer::balance::FriendlyFire;
use evasion::Evasions;
use movers::MOVER_KINDS;
use occupancy::OccupancyBitmap;
use spawns::{Retired, SpawnRequest};

/// The state that projectiles have besides their components.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ProjectileState {
    pub count: u32,
    launched: u32,
    /// The rest of patterns that are spread over time, each with its tick.
    pub waiting: Vec<(u32, Launch)>,
    /// How many of each of the level's storms are in flight.
    storms: Vec<u32>,
    pub evasions: Evasions,
    /// Retired entities that wait to be reused, for each kind of mover.
    #[serde(skip)]
    pub pools: [Vec<Entity>; MOVER_KINDS],
}

impl ProjectileState {
    /// Stops counting a projectile that has gone.
    fn forget(&mut self, serial: u32, storm: Option<u8>) {
        self.count -= 1;
        self.evasions.forget(serial);
        if let Some(count) = storm.and_then(|storm| self.storms.get_mut(usize::from(storm))) {
            *count -= 1;
        }
    }
}

/// One worker's output. Each item is tagged with its projectile's serial.
#[derive(Default)]
pub struct WorkerOutput {
    hits: OutputBuffer<Hit>,
    events: OutputBuffer<Event>,
    /// Each with its projectile's serial, which the merge would otherwise drop.
    evasions: OutputBuffer<(u32, Event)>,
    requests: OutputBuffer<SpawnRequest>,
    retired: OutputBuffer<Retired>,
}

impl WorkerOutput {
    /// Prefetches the memory that the next hits and events will be written to.
    #[inline(always)]
    fn prefetch(&self) {
        prefetch_room(&self.hits);
        prefetch_room(&self.events);
    }
}

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct ProjectileScratch {
    outputs: Workers<WorkerOutput>,
    keys: [Vec<u64>; 2],
    occupancy: OccupancyBitmap,
    evasions: Vec<(u32, Event)>,
    requests: Vec<SpawnRequest>,
    retired: Vec<Retired>,
}

/// Everything that a projectile may read while it is stepped.
pub struct StepContext<'a> {
    content: &'a Content,
    collision: &'a CollisionWorld,
    grid: &'a Grid,
    occupancy: &'a OccupancyBitmap,
    evasions: &'a Evasions,
    no_source: &'a ProjectileSource,
    fighters: &'a Fighters<'a>,
    hurtboxes: &'a Hurtboxes,
    friendly_fire: FriendlyFire<'a>,
    /// Seconds in a tick.
    dt: f32,
    /// The world's time scale, and the fraction of its latest tick that has yet to pass.
    time_scale: f32,
    lead: f32,
    /// The maximum number of victims of one area on one tick.
    max_victims: usize,
}

impl StepContext<'_> {
    /// The age in seconds of a projectile that is in this tick of its life.
    #[inline]
    fn seconds(&self, ticks: u32) -> f32 {
        (ticks as f32 - self.lead) * self.dt
    }

    /// The seconds of the world's time that this tick lasts.
    fn elapsed(&self) -> f32 {
        self.dt * self.time_scale
    }

    fn ticks(&self, seconds: f32) -> u32 {
        (seconds / self.dt - 1e-3).ceil() as u32
    }
}
