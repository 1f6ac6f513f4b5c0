//! A* over the polygons and links.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashSet};

use glam::{Vec3, Vec3Swizzles};

use super::hashing::{IdMap, IdSet};
use super::polygons::Portal;
use super::query::{Link, Location, NavQuery, PolygonId, PolygonRef};
use super::{Path, Traversal};
use crate::math::FloatOps;

/// A metre beside a ledge, or on a platform that may leave, costs this many metres.
const LEDGE_COST: f32 = 3.0;
/// The metres of walking that a drop, a jump and a wait for a platform are each as bad as.
const DROP_COST: f32 = 2.0;
const JUMP_COST: f32 = 8.0;
const RIDE_COST: f32 = 10.0;
/// Getting on and off a ladder is as bad as this many metres, and each metre of it as this many.
const LADDER_COST: [f32; 2] = [3.0, 2.0];
/// Overestimating the distance left a little saves searching all the ground beside a long path.
const HEURISTIC_WEIGHT: f32 = 1.1;

/// A box to get into.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub centre: Vec3,
    pub half_size: Vec3,
}

/// A search gives up once it has been through this many polygons or tiles. It may go through more
/// tiles on the way to a distant goal.
#[derive(Clone, Copy)]
pub struct SearchLimit {
    pub polygons: usize,
    pub tiles: usize,
}

impl SearchLimit {
    /// For a search during play.
    pub const PLAY: Self = Self { polygons: 40_000, tiles: 256 };
    /// For checking a level.
    pub const THOROUGH: Self = Self { polygons: 2_000_000, tiles: 8_192 };
}

/// How a search came into a polygon.
#[derive(Clone, Copy)]
pub enum Entrance {
    Start,
    Portal(Portal<PolygonId>),
    Link(Link),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub location: Location,
    pub entrance: Entrance,
    parent: Option<usize>,
    cost: f32,
    /// Whether the way here has a drop that the body cannot climb back up.
    is_one_way: bool,
    is_closed: bool,
}

struct Search {
    goal: Goal,
    nodes: Vec<Node>,
    indices: IdMap<PolygonId, usize>,
    open: BinaryHeap<Reverse<(u32, usize)>>,
}

impl NavQuery<'_> {
    /// The path to the place on the mesh that is nearest to a point.
    pub fn find_path_to_point(&mut self, from: Vec3, to: Vec3, limit: SearchLimit) -> Path {
        let centre = self.locate(to, self.locate_range()).map_or(to, |found| found.point);
        let half_size = Vec3::splat(0.01).with_y(self.navmesh.agent.capsule.height / 2.0);
        self.find_path(from, Goal { centre, half_size }, limit)
    }

    /// If the goal cannot be reached, the path leads as near to it as the body can come back from.
    pub fn find_path(&mut self, from: Vec3, goal: Goal, limit: SearchLimit) -> Path {
        let Some(start) = self.locate(from, self.locate_range()) else { return Path::default() };
        let (search, end, mut path) = self.search(start, goal, limit);
        let mut corridor: Vec<Node> =
            std::iter::successors(Some(search.nodes[end]), |node| Some(search.nodes[node.parent?]))
                .collect();
        corridor.reverse();
        let end = self.polygon(search.nodes[end].location.polygon).clamp(goal.centre);
        path.waypoints = self.waypoints(&corridor, end);
        path
    }

    /// The polygons that can be reached from a point, as far as the limit allows.
    pub fn explore(&mut self, from: Vec3, limit: SearchLimit) -> HashSet<PolygonId> {
        let Some(start) = self.locate(from, self.locate_range()) else { return HashSet::new() };
        let nowhere = Goal { centre: from, half_size: Vec3::NEG_ONE };
        self.search(start, nowhere, limit).0.indices.into_keys().collect()
    }

    fn locate_range(&self) -> f32 {
        1.0 + 2.0 * self.navmesh.agent.capsule.radius
    }

    /// Returns the search, the node at which the path ends, and the path without its waypoints.
    fn search(&mut self, start: Location, goal: Goal, limit: SearchLimit) -> (Search, usize, Path) {
        let mut search =
            Search { goal, nodes: Vec::new(), indices: IdMap::default(), open: BinaryHeap::new() };
        search.offer(Node {
            location: start,
            entrance: Entrance::Start,
            parent: None,
            cost: 0.0,
            is_one_way: false,
            is_closed: false,
        });
        let tiles_away =
            start.point.xz().distance(goal.centre.xz()) / self.navmesh.agent.tile_size();
        let max_tiles = limit.tiles + (4.0 * tiles_away.at_most(limit.tiles as f32)) as usize;
        let (mut path, mut tiles) = (Path::default(), IdSet::default());
        // The nearest nodes to the goal: of those that can be come back from, and of all.
        let mut nearest = [(f32::INFINITY, 0); 2];
        while let Some(Reverse((_, index))) = search.open.pop() {
            if std::mem::replace(&mut search.nodes[index].is_closed, true) {
                continue;
            }
            let node = search.nodes[index];
            let polygon = self.polygon(node.location.polygon);
            let offset = (polygon.clamp(goal.centre) - goal.centre).abs();
            if offset.cmple(goal.half_size).all() {
                return (search, index, Path { is_complete: true, ..path });
            }
            for best in &mut nearest[usize::from(node.is_one_way)..] {
                // The cost settles a tie, so that a fighter does not go round to an equal place.
                let distance = offset.length() + 0.01 * node.cost;
                *best = if distance < best.0 { (distance, index) } else { *best };
            }
            path.effort += 1;
            tiles.insert(node.location.polygon.tile);
            if path.effort >= limit.polygons || tiles.len() > max_tiles {
                return (search, nearest[1].1, Path { is_cut_short: true, ..path });
            }
            self.expand(&mut search, index, &polygon);
        }
        (search, nearest[0].1, path)
    }

    fn expand(&mut self, search: &mut Search, index: usize, polygon: &PolygonRef) {
        let (node, agent) = (search.nodes[index], self.navmesh.agent);
        let Location { polygon: id, point } = node.location;
        let rate =
            if polygon.is_near_ledge || polygon.platform.is_some() { LEDGE_COST } else { 1.0 };
        let next = Node { parent: Some(index), is_closed: false, ..node };
        for &portal in self.portals(id).iter() {
            let entry = crossing(&portal, point, search.goal.centre);
            if entry.y > self.layout.kill_plane {
                let (location, cost) = (
                    Location { polygon: portal.to, point: entry },
                    node.cost + point.distance(entry) * rate,
                );
                search.offer(Node { location, entrance: Entrance::Portal(portal), cost, ..next });
            }
        }
        let links = self.links(id);
        let leaps = links.iter().map(|&link| {
            let penalty = if link.traversal == Traversal::Drop { DROP_COST } else { JUMP_COST };
            (link, penalty + link.from.distance(link.to.point))
        });
        // A rider stands well inside the platform, if it is wide enough.
        let waiting = RIDE_COST * if polygon.is_near_ledge { LEDGE_COST } else { 1.0 };
        let rides = self
            .rides(id)
            .into_iter()
            .map(|(link, seconds)| (link, waiting + seconds * agent.speed));
        let climbs = self.climbs(id).into_iter().map(|link| {
            (link, LADDER_COST[0] + LADDER_COST[1] * link.from.distance(link.to.point))
        });
        for (link, cost) in leaps
            .chain(rides)
            .chain(climbs)
            .filter(|(link, _)| link.to.point.y > self.layout.kill_plane)
        {
            let can_return =
                matches!(link.traversal, Traversal::Ride(_) | Traversal::Ladder { .. });
            search.offer(Node {
                location: link.to,
                entrance: Entrance::Link(link),
                cost: node.cost + point.distance(link.from) * rate + cost,
                is_one_way: node.is_one_way
                    || !can_return && link.from.y - link.to.point.y > 0.8 * agent.max_ascent(),
                ..next
            });
        }
    }
}

impl Search {
    fn offer(&mut self, node: Node) {
        let index = match self.indices.entry(node.location.polygon) {
            Entry::Vacant(entry) => {
                self.nodes.push(node);
                *entry.insert(self.nodes.len() - 1)
            }
            Entry::Occupied(entry) => {
                let known = &mut self.nodes[*entry.get()];
                if known.is_closed || known.cost <= node.cost {
                    return;
                }
                *known = node;
                *entry.get()
            }
        };
        let estimate =
            node.cost + HEURISTIC_WEIGHT * node.location.point.distance(self.goal.centre);
        // The bits of positive floats are in the same order as their values.
        self.open.push(Reverse((estimate.to_bits(), index)));
    }
}

/// The point on a portal through which the way from one point to another is shortest.
fn crossing(portal: &Portal<PolygonId>, from: Vec3, to: Vec3) -> Vec3 {
    let ([low, high], across, along) = (portal.ends, portal.side % 2, 1 - portal.side % 2);
    let [before, after] = [from, to].map(|point| (point.xz()[across] - low.xz()[across]).abs());
    let wanted = from.xz().lerp(to.xz(), before / (before + after).at_least(1e-6))[along];
    let fraction = (wanted - low.xz()[along]) / (high.xz()[along] - low.xz()[along]).at_least(1e-6);
    low.lerp(high, fraction.at_least(0.0).at_most(1.0))
}
