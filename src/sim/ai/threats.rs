//! Finds the attacks and projectiles that are about to hit a fighter.

use serde::{Deserialize, Serialize};

use super::Perception;
use crate::math::time::{Flicks, TICK_SECONDS};
use crate::math::{angle_delta, yaw_of};
use crate::sim::FighterId;
use glam::Vec3;

/// Metres within which attackers are watched.
const MAX_ATTACKER_DISTANCE: f32 = 6.0;
/// Metres beyond a move's reach, or a projectile's radius, at which it still seems dangerous.
const MARGIN: f32 = 0.6;
/// A projectile is a threat only if it will arrive within this many seconds.
const MAX_LOOK_AHEAD: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ThreatOrigin {
    /// The attacker, the serial of its move, and the time of the strike within that move.
    Strike(FighterId, u32, Flicks),
    Projectile(u32),
}

pub struct Threat {
    pub origin: ThreatOrigin,
    pub seconds: f32,
    /// Whether a guard raised now would stop it.
    pub is_blockable: bool,
}

/// The earliest threat. Only the bot considers projectiles, because it would cost too much for
/// every enemy to do so.
pub fn next(perception: &Perception, includes_projectiles: bool) -> Option<Threat> {
    let incoming = if includes_projectiles { projectiles(perception) } else { Vec::new() };
    strikes(perception).chain(incoming).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn strikes(perception: &Perception) -> impl Iterator<Item = Threat> {
    let fighter = &perception.fighter;
    let near = perception
        .spatial
        .grid
        .attackers_of(fighter.id)
        .filter(|proxy| proxy.gap(perception.position()) <= MAX_ATTACKER_DISTANCE);
    near.filter_map(|proxy| {
        let playing = perception.observed_move(proxy.id)?;
        let gap = perception.spatial.grid.find(fighter.id)?.gap(proxy.position);
        let (timeline, now) = (&playing.definition.timeline, playing.active.step.upto);
        let strike_time = timeline
            .next_attack_time(now)
            .filter(|_| gap <= playing.definition.reach() + MARGIN)?;
        let entries = timeline.entries.iter().filter(|entry| entry.from == strike_time);
        let mut tracers =
            entries.flat_map(|entry| &entry.strike).flat_map(|strike| &strike.tracers);
        Some(Threat {
            origin: ThreatOrigin::Strike(proxy.id, playing.active.serial, strike_time),
            seconds: timeline.seconds_between(now, strike_time)
                / perception.fighters.get(proxy.id)?.clock.time.scale(),
            is_blockable: is_covered(perception, proxy.position)
                && tracers.all(|tracer| !tracer.damage.unblockable),
        })
    })
}

fn projectiles(perception: &Perception) -> Vec<Threat> {
    let (sim, fighter, mut threats) = (perception.sim, &perception.fighter, Vec::new());
    sim.for_each_projectile_against(fighter.id, |projectile, source| {
        let [last, now] = projectile.positions;
        let (velocity, offset) = ((now - last) / TICK_SECONDS, fighter.chest() - now);
        let seconds = offset.dot(velocity) / velocity.length_squared();
        let miss = (offset - velocity * seconds).with_y(0.0).length();
        if projectile.age as f32 * TICK_SECONDS >= perception.reaction
            && (0.0..MAX_LOOK_AHEAD).contains(&seconds)
            && miss < projectile.definition.radius + MARGIN
        {
            let touch = (projectile.definition.radius + fighter.character.body.radius.0)
                / velocity.length();
            let damage = source.damage(projectile.definition, sim.content());
            threats.push(Threat {
                origin: ThreatOrigin::Projectile(projectile.id.serial),
                seconds: seconds - touch,
                is_blockable: is_covered(perception, now) && !damage.unblockable,
            });
        }
    });
    threats
}

fn is_covered(perception: &Perception, from: Vec3) -> bool {
    let fighter = &perception.fighter;
    let facing = fighter.lock.yaw_to_target.unwrap_or(fighter.body.now.yaw);
    let angle = angle_delta(facing, yaw_of(from - perception.position()));
    angle.abs() <= fighter.character.guard.arc.0.to_radians() / 2.0
}
