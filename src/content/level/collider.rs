//! Static triangles, and the few questions that are asked of them.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::query::{self, ClosestPoints, Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{Ball, Segment, TriMesh};

pub struct Collider(TriMesh);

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
            .map(Self)
            .map_err(|_| "this model has nothing to stand on; give it a floor".into())
    }

    pub fn mesh(&self) -> &TriMesh {
        &self.0
    }

    /// `direction` is a unit vector.
    pub fn cast_ray(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<RayHit> {
        let hit = self.0.cast_local_ray_and_get_normal(&Ray::new(from, direction), reach, true)?;
        let normal = if hit.normal.dot(direction) > 0.0 { -hit.normal } else { hit.normal };
        Some(RayHit { distance: hit.time_of_impact, normal })
    }

    pub fn is_between(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        distance > 1e-4 && self.0.intersects_local_ray(&Ray::new(from, direction), distance)
    }

    /// How far a ball gets along a unit `direction`, up to `reach`.
    pub fn cast_ball(&self, from: Vec3, radius: f32, direction: Vec3, reach: f32) -> f32 {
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
            &self.0,
            options,
        );
        hit.ok().flatten().map_or(reach, |hit| hit.time_of_impact)
    }

    /// The shortest move that frees a capsule from the triangle that it is deepest in.
    pub fn way_out(&self, ends: [Vec3; 2], radius: f32) -> Option<Vec3> {
        const SLACK: f32 = 1e-3;
        let around = Aabb::new(ends[0].min(ends[1]) - radius, ends[0].max(ends[1]) + radius);
        let (axis, still) = (Segment::new(ends[0], ends[1]), Pose::IDENTITY);
        let out_of = |index| {
            let triangle = self.0.triangle(index);
            match query::closest_points(&still, &axis, &still, &triangle, radius).ok()? {
                ClosestPoints::WithinMargin(own, other) => {
                    let (direction, distance) = (own - other).normalize_and_length();
                    Some(direction * (radius - distance).max(0.0))
                }
                ClosestPoints::Intersecting => Some(triangle.normal()? * radius),
                ClosestPoints::Disjoint => None,
            }
        };
        let ways = self.0.bvh().intersect_aabb(&around).filter_map(out_of);
        let deepest = ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        deepest.filter(|way| way.length() > SLACK)
    }
}
