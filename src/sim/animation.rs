//! The small state from which a fighter's pose follows, for this tick, the last, and between.

mod layers;

use glam::{FloatExt, Quat, Vec3};
use serde::Serialize;
use smallvec::SmallVec;

use super::fighter::Actor;
use super::{Event, Seen, Sim, What};
use crate::anim::time::{Flicks, Step, TICK, TICK_SECONDS, seconds};
use crate::anim::{Figure, FigurePose, PHASE_CYCLE, Pose, Skeleton};
use crate::content::Id;
use crate::content::character::{Motion, Posture};
use crate::content::moves::Move;

const MOST_LAYERS: usize = 4;
/// Seconds to blend into or out of a crouch, a fall, or a move's hold on the legs.
const POSTURE_BLEND: f32 = 0.12;
/// The share of the way that the legs' idea of the velocity closes on the truth each tick.
const VELOCITY_FOLLOW: f32 = 0.3;

#[derive(Clone, Default, Serialize)]
pub struct Animation {
    pub now: Moment,
    pub last: Moment,
}

#[derive(Clone, Default, Serialize)]
pub struct Moment {
    /// Drives idling and every other loop but the gaits.
    time: Flicks,
    /// Drives all the gaits at once, which keeps their feet together.
    phase: Flicks,
    /// In the fighter's own space.
    velocity: Vec3,
    crouch: f32,
    air: f32,
    /// The move that is playing, over those that are fading out.
    layers: SmallVec<[Layer; 2]>,
}

#[derive(Clone, Copy, Serialize)]
struct Layer {
    serial: u32,
    action: Id<Move>,
    time: Flicks,
    weight: f32,
    legs: f32,
}

/// A fighter's joints in the world.
#[derive(Default)]
pub struct Posed {
    pub figure: FigurePose,
    pub body: Pose,
}

pub fn advance(sim: &mut Sim) {
    sim.state.each(&sim.content, |actor| {
        if !actor.clock.is_stopped {
            advance_layers(actor);
            advance_legs(actor, &mut sim.report.events);
        }
    });
}

fn ease(value: &mut f32, is_on: bool, seconds: f32) {
    let step = TICK_SECONDS / seconds.max(TICK_SECONDS);
    *value = (*value + if is_on { step } else { -step }).clamp(0.0, 1.0);
}

/// Also called as a reaction starts, so that a flinch shows all through its hit-stop.
pub fn advance_layers(actor: &mut Actor) {
    let playing = super::action::Playing::of(actor.action, actor.stance);
    let layers = &mut actor.animation.now.layers;
    // A layer goes a tick after it stops showing, as the picture between ticks still needs it.
    let covered = layers.iter().rposition(|layer| layer.weight >= 1.0 && layer.legs >= 1.0);
    layers.drain(..covered.unwrap_or(0).max((layers.len() + 1).saturating_sub(MOST_LAYERS)));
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
            legs: f32::from(!playing.spares_legs()),
        });
    }
    for layer in layers {
        let definition = actor.stance.moves.get(layer.action);
        match playing {
            Some(playing) if playing.active.serial == layer.serial => {
                layer.time = playing.active.step.upto;
                ease(&mut layer.weight, true, playing.definition.blend_in);
                ease(&mut layer.legs, !playing.spares_legs(), POSTURE_BLEND);
            }
            // Fading under a move that is fading in would let the idle show through both.
            Some(playing) if !playing.spares_legs() => {}
            _ => {
                layer.time = (layer.time + TICK).min(definition.map_or(0, Move::duration));
                ease(&mut layer.weight, false, definition.map_or(0.0, |own| own.blend_out));
            }
        }
    }
}

fn advance_legs(actor: &mut Actor, events: &mut Vec<Event>) {
    let (body, locomotion, now) =
        (&*actor.body, &actor.character.locomotion, &mut actor.animation.now);
    now.time += TICK;
    ease(&mut now.crouch, body.is_crouching, POSTURE_BLEND);
    ease(&mut now.air, !body.has_footing(), POSTURE_BLEND);
    let velocity = Quat::from_rotation_y(-body.now.yaw) * body.velocity.with_y(0.0);
    now.velocity = now.velocity.lerp(velocity, VELOCITY_FOLLOW).move_towards(velocity, 0.01);

    let crouching = locomotion.crouching.as_ref().filter(|_| body.is_crouching);
    let blend = crouching.unwrap_or(&locomotion.standing).gaits.blend(now.velocity);
    let strides = (blend.stride_rate(now.velocity.length()) * TICK_SECONDS).min(0.5);
    let step =
        Step { after: now.phase, upto: now.phase + (strides * PHASE_CYCLE as f32) as Flicks };
    now.phase = step.upto;
    let covered = now.layers.iter().any(|layer| layer.weight * layer.legs > 0.5);
    if body.is_grounded && blend.weight() > 0.3 && !covered {
        let footfalls = step.looping(&[0, PHASE_CYCLE / 2], PHASE_CYCLE);
        events.extend(footfalls.map(|_| Event { who: actor.who, what: What::Step }));
    }
}

impl Animation {
    fn at(&self, alpha: f32) -> Moment {
        let (last, now) = (&self.last, &self.now);
        let between =
            |from: Flicks, to: Flicks| from + ((to - from) as f64 * f64::from(alpha)) as Flicks;
        let layers = now.layers.iter().map(|layer| {
            let before = last.layers.iter().find(|before| before.serial == layer.serial);
            let before = before.copied().unwrap_or(Layer { weight: 0.0, ..*layer });
            Layer {
                time: between(if before.time > layer.time { 0 } else { before.time }, layer.time),
                weight: before.weight.lerp(layer.weight, alpha),
                legs: before.legs.lerp(layer.legs, alpha),
                ..*layer
            }
        });
        Moment {
            time: between(last.time, now.time),
            phase: between(last.phase, now.phase),
            velocity: last.velocity.lerp(now.velocity, alpha),
            crouch: last.crouch.lerp(now.crouch, alpha),
            air: last.air.lerp(now.air, alpha),
            layers: layers.collect(),
        }
    }
}

impl Seen<'_> {
    /// The pose `alpha` of the way from the last tick to this one.
    pub fn pose(&self, alpha: f32) -> Posed {
        let (moment, rig, locomotion) =
            (self.animation.at(alpha), &self.stance.rig, &self.character.locomotion);
        let (skeleton, upper_body) = (rig.figure.skeleton(Figure::BODY), rig.upper_body.as_deref());
        let mut body = moment.posture(skeleton, &locomotion.standing);
        if let Some(crouching) = locomotion.crouching.as_ref().filter(|_| moment.crouch > 0.0) {
            body.blend(skeleton, &moment.posture(skeleton, crouching), moment.crouch, None);
        }
        if let Some(fall) = locomotion.fall.as_ref().filter(|_| moment.air > 0.0) {
            body.blend(skeleton, &moment.looped(skeleton, fall), moment.air, None);
        }
        if let Some(carry) = &self.stance.carry {
            body.overlay(skeleton, &moment.looped(skeleton, carry), 1.0, upper_body);
        }
        for layer in &moment.layers {
            let Some(definition) = self.stance.moves.get(layer.action) else { continue };
            let pose = definition.motion.pose(skeleton, seconds(layer.time));
            if layer.legs < 1.0 {
                body.overlay(skeleton, &pose, layer.weight, upper_body);
            }
            body.blend(skeleton, &pose, layer.weight * layer.legs, None);
        }
        let mut figure = FigurePose::default();
        rig.figure.place(&body, &self.body.matrix_at(alpha, self.character.scale), &mut figure);
        Posed { figure, body }
    }
}

impl Moment {
    fn looped(&self, skeleton: &Skeleton, motion: &Motion) -> Pose {
        let period =
            ((f64::from(motion.clip.duration) * crate::anim::time::SECOND as f64) as Flicks).max(1);
        motion.pose(skeleton, seconds(self.time % period))
    }

    fn posture(&self, skeleton: &Skeleton, posture: &Posture) -> Pose {
        let mut pose = self.looped(skeleton, &posture.idle);
        let blend = posture.gaits.blend(self.velocity);
        let phase = (self.phase % PHASE_CYCLE) as f32 / PHASE_CYCLE as f32;
        let mut so_far = (1.0 - blend.weight()).max(0.0);
        for (gait, weight) in &blend.0 {
            so_far += weight;
            let own = gait.clip.pose(skeleton, (phase + gait.footfall).fract() * gait.duration);
            pose.blend(skeleton, &own, weight / so_far, None);
        }
        pose
    }
}
