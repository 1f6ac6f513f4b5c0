//! Remembers the ground under a body, so that its next rays need not fetch anything from the level.
//!
//! A hint answers only where it is sure to give the same bits as a full query. So it is not state,
//! and a fight goes the same way whatever the hints hold.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use parry3d::query::details::local_ray_intersection_with_triangle;

use super::level::MARGIN;
use super::triangle_index::IndexedTriangle;
use super::{Layers, RayHit, StaticCollision};
use crate::math::Bounds;

/// Another triangle may be hit within this fraction of a triangle's size from its edges.
const EDGE: f32 = 0.005;
/// Rounding moves an edge by less than this fraction of its distance from the origin.
const ROUNDING: f32 = 2e-6;
/// A hint serves rays that start up to this many metres above the first.
const HEADROOM: f32 = 0.5;

#[derive(Clone, Default)]
pub struct GroundHint {
    /// The [`StaticCollision`] that it is about, or 0.
    level: u32,
    cell: [i16; 2],
    ground: KnownGround,
}

#[derive(Clone, Default)]
enum KnownGround {
    #[default]
    Unknown,
    Flat {
        height: f32,
        ceiling: f32,
    },
    /// Near the point, and below it, no other triangle is over this one.
    Triangle(Vec3, IndexedTriangle),
    /// Near the point, it is not worth looking again.
    Cluttered(Vec2),
}

impl GroundHint {
    /// Where a ray straight down meets the level, if the hint can tell. It updates a stale hint.
    #[inline(always)]
    pub(super) fn cast_down(
        &mut self,
        level: &StaticCollision,
        from: Vec3,
        max_distance: f32,
    ) -> Option<RayHit> {
        let cell = level.floor_cell(from);
        if (self.level, self.cell) != (level.id, [cell.x as i16, cell.y as i16]) {
            return self.renew(level, cell, from);
        }
        let is_near = |centre: Vec2| (from.xz() - centre).abs().max_element() < MARGIN;
        match self.ground {
            KnownGround::Flat { height, ceiling } => {
                let hit = RayHit { distance: from.y - height, normal: Vec3::Y, mover: None };
                (height < from.y && from.y < ceiling && hit.distance <= max_distance).then_some(hit)
            }
            KnownGround::Triangle(top, IndexedTriangle { corners: [a, b, c], instance })
                if is_near(top.xz()) && from.y < top.y =>
            {
                let instance = &level.instances.all()[instance as usize];
                let ray = instance.local_ray(from, Vec3::NEG_Y);
                let Some((hit, weights)) = local_ray_intersection_with_triangle(a, b, c, &ray)
                else {
                    return self.renew(level, cell, from);
                };
                (weights.min_element() > 2.0 * EDGE && hit.time_of_impact < max_distance)
                    .then(|| instance.world_hit(hit, Vec3::NEG_Y))
            }
            KnownGround::Cluttered(centre) if is_near(centre) => None,
            _ => self.renew(level, cell, from),
        }
    }

    /// It always returns `None`, which leaves this ray to a full query.
    #[cold]
    fn renew(&mut self, level: &StaticCollision, cell: IVec2, from: Vec3) -> Option<RayHit> {
        let (floor, top) = (level.floor_at(from), from + Vec3::Y * HEADROOM);
        let ground = match floor.is_flat {
            true => KnownGround::Flat { height: floor.high, ceiling: floor.ceiling },
            false => lone_triangle(level, top)
                .map_or(KnownGround::Cluttered(from.xz()), |it| KnownGround::Triangle(top, it)),
        };
        *self = Self { level: level.id, cell: [cell.x as i16, cell.y as i16], ground };
        None
    }
}

/// The highest triangle under a point, if near that point nothing else is in its way.
fn lone_triangle(level: &StaticCollision, top: Vec3) -> Option<IndexedTriangle> {
    let (index, instances) = (level.index_at(top)?, level.instances.all());
    let in_world = |triangle: &IndexedTriangle| {
        let instance = &instances[triangle.instance as usize];
        instance.layers.meets(Layers::BODIES).then(|| instance.place(triangle.corners))
    };
    let (mut column, mut found) = (Bounds { min: top.with_y(f32::MIN), max: top }, None);
    index.for_each_in(column, |triangle| {
        let Some(corners) = in_world(triangle) else { return };
        let low = Bounds::from_points(corners).min.y;
        if low > column.min.y && low < top.y && !are_apart(corners, [top; 3]) {
            (column.min.y, found) = (low, Some((triangle.clone(), corners)));
        }
    });
    let (triangle, corners) = found?;
    let [a, b, c] = corners.map(|corner| corner.xz());
    let size = Bounds::from_points(corners).size().xz().length();
    let rounding = ROUNDING * (top.xz().length() + size);
    ((b - a).perp_dot(c - a).abs() * EDGE > rounding * size).then_some(())?;

    let centre = (corners[0] + corners[1] + corners[2]) / 3.0;
    let (inner, mut count) = (corners.map(|corner| corner.lerp(centre, 3.0 * EDGE)), 0);
    let column = column.expanded(Vec3::new(MARGIN, 0.01, MARGIN));
    index.for_each_in(column, |other| {
        count += u32::from(in_world(other).is_some_and(|other| {
            Bounds::from_points(other).intersects(&column) && !are_apart(inner, other)
        }));
    });
    (count == 1).then_some(triangle)
}

/// Whether an edge of either triangle separates them, as seen from above.
fn are_apart(first: [Vec3; 3], second: [Vec3; 3]) -> bool {
    let separates = |[a, b, c]: [Vec3; 3], others: [Vec3; 3]| {
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(|[from, to, opposite]| {
            let side = |point: Vec3| (to - from).xz().perp_dot((point - from).xz());
            let inside = side(opposite);
            others.into_iter().all(|other| side(other) * inside < 0.0)
        })
    };
    separates(first, second) || separates(second, first)
}
