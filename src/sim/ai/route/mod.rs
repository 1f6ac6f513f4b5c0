//! Follows a path: round corners, off ledges, over gaps, up ladders and onto lifts.

mod modes;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Perception;
use super::scheduler::Search;
use crate::math::FloatOps;
use crate::math::time::TICK_SECONDS;
use crate::physics::Layers;
use crate::physics::navmesh::{Path, SearchLimit, Traversal, Waypoint};
use crate::sim::Sim;
use crate::sim::world::timer::Timer;

/// The number of ticks for which a route stays valid. One that was hard to find lasts a tick longer
/// for every `EFFORT_PER_TICK` polygons that were searched, up to the maximum.
const ROUTE_LIFE: u32 = 20;
const MAX_ROUTE_LIFE: u32 = 180;
const EFFORT_PER_TICK: usize = 50;
const MAX_WAYPOINTS: usize = 24;
/// Metres within which a waypoint or a home has been reached.
pub const ARRIVAL_DISTANCE: f32 = 0.25;
/// No path search is needed if a straight line has this many metres of open floor beside the body.
const OPEN_MARGIN: f32 = 0.2;
/// In a crowd, a fighter feels its way to a goal that it can see within this many metres.
const CROWD_REACH: f32 = 4.0;
/// The ticks between deciding to jump and leaving the ground.
const JUMP_DELAY: f32 = 3.0;
/// Metres between a waiting body and the edge of a platform.
const BOARDING_GAP: f32 = 0.7;
/// A rider goes after a goal that is within this many metres, as it may be on the same platform.
const RIDER_RANGE: f32 = 4.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Route {
    /// The next is last.
    waypoints: Vec<Waypoint>,
    /// Whether it may go straight on to the goal after the last waypoint.
    leads_to_goal: bool,
    /// Whether the search found no way to the goal.
    has_failed: bool,
    life: Timer,
    /// Whether it has left the ground on the present drop, jump or climb.
    is_airborne: bool,
    /// Where it is heading on this tick, if it is following the route.
    #[serde(skip)]
    goal: Option<Vec3>,
    /// The height that it has climbed to, and the ticks for which it has been there.
    height: f32,
    stalled: u32,
}

impl Route {
    /// Returns the route, and the effort that the search took.
    pub fn find(sim: &Sim, search: &Search) -> (Self, usize) {
        let mut query = sim.level().terrain.navigate(search.agent, sim.layout());
        let Path { mut waypoints, is_complete, effort, .. } =
            query.find_path_to_point(search.ends[0], search.ends[1], SearchLimit::PLAY);
        let leads_to_goal = is_complete && waypoints.len() <= MAX_WAYPOINTS;
        // The goal may have moved by the time that it is in sight.
        waypoints.pop_if(|_| leads_to_goal);
        waypoints.truncate(MAX_WAYPOINTS);
        waypoints.reverse();
        let life = (ROUTE_LIFE + (effort / EFFORT_PER_TICK) as u32).min(MAX_ROUTE_LIFE);
        let route = Self {
            waypoints,
            leads_to_goal,
            has_failed: !is_complete,
            life: Timer::start(sim.tick(), life),
            ..Self::default()
        };
        (route, effort)
    }

    /// The waypoints that are left, in order, unless the route has run out.
    pub fn corners(&self, tick: u32) -> impl Iterator<Item = Vec3> {
        let is_valid = !self.life.is_finished(tick);
        self.waypoints.iter().rev().filter(move |_| is_valid).map(|waypoint| waypoint.position)
    }

    /// Whether it is part way through a drop, a jump or a climb, which nothing else may steer.
    pub fn is_leaping(&self, tick: u32) -> bool {
        !self.life.is_finished(tick) && self.is_leap_next()
    }

    pub fn is_cut_off(&self, tick: u32) -> bool {
        self.has_failed && !self.life.is_finished(tick.saturating_sub(ROUTE_LIFE))
    }

    pub fn uses_platform(&self) -> bool {
        self.waypoints
            .iter()
            .any(|waypoint| matches!(waypoint.traversal, Traversal::Board(_) | Traversal::Ride(_)))
    }

    pub fn is_ladder_next(&self) -> bool {
        self.waypoints.last().is_some_and(|next| matches!(next.traversal, Traversal::Ladder { .. }))
    }

    fn is_leap_next(&self) -> bool {
        let next = self.waypoints.last().map(|waypoint| waypoint.traversal);
        matches!(next, Some(Traversal::Drop | Traversal::Jump { .. } | Traversal::Ladder { .. }))
    }

    pub fn must_jump(&self, perception: &Perception) -> bool {
        let Some(&Waypoint { position: landing, traversal: Traversal::Jump { takeoff } }) =
            self.waypoints.last()
        else {
            return false;
        };
        let (body, direction) =
            (perception.fighter.body, (landing - takeoff).with_y(0.0).normalize_or_zero());
        let lead = (body.velocity.dot(direction) * JUMP_DELAY * TICK_SECONDS).at_least(0.1);
        self.is_leaping(perception.tick)
            && !self.is_airborne
            && (takeoff - body.now.position).dot(direction) < lead
    }

    /// The steering along the route to `goal`.
    pub fn towards(&mut self, perception: &mut Perception, goal: Vec3) -> Vec3 {
        let (position, tick) = (perception.position(), perception.tick);
        let direction_to = |point: Vec3| (point - position).with_y(0.0).normalize_or_zero();
        let cautiously = |perception: &Perception| {
            Some(direction_to(goal))
                .filter(|&direction| perception.is_walkable(direction))
                .unwrap_or_default()
        };
        self.goal = Some(goal);
        if perception.fighter.modes.is_flying() {
            self.waypoints.iter_mut().for_each(|waypoint| waypoint.traversal = Traversal::Walk);
        }
        if self.is_leaping(tick) {
            return self.leap(perception);
        }
        if let Some(has_stops) = perception.moving_ground() {
            *self = Self::default();
            let is_near =
                position.distance(goal) < RIDER_RANGE && (goal.y - position.y).abs() < 0.6;
            return if is_near || !has_stops { cautiously(perception) } else { Vec3::ZERO };
        }
        if let Some(away) = perception.away_from_swinging_mover() {
            return away;
        }
        if self.life.is_finished(tick) {
            self.renew(perception, goal);
        }
        let has_arrived = |next: &Waypoint, within| match next.traversal {
            Traversal::Walk => next.position.xz().distance(position.xz()) < within,
            Traversal::Board(platform) => {
                next.position.xz().distance(position.xz()) < ARRIVAL_DISTANCE
                    && perception.ticks_left_at(platform) > 0.0
            }
            _ => false,
        };
        while self
            .waypoints
            .last()
            .is_some_and(|next| has_arrived(next, self.arrival_distance(perception)))
        {
            self.waypoints.pop();
            if self.is_leap_next() {
                self.life = Timer::start(tick, MAX_ROUTE_LIFE);
                return self.leap(perception);
            }
        }
        match self.waypoints.last() {
            Some(&Waypoint { traversal: Traversal::Ride(_), .. }) => Vec3::ZERO,
            Some(&Waypoint { position: edge, traversal: Traversal::Board(platform) }) => {
                let (character, distance) =
                    (perception.fighter.character, edge.xz().distance(position.xz()));
                let needed = (distance + character.body.radius.0)
                    / (character.movement.speed.0 * TICK_SECONDS).at_least(1e-3);
                let is_at_edge = distance < character.body.radius.0 + BOARDING_GAP;
                match perception.ticks_left_at(platform) {
                    left if !is_at_edge || left > needed => direction_to(edge),
                    _ if distance < character.body.radius.0 => perception.away_from(platform),
                    _ => Vec3::ZERO,
                }
            }
            Some(next) => direction_to(next.position),
            None if self.leads_to_goal => direction_to(goal),
            None => cautiously(perception),
        }
    }

    fn renew(&mut self, perception: &mut Perception, goal: Vec3) {
        let (position, fighter) = (perception.position(), perception.fighter);
        let margin = fighter.character.body.radius.0 + OPEN_MARGIN;
        let collision = perception.spatial.collision;
        let capsule = fighter.controller(collision).capsule;
        let is_open = collision.is_open_ground([position, goal], margin, capsule, f32::MAX)
            || perception.can_fly_straight_to(goal);
        let is_within_reach = || {
            let knee = Vec3::Y * (capsule.climb() + capsule.radius);
            position.distance(goal) < CROWD_REACH
                && (goal.y - position.y).abs() < knee.y
                && !collision.blocks_line(Layers::BODIES, position + knee, goal + knee)
                && perception.is_walkable((goal - position).with_y(0.0))
        };
        if is_open || perception.spatial.grid.is_crowded() && is_within_reach() {
            self.waypoints.clear();
            self.has_failed = false;
            (self.leads_to_goal, self.life) = (is_open, Timer::start(perception.tick, ROUTE_LIFE));
            return;
        }
        if self.is_leap_next() {
            self.waypoints.clear();
        }
        // Once it has landed it may well need no search, and a crowd has few to spare.
        if perception.spatial.grid.is_crowded() && !fighter.is_supported() {
            return;
        }
        let agent = perception.agent();
        perception.requests.searches.push(Search {
            id: fighter.id,
            since: self.life,
            agent,
            ends: [position, goal],
        });
    }

    /// The steering through the present drop, jump or climb.
    pub fn leap(&mut self, perception: &Perception) -> Vec3 {
        if let Some(steering) = self.climb(perception) {
            return steering;
        }
        let (body, movement) = (perception.fighter.body, &perception.fighter.character.movement);
        let offset = self
            .waypoints
            .last()
            .map_or(Vec3::ZERO, |landing| landing.position - body.now.position);
        let (direction, distance) = offset.with_y(0.0).normalize_and_length();
        let is_down = body.is_grounded && (self.is_airborne || distance < ARRIVAL_DISTANCE);
        if is_down || perception.fighter.modes.is_flying() {
            *self = Self::default();
            return Vec3::ZERO;
        }
        self.is_airborne = !body.is_grounded;
        // It goes no faster than it can brake from, so that it lands on a narrow ledge.
        let braking =
            movement.acceleration.0 * if self.is_airborne { movement.air_control.0 } else { 1.0 };
        let fraction = (2.0 * braking * distance).sqrt() / movement.speed.0.at_least(0.1);
        if distance > 1e-3 { direction * fraction.at_most(1.0) } else { Vec3::ZERO }
    }
}
