//! Finds limbs from where the joints lie, for rigs whose names say nothing. Y must be up.

use glam::Vec3;

use super::Words;
use super::humanoid::{Extremities, Limb};
use crate::anim::Skeleton;
use crate::math::FloatOps;

/// One guess for a body that is spread along X, and one for Z.
pub(super) fn search(skeleton: &Skeleton, words: &[Words]) -> impl Iterator<Item = Extremities> {
    [Vec3::X, Vec3::Z].into_iter().filter_map(|across| spread_along(skeleton, words, across))
}

fn spread_along(skeleton: &Skeleton, words: &[Words], across: Vec3) -> Option<Extremities> {
    let at = |joint| skeleton.rest_position(joint);
    let deep = || (0..skeleton.len()).filter(|&joint| skeleton.ancestors(joint).nth(2).is_some());
    let span = crate::math::Bounds::around(deep().map(at));
    let aside = |joint| (at(joint) - span.centre()).dot(across) / span.size().y;
    let crown = most(deep().filter(|&joint| aside(joint).abs() < 0.1), |joint| at(joint).y)?;
    let is_trunk = |joint: usize| skeleton.subtree(joint).contains(&crown);
    // From the trunk out to a joint.
    let branch = |end: usize| {
        let chain = std::iter::once(end).chain(skeleton.ancestors(end));
        let mut chain: Vec<usize> = chain.take_while(|&joint| !is_trunk(joint)).collect();
        chain.reverse();
        chain
    };
    let limb = |end: usize| {
        let limbs: Vec<Limb> = branch(end).windows(3).map(|own| [own[0], own[1], own[2]]).collect();
        most(limbs.into_iter(), |[a, b, c]| at(a).distance(at(b)).at_most(at(b).distance(at(c))))
    };
    let side = |sign: f32| {
        let ends = || deep().filter(|&end| aside(end) * sign > 0.01 && branch(end).len() >= 3);
        let foot = most(ends(), |joint| -at(joint).y)?;
        let leg = limb(foot)?;
        let is_high = |&end: &usize| at(branch(end)[0]).y > at(leg[0]).y + 0.1 * span.size().y;
        let length = |end| at(end).distance(at(branch(end)[0]));
        Some((limb(most(ends().filter(is_high), length)?)?, leg))
    };
    let mut sides = [side(1.0)?, side(-1.0)?];

    let (arm, [.., foot]) = sides[0];
    let ahead = |joint| (at(joint) - at(foot)).dot(across.cross(Vec3::Y));
    let toes = most(skeleton.subtree(foot), |joint| ahead(joint).abs()).map_or(0.0, ahead);
    if words[arm[0]].side().map_or(toes < -0.01 * span.size().y, |side| side == 1) {
        sides.swap(0, 1);
    }
    let mut neck: Vec<usize> = std::iter::once(crown).chain(skeleton.ancestors(crown)).collect();
    neck.retain(|&joint| !skeleton.subtree(joint).contains(&arm[0]));
    let head = *neck.iter().rev().nth(1).or(neck.first())?;
    Some(Extremities { head, arms: sides.map(|side| side.0), legs: sides.map(|side| side.1) })
}

fn most<T: Copy>(items: impl Iterator<Item = T>, key: impl Fn(T) -> f32) -> Option<T> {
    items.max_by(|&a, &b| key(a).total_cmp(&key(b)))
}
