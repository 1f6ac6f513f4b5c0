//! Draws projectiles, and keeps effects on those that have any.

use glam::{Quat, Vec3};

use super::cast::Cast;
use super::lens::Lens;
use super::stagehand::{FULL_POWER, Stagehand};
use super::{Frame, Streak};
use crate::content::projectile::{Area, Moment, Shape};
use crate::fx::{Handle, Origin, Target, placed};
use crate::math::facing;
use crate::math::time::TICK_SECONDS;
use crate::sim::{ProjectileCue, ProjectileId, ProjectileRef, Sim};

/// Beyond these, in number and in metres from the camera, a projectile is drawn only as its trail.
const MAX_MODELS: usize = 4096;
const FARTHEST_MODEL: f32 = 60.0;
/// Past this many, a model is left out unless it is within so many metres of the picture.
const FEW_MODELS: usize = 64;
const MODEL_REACH: f32 = 2.0;

#[derive(Default)]
pub struct Followers(Vec<Follower>);

struct Follower {
    which: ProjectileId,
    effect: Handle,
    scale: f32,
    ending: Ending,
}

/// What becomes of an effect once its projectile is gone.
#[derive(Clone, Copy)]
enum Ending {
    Stays,
    Stops,
    Fades,
}

impl Followers {
    pub fn steer(&mut self, hand: &mut Stagehand, sim: &Sim) {
        self.0.retain(|Follower { which, effect, scale, ending }| {
            let Some(flying) = sim.projectile(*which) else {
                if !matches!(ending, Ending::Stays) {
                    hand.effects.release(*effect, matches!(ending, Ending::Fades));
                }
                return false;
            };
            let (position, rotation) = (flying.positions[1], flying.rotations[1]);
            let end = beam_end(sim, flying.definition.area, position, rotation);
            hand.effects.carry(*effect, placed(position, rotation, *scale), end);
            true
        });
    }

    /// After a rewind, gives what is already in flight the effects that it was born with.
    pub fn adopt(&mut self, hand: &mut Stagehand, sim: &Sim, cast: &Cast) {
        sim.each_projectile(|flying| {
            if flying.age > 1 {
                self.show(hand, (sim, cast), &flying.birth(), true);
            }
        });
    }

    pub fn show(
        &mut self,
        hand: &mut Stagehand,
        (sim, cast): (&Sim, &Cast),
        cue: &ProjectileCue,
        only_attached: bool,
    ) -> Option<()> {
        let (content, point) = (sim.content(), cue.info.point);
        let own = content.projectiles.get(cue.info.kind)?;
        let (payload, composer) =
            (own.payload(cue.moment), cue.attack.and_then(|own| own.composer(content)));
        let ending = if payload.ends_with_projectile() { Ending::Stops } else { Ending::Stays };
        let ending = payload.is_attached().then_some(ending);
        let effects = payload.effects.iter().map(|&script| (script, own.look.scale, ending));
        let (composed, sound) = match (composer, cue.moment) {
            (Some(own), Moment::Birth) => {
                let ending = if own.fade_out { Ending::Fades } else { Ending::Stops };
                (own.fly_fx.map(|script| (script, own.fly_scale, Some(ending))), own.fly_sound)
            }
            (Some(own), Moment::Hit) => {
                (own.on_hit.fx.map(|script| (script, own.hit_scale, None)), own.on_hit.sound)
            }
            _ => (None, None),
        };
        let mut effects =
            effects.chain(composed).filter(|own| !only_attached || own.2.is_some()).peekable();
        if only_attached && effects.peek().is_none() || !hand.admits(cast, point) {
            return None;
        }
        let power = cue
            .attack
            .and_then(|own| own.skill(content))
            .map_or(FULL_POWER, |skill| skill.level.into());
        let target = beam_end(sim, own.area, point, cue.rotation).map(Target::Point);
        for (script, scale, ending) in effects {
            // What stays behind stands upright, however steeply the projectile came down.
            let level = || facing((cue.rotation * Vec3::Z).with_y(0.0));
            let frame = placed(point, ending.map_or_else(level, |_| cue.rotation), scale);
            let effect =
                hand.play_at(power, (sim, cast), script, Origin::Carried(frame, None), target);
            hand.effects.allow_shake(effect, composer.is_none_or(|own| own.shakes));
            self.0.extend(ending.map(|ending| Follower { which: cue.id, effect, scale, ending }));
        }
        for &cue in payload.sounds.iter().chain(&sound).filter(|_| !only_attached) {
            hand.sound(Some(cue), Some(point));
        }
        Some(())
    }
}

fn beam_end(sim: &Sim, area: Option<Area>, position: Vec3, rotation: Quat) -> Option<Vec3> {
    let Area { shape: shape @ Shape::Beam { .. }, spares_hidden, .. } = area? else { return None };
    let (from, span) = shape.placed(position, rotation);
    let (direction, length) = span.normalize_and_length();
    let wall =
        sim.level().terrain.solid.cast_ray(from, direction, length).filter(|_| spares_hidden);
    Some(from + direction * wall.map_or(length, |hit| hit.distance))
}

pub fn draw(frame: &mut Frame, sim: &Sim, lens: &Lens, alpha: f32) {
    let (eye, mut models) = (frame.camera.position, 0);
    sim.each_projectile(
        |ProjectileRef { definition: own, positions: [last, now], rotations, age, .. }| {
            let head = last.lerp(now, alpha);
            if let Some(trail) = &own.look.trail {
                let ticks =
                    (trail.length.0 / TICK_SECONDS).min((age as f32 - 2.0 + alpha).max(0.0));
                frame.streaks.push(Streak {
                    head,
                    width: trail.width.0,
                    tail: head - (now - last) * ticks,
                    glow: trail.glow.0,
                    color: trail.color.0.extend(1.0).to_array(),
                });
            }
            if let Some(model) = &own.look.model
                && models < MAX_MODELS
                && head.distance_squared(eye) < FARTHEST_MODEL.powi(2)
                && (models < FEW_MODELS || lens.takes_in(head, MODEL_REACH + own.radius))
            {
                let place = placed(head, rotations[0].slerp(rotations[1], alpha), own.look.scale);
                frame.add_at_rest(model, place);
                models += 1;
            }
        },
    );
}
