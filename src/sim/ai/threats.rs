//! Finds the attacks and projectiles that are about to hit a fighter.

use serde::{Deserialize, Serialize};

use super::Perception;
use crate::math::time::{Flicks, TICK_SECONDS};
use crate::math::{turn_between, yaw_of};
use crate::sim::{FighterId, Sim};
use glam::Vec3;

/// Metres within which attackers are watched.
const WATCH: f32 = 6.0;
/// Metres beyond a move's reach, or a projectile's radius, at which it still seems dangerous.
const MARGIN: f32 = 0.6;
/// A projectile is a threat only if it will arrive within this many seconds.
const HORIZON: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// The attacker, the serial of its move, and the time of the strike within that move.
    Blow(FighterId, u32, Flicks),
    Projectile(u32),
}

pub struct Threat {
    pub origin: Origin,
    pub seconds: f32,
    /// Whether a guard raised now would stop it.
    pub is_blockable: bool,
}

/// The earliest threat. Only the bot considers projectiles, because it would cost too much for
/// every enemy to do so.
pub fn next(sim: &Sim, perception: &Perception, minds_projectiles: bool) -> Option<Threat> {
    let missiles = if minds_projectiles { projectiles(sim, perception) } else { Vec::new() };
    blows(perception).chain(missiles).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn blows(perception: &Perception) -> impl Iterator<Item = Threat> {
    let me = &perception.me;
    let near = perception
        .around
        .grid
        .attackers_of(me.id)
        .filter(|proxy| proxy.gap(perception.position()) <= WATCH);
    near.filter_map(|proxy| {
        let playing = perception.watch(proxy.id)?;
        let gap = perception.around.grid.find(me.id)?.gap(proxy.position);
        let (timeline, now) = (&playing.definition.timeline, playing.active.step.upto);
        let blow =
            timeline.next_blow(now).filter(|_| gap <= playing.definition.reach() + MARGIN)?;
        let entries = timeline.entries.iter().filter(|entry| entry.from == blow);
        let mut tracers = entries.flat_map(|entry| &entry.strike).flat_map(|own| &own.tracers);
        Some(Threat {
            origin: Origin::Blow(proxy.id, playing.active.serial, blow),
            seconds: timeline.seconds_between(now, blow),
            is_blockable: is_covered(perception, proxy.position)
                && tracers.all(|tracer| !tracer.damage.unblockable),
        })
    })
}

fn projectiles(sim: &Sim, perception: &Perception) -> Vec<Threat> {
    let (me, mut threats) = (&perception.me, Vec::new());
    sim.each_projectile_against(me.id, |flying, source| {
        let [last, now] = flying.positions;
        let (velocity, way) = ((now - last) / TICK_SECONDS, me.chest() - now);
        let seconds = way.dot(velocity) / velocity.length_squared();
        let miss = (way - velocity * seconds).with_y(0.0).length();
        if flying.age as f32 * TICK_SECONDS >= perception.reaction
            && (0.0..HORIZON).contains(&seconds)
            && miss < flying.definition.radius + MARGIN
        {
            let touch = (flying.definition.radius + me.character.body.radius.0) / velocity.length();
            let damage = source.damage(flying.definition, sim.content());
            threats.push(Threat {
                origin: Origin::Projectile(flying.id.serial),
                seconds: seconds - touch,
                is_blockable: is_covered(perception, now) && !damage.unblockable,
            });
        }
    });
    threats
}

fn is_covered(perception: &Perception, from: Vec3) -> bool {
    let me = &perception.me;
    let facing = me.lock.bearing.unwrap_or(me.body.now.yaw);
    let off = turn_between(facing, yaw_of(from - perception.position()));
    off.abs() <= me.character.guard.arc.0.to_radians() / 2.0
}
