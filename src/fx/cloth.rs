//! A Verlet grid that hangs from its node.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::motion::JUMP;
use super::{FRAMES_PER_SECOND, Host};
use crate::anim::Figure;
use crate::content::fx::{Cape, noise};
use crate::math::Transform;

const PASSES: usize = 4;
/// The share of the wind's speed that cloth gains in a frame.
const WIND_GRIP: f32 = 0.04;
/// The radius of a host's capsule, as a share of its height.
const GIRTH: f32 = 0.15;

pub struct Cloth {
    pub cape: Arc<Cape>,
    /// Row by row, from the top.
    points: Vec<Vec3>,
    before: Vec<Vec3>,
    /// Where the node was when it last moved.
    anchor: Vec3,
}

/// What cloth is kept out of.
pub struct Capsule {
    ends: [Vec3; 2],
    radius: f32,
    floor: f32,
}

impl Capsule {
    /// It runs from the host's shins and just touches the node, so it leans as the body does.
    pub fn of(host: &Host, node: &Transform) -> Self {
        let feet = Vec3::from(host.figure.root(host.pose, Figure::BODY).translation);
        let radius = GIRTH * host.height;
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
            (0..cape.columns * cape.rows).map(|at| hanging(&cape, node, at)).collect();
        Self { cape, before: points.clone(), points, anchor: node.translation }
    }

    /// `wind` is in metres a second.
    pub fn tick(
        &mut self,
        node: &Transform,
        capsule: Option<Capsule>,
        wind: Vec3,
        clock: f32,
        h: f32,
    ) {
        if std::mem::replace(&mut self.anchor, node.translation).distance(node.translation) > JUMP {
            *self = Self::new(self.cape.clone(), node);
        }
        let Self { cape, points, before, .. } = self;
        let (columns, kept) = (cape.columns, (1.0 - cape.drag).powf(h));
        for (at, (point, before)) in points.iter_mut().zip(before).enumerate() {
            let ripple = Vec2::new(
                (at % columns) as f32 * 0.35,
                (at / columns) as f32 * 0.25 - clock * 0.09,
            );
            let gust = wind * (cape.wind * WIND_GRIP / FRAMES_PER_SECOND * 2.0 * noise(ripple));
            let moved =
                *point + (*point - *before) * kept + (gust - Vec3::Y * cape.gravity) * h * h;
            *before = std::mem::replace(
                point,
                if at < columns { hanging(cape, node, at) } else { moved },
            );
        }
        let cells = Vec2::new(columns as f32, cape.rows as f32) - 1.0;
        let rest = cape.size * node.scale.truncate() / cells;
        for _ in 0..PASSES {
            for at in columns..points.len() {
                let above_yields = if at < 2 * columns { 0.0 } else { 0.5 };
                pull(points, [at - columns, at], rest.y, above_yields, cape.stiffness);
                if at % columns > 0 {
                    pull(points, [at - 1, at], rest.x, 0.5, cape.stiffness);
                }
            }
        }
        // So few passes would let a dash stretch it, so each point is also tied to its pin.
        for at in columns..points.len() {
            let (pin, length) = (at % columns, rest.y * (at / columns) as f32);
            if points[at].distance(points[pin]) > length {
                pull(points, [pin, at], length, 0.0, cape.stiffness);
            }
        }
        if let Some(capsule) = capsule {
            points[columns..].iter_mut().for_each(|point| *point = capsule.push_out(*point));
        }
    }

    /// The joints of the cape's model, with the top row where the node is `drawn`.
    pub fn append_joints(&self, alpha: f32, drawn: &Transform, joints: &mut Vec<Affine3A>) {
        let (columns, count) = (self.cape.columns, self.points.len());
        let point = |at: usize| match at < columns {
            true => hanging(&self.cape, drawn, at),
            false => self.before[at].lerp(self.points[at], alpha),
        };
        joints.push(drawn.matrix());
        joints.extend((0..count).map(|at| {
            let (row, column) = (at - at % columns, at % columns);
            let right =
                point(row + (column + 1).min(columns - 1)) - point(row + column.saturating_sub(1));
            let below = if at + columns < count { at + columns } else { at };
            let up = point(at.checked_sub(columns).unwrap_or(at)) - point(below);
            let normal = right.cross(up).normalize_or(Vec3::Z);
            let across = normal.any_orthonormal_vector();
            Affine3A::from_mat3_translation(
                Mat3::from_cols(across, normal.cross(across), normal),
                point(at),
            )
        }));
    }
}

/// Where a point lies when the cloth hangs flat.
fn hanging(cape: &Cape, node: &Transform, at: usize) -> Vec3 {
    let across = (at % cape.columns) as f32 / (cape.columns - 1) as f32 - 0.5;
    let down = (at / cape.columns) as f32 / (cape.rows - 1) as f32;
    let local = (Vec2::new(across, -down) * cape.size).extend(0.0);
    node.translation + node.rotation * (node.scale * local)
}

/// Moves two points towards being `rest` apart; the first takes `share` of the correction.
fn pull(points: &mut [Vec3], [first, second]: [usize; 2], rest: f32, share: f32, stiffness: f32) {
    let apart = points[second] - points[first];
    let excess = (apart - apart.normalize_or_zero() * rest) * stiffness;
    points[first] += excess * share;
    points[second] -= excess * (1.0 - share);
}
