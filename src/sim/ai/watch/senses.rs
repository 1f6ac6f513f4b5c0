//! Sight, and the hearing of footsteps. A fighter uses them only on its own tick of every
//! `SCAN_INTERVAL`.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3Swizzles};

use super::noise::{Noise, loudness, max_loudness};
use crate::content::character::Hearing;
use crate::content::rulebook::Stat;
use crate::math::{self, FloatOps, yaw_direction};
use crate::physics::Layers;
use crate::sim::FighterRef;
use crate::sim::ai::{Perception, SCAN_INTERVAL};
use crate::sim::combat::targeting;
use crate::sim::world::grid::{CellEntry, Proxy};

/// A scan casts rays at every player, at this many other foes, and at as many again whose turn it is.
const RAYS: u32 = 4;
/// Each foe beyond those has its turn on one scan in this many.
const TURNS: u32 = 8;
/// The rings in which a fighter in a crowd looks: each one's radius in metres, and the number of
/// scans between looks.
const CROWD_RINGS: [(f32, u32); 4] = [(3.0, 1), (9.0, 1), (27.0, 2), (f32::INFINITY, 4)];
/// The cosine of half the width of a crowd's beam of attention, which is 28 degrees.
const BEAM: f32 = 0.97;
/// A scan listens to every player, and to this many other foes.
const MAX_LISTENED_TO: usize = 32;
/// How many times as fast the alert rises at point-blank range as at the edge of a sense.
const POINT_BLANK: f32 = 4.0;
/// Multiplies the field of view while the fighter plays its `look_move`.
const LOOKING_ROUND: f32 = 1.5;
/// The fractions of a fighter's `speed` that count as walking and as sprinting.
const WALK: f32 = 0.4;
const SPRINT: f32 = 1.4;

#[derive(Clone, Copy)]
pub struct Sensed<'a> {
    pub foe: &'a Proxy,
    /// It is 1 at the edge of the sense.
    pub strength: f32,
}

impl<'a> Sensed<'a> {
    fn new(foe: &'a Proxy, distance: f32, range: f32) -> Self {
        let remoteness = (distance / range.at_least(1e-3)).clamp(0.0, 1.0);
        Self { foe, strength: POINT_BLANK.lerp(1.0, remoteness) }
    }
}

impl FighterRef<'_> {
    /// The full angle in radians that it sees now.
    pub fn field_of_view(&self) -> f32 {
        let behaviour = &self.character.behaviour;
        let action = self.move_state.active.as_ref().map(|active| active.action);
        match action.is_some() && action == behaviour.awareness.look_move {
            true => (behaviour.field_of_view * LOOKING_ROUND).at_most(TAU),
            false => behaviour.field_of_view,
        }
    }
}

/// The fraction of its sight within which the fighter sees a foe. It is usually 1.
fn exposure(perception: &Perception, foe: &Proxy, crouch_sight: f32) -> f32 {
    if crouch_sight == 1.0 && !perception.sim.content.rulebook.needs.stealth_stats {
        return 1.0;
    }
    perception.fighters.get(foe.id).map_or(0.0, |foe| {
        foe.stat(Stat::Visibility) * if foe.body.is_crouching { crouch_sight } else { 1.0 }
    })
}

/// The foe that it sees best, among those that are of interest.
pub fn look<'a>(
    perception: &Perception<'a>,
    is_of_interest: impl Fn(&Proxy) -> bool,
) -> Option<Sensed<'a>> {
    let (fighter, awareness) = (&perception.fighter, perception.awareness());
    let (sight, position) = (fighter.character.behaviour.sight, perception.position());
    let (mut rays, turn) = (0, perception.tick / SCAN_INTERVAL);
    let mut within = |max_angle: f32, range: f32| {
        let is_candidate = |foe: &Proxy| {
            let has_turn = rays < 2 * RAYS && (foe.id.serial + turn).is_multiple_of(TURNS);
            if !(awareness.is_simple || foe.is_player || rays < RAYS || has_turn) {
                return false;
            }
            let exposure = exposure(perception, foe, awareness.crouch_sight);
            let is_exposed =
                exposure >= 1.0 || exposure > 0.0 && foe.gap(position) <= range * exposure;
            let needs_ray = is_exposed && is_of_interest(foe);
            rays += u32::from(needs_ray && !foe.is_player);
            needs_ray
        };
        if awareness.is_simple && perception.spatial.grid.is_crowded() {
            return glance(perception, max_angle, range, is_candidate);
        }
        let (yaw, spatial) = (fighter.body.now.yaw, perception.spatial);
        targeting::best_foe_where(fighter, yaw, max_angle, range, spatial, is_candidate)
    };
    let foe = within(fighter.field_of_view() / 2.0, sight)
        .or_else(|| (awareness.near > 0.0).then(|| within(PI, awareness.near.at_most(sight)))?)?;
    let range = sight * exposure(perception, foe, awareness.crouch_sight);
    Some(Sensed::new(foe, foe.gap(position), range))
}

/// Finds a foe in a crowd, where a wall may hide thousands. In each ring it tries only the nearest,
/// and the nearest in a narrow beam that sweeps its view. Then it tries the players.
fn glance<'a>(
    perception: &Perception<'a>,
    max_angle: f32,
    range: f32,
    mut is_candidate: impl FnMut(&Proxy) -> bool,
) -> Option<&'a Proxy> {
    let (fighter, position, grid) =
        (&perception.fighter, perception.position(), perception.spatial.grid);
    let (faction, eye) = (fighter.identity.faction, targeting::eye(fighter));
    let ahead = yaw_direction(fighter.body.now.yaw).xz();
    let min_cosine = if max_angle < PI { math::cos(max_angle) } else { -2.0 };
    let gap_in_cone = |entry: &CellEntry, direction: Vec2, min_cosine: f32| {
        let offset = entry.centre - position.xz();
        let distance = offset.length();
        (offset.dot(direction) >= min_cosine * distance).then_some(distance - entry.radius)
    };
    let gap_in_view = |entry: &CellEntry| gap_in_cone(entry, ahead, min_cosine);
    let mut is_seen = |foe: &&Proxy| {
        is_candidate(foe)
            && !perception.spatial.collision.blocks_line(Layers::SIGHT, eye, foe.chest())
    };
    let (turn, mut inner) = ((perception.tick + fighter.id.serial) / SCAN_INTERVAL, f32::MIN);
    // Steps of the golden ratio leave no direction unvisited for long.
    let sweep = turn.wrapping_mul(0x9e37_79b9) as i32 as f32 / i32::MAX as f32;
    let beam = yaw_direction(fighter.body.now.yaw + sweep * max_angle).xz();
    for (radius, interval) in CROWD_RINGS {
        if inner >= range || !turn.is_multiple_of(interval) {
            break;
        }
        let (mut nearest, mut in_beam) = ((f32::MAX, None), (f32::MAX, None));
        grid.foe_entries_within(position, radius.at_most(range), faction).for_each(|entry| {
            let Some(gap) = gap_in_view(entry).filter(|&gap| gap > inner) else { return };
            nearest = if gap < nearest.0 { (gap, Some(entry.index)) } else { nearest };
            if gap_in_cone(entry, beam, BEAM).is_some() && gap < in_beam.0 {
                in_beam = (gap, Some(entry.index));
            }
        });
        let tried = nearest.1.into_iter().chain(in_beam.1.filter(|_| in_beam.1 != nearest.1));
        if let Some(foe) = tried.map(|index| &grid.proxies[index as usize]).find(&mut is_seen) {
            return Some(foe);
        }
        inner = radius;
    }
    let players =
        perception.sim.players().iter().filter_map(|player| grid.index_of(player.fighter));
    players
        .filter(|&index| gap_in_view(grid.entry(index as u32)).is_some_and(|gap| gap <= range))
        .map(|index| &grid.proxies[index])
        .filter(|player| player.is_foe_of(faction))
        .find(is_seen)
}

/// The foe whose footsteps it hears best.
pub(super) fn listen<'a>(perception: &Perception<'a>) -> Option<Sensed<'a>> {
    let (hearing, sim) = (perception.awareness().hearing?, perception.sim);
    let (position, faction) = (perception.position(), perception.fighter.identity.faction);
    let ranges = [hearing.crouching, hearing.walking, hearing.running, hearing.sprinting];
    let earshot = ranges.iter().fold(0.0, |most: f32, range| most.at_least(range.0));
    let grid = perception.spatial.grid;
    let others = grid.foes_within(position, earshot * max_loudness(sim), faction);
    let players = sim.players().iter().filter_map(|player| grid.find(player.fighter));
    let noises = players
        .chain(others.take(MAX_LISTENED_TO).filter(|foe| !foe.is_player))
        .filter(|foe| foe.is_foe_of(faction))
        .filter_map(|foe| Some((foe, footsteps(perception, &hearing, foe)?)));
    let (foe, noise) =
        noises.max_by(|(_, a), (_, b)| a.margin(position).total_cmp(&b.margin(position)))?;
    noise
        .reaches(perception)
        .then(|| Sensed::new(foe, foe.position.distance(position), noise.range))
}

/// Whether it still knows where the foe that it fights is. Crouching no longer helps that foe.
pub(super) fn is_in_touch(perception: &Perception, foe: &Proxy) -> bool {
    let fighter = &perception.fighter;
    let has_just_hit = fighter.pain.attacker.is_some_and(|(attacker, at)| {
        attacker == foe.id && perception.tick.saturating_sub(at) <= SCAN_INTERVAL
    });
    let range = fighter.character.behaviour.sight * exposure(perception, foe, 1.0).at_most(1.0);
    let is_seen = || {
        let eye = targeting::eye(fighter);
        range > 0.0
            && foe.gap(perception.position()) <= range
            && !perception.spatial.collision.blocks_line(Layers::SIGHT, eye, foe.chest())
    };
    let is_heard = |hearing: Hearing| {
        footsteps(perception, &hearing, foe).is_some_and(|noise| noise.reaches(perception))
    };
    has_just_hit || is_seen() || perception.awareness().hearing.is_some_and(is_heard)
}

fn footsteps(perception: &Perception, hearing: &Hearing, proxy: &Proxy) -> Option<Noise> {
    let foe = perception.fighters.get(proxy.id).filter(|foe| foe.body.is_grounded)?;
    // A roll is heard as a run is. An attack's step is not, or no blow could come by surprise, and
    // nor is the motion of a lift.
    let is_carried_by_move = foe.playing().is_some_and(|playing| {
        playing.definition.root_motion
            && !playing.definition.is_attack()
            && !playing.leaves_legs_free()
    });
    let speed = if is_carried_by_move { proxy.velocity() } else { foe.body.velocity }.xz().length();
    let movement = &foe.character.movement;
    let range = match speed / movement.speed.0.at_least(0.1) {
        _ if foe.body.is_crouching => {
            hearing.crouching.0 * (speed / movement.crouch_speed.0.at_least(0.1)).at_most(1.0)
        }
        pace @ ..WALK => hearing.walking.0 * pace / WALK,
        pace @ ..1.0 => pace.remap(WALK, 1.0, hearing.walking.0, hearing.running.0),
        pace => pace.at_most(SPRINT).remap(1.0, SPRINT, hearing.running.0, hearing.sprinting.0),
    };
    Some(Noise { position: proxy.position, range: range * loudness(&foe) })
}
