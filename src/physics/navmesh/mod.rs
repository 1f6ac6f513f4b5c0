//! Where fighters can walk, and the shortest way across it.

pub mod holes;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};
use rerecast::{AreaType, ConfigBuilder, HeightfieldBuilder, PolygonNavmesh, TriMesh};

use crate::math::{Bounds, FloatOps};

// One mesh serves every character, so it is cut for one of about human size.
const WALKER_RADIUS: f32 = 0.5;
const WALKER_HEIGHT: f32 = 1.9;
const WALKER_STEP: f32 = 0.35;
const WALKER_SLOPE: f32 = 45.0;
/// A larger level gets coarser cells, which keeps the build within a second or two.
const MAX_CELLS_ACROSS: f32 = 700.0;

pub struct Navmesh {
    polygons: Vec<Polygon>,
}

/// Convex.
struct Polygon {
    corners: Vec<Vec3>,
    /// Across the edge that starts at each corner.
    neighbours: Vec<Option<usize>>,
    centre: Vec3,
}

#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    entry: Vec3,
    before: Option<usize>,
}

impl Navmesh {
    pub fn build(triangles: &[[Vec3; 3]]) -> Option<Self> {
        let mesh = recast(triangles)?;
        let cell = Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size);
        let neighbours = mesh.polygon_neighbors.chunks(mesh.max_vertices_per_polygon.into());
        let count = mesh.polygon_count();
        let polygons = mesh.polygons().zip(neighbours).map(|(corners, neighbours)| {
            let place =
                |index: u16| mesh.aabb.min + mesh.vertices[usize::from(index)].as_vec3() * cell;
            let corners: Vec<Vec3> = corners.map(place).collect();
            let across = |index: &u16| Some(usize::from(*index)).filter(|&index| index < count);
            let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
            Polygon {
                neighbours: neighbours.iter().take(corners.len()).map(across).collect(),
                corners,
                centre,
            }
        });
        Some(Self { polygons: polygons.collect() })
    }

    pub fn outlines(&self) -> impl Iterator<Item = &[Vec3]> {
        self.polygons.iter().map(|polygon| polygon.corners.as_slice())
    }

    /// The corners to go round, in order, between two points. `None` if there is no way.
    pub fn corners(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let ((start, from), (goal, to)) = (self.nearest(from)?, self.nearest(to)?);
        let route = self.route((start, from), (goal, to))?;
        let gate = |pair: &[usize]| {
            let Polygon { corners, neighbours, centre } = &self.polygons[pair[0]];
            let edge = neighbours.iter().position(|&next| next == Some(pair[1]))?;
            let (a, b) = (corners[edge], corners[(edge + 1) % corners.len()]);
            Some(if turn(*centre, a, b) > 0.0 { [a, b] } else { [b, a] })
        };
        let gates: Vec<[Vec3; 2]> = route.windows(2).filter_map(gate).chain([[to, to]]).collect();
        Some(pull_taut(from, &gates))
    }

    /// Whether a walk from `from` can end within so many metres of `to`.
    pub fn connects(&self, from: Vec3, to: Vec3, within: f32) -> bool {
        let Some((start, goal)) = self.nearest(from).zip(self.nearest(to)) else { return false };
        goal.1.distance(to) <= within && self.route(start, goal).is_some()
    }

    /// A* over the polygons. Each is entered at the point nearest to where the last one was, which
    /// judges the long thin ones far better than their centres would.
    fn route(&self, (start, from): (usize, Vec3), (goal, to): (usize, Vec3)) -> Option<Vec<usize>> {
        let mut visits =
            vec![Visit { cost: f32::INFINITY, entry: from, before: None }; self.polygons.len()];
        visits[start].cost = 0.0;
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((_, index))) = open.pop() {
            if index == goal {
                let backwards = std::iter::successors(Some(goal), |&index| visits[index].before);
                let mut route: Vec<usize> = backwards.collect();
                route.reverse();
                return Some(route);
            }
            let here = visits[index];
            for &next in self.polygons[index].neighbours.iter().flatten() {
                let entry = self.polygons[next].nearest(here.entry);
                let cost = here.cost + here.entry.distance(entry) + 0.01;
                if cost < visits[next].cost {
                    visits[next] = Visit { cost, entry, before: Some(index) };
                    open.push(Reverse((((cost + entry.distance(to)) * 100.0) as u64, next)));
                }
            }
        }
        None
    }

    fn nearest(&self, point: Vec3) -> Option<(usize, Vec3)> {
        let places = self.polygons.iter().map(|polygon| polygon.nearest(point)).enumerate();
        places.min_by(|(_, a), (_, b)| {
            a.distance_squared(point).total_cmp(&b.distance_squared(point))
        })
    }
}

impl Polygon {
    fn nearest(&self, point: Vec3) -> Vec3 {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let on_edge = |(a, b): (&Vec3, &Vec3)| {
            let along: Vec2 = (b - a).xz();
            a.lerp(
                *b,
                ((point - a).xz().dot(along) / along.length_squared().at_least(1e-6))
                    .clamp(0.0, 1.0),
            )
        };
        if edges.clone().all(|(a, b)| turn(*a, *b, point) * turn(*a, *b, self.centre) >= 0.0) {
            let heights = Bounds::around(self.corners.iter().copied());
            return point.with_y(point.y.clamp(heights.min.y, heights.max.y));
        }
        let nearer =
            |a: &Vec3, b: &Vec3| a.distance_squared(point).total_cmp(&b.distance_squared(point));
        edges.map(on_edge).min_by(nearer).unwrap_or(self.centre)
    }
}

/// Seen from above, positive if `b` lies to one side of the line from `apex` through `a`.
fn turn(apex: Vec3, a: Vec3, b: Vec3) -> f32 {
    (a - apex).xz().perp_dot((b - apex).xz())
}

/// The funnel algorithm: the corners that a string through all the gates would bend at.
fn pull_taut(mut apex: Vec3, gates: &[[Vec3; 2]]) -> Vec<Vec3> {
    let mut corners = Vec::new();
    let mut sides = [(apex, 0); 2];
    let mut next = 0;
    'gates: while let Some(gate) = gates.get(next) {
        next += 1;
        for (side, inwards) in [(0, 1.0), (1, -1.0)] {
            let ((own, _), (other, other_next)) = (sides[side], sides[1 - side]);
            if turn(apex, own, gate[side]) * inwards < 0.0 {
                continue;
            }
            if own == apex || other == apex || turn(apex, other, gate[side]) * inwards <= 0.0 {
                sides[side] = (gate[side], next);
                continue;
            }
            corners.push(other);
            (apex, next) = (other, other_next);
            sides = [(apex, next); 2];
            continue 'gates;
        }
    }
    corners
}

fn recast(triangles: &[[Vec3; 3]]) -> Option<PolygonNavmesh> {
    let mut mesh = TriMesh {
        vertices: triangles.as_flattened().iter().map(|&corner| corner.into()).collect(),
        indices: (0..triangles.len() as u32).map(|index| UVec3::new(0, 1, 2) + index * 3).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; triangles.len()],
    };
    let mut aabb = mesh.compute_aabb()?;
    aabb.max.y += WALKER_HEIGHT + 1.0;
    let width = (aabb.max - aabb.min).max_element();
    let config = ConfigBuilder {
        aabb,
        agent_radius: WALKER_RADIUS,
        agent_height: WALKER_HEIGHT,
        walkable_climb: WALKER_STEP,
        walkable_slope_angle: WALKER_SLOPE.to_radians(),
        cell_size_fraction: (WALKER_RADIUS * MAX_CELLS_ACROSS / width).at_most(3.0),
        cell_height_fraction: 6.0,
        ..ConfigBuilder::default()
    }
    .build();
    // Cells wider than a doorway tell nothing of where a fighter fits.
    if config.cell_size > 4.0 * WALKER_RADIUS || config.width == 0 || config.height == 0 {
        return None;
    }
    mesh.mark_walkable_triangles(config.walkable_slope_angle);
    let (cell_size, cell_height) = (config.cell_size, config.cell_height);
    let mut field = HeightfieldBuilder { aabb, cell_size, cell_height }.build().ok()?;
    field.populate_from_trimesh(mesh, config.walkable_height, config.walkable_climb).ok()?;
    let mut field = field.into_compact(config.walkable_height, config.walkable_climb).ok()?;
    field.erode_walkable_area(config.walkable_radius);
    field.build_distance_field();
    field.build_regions(0, config.min_region_area, config.merge_region_area).ok()?;
    let mut contours = field.build_contours(
        config.max_simplification_error,
        config.max_edge_len,
        config.contour_flags,
    );
    holes::join_holes(&mut contours.contours);
    contours.into_polygon_mesh(config.max_vertices_per_polygon).ok()
}
