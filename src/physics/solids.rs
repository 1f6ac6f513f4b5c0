//! Whether a point is inside solid geometry. Collision meshes are hollow, so a body in the middle
//! of a thick wall touches nothing, and only the winding of the faces round it can tell.

use glam::Vec3;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

use super::collision::Instance;
use super::{CollisionWorld, Layers};
use crate::math::{Bounds, FloatOps};

/// Anything wider than this many metres may be a room whose faces point outwards.
const MAX_WALL_THICKNESS: f32 = 5.0;

/// Whether a point is inside a wall, a pillar or the like.
pub fn is_inside_solid(collision: &CollisionWorld, point: Vec3) -> bool {
    thickness_around(collision, point).is_some_and(|metres| metres <= MAX_WALL_THICKNESS)
}

/// If a mesh encloses the point, the lesser of its widths there along X and Z.
pub fn thickness_around(collision: &CollisionWorld, point: Vec3) -> Option<f32> {
    let (sets, bounds) =
        ([&collision.level.instances, collision.movers()], Bounds::from_points([point]));
    sets.into_iter().flat_map(|set| set.overlapping(Layers::BODIES, bounds)).find_map(|instance| {
        let exit = |direction| distance_to_back_face(instance, point, direction);
        exit(Vec3::Y)?;
        let width = |axis: Vec3| Some(exit(axis)? + exit(-axis)?);
        Some(width(Vec3::X)?.at_most(width(Vec3::Z)?))
    })
}

/// The distance to the first face along a ray, if the ray meets it from behind.
fn distance_to_back_face(instance: &Instance, from: Vec3, direction: Vec3) -> Option<f32> {
    // It is slanted, to miss the edges of anything that is on a grid.
    let ray = Ray::new(from, (direction + Vec3::new(0.0013, 0.0007, 0.0021)).normalize());
    let length = instance.bounds.size().dot(direction.abs()) + 0.1;
    let triangles = instance.triangles_in(Bounds::from_points([from, ray.point_at(length)]));
    let hits = triangles.filter_map(|[a, b, c]| {
        let distance = Triangle::new(a, b, c).cast_local_ray(&ray, length, false)?;
        Some((distance, (b - a).cross(c - a).dot(ray.dir)))
    });
    let (distance, facing) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    // A mirrored instance is wound the other way.
    (facing * instance.transform.matrix3.determinant() > 0.0).then_some(distance)
}
