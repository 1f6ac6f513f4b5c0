//! What a moving mover does to fighters and pickups: it carries, pushes, hurts and crushes them.

use glam::{Affine3A, Vec3};

use crate::content::Level;
use crate::math::time::ticks;
use crate::math::{FloatOps, yaw_of};
use crate::physics::CollisionWorld;
use crate::physics::collision::{Contact, Instance, MoverPart, bounds_of};
use crate::sim::combat::attack::Instigator;
use crate::sim::combat::hit::{Hit, HitGeometry};
use crate::sim::world::timer::Timer;
use crate::sim::{Event, FighterId, FighterRef, Sim};

/// Metres that a mover may be pressed into a fighter before it counts as pinning the fighter.
const MAX_SQUEEZE: f32 = 0.04;
/// A rider is left behind if a clip jumps further than this many metres as it starts again.
const MAX_CARRY: f32 = 1.0;
/// A fast trap is tested at points this many metres apart, but at no more than so many in a tick.
const SWEEP_SPACING: f32 = 0.25;
const MAX_SWEEP_SAMPLES: f32 = 32.0;
/// Metres around a mover in which fighters are looked for, which allows for their feet.
const MARGIN: f32 = 0.5;
/// Metres a second.
const SQUEEZE_OUT_SPEED: f32 = 3.0;
/// Seconds.
const DAMAGE_INTERVAL: f32 = 1.0;
const CRUSH_INTERVAL: f32 = 0.5;

/// What this tick's movement of one mover would do to one fighter.
struct Effect {
    mover: usize,
    fighter: FighterId,
    position: Vec3,
    turn: f32,
    is_pinned: bool,
    /// Away from the middle of the mover, along the ground.
    outwards: Vec3,
    /// Where it strikes, and the way that the mover is going there.
    touch: Option<(Contact, Vec3)>,
    /// It would strike, but the fighter is invulnerable.
    is_evaded: bool,
}

/// The movers in `moving` have been advanced from where they were in `before`. Any that would pin
/// a fighter is put back.
pub fn resolve(sim: &mut Sim, level: &Level, before: &CollisionWorld, moving: &[usize]) {
    let mut effects = Vec::new();
    sim.with_fighters(|fighters| {
        let owner = |instance: &Instance| instance.mover.map_or(0, |part| usize::from(part.mover));
        for parts in sim.collision.movers().all().chunk_by(|a, b| owner(a) == owner(b)) {
            if moving.binary_search(&owner(&parts[0])).is_err() {
                continue;
            }
            let parts = &swept_parts(sim, owner(&parts[0]), parts);
            let bounds = bounds_of(parts);
            let near =
                sim.grid.near(bounds.centre(), bounds.size().with_y(0.0).length() / 2.0 + MARGIN);
            let near = near.into_iter().filter_map(|proxy| fighters.get(proxy.id));
            effects.extend(
                near.filter_map(|fighter| effect(sim, before, owner(&parts[0]), parts, &fighter)),
            );
        }
    });
    let held: Vec<usize> =
        effects.iter().filter(|effect| effect.is_pinned).map(|effect| effect.mover).collect();
    for effect in &effects {
        hurt(sim, level, effect);
        if effect.is_pinned && level.movers[effect.mover].crush.is_none() {
            squeeze_out(sim, effect);
        }
        let fighter = sim.state.fighter_mut(&sim.content, effect.fighter);
        if let Some(fighter) = fighter.filter(|_| !held.contains(&effect.mover)) {
            fighter.body.now.position = effect.position;
            fighter.body.now.yaw += effect.turn;
        }
    }
    for &index in &held {
        let state = &mut sim.state.progress.movers[index];
        state.clock = state.last_clock;
    }
    if !held.is_empty() {
        sim.collision.set_movers(super::instances(level, &sim.state.progress.movers));
    }
    for index in 0..sim.progress().pickups.len() {
        let position = sim.progress().pickups[index].position;
        let carried = before.mover_under(position).and_then(|part| carry(sim, part, position));
        sim.state.progress.pickups[index].position =
            carried.map_or(position, |carry| carry.transform_point3(position));
    }
}

/// A mover's parts and, for a trap, where they have been since the last tick.
fn swept_parts(sim: &Sim, index: usize, parts: &[Instance]) -> Vec<Instance> {
    let (mover, state) = (&sim.level().movers[index], &sim.progress().movers[index]);
    let moved = parts.iter().filter(|_| mover.damage.is_some()).flat_map(|part| {
        [part.bounds.min, part.bounds.max].map(|corner| {
            part.mover
                .and_then(|part| carry(sim, part, corner))
                .map_or(0.0, |carry| carry.transform_point3(corner).distance(corner))
        })
    });
    let samples =
        (moved.fold(0.0, f32::at_least) / SWEEP_SPACING).ceil().at_most(MAX_SWEEP_SAMPLES);
    let clocks = (1..samples as u32).map(|sample| {
        mover.schedule.interpolate(state.last_clock, state.clock, sample as f32 / samples)
    });
    let between = clocks.flat_map(|clock| mover.instances(index, clock, state.is_shut));
    parts.iter().cloned().chain(between).collect()
}

/// How a part has moved on this tick, unless it has not, or has gone too far to take a point along.
fn carry(sim: &Sim, part: MoverPart, point: Vec3) -> Option<Affine3A> {
    let state = &sim.progress().movers[usize::from(part.mover)];
    let carry = sim.level().movers[usize::from(part.mover)]
        .displacement(part.joint, [state.last_clock, state.clock]);
    let has_wrapped = state.clock < state.last_clock
        && sim.level().movers[usize::from(part.mover)].schedule.repeat.is_some();
    let has_jumped = has_wrapped && carry.transform_point3(point).distance(point) > MAX_CARRY;
    (state.last_clock != state.clock && !has_jumped).then_some(carry)
}

fn effect(
    sim: &Sim,
    before: &CollisionWorld,
    mover: usize,
    parts: &[Instance],
    fighter: &FighterRef,
) -> Option<Effect> {
    let (from, is_grounded) = (fighter.body.now.position, fighter.body.is_grounded);
    let controller = fighter.controller(&sim.collision);
    let ground = fighter.controller(before).ground(from, 0.02, 0.0).filter(|_| is_grounded);
    let underfoot =
        ground.and_then(|ground| ground.mover).filter(|part| usize::from(part.mover) == mover);
    let carried = underfoot.and_then(|part| carry(sim, part, from));
    let to = carried.map_or(from, |carry| carry.transform_point3(from));
    // Unlike the controller's capsule, this one reaches down nearly to the feet.
    let ([_, top], radius) = (controller.capsule.axis(to), controller.capsule.radius);
    let ends = [top.with_y((to.y + radius + 0.1).at_most(top.y)), top];
    let touches = parts
        .iter()
        .filter_map(|part| Some((part.mover?, part.deepest_contact(ends, radius + 0.02)?)));
    let touch = touches.max_by(|(_, a), (_, b)| a.push.length().total_cmp(&b.push.length()));
    if carried.is_none() && touch.is_none() {
        return None;
    }
    let is_fixed = fighter.character.body.fixed;
    let position = match is_fixed {
        true => to,
        false => {
            controller
                .move_and_slide(from.with_y(to.y), is_grounded, (to - from).with_y(0.0))
                .position
        }
    };
    let depth = |push: Option<Vec3>| push.map_or(0.0, Vec3::length);
    let squeeze = depth(controller.deepest_penetration(position));
    // One that was already stuck in something is not this mover's doing.
    let is_squeezed = squeeze > MAX_SQUEEZE
        && squeeze > depth(fighter.controller(before).deepest_penetration(from)) + 1e-4;
    let heading = |(part, contact): (MoverPart, Contact)| {
        (
            contact,
            carry(sim, part, contact.point)
                .map_or(Vec3::ZERO, |carry| carry.transform_point3(contact.point) - contact.point),
        )
    };
    Some(Effect {
        mover,
        fighter: fighter.id,
        position,
        outwards: (from - bounds_of(parts).centre()).with_y(0.0).normalize_or(Vec3::X),
        turn: carried.map_or(0.0, |carry| yaw_of(carry.transform_vector3(Vec3::Z))),
        is_pinned: is_squeezed && !is_fixed && fighter.vitals.is_alive(),
        is_evaded: touch.is_some() && fighter.vitals.is_alive() && fighter.is_invulnerable(),
        touch: touch
            .filter(|_| fighter.vitals.is_alive() && !fighter.is_invulnerable())
            .map(heading),
    })
}

/// Edges a pinned enemy or prop away from the mover's middle, or it might hold a lift for ever.
fn squeeze_out(sim: &mut Sim, effect: &Effect) {
    let fighter = sim.state.fighter_mut(&sim.content, effect.fighter);
    if let Some(fighter) = fighter.filter(|fighter| !fighter.identity.is_player) {
        fighter.body.knockback = effect.outwards * SQUEEZE_OUT_SPEED;
    }
}

fn hurt(sim: &mut Sim, level: &Level, effect: &Effect) {
    let (mover, state) =
        (&level.movers[effect.mover], &mut sim.state.progress.movers[effect.mover]);
    if state.victims.iter().any(|(victim, _)| *victim == effect.fighter) {
        return;
    }
    let (hit, interval) =
        match (mover.crush.filter(|_| effect.is_pinned), mover.damage.zip(effect.touch)) {
            (Some(amount), _) => {
                let point =
                    effect.touch.map_or(effect.position + Vec3::Y, |(contact, _)| contact.point);
                (
                    Hit::exact(effect.fighter, amount, HitGeometry { point, ..Default::default() }),
                    CRUSH_INTERVAL,
                )
            }
            (None, Some((damage, (Contact { point, push }, heading)))) => {
                let direction = heading.normalize_or_zero();
                // The victim is thrown clear, and along with the mover.
                let normal = -(push.normalize_or_zero() + direction).normalize_or_zero();
                let geometry =
                    HitGeometry { volume: None, origin: point + normal, point, normal, direction };
                (Hit::new(Instigator::default(), effect.fighter, damage, geometry), DAMAGE_INTERVAL)
            }
            (None, None) => {
                let is_new = || state.evaders.iter().all(|(evader, _)| *evader != effect.fighter);
                if effect.is_evaded && mover.damage.is_some() && is_new() {
                    let timer = Timer::start(sim.state.tick, ticks(DAMAGE_INTERVAL));
                    state.evaders.push((effect.fighter, timer));
                    sim.report.events.push(Event::evaded(effect.fighter, Instigator::default()));
                }
                return;
            }
        };
    state.victims.push((effect.fighter, Timer::start(sim.state.tick, ticks(interval))));
    sim.hits.push(hit);
}
