//! Finds limbs from the positions of the joints, for rigs whose names are no help. Y must be up.

use glam::Vec3;

use super::NameWords;
use super::humanoid::{Extremities, Limb};
use crate::anim::Skeleton;
use crate::math::FloatOps;

/// Makes one guess with the body's left-right axis along X, and one with it along Z.
pub(super) fn search(
    skeleton: &Skeleton,
    words: &[NameWords],
) -> impl Iterator<Item = Extremities> {
    [Vec3::X, Vec3::Z].into_iter().filter_map(|across| search_along(skeleton, words, across))
}

fn search_along(skeleton: &Skeleton, words: &[NameWords], across: Vec3) -> Option<Extremities> {
    let position = |joint| skeleton.rest_position(joint);
    let deep_joints =
        || (0..skeleton.len()).filter(|&joint| skeleton.ancestors(joint).nth(2).is_some());
    let bounds = crate::math::Bounds::from_points(deep_joints().map(position));
    let lateral_offset = |joint| (position(joint) - bounds.centre()).dot(across) / bounds.size().y;
    let crown =
        max_by(deep_joints().filter(|&joint| lateral_offset(joint).abs() < 0.1), |joint| {
            position(joint).y
        })?;
    let is_trunk = |joint: usize| skeleton.subtree(joint).contains(&crown);
    // The chain from the trunk out to a joint.
    let branch = |end: usize| {
        let chain = std::iter::once(end).chain(skeleton.ancestors(end));
        let mut chain: Vec<usize> = chain.take_while(|&joint| !is_trunk(joint)).collect();
        chain.reverse();
        chain
    };
    let limb = |end: usize| {
        let limbs: Vec<Limb> =
            branch(end).windows(3).map(|chain| [chain[0], chain[1], chain[2]]).collect();
        max_by(limbs.into_iter(), |[a, b, c]| {
            position(a).distance(position(b)).at_most(position(b).distance(position(c)))
        })
    };
    let side = |sign: f32| {
        let ends = || {
            deep_joints().filter(|&end| lateral_offset(end) * sign > 0.01 && branch(end).len() >= 3)
        };
        let foot = max_by(ends(), |joint| -position(joint).y)?;
        let leg = limb(foot)?;
        let is_high =
            |&end: &usize| position(branch(end)[0]).y > position(leg[0]).y + 0.1 * bounds.size().y;
        let length = |end| position(end).distance(position(branch(end)[0]));
        Some((limb(max_by(ends().filter(is_high), length)?)?, leg))
    };
    let mut sides = [side(1.0)?, side(-1.0)?];

    let (arm, [.., foot]) = sides[0];
    let forward_offset = |joint| (position(joint) - position(foot)).dot(across.cross(Vec3::Y));
    let toes = max_by(skeleton.subtree(foot), |joint| forward_offset(joint).abs())
        .map_or(0.0, forward_offset);
    if words[arm[0]].side().map_or(toes < -0.01 * bounds.size().y, |side| side == 1) {
        sides.swap(0, 1);
    }
    let mut neck: Vec<usize> = std::iter::once(crown).chain(skeleton.ancestors(crown)).collect();
    neck.retain(|&joint| !skeleton.subtree(joint).contains(&arm[0]));
    let head = *neck.iter().rev().nth(1).or(neck.first())?;
    Some(Extremities { head, arms: sides.map(|side| side.0), legs: sides.map(|side| side.1) })
}

fn max_by<T: Copy>(items: impl Iterator<Item = T>, key: impl Fn(T) -> f32) -> Option<T> {
    items.max_by(|&a, &b| key(a).total_cmp(&key(b)))
}
