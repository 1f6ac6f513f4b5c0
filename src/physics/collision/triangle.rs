//! Geometry of single triangles.

use glam::{DVec3, Vec2, Vec3};
use parry3d::math::Pose;
use parry3d::query::PointQuery;
use parry3d::query::details::closest_points_segment_segment_with_locations;
use parry3d::shape::{Segment, Triangle};
use smallvec::SmallVec;

use crate::math::FloatOps;

/// An overlap shallower than this many metres counts as touching.
const TOLERANCE: f32 = 1e-3;

/// Where a capsule overlaps a triangle.
#[derive(Clone, Copy)]
pub struct Contact {
    /// The triangle's nearest point to the capsule's axis.
    pub point: Vec3,
    /// The shortest displacement that frees the capsule.
    pub push: Vec3,
}

/// Either way up, because models' triangles are often wound the wrong way.
pub fn upward_normal([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    Some(if normal.y < 0.0 { -normal } else { normal })
}

pub fn capsule_contact(ends: [Vec3; 2], radius: f32, corners: [Vec3; 3]) -> Option<Contact> {
    let ([a, b, c], normal) = (corners, upward_normal(corners)?);
    let [first, second] = ends.map(|end| (end - a).dot(normal));
    if first.at_most(second) >= radius || first.at_least(second) <= -radius {
        return None;
    }
    let (axis, triangle) = (Segment::new(ends[0], ends[1]), Triangle::new(a, b, c));
    let crossing = (first * second < 0.0).then(|| ends[0].lerp(ends[1], first / (first - second)));
    let to_face = ends.into_iter().chain(crossing);
    let to_face = to_face.map(|point| (point, triangle.project_local_point(point, true).point));
    let to_edges = triangle.edges().into_iter().map(|edge| {
        let (on_axis, on_edge) =
            closest_points_segment_segment_with_locations(&Pose::IDENTITY, &axis, &edge);
        (axis.point_at(&on_axis), edge.point_at(&on_edge))
    });
    let gap = |(from, to): &(Vec3, Vec3)| from.distance_squared(*to);
    let (on_axis, point) = to_face.chain(to_edges).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let (direction, distance) = (on_axis - point).normalize_and_length();
    // An axis that passes through the triangle leaves on the side where most of it is.
    let direction =
        if distance > TOLERANCE { direction } else { normal * (first + second).signum() };
    (radius - distance > TOLERANCE)
        .then(|| Contact { point, push: direction * (radius - distance) })
}

/// The part of a triangle that is above or below a rectangle in X and Z. It is computed in `f64`,
/// because the triangle may be kilometres across.
pub fn clip_to_column(triangle: [Vec3; 3], min: Vec2, max: Vec2) -> SmallVec<[Vec3; 8]> {
    let mut corners: SmallVec<[DVec3; 8]> = triangle.into_iter().map(Vec3::as_dvec3).collect();
    let sides =
        [(DVec3::X, max.x), (DVec3::NEG_X, -min.x), (DVec3::Z, max.y), (DVec3::NEG_Z, -min.y)];
    for (outwards, limit) in sides {
        let beyond = |corner: DVec3| corner.dot(outwards) - f64::from(limit);
        if corners.iter().all(|&corner| beyond(corner) <= 0.0) {
            continue;
        }
        let unclipped = std::mem::take(&mut corners);
        for (&from, &to) in unclipped.iter().zip(unclipped.iter().cycle().skip(1)) {
            let [before, after] = [from, to].map(beyond);
            corners.extend((before <= 0.0).then_some(from));
            let crossing = from + (to - from) * (before / (before - after));
            corners.extend(((before <= 0.0) != (after <= 0.0)).then_some(crossing));
        }
    }
    corners.iter().map(|corner| corner.as_vec3()).collect()
}
