//! The navigation mesh: where fighters can walk, and pathfinding across it.

mod holes;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};
use rerecast::{AreaType, ConfigBuilder, HeightfieldBuilder, PolygonNavmesh, TriMesh};

use crate::math::{Bounds, FloatOps};

// One mesh serves every character, so it is built for an agent of about human size.
const AGENT_RADIUS: f32 = 0.5;
const AGENT_HEIGHT: f32 = 1.9;
const AGENT_STEP_HEIGHT: f32 = 0.35;
const AGENT_MAX_SLOPE: f32 = 45.0;
/// A larger level gets coarser cells, which keeps the build within a second or two.
const MAX_CELLS_ACROSS: f32 = 700.0;

pub struct Navmesh {
    polygons: Vec<Polygon>,
}

/// A convex polygon.
struct Polygon {
    corners: Vec<Vec3>,
    /// For each corner, the polygon across the edge that starts there.
    neighbours: Vec<Option<usize>>,
    centre: Vec3,
}

/// A point on the navmesh.
#[derive(Clone, Copy)]
struct Location {
    polygon: usize,
    point: Vec3,
}

#[derive(Clone, Copy)]
struct SearchNode {
    cost: f32,
    entry: Vec3,
    parent: Option<usize>,
}

impl Navmesh {
    pub fn build(triangles: &[[Vec3; 3]]) -> Option<Self> {
        let mesh = build_recast_mesh(triangles)?;
        let cell = Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size);
        let neighbours = mesh.polygon_neighbors.chunks(mesh.max_vertices_per_polygon.into());
        let count = mesh.polygon_count();
        let polygons = mesh.polygons().zip(neighbours).map(|(corners, neighbours)| {
            let vertex_position =
                |index: u16| mesh.aabb.min + mesh.vertices[usize::from(index)].as_vec3() * cell;
            let corners: Vec<Vec3> = corners.map(vertex_position).collect();
            let neighbour = |index: &u16| Some(usize::from(*index)).filter(|&index| index < count);
            let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
            Polygon {
                neighbours: neighbours.iter().take(corners.len()).map(neighbour).collect(),
                corners,
                centre,
            }
        });
        Some(Self { polygons: polygons.collect() })
    }

    pub fn outlines(&self) -> impl Iterator<Item = &[Vec3]> {
        self.polygons.iter().map(|polygon| polygon.corners.as_slice())
    }

    /// The waypoints between two points, in order and without the two ends. `None` if there is no
    /// path.
    pub fn find_path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let (start, goal) = (self.locate(from)?, self.locate(to)?);
        let corridor = self.find_corridor(start, goal)?;
        let portal = |pair: &[usize]| {
            let Polygon { corners, neighbours, centre } = &self.polygons[pair[0]];
            let edge = neighbours.iter().position(|&next| next == Some(pair[1]))?;
            let (a, b) = (corners[edge], corners[(edge + 1) % corners.len()]);
            Some(if cross_xz(*centre, a, b) > 0.0 { [a, b] } else { [b, a] })
        };
        let portals: Vec<[Vec3; 2]> =
            corridor.windows(2).filter_map(portal).chain([[goal.point; 2]]).collect();
        Some(funnel(start.point, &portals))
    }

    /// Whether a path from `from` can end within `tolerance` metres of `to`.
    pub fn is_reachable(&self, from: Vec3, to: Vec3, tolerance: f32) -> bool {
        let Some((start, goal)) = self.locate(from).zip(self.locate(to)) else { return false };
        goal.point.distance(to) <= tolerance && self.find_corridor(start, goal).is_some()
    }

    /// Runs A* over the polygons. Each is entered at its nearest point to the previous entry point,
    /// which estimates the cost of long, thin polygons far better than their centres would.
    fn find_corridor(&self, start: Location, goal: Location) -> Option<Vec<usize>> {
        let Location { polygon: start, point: from } = start;
        let Location { polygon: goal, point: to } = goal;
        let mut nodes = vec![
            SearchNode { cost: f32::INFINITY, entry: from, parent: None };
            self.polygons.len()
        ];
        nodes[start].cost = 0.0;
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((_, index))) = open.pop() {
            if index == goal {
                let backwards = std::iter::successors(Some(goal), |&index| nodes[index].parent);
                let mut corridor: Vec<usize> = backwards.collect();
                corridor.reverse();
                return Some(corridor);
            }
            let node = nodes[index];
            for &next in self.polygons[index].neighbours.iter().flatten() {
                let entry = self.polygons[next].closest_point(node.entry);
                let cost = node.cost + node.entry.distance(entry) + 0.01;
                if cost < nodes[next].cost {
                    nodes[next] = SearchNode { cost, entry, parent: Some(index) };
                    open.push(Reverse((((cost + entry.distance(to)) * 100.0) as u64, next)));
                }
            }
        }
        None
    }

    fn locate(&self, point: Vec3) -> Option<Location> {
        let candidates =
            self.polygons.iter().map(|polygon| polygon.closest_point(point)).enumerate();
        let (polygon, point) = candidates.min_by(|(_, a), (_, b)| {
            a.distance_squared(point).total_cmp(&b.distance_squared(point))
        })?;
        Some(Location { polygon, point })
    }
}

impl Polygon {
    fn closest_point(&self, point: Vec3) -> Vec3 {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let on_edge = |(a, b): (&Vec3, &Vec3)| {
            let along: Vec2 = (b - a).xz();
            a.lerp(
                *b,
                ((point - a).xz().dot(along) / along.length_squared().at_least(1e-6))
                    .clamp(0.0, 1.0),
            )
        };
        if edges
            .clone()
            .all(|(a, b)| cross_xz(*a, *b, point) * cross_xz(*a, *b, self.centre) >= 0.0)
        {
            let heights = Bounds::from_points(self.corners.iter().copied());
            return point.with_y(point.y.clamp(heights.min.y, heights.max.y));
        }
        let by_distance =
            |a: &Vec3, b: &Vec3| a.distance_squared(point).total_cmp(&b.distance_squared(point));
        edges.map(on_edge).min_by(by_distance).unwrap_or(self.centre)
    }
}

/// The 2D cross product, seen from above. Its sign tells on which side of the line from `apex`
/// through `a` the point `b` lies.
fn cross_xz(apex: Vec3, a: Vec3, b: Vec3) -> f32 {
    (a - apex).xz().perp_dot((b - apex).xz())
}

/// The funnel algorithm: returns the corners of the shortest path through all the portals.
fn funnel(mut apex: Vec3, portals: &[[Vec3; 2]]) -> Vec<Vec3> {
    let mut corners = Vec::new();
    let mut sides = [(apex, 0); 2];
    let mut next = 0;
    'portals: while let Some(portal) = portals.get(next) {
        next += 1;
        for (side, inwards) in [(0, 1.0), (1, -1.0)] {
            let ((current, _), (other, other_next)) = (sides[side], sides[1 - side]);
            if cross_xz(apex, current, portal[side]) * inwards < 0.0 {
                continue;
            }
            if current == apex
                || other == apex
                || cross_xz(apex, other, portal[side]) * inwards <= 0.0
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

fn build_recast_mesh(triangles: &[[Vec3; 3]]) -> Option<PolygonNavmesh> {
    let mut mesh = TriMesh {
        vertices: triangles.as_flattened().iter().map(|&corner| corner.into()).collect(),
        indices: (0..triangles.len() as u32).map(|index| UVec3::new(0, 1, 2) + index * 3).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; triangles.len()],
    };
    let mut aabb = mesh.compute_aabb()?;
    aabb.max.y += AGENT_HEIGHT + 1.0;
    let width = (aabb.max - aabb.min).max_element();
    let config = ConfigBuilder {
        aabb,
        agent_radius: AGENT_RADIUS,
        agent_height: AGENT_HEIGHT,
        walkable_climb: AGENT_STEP_HEIGHT,
        walkable_slope_angle: AGENT_MAX_SLOPE.to_radians(),
        cell_size_fraction: (AGENT_RADIUS * MAX_CELLS_ACROSS / width).at_most(3.0),
        cell_height_fraction: 6.0,
        ..ConfigBuilder::default()
    }
    .build();
    // Cells wider than a doorway are too coarse to tell where a fighter fits.
    if config.cell_size > 4.0 * AGENT_RADIUS || config.width == 0 || config.height == 0 {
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
