//! Keeps a ragdoll out of the level. Its parts touch it with spheres.

use glam::Vec3;
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;
use smallvec::SmallVec;

use super::solver::Part;
use crate::math::Bounds;
use crate::physics::{CollisionWorld, Layers};

const FRICTION: f32 = 0.9;
/// Resistance to rolling, as the fraction of its radius by which a sphere is flattened.
const ROLLING_FRICTION: f32 = 0.3;
/// Metres from its anchor within which friction pulls a sphere back. Beyond that it has slipped.
const MAX_CREEP: f32 = 0.001;
/// Metres a second at which an overlap is undone, so that one that was there at the start flings nothing.
const ESCAPE_SPEED: f32 = 1.0;
/// Metres beyond a sphere's expected path within which triangles are considered.
const MARGIN: f32 = 0.03;
/// The most triangles that are considered for a part, and for one of its spheres.
const MAX_PART_TRIANGLES: usize = 128;
const MAX_SPHERE_TRIANGLES: usize = 4;

pub struct Sphere {
    pub part: usize,
    pub offset: Vec3,
    pub radius: f32,
    /// A recent position of its centre that is known to be outside the level.
    pub safe: Vec3,
    /// Where friction holds its centre. Measuring from the last substep would let it creep, as the
    /// joints tug at it.
    pub anchor: Vec3,
}

/// A sphere, and something that it may touch during this tick.
pub struct Contact {
    sphere: usize,
    surface: Surface,
}

enum Surface {
    Triangle(Triangle),
    /// The centre has passed through the level here, and must come back out the same way.
    Crossed {
        point: Vec3,
        normal: Vec3,
    },
}

/// `spheres` are in the order of their parts. Positions are relative to `origin`, which keeps them
/// precise in a large level.
pub fn find(
    level: &CollisionWorld,
    origin: Vec3,
    parts: &[Part],
    spheres: &mut [Sphere],
    seconds: f32,
) -> Vec<Contact> {
    let (mut contacts, mut triangles, mut index) = (Vec::new(), Vec::new(), 0);
    for spheres in spheres.chunk_by_mut(|a, b| a.part == b.part) {
        let part = &parts[spheres[0].part];
        let reach = |sphere: &Sphere| {
            let speed = part.velocity.length() + part.spin.length() * sphere.offset.length();
            sphere.radius + speed * seconds * 1.5 + MARGIN
        };
        let bounds =
            Bounds::from_points(spheres.iter().map(|it| origin + part.now.point(it.offset)));
        let bounds = bounds.expanded(Vec3::splat(spheres.iter().map(reach).fold(0.0, f32::max)));
        triangles.clear();
        if !level.is_clear(bounds) {
            let near = level.triangles_in(Layers::BODIES, bounds).take(MAX_PART_TRIANGLES);
            triangles
                .extend(near.map(|[a, b, c]| Triangle::new(a - origin, b - origin, c - origin)));
        }
        for sphere in spheres {
            let centre = part.now.point(sphere.offset);
            if let Some(surface) = sphere.crossing(level, origin, centre) {
                contacts.push(Contact { sphere: index, surface });
            } else {
                let gaps =
                    triangles.iter().map(|it| (it.distance_to_local_point(centre, true), it));
                let mut near: SmallVec<[_; 16]> =
                    gaps.filter(|(gap, _)| *gap < reach(sphere)).collect();
                near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                let near = near.into_iter().take(MAX_SPHERE_TRIANGLES);
                contacts.extend(
                    near.map(|(_, it)| Contact { sphere: index, surface: Surface::Triangle(*it) }),
                );
            }
            index += 1;
        }
    }
    contacts
}

impl Sphere {
    fn crossing(&mut self, level: &CollisionWorld, origin: Vec3, centre: Vec3) -> Option<Surface> {
        let (direction, distance) = (centre - self.safe).normalize_and_length();
        if distance < self.radius / 2.0 {
            return None;
        }
        let Some(hit) = level.cast_ray(Layers::BODIES, origin + self.safe, direction, distance)
        else {
            self.safe = centre;
            return None;
        };
        Some(Surface::Crossed { point: self.safe + direction * hit.distance, normal: hit.normal })
    }
}

impl Contact {
    /// Returns whether the sphere is touching.
    pub fn solve(&self, parts: &mut [Part], spheres: &mut [Sphere], seconds: f32) -> bool {
        let sphere = &mut spheres[self.sphere];
        let part = &mut parts[sphere.part];
        let centre = part.now.point(sphere.offset);
        let (normal, distance) = match &self.surface {
            Surface::Triangle(triangle) => {
                (centre - triangle.project_local_point(centre, true).point).normalize_and_length()
            }
            Surface::Crossed { point, normal } => (*normal, (centre - *point).dot(*normal)),
        };
        if distance >= sphere.radius || distance == 0.0 {
            return false;
        }
        let before = part.before.point(sphere.offset);
        let approach = (before - centre).dot(normal);
        let depth = (sphere.radius - distance).min(approach + ESCAPE_SPEED * seconds).max(0.0);
        let arm = centre - part.now.position;
        let load = depth / part.compliance(arm, normal);
        part.push(arm, normal * load);
        let resisted = load * ROLLING_FRICTION * sphere.radius * part.inverse_inertia;
        part.now.turn(-part.turned().clamp_length_max(resisted));

        sphere.anchor = before + (sphere.anchor - before).clamp_length_max(MAX_CREEP);
        let slid = (part.now.point(sphere.offset) - sphere.anchor).reject_from_normalized(normal);
        let (direction, length) = slid.normalize_and_length();
        let grip = (length / part.compliance(arm, direction)).min(load * FRICTION);
        part.push(arm, -direction * grip);
        true
    }
}
