//! Identifies the joints of a skeleton that form its trunk and limbs.

use glam::{Mat3, Quat, Vec3};

use super::{NameWords, by_name, by_shape};
use crate::anim::Skeleton;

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
        let words: Vec<NameWords> =
            skeleton.names().iter().map(|name| NameWords::of(name)).collect();
        let complete = |found, is_named| Self::from_extremities(skeleton, &words, found, is_named);
        let named = by_name::search(skeleton, &words).and_then(|found| complete(found, true));
        named
            .or_else(|| by_shape::search(skeleton, &words).find_map(|found| complete(found, false)))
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
        skeleton: &Skeleton,
        words: &[NameWords],
        Extremities { head, arms, legs }: Extremities,
        is_named: bool,
    ) -> Option<Self> {
        let position = |joint| skeleton.rest_position(joint);
        let midpoint = |limbs: [Limb; 2], part: usize| {
            (position(limbs[0][part]) + position(limbs[1][part])) / 2.0
        };
        let (shoulders, pelvis, ankles) = (midpoint(arms, 0), midpoint(legs, 0), midpoint(legs, 2));
        let up = nearest_axis(shoulders - pelvis);
        let left = nearest_axis((position(legs[0][0]) - position(legs[1][0])).reject_from(up));
        let (leg, height) = (pelvis - ankles, |joint| (position(joint) - ankles).dot(up));
        let has_length = |limb: &Limb| {
            limb.windows(2)
                .all(|bone| position(bone[0]).distance(position(bone[1])) > 0.05 * leg.length())
        };
        let is_upright = leg.dot(up) > 0.7 * leg.length()
            && left.dot(up) == 0.0
            && height(head) > leg.dot(up)
            && arms.iter().all(|arm| height(arm[2]) > 0.25 * leg.length())
            && arms.iter().chain(&legs).all(has_length);
        if !is_upright {
            return None;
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
        let toe = |[.., foot]: Limb| {
            let is_toe = |&joint: &usize| words[joint].has("toe toes ball");
            skeleton.subtree(foot).skip(1).find(is_toe)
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
