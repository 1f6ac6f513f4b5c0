//! Lock-on, soft aim, and the turning of a move towards its target.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::input::Buttons;
use crate::content::moves::{Move, StartFacing};
use crate::math::time::TICK_SECONDS;
use crate::math::{FloatOps, angle_delta, yaw_of};
use crate::physics::Layers;
use crate::sim::moves::state::{ActiveMove, PlayingMove};
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::{Grid, Proxy};
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, FighterRef};

/// A lock holds out to this multiple of its range, so that it does not flicker at the edge.
const LOCK_SLACK: f32 = 1.25;
/// When choosing a target, a metre counts as much against it as this many radians.
const RADIANS_PER_METRE: f32 = 0.15;
/// The radius in metres of the first ring that is searched for a foe. After the last ring, the search
/// goes straight to its full range.
const FIRST_RING: f32 = 3.0;
const LAST_RING: f32 = 80.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lock {
    pub target: Option<FighterId>,
    /// The yaw that faces the target.
    pub yaw_to_target: Option<f32>,
    /// The distance in metres to the target's capsule.
    gap: f32,
}

impl Lock {
    /// The yaw for a camera. It swings further round as the target nears, so that both are visible.
    pub fn view(&self) -> Option<f32> {
        self.yaw_to_target.map(|yaw_to_target| yaw_to_target + 1.5 / (self.gap.at_least(1.0) + 1.6))
    }
}

/// Handles the targeting buttons. When the target dies, the lock passes to the next foe.
pub fn update_lock(
    fighter: &mut FighterMut,
    pressed: Buttons,
    spatial: SpatialQueries,
    events: &mut Vec<Event>,
) {
    if pressed.is_empty() && fighter.lock.target.is_none() {
        return;
    }
    let fighter_ref = fighter.as_ref();
    let (position, range) =
        (fighter_ref.body.now.position, fighter_ref.character.movement.lock_range.0);
    let best = || best_foe(&fighter_ref, fighter_ref.forward(), PI, range, spatial);
    let held = fighter_ref
        .lock
        .target
        .map(|target| spatial.grid.find(target).filter(|proxy| proxy.is_alive));
    let target = match held {
        _ if !fighter_ref.vitals.is_alive() => None,
        None => pressed.has(Buttons::LOCK_ON).then(best).flatten(),
        Some(_) if pressed.has(Buttons::LOCK_ON) => None,
        Some(None) => best(),
        Some(Some(proxy)) if proxy.gap(position) > range * LOCK_SLACK => None,
        Some(Some(proxy)) if pressed.is_empty() => Some(proxy),
        Some(Some(proxy)) => {
            let leftwards = if pressed.has(Buttons::TARGET_LEFT) { 1.0 } else { -1.0 };
            let turn = |other: &&Proxy| {
                ((other.yaw_from(position) - proxy.yaw_from(position)) * leftwards).rem_euclid(TAU)
            };
            let others =
                foes_in_sight(&fighter_ref, range, spatial).filter(|other| other.id != proxy.id);
            others.min_by(|a, b| turn(a).total_cmp(&turn(b))).or(Some(proxy))
        }
    };
    let lock = Lock {
        target: target.map(|proxy| proxy.id),
        yaw_to_target: target.map(|proxy| proxy.yaw_from(position)),
        gap: target.map_or(0.0, |proxy| proxy.gap(position)),
    };
    if let Some(target) = lock.target.filter(|_| lock.target != fighter.lock.target) {
        events.push(Event { fighter: fighter.id, kind: EventKind::LockedOn(target) });
    }
    if let Some(current) = fighter.lock.get_mut() {
        *current = lock;
    }
}

pub fn foes_in_sight<'a>(
    fighter: &FighterRef,
    range: f32,
    SpatialQueries { grid, collision }: SpatialQueries<'a>,
) -> impl Iterator<Item = &'a Proxy> + use<'a> {
    let eye = eye(fighter);
    let foes = grid.foes_within(fighter.body.now.position, range, fighter.identity.faction);
    foes.filter(move |proxy| !collision.blocks_line(Layers::SIGHT, eye, proxy.chest()))
}

pub fn eye(fighter: &FighterRef) -> Vec3 {
    fighter.body.now.position + Vec3::Y * fighter.height() * 0.9
}

/// The foe that is nearest, and most nearly along `yaw`, within `max_angle` and `range`.
///
/// It searches in widening rings, and no farther than a better foe could be.
pub fn best_foe<'a>(
    fighter: &FighterRef,
    yaw: f32,
    max_angle: f32,
    range: f32,
    spatial: SpatialQueries<'a>,
) -> Option<&'a Proxy> {
    best_foe_where(fighter, yaw, max_angle, range, spatial, |_| true)
}

/// As [`best_foe`], among the foes that pass a test. A ray is cast at each one that passes.
pub fn best_foe_where<'a>(
    fighter: &FighterRef,
    yaw: f32,
    max_angle: f32,
    range: f32,
    SpatialQueries { grid, collision }: SpatialQueries<'a>,
    mut is_candidate: impl FnMut(&Proxy) -> bool,
) -> Option<&'a Proxy> {
    let (position, eye) = (fighter.body.now.position, eye(fighter));
    let (mut best, mut min_cost) = (None::<&Proxy>, f32::INFINITY);
    let mut reach = FIRST_RING.at_most(range);
    loop {
        grid.foes_within(position, reach, fighter.identity.faction).for_each(|proxy| {
            let for_distance = proxy.gap(position) * RADIANS_PER_METRE;
            if for_distance > min_cost {
                return;
            }
            let deviation = angle_delta(yaw, proxy.yaw_from(position)).abs();
            let cost = deviation + for_distance;
            if deviation <= max_angle
                && (cost, proxy.id) < (min_cost, best.map_or(FighterId::NOBODY, |best| best.id))
                && is_candidate(proxy)
                && !collision.blocks_line(Layers::SIGHT, eye, proxy.chest())
            {
                (best, min_cost) = (Some(proxy), cost);
            }
        });
        let farthest = (min_cost / RADIANS_PER_METRE).at_most(range);
        if farthest <= reach {
            return best;
        }
        reach = if reach < LAST_RING { farthest.at_most(reach * 3.0) } else { farthest };
    }
}

fn start_yaw(fighter: &FighterRef, definition: &Move) -> f32 {
    let steered = Some(fighter.steering()).filter(|direction| *direction != Vec3::ZERO).map(yaw_of);
    match definition.face {
        StartFacing::Ahead => fighter.body.now.yaw,
        StartFacing::View => fighter.forward(),
        StartFacing::Target if fighter.strafes() || fighter.aim_offset().is_some() => {
            fighter.forward()
        }
        StartFacing::Target | StartFacing::Stick => steered.unwrap_or(fighter.body.now.yaw),
    }
}

fn is_aimed(definition: &Move) -> bool {
    definition.face == StartFacing::Target
        || definition.face == StartFacing::View && definition.is_attack()
}

/// The target that a move would choose if it started now.
pub fn choose_target<'a>(
    fighter: &FighterRef,
    definition: &Move,
    spatial: SpatialQueries<'a>,
) -> Option<&'a Proxy> {
    let range = definition.aim.range.at_least(definition.reach());
    match fighter.lock.target {
        Some(locked) => spatial.grid.find(locked),
        None => {
            best_foe(fighter, start_yaw(fighter, definition), definition.aim.angle, range, spatial)
        }
    }
}

/// Sets a starting move's yaw, target and stretch.
pub fn aim_move(
    fighter: &mut FighterMut,
    active: &mut ActiveMove,
    definition: &Move,
    spatial: SpatialQueries,
) {
    active.start_yaw = start_yaw(&fighter.as_ref(), definition);
    let target = is_aimed(definition)
        .then(|| choose_target(&fighter.as_ref(), definition, spatial))
        .flatten();
    active.target = target.map(|proxy| proxy.id);
    if let Some(proxy) = target.filter(|_| definition.aim.stretch > 0.0) {
        let natural = definition.wind_up_travel();
        let wanted = proxy.gap(fighter.body.now.position) - definition.aim.distance;
        active.stretch = (wanted - natural)
            .clamp(-natural.clamp(0.0, definition.aim.stretch), definition.aim.stretch);
    }
    if matches!(definition.face, StartFacing::Stick | StartFacing::View) {
        fighter.body.turn_to(active.start_yaw, PI);
    }
}

/// While a move winds up, returns the yaw that it wants and the maximum turn for this tick.
pub fn tracking_turn(playing: PlayingMove, position: Vec3, grid: &Grid) -> Option<(f32, f32)> {
    let PlayingMove { active, definition } = playing;
    let is_winding_up = definition
        .timeline
        .first_attack_time()
        .is_none_or(|attack_time| active.step.after < attack_time);
    if !is_aimed(definition) || !is_winding_up || definition.pair.is_some() {
        return None;
    }
    let target = active.target.and_then(|target| grid.find(target));
    let deviation =
        target.map_or(0.0, |proxy| angle_delta(active.start_yaw, proxy.yaw_from(position)));
    let angle = definition.aim.angle;
    Some((
        active.start_yaw + (deviation + active.warp.yaw).clamp(-angle, angle),
        definition.aim.turn * TICK_SECONDS,
    ))
}
