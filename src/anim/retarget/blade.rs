//! Keeps a retargeted blade out of the floor. The blade has the same length on every character, but
//! short limbs hold it lower.

use glam::{Affine3A, Quat, Vec3};

use super::{JointLink, NameWords, RestPose};
use crate::anim::{IkSolver, Pose};
use crate::math::FloatOps;

/// The length from the grip to the tip, as a fraction of the height of the source's head.
const LENGTH: f32 = 0.72;
/// The largest clearance that is kept under the tip, as a fraction of the blade's length.
const MAX_CLEARANCE: f32 = 0.1;

/// An assumed sword, which lies along +Z of the grip joint in the source's right hand.
pub(super) struct BladeCorrection {
    grip: usize,
    length: f32,
    /// From the target's wrist to the tip, along that joint's axes.
    tip: Vec3,
    /// The target's size relative to the source's. It is measured on the trunk, which varies less
    /// than the limbs, unless the legs give a larger ratio.
    scale: f32,
    source_floor: f32,
    target_floor: f32,
}

impl BladeCorrection {
    pub fn between(source: &RestPose, target: &RestPose, links: &[JointLink]) -> Option<Self> {
        let [source_hand, hand] = [source, target].map(|body| body.humanoid.arms[1][2]);
        let is_grip = |&joint: &usize| NameWords::of(&source.skeleton.names()[joint]).has("grip");
        let grip = source.skeleton.subtree(source_hand).find(is_grip)?;
        let [source_floor, target_floor] = [source, target].map(floor_height);
        let trunk = |body: &RestPose| {
            body.position(body.humanoid.head()).distance(body.position(body.humanoid.legs[0][0]))
        };
        let leg = |body: &RestPose| body.length(body.humanoid.legs[0]);
        let scale = (trunk(target) / trunk(source)).at_least(leg(target) / leg(source));
        let length = LENGTH * (source.position(source.humanoid.head()).y - source_floor);
        let wrist_to_tip =
            (tip_position(&source.rest[grip], length) - source.position(source_hand)) * scale;
        let align = links.iter().find(|link| link.joint == hand)?.align;
        let tip = target.rest[hand].inverse().transform_vector3(align.inverse() * wrist_to_tip);
        Some(Self { grip, length, tip, scale, source_floor, target_floor })
            .filter(|_| tip.is_finite())
    }

    /// Tilts the wrist up until the blade's tip is no lower than the source's, and returns that
    /// rotation.
    pub fn lift(&self, target: &RestPose, source_world: &[Affine3A], pose: &mut Pose) -> Quat {
        let clearance = (tip_position(&source_world[self.grip], self.length).y - self.source_floor)
            .at_most(MAX_CLEARANCE * self.length);
        let hand = target.humanoid.arms[1][2];
        let wrist = target.world_matrices(pose)[hand];
        let blade = wrist.transform_vector3(self.tip);
        let min_rise =
            (self.target_floor + clearance * self.scale - wrist.translation.y).at_most(0.0);
        let Some(direction) = blade.try_normalize().filter(|_| blade.y < min_rise) else {
            return Quat::IDENTITY;
        };
        let outwards = direction.with_y(0.0).normalize_or(Vec3::Z);
        let lifted =
            outwards * (blade.length_squared() - min_rise * min_rise).sqrt() + Vec3::Y * min_rise;
        let rotation = Quat::from_rotation_arc(direction, lifted.normalize_or(direction));
        IkSolver::new(target.skeleton, pose, target.upright_transform()).rotate(hand, rotation);
        rotation
    }
}

fn tip_position(grip: &Affine3A, length: f32) -> Vec3 {
    Vec3::from(grip.translation + grip.z_axis.normalize_or_zero() * length)
}

/// The height of the floor. Most models stand on their origin; in the others, the soles are taken
/// to be just under the ankles.
fn floor_height(body: &RestPose) -> f32 {
    let leg = body.humanoid.legs[0];
    let (ankle, length) = (body.position(leg[2]).y, body.length(leg));
    if (0.0..0.6 * length).contains(&ankle) { 0.0 } else { ankle - 0.1 * length }
}
