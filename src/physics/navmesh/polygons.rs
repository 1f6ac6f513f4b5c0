//! Merges a tile's free spots into rectangles, and finds the portals between them. Positions are
//! relative to the tile's corner.

use std::collections::HashSet;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::cells::{Cells, SIDES, Spot};
use super::{Agent, Platform, TILE_CELLS};
use crate::math::FloatOps;

/// Large rectangles are made first. Beside a slanting wall there would otherwise be only strips.
const SEED_SIZES: [i32; 4] = [32, 8, 3, 1];
/// The cells between one takeoff and the next along an edge.
const TAKEOFF_SPACING: i32 = 8;

pub struct TileMesh {
    pub polygons: Vec<Polygon>,
    /// For each side of the tile, the spots along it in order.
    pub borders: [Vec<BorderSpot>; 4],
}

/// A rectangle that is aligned with the X and Z axes.
pub struct Polygon {
    pub min: Vec2,
    pub max: Vec2,
    /// At its corners, by row.
    heights: [f32; 4],
    pub is_near_ledge: bool,
    pub platform: Option<Platform>,
    /// To the other polygons of this tile.
    pub portals: Vec<Portal<u32>>,
    pub takeoffs: Vec<Takeoff>,
}

/// The stretch of one side of a polygon that leads into another.
#[derive(Clone, Copy)]
pub struct Portal<Id> {
    pub to: Id,
    pub side: usize,
    /// The lower coordinate comes first. They are half a cell inside the stretch's real ends,
    /// because the body is known to fit only at the centres of cells.
    pub ends: [Vec3; 2],
}

#[derive(Clone, Copy)]
pub struct BorderSpot {
    pub along: i32,
    pub height: f32,
    pub polygon: u32,
}

/// A place at the edge of the mesh, from which a drop or a jump may lead somewhere.
#[derive(Clone, Copy)]
pub struct Takeoff {
    pub position: Vec3,
    pub outwards: Vec3,
    /// Whether the ground ends here. Otherwise something is in the way.
    pub is_ledge: bool,
}

/// Adds a crossing to a list of portals, as part of an earlier one if it continues that.
pub fn add_crossing<Id: PartialEq>(
    portals: &mut Vec<Portal<Id>>,
    to: Id,
    side: usize,
    point: Vec3,
    cell_size: f32,
) {
    let continues = |portal: &Portal<Id>| {
        portal.to == to
            && portal.side == side
            && portal.ends[1].xz().distance(point.xz()) < 1.5 * cell_size
    };
    match portals.last_mut().filter(|portal| continues(portal)) {
        Some(portal) => portal.ends[1] = point,
        None => portals.push(Portal { to, side, ends: [point; 2] }),
    }
}

impl TileMesh {
    pub fn new(agent: &Agent, cells: &Cells) -> Self {
        let mut merger = Merger {
            cells,
            owners: vec![None; cells.spots.len()],
            max_rise: [
                agent.capsule.climb().at_most(agent.capsule.height / 4.0),
                agent.capsule.height / 2.0,
            ],
        };
        let mut rectangles = Vec::new();
        for size in SEED_SIZES {
            for (seed, spot) in cells.spots.iter().enumerate() {
                if spot.cell % size != IVec2::ZERO || !merger.is_available(seed) {
                    continue;
                }
                let rows = merger.grow(seed);
                if rows.len().min(rows[0].len()) >= size as usize {
                    rows.iter()
                        .flatten()
                        .for_each(|&spot| merger.owners[spot] = Some(rectangles.len() as u32));
                    rectangles.push(rows);
                }
            }
        }
        let mut mesh = Self { polygons: Vec::new(), borders: Default::default() };
        let mut takeoff_places = HashSet::new();
        for rows in rectangles {
            mesh.add_polygon(agent, &merger, &rows, &mut takeoff_places);
        }
        mesh.borders.iter_mut().for_each(|border| border.sort_by_key(|spot| spot.along));
        mesh
    }

    fn add_polygon(
        &mut self,
        agent: &Agent,
        Merger { cells, owners, .. }: &Merger,
        rows: &[Vec<usize>],
        takeoff_places: &mut HashSet<(IVec2, usize, i32)>,
    ) {
        let (size, right, far) = (agent.cell_size(), rows[0].len() - 1, rows.len() - 1);
        let corners = [rows[0][0], rows[0][right], rows[far][0], rows[far][right]]
            .map(|spot| cells.spots[spot]);
        let mut polygon = Polygon {
            min: corners[0].cell.as_vec2() * size,
            max: (corners[3].cell + 1).as_vec2() * size,
            heights: corners.map(|spot| spot.height),
            is_near_ledge: corners[0].is_near_ledge,
            platform: corners[0].platform,
            portals: Vec::new(),
            takeoffs: Vec::new(),
        };
        let column = |at: usize| rows.iter().map(|row| row[at]).collect::<Vec<_>>();
        for (side, edge) in
            [&column(right), &rows[far], &column(0), &rows[0]].into_iter().enumerate()
        {
            for &index in edge {
                let spot = &cells.spots[index];
                let Some(next) = cells.free_neighbour(index, side) else {
                    let place = (
                        spot.cell / TAKEOFF_SPACING,
                        side,
                        (spot.height / agent.capsule.height).floor() as i32,
                    );
                    if spot.platform.is_none() && takeoff_places.insert(place) {
                        polygon.takeoffs.push(Takeoff::at(
                            cells,
                            spot,
                            side,
                            agent.capsule.climb(),
                        ));
                    }
                    continue;
                };
                match owners[next] {
                    Some(to) => {
                        let point =
                            cells.position(spot).midpoint(cells.position(&cells.spots[next]));
                        add_crossing(&mut polygon.portals, to, side, point, size);
                    }
                    None => self.borders[side].push(BorderSpot {
                        along: spot.cell[1 - side % 2],
                        height: spot.height,
                        polygon: self.polygons.len() as u32,
                    }),
                }
            }
        }
        self.polygons.push(polygon);
    }
}

impl Polygon {
    /// The point on it that is nearest as seen from above.
    pub fn closest_point(&self, point: Vec2) -> Vec3 {
        let point = point.max(self.min).min(self.max);
        let Vec2 { x, y: z } = (point - self.min) / (self.max - self.min);
        let [near, far] =
            [0, 2].map(|row| self.heights[row] + (self.heights[row + 1] - self.heights[row]) * x);
        point.extend(near + (far - near) * z).xzy()
    }

    pub fn touches_side(&self, side: usize, cell_size: f32) -> bool {
        match side {
            0 | 1 => self.max[side] > (TILE_CELLS as f32 - 0.5) * cell_size,
            _ => self.min[side - 2] < 0.5 * cell_size,
        }
    }
}

impl Takeoff {
    fn at(cells: &Cells, spot: &Spot, side: usize, climb: f32) -> Self {
        // An edge may run at any angle to the grid. It faces away from the ground around it.
        let around = (-4..=4).flat_map(|z| (-4..=4).map(move |x| IVec2::new(x, z)));
        let is_ground = |offset: &IVec2| {
            let other = cells.spot_near(spot.cell + *offset, spot.height, climb);
            offset.length_squared() <= 17 && other.is_some_and(|other| cells.spots[other].is_free)
        };
        let away = -around.filter(is_ground).sum::<IVec2>().as_vec2().normalize_or_zero();
        let outwards =
            if away.dot(SIDES[side].as_vec2()) > 0.3 { away } else { SIDES[side].as_vec2() };
        Self {
            position: cells.position(spot),
            outwards: outwards.extend(0.0).xzy(),
            is_ledge: spot.neighbours[side].is_none(),
        }
    }
}

struct Merger<'a> {
    cells: &'a Cells,
    /// For each spot, the polygon that it is in.
    owners: Vec<Option<u32>>,
    /// A polygon's heights span no more than this, so that its corners tell them well enough. The
    /// second limit is for slopes, which are smoother than steps.
    max_rise: [f32; 2],
}

impl Merger<'_> {
    fn is_available(&self, spot: usize) -> bool {
        self.owners[spot].is_none()
            && self.cells.spots[spot].is_free
            && self.cells.spots[spot].is_in_tile()
    }

    /// Adds a column and a row in turn, until neither fits.
    fn grow(&self, seed: usize) -> Vec<Vec<usize>> {
        let first = self.cells.spots[seed];
        let (mut rows, mut heights) = (vec![vec![seed]], [first.height; 2]);
        let mut can_grow = [true; 2];
        while can_grow.contains(&true) {
            if can_grow[0] {
                let column = self.next_line(
                    &first,
                    rows.iter().map(|row| row[row.len() - 1]),
                    0,
                    &mut heights,
                );
                can_grow[0] = column.is_some();
                rows.iter_mut()
                    .zip(column.into_iter().flatten())
                    .for_each(|(row, spot)| row.push(spot));
            }
            if can_grow[1] {
                let row =
                    self.next_line(&first, rows[rows.len() - 1].iter().copied(), 1, &mut heights);
                can_grow[1] = row.is_some();
                rows.extend(row);
            }
        }
        rows
    }

    /// The spots beyond one side of a rectangle, if they can all join it.
    fn next_line(
        &self,
        first: &Spot,
        edge: impl Iterator<Item = usize>,
        side: usize,
        heights: &mut [f32; 2],
    ) -> Option<Vec<usize>> {
        let (mut line, [mut low, mut high]) = (Vec::<usize>::new(), *heights);
        for index in edge {
            let next =
                self.cells.free_neighbour(index, side).filter(|&next| self.is_available(next))?;
            let spot = &self.cells.spots[next];
            (low, high) = (low.at_most(spot.height), high.at_least(spot.height));
            let is_alike =
                (spot.platform, spot.is_near_ledge) == (first.platform, first.is_near_ledge);
            let is_joined = line
                .last()
                .is_none_or(|&last| self.cells.free_neighbour(last, 1 - side) == Some(next));
            (is_alike
                && is_joined
                && high - low <= self.max_rise[usize::from(first.is_on_slope && spot.is_on_slope)])
            .then(|| line.push(next))?;
        }
        *heights = [low, high];
        Some(line)
    }
}
