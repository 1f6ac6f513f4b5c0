//! Which joints of a skeleton carry its meshes, and the pose in which those were skinned.

use glam::{Affine3A, Quat, Vec3};

use super::{Clip, Pose, Skeleton};
use crate::math::without_scale;

#[derive(Clone, Copy, Debug)]
pub struct JointMesh {
    /// The middle of the vertices that follow the joint, in its own space.
    pub centre: Vec3,
    pub is_skinned: bool,
}

/// It is empty for a skeleton that has no meshes.
#[derive(Debug, Default)]
pub struct Binding {
    meshes: Vec<Option<JointMesh>>,
    /// The bind pose and its matrices, unless it is the rest pose.
    pose: Option<(Pose, Vec<Affine3A>)>,
}

impl Binding {
    pub fn new(skeleton: &Skeleton, meshes: Vec<Option<JointMesh>>, pose: Option<Pose>) -> Self {
        let with_matrices = |pose: Pose| {
            let mut matrices = Vec::new();
            skeleton.append_matrices(&pose, &Affine3A::IDENTITY, &mut matrices);
            matrices.iter().all(Affine3A::is_finite).then_some((pose, matrices))
        };
        Self { meshes, pose: pose.and_then(with_matrices) }
    }
}

impl Skeleton {
    /// The vertices that follow a joint directly, if any do.
    pub fn mesh(&self, joint: usize) -> Option<JointMesh> {
        *self.binding.meshes.get(joint)?
    }

    /// The neutral pose, such as a T-pose. The rest pose may be any frame of any clip.
    pub fn bind_pose(&self) -> &Pose {
        self.binding.pose.as_ref().map_or(self.rest(), |(pose, _)| pose)
    }

    pub fn bind_matrices(&self) -> &[Affine3A] {
        self.binding.pose.as_ref().map_or(self.rest_matrices(), |(_, matrices)| matrices)
    }

    pub fn bind_position(&self, joint: usize) -> Vec3 {
        self.bind_matrices()[joint].translation.into()
    }

    /// Each joint's transform in the model's space, at a time in a clip.
    pub fn matrices_at(&self, clip: &Clip, time: f32) -> Vec<Affine3A> {
        let (mut pose, mut matrices) = (self.rest().clone(), Vec::new());
        clip.sample(self, time, &mut pose);
        self.append_matrices(&pose, &Affine3A::IDENTITY, &mut matrices);
        matrices
    }

    /// The pose that gives joints these transforms under `root`. Joints without one keep their
    /// local transforms from `base`, and all keep their scale.
    pub fn pose_from_world(
        &self,
        base: &Pose,
        root: Affine3A,
        targets: &[Option<Affine3A>],
    ) -> Pose {
        let (mut pose, mut world) = (base.clone(), Vec::new());
        for (joint, target) in targets.iter().enumerate() {
            let mut local = pose.local(joint);
            let parent: Affine3A = self.parent(joint).map_or(root, |parent| world[parent]);
            let desired = target.map(|target| parent.inverse() * target);
            let unscaled =
                desired.map(|desired| desired * Affine3A::from_scale(local.scale.recip()));
            if let Some(desired) = unscaled.filter(Affine3A::is_finite) {
                local.rotation = Quat::from_affine3a(&without_scale(&desired)).normalize();
                local.translation = desired.translation.into();
                pose.set_local(joint, local);
            }
            world.push(parent * local.matrix());
        }
        pose
    }
}
