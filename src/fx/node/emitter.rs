//! Decides when and where particles are born, and counts them. The GPU does the rest.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;

use super::birth_log::BirthLog;
use crate::content::fx::{FxEvent, Particles};
use crate::fx::util::{FULL_POWER, GROUND_PROBE_HEIGHT};
use crate::fx::visuals::Birth;
use crate::fx::warnings::{WarningKey, Warnings};
use crate::fx::world::EffectWorld;
use crate::math::Transform;

const MAX_EMITTER_PARTICLES: u32 = 4096;

pub struct Emitter {
    pub id: u32,
    pub system: Arc<Particles>,
    /// An upper bound on the number of its living particles.
    pub live: u32,
    seed: u32,
    /// The fraction of a particle that is carried over to the next tick.
    remainder: f32,
    /// The births that may still have living particles, oldest first.
    batches: VecDeque<LiveBatch>,
}

struct LiveBatch {
    /// The node's clock by which all of its particles are gone.
    end: f32,
    count: u32,
}

/// When the particles of one release are born, in fractions of the tick.
struct BirthTiming {
    start: f32,
    stride: f32,
}

/// The parts of the effect system that emitters use.
pub struct EmitContext<'a> {
    pub world: &'a dyn EffectWorld,
    pub births: &'a mut BirthLog,
    pub warnings: &'a mut Warnings,
    pub tick: u32,
    /// The fingerprint of the root effect's script.
    pub fingerprint: u64,
}

/// What emitters need to know about their node on one tick.
pub struct EmitterInput<'a> {
    pub event: &'a FxEvent,
    /// The node's position on the previous tick.
    pub from: Vec3,
    pub transform: Transform,
    /// The far end of a `Line`.
    pub other: Vec3,
    pub clock: f32,
    /// The time step, in frames.
    pub dt: f32,
    pub power: f32,
}

impl Emitter {
    /// Creates an emitter and releases its initial burst.
    pub fn new(
        id: u32,
        system: Arc<Particles>,
        seed: u32,
        input: &EmitterInput,
        context: &mut EmitContext,
    ) -> Self {
        let burst = system.burst.at(input.power).round();
        let mut emitter =
            Self { id, system, live: 0, seed, remainder: 0.0, batches: VecDeque::new() };
        emitter.release(burst, BirthTiming { start: 1.0, stride: 0.0 }, input, context);
        emitter
    }

    pub fn tick(&mut self, is_emitting: bool, input: &EmitterInput, context: &mut EmitContext) {
        while let Some(batch) = self.batches.pop_front_if(|batch| batch.end < input.clock) {
            self.live -= batch.count;
        }
        context.births.live_particles = context.births.live_particles.saturating_add(self.live);
        let limit = self.system.emission_time;
        let time_left = if limit > 0.0 { limit - (input.clock - input.dt) } else { input.dt };
        let rate = self.system.rate.at(input.power);
        if is_emitting && time_left > 0.0 && rate > 0.0 {
            let due = self.remainder + rate * input.dt.min(time_left);
            // The margin keeps rounding from holding a particle back for a tick.
            let count = (due + 1e-4).floor();
            let stride = 1.0 / (rate * input.dt);
            let timing = BirthTiming { start: (1.0 - self.remainder) * stride, stride };
            self.release(count, timing, input, context);
            self.remainder = due - count;
        }
    }

    fn release(
        &mut self,
        wanted: f32,
        timing: BirthTiming,
        input: &EmitterInput,
        context: &mut EmitContext,
    ) {
        let count = (wanted as u32).min(MAX_EMITTER_PARTICLES - self.live);
        if count < wanted as u32 {
            context.births.dropped_particles += u64::from(wanted as u32 - count);
            let key = WarningKey::Limit { name: "particles", fingerprint: context.fingerprint };
            context.warnings.warn(input.event, key, || {
                format!("an emitter holds at most {MAX_EMITTER_PARTICLES} particles; emit fewer")
            });
        }
        if count == 0 {
            return;
        }
        let Transform { translation, rotation, scale } = input.transform;
        let ground = self
            .system
            .bounce
            .and_then(|_| context.world.ground_height(translation + Vec3::Y * GROUND_PROBE_HEIGHT));
        let birth = Birth {
            from: input.from,
            emitter: self.id,
            to: translation,
            seed: self.seed,
            rotation,
            scale,
            ground: ground.unwrap_or(-1e30),
            line: input.other - translation,
            tick: context.tick,
            start: timing.start,
            stride: timing.stride,
            power: input.power / FULL_POWER,
            count,
        };
        let life = self.system.longest_life();
        context.births.add(birth, (life / input.dt).ceil() as u32);
        self.batches.push_back(LiveBatch { end: input.clock + life, count });
        self.live += count;
        self.seed = self.seed.wrapping_add(count);
    }

    /// Kills its living particles by switching to a new id, and returns how many there were.
    pub fn clear(&mut self, new_id: u32) -> u32 {
        self.id = new_id;
        self.batches.clear();
        std::mem::take(&mut self.live)
    }
}
