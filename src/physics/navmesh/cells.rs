//! Samples a tile's geometry on a grid. Each cell has a spot for every storey at which the body can
//! stand there.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::geometry::TileGeometry;
use super::{Agent, Platform, TILE_CELLS};
use crate::math::{self, Bounds, FloatOps};
use crate::physics::CollisionWorld;
use crate::physics::collision::upward_normal;
use crate::physics::controller::{Capsule, CharacterController, FOOT_RADIUS};

/// The cells that are sampled outside each side of the tile, so that it agrees with its neighbours.
pub const BORDER: i32 = 8;
const WIDTH: i32 = TILE_CELLS + 2 * BORDER;
/// Spots within this many cells of a ledge are avoided, so that nobody falls by cutting a corner.
const LEDGE_CELLS: u8 = 4;
/// Surfaces closer together than this many metres are one.
const SAME_HEIGHT: f32 = 0.005;

/// The four sides of a cell. The opposite of side `n` is `n ^ 2`.
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Clone, Copy)]
pub struct Spot {
    /// Counted from the tile's corner, so it is negative in the border.
    pub cell: IVec2,
    pub height: f32,
    pub platform: Option<Platform>,
    /// Whether the body has room here.
    pub is_free: bool,
    pub is_near_ledge: bool,
    pub is_on_slope: bool,
    /// On each side, the spot that one step leads to, whether or not it is free.
    pub neighbours: [Option<u32>; 4],
}

pub struct Cells {
    /// By row, then by column, and then from the top down.
    pub spots: Vec<Spot>,
    /// For each cell, the index of its first spot.
    starts: Vec<u32>,
    size: f32,
    climb: f32,
}

/// Where a vertical line through a cell's centre meets a triangle.
#[derive(Clone, Copy)]
struct Sample {
    cell: IVec2,
    height: f32,
    is_walkable: bool,
    is_on_slope: bool,
    platform: Option<Platform>,
}

/// The greatest difference in height between two spots that are neighbours.
pub fn max_rise(agent: &Agent) -> f32 {
    let slope = math::tan(agent.capsule.max_slope.at_most(80.0).to_radians());
    // A body with no step height still walks up ramps.
    agent.capsule.climb().at_least(agent.cell_size() * slope + SAME_HEIGHT)
}

impl Cells {
    pub fn sample(agent: &Agent, geometry: &TileGeometry) -> Self {
        let mut cells = Self {
            spots: Vec::new(),
            starts: Vec::new(),
            size: agent.cell_size(),
            climb: max_rise(agent),
        };
        let solid = geometry.solid.iter().map(|&triangle| (triangle, None));
        let mut samples = Vec::new();
        for (triangle, platform) in solid.chain(geometry.floors.iter().copied()) {
            cells.rasterise(agent, triangle, platform, &mut samples);
        }
        cells.keep_top_surfaces(samples, agent.capsule);
        cells.bridge_cracks(agent);
        cells.connect();
        cells.test_room(agent, &geometry.solid, None);
        // A platform's own railings are in the way of those who are on it.
        for own in geometry.floors.chunk_by(|(_, a), (_, b)| a == b) {
            let triangles: Vec<_> = own.iter().map(|&(triangle, _)| triangle).collect();
            cells.test_room(agent, &triangles, own[0].1);
        }
        cells.mark_ledges();
        cells
    }

    pub fn spots_in(&self, cell: IVec2) -> Range<usize> {
        let is_inside = cell.min_element() >= -BORDER && cell.max_element() < TILE_CELLS + BORDER;
        match is_inside.then(|| slot(cell)) {
            Some(slot) => self.starts[slot] as usize..self.starts[slot + 1] as usize,
            None => 0..0,
        }
    }

    /// The neighbour on one side, if the body can walk onto it.
    pub fn free_neighbour(&self, spot: usize, side: usize) -> Option<usize> {
        let neighbour = self.spots[spot].neighbours[side]? as usize;
        self.spots[neighbour].is_free.then_some(neighbour)
    }

    pub fn position(&self, spot: &Spot) -> Vec3 {
        ((spot.cell.as_vec2() + 0.5) * self.size).extend(spot.height).xzy()
    }

    /// The highest spot in a cell that is `within` of a height, which is the one that the controller finds.
    pub fn spot_near(&self, cell: IVec2, height: f32, within: f32) -> Option<usize> {
        self.spots_in(cell).find(|&spot| (self.spots[spot].height - height).abs() <= within)
    }

    /// The cells whose centres are under a box.
    fn cells_under(&self, bounds: Bounds) -> impl Iterator<Item = IVec2> + use<> {
        let low =
            (bounds.min.xz() / self.size - 0.501).ceil().as_ivec2().max(IVec2::splat(-BORDER));
        let high = (bounds.max.xz() / self.size - 0.499)
            .floor()
            .as_ivec2()
            .min(IVec2::splat(TILE_CELLS + BORDER - 1));
        (low.y..high.y + 1).flat_map(move |z| (low.x..high.x + 1).map(move |x| IVec2::new(x, z)))
    }

    fn rasterise(
        &self,
        agent: &Agent,
        triangle: [Vec3; 3],
        platform: Option<Platform>,
        samples: &mut Vec<Sample>,
    ) {
        let Some(normal) = upward_normal(triangle).filter(|normal| normal.y > 0.01) else { return };
        let (is_walkable, is_on_slope) = (agent.capsule.can_stand_on(normal), normal.y < 0.999);
        let [a, b, c] = triangle;
        let (first, second) = ((b - a).xz(), (c - a).xz());
        let scale = 1.0 / first.perp_dot(second);
        samples.extend(self.cells_under(Bounds::from_points(triangle)).filter_map(|cell| {
            let offset = (cell.as_vec2() + 0.5) * self.size - a.xz();
            let weights = Vec2::new(offset.perp_dot(second), first.perp_dot(offset)) * scale;
            let height = a.y + weights.x * (b.y - a.y) + weights.y * (c.y - a.y);
            (weights.min_element() >= -1e-5 && weights.element_sum() <= 1.0 + 1e-5)
                .then_some(Sample { cell, height, is_walkable, is_on_slope, platform })
        }));
    }

    /// The controller's ray starts a step above the feet, so it never finds a surface that has
    /// another just above it.
    fn keep_top_surfaces(&mut self, mut samples: Vec<Sample>, capsule: Capsule) {
        let (climb, headroom) = (capsule.climb(), capsule.bounds(Vec3::ZERO).max.y - SAME_HEIGHT);
        // A platform that is flush with the floor counts as being on top.
        let rank = |sample: &Sample| {
            sample.height + if sample.platform.is_some() { SAME_HEIGHT } else { 0.0 }
        };
        samples.sort_by_cached_key(|sample| slot(sample.cell));
        let mut spots = Vec::new();
        for column in samples.chunk_by_mut(|a, b| a.cell == b.cell) {
            column.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
            let (mut above, mut ceiling) = (f32::INFINITY, f32::INFINITY);
            for (index, &Sample { cell, height, is_walkable, is_on_slope, platform }) in
                column.iter().enumerate()
            {
                let is_same_mover = |other: &Sample| other.platform == platform;
                let is_underside = platform.is_some()
                    && column[..index].iter().any(is_same_mover)
                    && !column[index..]
                        .iter()
                        .any(|other| is_same_mover(other) && other.height < height - SAME_HEIGHT);
                if is_underside {
                    continue;
                }
                spots.extend((is_walkable && above - height > climb).then(|| Spot {
                    is_on_slope,
                    is_free: ceiling - height > headroom,
                    ..Spot::new(cell, height, platform)
                }));
                above = height;
                ceiling = if platform.is_none() { height } else { ceiling };
            }
        }
        self.set_spots(spots);
    }

    fn set_spots(&mut self, spots: Vec<Spot>) {
        self.starts = vec![0; (WIDTH * WIDTH + 1) as usize];
        spots.iter().for_each(|spot| self.starts[slot(spot.cell) + 1] += 1);
        (1..self.starts.len()).for_each(|slot| self.starts[slot] += self.starts[slot - 1]);
        self.spots = spots;
    }

    /// The rim of a foot carries it over the gap between two planks, or a step's rounded edge.
    fn bridge_cracks(&mut self, agent: &Agent) {
        let reach = ((agent.capsule.radius * FOOT_RADIUS / self.size) as i32).min(2);
        let mut added = Vec::new();
        for spot in self.spots.iter().filter(|spot| spot.is_free) {
            for side in [IVec2::X, IVec2::Y] {
                let mut ahead = (1..=2 * reach + 1).filter_map(|distance| {
                    Some((
                        distance,
                        self.spot_near(spot.cell + side * distance, spot.height, self.climb)?,
                    ))
                });
                let Some((distance, other)) = ahead.next() else { continue };
                let height = spot.height.at_least(self.spots[other].height);
                let platform = spot.platform.or(self.spots[other].platform);
                let gap = (1..distance).map(|step| spot.cell + side * step);
                let gap = gap.filter(|&cell| self.spot_near(cell, height, self.climb).is_none());
                added.extend(gap.map(|cell| Spot::new(cell, height, platform)));
            }
        }
        if !added.is_empty() {
            added.append(&mut self.spots);
            added.sort_by(|a, b| {
                slot(a.cell).cmp(&slot(b.cell)).then(b.height.total_cmp(&a.height))
            });
            added.dedup_by(|lower, upper| {
                lower.cell == upper.cell && upper.height - lower.height <= self.climb
            });
            self.set_spots(added);
        }
    }

    fn connect(&mut self) {
        for index in 0..self.spots.len() {
            let Spot { cell, height, is_free: true, .. } = self.spots[index] else { continue };
            self.spots[index].neighbours = SIDES.map(|side| {
                self.spot_near(cell + side, height, self.climb).map(|spot| spot as u32)
            });
        }
    }

    /// Asks the controller about each spot that has a triangle near it. If a platform is given, it asks
    /// only about the spots on that.
    fn test_room(&mut self, agent: &Agent, triangles: &[[Vec3; 3]], platform: Option<Platform>) {
        let (capsule, body) = (agent.capsule, agent.capsule.bounds(Vec3::ZERO));
        let mut is_doubtful = vec![false; self.spots.len()];
        for &triangle in triangles {
            let Some(normal) = upward_normal(triangle) else { continue };
            let bounds = Bounds::from_points(triangle);
            let heights = bounds.min.y - body.max.y..bounds.max.y - capsule.climb();
            for cell in self.cells_under(bounds.expanded(Vec3::splat(capsule.radius))) {
                for index in self.spots_in(cell) {
                    let spot = &self.spots[index];
                    let is_concerned =
                        spot.is_free && (platform.is_none() || spot.platform == platform);
                    if is_concerned && !is_doubtful[index] && heights.contains(&spot.height) {
                        let [low, high] = capsule
                            .axis(self.position(spot))
                            .map(|end| (end - triangle[0]).dot(normal));
                        is_doubtful[index] = low < capsule.radius && high > -capsule.radius;
                    }
                }
            }
        }
        if is_doubtful.contains(&true) {
            let collision = &CollisionWorld::from_triangles(triangles);
            let controller = CharacterController { capsule, collision };
            for index in (0..self.spots.len()).filter(|&index| is_doubtful[index]) {
                self.spots[index].is_free =
                    !controller.is_blocked_at(self.position(&self.spots[index]));
            }
        }
    }

    /// The edge of a platform counts as a ledge, because the platform may have gone.
    fn mark_ledges(&mut self) {
        let is_at_ledge = |spot: &Spot| {
            let is_outermost = spot.cell.min_element() == -BORDER
                || spot.cell.max_element() == TILE_CELLS + BORDER - 1;
            let ends = |next: Option<u32>| {
                next.is_none_or(|next| self.spots[next as usize].platform != spot.platform)
            };
            spot.is_free && !is_outermost && spot.neighbours.into_iter().any(ends)
        };
        let mut front: Vec<usize> =
            (0..self.spots.len()).filter(|&index| is_at_ledge(&self.spots[index])).collect();
        for _ in 0..LEDGE_CELLS {
            front.retain(|&index| !std::mem::replace(&mut self.spots[index].is_near_ledge, true));
            let cells = &*self;
            front = front
                .iter()
                .flat_map(|&index| (0..4).filter_map(move |side| cells.free_neighbour(index, side)))
                .collect();
        }
    }
}

impl Spot {
    fn new(cell: IVec2, height: f32, platform: Option<Platform>) -> Self {
        Self {
            cell,
            height,
            platform,
            is_free: true,
            is_near_ledge: false,
            is_on_slope: false,
            neighbours: [None; 4],
        }
    }

    pub fn is_in_tile(&self) -> bool {
        self.cell.min_element() >= 0 && self.cell.max_element() < TILE_CELLS
    }
}

fn slot(cell: IVec2) -> usize {
    ((cell.y + BORDER) * WIDTH + cell.x + BORDER) as usize
}
