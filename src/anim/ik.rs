//! Inverse kinematics on a blended pose: two-bone IK, and rotating a joint in world space.

use glam::{Affine3A, Quat, Vec3};

use super::{Pose, Skeleton};
use crate::math::{FloatOps, without_scale};

/// Edits a pose, and keeps its joints' world transforms up to date.
pub struct IkSolver<'a> {
    skeleton: &'a Skeleton,
    pose: &'a mut Pose,
    root: Affine3A,
    world: Vec<Affine3A>,
}

impl<'a> IkSolver<'a> {
    pub fn new(skeleton: &'a Skeleton, pose: &'a mut Pose, root: Affine3A) -> Self {
        let mut world = Vec::new();
        skeleton.append_matrices(pose, &root, &mut world);
        Self { skeleton, pose, root, world }
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        self.world[joint].translation.into()
    }

    pub fn matrix(&self, joint: usize) -> Affine3A {
        self.world[joint]
    }

    /// The transform of the space that a joint's local transform is in.
    pub fn parent_matrix(&self, joint: usize) -> Affine3A {
        self.skeleton.parent(joint).map_or(self.root, |parent| self.world[parent])
    }

    /// Applies a world-space rotation to a joint about its own position. Its descendants follow.
    pub fn rotate(&mut self, joint: usize, rotation: Quat) {
        let parent_rotation = Quat::from_affine3a(&without_scale(&self.parent_matrix(joint)));
        let rotation = parent_rotation.inverse() * rotation * parent_rotation;
        self.pose
            .update_local(joint, |local| local.rotation = (rotation * local.rotation).normalize());
        self.update_subtree(joint);
    }

    /// Moves a joint to a point in the world. Its descendants follow.
    pub fn move_to(&mut self, joint: usize, point: Vec3) {
        let translation = self.parent_matrix(joint).inverse().transform_point3(point);
        if translation.is_finite() {
            self.pose.update_local(joint, |local| local.translation = translation);
            self.update_subtree(joint);
        }
    }

    fn update_subtree(&mut self, joint: usize) {
        for joint in self.skeleton.subtree(joint) {
            self.world[joint] = self.parent_matrix(joint) * self.pose.local(joint).matrix();
        }
    }

    /// Moves the end of a limb as near to `goal` as the limb's length allows. The knee keeps its
    /// bend direction, and the foot keeps its world orientation.
    pub fn solve_two_bone(&mut self, [hip, knee, foot]: [usize; 3], goal: Vec3) {
        let [top, middle, end] = [hip, knee, foot].map(|joint| self.position(joint));
        let (upper, lower) = (top.distance(middle), middle.distance(end));
        let Some(to_goal) = (goal - top).try_normalize().filter(|_| upper.at_most(lower) > 1e-4)
        else {
            return;
        };
        let distance = top.distance(goal).clamp((upper - lower).abs() + 1e-4, upper + lower);
        let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
        let bend = (middle - top).reject_from((end - top).normalize_or(to_goal));
        let bend_direction =
            bend.reject_from_normalized(to_goal).normalize_or(to_goal.any_orthonormal_vector());
        let thigh =
            to_goal * along + bend_direction * (upper * upper - along * along).at_least(0.0).sqrt();
        let hip_rotation = Quat::from_rotation_arc((middle - top) / upper, thigh.normalize());
        self.rotate(hip, hip_rotation);
        let shin = (to_goal * distance - thigh).normalize();
        let knee_rotation = Quat::from_rotation_arc(hip_rotation * (end - middle) / lower, shin);
        self.rotate(knee, knee_rotation);
        self.rotate(foot, (knee_rotation * hip_rotation).inverse());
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
        let mut solver = IkSolver::new(&skeleton, &mut pose, root);
        solver.solve_two_bone([0, 1, 2], Vec3::new(1.1, 0.7, 0.0));
        assert!(solver.position(2).abs_diff_eq(Vec3::new(1.1, 0.7, 0.0), 1e-4));
        assert!((solver.position(1) - Vec3::X).dot(ahead) > 0.5);
        assert!((solver.position(3) - solver.position(2)).abs_diff_eq(ahead * 0.4, 1e-4));
        solver.solve_two_bone([0, 1, 2], Vec3::new(1.0, -5.0, 0.0));
        assert!((solver.position(2).y - (2.0 - 4.0 * 0.26_f32.sqrt())).abs() < 1e-3);
    }
}
