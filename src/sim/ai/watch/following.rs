//! An ally that follows a player: it keeps up, makes room, and joins the player's fights.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Orders;
use super::requests::Request;
use super::walking::{Stride, give_way};
use crate::content::input::Buttons;
use crate::math::yaw_direction;
use crate::physics::Layers;
use crate::sim::ai::Perception;
use crate::sim::ai::input_synthesis::InputSynthesis;
use crate::sim::ai::route::Route;
use crate::sim::world::grid::Proxy;
use crate::sim::{FighterId, FighterRef, RuleContext};

/// Metres beyond its `distance` at which it sets off again.
const SLACK: f32 = 1.0;
/// Metres beyond its `distance` at which it is at full speed, and no longer crouches with its leader.
const HURRY: f32 = 3.0;
/// It takes on foes within this fraction of its `range`, so that it does not dither at the edge.
const ENGAGING: f32 = 0.8;
/// Ticks for which it goes after a foe that has hit its leader.
const GRUDGE: u32 = 180;
/// It is in the way within this many metres ahead of its leader, and this many to either side.
const ROOM_AHEAD: f32 = 2.0;
const ROOM_BESIDE: f32 = 0.3;
/// Ticks with no way to its leader, or out of the way, after which it is teleported.
const PATIENCE: u32 = 120;
/// Metres between two bodies, when one is teleported to behind the other.
const LANDING_GAP: f32 = 1.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Following {
    pub leader: Option<FighterId>,
    /// As of the last scan.
    sees_leader: bool,
    is_walking: bool,
    /// The ticks for which it has had no way to where it should be.
    hindered: u32,
}

impl Following {
    pub fn has_leader(&self) -> bool {
        self.leader.is_some()
    }

    fn leader<'a>(&self, perception: &Perception<'a>) -> Option<(&'a Proxy, FighterRef<'a>)> {
        perception.spatial.grid.find(self.leader?).zip(perception.fighters.get(self.leader?))
    }

    /// The player that its start names, or else the one that it has, or else the nearest.
    pub(super) fn choose_leader(&mut self, perception: &Perception, orders: Orders) {
        let (sim, fighter, grid) = (perception.sim, &perception.fighter, perception.spatial.grid);
        let condition = fighter.character.behaviour.follow.condition.as_ref();
        let candidate = |id: FighterId| {
            grid.find(id).filter(|player| {
                orders.follows
                    && player.is_alive
                    && player.faction == fighter.identity.faction
                    && sim.holds(condition, &RuleContext::of(fighter.id, Some(id)))
            })
        };
        let distance = |player: &Proxy| player.position.distance(perception.position());
        let nearest = || {
            let players = sim.players().iter().filter_map(|player| candidate(player.fighter));
            players.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let named = orders.slot.and_then(|slot| candidate(sim.players().get(slot)?.fighter));
        let leader = named.or_else(|| candidate(self.leader?)).or_else(nearest);
        self.leader = leader.map(|leader| leader.id);
        self.sees_leader = leader.is_some_and(|leader| perception.can_see(leader));
    }

    /// It leaves a foe that is off its guard alone, so as not to give its leader away.
    pub(super) fn may_attack(&self, perception: &Perception, foe: &Proxy) -> bool {
        let Some((leader, _)) = self.leader(perception) else { return true };
        let range = perception.fighter.character.behaviour.follow.range * ENGAGING;
        let is_near = |position: Vec3| position.distance(leader.position) < range;
        is_near(foe.position)
            && is_near(perception.position())
            && perception.fighters.get(foe.id).is_some_and(|foe| !foe.is_off_guard())
    }

    /// Drops a fight that has led it too far, and takes up one that its leader is in.
    pub(super) fn choose_fight<'a>(
        &self,
        perception: &Perception<'a>,
        target: Option<&'a Proxy>,
        scans: bool,
    ) -> Option<&'a Proxy> {
        let Some((proxy, leader)) = self.leader(perception) else { return target };
        let fighter = &perception.fighter;
        if proxy.position.distance(perception.position()) > fighter.character.behaviour.follow.range
        {
            return None;
        }
        let attacker = leader.pain.attacker;
        let attacker = attacker.filter(|(_, at)| perception.tick.saturating_sub(*at) < GRUDGE);
        let foes = [attacker.map(|(id, _)| id), proxy.target].into_iter().flatten();
        let mut foes = foes.filter(|_| scans).filter_map(|id| perception.spatial.grid.find(id));
        target.or_else(|| {
            foes.find(|foe| {
                foe.is_foe_of(fighter.identity.faction) && self.may_attack(perception, foe)
            })
        })
    }

    /// `None` if it has no leader.
    pub(super) fn steer(
        &mut self,
        perception: &mut Perception,
        route: &mut Route,
        input: &mut InputSynthesis,
    ) -> Option<Stride> {
        let (proxy, leader) = self.leader(perception)?;
        let fighter = perception.fighter;
        // The height at which either flies is no distance to make up.
        let [position, goal] = [&fighter, &leader].map(|it| {
            perception.sim.footing_of(it).unwrap_or(it.body.now.position.with_y(it.floor()))
        });
        let follow = &fighter.character.behaviour.follow;
        let distance = goal.distance(position);
        let radii = proxy.radius + fighter.character.body.radius.0;
        // Two large bodies could not stand as near as `distance`.
        let excess = distance - follow.distance.clamp(radii + ROOM_BESIDE, f32::MAX);
        if follow.catch_up > 0.0
            && (distance > follow.catch_up && excess > HURRY || self.hindered > PATIENCE)
            && let Some(behind) = place_behind(perception, &leader)
        {
            let request = Request::CatchUp(behind, leader.body.now.yaw);
            perception.requests.watch.push(fighter.id, request);
            (self.hindered, *route) = (0, Route::default());
            return Some(Stride::default());
        }
        if leader.body.is_crouching && excess < HURRY {
            input.tap(Buttons::CROUCH);
        }
        if let Some(steering) = way_aside(perception, &leader) {
            self.hindered = if steering == Vec3::ZERO { self.hindered + 1 } else { 0 };
            return Some(Stride::running(steering));
        }
        self.is_walking = !self.sees_leader || excess > if self.is_walking { 0.0 } else { SLACK };
        let is_cut_off = self.is_walking && perception.is_cut_off;
        self.hindered = if is_cut_off { self.hindered.saturating_add(1) } else { 0 };
        if !self.is_walking {
            return Some(Stride::standing(Some(leader.body.now.yaw)));
        }
        let direction = give_way(route.towards(perception, goal), perception);
        let is_eased = self.sees_leader && !fighter.body.is_crouching && !route.uses_platform();
        let pace = if is_eased { (0.3 + excess / HURRY).clamp(0.3, 1.0) } else { 1.0 };
        Some(Stride::running(direction * pace))
    }
}

/// If the leader is walking into it: the way to make room, which is zero if there is none.
fn way_aside(perception: &Perception, leader: &FighterRef) -> Option<Vec3> {
    let (fighter, heading) = (&perception.fighter, leader.steering().try_normalize()?);
    let offset = perception.position() - leader.body.now.position;
    let radii = fighter.character.body.radius.0 + leader.character.body.radius.0;
    let (right, ahead) = (heading.cross(Vec3::Y), offset.dot(heading));
    let is_in_way = (0.0..radii + ROOM_AHEAD).contains(&ahead)
        && offset.dot(right).abs() < radii + ROOM_BESIDE
        && offset.y.abs() < leader.height();
    let side = right * offset.dot(right).signum();
    let mut ways = [side, (side + heading).normalize(), heading].into_iter();
    is_in_way.then(|| ways.find(|&way| perception.is_walkable(way)).unwrap_or_default())
}

/// A free place on the ground under the leader, as nearly behind the leader as there is one.
fn place_behind(perception: &Perception, leader: &FighterRef) -> Option<Vec3> {
    let (fighter, collision) = (&perception.fighter, perception.spatial.collision);
    let (radius, body) = (fighter.character.body.radius.0, leader.body.now);
    let distance = radius + leader.character.body.radius.0 + LANDING_GAP;
    let up = Vec3::Y * leader.height() / 2.0;
    let feet = perception.sim.footing_of(leader)?;
    [4.0, 3.0, -3.0, 2.0, -2.0].into_iter().find_map(|eighths: f32| {
        let (from, offset) = (feet + up, yaw_direction(body.yaw + eighths * FRAC_PI_4) * distance);
        collision.ground_below(from + offset / 2.0, 2.0 * up.y)?;
        let ground = collision.ground_below(from + offset, 2.0 * up.y)?;
        let is_blocked = collision.blocks_line(Layers::BODIES, from, from + offset)
            || fighter.controller(collision).is_blocked_at(ground);
        (!is_blocked).then_some(ground)
    })
}
