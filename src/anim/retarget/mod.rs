//! Plays one humanoid's clips on another, across joint names, rest poses and proportions.
//!
//! Once the two rest poses are aligned, each target joint gets the same world-space rotation as its
//! source joint, so neither rig's joint axes matter. All the work is done with both bodies upright
//! and facing +Z.

mod blade;
mod by_name;
mod by_shape;
mod clues;
mod humanoid;
mod links;
mod names;
#[cfg(test)]
mod tests;

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

pub use humanoid::{Humanoid, Limb, nearest_axis};
pub use names::NameWords;

use super::{Clip, IkSolver, Pose, Skeleton};
use crate::math::{FloatOps, without_scale};
use blade::BladeCorrection;
use links::{Driver, JointLink};

/// A clip that starts more than this many leg lengths from its rig's hips was made elsewhere.
const MAX_START_OFFSET: f32 = 1.2;

/// A humanoid skeleton, with its bind pose in upright space.
struct RestPose<'a> {
    skeleton: &'a Skeleton,
    humanoid: Humanoid,
    rest: Vec<Affine3A>,
}

impl<'a> RestPose<'a> {
    fn of(skeleton: &'a Skeleton) -> Option<Self> {
        Some(Self::new(skeleton, Humanoid::find(skeleton)?))
    }

    fn new(skeleton: &'a Skeleton, humanoid: Humanoid) -> Self {
        let mut body = Self { skeleton, humanoid, rest: Vec::new() };
        body.rest = body.world_matrices(skeleton.bind_pose());
        body
    }

    fn upright_transform(&self) -> Affine3A {
        Affine3A::from_quat(self.humanoid.upright)
    }

    fn world_matrices(&self, pose: &Pose) -> Vec<Affine3A> {
        let mut world = Vec::new();
        self.skeleton.append_matrices(pose, &self.upright_transform(), &mut world);
        world
    }

    fn sample_world(&self, clip: &Clip, time: f32) -> Vec<Affine3A> {
        let mut pose = self.skeleton.rest().clone();
        clip.sample(self.skeleton, time, &mut pose);
        self.world_matrices(&pose)
    }

    /// A joint's world-space rotation relative to its rest pose.
    fn rotation_from_rest(&self, world: &[Affine3A], joint: usize) -> Quat {
        Quat::from_affine3a(&without_scale(&(world[joint] * self.rest[joint].inverse())))
            .normalize()
    }

    fn position(&self, joint: usize) -> Vec3 {
        self.rest[joint].translation.into()
    }

    /// Where a clip's first frame has the hips, seen from above.
    fn start_of(&self, clip: &Clip) -> Vec3 {
        Vec3::from(self.sample_world(clip, 0.0)[self.humanoid.hips()].translation).with_y(0.0)
    }

    /// The offset that brings a clip to the resting hips. A file may rest in one place, and be
    /// keyed around the origin or wherever it was captured.
    fn offset_to_rest(&self, clip: &Clip) -> Vec3 {
        let (start, rest) = (self.start_of(clip), self.position(self.humanoid.hips()).with_y(0.0));
        let limit = MAX_START_OFFSET * self.length(self.humanoid.legs[0]);
        let is_near = |anchor: &Vec3| anchor.distance(start) < limit;
        let nearer =
            if start.length() + 0.25 * limit < start.distance(rest) { Vec3::ZERO } else { rest };
        rest - Some(nearer).filter(is_near).unwrap_or(start)
    }

    fn direction(&self, from: usize, to: usize) -> Vec3 {
        (self.position(to) - self.position(from)).normalize_or(Vec3::Y)
    }

    fn length(&self, [top, middle, end]: Limb) -> f32 {
        self.position(top).distance(self.position(middle))
            + self.position(middle).distance(self.position(end))
    }
}

pub struct Retargeter<'a> {
    source: RestPose<'a>,
    target: RestPose<'a>,
    links: Vec<JointLink>,
    /// The source joint that carries root motion, unless the hips do.
    source_root: Option<usize>,
    blade: Option<BladeCorrection>,
    /// Whether the source's clips start where the target stands.
    starts_at_target: bool,
}

impl<'a> Retargeter<'a> {
    /// Returns `None` unless both are humanoids. `clips` must be all of the source's clips.
    pub fn new(source: &'a Skeleton, clips: &[Clip], target: &'a Skeleton) -> Option<Self> {
        let source = RestPose::of(source)?;
        let target = RestPose::new(target, Humanoid::find_in_any_posture(target)?);
        let (leg, hips) = (source.length(source.humanoid.legs[0]), target.humanoid.hips());
        let source_root = source.skeleton.parent(source.humanoid.hips()).filter(|&root| {
            let ends = clips.iter().map(|clip| source.sample_world(clip, clip.duration)[root]);
            ends.into_iter()
                .any(|end| source.position(root).distance(end.translation.into()) > 0.01 * leg)
        });
        let is_at_target = |clip| {
            source.start_of(clip).distance(target.position(hips).with_y(0.0))
                < MAX_START_OFFSET * leg
        };
        let starts_at_target = clips.is_empty() || clips.iter().any(is_at_target);
        let links = links::build(&source, &target);
        let blade = BladeCorrection::between(&source, &target, &links);
        Some(Self { links, source, target, source_root, blade, starts_at_target })
    }

    /// Whether the rigs are so alike that clips need no retargeting: they have the same bones, or
    /// the same axes and height. A difference in shoulder width does not matter.
    pub fn is_same_rig(&self) -> bool {
        let (source, target) = (&self.source, &self.target);
        let limb_joints =
            |body: &RestPose| [body.humanoid.arms, body.humanoid.legs].concat().concat();
        let pairs = || limb_joints(source).into_iter().zip(limb_joints(target));
        let locals = || {
            let poses = [source, target].map(|body| body.skeleton.bind_pose());
            pairs().map(move |(from, to)| (poses[0].local(from), poses[1].local(to)))
        };
        let [source_hips, target_hips] = [source, target].map(|body| body.humanoid.hips());
        let hips_apart = source.position(source_hips).distance(target.position(target_hips));
        let has_same_axes = hips_apart < 0.03 * source.length(source.humanoid.legs[0])
            && locals().all(|(from, to)| from.rotation.angle_between(to.rotation) < 0.05);
        // A file that holds only clips has no bind pose, and may rest in any frame of them.
        let [source_space, target_space] = [source, target].map(|body| {
            let parent = body.skeleton.parent(body.humanoid.hips());
            parent.map_or(Mat3A::IDENTITY, |parent| body.skeleton.rest_matrices()[parent].matrix3)
        });
        let has_same_bones = source_space
            .abs_diff_eq(target_space, 0.01 * target_space.x_axis.length())
            && locals().all(|(from, to)| {
                from.translation.distance(to.translation) <= 0.01 * to.translation.length()
            });
        self.starts_at_target
            && (has_same_axes || has_same_bones)
            && pairs()
                .all(|(from, to)| target.skeleton.find(&source.skeleton.names()[from]) == Some(to))
    }

    /// The factor by which root motion is scaled. Stride length is proportional to leg length.
    pub fn stride_scale(&self) -> f32 {
        let leg = |body: &RestPose| body.length(body.humanoid.legs[0]);
        leg(&self.target) / leg(&self.source)
    }

    pub fn source(&self) -> &Humanoid {
        &self.source.humanoid
    }

    pub fn target(&self) -> &Humanoid {
        &self.target.humanoid
    }

    /// Finds the target joint that is driven by a source joint, or by its nearest linked ancestor.
    /// Also returns the orientation that the source joint would have on the target at rest, in the
    /// target's model space.
    pub fn counterpart(&self, joint: usize) -> Option<(usize, Quat)> {
        let mut chain = std::iter::once(joint).chain(self.source.skeleton.ancestors(joint));
        let link = chain
            .find_map(|ancestor| self.links.iter().find(|link| link.driver.first == ancestor))?;
        let orientation = Quat::from_affine3a(&without_scale(&self.source.rest[joint]));
        Some((
            link.joint,
            self.target.humanoid.upright.inverse() * link.align.inverse() * orientation,
        ))
    }

    /// The joint that carries the root motion of retargeted clips, given the character's root
    /// joint. The hips sway and spin, so their parent is used in their place.
    pub fn root_motion_joint(&self, root: usize) -> usize {
        let parent = self.target.skeleton.parent(root);
        parent.filter(|_| root == self.target.humanoid.hips()).unwrap_or(root)
    }

    /// Retargets one of the source's clips, and puts its root motion on `motion_joint`.
    pub fn retarget_clip(&self, clip: &Clip, motion_joint: Option<usize>) -> Clip {
        let hips = self.source.humanoid.hips();
        let offset = Vec3A::from(self.source.offset_to_rest(clip));
        let sample = |time| {
            let mut world = self.source.sample_world(clip, time);
            world.iter_mut().for_each(|joint| joint.translation += offset);
            world
        };
        let start = sample(0.0)[hips].translation;
        let drift = sample(clip.duration)[hips].translation - start;
        let hips_travel =
            drift.with_y(0.0).length() > 0.5 * self.source.length(self.source.humanoid.legs[0]);
        Clip::from_poses(clip.name.clone(), self.target.skeleton, clip.duration, |time| {
            let source_world = sample(time);
            let mut root_motion = match self.source_root {
                Some(root) => {
                    without_scale(&(source_world[root] * self.source.rest[root].inverse()))
                }
                None if hips_travel => Affine3A::from_translation(
                    (source_world[hips].translation - start).with_y(0.0).into(),
                ),
                None => Affine3A::IDENTITY,
            };
            root_motion.translation *= self.stride_scale();
            let mut targets = vec![None; self.target.rest.len()];
            if let Some(motion_joint) = motion_joint {
                targets[motion_joint] = Some(root_motion * self.target.rest[motion_joint]);
            }
            for (link, (rotation, position)) in
                self.links.iter().zip(self.solve_links(&source_world))
            {
                let matrix3 = Mat3A::from_quat(rotation) * self.target.rest[link.joint].matrix3;
                targets[link.joint] = Some(Affine3A { matrix3, translation: position.into() });
            }
            let (skeleton, upright) = (self.target.skeleton, self.target.upright_transform());
            let mut pose = skeleton.pose_from_world(skeleton.bind_pose(), upright, &targets);
            let lift =
                self.blade.as_ref().map(|blade| blade.lift(&self.target, &source_world, &mut pose));
            self.join_hands(&source_world, lift.unwrap_or_default(), &mut pose);
            pose
        })
    }

    /// Each link's rotation from its rest pose, and its position.
    fn solve_links(&self, source_world: &[Affine3A]) -> Vec<(Quat, Vec3)> {
        let (source, target) = (&self.source, &self.target);
        let displacement = |joint: usize| {
            (Vec3::from(source_world[joint].translation) - source.position(joint))
                * self.stride_scale()
        };
        let mut solved: Vec<(Quat, Vec3)> = Vec::new();
        for &JointLink { joint, parent, driver: Driver { first, second, fraction }, align } in
            &self.links
        {
            let rotation = source
                .rotation_from_rest(source_world, first)
                .slerp(source.rotation_from_rest(source_world, second), fraction)
                * align;
            let position = parent.map_or(target.position(joint) + displacement(first), |parent| {
                let (rotation, position) = solved[parent];
                position
                    + rotation
                        * (target.position(joint) - target.position(self.links[parent].joint))
            });
            solved.push((rotation, position));
        }

        let height = |joint: usize| {
            let link = self.links.iter().position(|link| link.joint == joint);
            link.map_or(0.0, |link| solved[link].1.y)
        };
        let lowest = |body: &RestPose, rise: &dyn Fn(usize) -> f32| {
            let [left, right] = body.humanoid.legs.map(|[.., foot]| rise(foot));
            left.at_most(right)
        };
        // Raise or lower the body so that its lower foot is as far off the ground as the source's,
        // but keep a fallen trunk above the ground.
        let standing_lift = lowest(source, &|foot| displacement(foot).y)
            - lowest(target, &|foot| height(foot) - target.position(foot).y);
        let [left, right] = target.humanoid.arms.map(|[shoulder, ..]| target.position(shoulder));
        let floor =
            target.position(target.humanoid.toes[0].unwrap_or(target.humanoid.legs[0][2])).y;
        let trunk = [target.humanoid.hips(), target.humanoid.chest(), target.humanoid.head()];
        let lying_lifts = trunk.map(|joint| {
            (floor + 0.25 * left.distance(right)).at_most(target.position(joint).y) - height(joint)
        });
        let lift = lying_lifts.into_iter().fold(standing_lift, f32::at_least);
        solved
            .into_iter()
            .map(|(rotation, position)| (rotation, position + Vec3::Y * lift))
            .collect()
    }

    /// Keeps the hands together on a two-handed hilt, whatever the length of the arms. `lift` is
    /// the rotation that kept the blade out of the floor.
    fn join_hands(&self, source_world: &[Affine3A], lift: Quat, pose: &mut Pose) {
        let (source, target) = (&self.source, &self.target);
        let [left, right] =
            source.humanoid.arms.map(|[.., hand]| Vec3::from(source_world[hand].translation));
        let separation = lift * (left - right) / source.length(source.humanoid.arms[0]);
        let weight = ((0.7 - separation.length()) / 0.25).at_most(1.0);
        let [arm, [.., right_hand]] = target.humanoid.arms;
        if weight > 0.0 && target.skeleton.subtree(arm[1]).contains(&arm[2]) {
            let mut solver = IkSolver::new(target.skeleton, pose, target.upright_transform());
            let goal = solver.position(right_hand) + separation * target.length(arm);
            solver.solve_two_bone(arm, solver.position(arm[2]).lerp(goal, weight));
        }
    }
}
