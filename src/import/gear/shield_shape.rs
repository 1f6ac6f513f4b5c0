//! Finds how to hold a shield: its face, its top and its size.

use std::f32::consts::TAU;

use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};

use super::surface::Surface;
use super::{GearOptions, Placement, metres_per_unit};
use crate::import::{max_by, quantile};
use crate::math::{self, Bounds, FloatOps};

/// Cells along each side of the height map.
const CELLS: usize = 25;
const DIRECTIONS: usize = 180;
/// An outline is measured on at most this many corners.
const MAX_OUTLINE_POINTS: usize = 20_000;
/// Metres from the back of the plate to the middle of the fist.
const PLATE_TO_FIST: f32 = 0.07;

/// Distances are in metres, with the grip at the origin, the face towards +Z and the top at +Y.
pub struct ShieldShape {
    pub placement: Placement,
    /// Its width and its height.
    pub size: Vec2,
    /// How far the middle of its face is from the grip.
    pub depth: f32,
    /// What showed which side is the face, if anything.
    pub face_clue: Option<&'static str>,
    /// Whether it is a plate with a rounded or pointed outline.
    pub is_convincing: bool,
}

impl ShieldShape {
    pub fn measure(surface: &Surface, options: &GearOptions) -> Self {
        let normal = options.axis.unwrap_or_else(|| surface.principal_axes()[2]);
        let up = top(surface, normal);
        let frame = |normal: Vec3| Mat3::from_cols(up.cross(normal), up, normal);
        let clue = HeightMap::of(surface, frame(normal)).face();
        let is_forward = match clue {
            _ if options.axis.is_some() => true,
            Some((side, _)) => side > 0.0,
            None => normal.z + 0.1 * normal.y + 0.01 * normal.x > 0.0,
        };
        let frame = frame(if is_forward != options.flip { normal } else { -normal });
        let map = HeightMap::of(surface, frame);

        let size = map.bounds.size();
        let file_length = size.xy().max_element() * surface.unit;
        let usual = if size.y > 1.35 * size.x { 1.0 } else { 0.75 };
        let length = options.length.unwrap_or_else(|| {
            metres_per_unit(file_length, &(0.35..=1.3)).map_or(usual, |metres| metres * file_length)
        });
        let scale = length / size.xy().max_element();
        let back = quantile(map.within(0.5).map(|cell| cell.back), 0.7).unwrap_or_default();
        // The middle of the area is nearer than that of the bounds to where a kite is held.
        let grip = Vec3::Z * (back - PLATE_TO_FIST / scale);
        let roll = Quat::from_rotation_z(options.roll.unwrap_or_default().to_radians());
        let filled = map.cells.len() as f32 / (CELLS * CELLS) as f32;
        Self {
            placement: Placement::new(
                surface.in_file(frame * grip),
                roll * Quat::from_mat3(&frame).inverse(),
                scale / surface.unit,
            ),
            size: size.xy() * scale,
            depth: (map.bounds.max.z - grip.z) * scale,
            face_clue: options.axis.map(|_| "--axis").or(clue.map(|(_, clue)| clue)),
            is_convincing: clue.is_some()
                && (0.55..0.9).contains(&filled)
                && size.z < 0.4 * size.x
                && size.y < 2.2 * size.x,
        }
    }
}

/// The direction of the outline's longest line of symmetry, away from its point.
fn top(surface: &Surface, normal: Vec3) -> Vec3 {
    let file_up = if normal.y.abs() < 0.9 { Vec3::Y } else { Vec3::Z };
    let file_up = file_up.reject_from_normalized(normal).normalize();
    let direction = |index: usize| {
        let (sin, cos) = math::sin_cos(TAU * index as f32 / DIRECTIONS as f32);
        file_up * cos + normal.cross(file_up) * sin
    };
    let stride = (3 * surface.triangles.len()).div_ceil(MAX_OUTLINE_POINTS);
    let points: Vec<Vec3> = surface.corners().step_by(stride).collect();
    let reach =
        |direction: Vec3| points.iter().map(|it| it.dot(direction)).fold(0.0, f32::at_least);
    let reaches: Vec<f32> = (0..DIRECTIONS).map(direction).map(reach).collect();
    let at = |index: usize| reaches[index % DIRECTIONS];
    let (half, quarter) = (DIRECTIONS / 2, DIRECTIONS / 4);
    let extent = |index: usize| at(index) + at(index + half);
    let asymmetry = |index: usize| {
        let differences = (1..half).map(|turn| at(index + turn) - at(index + DIRECTIONS - turn));
        differences.map(f32::abs).sum::<f32>() / half as f32
    };
    let is_upright = asymmetry(0) < 0.005 && extent(0) > 0.85 * extent(quarter);
    let best = max_by(0..half, |&index| extent(index) - 20.0 * asymmetry(index));
    let best = best.filter(|_| !is_upright).unwrap_or(0);
    direction(if at(best) > 1.05 * at(best + half) { best + half } else { best })
}

struct Cell {
    /// From -1 to 1 across the bounds.
    position: Vec2,
    front: f32,
    back: f32,
}

/// The nearest and the farthest surface along Z, on a grid.
struct HeightMap {
    bounds: Bounds,
    /// Only the cells that the shield covers.
    cells: Vec<Cell>,
}

impl HeightMap {
    fn of(surface: &Surface, frame: Mat3) -> Self {
        let to_frame = frame.transpose();
        let bounds = Bounds::from_points(surface.corners().map(|corner| to_frame * corner));
        let to_grid = CELLS as f32 / bounds.size().xy().max(Vec2::splat(1e-6));
        let mut heights = [[[f32::MIN, f32::MAX]; CELLS]; CELLS];
        for corners in &surface.triangles {
            let corners = corners.map(|corner| to_frame * corner);
            let [a, b, c] = corners.map(|corner| (corner - bounds.min).xy() * to_grid - 0.5);
            let first = a.min(b).min(c).ceil().as_usizevec2();
            let last = a.max(b).max(c).floor().min(Vec2::splat(CELLS as f32 - 1.0)).as_usizevec2();
            let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)));
            for (x, y) in cells {
                let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32));
                let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                let weights = weights / weights.element_sum();
                if weights.is_finite() && weights.min_element() >= -1e-4 {
                    let z = weights.dot(Vec3::from(corners.map(|corner| corner.z)));
                    let [front, back] = heights[y][x];
                    heights[y][x] = [front.at_least(z), back.at_most(z)];
                }
            }
        }
        let cells = (0..CELLS * CELLS).map(|index| {
            let (x, y) = (index % CELLS, index / CELLS);
            let position = (Vec2::new(x as f32, y as f32) + 0.5) * 2.0 / CELLS as f32 - 1.0;
            Cell { position, front: heights[y][x][0], back: heights[y][x][1] }
        });
        Self { bounds, cells: cells.filter(|cell| cell.front >= cell.back).collect() }
    }

    fn within(&self, radius: f32) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(move |cell| cell.position.length() < radius)
    }

    /// A number that is positive if the face is towards +Z, and what shows that.
    fn face(&self) -> Option<(f32, &'static str)> {
        let middle = |radii: std::ops::Range<f32>| {
            let ring = self.cells.iter().filter(|cell| radii.contains(&cell.position.length()));
            quantile(ring.map(|cell| cell.front + cell.back), 0.5).map(|sum| sum / 2.0)
        };
        let bulge = middle(0.35..0.6)? - middle(0.75..2.0)?;
        if bulge.abs() > 0.01 {
            return Some((bulge, "its curve"));
        }
        // What stands out from a flat plate is a round boss in front, or a narrow handle behind.
        let roundness = |height: fn(&Cell) -> f32| {
            let plate = quantile(self.within(0.8).map(height), 0.5).unwrap_or_default();
            let raised: Vec<Vec2> = (self.within(0.6).filter(|cell| height(cell) > plate + 0.02))
                .map(|cell| cell.position * CELLS as f32 / 2.0)
                .collect();
            let distances = raised.iter().flat_map(|a| raised.iter().map(|b| a.distance(*b)));
            let diameter = distances.fold(0.0, f32::at_least) + 1.0;
            if raised.is_empty() { 0.5 } else { raised.len() as f32 / diameter.squared() }
        };
        let difference = roundness(|cell| cell.front) - roundness(|cell| -cell.back);
        (difference.abs() > 0.05).then_some((difference, "its boss or its handle"))
    }
}
