//! Which joints of a skeleton are its trunk and limbs.

use glam::{Mat3, Quat, Vec3};

use super::{Words, by_name, by_shape};
use crate::anim::Skeleton;

/// Upper arm, forearm and hand; or thigh, shin and foot.
pub type Limb = [usize; 3];

/// What a search finds. Left comes before right.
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
    /// Turns the file's space so that the body stands along +Y and faces +Z.
    pub upright: Quat,
    /// Whether names told its limbs, or only their shape.
    pub is_named: bool,
}

impl Humanoid {
    pub fn find(skeleton: &Skeleton) -> Option<Self> {
        let words: Vec<Words> = skeleton.names().iter().map(|name| Words::of(name)).collect();
        let whole = |found, is_named| Self::around(skeleton, &words, found, is_named);
        let named = by_name::search(skeleton, &words).and_then(|found| whole(found, true));
        named.or_else(|| by_shape::search(skeleton, &words).find_map(|found| whole(found, false)))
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

    fn around(
        skeleton: &Skeleton,
        words: &[Words],
        Extremities { head, arms, legs }: Extremities,
        is_named: bool,
    ) -> Option<Self> {
        let at = |joint| skeleton.rest_position(joint);
        let middle =
            |limbs: [Limb; 2], part: usize| (at(limbs[0][part]) + at(limbs[1][part])) / 2.0;
        let (shoulders, pelvis, ankles) = (middle(arms, 0), middle(legs, 0), middle(legs, 2));
        let up = nearest_axis(shoulders - pelvis);
        let left = nearest_axis((at(legs[0][0]) - at(legs[1][0])).reject_from(up));
        let (leg, height) = (pelvis - ankles, |joint| (at(joint) - ankles).dot(up));
        let has_length = |limb: &Limb| {
            limb.windows(2).all(|bone| at(bone[0]).distance(at(bone[1])) > 0.05 * leg.length())
        };
        let stands = leg.dot(up) > 0.7 * leg.length()
            && left.dot(up) == 0.0
            && height(head) > leg.dot(up)
            && arms.iter().all(|arm| height(arm[2]) > 0.25 * leg.length())
            && arms.iter().chain(&legs).all(has_length);
        if !stands {
            return None;
        }

        let mut trunk: Vec<usize> = skeleton.ancestors(head).collect();
        trunk.reverse();
        let holds = |joint: usize, limbs: [Limb; 2]| {
            limbs.iter().all(|limb| skeleton.subtree(joint).contains(&limb[0]))
        };
        // Rigs exported without their controls hang each limb from the root.
        let is_off_the_ground = |joint: usize| height(joint) > 0.4 * leg.dot(up);
        let hips = trunk.iter().rposition(|&joint| holds(joint, legs) && is_off_the_ground(joint));
        let hips = hips.or_else(|| trunk.iter().position(|&joint| is_off_the_ground(joint)))?;
        let mut spine = trunk.split_off(hips);
        let is_back = |joint: usize| !words[joint].has("neck");
        let chest = spine.iter().rposition(|&joint| holds(joint, arms) && is_back(joint));
        let below_arms = |&joint: &usize| (at(joint) - shoulders).dot(up) < 0.0;
        let mut neck = spine.split_off(chest.or(spine.iter().rposition(below_arms))? + 1);
        neck.push(head);

        let collar = |[arm, ..]: Limb| {
            skeleton.parent(arm).filter(|&above| !skeleton.subtree(above).contains(&head))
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
