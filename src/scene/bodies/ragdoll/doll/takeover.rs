//! How a ragdoll takes over from a pose, with the body's velocity and the killing blow.

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::{Activity, Bone, Ragdoll};
use crate::anim::RigHierarchy;
use crate::scene::bodies::ragdoll::contacts::Sphere;
use crate::scene::bodies::ragdoll::limits::rotation_of;
use crate::scene::bodies::ragdoll::shape::{Figure, PartShape, Shape};
use crate::scene::bodies::ragdoll::skin::MIN_RADIUS;
use crate::scene::bodies::ragdoll::solver::{Joint, Pair, Part, Placement};
use crate::scene::bodies::{skeleton_of, time_step};
use crate::sim::{FighterRef, HitEvent, Posed};

/// The lightest part has this fraction of the mass of the heaviest, or the joints would stretch.
const MIN_MASS: f32 = 0.12;
/// The most metres a second that a part keeps from its clip, and that the body starts with.
const MAX_LIMB_SPEED: f32 = 2.5;
const MAX_SPEED: f32 = 25.0;
/// The metres a second that the lightest and the heaviest killing hit give the part that it strikes.
const BLOW_SPEED: [f32; 2] = [2.0, 5.0];

/// The hit that killed a fighter.
#[derive(Clone, Copy)]
pub struct Blow {
    /// From the fighter's feet to where it landed.
    offset: Vec3,
    velocity: Vec3,
}

impl Blow {
    pub fn of(fighter: &FighterRef, hit: &HitEvent) -> Self {
        let weight = (2.0 * hit.amount as f32 / fighter.vitals.full_health.max(1) as f32).min(1.0);
        let speed = BLOW_SPEED[0].lerp(BLOW_SPEED[1], weight) * f32::from(hit.is_direct);
        let velocity = hit.direction.normalize_or_zero() * speed / fighter.camera_scale().max(1.0);
        Self { offset: hit.point - fighter.body.now.position, velocity }
    }
}

impl Ragdoll {
    /// `poses` are those of the last tick and of this one.
    pub fn new(shape: &Shape, fighter: &FighterRef, poses: [Posed; 2], blow: Option<Blow>) -> Self {
        let (hierarchy, body) = (&fighter.moveset.rig.hierarchy, fighter.body);
        let [before, figure] = poses.each_ref().map(|it| Figure { hierarchy, pose: &it.world });
        let (origin, height) = (body.now.position, fighter.character.body.height.0);
        // Root motion and being carried move a fighter without giving it a velocity.
        let moved = body.position_at(1.0) - body.position_at(0.0);
        let (step, own) = (time_step(fighter), body.velocity + body.knockback);
        let velocity = if (moved / step).length() > own.length() { moved / step } else { own };
        let heaviest = shape.parts.iter().map(|part| measure(part, figure).1).fold(0.0, f32::max);

        let (mut parts, mut bones, mut spheres, mut axes) = (vec![], vec![], vec![], vec![]);
        for (index, part) in shape.parts.iter().enumerate() {
            let (centre, mass, spread) = measure(part, figure);
            let limb = (centre - measure(part, before).0 - moved) / step;
            let struck = blow.map_or(Vec3::ZERO, |blow| {
                let nearness = 1.0 - centre.distance(origin + blow.offset) / (height * 0.6);
                blow.velocity * nearness.clamp(0.15, 1.0)
            });
            let velocity =
                velocity.clamp_length_max(MAX_SPEED) + limb.clamp_length_max(MAX_LIMB_SPEED);
            let now = Placement { position: centre - origin, rotation: Quat::IDENTITY };
            let inverse_mass = 1.0 / (mass / heaviest).max(MIN_MASS);
            parts.push(Part {
                now,
                before: now,
                velocity: velocity + struck,
                spin: Vec3::ZERO,
                inverse_mass,
                inverse_inertia: inverse_mass / spread,
            });
            let (matrix, above) = (figure.joint(part.joint), shape.parts[part.parent].joint);
            bones.push(Bone {
                joint: part.joint,
                frame: rotation_of(matrix),
                pivot: Vec3::from(matrix.translation) - centre,
                is_loose: !skeleton_of(fighter).subtree(above).contains(&part.joint),
                last: Placement { position: now.position - velocity * step, ..now },
            });
            let safe = Vec3::Y * fighter.height() / 2.0;
            let mut add = |offset, radius| {
                spheres.push(Sphere {
                    part: index,
                    offset,
                    radius,
                    safe,
                    anchor: now.point(offset),
                })
            };
            for capsule in &part.capsules {
                let [a, b] = capsule.ends.map(|end| figure.position(end) - centre);
                let gaps = (a.distance(b) / capsule.radius / 1.2).round().min(8.0);
                (0..=gaps as u8)
                    .for_each(|at| add(a.lerp(b, f32::from(at) / gaps.max(1.0)), capsule.radius));
                axes.push((index, [a, b], capsule.radius));
            }
            for &point in &part.extremities {
                add(figure.position(point) - centre, MIN_RADIUS * height);
            }
        }
        let root =
            Affine3A::from_translation(-origin) * hierarchy.root(figure.pose, RigHierarchy::BODY);
        let [_, posed] = poses;
        Self {
            skeleton: skeleton_of(fighter).clone(),
            pose: posed.body,
            root: Affine3A::from_translation(-parts[shape.root].now.position) * root,
            joints: joints(shape, &parts, &bones),
            pairs: pairs(shape, &parts, &axes),
            clearance: parts[shape.root].now.position.y,
            bones,
            root_part: shape.root,
            parts,
            spheres,
            origin: [origin; 2],
            height,
            feet: origin,
            carrier: None,
            activity: Some(Activity::default()),
        }
    }
}

/// A part's centre, its mass, and the mean square distance of that mass from an axis through the centre.
fn measure(part: &PartShape, figure: Figure) -> (Vec3, f32, f32) {
    let pieces = part.capsules.iter().map(|capsule| {
        let ([a, b], radius) = (capsule.ends.map(|end| figure.position(end)), capsule.radius);
        let length = a.distance(b) + radius * 2.0;
        (a.midpoint(b), radius * radius * length, length * length / 12.0 + radius * radius / 4.0)
    });
    let mass: f32 = pieces.clone().map(|(_, mass, _)| mass).sum();
    let centre: Vec3 = pieces.clone().map(|(middle, own, _)| middle * own / mass).sum();
    let spread =
        pieces.map(|(middle, own, spread)| (spread + middle.distance_squared(centre)) * own);
    (centre, mass, spread.sum::<f32>() / mass)
}

/// Each limit is widened to hold the first pose, or the joint would snap.
fn joints(shape: &Shape, parts: &[Part], bones: &[Bone]) -> Vec<Joint> {
    let children = shape.parts.iter().enumerate().filter(|(index, _)| *index != shape.root);
    let joint = |(child, &PartShape { parent, limit, .. }): (usize, &PartShape)| {
        let pivot = bones[child].pivot;
        let joint = Joint {
            parts: [parent, child],
            anchors: [parts[child].now.position + pivot - parts[parent].now.position, pivot],
            frames: [bones[parent].frame * limit.rest, bones[child].frame * limit.axes],
            min: limit.min,
            max: limit.max,
        };
        let turn = joint.turn(parts);
        Joint { min: joint.min.min(turn), max: joint.max.max(turn), ..joint }
    };
    children.map(joint).collect()
}

/// Capsules that overlap in the first pose may go on overlapping that much.
fn pairs(shape: &Shape, parts: &[Part], axes: &[(usize, [Vec3; 2], f32)]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (index, &(a, first, radius)) in axes.iter().enumerate() {
        for &(b, second, other_radius) in &axes[..index] {
            if a != b && shape.parts[a].parent != b && shape.parts[b].parent != a {
                let pair = Pair { parts: [a, b], axes: [first, second], min_distance: 0.0 };
                let [from, to] = pair.nearest_points(parts);
                let min_distance = (radius + other_radius).min(from.distance(to)) * 0.9;
                pairs.push(Pair { min_distance, ..pair });
            }
        }
    }
    pairs
}
