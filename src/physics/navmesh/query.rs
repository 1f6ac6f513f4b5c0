//! A navmesh with its movers in one arrangement: the polygons, and the ways between them.

use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::cells::{SIDES, max_rise};
use super::hashing::IdMap;
use super::ladders::LadderLinks;
use super::polygons::{Polygon, Portal, TileMesh, add_crossing};
use super::{Layout, Navmesh, TILE_CELLS, Traversal, links};
use crate::math::{Bounds, FloatOps};
use crate::physics::CollisionWorld;

pub struct Tile {
    position: IVec2,
    origin: Vec3,
    mesh: Arc<TileMesh>,
    /// The level, with the movers around this tile.
    pub(super) collision: CollisionWorld,
    exits: Vec<Exits>,
}

/// The ways out of one polygon, in world space. They are found when a search first needs them.
#[derive(Clone, Default)]
struct Exits {
    portals: OnceLock<Arc<[Portal<PolygonId>]>>,
    links: OnceLock<Arc<[Link]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PolygonId {
    pub(super) tile: IVec2,
    index: u32,
}

/// A point on the navmesh.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub polygon: PolygonId,
    pub point: Vec3,
}

/// A drop, a jump, a climb or a ride.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: Vec3,
    pub to: Location,
    pub traversal: Traversal,
}

/// A polygon, placed in the world.
pub struct PolygonRef {
    tile: Arc<Tile>,
    index: usize,
}

pub struct NavQuery<'a> {
    pub(super) navmesh: Arc<Navmesh>,
    pub(super) layout: &'a Layout,
    tiles: IdMap<IVec2, Arc<Tile>>,
    /// By tile.
    pub(super) ladders: IdMap<IVec2, LadderLinks>,
}

impl Tile {
    pub fn new(
        position: IVec2,
        origin: Vec3,
        mesh: Arc<TileMesh>,
        collision: CollisionWorld,
    ) -> Self {
        Self {
            position,
            origin,
            exits: vec![Exits::default(); mesh.polygons.len()],
            mesh,
            collision,
        }
    }
}

impl std::ops::Deref for PolygonRef {
    type Target = Polygon;

    fn deref(&self) -> &Polygon {
        &self.tile.mesh.polygons[self.index]
    }
}

impl PolygonRef {
    /// Its nearest point as seen from above.
    pub fn clamp(&self, point: Vec3) -> Vec3 {
        self.closest_point((point - self.tile.origin).xz()) + self.tile.origin
    }

    /// Its lowest and highest corners in X and Z.
    pub fn rectangle(&self) -> [Vec2; 2] {
        [self.min, self.max].map(|corner| corner + self.tile.origin.xz())
    }

    pub fn outline(&self) -> [Vec3; 4] {
        let (min, max) = (self.min, self.max);
        [min, min.with_y(max.y), max, max.with_y(min.y)]
            .map(|corner| self.closest_point(corner) + self.tile.origin)
    }
}

impl<'a> NavQuery<'a> {
    pub fn new(navmesh: Arc<Navmesh>, layout: &'a Layout) -> Self {
        Self { navmesh, layout, tiles: IdMap::default(), ladders: IdMap::default() }
    }

    /// Builds the tiles under a box in parallel, with their portals and links.
    pub fn prepare(&self, bounds: Bounds) {
        let tiles = self.navmesh.tiles_under([bounds.min.xz(), bounds.max.xz()]);
        tiles.par_iter().for_each(|&tile| drop(self.navmesh.tile(self.layout, tile)));
        tiles.par_iter().for_each(|&tile| {
            let mut query = Self::new(self.navmesh.clone(), self.layout);
            for index in 0..query.tile(tile).exits.len() as u32 {
                query.portals(PolygonId { tile, index });
                query.links(PolygonId { tile, index });
            }
        });
    }

    pub(super) fn tile(&mut self, position: IVec2) -> Arc<Tile> {
        self.tiles
            .entry(position)
            .or_insert_with(|| self.navmesh.tile(self.layout, position))
            .clone()
    }

    pub fn polygon(&mut self, id: PolygonId) -> PolygonRef {
        PolygonRef { tile: self.tile(id.tile), index: id.index as usize }
    }

    /// The polygons of every tile within `range` metres of a point.
    pub fn polygons_near(&mut self, centre: Vec3, range: f32) -> Vec<PolygonId> {
        let tiles = self.navmesh.tiles_near(centre, range).into_iter();
        tiles
            .flat_map(|tile| {
                (0..self.tile(tile).exits.len() as u32).map(move |index| PolygonId { tile, index })
            })
            .collect()
    }

    /// The nearest point of the mesh that is within `range` metres as seen from above. Ground below
    /// the point counts as nearer than it is, because the point may be in the air.
    pub fn locate(&mut self, point: Vec3, range: f32) -> Option<Location> {
        let (mut best, mut least) = (None, f32::INFINITY);
        let slack = self.navmesh.agent.capsule.height / 4.0;
        for position in self.navmesh.tiles_near(point, range) {
            let tile = self.tile(position);
            let local = point - tile.origin;
            for (index, polygon) in (0..).zip(&tile.mesh.polygons) {
                let outside = (polygon.min - local.xz()).max(local.xz() - polygon.max);
                if outside.max_element() > range.at_most(least) + 1e-3 {
                    continue;
                }
                let nearest = polygon.closest_point(local.xz());
                let (across, rise) = (nearest.xz().distance(local.xz()), nearest.y - local.y);
                // A polygon's heights are not exact, so a small difference counts for little.
                let excess =
                    (rise.abs() - slack).at_least(0.0) * if rise > 0.0 { 3.0 } else { 1.0 };
                let cost = across + excess + 0.05 * rise.abs();
                if across <= range && cost < least {
                    let polygon = PolygonId { tile: position, index };
                    (best, least) =
                        (Some(Location { polygon, point: nearest + tile.origin }), cost);
                }
            }
        }
        best
    }

    /// Where a body that stands at a point is on the mesh, if it is on it at all.
    pub fn locate_standing(&mut self, point: Vec3) -> Option<Location> {
        let (range, height) =
            (2.0 * self.navmesh.agent.cell_size(), self.navmesh.agent.capsule.height);
        self.locate(point, range).filter(|found| (found.point.y - point.y).abs() <= height / 2.0)
    }

    pub(super) fn portals(&mut self, id: PolygonId) -> Arc<[Portal<PolygonId>]> {
        let tile = self.tile(id.tile);
        tile.exits[id.index as usize]
            .portals
            .get_or_init(|| self.find_portals(&tile, id.index).into())
            .clone()
    }

    fn find_portals(&mut self, tile: &Tile, index: u32) -> Vec<Portal<PolygonId>> {
        let (polygon, agent) = (&tile.mesh.polygons[index as usize], self.navmesh.agent);
        let (size, climb) = (agent.cell_size(), max_rise(&agent));
        let inner = polygon.portals.iter().map(|&Portal { to, side, ends }| Portal {
            to: PolygonId { tile: tile.position, index: to },
            side,
            ends: ends.map(|end| end + tile.origin),
        });
        let mut portals: Vec<_> = inner.collect();
        for side in (0..4).filter(|&side| polygon.touches_side(side, size)) {
            let mut spots =
                tile.mesh.borders[side].iter().filter(|spot| spot.polygon == index).peekable();
            if spots.peek().is_none() {
                continue;
            }
            let next = self.tile(tile.position + SIDES[side]);
            let facing = &next.mesh.borders[side ^ 2];
            for spot in spots {
                let others =
                    facing[facing.partition_point(|other| other.along < spot.along)..].iter();
                let mut others = others.take_while(|other| other.along == spot.along);
                let Some(other) = others.find(|other| (other.height - spot.height).abs() <= climb)
                else {
                    continue;
                };
                let mut cell = Vec2::splat(spot.along as f32 + 0.5);
                cell[side % 2] = if side < 2 { TILE_CELLS as f32 } else { 0.0 };
                let point =
                    (cell * size).extend(spot.height.midpoint(other.height)).xzy() + tile.origin;
                add_crossing(
                    &mut portals,
                    PolygonId { tile: next.position, index: other.polygon },
                    side,
                    point,
                    size,
                );
            }
        }
        portals
    }

    /// The drops and jumps from a polygon.
    pub fn links(&mut self, id: PolygonId) -> Arc<[Link]> {
        let tile = self.tile(id.tile);
        tile.exits[id.index as usize]
            .links
            .get_or_init(|| self.find_links(&tile, id).into())
            .clone()
    }

    fn find_links(&mut self, tile: &Tile, id: PolygonId) -> Vec<Link> {
        let mut found = Vec::new();
        for mut takeoff in tile.mesh.polygons[id.index as usize].takeoffs.iter().copied() {
            takeoff.position += tile.origin;
            for leap in links::leaps(&self.navmesh.agent, &tile.collision, takeoff) {
                let from = Location { polygon: id, point: takeoff.position };
                let Some(to) = self.locate_standing(leap.landing) else { continue };
                if self.polygon(to.polygon).platform.is_none()
                    && !self.is_straight_walk(from, to, true)
                {
                    let traversal = if leap.is_jump {
                        Traversal::Jump { takeoff: from.point }
                    } else {
                        Traversal::Drop
                    };
                    found.push(Link { from: from.point, to, traversal });
                }
            }
        }
        found
    }

    /// The rides from the middle of a polygon that is on a platform, each with its seconds.
    pub(super) fn rides(&mut self, id: PolygonId) -> Vec<(Link, f32)> {
        if self.layout.rides.is_empty() {
            return Vec::new();
        }
        let (polygon, layout) = (self.polygon(id), self.layout);
        let Some(platform) = polygon.platform else { return Vec::new() };
        let [min, max] = polygon.rectangle();
        let from = polygon.clamp(min.midpoint(max).extend(0.0).xzy());
        let rides = layout.rides.iter().filter(|ride| ride.from == platform);
        rides
            .filter_map(|ride| {
                let to = self.locate_standing(ride.carry.transform_point3(from))?;
                Some((Link { from, to, traversal: Traversal::Ride(platform) }, ride.seconds))
            })
            .collect()
    }
}
