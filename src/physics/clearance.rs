//! For each square of a level, seen from above: the heights between which it is empty.
//!
//! Most fighters stand on open floor. One look here answers their rays and capsules far sooner than
//! a walk down the tree of triangles. A square is measured when it is first asked about.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::shape::TriMesh;
use smallvec::SmallVec;

use crate::math::FloatOps;

const SMALLEST_SQUARE: f32 = 1.5;
const MAX_ACROSS: f32 = 128.0;
/// A box over more squares is left to the tree.
const MAX_LOOKED_AT: i32 = 16;
/// Metres: the least gap that counts as room, and how uneven a flat floor may be.
const MIN_ROOM: f32 = 2.0;
const FLATNESS: f32 = 1e-4;

pub struct ClearanceGrid {
    squares: Vec<OnceLock<Clearance>>,
    corner: Vec2,
    side: f32,
    squares_a_metre: f32,
    last: IVec2,
    top: f32,
}

/// The lowest gap in a square that a fighter could stand in.
#[derive(Clone, Copy)]
pub struct Clearance {
    pub floor: f32,
    pub ceiling: f32,
    /// Whether the floor is level, and has no hole or edge.
    pub is_flat: bool,
}

/// The part of a triangle that is in a square.
struct Shard {
    low: f32,
    high: f32,
    /// Seen from above, as a share of the square. Its sign tells which way the triangle faces.
    area: f32,
    /// That area times its centre, measured from the square's in sides.
    moment: Vec2,
}

impl ClearanceGrid {
    pub fn new(mesh: &TriMesh) -> Self {
        let Aabb { mins, maxs } = mesh.local_aabb();
        let size = (maxs - mins).xz();
        let side = (size.max_element() / MAX_ACROSS).at_least(SMALLEST_SQUARE);
        // The outermost squares are empty, and stand for all that is beyond.
        let last = (size / side).min(Vec2::splat(MAX_ACROSS)).max(Vec2::ZERO).as_ivec2() + 3;
        let squares = vec![OnceLock::new(); (last + 1).element_product() as usize];
        Self {
            squares,
            corner: mins.xz() - side * 1.3,
            side,
            squares_a_metre: 1.0 / side,
            last,
            top: maxs.y,
        }
    }

    #[inline]
    pub fn at(&self, mesh: &TriMesh, point: Vec3) -> Clearance {
        self.room(mesh, self.square(point))
    }

    /// Whether a box is sure to touch nothing.
    #[inline]
    pub fn is_clear(&self, mesh: &TriMesh, low: Vec3, high: Vec3) -> bool {
        low.y > self.top
            || self.all(mesh, [low, high], |room| room.floor < low.y && high.y < room.ceiling)
    }

    /// False too for a box over many squares.
    #[inline]
    pub fn all(
        &self,
        mesh: &TriMesh,
        [low, high]: [Vec3; 2],
        holds: impl Fn(Clearance) -> bool,
    ) -> bool {
        let (low, high) = (self.square(low), self.square(high));
        let row = |z| (low.x..high.x + 1).all(|x| holds(self.room(mesh, IVec2::new(x, z))));
        (high - low + 1).element_product() <= MAX_LOOKED_AT && (low.y..high.y + 1).all(row)
    }

    pub fn side(&self) -> f32 {
        self.side
    }

    #[inline]
    fn square(&self, point: Vec3) -> IVec2 {
        ((point.xz() - self.corner) * self.squares_a_metre).as_ivec2().clamp(IVec2::ZERO, self.last)
    }

    #[inline]
    fn room(&self, mesh: &TriMesh, square: IVec2) -> Clearance {
        let own = &self.squares[(square.y * (self.last.x + 1) + square.x) as usize];
        *own.get_or_init(|| self.measure(mesh, square))
    }

    fn measure(&self, mesh: &TriMesh, square: IVec2) -> Clearance {
        let centre = self.corner + (square.as_vec2() + 0.5) * self.side;
        // A little wider, for points that rounding puts in the wrong square.
        let (centre, half) = (Vec3::new(centre.x, 0.0, centre.y), self.side * 0.501);
        let reach = Vec3::new(half, f32::MAX, half);
        let column = Aabb::new(centre - reach, centre + reach);
        let inside = mesh.bvh().intersect_aabb(&column).filter_map(|index| {
            let own = mesh.triangle(index);
            Shard::of([own.a, own.b, own.c].map(|corner| corner - centre), half)
        });
        let mut shards: Vec<Shard> = inside.collect();
        shards.sort_by(|a, b| a.low.total_cmp(&b.low));
        let mut floor = shards.first().map_or(f32::NEG_INFINITY, |lowest| lowest.high);
        let mut ceiling = f32::INFINITY;
        for shard in &shards {
            if shard.low - floor >= MIN_ROOM {
                ceiling = shard.low;
                break;
            }
            floor = floor.at_least(shard.high);
        }
        // A doubled half has the area of a whole, but not its centre.
        let is_whole = |facing: f32| {
            let level =
                shards.iter().filter(|own| own.high <= floor && own.low >= floor - FLATNESS);
            let level = level.filter(|own| own.area * facing > 0.0);
            let sum: Vec3 = level.map(|own| own.moment.extend(own.area)).sum();
            sum.abs_diff_eq(Vec3::Z * facing, 2e-4)
        };
        Clearance { floor, ceiling, is_flat: is_whole(1.0) || is_whole(-1.0) }
    }
}

impl Shard {
    /// The square is centred on the origin.
    fn of(triangle: [Vec3; 3], half: f32) -> Option<Self> {
        let mut corners: SmallVec<[Vec3; 8]> = triangle.into_iter().collect();
        for outwards in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let whole = std::mem::take(&mut corners);
            for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
                let [before, after] = [from, to].map(|corner| corner.dot(outwards) - half);
                corners.extend((before <= 0.0).then_some(from));
                let crossing = from + (to - from) * (before / (before - after));
                corners.extend(((before <= 0.0) != (after <= 0.0)).then_some(crossing));
            }
        }
        let heights = corners.iter().map(|corner| corner.y);
        let (low, high) = (heights.clone().reduce(f32::at_most)?, heights.reduce(f32::at_least)?);
        let flat = corners.iter().map(|corner| corner.xz() / (2.0 * half));
        let (mut area, mut moment) = (0.0, Vec2::ZERO);
        for (from, to) in flat.clone().zip(flat.cycle().skip(1)) {
            area += from.perp_dot(to) / 2.0;
            moment += (from + to) * from.perp_dot(to) / 6.0;
        }
        Some(Self { low, high, area, moment })
    }
}
