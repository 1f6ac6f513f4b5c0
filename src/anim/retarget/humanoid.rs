//! Identifies the joints of a skeleton that form its trunk and limbs.

use glam::{Mat3, Quat, Vec3};

use super::clues::RigClues;
use super::{by_name, by_shape};
use crate::anim::Skeleton;
use crate::math::FloatOps;

/// The cosine of the most that a trunk may lean, and of the most if a long tail balances it.
const MAX_LEAN: f32 = 0.64;
const MAX_LEAN_WITH_TAIL: f32 = 0.9;

/// Upper arm, forearm and hand; or thigh, shin and foot.
pub type Limb = [usize; 3];

/// The joints that a search by name or by shape finds. Left comes before right.
pub(super) struct Extremities {
    pub head: usize,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
}

/// An upright body with two arms and two legs. Left comes before right.
#[derive(Clone, Debug, PartialEq)]
pub struct Humanoid {
    /// From the hips to the chest.
    pub spine: Vec<usize>,
    /// From above the chest to the head.
    pub neck: Vec<usize>,
    pub collars: [Option<usize>; 2],
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    pub toes: [Option<usize>; 2],
    /// Rotates model space so that the body stands along +Y and faces +Z.
    pub upright: Quat,
    /// Whether its limbs were found by name rather than by shape.
    pub is_named: bool,
}

impl Humanoid {
    pub fn find(skeleton: &Skeleton) -> Option<Self> {
        let clues = RigClues::of(skeleton);
        let is_upright = |humanoid: &Self| humanoid.has_human_posture(&clues);
        Self::named(&clues).filter(is_upright).or_else(|| Self::shaped(&clues).find(is_upright))
    }

    /// Like [`Self::find`], but it also accepts a body that stoops or has its hands on the ground.
    pub fn find_in_any_posture(skeleton: &Skeleton) -> Option<Self> {
        Self::find(skeleton).or_else(|| Self::named(&RigClues::of(skeleton)))
    }

    fn named(clues: &RigClues) -> Option<Self> {
        Self::from_extremities(clues, by_name::search(clues)?, true)
    }

    fn shaped(clues: &RigClues) -> impl Iterator<Item = Self> {
        by_shape::search(clues).filter_map(|found| Self::from_extremities(clues, found, false))
    }

    /// The cosine of the trunk's lean, and the height of the lower hand as a fraction of the legs'
    /// length. `position` gives each joint's, in the model's space.
    pub fn posture(&self, position: impl Fn(usize) -> Vec3) -> (f32, f32) {
        let position = |joint| self.upright * position(joint);
        let midpoint = |limbs: [Limb; 2], part: usize| {
            position(limbs[0][part]).midpoint(position(limbs[1][part]))
        };
        let (pelvis, ankles) = (midpoint(self.legs, 0), midpoint(self.legs, 2));
        let [left, right] = self.arms.map(|[.., hand]| position(hand).y - ankles.y);
        let lean = (midpoint(self.arms, 0) - pelvis).normalize_or_zero().y;
        (lean, left.at_most(right) / pelvis.distance(ankles))
    }

    /// It is false for a quadruped, a centaur, and a bird or a dinosaur whose trunk is level.
    fn has_human_posture(&self, clues: &RigClues) -> bool {
        let (lean, hands) = self.posture(|joint| clues.position(joint));
        let [left, right] = self.legs.map(|[.., foot]| clues.position(foot));
        let position = |joint| self.upright * (clues.position(joint) - left.midpoint(right));
        let (pelvis, head) = (position(self.legs[0][0]), position(self.head()));
        let length = pelvis.y.at_least(0.4 * head.y);
        let fleshed = || {
            let joints = clues.body_joints().filter(|&joint| clues.skeleton.mesh(joint).is_some());
            joints.filter(|&joint| clues.skeleton.ancestors(joint).nth(2).is_some()).map(position)
        };
        let has_long_tail = fleshed().any(|joint| pelvis.z - joint.z > 0.8 * length);
        let has_other_foot = |side: f32| {
            fleshed().any(|joint| {
                joint.y < 0.15 * length
                    && joint.x * side > 0.05 * length
                    && joint.z.abs() > 0.8 * length
            })
        };
        lean > if has_long_tail { MAX_LEAN_WITH_TAIL } else { MAX_LEAN }
            && hands > 0.25
            && head.y > pelvis.y
            && !(has_other_foot(1.0) && has_other_foot(-1.0))
    }

    pub fn hips(&self) -> usize {
        self.spine[0]
    }

    pub fn chest(&self) -> usize {
        self.spine[self.spine.len() - 1]
    }

    pub fn head(&self) -> usize {
        self.neck[self.neck.len() - 1]
    }

    fn from_extremities(
        clues: &RigClues,
        Extremities { head, mut arms, mut legs }: Extremities,
        is_named: bool,
    ) -> Option<Self> {
        let RigClues { skeleton, words, .. } = clues;
        let position = |joint| clues.position(joint);
        let midpoint = |limbs: [Limb; 2], part: usize| {
            (position(limbs[0][part]) + position(limbs[1][part])) / 2.0
        };
        let (shoulders, pelvis, ankles) = (midpoint(arms, 0), midpoint(legs, 0), midpoint(legs, 2));
        let (leg, up) = (pelvis - ankles, nearest_axis(pelvis - ankles));
        let mut left = nearest_axis((position(legs[0][0]) - position(legs[1][0])).reject_from(up));
        let height = |joint| (position(joint) - ankles).dot(up);
        let has_length = |limb: &Limb| {
            limb.windows(2)
                .all(|bone| position(bone[0]).distance(position(bone[1])) > 0.05 * leg.length())
        };
        let stands = leg.dot(up) > 0.7 * leg.length() && left.dot(up) == 0.0;
        if !stands || !arms.iter().chain(&legs).all(has_length) {
            return None;
        }
        let toe = |[.., foot]: Limb| {
            let is_toe =
                |&joint: &usize| words[joint].has("toe toes ball") && !words[joint].is_helper();
            skeleton.subtree(foot).skip(1).find(is_toe)
        };
        // A rig that was mirrored has its names on the wrong sides, and only its toes show it.
        let points_back = |limb: Limb| {
            let toes = toe(limb).map_or(Vec3::ZERO, |toe| position(toe) - position(limb[2]));
            toes.dot(left.cross(up)) < -0.05 * leg.length()
        };
        if legs.into_iter().all(points_back) {
            arms.reverse();
            legs.reverse();
            left = -left;
        }

        let mut trunk: Vec<usize> = skeleton.ancestors(head).collect();
        trunk.reverse();
        let is_ancestor_of = |joint: usize, limbs: [Limb; 2]| {
            limbs.iter().all(|limb| skeleton.subtree(joint).contains(&limb[0]))
        };
        // In a rig exported without its controls, each limb is a child of the root.
        let is_off_the_ground = |joint: usize| height(joint) > 0.4 * leg.dot(up);
        let hips = trunk
            .iter()
            .rposition(|&joint| is_ancestor_of(joint, legs) && is_off_the_ground(joint));
        let hips = hips.or_else(|| trunk.iter().position(|&joint| is_off_the_ground(joint)))?;
        let mut spine = trunk.split_off(hips);
        let is_spine = |joint: usize| !words[joint].has("neck");
        let chest = spine.iter().rposition(|&joint| is_ancestor_of(joint, arms) && is_spine(joint));
        let below_arms = |&joint: &usize| (position(joint) - shoulders).dot(up) < 0.0;
        let mut neck = spine.split_off(chest.or(spine.iter().rposition(below_arms))? + 1);
        neck.push(head);

        let collar = |[arm, ..]: Limb| {
            skeleton.parent(arm).filter(|&parent| !skeleton.subtree(parent).contains(&head))
        };
        Some(Self {
            spine,
            neck,
            collars: arms.map(collar),
            arms,
            legs,
            toes: legs.map(toe),
            upright: Quat::from_mat3(&Mat3::from_cols(left, up, left.cross(up))).inverse(),
            is_named,
        })
    }
}

/// The signed axis that is most nearly along `direction`.
pub fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = direction.abs().max_position();
    Vec3::AXES[axis] * direction[axis].signum()
}
