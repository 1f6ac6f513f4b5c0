//! One ragdoll: how it takes over from a pose, moves, falls asleep and poses its fighter.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::contacts::{self, Sphere};
use super::limits::rotation_of;
use super::shape::{Figure, PartShape, Shape};
use super::skin::MIN_RADIUS;
use super::solver::{Joint, Pair, Part, Placement};
use crate::anim::{IkSolver, Pose, RigHierarchy, Skeleton};
use crate::physics::Layers;
use crate::physics::collision::MoverPart;
use crate::scene::bodies::{skeleton_of, time_step};
use crate::sim::{FighterRef, HitEvent, Posed, Sim};

const SUBSTEP_SECONDS: f32 = 1.0 / 600.0;
/// The lightest part has this fraction of the mass of the heaviest, or the joints would stretch.
const MIN_MASS: f32 = 0.12;
/// The most metres a second that a part keeps from its clip, and that the body starts with.
const MAX_LIMB_SPEED: f32 = 2.5;
const MAX_SPEED: f32 = 25.0;
/// The metres a second that the lightest and the heaviest killing hit give the part that it strikes.
const BLOW_SPEED: [f32; 2] = [2.0, 5.0];
/// The most metres a second at which two of its own parts are pushed out of each other.
const PARTING_SPEED: f32 = 2.0;
// These are exponential rates per second.
const JOINT_DAMPING: f32 = 40.0;
const AIR_DAMPING: f32 = 0.2;
/// It acts on horizontal speed beyond `FLIGHT_SPEED`, so that a thrown body slows as knockback does,
/// and lands near where the simulation puts it.
const FLIGHT_DAMPING: f32 = 3.5;
const FLIGHT_SPEED: f32 = 4.0;
/// It grows with drowsiness.
const DROWSY_DAMPING: f32 = 6.0;
/// A body on the ground grows drowsy while its parts average fewer metres a second than this.
const DROWSY_SPEED: f32 = 0.3;
/// It then sleeps after this many seconds. Over their second half its time slows to a stop.
const DROWSY_SECONDS: f32 = 1.6;
/// It grows drowsy after this many seconds anyway, as when it has fallen out of the level.
const MAX_AWAKE_SECONDS: f32 = 6.0;

/// The hit that killed a fighter.
#[derive(Clone, Copy)]
pub struct Blow {
    /// From the fighter's feet to where it landed.
    offset: Vec3,
    velocity: Vec3,
}

pub struct Ragdoll {
    skeleton: Arc<Skeleton>,
    /// The pose that it took over from, and that pose's root. Joints within a part stay as they were.
    pose: Pose,
    root: Affine3A,
    bones: Vec<Bone>,
    root_part: usize,
    parts: Vec<Part>,
    joints: Vec<Joint>,
    pairs: Vec<Pair>,
    spheres: Vec<Sphere>,
    /// What positions are relative to, on the last tick and on this one.
    origin: [Vec3; 2],
    height: f32,
    /// How far its root part is above the ground.
    clearance: f32,
    /// Where the simulation had the fighter on the last tick.
    feet: Vec3,
    /// The part of a mover that it lies on, and that part's transform.
    carrier: Option<(MoverPart, Affine3A)>,
    /// `None` while it sleeps.
    activity: Option<Activity>,
}

/// How one part poses its joint.
struct Bone {
    joint: usize,
    /// The joint's rotation at the start, and its offset from the part's centre.
    frame: Quat,
    pivot: Vec3,
    /// Whether the skeleton does not make it follow the part that it hangs from.
    is_loose: bool,
    /// The part on the last tick.
    last: Placement,
}

#[derive(Default)]
struct Activity {
    seconds: f32,
    /// From 0 to 1, at which it sleeps.
    drowsiness: f32,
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

    pub fn fits(&self, fighter: &FighterRef) -> bool {
        Arc::ptr_eq(&self.skeleton, skeleton_of(fighter))
    }

    pub fn is_awake(&self) -> bool {
        self.activity.is_some()
    }

    pub fn wake(&mut self) {
        self.activity = Some(Activity::default());
    }

    pub fn position(&self) -> Vec3 {
        self.origin[1] + self.parts[self.root_part].now.position
    }

    /// Goes along with a teleport of its fighter, and with the mover that it lies on. Returns whether
    /// the ground under it has changed.
    pub fn follow_ground(&mut self, sim: &Sim, fighter: &FighterRef) -> bool {
        let (body, level) = (fighter.body, sim.collision());
        let jump = body.last.position - std::mem::replace(&mut self.feet, body.now.position);
        self.origin = [self.origin[1] + jump; 2];
        let transform_of =
            |part| Some(level.movers().all().iter().find(|it| it.mover == Some(part))?.transform);
        let (before, mut has_changed) = (self.carrier.take(), jump.length() > 0.01);
        if let Some((part, was)) = before.filter(|_| !has_changed) {
            let change = transform_of(part).unwrap_or(was) * was.inverse();
            let carried = change.transform_point3(self.position()) - self.position();
            self.origin[1] +=
                if carried.is_finite() && carried.length() > 1e-4 { carried } else { Vec3::ZERO };
            has_changed = !change.matrix3.abs_diff_eq(glam::Mat3A::IDENTITY, 1e-4);
        }
        if self.is_awake() || !level.movers().all().is_empty() {
            let reach = self.height * 0.6;
            let under = level.cast_ray(Layers::BODIES, self.position(), Vec3::NEG_Y, reach);
            self.clearance = under.map_or(reach, |hit| hit.distance);
            self.carrier = under.and_then(|hit| Some((hit.mover?, transform_of(hit.mover?)?)));
        }
        has_changed || before.map(|(part, _)| part) != self.carrier.map(|(part, _)| part)
    }

    pub fn advance(&mut self, sim: &Sim, elapsed: f32) {
        self.bones.iter_mut().zip(&self.parts).for_each(|(bone, part)| bone.last = part.now);
        let Self { parts, joints, pairs, spheres, activity: Some(activity), .. } = self else {
            return;
        };
        if elapsed <= 0.0 {
            return;
        }
        let seconds = elapsed * (2.0 - 2.0 * activity.drowsiness).clamp(0.05, 1.0);
        for part in parts.iter_mut() {
            let level = part.velocity.with_y(0.0);
            let excess = level - level.clamp_length_max(FLIGHT_SPEED);
            part.velocity -= excess * (1.0 - (-FLIGHT_DAMPING * seconds).exp());
        }
        let contacts = contacts::find(sim.collision(), self.origin[1], parts, spheres, seconds);
        let near_pairs: Vec<&Pair> = pairs
            .iter()
            .filter(|pair| {
                let ([a, b], [first, second]) = (pair.nearest_points(parts), pair.parts);
                let closing = (parts[first].velocity - parts[second].velocity).length() * seconds;
                a.distance(b) < pair.min_distance + closing + self.height * 0.03
            })
            .collect();
        let gravity = Vec3::NEG_Y * sim.content().rules.gravity.0.min(200.0);
        let substeps = (seconds / SUBSTEP_SECONDS - 0.01).ceil().clamp(1.0, 60.0);
        let (step, mut is_touching) = (seconds / substeps, false);
        let settling = activity.drowsiness * DROWSY_DAMPING;
        let [kept, joints_kept] =
            [AIR_DAMPING + settling, JOINT_DAMPING].map(|rate| (-rate * step).exp());
        for _ in 0..substeps as u32 {
            parts.iter_mut().for_each(|part| part.integrate(gravity, step));
            near_pairs.iter().for_each(|pair| pair.solve(parts, PARTING_SPEED * step));
            joints.iter().for_each(|joint| joint.solve(parts));
            for contact in &contacts {
                is_touching |= contact.solve(parts, spheres, step);
            }
            parts.iter_mut().for_each(|part| part.finish(step, kept));
            joints.iter().for_each(|joint| joint.damp(parts, 1.0 - joints_kept));
        }

        let speed =
            parts.iter().map(|part| part.velocity.length()).sum::<f32>() / parts.len() as f32;
        activity.seconds += elapsed;
        let is_tiring = is_touching && speed < DROWSY_SPEED || activity.seconds > MAX_AWAKE_SECONDS;
        let change = elapsed / DROWSY_SECONDS * if is_tiring { 1.0 } else { -3.0 };
        activity.drowsiness = (activity.drowsiness + change).max(0.0);
        if activity.drowsiness >= 1.0 {
            parts.iter_mut().for_each(|part| (part.velocity, part.spin) = Default::default());
            self.activity = None;
        }
    }

    /// Replaces the joints of a pose. Parts only turn their joints, so no bone can stretch.
    pub fn apply(&self, fighter: &FighterRef, alpha: f32, posed: &mut Posed) {
        let (hierarchy, skeleton) = (&fighter.moveset.rig.hierarchy, &*self.skeleton);
        let origin = self.origin[0].lerp(self.origin[1], alpha);
        let placed = |part: usize| self.bones[part].last.lerp(&self.parts[part].now, alpha);
        // The rig's root stays upright on the ground under the body, where effects expect it.
        let Placement { position, rotation } = placed(self.root_part);
        let mut root = hierarchy.root(&posed.world, RigHierarchy::BODY);
        root.translation = (origin + position - Vec3::Y * self.clearance).into();
        let to_world = root * *hierarchy.correction();
        let carried = Affine3A::from_rotation_translation(rotation, origin + position) * self.root;
        let shift = to_world.inverse() * carried * *hierarchy.correction();
        for joint in 0..skeleton.len() {
            let mut local = self.pose.local(joint);
            if skeleton.parent(joint).is_none() {
                local.translation = shift.transform_point3(local.translation);
                local.rotation = rotation_of(&shift) * local.rotation;
            }
            posed.body.set_local(joint, local);
        }
        let mut solver = IkSolver::new(skeleton, &mut posed.body, to_world);
        for (index, bone) in self.bones.iter().enumerate().filter(|(it, _)| *it != self.root_part) {
            let (part, current) = (placed(index), rotation_of(&solver.matrix(bone.joint)));
            solver.rotate(bone.joint, part.rotation * bone.frame * current.inverse());
            if bone.is_loose {
                solver.move_to(bone.joint, origin + part.point(bone.pivot));
            }
        }
        hierarchy.write_world_pose(&posed.body, &root, &mut posed.world);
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
