//! What happens when a fighter that a hit has sent flying meets a wall, the ground or another
//! fighter.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::attack::{Instigator, MoveStamp};
use super::hit::{Hit, HitGeometry};
use crate::content::character::ReactionKind;
use crate::content::damage::Damage;
use crate::content::rulebook::Trigger;
use crate::content::{Content, Id};
use crate::math::yaw_of;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::grid::Proxy;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, Sim, moves};

/// Metres a second below which a body hurts nobody and, once it has landed, is no longer flying.
const MIN_SPEED: f32 = 2.0;
/// Metres between two capsules that count as touching, since separation keeps them from overlapping.
const CONTACT_GAP: f32 = 0.1;
/// The fraction of its speed that a body passes on to a fighter that it hits, and that it keeps.
const PASSED_ON: f32 = 0.7;
/// Ticks for which a bounce freezes the fighter, so that the player sees it.
const BOUNCE_HIT_STOP: u32 = 4;

/// The fighters that are flying, by serial.
pub type FlungBodies = BTreeMap<u32, Flung>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Flung {
    id: FighterId,
    instigator: Instigator,
    /// The keys of the hit that sent it. A bounce is 0 once it has happened.
    damage: Damage,
    /// The serials of the fighters that it has hit.
    victims: SmallVec<[u32; 4]>,
    is_thrown: bool,
}

/// Whether one of two fighters is flying from the other's throw. It may then pass through its thrower.
pub fn is_throw_between(bodies: &FlungBodies, [a, b]: [FighterId; 2]) -> bool {
    [[a, b], [b, a]].iter().any(|[victim, thrower]| {
        let flung = bodies.get(&victim.serial);
        flung.is_some_and(|flung| flung.is_thrown && flung.instigator.fighter == Some(*thrower))
    })
}

/// Notes what a hit that has landed wants of its victim's flight. A later knockback takes over.
#[inline]
pub fn watch(bodies: &mut FlungBodies, hit: &Hit) {
    let Damage { wall_bounce, ground_bounce, collision, push, launch, .. } = hit.damage;
    let is_thrown = hit.is_from_hold && push != 0.0;
    if wall_bounce > 0.0 || ground_bounce > 0.0 || collision > 0.0 || is_thrown {
        // What the body hits has no bearing on the move that sent it.
        let stamp = hit.instigator.stamp.map(|stamp| MoveStamp { serial: 0, ..stamp });
        let instigator = Instigator { stamp, attack: None, ..hit.instigator };
        let (id, victims) = (hit.victim, SmallVec::new());
        let flung = Flung { id, instigator, damage: hit.damage, victims, is_thrown };
        bodies.insert(hit.victim.serial, flung);
    } else if !bodies.is_empty() && (push != 0.0 || launch != 0.0) {
        bodies.remove(&hit.victim.serial);
    }
}

pub fn run(sim: &mut Sim) {
    if sim.state.flung.is_empty() {
        return;
    }
    let (content, mut bodies) = (sim.content.clone(), std::mem::take(&mut sim.state.flung));
    for index in 0..sim.report.events.len() {
        if let Event { fighter, kind: EventKind::WallStruck { normal, .. } } =
            sim.report.events[index]
            && let Some(flung) = bodies.get_mut(&fighter.serial)
        {
            bounce_off_wall(sim, &content, flung, normal);
        }
    }
    bodies.retain(|_, flung| fly(sim, &content, flung) == Some(true));
    sim.state.flung = bodies;
}

/// Returns whether it is still flying.
fn fly(sim: &mut Sim, content: &Content, flung: &mut Flung) -> Option<bool> {
    let fighter = sim.state.fighter_mut(content, flung.id)?;
    let is_helpless = fighter.move_state.is_in_hitstun() || !fighter.vitals.is_alive();
    if !is_helpless || fighter.move_state.grip().is_held() {
        return None;
    }
    if fighter.clock.is_stopped {
        return Some(true);
    }
    let (velocity, is_grounded) = (fighter.body.knockback, fighter.body.is_grounded);
    if flung.damage.collision > 0.0 && velocity.length() >= MIN_SPEED {
        collide(sim, content, flung, velocity);
    }
    if is_grounded && flung.damage.ground_bounce > 0.0 {
        let speed = std::mem::take(&mut flung.damage.ground_bounce);
        bounce(sim, content, flung, (ReactionKind::GroundBounce, Trigger::GroundBounce), speed);
        return Some(true);
    }
    Some(!is_grounded || velocity.length() >= MIN_SPEED)
}

fn bounce_off_wall(
    sim: &mut Sim,
    content: &Content,
    flung: &mut Flung,
    normal: Vec3,
) -> Option<()> {
    let fighter = sim.state.fighter_mut(content, flung.id)?;
    let is_helpless = fighter.move_state.is_in_hitstun() || !fighter.vitals.is_alive();
    let kept = Some(std::mem::take(&mut flung.damage.wall_bounce));
    let kept = kept.filter(|&kept| kept > 0.0 && is_helpless)?;
    fighter.body.knockback = fighter.body.knockback.reflect(normal) * kept;
    if fighter.vitals.is_alive() {
        fighter.body.turn_to(yaw_of(normal), PI);
    }
    let speed = content.rules.juggle;
    bounce(sim, content, flung, (ReactionKind::WallBounce, Trigger::WallBounce), speed)
}

/// Sends it upwards at `speed`, as a launch does.
fn bounce(
    sim: &mut Sim,
    content: &Content,
    flung: &Flung,
    (reaction, trigger): (ReactionKind, Trigger),
    speed: f32,
) -> Option<()> {
    let mut fighter =
        sim.state.fighter_mut(content, flung.id).filter(|it| !it.character.body.fixed)?;
    let (spatial, events) =
        (SpatialQueries::new(&sim.grid, &sim.collision), &mut sim.report.events);
    let by = flung.instigator.action().unwrap_or(Id::NONE);
    let attacker = flung.instigator.fighter.unwrap_or(FighterId::NOBODY);
    events.push(Event::of_rule(flung.id, trigger, by, speed).with_other(attacker));
    fighter.body.leap(speed);
    fighter.clock.hit_stop = fighter.clock.hit_stop.max(BOUNCE_HIT_STOP);
    let action =
        fighter.moveset.reactions.move_for(reaction).filter(|_| fighter.vitals.is_alive())?;
    moves::start(&mut fighter, action, MoveCause::Launch, spatial, events);
    Some(())
}

/// Hits each fighter in its way that the thrower could hurt, once.
fn collide(sim: &mut Sim, content: &Content, flung: &mut Flung, velocity: Vec3) -> Option<()> {
    let (body, direction) = (sim.grid.find(flung.id)?, velocity.normalize_or_zero());
    let thrower = flung.instigator.fighter.and_then(|id| sim.grid.find(id));
    let is_struck = |other: &&Proxy| {
        other.id != body.id
            && thrower.map_or(other.is_alive, |thrower| other.can_be_hurt_by(thrower.faction))
            && !other.is_invulnerable
            && !flung.victims.contains(&other.id.serial)
            && (other.position - body.position).dot(direction) > 0.0
            && other.position.y < body.position.y + body.height
            && body.position.y < other.position.y + other.height
    };
    let struck: SmallVec<[&Proxy; 4]> =
        sim.grid.within(body.position, body.radius + CONTACT_GAP).filter(is_struck).collect();
    let Damage { collision, hit_stop, feedback, kind, .. } = flung.damage;
    let push = velocity.length() * PASSED_ON;
    let damage = Damage {
        amount: collision,
        push,
        knockdown: true,
        hit_stop,
        feedback,
        kind,
        ..Damage::default()
    };
    for other in &struck {
        let geometry = HitGeometry {
            volume: None,
            origin: body.position,
            point: other.chest().lerp(body.centre(), 0.5),
            normal: (body.position - other.position).with_y(0.0),
            direction,
        };
        sim.hits.push(Hit::new(flung.instigator, other.id, damage, geometry));
        flung.victims.push(other.id.serial);
    }
    if !struck.is_empty() {
        let fighter = sim.state.fighter_mut(content, flung.id)?;
        fighter.body.knockback *= PASSED_ON;
        fighter.clock.hit_stop = fighter.clock.hit_stop.max(hit_stop);
    }
    Some(())
}
