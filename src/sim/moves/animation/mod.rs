//! The compact animation state from which a fighter is posed, at this tick, the last, or in
//! between.

mod layers;
mod posing;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use posing::Posed;

use crate::anim::PHASE_CYCLE;
use crate::content::Id;
use crate::content::moves::Move;
use crate::math::FloatOps;
use crate::math::time::{Flicks, Interval, ScaledTime, TICK, TICK_SECONDS, seconds};
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, EventKind, Sim};

const MAX_LAYERS: usize = 4;
/// Seconds to blend into or out of a crouch, a fall, or a move's control of the legs.
const POSTURE_BLEND: f32 = 0.12;
/// The fraction by which the animated velocity approaches the real velocity each tick.
const VELOCITY_FOLLOW: f32 = 0.3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Animation {
    pub now: AnimationState,
    pub last: AnimationState,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AnimationState {
    /// Drives idling and every other loop but the gaits.
    time: Flicks,
    /// Drives all the gaits at once, which keeps their feet together.
    phase: Flicks,
    /// In the fighter's own space.
    pub(in crate::sim) velocity: Vec3,
    crouch: f32,
    air: f32,
    /// The move that is playing, over those that are fading out.
    layers: SmallVec<[Layer; 2]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Layer {
    serial: u32,
    action: Id<Move>,
    time: Flicks,
    weight: f32,
    legs: f32,
    /// Radians by which the body bends upwards to aim the move's strikes.
    pitch: f32,
}

impl Animation {
    /// Each fighter starts elsewhere in its loops, so that a crowd does not breathe and step as one.
    pub fn staggered(serial: u32) -> Self {
        const GOLDEN_FRACTION: Flicks = PHASE_CYCLE / 100_000 * 61_803;
        let offset = Flicks::from(serial % 4096) * GOLDEN_FRACTION;
        let now = AnimationState { time: offset, phase: offset, ..AnimationState::default() };
        Self { last: now.clone(), now }
    }

    /// Sets the clip time of the move with this serial, and blends it in as far as that time calls for,
    /// whatever the fighter's own clock does.
    pub fn show(&mut self, serial: u32, time: Flicks, blend_in: f32) {
        for layer in self.now.layers.iter_mut().filter(|layer| layer.serial == serial) {
            let blended = seconds(time) / blend_in.at_least(TICK_SECONDS);
            (layer.time, layer.weight) = (time, layer.weight.at_least(blended).at_most(1.0));
        }
    }

    /// Copies `now` to `last`. A plain clone would allocate when there are many layers.
    #[inline]
    pub fn start_tick(&mut self) {
        let Self { now: AnimationState { time, phase, velocity, crouch, air, layers }, last } =
            self;
        (last.time, last.phase, last.velocity) = (*time, *phase, *velocity);
        (last.crouch, last.air) = (*crouch, *air);
        last.layers.clear();
        last.layers.extend_from_slice(layers);
    }
}

pub fn advance(sim: &mut Sim) {
    sim.state.par_for_each::<Animation>(&sim.content, &mut sim.report.events, |fighter, events| {
        if !fighter.clock.is_stopped {
            advance_layers(fighter);
            advance_legs(fighter, events);
        }
    });
}

/// The length of a tick on a fighter's clock.
fn tick_length(time: ScaledTime) -> Flicks {
    (TICK as f64 * f64::from(time.scale())) as Flicks
}

fn ease(value: &mut f32, is_on: bool, seconds: f32, time: ScaledTime) {
    let step = TICK_SECONDS / seconds.at_least(TICK_SECONDS) * time.scale();
    *value = (*value + if is_on { step } else { -step }).clamp(0.0, 1.0);
}

/// Also called as a reaction starts, so that a flinch shows all through its hit-stop.
pub fn advance_layers(fighter: &mut FighterMut) {
    let playing = super::state::PlayingMove::of(fighter.move_state, fighter.moveset);
    let (layers, time) = (&mut fighter.animation.now.layers, fighter.clock.time);
    if layers.is_empty() && playing.is_none() {
        return;
    }
    // A layer is removed one tick after it stops showing, as frames between ticks still need it.
    let covered = layers.iter().rposition(|layer| layer.weight >= 1.0 && layer.legs >= 1.0);
    layers.drain(..covered.unwrap_or(0).max((layers.len() + 1).saturating_sub(MAX_LAYERS)));
    layers.retain(|layer| layer.weight > 0.0);
    if let Some(playing) = playing
        && layers.last().is_none_or(|top| top.serial != playing.active.serial)
    {
        let (serial, action) = (playing.active.serial, playing.active.action);
        layers.push(Layer {
            serial,
            action,
            time: 0,
            weight: 0.0,
            legs: f32::from(!playing.leaves_legs_free()),
            pitch: 0.0,
        });
    }
    for layer in layers {
        let definition = fighter.moveset.moves.get(layer.action);
        match playing {
            Some(playing) if playing.active.serial == layer.serial => {
                (layer.time, layer.pitch) = (playing.active.step.upto, playing.active.warp.pitch);
                ease(&mut layer.weight, true, playing.definition.blend_in, time);
                ease(&mut layer.legs, !playing.leaves_legs_free(), POSTURE_BLEND, time);
            }
            // Fading under a move that is fading in would let the idle show through both.
            Some(playing) if !playing.leaves_legs_free() => {}
            _ => {
                layer.time =
                    (layer.time + tick_length(time)).min(definition.map_or(0, Move::duration));
                ease(
                    &mut layer.weight,
                    false,
                    definition.map_or(0.0, |definition| definition.blend_out),
                    time,
                );
            }
        }
    }
}

fn advance_legs(fighter: &mut FighterMut, events: &mut Vec<Event>) {
    let velocity = fighter.as_ref().gait_velocity();
    let is_aloft = fighter.modes.is_flying() || fighter.modes.is_attached();
    let (body, locomotion, now) =
        (&*fighter.body, &fighter.character.locomotion, &mut fighter.animation.now);
    let time = fighter.clock.time;
    now.time += tick_length(time);
    ease(&mut now.crouch, body.is_crouching, POSTURE_BLEND, time);
    ease(&mut now.air, !body.counts_as_grounded() && !is_aloft, POSTURE_BLEND, time);
    now.velocity = now.velocity.lerp(velocity, VELOCITY_FOLLOW).move_towards(velocity, 0.01);

    let crouching = locomotion.crouching.as_ref().filter(|_| body.is_crouching);
    let blend = crouching.unwrap_or(&locomotion.standing).gaits.blend(now.velocity);
    let strides = (blend.stride_rate(now.velocity.length()) * fighter.clock.seconds()).at_most(0.5);
    let step =
        Interval { after: now.phase, upto: now.phase + (strides * PHASE_CYCLE as f32) as Flicks };
    now.phase = step.upto;
    let covered = now.layers.iter().any(|layer| layer.weight * layer.legs > 0.5);
    if body.is_grounded && blend.weight() > 0.3 && !covered {
        let footfalls = step.looping_marks(&[0, PHASE_CYCLE / 2], PHASE_CYCLE);
        events.extend(footfalls.map(|_| Event { fighter: fighter.id, kind: EventKind::Step }));
    }
}
