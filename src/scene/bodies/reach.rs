//! Bends the arm of a fighter that holds another, so that its hand meets a body of any size.

use glam::{Quat, Vec3};

use crate::anim::{HookRef, IkSolver, RigHierarchy};
use crate::sim::{FighterRef, Posed};

/// Seconds in which the arm takes up the gap, and gives it back after the release.
const EASE_TIME: f32 = 0.1;
/// A victim is held at most this fraction of the holder's height above where the clip has the hand.
/// A taller one is held lower on its body.
const MAX_RAISE: f32 = 0.14;
/// The arm is among this many joints above the hook.
const ARM_JOINTS: usize = 5;
/// Where the arm is too short, each of the two joints above it moves the shoulder by up to this
/// fraction of its distance from that.
const MAX_LEAN: f32 = 0.5;

#[derive(Default)]
pub struct Reach {
    /// The shoulder, the elbow and the wrist.
    arm: Option<[usize; 3]>,
    /// From the animated hand to the victim, in world space.
    gap: Vec3,
    weight: f32,
    /// How far the hand is moved, on the last tick and on this one.
    offsets: [Vec3; 2],
}

impl Reach {
    /// `hold` is the fighter's pose without the reach, and the point of its victim that it holds.
    pub fn tick(&mut self, fighter: &FighterRef, hold: Option<(&Posed, Vec3)>, step: f32) {
        let pairing = fighter.playing().and_then(|playing| playing.definition.pair);
        let hold = hold.zip(pairing);
        if let Some(((posed, point), pairing)) = hold {
            let hierarchy = &fighter.moveset.rig.hierarchy;
            let gap = point - hierarchy.hook_position(&posed.world, pairing.hook);
            self.gap = gap.with_y(gap.y.min(fighter.height() * MAX_RAISE));
            self.arm = find_arm(hierarchy, pairing.hook);
        }
        let change = if hold.is_some() { step } else { -step } / EASE_TIME;
        self.weight = (self.weight + change).clamp(0.0, 1.0);
        self.offsets = [self.offsets[1], self.gap * self.weight];
    }

    pub fn apply(&self, fighter: &FighterRef, alpha: f32, posed: &mut Posed) {
        let offset = self.offsets[0].lerp(self.offsets[1], alpha);
        let Some(arm) = self.arm.filter(|_| offset != Vec3::ZERO) else { return };
        let hierarchy = &fighter.moveset.rig.hierarchy;
        let root = hierarchy.root(&posed.world, RigHierarchy::BODY);
        let skeleton = hierarchy.skeleton(RigHierarchy::BODY);
        let mut solver = IkSolver::new(skeleton, &mut posed.body, root * *hierarchy.correction());
        let goal = solver.position(arm[2]) + offset;
        solver.solve_two_bone(arm, goal);
        for joint in skeleton.ancestors(arm[0]).take(2) {
            let lever = solver.position(arm[0]) - solver.position(joint);
            // Leaning cannot raise a shoulder, except by tipping the body sideways.
            let miss = goal - solver.position(arm[2]);
            let miss = miss.with_y(miss.y.min(0.0)).clamp_length_max(lever.length() * MAX_LEAN);
            if let Some((from, to)) = lever.try_normalize().zip((lever + miss).try_normalize()) {
                solver.rotate(joint, Quat::from_rotation_arc(from, to));
                solver.solve_two_bone(arm, goal);
            }
        }
        hierarchy.write_world_pose(&posed.body, &root, &mut posed.world);
    }
}

/// The two longest bones in a row above a hook, which passes over sockets and collarbones.
fn find_arm(hierarchy: &RigHierarchy, mut hook: HookRef) -> Option<[usize; 3]> {
    while let Some(hanger) = hierarchy.hanger(hook.piece) {
        hook = hanger.from;
    }
    let (skeleton, joint) = (hierarchy.skeleton(RigHierarchy::BODY), hook.hook.joint?);
    let chain: Vec<usize> =
        std::iter::once(joint).chain(skeleton.ancestors(joint)).take(ARM_JOINTS).collect();
    let length = |a, b| skeleton.rest_position(a).distance(skeleton.rest_position(b));
    let shorter =
        |[top, middle, end]: &[usize; 3]| length(*top, *middle).min(length(*middle, *end));
    let arms = chain.windows(3).map(|joints| [joints[2], joints[1], joints[0]]);
    arms.max_by(|a, b| shorter(a).total_cmp(&shorter(b)))
}
