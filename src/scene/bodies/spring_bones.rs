//! Spring bones. The tip of each is a weight, which a spring pulls towards its animated place.

use glam::{Quat, Vec3};

use super::skeleton_of;
use crate::anim::{IkSolver, RigHierarchy};
use crate::content::character::SpringBone;
use crate::math::without_scale;
use crate::physics::{CollisionWorld, Layers};
use crate::sim::{FighterRef, Posed, Sim};

/// How much of its damping acts against the air, so that a bone streams behind a runner.
const AIR_DRAG: f32 = 0.06;
/// The gap kept between a tip and the level, as a fraction of the bone's length.
const CLEARANCE: f32 = 0.15;

#[derive(Default)]
pub struct SpringBones {
    /// One for each of the rig's spring bones.
    tips: Vec<Tip>,
    /// Where the fighter stood on the last tick.
    position: Vec3,
}

#[derive(Clone, Copy)]
struct Tip {
    position: Vec3,
    velocity: Vec3,
    /// Where it was pulled towards.
    goal: Vec3,
    /// What is added to the joint's rotation in its parent's space, on the last tick and on this one.
    swing: [Quat; 2],
}

impl SpringBones {
    /// `posed` is the pose of this tick, and is left with the bones swung but its world out of date.
    pub fn tick(&mut self, sim: &Sim, fighter: &FighterRef, posed: &mut Posed, step: f32) {
        let (rig, body) = (&fighter.moveset.rig, fighter.body);
        let was_teleported = body.last.position.distance(self.position) > 0.01;
        self.position = body.now.position;
        if was_teleported || self.tips.len() != rig.springs.len() {
            self.tips.clear();
        }
        if rig.springs.is_empty() {
            return;
        }
        let root =
            rig.hierarchy.root(&posed.world, RigHierarchy::BODY) * *rig.hierarchy.correction();
        let mut solver = IkSolver::new(skeleton_of(fighter), &mut posed.body, root);
        let gravity = Vec3::NEG_Y * sim.content().rules.gravity.0;
        for (index, bone) in rig.springs.iter().enumerate() {
            let base = solver.position(bone.joint);
            let goal = solver.matrix(bone.joint).transform_point3(bone.tip);
            if index == self.tips.len() {
                let swing = [Quat::IDENTITY; 2];
                self.tips.push(Tip { position: goal, velocity: Vec3::ZERO, goal, swing });
            }
            let tip = &mut self.tips[index];
            let parent = Quat::from_affine3a(&without_scale(&solver.parent_matrix(bone.joint)));
            tip.swing[0] = tip.swing[1];
            if step > 0.0 {
                let turn = tip.advance(bone, [base, goal], gravity, sim.collision(), step);
                tip.swing[1] = (parent.inverse() * turn * parent).normalize();
            } else {
                // A hit may change the pose while time stands still, which must not fling the tip.
                tip.position += goal - std::mem::replace(&mut tip.goal, goal);
            }
            solver.rotate(bone.joint, parent * tip.swing[1] * parent.inverse());
        }
    }

    pub fn apply(&self, fighter: &FighterRef, alpha: f32, posed: &mut Posed) {
        for (bone, Tip { swing: [last, now], .. }) in
            fighter.moveset.rig.springs.iter().zip(&self.tips)
        {
            let swing = last.lerp(*now, alpha);
            posed.body.update_local(bone.joint, |local| local.rotation = swing * local.rotation);
        }
        if !self.tips.is_empty() {
            let hierarchy = &fighter.moveset.rig.hierarchy;
            let root = hierarchy.root(&posed.world, RigHierarchy::BODY);
            hierarchy.write_world_pose(&posed.body, &root, &mut posed.world);
        }
    }
}

impl Tip {
    /// Returns the turn, in the world, from the animated bone to the swung one.
    fn advance(
        &mut self,
        bone: &SpringBone,
        [base, goal]: [Vec3; 2],
        gravity: Vec3,
        level: &CollisionWorld,
        step: f32,
    ) -> Quat {
        let (last_goal, from) = (std::mem::replace(&mut self.goal, goal), self.position);
        let (animated, length) = (goal - base).normalize_and_length();
        if length < 1e-5 {
            (self.position, self.velocity) = (goal, Vec3::ZERO);
            return Quat::IDENTITY;
        }
        // The implicit Euler method, which is stable however stiff the spring is.
        let (stiffness, damping) = (bone.frequency.powi(2), 2.0 * bone.damping * bone.frequency);
        let carried = (goal - last_goal) / step * (1.0 - AIR_DRAG);
        let pull = (goal - from) * stiffness + carried * damping + gravity * bone.gravity;
        let velocity = (self.velocity + pull * step) / (1.0 + (damping + stiffness * step) * step);

        let wanted = (from + velocity * step - base).normalize_or(animated);
        let mut direction = animated.rotate_towards(wanted, bone.max_angle);
        let reach = length * (1.0 + CLEARANCE);
        if let Some(hit) = level.cast_ray(Layers::ATTACKS, base, direction, reach) {
            let rise = (direction * hit.distance).dot(hit.normal);
            let along = direction.reject_from_normalized(hit.normal).normalize_or_zero();
            let slid = along * (reach * reach - rise * rise).max(0.0).sqrt() + hit.normal * rise;
            direction = slid.normalize_or(direction);
        }
        self.position = base + direction * length;
        self.velocity = (self.position - from) / step;
        Quat::from_rotation_arc(animated, direction)
    }
}
