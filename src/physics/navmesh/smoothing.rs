//! Turns the corridor of polygons that a search has found into a few waypoints.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Platform;
use super::query::{Location, NavQuery};
use super::search::{Entrance, Node};
use crate::math::FloatOps;

/// A corner is compared with this many of those after it, to see whether it can be left out.
const MAX_SHORTCUT: usize = 6;
/// The most polygons that a straight line is followed through.
const MAX_LINE_POLYGONS: usize = 512;
/// The lengths in metres that are tried for the run-up to a jump.
const RUN_UPS: [f32; 3] = [1.2, 0.7, 0.35];

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// They leave out the start, and include the end.
    pub waypoints: Vec<Waypoint>,
    /// Whether it ends at the goal.
    pub is_complete: bool,
    /// Whether the search reached its limit, so that there may be a way after all.
    pub is_cut_short: bool,
    /// The number of polygons that the search went through.
    pub effort: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub position: Vec3,
    /// How to get there from the waypoint before.
    pub traversal: Traversal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Traversal {
    Walk,
    Drop,
    /// It may end by grabbing a ledge and climbing onto it.
    Jump {
        takeoff: Vec3,
    },
    Ladder {
        is_up: bool,
    },
    /// Walk to the edge of a platform, once it is there.
    Board(Platform),
    /// Stand on a platform until it has left this stop.
    Ride(Platform),
}

impl NavQuery<'_> {
    pub(super) fn waypoints(&mut self, corridor: &[Node], end: Vec3) -> Vec<Waypoint> {
        let mut waypoints = Vec::new();
        let (mut start, mut portals) = (corridor[0].location, Vec::new());
        // A body that is where a platform stops may be on it, or under it, or beside its empty place.
        let boarding = self.polygon(start.polygon).platform.map(Traversal::Board);
        waypoints.extend(boarding.map(|traversal| Waypoint { position: start.point, traversal }));
        for pair in corridor.windows(2) {
            let (polygon, next) = (pair[0].location.polygon, pair[1].location);
            match pair[1].entrance {
                Entrance::Portal(portal) => {
                    let platforms = [polygon, next.polygon].map(|id| self.polygon(id).platform);
                    let Some(platform) = platforms[1].filter(|_| platforms[0] != platforms[1])
                    else {
                        let [low, high] =
                            portal.ends.map(|point| Location { polygon: portal.to, point });
                        portals.push(if matches!(portal.side, 0 | 3) {
                            [low, high]
                        } else {
                            [high, low]
                        });
                        continue;
                    };
                    let edge = Location { polygon, point: portal.ends[0].midpoint(portal.ends[1]) };
                    self.add_walk(start, &mut portals, edge, &mut waypoints);
                    waypoints.pop();
                    waypoints.push(Waypoint {
                        position: edge.point,
                        traversal: Traversal::Board(platform),
                    });
                    start = Location { point: edge.point, ..next };
                }
                Entrance::Link(link) => {
                    let takeoff = Location { polygon, point: link.from };
                    self.add_walk(start, &mut portals, takeoff, &mut waypoints);
                    if !matches!(link.traversal, Traversal::Ride(_)) {
                        self.add_run_up(start, takeoff, next.point, &mut waypoints);
                    }
                    waypoints.push(Waypoint { position: next.point, traversal: link.traversal });
                    start = next;
                }
                Entrance::Start => {}
            }
        }
        let polygon = corridor[corridor.len() - 1].location.polygon;
        self.add_walk(start, &mut portals, Location { polygon, point: end }, &mut waypoints);
        waypoints
    }

    /// Moves the last waypoint back from a takeoff, so that the body faces the right way at speed.
    fn add_run_up(
        &mut self,
        start: Location,
        takeoff: Location,
        landing: Vec3,
        waypoints: &mut Vec<Waypoint>,
    ) {
        let back = (takeoff.point - landing).with_y(0.0).normalize_or_zero();
        let run_up = RUN_UPS.into_iter().find_map(|length| {
            let run_up = self.locate_standing(takeoff.point + back * length)?;
            self.is_straight_walk(takeoff, run_up, true).then_some(run_up)
        });
        let Some(run_up) = run_up else { return };
        let before = waypoints
            .iter()
            .rev()
            .nth(1)
            .and_then(|waypoint| self.locate_standing(waypoint.position));
        if self.is_straight_walk(before.unwrap_or(start), run_up, true) {
            waypoints.pop();
        }
        waypoints.push(Waypoint { position: run_up.point, traversal: Traversal::Walk });
    }

    /// Adds the corners of the shortest walk through some portals, which it uses up.
    fn add_walk(
        &mut self,
        mut from: Location,
        portals: &mut Vec<[Location; 2]>,
        to: Location,
        waypoints: &mut Vec<Waypoint>,
    ) {
        portals.push([to; 2]);
        let mut corners = funnel(from, &std::mem::take(portals));
        corners.push(to);
        // The corridor may bend where two rectangles meet, although nothing is in the way there.
        let mut next = 0;
        while next < corners.len() {
            let further = (next + 1..corners.len().min(next + MAX_SHORTCUT)).rev();
            let furthest =
                further.into_iter().find(|&at| self.is_straight_walk(from, corners[at], false));
            next = furthest.unwrap_or(next);
            from = corners[next];
            waypoints.push(Waypoint { position: from.point, traversal: Traversal::Walk });
            next += 1;
        }
    }

    /// Whether a straight line stays on the mesh. Unless `may_skirt_ledges`, it must keep away from
    /// ledges between its ends.
    pub fn is_straight_walk(
        &mut self,
        from: Location,
        to: Location,
        may_skirt_ledges: bool,
    ) -> bool {
        let (start, line) = (from.point.xz(), (to.point - from.point).xz());
        let (slack, height) =
            (0.51 * self.navmesh.agent.cell_size(), self.navmesh.agent.capsule.height);
        let (mut id, platform) = (from.polygon, self.polygon(from.polygon).platform);
        let margin = 2.0 * self.navmesh.agent.capsule.radius;
        for _ in 0..MAX_LINE_POLYGONS {
            let polygon = self.polygon(id);
            let nearest = polygon.clamp(to.point);
            if nearest.xz().distance(to.point.xz()) < 0.1 * slack {
                return (nearest.y - to.point.y).abs() <= height / 2.0;
            }
            let [min, max] = polygon.rectangle();
            let exit_time = |axis: usize| match line[axis] {
                0.0 => f32::INFINITY,
                speed => (if speed > 0.0 { max[axis] } else { min[axis] } - start[axis]) / speed,
            };
            let axis = usize::from(exit_time(1) < exit_time(0));
            let (side, exit) =
                (axis + if line[axis] > 0.0 { 0 } else { 2 }, start + line * exit_time(axis));
            let is_between_ends =
                exit.distance(start).at_most(exit.distance(to.point.xz())) > margin;
            if polygon.platform != platform
                || polygon.is_near_ledge && is_between_ends && !may_skirt_ledges
            {
                return false;
            }
            let portals = self.portals(id);
            let portal = portals.iter().find(|portal| {
                let [low, high] = portal.ends.map(|end| end.xz()[1 - axis]);
                portal.side == side && (low - slack..=high + slack).contains(&exit[1 - axis])
            });
            let Some(portal) = portal else { return false };
            id = portal.to;
        }
        false
    }
}

/// Its sign tells on which side of the line from `apex` through `a` the point `b` lies.
fn turn(apex: Location, a: Location, b: Location) -> f32 {
    let offset = |to: Location| -> Vec2 { (to.point - apex.point).xz() };
    offset(a).perp_dot(offset(b))
}

/// The funnel algorithm: returns the corners of the shortest path through all the portals.
fn funnel(mut apex: Location, portals: &[[Location; 2]]) -> Vec<Location> {
    let mut corners = Vec::new();
    let mut sides = [(apex, 0); 2];
    let mut next = 0;
    'portals: while let Some(portal) = portals.get(next) {
        next += 1;
        for (side, inwards) in [(0, 1.0), (1, -1.0)] {
            let ((current, _), (other, other_next)) = (sides[side], sides[1 - side]);
            if turn(apex, current, portal[side]) * inwards < 0.0 {
                continue;
            }
            if current.point == apex.point
                || other.point == apex.point
                || turn(apex, other, portal[side]) * inwards <= 0.0
            {
                sides[side] = (portal[side], next);
                continue;
            }
            corners.push(other);
            (apex, next) = (other, other_next);
            sides = [(apex, next); 2];
            continue 'portals;
        }
    }
    corners
}
