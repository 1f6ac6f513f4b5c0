//! Keeps a blade out of the floor. It is as long in any hand, but short limbs hold it lower.

use glam::{Affine3A, Quat, Vec3};

use super::{Body, Link, Words};
use crate::anim::{Bender, Pose};
use crate::math::FloatOps;

/// From the grip to the tip, as a share of the height of the source's head.
const LENGTH: f32 = 0.72;
/// The most room that is kept under the tip, as a share of that length.
const CLEARANCE: f32 = 0.1;

/// A sword along +Z of the grip in the source's right hand.
pub(super) struct Blade {
    grip: usize,
    length: f32,
    /// From the target's wrist to the tip, along that joint's axes.
    tip: Vec3,
    /// The target's units for each of the source's. Trunks differ less than limbs do.
    size: f32,
    /// The heights of the source's floor and the target's.
    floors: [f32; 2],
}

impl Blade {
    pub fn between(source: &Body, target: &Body, links: &[Link]) -> Option<Self> {
        let [leader, hand] = [source, target].map(|body| body.parts.arms[1][2]);
        let is_grip = |&joint: &usize| Words::of(&source.skeleton.names()[joint]).has("grip");
        let grip = source.skeleton.subtree(leader).find(is_grip)?;
        let floors = [source, target].map(floor);
        let trunk =
            |body: &Body| body.at(body.parts.head()).distance(body.at(body.parts.legs[0][0]));
        let leg = |body: &Body| body.length(body.parts.legs[0]);
        let size = (trunk(target) / trunk(source)).at_least(leg(target) / leg(source));
        let length = LENGTH * (source.at(source.parts.head()).y - floors[0]);
        let reach = (tip(&source.rest[grip], length) - source.at(leader)) * size;
        let align = links.iter().find(|link| link.joint == hand)?.align;
        let tip = target.rest[hand].inverse().transform_vector3(align.inverse() * reach);
        Some(Self { grip, length, tip, size, floors }).filter(|_| tip.is_finite())
    }

    /// Tips the wrist up until the blade is no deeper than its leader's, and returns that turn.
    pub fn lift(&self, target: &Body, led: &[Affine3A], pose: &mut Pose) -> Quat {
        let room =
            (tip(&led[self.grip], self.length).y - self.floors[0]).at_most(CLEARANCE * self.length);
        let hand = target.parts.arms[1][2];
        let wrist = target.posed(pose)[hand];
        let blade = wrist.transform_vector3(self.tip);
        let rise = (self.floors[1] + room * self.size - wrist.translation.y).at_most(0.0);
        let Some(way) = blade.try_normalize().filter(|_| blade.y < rise) else {
            return Quat::IDENTITY;
        };
        let outwards = way.with_y(0.0).normalize_or(Vec3::Z);
        let lifted = outwards * (blade.length_squared() - rise * rise).sqrt() + Vec3::Y * rise;
        let turn = Quat::from_rotation_arc(way, lifted.normalize_or(way));
        Bender::new(target.skeleton, pose, target.space()).turn(hand, turn);
        turn
    }
}

fn tip(grip: &Affine3A, length: f32) -> Vec3 {
    Vec3::from(grip.translation + grip.z_axis.normalize_or_zero() * length)
}

/// Most files stand on their origin. In any other the soles are just under the ankles.
fn floor(body: &Body) -> f32 {
    let leg = body.parts.legs[0];
    let (ankle, length) = (body.at(leg[2]).y, body.length(leg));
    if (0.0..0.6 * length).contains(&ankle) { 0.0 } else { ankle - 0.1 * length }
}
