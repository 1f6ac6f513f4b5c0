//! Cloth: a Verlet grid that hangs from its node.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::motion::TELEPORT_DISTANCE;
use crate::anim::RigHierarchy;
use crate::content::fx::{Cape, noise};
use crate::fx::util::FRAMES_PER_SECOND;
use crate::fx::world::Host;
use crate::math::Transform;

const SOLVER_ITERATIONS: usize = 4;
/// The fraction of the wind's speed that cloth gains in a frame.
const WIND_RESPONSE: f32 = 0.04;
/// The radius of a host's capsule, as a fraction of its height.
const CAPSULE_RADIUS: f32 = 0.15;

pub struct Cloth {
    pub cape: Arc<Cape>,
    /// Row by row, from the top.
    points: Vec<Vec3>,
    previous: Vec<Vec3>,
    /// The node's position on the last tick, for detecting teleports.
    anchor: Vec3,
}

/// The volume that cloth is pushed out of.
pub struct HostCapsule {
    ends: [Vec3; 2],
    radius: f32,
    floor: f32,
}

impl HostCapsule {
    /// The capsule runs from the host's shins to just touch the node, so it leans as the body does.
    pub fn new(host: &Host, node: &Transform) -> Self {
        let feet = Vec3::from(host.hierarchy.root(host.pose, RigHierarchy::BODY).translation);
        let radius = CAPSULE_RADIUS * host.height;
        let chest = node.translation + node.rotation * Vec3::new(0.0, -0.6, 0.8) * radius;
        Self { ends: [feet + Vec3::Y * 1.5 * radius, chest], radius, floor: feet.y + 0.02 }
    }

    fn push_out(&self, point: Vec3) -> Vec3 {
        let [start, end] = self.ends;
        let along = (point - start).dot(end - start) / start.distance_squared(end).max(1e-9);
        let nearest = start.lerp(end, along.clamp(0.0, 1.0));
        let away = point - nearest;
        let point = match away.length() < self.radius {
            true => nearest + away.normalize_or(Vec3::Y) * self.radius,
            false => point,
        };
        point.with_y(point.y.max(self.floor))
    }
}

impl Cloth {
    pub fn new(cape: Arc<Cape>, node: &Transform) -> Self {
        let points: Vec<_> =
            (0..cape.columns * cape.rows).map(|index| rest_position(&cape, node, index)).collect();
        Self { cape, previous: points.clone(), points, anchor: node.translation }
    }

    /// `wind` is in metres a second.
    pub fn tick(
        &mut self,
        node: &Transform,
        capsule: Option<HostCapsule>,
        wind: Vec3,
        clock: f32,
        dt: f32,
    ) {
        if std::mem::replace(&mut self.anchor, node.translation).distance(node.translation)
            > TELEPORT_DISTANCE
        {
            *self = Self::new(self.cape.clone(), node);
        }
        let Self { cape, points, previous, .. } = self;
        let (columns, damping) = (cape.columns, (1.0 - cape.drag).powf(dt));
        for (index, (point, previous)) in points.iter_mut().zip(previous).enumerate() {
            let ripple = Vec2::new(
                (index % columns) as f32 * 0.35,
                (index / columns) as f32 * 0.25 - clock * 0.09,
            );
            let gust = wind * (cape.wind * WIND_RESPONSE / FRAMES_PER_SECOND * 2.0 * noise(ripple));
            let moved =
                *point + (*point - *previous) * damping + (gust - Vec3::Y * cape.gravity) * dt * dt;
            *previous = std::mem::replace(
                point,
                if index < columns { rest_position(cape, node, index) } else { moved },
            );
        }
        let cells = Vec2::new(columns as f32, cape.rows as f32) - 1.0;
        let rest = cape.size * node.scale.truncate() / cells;
        for _ in 0..SOLVER_ITERATIONS {
            for index in columns..points.len() {
                let upper_weight = if index < 2 * columns { 0.0 } else { 0.5 };
                solve_distance(
                    points,
                    [index - columns, index],
                    rest.y,
                    upper_weight,
                    cape.stiffness,
                );
                if index % columns > 0 {
                    solve_distance(points, [index - 1, index], rest.x, 0.5, cape.stiffness);
                }
            }
        }
        // With so few iterations a dash would stretch the cloth, so each point is also tethered to
        // the top of its column.
        for index in columns..points.len() {
            let (pin, length) = (index % columns, rest.y * (index / columns) as f32);
            if points[index].distance(points[pin]) > length {
                solve_distance(points, [pin, index], length, 0.0, cape.stiffness);
            }
        }
        if let Some(capsule) = capsule {
            points[columns..].iter_mut().for_each(|point| *point = capsule.push_out(*point));
        }
    }

    /// Appends the joints of the cape's model. The top row is pinned to the node's `drawn`
    /// transform.
    pub fn append_joints(&self, alpha: f32, drawn: &Transform, joints: &mut Vec<Affine3A>) {
        let (columns, count) = (self.cape.columns, self.points.len());
        let point = |index: usize| match index < columns {
            true => rest_position(&self.cape, drawn, index),
            false => self.previous[index].lerp(self.points[index], alpha),
        };
        joints.push(drawn.matrix());
        joints.extend((0..count).map(|index| {
            let (row, column) = (index - index % columns, index % columns);
            let right =
                point(row + (column + 1).min(columns - 1)) - point(row + column.saturating_sub(1));
            let below = if index + columns < count { index + columns } else { index };
            let up = point(index.checked_sub(columns).unwrap_or(index)) - point(below);
            let normal = right.cross(up).normalize_or(Vec3::Z);
            let across = normal.any_orthonormal_vector();
            Affine3A::from_mat3_translation(
                Mat3::from_cols(across, normal.cross(across), normal),
                point(index),
            )
        }));
    }
}

/// Where a point lies when the cloth hangs flat.
fn rest_position(cape: &Cape, node: &Transform, index: usize) -> Vec3 {
    let across = (index % cape.columns) as f32 / (cape.columns - 1) as f32 - 0.5;
    let down = (index / cape.columns) as f32 / (cape.rows - 1) as f32;
    let local = (Vec2::new(across, -down) * cape.size).extend(0.0);
    node.translation + node.rotation * (node.scale * local)
}

/// Moves two points towards being `rest` apart. The first takes `first_weight` of the correction.
fn solve_distance(
    points: &mut [Vec3],
    [first, second]: [usize; 2],
    rest: f32,
    first_weight: f32,
    stiffness: f32,
) {
    let apart = points[second] - points[first];
    let excess = (apart - apart.normalize_or_zero() * rest) * stiffness;
    points[first] += excess * first_weight;
    points[second] -= excess * (1.0 - first_weight);
}
