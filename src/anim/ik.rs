//! Bends a finished pose: a leg to reach a point, and a joint to turn in the world.

use glam::{Affine3A, Quat, Vec3};

use super::{Pose, Skeleton};
use crate::math::{FloatOps, rigid};

/// A pose with its joints in the world, kept in step as it is bent.
pub struct Bender<'a> {
    skeleton: &'a Skeleton,
    pose: &'a mut Pose,
    root: Affine3A,
    world: Vec<Affine3A>,
}

impl<'a> Bender<'a> {
    pub fn new(skeleton: &'a Skeleton, pose: &'a mut Pose, root: Affine3A) -> Self {
        let mut world = Vec::new();
        skeleton.append_matrices(pose, &root, &mut world);
        Self { skeleton, pose, root, world }
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        self.world[joint].translation.into()
    }

    /// Turns a joint, and all that hangs from it, about itself.
    pub fn turn(&mut self, joint: usize, turn: Quat) {
        let above = |own: &Self, joint| {
            own.skeleton.parent(joint).map_or(own.root, |parent| own.world[parent])
        };
        let frame = Quat::from_affine3a(&rigid(&above(self, joint)));
        let turn = frame.inverse() * turn * frame;
        self.pose.change(joint, |local| local.rotation = (turn * local.rotation).normalize());
        for joint in self.skeleton.subtree(joint) {
            self.world[joint] = above(self, joint) * self.pose.local(joint).matrix();
        }
    }

    /// Brings a foot as near to `goal` as its leg allows. The knee keeps to its side, and the foot
    /// keeps its bearing.
    pub fn reach(&mut self, [hip, knee, foot]: [usize; 3], goal: Vec3) {
        let [top, middle, end] = [hip, knee, foot].map(|joint| self.position(joint));
        let (upper, lower) = (top.distance(middle), middle.distance(end));
        let Some(way) = (goal - top).try_normalize().filter(|_| upper.at_most(lower) > 1e-4) else {
            return;
        };
        let span = top.distance(goal).clamp((upper - lower).abs() + 1e-4, upper + lower);
        let along = (upper * upper - lower * lower + span * span) / (2.0 * span);
        let bend = (middle - top).reject_from((end - top).normalize_or(way));
        let outwards = bend.reject_from_normalized(way).normalize_or(way.any_orthonormal_vector());
        let wanted = way * along + outwards * (upper * upper - along * along).at_least(0.0).sqrt();
        let at_hip = Quat::from_rotation_arc((middle - top) / upper, wanted.normalize());
        self.turn(hip, at_hip);
        let shin = (way * span - wanted).normalize();
        let at_knee = Quat::from_rotation_arc(at_hip * (end - middle) / lower, shin);
        self.turn(knee, at_knee);
        self.turn(foot, (at_knee * at_hip).inverse());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::anim::Joint;
    use crate::math::Transform;

    #[test]
    fn a_foot_reaches_its_goal_with_its_knee_forward_and_its_sole_level() {
        let offsets =
            [Vec3::Y, Vec3::new(0.0, -0.5, 0.1), Vec3::new(0.0, -0.5, -0.1), Vec3::Z * 0.2];
        let joint = |(index, translation): (usize, Vec3)| Joint {
            name: String::new(),
            parent: index.checked_sub(1),
            rest: Transform { translation, ..Transform::IDENTITY },
            morph_weights: Vec::new(),
        };
        let skeleton = Skeleton::new(offsets.into_iter().enumerate().map(joint).collect());
        let root = Affine3A::from_scale_rotation_translation(
            Vec3::splat(2.0),
            Quat::from_rotation_y(1.0),
            Vec3::X,
        );
        let (mut pose, ahead) = (skeleton.rest().clone(), Quat::from_rotation_y(1.0) * Vec3::Z);
        let mut bender = Bender::new(&skeleton, &mut pose, root);
        bender.reach([0, 1, 2], Vec3::new(1.1, 0.7, 0.0));
        assert!(bender.position(2).abs_diff_eq(Vec3::new(1.1, 0.7, 0.0), 1e-4));
        assert!((bender.position(1) - Vec3::X).dot(ahead) > 0.5);
        assert!((bender.position(3) - bender.position(2)).abs_diff_eq(ahead * 0.4, 1e-4));
        bender.reach([0, 1, 2], Vec3::new(1.0, -5.0, 0.0));
        assert!((bender.position(2).y - (2.0 - 4.0 * 0.26_f32.sqrt())).abs() < 1e-3);
    }
}
