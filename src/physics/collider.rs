//! A static triangle mesh, and the collision queries against it.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::query::{self, ClosestPoints, Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{Ball, Segment, TriMesh};

use super::clearance::{Clearance, ClearanceGrid};
use crate::math::FloatOps;

/// The longest line that `is_open_floor` checks, in cells of the clearance grid.
const MAX_OPEN_FLOOR_CELLS: f32 = 64.0;

pub struct Collider {
    mesh: TriMesh,
    clearance_grid: ClearanceGrid,
}

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub distance: f32,
    /// The normal faces the ray, whichever way the triangle is wound.
    pub normal: Vec3,
}

impl Collider {
    pub fn new(triangles: &[[Vec3; 3]]) -> Result<Self, String> {
        let indices =
            (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| index * 3 + corner));
        TriMesh::new(triangles.as_flattened().to_vec(), indices.collect())
            .map(|mesh| Self { clearance_grid: ClearanceGrid::new(&mesh), mesh })
            .map_err(|_| "this model has nothing to stand on; give it a floor".into())
    }

    pub fn mesh(&self) -> &TriMesh {
        &self.mesh
    }

    /// `direction` is a unit vector.
    #[inline]
    pub fn cast_ray(&self, from: Vec3, direction: Vec3, max_distance: f32) -> Option<RayHit> {
        if direction == Vec3::NEG_Y {
            let Clearance { floor, ceiling, is_flat } = self.clearance_grid.at(&self.mesh, from);
            if is_flat && floor < from.y && from.y < ceiling {
                let distance = from.y - floor;
                return (distance <= max_distance).then_some(RayHit { distance, normal: Vec3::Y });
            }
        }
        if self.is_clear([from, from + direction * max_distance], 0.0) {
            return None;
        }
        self.cast_ray_on_mesh(from, direction, max_distance)
    }

    /// Whether the floor is flat all along the line, with no obstacle within `margin` of it.
    pub fn is_open_floor(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let steps = (from.distance(to) / self.clearance_grid.cell_size()).ceil().at_least(1.0);
        let is_level =
            |clearance: Clearance| clearance.is_flat && (clearance.floor - from.y).abs() < 0.05;
        let is_open = |step: u32| {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            self.clearance_grid.all_cells(
                &self.mesh,
                a.min(b) - margin,
                a.max(b) + margin,
                is_level,
            )
        };
        let ends_in_gap =
            to.y >= from.y - 0.05 && to.y < self.clearance_grid.at(&self.mesh, to).ceiling;
        steps <= MAX_OPEN_FLOOR_CELLS && ends_in_gap && (0..steps as u32).all(is_open)
    }

    #[inline]
    fn is_clear(&self, [a, b]: [Vec3; 2], radius: f32) -> bool {
        self.clearance_grid.is_clear(&self.mesh, a.min(b) - radius, a.max(b) + radius)
    }

    fn cast_ray_on_mesh(&self, from: Vec3, direction: Vec3, max_distance: f32) -> Option<RayHit> {
        let hit = self.mesh.cast_local_ray_and_get_normal(
            &Ray::new(from, direction),
            max_distance,
            true,
        )?;
        let normal = if hit.normal.dot(direction) > 0.0 { -hit.normal } else { hit.normal };
        Some(RayHit { distance: hit.time_of_impact, normal })
    }

    /// Whether any triangle lies between two points.
    #[inline]
    pub fn blocks_line(&self, from: Vec3, to: Vec3) -> bool {
        if self.is_clear([from, to], 0.0) {
            return false;
        }
        let (direction, distance) = (to - from).normalize_and_length();
        distance > 1e-4 && self.mesh.intersects_local_ray(&Ray::new(from, direction), distance)
    }

    /// How far a sphere can move along a unit `direction`, up to `max_distance`.
    pub fn cast_sphere(&self, from: Vec3, radius: f32, direction: Vec3, max_distance: f32) -> f32 {
        if self.is_clear([from, from + direction * max_distance], radius) {
            return max_distance;
        }
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(max_distance)
        };
        let (ball, start) = (Ball::new(radius), Pose::from_translation(from));
        let hit = query::cast_shapes(
            &start,
            direction,
            &ball,
            &Pose::IDENTITY,
            Vec3::ZERO,
            &self.mesh,
            options,
        );
        hit.ok().flatten().map_or(max_distance, |hit| hit.time_of_impact)
    }

    /// The shortest displacement that pushes a capsule out of the triangle that it penetrates most
    /// deeply.
    #[inline]
    pub fn depenetration(&self, ends: [Vec3; 2], radius: f32) -> Option<Vec3> {
        if self.is_clear(ends, radius) { None } else { self.depenetration_on_mesh(ends, radius) }
    }

    fn depenetration_on_mesh(&self, ends: [Vec3; 2], radius: f32) -> Option<Vec3> {
        const TOLERANCE: f32 = 1e-3;
        let bounds = Aabb::new(ends[0].min(ends[1]) - radius, ends[0].max(ends[1]) + radius);
        let (axis, identity) = (Segment::new(ends[0], ends[1]), Pose::IDENTITY);
        let push_out_of = |index| {
            let triangle = self.mesh.triangle(index);
            match query::closest_points(&identity, &axis, &identity, &triangle, radius).ok()? {
                ClosestPoints::WithinMargin(on_axis, on_triangle) => {
                    let (direction, distance) = (on_axis - on_triangle).normalize_and_length();
                    Some(direction * (radius - distance).at_least(0.0))
                }
                ClosestPoints::Intersecting => Some(triangle.normal()? * radius),
                ClosestPoints::Disjoint => None,
            }
        };
        let pushes = self.mesh.bvh().intersect_aabb(&bounds).filter_map(push_out_of);
        let deepest = pushes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        deepest.filter(|push| push.length() > TOLERANCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quad([left, right]: [f32; 2], [near, far]: [f32; 2], heights: [f32; 2]) -> [[Vec3; 3]; 2] {
        let corners = [(left, near, 0), (left, far, 0), (right, far, 1), (right, near, 1)];
        let [a, b, c, d] = corners.map(|(x, z, side)| Vec3::new(x, heights[side], z));
        [[a, b, c], [a, c, d]]
    }

    /// Two floors with a pit between them, one of which is partly duplicated, plus a ramp, a table
    /// and a roof.
    fn test_level() -> Collider {
        let quads = [
            quad([-20.0, 0.0], [-20.0, 20.0], [0.0; 2]),
            quad([0.7, 20.0], [-20.0, 20.0], [0.0; 2]),
            quad([0.7, 1.4], [-20.0, 20.0], [0.0; 2]),
            quad([5.0, 11.0], [5.0, 9.0], [0.0, 3.0]),
            quad([-9.0, -8.0], [-9.0, -8.0], [1.0; 2]),
            quad([-20.0, -5.0], [0.0, 20.0], [3.5; 2]),
        ];
        Collider::new(quads.as_flattened()).unwrap()
    }

    #[test]
    fn clearance_grid_results_match_the_mesh() {
        let (test_level, mut random, mut fast_path_count) =
            (test_level(), fastrand::Rng::with_seed(1), 0);
        for _ in 0..30_000 {
            let mut random_within =
                |size: Vec3| (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * size;
            let (from, offset) = (
                random_within(Vec3::new(50.0, 6.0, 50.0)) + Vec3::Y * 2.0,
                random_within(Vec3::splat(3.0)),
            );
            for direction in [Vec3::NEG_Y, offset.normalize()] {
                let [fast, slow] = [Collider::cast_ray, Collider::cast_ray_on_mesh].map(|cast| {
                    cast(&test_level, from, direction, offset.length())
                        .map(|hit| hit.normal.extend(hit.distance))
                });
                assert!(
                    fast.unwrap_or_default().abs_diff_eq(slow.unwrap_or_default(), 1e-4),
                    "{from} {offset}"
                );
            }
            let ends = [from, from + offset];
            assert_eq!(
                test_level.depenetration(ends, 0.4),
                test_level.depenetration_on_mesh(ends, 0.4)
            );
            fast_path_count += u32::from(test_level.is_clear(ends, 0.4) && from.y < 3.0);
        }
        assert!(fast_path_count > 5000, "{fast_path_count}");
    }

    #[test]
    fn floor_is_open_only_away_from_pits_and_obstacles() {
        let is_open = |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2]| {
            test_level().is_open_floor(Vec3::new(x, 0.0, z), Vec3::new(to_x, 0.0, to_z), 0.6)
        };
        assert!(is_open([-16.0, -15.0], [-15.0, 15.0]));
        assert!(!is_open([-4.0, -15.0], [5.0, -15.0]));
        assert!(!is_open([-14.0, -8.5], [-4.0, -8.5]));
    }
}
