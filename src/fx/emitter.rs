//! Decides when and where particles are born, and counts them. The GPU does the rest.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;

use super::shared::{Context, Topic};
use super::visuals::Birth;
use crate::content::fx::{Event, Particles};
use crate::math::Transform;

const MAX_PARTICLES: u32 = 4096;
/// Metres above an emitter from which the ground is sought, as it may lie just inside it.
pub const GROUND_SLACK: f32 = 0.25;

pub struct Emitter {
    pub id: u32,
    pub system: Arc<Particles>,
    /// No more than this many of its particles are alive.
    pub live: u32,
    seed: u32,
    /// The part of a particle that is still to be released.
    owed: f32,
    /// For each birth, the clock by which it is over and its count.
    batches: VecDeque<(f32, u32)>,
}

/// What a node's emitters need to know of it on one tick.
pub struct Source<'a> {
    pub event: &'a Event,
    /// Where it was on the tick before.
    pub from: Vec3,
    pub world: Transform,
    pub other: Vec3,
    pub clock: f32,
    /// Frames a tick.
    pub h: f32,
    pub power: f32,
}

impl Emitter {
    /// Releases the burst.
    pub fn new(system: Arc<Particles>, seed: u32, source: &Source, context: &mut Context) -> Self {
        let burst = system.burst.at(source.power).round();
        let id = context.shared.serial();
        let mut emitter = Self { id, system, live: 0, seed, owed: 0.0, batches: VecDeque::new() };
        emitter.release(burst, (1.0, 0.0), source, context);
        emitter
    }

    pub fn tick(&mut self, is_emitting: bool, source: &Source, context: &mut Context) {
        while let Some((_, count)) = self.batches.pop_front_if(|(end, _)| *end < source.clock) {
            self.live -= count;
        }
        context.shared.particles = context.shared.particles.saturating_add(self.live);
        let limit = self.system.emission_time;
        let time_left = if limit > 0.0 { limit - (source.clock - source.h) } else { source.h };
        let rate = self.system.rate.at(source.power);
        if is_emitting && time_left > 0.0 && rate > 0.0 {
            let owed = self.owed + rate * source.h.min(time_left);
            // The margin keeps rounding from holding a particle back for a tick.
            let count = (owed + 1e-4).floor();
            let stride = 1.0 / (rate * source.h);
            self.release(count, ((1.0 - self.owed) * stride, stride), source, context);
            self.owed = owed - count;
        }
    }

    fn release(&mut self, wanted: f32, times: (f32, f32), source: &Source, context: &mut Context) {
        let Context { stage, shared, .. } = context;
        let count = (wanted as u32).min(MAX_PARTICLES - self.live);
        if count < wanted as u32 {
            shared.dropped.particles += u64::from(wanted as u32 - count);
            shared.warn(source.event, Topic::Limit("particles", context.fingerprint), || {
                format!("an emitter holds at most {MAX_PARTICLES} particles; emit fewer")
            });
        }
        if count == 0 {
            return;
        }
        let Transform { translation, rotation, scale } = source.world;
        let ground =
            self.system.bounce.and_then(|_| stage.ground(translation + Vec3::Y * GROUND_SLACK));
        let birth = Birth {
            from: source.from,
            emitter: self.id,
            to: translation,
            seed: self.seed,
            rotation,
            scale,
            ground: ground.unwrap_or(-1e30),
            line: source.other - translation,
            tick: shared.tick,
            start: times.0,
            stride: times.1,
            power: source.power / 10.0,
            count,
        };
        let life = self.system.longest_life();
        shared.add_birth(birth, (life / source.h).ceil() as u32);
        self.batches.push_back((source.clock + life, count));
        self.live += count;
        self.seed = self.seed.wrapping_add(count);
    }

    /// Ends its living particles, by taking an id that they do not know. Returns how many.
    pub fn clear(&mut self, new_id: u32) -> u32 {
        self.id = new_id;
        self.batches.clear();
        std::mem::take(&mut self.live)
    }
}
