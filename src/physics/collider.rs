//! Static triangles, and the few questions that are asked of them.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::query::{self, ClosestPoints, Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{Ball, Segment, TriMesh};

use super::clearance::{Clearance, ClearanceGrid};
use crate::math::FloatOps;

/// Squares of floor along which a straight way is followed.
const LONGEST_OPEN_WAY: f32 = 64.0;

pub struct Collider {
    mesh: TriMesh,
    headroom: ClearanceGrid,
}

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub distance: f32,
    /// It faces the ray, whichever way the triangle is wound.
    pub normal: Vec3,
}

impl Collider {
    pub fn new(triangles: &[[Vec3; 3]]) -> Result<Self, String> {
        let indices =
            (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| index * 3 + corner));
        TriMesh::new(triangles.as_flattened().to_vec(), indices.collect())
            .map(|mesh| Self { headroom: ClearanceGrid::new(&mesh), mesh })
            .map_err(|_| "this model has nothing to stand on; give it a floor".into())
    }

    pub fn mesh(&self) -> &TriMesh {
        &self.mesh
    }

    /// `direction` is a unit vector.
    #[inline]
    pub fn cast_ray(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<RayHit> {
        if direction == Vec3::NEG_Y {
            let Clearance { floor, ceiling, is_flat } = self.headroom.at(&self.mesh, from);
            if is_flat && floor < from.y && from.y < ceiling {
                let distance = from.y - floor;
                return (distance <= reach).then_some(RayHit { distance, normal: Vec3::Y });
            }
        }
        if self.is_clear([from, from + direction * reach], 0.0) {
            return None;
        }
        self.trace_ray(from, direction, reach)
    }

    /// Whether there is level floor all the way, and nothing on it within `margin` of the line.
    pub fn is_open_floor(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let steps = (from.distance(to) / self.headroom.side()).ceil().at_least(1.0);
        let is_level = |room: Clearance| room.is_flat && (room.floor - from.y).abs() < 0.05;
        let is_open = |step: u32| {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            self.headroom.all(&self.mesh, [a.min(b) - margin, a.max(b) + margin], is_level)
        };
        let is_in_room = to.y >= from.y - 0.05 && to.y < self.headroom.at(&self.mesh, to).ceiling;
        steps <= LONGEST_OPEN_WAY && is_in_room && (0..steps as u32).all(is_open)
    }

    #[inline]
    fn is_clear(&self, [a, b]: [Vec3; 2], radius: f32) -> bool {
        self.headroom.is_clear(&self.mesh, a.min(b) - radius, a.max(b) + radius)
    }

    fn trace_ray(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<RayHit> {
        let hit =
            self.mesh.cast_local_ray_and_get_normal(&Ray::new(from, direction), reach, true)?;
        let normal = if hit.normal.dot(direction) > 0.0 { -hit.normal } else { hit.normal };
        Some(RayHit { distance: hit.time_of_impact, normal })
    }

    #[inline]
    pub fn is_between(&self, from: Vec3, to: Vec3) -> bool {
        if self.is_clear([from, to], 0.0) {
            return false;
        }
        let (direction, distance) = (to - from).normalize_and_length();
        distance > 1e-4 && self.mesh.intersects_local_ray(&Ray::new(from, direction), distance)
    }

    /// How far a ball gets along a unit `direction`, up to `reach`.
    pub fn cast_ball(&self, from: Vec3, radius: f32, direction: Vec3, reach: f32) -> f32 {
        if self.is_clear([from, from + direction * reach], radius) {
            return reach;
        }
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(reach)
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
        hit.ok().flatten().map_or(reach, |hit| hit.time_of_impact)
    }

    /// The shortest move that frees a capsule from the triangle that it is deepest in.
    #[inline]
    pub fn way_out(&self, ends: [Vec3; 2], radius: f32) -> Option<Vec3> {
        if self.is_clear(ends, radius) { None } else { self.search_way_out(ends, radius) }
    }

    fn search_way_out(&self, ends: [Vec3; 2], radius: f32) -> Option<Vec3> {
        const SLACK: f32 = 1e-3;
        let around = Aabb::new(ends[0].min(ends[1]) - radius, ends[0].max(ends[1]) + radius);
        let (axis, still) = (Segment::new(ends[0], ends[1]), Pose::IDENTITY);
        let out_of = |index| {
            let triangle = self.mesh.triangle(index);
            match query::closest_points(&still, &axis, &still, &triangle, radius).ok()? {
                ClosestPoints::WithinMargin(own, other) => {
                    let (direction, distance) = (own - other).normalize_and_length();
                    Some(direction * (radius - distance).at_least(0.0))
                }
                ClosestPoints::Intersecting => Some(triangle.normal()? * radius),
                ClosestPoints::Disjoint => None,
            }
        };
        let ways = self.mesh.bvh().intersect_aabb(&around).filter_map(out_of);
        let deepest = ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        deepest.filter(|way| way.length() > SLACK)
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

    /// Floors with a pit between them, one of them doubled in part, and a ramp, a table and a roof.
    fn yard() -> Collider {
        let all = [
            quad([-20.0, 0.0], [-20.0, 20.0], [0.0; 2]),
            quad([0.7, 20.0], [-20.0, 20.0], [0.0; 2]),
            quad([0.7, 1.4], [-20.0, 20.0], [0.0; 2]),
            quad([5.0, 11.0], [5.0, 9.0], [0.0, 3.0]),
            quad([-9.0, -8.0], [-9.0, -8.0], [1.0; 2]),
            quad([-20.0, -5.0], [0.0, 20.0], [3.5; 2]),
        ];
        Collider::new(all.as_flattened()).unwrap()
    }

    #[test]
    fn the_quick_answers_are_those_of_the_triangles() {
        let (yard, mut random, mut quick) = (yard(), fastrand::Rng::with_seed(1), 0);
        for _ in 0..30_000 {
            let mut within =
                |size: Vec3| (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * size;
            let (from, way) =
                (within(Vec3::new(50.0, 6.0, 50.0)) + Vec3::Y * 2.0, within(Vec3::splat(3.0)));
            for direction in [Vec3::NEG_Y, way.normalize()] {
                let [own, slow] = [Collider::cast_ray, Collider::trace_ray].map(|cast| {
                    cast(&yard, from, direction, way.length())
                        .map(|hit| hit.normal.extend(hit.distance))
                });
                assert!(
                    own.unwrap_or_default().abs_diff_eq(slow.unwrap_or_default(), 1e-4),
                    "{from} {way}"
                );
            }
            let ends = [from, from + way];
            assert_eq!(yard.way_out(ends, 0.4), yard.search_way_out(ends, 0.4));
            quick += u32::from(yard.is_clear(ends, 0.4) && from.y < 3.0);
        }
        assert!(quick > 5000, "{quick}");
    }

    #[test]
    fn floor_is_open_only_away_from_pits_and_furniture() {
        let is_open = |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2]| {
            yard().is_open_floor(Vec3::new(x, 0.0, z), Vec3::new(to_x, 0.0, to_z), 0.6)
        };
        assert!(is_open([-16.0, -15.0], [-15.0, 15.0]));
        assert!(!is_open([-4.0, -15.0], [5.0, -15.0]));
        assert!(!is_open([-14.0, -8.5], [-4.0, -8.5]));
    }
}
