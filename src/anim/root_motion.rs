//! The ground travel in a clip, taken out of the pose so that it can move the character instead.

use glam::{Affine3A, Quat, Vec3};

use super::{Clip, Pose, Skeleton};
use crate::math;
use crate::math::turn_between;

const SAMPLES_PER_SECOND: f32 = 120.0;
const MAX_SAMPLES: usize = 4096;

/// A move, and a turn about the vertical, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    pub offset: Vec3,
    pub yaw: f32,
}

/// Where a clip has carried its root joint, in the model's space, since its first key.
#[derive(Debug)]
pub struct RootPath {
    joint: usize,
    duration: f32,
    samples: Vec<Travel>,
}

impl RootPath {
    /// Height stays in the pose unless `lifts`: where the root is the hips, it is only a bob.
    pub fn bake(clip: &Clip, skeleton: &Skeleton, joint: usize, lifts: bool) -> Self {
        let segments = ((clip.duration * SAMPLES_PER_SECOND) as usize).clamp(1, MAX_SAMPLES);
        let mut pose = skeleton.rest().clone();
        let mut root_at = |segment: usize| {
            clip.sample(skeleton, clip.duration * segment as f32 / segments as f32, &mut pose);
            let matrix = parent_matrix(skeleton, &pose, joint) * pose.local(joint).matrix();
            (
                Vec3::from(matrix.translation) * Vec3::new(1.0, lifts.into(), 1.0),
                rotation_of(&matrix),
            )
        };
        let (start, start_rotation) = root_at(0);
        let mut yaw = 0.0;
        let samples = (0..=segments).map(|segment| {
            let (position, rotation) = root_at(segment);
            let turned = rotation * start_rotation.inverse();
            yaw += turn_between(yaw, 2.0 * math::atan2(turned.y, turned.w));
            Travel { offset: position - Quat::from_rotation_y(yaw) * start, yaw }
        });
        Self { joint, duration: clip.duration, samples: samples.collect() }
    }

    pub fn joint(&self) -> usize {
        self.joint
    }

    /// The travel between two clip times, as the character sees it at the first.
    pub fn between(&self, from: f32, to: f32) -> Travel {
        let (from, to) = (self.at(from), self.at(to));
        let offset = (to.offset - from.offset).rotate_y(-from.yaw);
        Travel { offset, yaw: to.yaw - from.yaw }
    }

    /// Takes the travel up to `time` out of a pose sampled at that time.
    pub fn remove_from(&self, skeleton: &Skeleton, time: f32, pose: &mut Pose) {
        let Travel { offset, yaw } = self.at(time);
        let travel = Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), offset);
        let parent = parent_matrix(skeleton, pose, self.joint);
        let undo = parent.inverse() * travel.inverse() * parent;
        if undo.is_finite() {
            pose.change(self.joint, |local| {
                local.translation = undo.transform_point3(local.translation);
                local.rotation = rotation_of(&undo) * local.rotation;
            });
        }
    }

    fn at(&self, time: f32) -> Travel {
        let segments = self.samples.len() - 1;
        let fraction =
            if self.duration > 0.0 { (time / self.duration).clamp(0.0, 1.0) } else { 0.0 };
        let place = fraction * segments as f32;
        let index = (place as usize).min(segments - 1);
        let (a, b, t) = (self.samples[index], self.samples[index + 1], place - index as f32);
        Travel { offset: a.offset.lerp(b.offset, t), yaw: a.yaw + (b.yaw - a.yaw) * t }
    }
}

fn rotation_of(matrix: &Affine3A) -> Quat {
    Quat::from_mat3a(&crate::math::rigid(matrix).matrix3).normalize()
}

fn parent_matrix(skeleton: &Skeleton, pose: &Pose, joint: usize) -> Affine3A {
    std::iter::successors(skeleton.parent(joint), |&above| skeleton.parent(above))
        .fold(Affine3A::IDENTITY, |below, above| pose.local(above).matrix() * below)
}
