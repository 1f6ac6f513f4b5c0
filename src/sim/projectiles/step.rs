//! One tick of one projectile: timers, movement, contact, rotation and conditions.

use std::cell::Cell;

use glam::{Vec3, Vec3Swizzles};
use hecs::Entity;
use smallvec::SmallVec;

use super::components::{Flight, Ignored, Orientation, ProjectileId, ProjectileSource};
use super::evasion::Pass;
use super::impact::Impact;
use super::movers::{MoverState, ProposedMovement};
use super::spawns::Retired;
use super::victims::Victims;
use super::{StepContext, WorkerOutput};
use crate::content::Projectile;
use crate::content::projectile::{
    HitFilter, Obstacles, ProjectileCondition, ProjectileConditions, Repetition,
};
use crate::math::{FloatOps, look_rotation};
use crate::physics::sphere_cast::closest_point_on_segment;
use crate::sim::world::grid::Proxy;
use crate::sim::world::prefetch::{prefetch, prefetch_beyond};

const BATCH: usize = 128;
/// Metres clear of a fighter at which it may be hit again, so that one on the edge is not.
const RELEASE_MARGIN: f32 = 0.1;
/// Metres kept from a wall, so that the next trace starts on this side of it.
pub const STAND_OFF: f32 = 0.02;

pub type Parts<'a, C> =
    (Entity, &'a mut Flight, &'a mut C, &'a mut Orientation, &'a mut Ignored, &'a ProjectileSource);

/// A projectile, and where its mover would take it.
struct Proposal<'a, C> {
    parts: Parts<'a, C>,
    definition: &'a Projectile,
    movement: ProposedMovement,
    may_touch: bool,
    may_hit_level: bool,
    /// Nothing happens to it on this tick, unless it touches a fighter or the level.
    is_quiet: bool,
}

/// Moving a whole batch before resolving it has no unpredictable branches, so the processor reads
/// far ahead. Each later stage rules out more projectiles, and fetches what the next will read.
pub fn step_all<'a, C: MoverState>(
    context: &StepContext<'a>,
    output: &mut WorkerOutput,
    mut chunk: impl Iterator<Item = Parts<'a, C>>,
) {
    let mut batch: SmallVec<[_; BATCH]> = SmallVec::new();
    let mut taken = BATCH;
    while taken == BATCH {
        taken = 0;
        for parts in chunk.by_ref().take(BATCH) {
            if let Some((proposal, is_done)) = propose(context, output, parts) {
                // Pushing and then truncating avoids a branch, which could be mispredicted.
                batch.push(proposal);
                batch.truncate(batch.len() - usize::from(is_done));
            }
            taken += 1;
        }
        let mut victims: SmallVec<[u32; BATCH]> = SmallVec::new();
        for proposal in batch.iter_mut().filter(|proposal| proposal.may_touch) {
            let (from, mut victim) = (proposal.parts.1.last, None);
            let (step, radius) = (proposal.movement.to - from, proposal.definition.radius);
            context.for_each_near(from, step, radius, |index| victim = Some(index));
            proposal.may_touch = victim.is_some();
            if let Some(index) = victim {
                prefetch(&context.grid.proxies[index as usize]);
                prefetch::<Ignored>(proposal.parts.4);
                victims.push(index);
            }
        }
        for proposal in batch.iter_mut().filter(|proposal| proposal.may_hit_level) {
            let (from, to) = (proposal.parts.1.last, proposal.movement.to);
            let radius = proposal.definition.obstacle_radius;
            proposal.may_hit_level = !context.collision.is_sweep_clear(from, to, radius);
        }
        for &index in &victims {
            let proxy = &context.grid.proxies[index as usize];
            if proxy.has_posed_volumes
                && let Some(fighter) = context.fighters.get(proxy.id)
            {
                context.hurtboxes.prefetch(index as usize, &fighter);
            }
        }
        for proposal in batch.drain(..) {
            match proposal.is_quiet & !proposal.may_touch & !proposal.may_hit_level {
                true => proposal.parts.1.age += 1,
                false => resolve(context, output, proposal),
            }
        }
    }
}

/// Moves a projectile as if nothing were in the way, and returns whether that completes its tick.
#[inline(always)]
fn propose<'a, C: MoverState>(
    context: &StepContext<'a>,
    output: &mut WorkerOutput,
    parts: Parts<'a, C>,
) -> Option<(Proposal<'a, C>, bool)> {
    let (entity, flight, mover, orientation, ignored, source) = parts;
    prefetch_beyond(flight);
    if !flight.is_active {
        return None;
    }
    let source = if flight.has_source { source } else { context.no_source };
    let definition = context.content.projectiles.get(flight.kind);
    let movement = definition.and_then(|definition| match flight.age {
        0 => Some(ProposedMovement::to(flight.position, false)),
        _ => mover.advance(flight, source, definition, context),
    });
    let (Some(definition), Some(movement)) = (definition, movement) else {
        retire(output, entity, flight, None);
        return None;
    };
    let is_clear =
        context.occupancy.is_clear(flight.position.xz(), movement.to.xz(), definition.radius);
    let is_overhead =
        flight.position.y.at_most(movement.to.y) - definition.radius > context.grid.top;
    let may_touch = !is_clear & !is_overhead & (definition.hits != HitFilter::Nobody);
    let conditions = conditions(flight, definition, context)
        .with(ProjectileCondition::Arrived, movement.has_arrived);
    let may_hit_level = definition.obstacles != Obstacles::None
        && !context.collision.is_sweep_well_clear(
            flight.position,
            movement.to,
            definition.obstacle_radius,
        );
    let is_quiet = !(C::TURNS & definition.face_velocity)
        & !flight.is_ignoring
        & (flight.age > 0)
        & conditions.intersection(definition.remove_on).is_empty()
        & conditions.intersection(definition.apply_on).is_empty();
    let is_done = is_quiet & !may_touch & !may_hit_level;
    (flight.last, flight.position) = (flight.position, movement.to);
    flight.age += u32::from(is_done);
    Some((
        Proposal {
            parts: (entity, flight, mover, orientation, ignored, source),
            definition,
            movement,
            may_touch,
            may_hit_level,
            is_quiet,
        },
        is_done,
    ))
}

#[inline(always)]
fn resolve<C: MoverState>(context: &StepContext, output: &mut WorkerOutput, proposal: Proposal<C>) {
    let Proposal {
        parts: (entity, flight, _, orientation, ignored, source),
        definition,
        movement,
        may_touch,
        may_hit_level,
        ..
    } = proposal;
    let (from, is_newborn) = (flight.last, flight.age == 0);
    if flight.is_ignoring {
        update_ignored(flight, ignored, definition, context);
    }

    let step = movement.to - from;
    let (mut contact, mut wall, meets_invulnerable) = (None, None, Cell::new(false));
    if !definition.trace_only_on_arrival || movement.has_arrived {
        if may_touch {
            let victims = Victims { flight, ignored, source, friendly_fire: context.friendly_fire };
            let may_hit = |proxy: &Proxy| {
                if proxy.is_invulnerable {
                    meets_invulnerable.set(true);
                    return false;
                }
                victims.of_hitbox(definition, proxy)
            };
            contact = context.first_fighter(from, step, definition.radius, may_hit);
        }
        wall = may_hit_level.then(|| context.first_obstacle(definition, from, step)).flatten();
        // A fighter that it was already inside does not stop it, so cannot shield a wall.
        wall = wall.filter(|&wall| {
            contact.is_none_or(|contact| wall < contact.time || contact.time == 0.0)
        });
        contact = contact.filter(|contact| wall.is_none_or(|wall| contact.time <= wall));
    }
    let held_at = contact.map(|contact| contact.time).filter(|&time| time > 0.0).or(wall);
    flight.position = held_at.map_or(movement.to, |time| from + step * time);
    if C::TURNS && definition.face_velocity {
        turn(
            orientation,
            movement.facing.unwrap_or(flight.position - from),
            definition.turn_rate * context.elapsed(),
        );
    }

    let is_armed =
        definition.repetition != Repetition::None && flight.damage_cooldown.is_finished(flight.age);
    if meets_invulnerable.get() && is_armed {
        let pass = Pass {
            victims: Victims { flight, ignored, source, friendly_fire: context.friendly_fire },
            definition,
            rotation: orientation.now,
            step,
            reach: held_at.unwrap_or(1.0),
            conditions: conditions(flight, definition, context).with(
                ProjectileCondition::Arrived,
                movement.has_arrived && definition.trace_only_on_arrival,
            ),
        };
        context.report_pass(pass, output);
    }

    let counts_walls = || {
        definition.remove_on.has(ProjectileCondition::HitObstacle)
            || definition.apply_on.has(ProjectileCondition::HitObstacle)
    };
    let wall = wall.filter(|_| contact.is_none());
    flight.contacts += u32::from(contact.is_some() || wall.is_some() && counts_walls());
    let conditions = conditions(flight, definition, context)
        .with(ProjectileCondition::HitObstacle, wall.is_some())
        .with(
            ProjectileCondition::Arrived,
            movement.has_arrived && (held_at.is_none() || definition.trace_only_on_arrival),
        )
        .with(ProjectileCondition::HitAgent, contact.is_some());
    let causes = conditions.intersection(definition.remove_on);
    let applies = is_armed && !conditions.intersection(definition.apply_on).is_empty();
    if causes.is_empty() && held_at.is_some() && contact.is_none_or(|contact| contact.time == 0.0) {
        flight.position = flight.position.move_towards(from, STAND_OFF);
    }
    if is_newborn || applies || !causes.is_empty() {
        let id = ProjectileId { serial: flight.serial, entity };
        let impact =
            Impact { id, flight, orientation, ignored, source, definition, context, output, step };
        impact.resolve(contact, applies, causes, C::INDEX);
    }
    flight.age += 1;
}

/// The conditions that do not depend on this tick's movement.
#[inline(always)]
fn conditions(
    flight: &Flight,
    definition: &Projectile,
    context: &StepContext,
) -> ProjectileConditions {
    ProjectileConditions::default()
        .with(
            ProjectileCondition::LifeExpired,
            context.seconds(flight.age + flight.head_start) >= definition.life - 1e-4,
        )
        .with(ProjectileCondition::NoHealth, flight.contacts >= definition.health)
        .with(ProjectileCondition::EveryTick, true)
}

fn update_ignored(
    flight: &mut Flight,
    ignored: &mut Ignored,
    definition: &Projectile,
    context: &StepContext,
) {
    match definition.repetition {
        Repetition::Periodic if flight.damage_cooldown.is_finished(flight.age) => ignored.0.clear(),
        Repetition::OncePerOverlap => ignored.0.retain(|serial| {
            context.grid.with_serial(*serial).is_some_and(|proxy| {
                let distance =
                    closest_point_on_segment(proxy.axis(), flight.last).distance(flight.last);
                distance <= definition.radius + proxy.radius + RELEASE_MARGIN
            })
        }),
        _ => return,
    }
    flight.is_ignoring = !ignored.0.is_empty();
}

fn turn(orientation: &mut Orientation, direction: Vec3, fraction: f32) {
    orientation.last = orientation.now;
    if direction.length_squared() > 1e-12 {
        let goal = look_rotation(direction);
        orientation.now = if fraction > 0.0 && fraction < 1.0 {
            orientation.now.slerp(goal, fraction)
        } else {
            goal
        };
    }
}

pub fn retire(output: &mut WorkerOutput, entity: Entity, flight: &mut Flight, pool: Option<usize>) {
    flight.is_active = false;
    output.retired.push((
        flight.serial,
        Retired { entity, serial: flight.serial, storm: flight.storm, pool },
    ));
}
