//! Clips that rock a whole model, for characters that lack their own.

use glam::{Affine3A, Quat, Vec3};

use super::{Clip, Pose, Skeleton};
use crate::math;
use crate::math::{FloatOps, rigid};

/// Seconds; metres forward; and degrees of pitch and of roll about the feet.
type Key = [f32; 4];

const REST: Key = [0.0; 4];

pub struct StandIn {
    pub name: &'static str,
    keys: &'static [Key],
}

impl StandIn {
    pub const LUNGE: Self = Self {
        name: "@lunge",
        keys: &[REST, [0.25, -0.2, -8.0, 0.0], [0.4, 0.5, 10.0, 0.0], [0.8, 0.0, 0.0, 0.0]],
    };
    /// The seconds between which the lunge is on its way out.
    pub const LUNGE_SPAN: [f32; 2] = [0.34, 0.42];
    pub const FLINCH: Self =
        Self { name: "@flinch", keys: &[REST, [0.08, -0.12, -9.0, 0.0], [0.35, 0.0, 0.0, 0.0]] };
    pub const TOPPLE: Self = Self {
        name: "@topple",
        keys: &[REST, [0.15, -0.15, -8.0, 0.0], [0.7, -0.3, 0.0, 84.0], [0.9, -0.3, 0.0, 80.0]],
    };
    pub const ALL: [Self; 3] = [Self::LUNGE, Self::FLINCH, Self::TOPPLE];

    pub fn duration(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key[0])
    }

    /// The farthest that it goes forward.
    pub fn reach(&self) -> f32 {
        self.keys.iter().map(|key| key[1]).fold(0.0, f32::at_least)
    }

    /// The model keeps `pose` throughout. `correction` brings its file to metres and to facing +Z.
    pub fn clip(&self, skeleton: &Skeleton, pose: &Pose, correction: &Affine3A) -> Clip {
        Clip::bake(self.name.into(), skeleton, self.duration(), |time| {
            let [_, ahead, pitch, roll] = self.at(time);
            let turn = Quat::from_rotation_x(pitch.to_radians())
                * Quat::from_rotation_z(roll.to_radians());
            // On its side a body lies on the ground, not half in it.
            let shift = Vec3::new(0.0, 0.2 * math::sin(roll.to_radians()), ahead);
            let rock = Affine3A::from_rotation_translation(turn, shift);
            let rock = correction.inverse() * rock * *correction;
            let mut pose = pose.clone();
            for joint in (0..skeleton.len()).filter(|&joint| skeleton.parent(joint).is_none()) {
                pose.change(joint, |local| {
                    local.translation = rock.transform_point3(local.translation);
                    local.rotation = Quat::from_affine3a(&rigid(&rock)) * local.rotation;
                });
            }
            pose
        })
    }

    fn at(&self, time: f32) -> Key {
        let next = self.keys.partition_point(|key| key[0] < time).clamp(1, self.keys.len() - 1);
        let (from, to) = (self.keys[next - 1], self.keys[next]);
        let share = ((time - from[0]) / (to[0] - from[0])).clamp(0.0, 1.0);
        let eased = share * share * (3.0 - 2.0 * share);
        std::array::from_fn(|index| from[index] + (to[index] - from[index]) * eased)
    }
}
