//! Fits a strike to a target of another size, or on higher or lower ground (motion warping).
//!
//! The attacker bends, turns and steps in. The bend is part of its pose, so what is drawn is what
//! hits. It follows the target's standing height and ground, so a crouch or a jump still evades.

use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::query::PointQuery;
use serde::{Deserialize, Serialize};

use super::hurtboxes::hurt_capsules;
use crate::content::moves::{Blow, Blows, Move};
use crate::math::time::Flicks;
use crate::math::{FloatOps, angle_delta, atan2, yaw_of};
use crate::sim::moves::state::{MoveState, PlayingMove};
use crate::sim::world::grid::Proxy;
use crate::sim::{FighterRef, Fighters, Sim};

/// Warping begins when the differences in height and in ground add up to the first of these
/// fractions of the shorter fighter's height, and is complete at the second.
const MISMATCH: [f32; 2] = [0.15, 0.25];
/// The most that a fighter bends down or up, in radians.
const MAX_BEND: f32 = 1.1;
/// A strike is raised by more than this fraction of its limb's length only to reach the shins,
/// which are at this fraction of the target's height.
const EASY_LIFT: f32 = 0.5;
const SHIN_HEIGHT: f32 = 0.2;
/// A target this many times as wide as its attacker may be struck between the legs, or stand too
/// far inside its capsule. The strike then goes for the nearest hurtbox.
const WIDE_RATIO: f32 = 1.35;
/// The seconds that a fighter takes to straighten up after its last strike.
const STRAIGHTEN_TIME: f32 = 0.35;

/// How a move departs from its clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Warp {
    /// Radians by which the body bends upwards.
    pub pitch: f32,
    /// Radians to turn beyond the target's centre.
    pub yaw: f32,
    /// Metres to come closer than the move's aim would.
    pub step_in: f32,
    /// The height of the target's ground above the attacker's, when both last stood on it.
    rise: f32,
}

pub fn run(sim: &mut Sim) {
    let needs_warp = |attacker: &&Proxy| {
        attacker.is_warped
            || attacker.target.and_then(|target| sim.grid.find(target)).is_some_and(|target| {
                let rise = target.position.y - attacker.position.y;
                mismatch([attacker.height, target.height], rise) > 0.0
                    || target.radius > attacker.radius * WIDE_RATIO
            })
    };
    let warps: Vec<_> = sim.with_fighters(|fighters| {
        let attackers = sim.grid.proxies.iter().filter(needs_warp);
        attackers
            .filter_map(|proxy| Some((proxy.id, next(&fighters.get(proxy.id)?, fighters)?)))
            .collect()
    });
    for (id, warp) in warps {
        let state = sim.state.world.query_one_mut::<&mut MoveState>(id.entity);
        state.into_iter().flat_map(|state| &mut state.active).for_each(|active| active.warp = warp);
    }
}

/// The warp for this tick, or `None` if it stays as it is.
fn next(attacker: &FighterRef, fighters: &Fighters) -> Option<Warp> {
    let PlayingMove { active, definition } =
        attacker.playing().filter(|_| !attacker.clock.is_stopped)?;
    let (warp, now) = (active.warp, active.step.after.max(0));
    let ticks_between = |from, to: Flicks| {
        (definition.timeline.seconds_between(from, to.max(from)) / attacker.clock.seconds())
            .at_least(1.0)
    };
    let blows = &attacker.blows(definition)?.all;
    let Some(blow) = blows.iter().find(|blow| now <= blow.to) else {
        let ticks_left =
            STRAIGHTEN_TIME / attacker.clock.seconds() - ticks_between(blows.last()?.to, now);
        return Some(Warp { pitch: warp.pitch * (1.0 - 1.0 / ticks_left.at_least(1.0)), ..warp });
    };
    let target = fighters.get(active.target?).filter(|_| now <= blow.lands)?;
    let rise = match attacker.body.is_grounded && target.body.is_grounded {
        true => target.body.now.position.y - attacker.body.now.position.y,
        false => warp.rise,
    };
    // The bend is spread over what is left of the wind-up.
    let goal = Warp::fitting(blow, attacker, &target, rise);
    let pitch = warp.pitch + (goal.pitch - warp.pitch) / ticks_between(now, blow.from);
    Some(Warp { pitch, ..goal })
}

/// How much warping two heights and a difference in ground call for, from 0 to 1.
fn mismatch([attacker, target]: [f32; 2], rise: f32) -> f32 {
    let difference = ((attacker - target).abs() + rise.abs()) / attacker.at_most(target);
    ((difference - MISMATCH[0]) / (MISMATCH[1] - MISMATCH[0])).clamp(0.0, 1.0)
}

impl Warp {
    /// What a move's first strike would need, if it landed on the target as it stands now.
    pub fn for_move(definition: &Move, attacker: &FighterRef, target: &FighterRef) -> Self {
        let rise = target.body.now.position.y - attacker.body.now.position.y;
        let blow = attacker.blows(definition).and_then(|blows| blows.all.first());
        blow.map_or_else(Self::default, |blow| {
            Self::fitting(blow, attacker, target, if target.body.is_grounded { rise } else { 0.0 })
        })
    }

    fn fitting(blow: &Blow, attacker: &FighterRef, target: &FighterRef, rise: f32) -> Self {
        let (body, target_body) = (&attacker.character.body, &target.character.body);
        let weight = mismatch([body.height.0, target_body.height.0], rise);
        let (from, to) = (attacker.body.now.position, target.body.now.position);
        // A strike lands on the same part of a shorter target, and on any part of a taller one up
        // to that.
        let ratio = target_body.height.0 / blow.opponent_height;
        // A short limb that reached for the same part of a target above it would point at the sky.
        let arm = (blow.contact - blow.pivot).zy();
        let to_shins =
            rise + target_body.height.0 * SHIN_HEIGHT - blow.contact.y * ratio.at_most(1.0);
        let lift = rise.at_most(to_shins.at_least(arm.length() * EASY_LIFT));
        let aimed_height = |height: f32| {
            let [low, high] =
                [ratio.at_most(1.0), ratio].map(|ratio| lift + height.at_least(0.0) * ratio);
            height + (height.at_least(low).at_most(high) - height) * weight
        };
        let height = aimed_height(blow.contact.y);

        // Bending swings the contact back towards the attacker.
        let ahead = (arm.length_squared() - (height - blow.pivot.y).squared()).at_least(0.0).sqrt();
        let lost_reach = (arm.x - ahead).at_least(0.0);
        let (mut depth, mut yaw) = (0.0, 0.0);
        let is_wide = target_body.radius.0 > body.radius.0 * WIDE_RATIO;
        if is_wide && let Some((core, surface)) = nearest_hurtbox(target, from + Vec3::Y * height) {
            let gap = to.xz().distance(from.xz()) - target_body.radius.0;
            depth = surface.xz().distance(from.xz()) - gap;
            yaw = angle_delta(yaw_of(to - from), yaw_of(core - from));
        }
        // A cut that lands off centre would pass beside a narrower body or a limb.
        if is_wide || ratio < 1.0 {
            yaw -= atan2(blow.contact.x, blow.contact.z.at_least(body.radius.0))
                * if is_wide { 1.0 } else { weight };
        }

        let distance = to.xz().distance(from.xz()).at_most(blow.contact.z - lost_reach);
        let [base, tip] = blow.blade;
        let animated = point_between(blow, [base.z, tip.z], distance);
        let aimed = Vec2::new(animated.x, aimed_height(animated.y));
        let pitch = bend_towards(blow, aimed) - bend_towards(blow, animated);
        Self {
            pitch: pitch.clamp(-MAX_BEND, MAX_BEND),
            yaw,
            step_in: (lost_reach + depth).at_least(0.0),
            rise,
        }
    }
}

/// The point of the blade, seen from the side, at which something that is `ends` at its base and
/// its tip comes nearest to `value`.
fn point_between(blow: &Blow, ends: [f32; 2], value: f32) -> Vec2 {
    let ([base, tip], span) = (blow.blade, ends[1] - ends[0]);
    // A blade that points sideways, or is very short, has only its contact to offer.
    match span > base.distance(tip) * 0.5 {
        true => base.lerp(tip, ((value - ends[0]) / span).clamp(0.0, 1.0)).zy(),
        false => blow.contact.zy(),
    }
}

/// The bend that takes the blade through a point, which is seen from the side.
fn bend_towards(blow: &Blow, point: Vec2) -> f32 {
    let pivot = blow.pivot.zy();
    let radii = blow.blade.map(|end| end.zy().distance(pivot));
    let [from, to] = [point_between(blow, radii, point.distance(pivot)) - pivot, point - pivot];
    atan2(from.perp_dot(to), from.dot(to))
}

/// The nearest hurtbox to a point: the nearest points of its axis and of its surface.
fn nearest_hurtbox(target: &FighterRef, point: Vec3) -> Option<(Vec3, Vec3)> {
    let capsules = target.with_pose(1.0, |posed| hurt_capsules(target, posed));
    let nearest = capsules.iter().enumerate().filter(|(index, _)| target.has_volume(*index)).map(
        |(_, capsule)| {
            let core = capsule.segment.project_local_point(point, true).point;
            (core, core.move_towards(point, capsule.radius))
        },
    );
    // A swing is level, so a hurtbox above or below it is of little use.
    let cost = |surface: Vec3| surface.distance(point) + (surface.y - point.y).abs();
    nearest.min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)))
}

impl FighterRef<'_> {
    pub(in crate::sim) fn blows<'a>(&self, definition: &'a Move) -> Option<&'a Blows> {
        definition.blows(&self.moveset.rig, &self.character.body)
    }
}
