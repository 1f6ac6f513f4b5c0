//! One ragdoll: how it moves, falls asleep and poses its fighter.

mod takeover;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

pub use self::takeover::Blow;
use super::contacts::{self, Sphere};
use super::limits::rotation_of;
use super::solver::{Joint, Pair, Part, Placement};
use crate::anim::{IkSolver, Pose, RigHierarchy, Skeleton};
use crate::physics::Layers;
use crate::physics::collision::MoverPart;
use crate::scene::bodies::skeleton_of;
use crate::sim::{FighterRef, Posed, Sim};

const SUBSTEP_SECONDS: f32 = 1.0 / 600.0;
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

impl Ragdoll {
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
