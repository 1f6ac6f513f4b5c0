//! Lock-on, soft aim, and the bending of a move towards its target.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use serde::Serialize;

use super::action::{Active, Playing};
use super::fighter::Actor;
use super::grid::{Grid, Spot};
use super::{Event, Seen, What, Who};
use crate::anim::time::TICK_SECONDS;
use crate::anim::{turn_between, yaw_of};
use crate::content::input::Buttons;
use crate::content::level::Terrain;
use crate::content::moves::{Face, Move};
use crate::math::FloatOps;

pub type Surroundings<'a> = (&'a Grid, &'a Terrain);

/// A lock holds this much farther than it can be made, so that it does not flicker at the edge.
const LOCK_SLACK: f32 = 1.25;
/// When choosing a target, a metre counts as much against it as this many radians.
const RADIANS_PER_METRE: f32 = 0.15;
/// Metres. From the last ring the search goes straight to its full range.
const FIRST_RING: f32 = 3.0;
const LAST_RING: f32 = 80.0;

#[derive(Clone, Default, Serialize)]
pub struct Lock {
    pub target: Option<Who>,
    /// The yaw that faces the target.
    pub bearing: Option<f32>,
    /// Metres to its skin.
    gap: f32,
}

impl Lock {
    /// The yaw for a camera: further round the nearer the target is, so that both fighters show.
    pub fn view(&self) -> Option<f32> {
        self.bearing.map(|bearing| bearing + 1.5 / (self.gap.at_least(1.0) + 1.6))
    }
}

/// Follows the targeting buttons. When the target dies, the lock passes to the next.
pub fn keep_lock(
    actor: &mut Actor,
    pressed: Buttons,
    around: Surroundings,
    events: &mut Vec<Event>,
) {
    if pressed.is_empty() && actor.lock.target.is_none() {
        return;
    }
    let me = actor.seen();
    let (position, range) = (me.body.now.position, me.character.movement.lock_range.0);
    let best = || best_foe(&me, me.forward(), (PI, range), around);
    let held = me.lock.target.map(|target| around.0.find(target).filter(|spot| spot.is_alive));
    let target = match held {
        _ if !me.vitals.is_alive() => None,
        None => pressed.has(Buttons::LOCK_ON).then(best).flatten(),
        Some(_) if pressed.has(Buttons::LOCK_ON) => None,
        Some(None) => best(),
        Some(Some(spot)) if spot.gap(position) > range * LOCK_SLACK => None,
        Some(Some(spot)) if pressed.is_empty() => Some(spot),
        Some(Some(spot)) => {
            let leftwards = if pressed.has(Buttons::TARGET_LEFT) { 1.0 } else { -1.0 };
            let turn = |other: &&Spot| {
                ((other.bearing(position) - spot.bearing(position)) * leftwards).rem_euclid(TAU)
            };
            let others = foes_in_sight(&me, range, around).filter(|other| other.who != spot.who);
            others.min_by(|a, b| turn(a).total_cmp(&turn(b))).or(Some(spot))
        }
    };
    let lock = Lock {
        target: target.map(|spot| spot.who),
        bearing: target.map(|spot| spot.bearing(position)),
        gap: target.map_or(0.0, |spot| spot.gap(position)),
    };
    if let Some(target) = lock.target.filter(|_| lock.target != actor.lock.target) {
        events.push(Event { who: actor.who, what: What::LockedOn(target) });
    }
    *actor.lock = lock;
}

pub fn foes_in_sight<'a>(
    me: &Seen,
    range: f32,
    (grid, terrain): Surroundings<'a>,
) -> impl Iterator<Item = &'a Spot> + use<'a> {
    let eye = eye(me);
    let foes = grid.foes_within(me.body.now.position, range, me.fighter.faction);
    foes.filter(move |spot| !terrain.solid.is_between(eye, spot.chest()))
}

fn eye(me: &Seen) -> Vec3 {
    me.body.now.position + Vec3::Y * me.height() * 0.9
}

/// The foe that is nearest, and most nearly along `yaw`, within an angle and a range.
///
/// It looks in widening rings, and no farther than a better foe could be.
pub fn best_foe<'a>(
    me: &Seen,
    yaw: f32,
    (angle, range): (f32, f32),
    (grid, terrain): Surroundings<'a>,
) -> Option<&'a Spot> {
    let (position, eye) = (me.body.now.position, eye(me));
    let (mut best, mut least_cost) = (None::<&Spot>, f32::INFINITY);
    let mut reach = FIRST_RING.at_most(range);
    loop {
        grid.foes_within(position, reach, me.fighter.faction).for_each(|spot| {
            let for_distance = spot.gap(position) * RADIANS_PER_METRE;
            if for_distance > least_cost {
                return;
            }
            let off = turn_between(yaw, spot.bearing(position)).abs();
            let cost = off + for_distance;
            if off <= angle
                && (cost, spot.who) < (least_cost, best.map_or(Who::NOBODY, |best| best.who))
                && !terrain.solid.is_between(eye, spot.chest())
            {
                (best, least_cost) = (Some(spot), cost);
            }
        });
        let farthest = (least_cost / RADIANS_PER_METRE).at_most(range);
        if farthest <= reach {
            return best;
        }
        reach = if reach < LAST_RING { farthest.at_most(reach * 3.0) } else { farthest };
    }
}

fn course(me: &Seen, definition: &Move) -> f32 {
    let steered = Some(me.steering()).filter(|way| *way != Vec3::ZERO).map(yaw_of);
    match definition.face {
        Face::Ahead => me.body.now.yaw,
        Face::View => me.forward(),
        Face::Target if me.strafes() => me.forward(),
        Face::Target | Face::Stick => steered.unwrap_or(me.body.now.yaw),
    }
}

fn takes_aim(definition: &Move) -> bool {
    definition.face == Face::Target || definition.face == Face::View && definition.is_attack()
}

/// Whom a move would go for if it started now.
pub fn choose_target<'a>(
    me: &Seen,
    definition: &Move,
    around: Surroundings<'a>,
) -> Option<&'a Spot> {
    let limits = (definition.aim.angle, definition.aim.range.at_least(definition.reach()));
    match me.lock.target {
        Some(locked) => around.0.find(locked),
        None => best_foe(me, course(me, definition), limits, around),
    }
}

/// Settles a starting move's course, target and stretch.
pub fn set_out(actor: &mut Actor, active: &mut Active, definition: &Move, around: Surroundings) {
    active.course = course(&actor.seen(), definition);
    let target =
        takes_aim(definition).then(|| choose_target(&actor.seen(), definition, around)).flatten();
    active.target = target.map(|spot| spot.who);
    if let Some(spot) = target.filter(|_| definition.aim.stretch > 0.0) {
        let natural = definition.wind_up_travel();
        let wanted = spot.gap(actor.body.now.position) - definition.aim.distance;
        active.stretch = (wanted - natural)
            .clamp(-natural.clamp(0.0, definition.aim.stretch), definition.aim.stretch);
    }
    if matches!(definition.face, Face::Stick | Face::View) {
        actor.body.turn_to(active.course, PI);
    }
}

/// While a move winds up: the yaw that it wants, and the most that it may turn this tick.
pub fn bend(playing: Playing, position: Vec3, grid: &Grid) -> Option<(f32, f32)> {
    let Playing { active, definition } = playing;
    let is_winding_up =
        definition.timeline.first_blow().is_none_or(|blow| active.step.after < blow);
    if !takes_aim(definition) || !is_winding_up {
        return None;
    }
    let target = active.target.and_then(|target| grid.find(target));
    let off = target.map_or(0.0, |spot| turn_between(active.course, spot.bearing(position)));
    let angle = definition.aim.angle;
    Some((active.course + off.clamp(-angle, angle), definition.aim.turn * TICK_SECONDS))
}
