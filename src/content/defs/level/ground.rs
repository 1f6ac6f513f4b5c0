//! Checks that there is ground under starts and pickups, without building the level's collision.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::model_collider::triangle_mesh;
use super::{Level, Mover, Piece};
use crate::content::Loader;
use crate::math::Bounds;

/// Ground may be this many metres above a point, which is then put on top of it.
const TOLERANCE: f32 = 0.3;

/// Points that need ground. They are tested together, in one pass over the triangles.
#[derive(Default)]
pub struct GroundChecks(Vec<(Range<usize>, Vec3, f32)>);

impl GroundChecks {
    /// The ground may be `rise` metres above the point.
    pub fn add(&mut self, span: Range<usize>, point: Vec3, rise: f32) {
        if self.0.last().is_none_or(|last| *last != (span.clone(), point, rise)) {
            self.0.push((span, point, rise));
        }
    }

    pub fn report(self, loader: &mut Loader, pieces: &[Piece], movers: &[Mover]) {
        let columns: Vec<_> = self
            .0
            .iter()
            .map(|(_, point, rise)| (point + Vec3::Y * (TOLERANCE + rise), 1e9))
            .collect();
        let has_ground = find_ground(pieces, movers, &columns);
        let mut missing: Vec<_> =
            self.0.into_iter().zip(has_ground).filter(|(_, has_ground)| !has_ground).collect();
        missing.dedup_by(|((a, ..), _), ((b, ..), _)| a == b);
        for ((span, point, _), _) in missing {
            loader
                .error(span, format!("there is no ground under {point}; move this onto the level"));
        }
    }
}

impl Level {
    /// For each point and depth, whether there is ground under the point and within that depth.
    pub(in crate::content) fn find_ground(&self, columns: &[(Vec3, f32)]) -> Vec<bool> {
        find_ground(&self.pieces, &self.movers, columns)
    }
}

fn find_ground(pieces: &[Piece], movers: &[Mover], columns: &[(Vec3, f32)]) -> Vec<bool> {
    let boxes = columns.iter().map(|&(top, depth)| Aabb::new(top - Vec3::Y * depth, top));
    let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
    let mut has_ground = vec![false; columns.len()];
    let columns_in = |bounds: Bounds, has_ground: &[bool]| -> Vec<usize> {
        let bounds = Aabb::new(bounds.min - 1e-3, bounds.max + 1e-3);
        let found = tree.intersect_aabb(&bounds).map(|index| index as usize);
        found.filter(|&index| !has_ground[index]).collect()
    };
    let moving: Vec<Piece> = movers.iter().flat_map(Mover::pieces_at_stops).collect();
    for piece in pieces.iter().chain(&moving).filter(|_| !columns.is_empty()) {
        for (part, bounds) in piece.solid_parts() {
            if columns_in(bounds, &has_ground).is_empty() {
                continue;
            }
            let (vertices, indices) =
                triangle_mesh(&piece.model, part, piece.model.skeleton.rest_matrices());
            for corners in indices {
                let triangle =
                    corners.map(|at| piece.transform.transform_point3(vertices[at as usize]));
                for index in columns_in(Bounds::from_points(triangle), &has_ground) {
                    let (top, depth) = columns[index];
                    has_ground[index] = height_under(triangle, top)
                        .is_some_and(|height| (0.0..=depth).contains(&(top.y - height)));
                }
            }
        }
    }
    has_ground
}

fn height_under([a, b, c]: [Vec3; 3], point: Vec3) -> Option<f32> {
    let [first, second, offset] = [b, c, point].map(|corner| (corner - a).xz());
    let [u, v] =
        [offset.perp_dot(second), first.perp_dot(offset)].map(|area| area / first.perp_dot(second));
    (u >= -1e-4 && v >= -1e-4 && u + v <= 1.0 + 1e-4)
        .then_some(a.y + u * (b.y - a.y) + v * (c.y - a.y))
}
