//! Lock-on, soft aim, and the turning of a move towards its target.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::input::Buttons;
use crate::content::moves::{Face, Move};
use crate::math::time::TICK_SECONDS;
use crate::math::{FloatOps, turn_between, yaw_of};
use crate::sim::moves::state::{ActiveMove, PlayingMove};
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::{Grid, Proxy};
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, FighterRef};

/// A lock holds out to this multiple of its range, so that it does not flicker at the edge.
const LOCK_SLACK: f32 = 1.25;
/// When choosing a target, a metre counts as much against it as this many radians.
const RADIANS_PER_METRE: f32 = 0.15;
/// Metres. From the last ring the search goes straight to its full range.
const FIRST_RING: f32 = 3.0;
const LAST_RING: f32 = 80.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lock {
    pub target: Option<FighterId>,
    /// The yaw that faces the target.
    pub bearing: Option<f32>,
    /// The distance in metres to the target's capsule.
    gap: f32,
}

impl Lock {
    /// The yaw for a camera. It swings further round as the target nears, so that both are visible.
    pub fn view(&self) -> Option<f32> {
        self.bearing.map(|bearing| bearing + 1.5 / (self.gap.at_least(1.0) + 1.6))
    }
}

/// Handles the targeting buttons. When the target dies, the lock passes to the next foe.
pub fn keep_lock(
    actor: &mut FighterMut,
    pressed: Buttons,
    around: SpatialQueries,
    events: &mut Vec<Event>,
) {
    if pressed.is_empty() && actor.lock.target.is_none() {
        return;
    }
    let me = actor.as_ref();
    let (position, range) = (me.body.now.position, me.character.movement.lock_range.0);
    let best = || best_foe(&me, me.forward(), PI, range, around);
    let held = me.lock.target.map(|target| around.grid.find(target).filter(|proxy| proxy.is_alive));
    let target = match held {
        _ if !me.vitals.is_alive() => None,
        None => pressed.has(Buttons::LOCK_ON).then(best).flatten(),
        Some(_) if pressed.has(Buttons::LOCK_ON) => None,
        Some(None) => best(),
        Some(Some(proxy)) if proxy.gap(position) > range * LOCK_SLACK => None,
        Some(Some(proxy)) if pressed.is_empty() => Some(proxy),
        Some(Some(proxy)) => {
            let leftwards = if pressed.has(Buttons::TARGET_LEFT) { 1.0 } else { -1.0 };
            let turn = |other: &&Proxy| {
                ((other.bearing(position) - proxy.bearing(position)) * leftwards).rem_euclid(TAU)
            };
            let others = foes_in_sight(&me, range, around).filter(|other| other.id != proxy.id);
            others.min_by(|a, b| turn(a).total_cmp(&turn(b))).or(Some(proxy))
        }
    };
    let lock = Lock {
        target: target.map(|proxy| proxy.id),
        bearing: target.map(|proxy| proxy.bearing(position)),
        gap: target.map_or(0.0, |proxy| proxy.gap(position)),
    };
    if let Some(target) = lock.target.filter(|_| lock.target != actor.lock.target) {
        events.push(Event { fighter: actor.id, kind: EventKind::LockedOn(target) });
    }
    *actor.lock = lock;
}

pub fn foes_in_sight<'a>(
    me: &FighterRef,
    range: f32,
    SpatialQueries { grid, terrain }: SpatialQueries<'a>,
) -> impl Iterator<Item = &'a Proxy> + use<'a> {
    let eye = eye(me);
    let foes = grid.foes_within(me.body.now.position, range, me.identity.faction);
    foes.filter(move |proxy| !terrain.solid.is_between(eye, proxy.chest()))
}

fn eye(me: &FighterRef) -> Vec3 {
    me.body.now.position + Vec3::Y * me.height() * 0.9
}

/// The foe that is nearest, and most nearly along `yaw`, within `max_angle` and `range`.
///
/// It searches in widening rings, and no farther than a better foe could be.
pub fn best_foe<'a>(
    me: &FighterRef,
    yaw: f32,
    max_angle: f32,
    range: f32,
    SpatialQueries { grid, terrain }: SpatialQueries<'a>,
) -> Option<&'a Proxy> {
    let (position, eye) = (me.body.now.position, eye(me));
    let (mut best, mut least_cost) = (None::<&Proxy>, f32::INFINITY);
    let mut reach = FIRST_RING.at_most(range);
    loop {
        grid.foes_within(position, reach, me.identity.faction).for_each(|proxy| {
            let for_distance = proxy.gap(position) * RADIANS_PER_METRE;
            if for_distance > least_cost {
                return;
            }
            let off = turn_between(yaw, proxy.bearing(position)).abs();
            let cost = off + for_distance;
            if off <= max_angle
                && (cost, proxy.id) < (least_cost, best.map_or(FighterId::NOBODY, |best| best.id))
                && !terrain.solid.is_between(eye, proxy.chest())
            {
                (best, least_cost) = (Some(proxy), cost);
            }
        });
        let farthest = (least_cost / RADIANS_PER_METRE).at_most(range);
        if farthest <= reach {
            return best;
        }
        reach = if reach < LAST_RING { farthest.at_most(reach * 3.0) } else { farthest };
    }
}

fn course(me: &FighterRef, definition: &Move) -> f32 {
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

/// The target that a move would choose if it started now.
pub fn choose_target<'a>(
    me: &FighterRef,
    definition: &Move,
    around: SpatialQueries<'a>,
) -> Option<&'a Proxy> {
    let range = definition.aim.range.at_least(definition.reach());
    match me.lock.target {
        Some(locked) => around.grid.find(locked),
        None => best_foe(me, course(me, definition), definition.aim.angle, range, around),
    }
}

/// Sets a starting move's yaw, target and stretch.
pub fn set_out(
    actor: &mut FighterMut,
    active: &mut ActiveMove,
    definition: &Move,
    around: SpatialQueries,
) {
    active.course = course(&actor.as_ref(), definition);
    let target =
        takes_aim(definition).then(|| choose_target(&actor.as_ref(), definition, around)).flatten();
    active.target = target.map(|proxy| proxy.id);
    if let Some(proxy) = target.filter(|_| definition.aim.stretch > 0.0) {
        let natural = definition.wind_up_travel();
        let wanted = proxy.gap(actor.body.now.position) - definition.aim.distance;
        active.stretch = (wanted - natural)
            .clamp(-natural.clamp(0.0, definition.aim.stretch), definition.aim.stretch);
    }
    if matches!(definition.face, Face::Stick | Face::View) {
        actor.body.turn_to(active.course, PI);
    }
}

/// While a move winds up, returns the yaw that it wants and the maximum turn for this tick.
pub fn bend(playing: PlayingMove, position: Vec3, grid: &Grid) -> Option<(f32, f32)> {
    let PlayingMove { active, definition } = playing;
    let is_winding_up =
        definition.timeline.first_blow().is_none_or(|blow| active.step.after < blow);
    if !takes_aim(definition) || !is_winding_up {
        return None;
    }
    let target = active.target.and_then(|target| grid.find(target));
    let off = target.map_or(0.0, |proxy| turn_between(active.course, proxy.bearing(position)));
    let angle = definition.aim.angle;
    Some((active.course + off.clamp(-angle, angle), definition.aim.turn * TICK_SECONDS))
}
