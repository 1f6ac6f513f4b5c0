//! Root motion: the movement in a clip, extracted from the pose so that it can move the character
//! instead.

use glam::{Affine3A, Quat, Vec3};

use super::{Clip, Pose, Skeleton};
use crate::math;
use crate::math::angle_delta;

const SAMPLES_PER_SECOND: f32 = 120.0;
const MAX_SAMPLES: usize = 4096;

/// A translation, and a rotation about the vertical axis in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RootMotion {
    pub offset: Vec3,
    pub yaw: f32,
}

/// How far a clip has moved its root joint since its first key, in model space with +Y up.
#[derive(Debug)]
pub struct RootMotionPath {
    joint: usize,
    /// Stands the model upright, unless it has +Y up already.
    tilt: Option<Quat>,
    duration: f32,
    samples: Vec<RootMotion>,
}

impl RootMotionPath {
    /// Vertical movement stays in the pose unless `include_vertical` is set, because where the root
    /// joint is the hips it is only a bob.
    pub fn bake(
        clip: &Clip,
        skeleton: &Skeleton,
        joint: usize,
        tilt: Option<Quat>,
        include_vertical: bool,
    ) -> Self {
        let segments = ((clip.duration * SAMPLES_PER_SECOND) as usize).clamp(1, MAX_SAMPLES);
        let mut pose = skeleton.rest().clone();
        let mut root_at = |segment: usize| {
            clip.sample(skeleton, clip.duration * segment as f32 / segments as f32, &mut pose);
            let matrix = parent_matrix(skeleton, &pose, joint, tilt) * pose.local(joint).matrix();
            (
                Vec3::from(matrix.translation) * Vec3::new(1.0, include_vertical.into(), 1.0),
                rotation_of(&matrix),
            )
        };
        let (start, start_rotation) = root_at(0);
        let mut yaw = 0.0;
        let samples = (0..=segments).map(|segment| {
            let (position, rotation) = root_at(segment);
            let relative = rotation * start_rotation.inverse();
            yaw += angle_delta(yaw, 2.0 * math::atan2(relative.y, relative.w));
            RootMotion { offset: position - Quat::from_rotation_y(yaw) * start, yaw }
        });
        Self { joint, tilt, duration: clip.duration, samples: samples.collect() }
    }

    pub fn joint(&self) -> usize {
        self.joint
    }

    /// The root motion between two clip times, in the character's local space at the first.
    pub fn between(&self, from: f32, to: f32) -> RootMotion {
        let (from, to) = (self.at(from), self.at(to));
        let offset = (to.offset - from.offset).rotate_y(-from.yaw);
        RootMotion { offset, yaw: to.yaw - from.yaw }
    }

    /// Removes the root motion up to `time` from a pose that was sampled at that time.
    pub fn remove_from(&self, skeleton: &Skeleton, time: f32, pose: &mut Pose) {
        let RootMotion { offset, yaw } = self.at(time);
        let motion = Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), offset);
        let parent = parent_matrix(skeleton, pose, self.joint, self.tilt);
        let undo = parent.inverse() * motion.inverse() * parent;
        if undo.is_finite() {
            pose.update_local(self.joint, |local| {
                local.translation = undo.transform_point3(local.translation);
                local.rotation = rotation_of(&undo) * local.rotation;
            });
        }
    }

    fn at(&self, time: f32) -> RootMotion {
        let segments = self.samples.len() - 1;
        let fraction =
            if self.duration > 0.0 { (time / self.duration).clamp(0.0, 1.0) } else { 0.0 };
        let position = fraction * segments as f32;
        let index = (position as usize).min(segments - 1);
        let (a, b, t) = (self.samples[index], self.samples[index + 1], position - index as f32);
        RootMotion { offset: a.offset.lerp(b.offset, t), yaw: a.yaw + (b.yaw - a.yaw) * t }
    }
}

fn rotation_of(matrix: &Affine3A) -> Quat {
    Quat::from_mat3a(&math::without_scale(matrix).matrix3).normalize()
}

fn parent_matrix(skeleton: &Skeleton, pose: &Pose, joint: usize, tilt: Option<Quat>) -> Affine3A {
    let matrix = skeleton
        .ancestors(joint)
        .fold(Affine3A::IDENTITY, |matrix, ancestor| pose.local(ancestor).matrix() * matrix);
    tilt.map_or(matrix, |tilt| Affine3A::from_quat(tilt) * matrix)
}
