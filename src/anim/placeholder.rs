//! Placeholder clips that rock a whole model, for characters that lack a clip of their own.

use glam::{Affine3A, Quat, Vec3};

use super::{Clip, Pose, Skeleton};
use crate::math;
use crate::math::{FloatOps, without_scale};

#[derive(Clone, Copy)]
struct Key {
    /// In seconds.
    time: f32,
    /// In metres.
    forward: f32,
    /// Pitch and roll are in degrees, about the feet.
    pitch: f32,
    roll: f32,
}

const REST: Key = Key { time: 0.0, forward: 0.0, pitch: 0.0, roll: 0.0 };

pub struct PlaceholderClip {
    pub name: &'static str,
    keys: &'static [Key],
}

impl PlaceholderClip {
    pub const LUNGE: Self = Self {
        name: "@lunge",
        keys: &[
            REST,
            Key { time: 0.25, forward: -0.2, pitch: -8.0, ..REST },
            Key { time: 0.4, forward: 0.5, pitch: 10.0, ..REST },
            Key { time: 0.8, ..REST },
        ],
    };
    /// The start and end of the lunge's forward thrust, in seconds.
    pub const LUNGE_SPAN: [f32; 2] = [0.34, 0.42];
    pub const FLINCH: Self = Self {
        name: "@flinch",
        keys: &[
            REST,
            Key { time: 0.08, forward: -0.12, pitch: -9.0, ..REST },
            Key { time: 0.35, ..REST },
        ],
    };
    pub const TOPPLE: Self = Self {
        name: "@topple",
        keys: &[
            REST,
            Key { time: 0.15, forward: -0.15, pitch: -8.0, ..REST },
            Key { time: 0.7, forward: -0.3, roll: 84.0, ..REST },
            Key { time: 0.9, forward: -0.3, roll: 80.0, ..REST },
        ],
    };
    pub const RECOIL: Self = Self {
        name: "@recoil",
        keys: &[
            REST,
            Key { time: 0.12, forward: -0.15, pitch: -14.0, ..REST },
            Key { time: 0.45, ..REST },
        ],
    };
    pub const ALL: [Self; 4] = [Self::LUNGE, Self::FLINCH, Self::TOPPLE, Self::RECOIL];

    pub fn duration(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.time)
    }

    /// The farthest that it moves forward, in metres.
    pub fn reach(&self) -> f32 {
        self.keys.iter().map(|key| key.forward).fold(0.0, f32::at_least)
    }

    /// Builds the clip. The model keeps `pose` throughout. `correction` converts the model to
    /// metres, facing +Z.
    pub fn clip(&self, skeleton: &Skeleton, pose: &Pose, correction: &Affine3A) -> Clip {
        Clip::from_poses(self.name.into(), skeleton, self.duration(), |time| {
            let Key { forward, pitch, roll, .. } = self.sample(time);
            let rotation = Quat::from_rotation_x(pitch.to_radians())
                * Quat::from_rotation_z(roll.to_radians());
            // Raise a body that has rolled on its side, so that it is not half in the ground.
            let offset = Vec3::new(0.0, 0.2 * math::sin(roll.to_radians()), forward);
            let rock = Affine3A::from_rotation_translation(rotation, offset);
            let rock = correction.inverse() * rock * *correction;
            let mut pose = pose.clone();
            for joint in (0..skeleton.len()).filter(|&joint| skeleton.parent(joint).is_none()) {
                pose.update_local(joint, |local| {
                    local.translation = rock.transform_point3(local.translation);
                    local.rotation = Quat::from_affine3a(&without_scale(&rock)) * local.rotation;
                });
            }
            pose
        })
    }

    fn sample(&self, time: f32) -> Key {
        let next = self.keys.partition_point(|key| key.time < time).clamp(1, self.keys.len() - 1);
        let (from, to) = (self.keys[next - 1], self.keys[next]);
        let fraction = ((time - from.time) / (to.time - from.time)).clamp(0.0, 1.0);
        let eased = fraction * fraction * (3.0 - 2.0 * fraction);
        let lerp = |from: f32, to: f32| from + (to - from) * eased;
        Key {
            time,
            forward: lerp(from.forward, to.forward),
            pitch: lerp(from.pitch, to.pitch),
            roll: lerp(from.roll, to.roll),
        }
    }
}
