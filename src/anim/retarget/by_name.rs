//! Finds limbs by the names that Mixamo, Rigify, Unreal, KayKit, Quaternius and the like give them.

use super::Words;
use super::humanoid::{Extremities, Limb};
use crate::anim::Skeleton;

/// The terms for a limb's upper, lower and end joints. Earlier lists are tried first.
type Terms = [&'static [&'static str]; 3];

const ARM: Terms = [
    &["upperarm uparm armupper", "arm"],
    &["forearm lowerarm lowarm armlower", "elbow"],
    &["hand wrist"],
];
const LEG: Terms = [
    &["thigh upperleg upleg legupper"],
    &["shin calf lowerleg lowleg leglower", "knee", "leg"],
    &["foot ankle"],
];

pub(super) fn search(skeleton: &Skeleton, words: &[Words]) -> Option<Extremities> {
    let both = |terms| Some([limb(skeleton, words, terms, 0)?, limb(skeleton, words, terms, 1)?]);
    let (arms, legs) = (both(ARM)?, both(LEG)?);
    // A mesh may share a joint's name, but it does not hang from the trunk.
    let is_held = |joint: usize| skeleton.ancestors(joint).count() >= 2;
    let named = |terms| {
        (0..skeleton.len()).filter(move |&joint| {
            words[joint].has(terms) && !words[joint].is_helper() && is_held(joint)
        })
    };
    // Rigify numbers its head as the last of the spine.
    let head = named("head").next().or(named("neck").next_back()).or(named("spine").next_back())?;
    Some(Extremities { head, arms, legs })
}

fn limb(skeleton: &Skeleton, words: &[Words], terms: Terms, side: usize) -> Option<Limb> {
    let is = |joint: usize, terms: &str| {
        words[joint].has(terms) && words[joint].side() == Some(side) && !words[joint].is_helper()
    };
    let [upper, lower, end] = terms;
    let is_upper = |joint| is(joint, upper[0]);
    let has_sided_parent =
        |joint| skeleton.parent(joint).is_some_and(|above| words[above].side() == Some(side));
    let middle = lower.iter().find_map(|terms| {
        (0..skeleton.len())
            .find(|&joint| is(joint, terms) && !is_upper(joint) && has_sided_parent(joint))
    })?;
    let top = upper
        .iter()
        .find_map(|terms| skeleton.ancestors(middle).filter(|&joint| is(joint, terms)).last());
    let top = top.or(skeleton.parent(middle))?;

    let is_end = |&joint: &usize| is(joint, end[0]);
    let at = |joint| skeleton.rest_position(joint);
    let reach = |joint: usize| at(joint).distance(at(middle));
    let children = skeleton.subtree(middle).filter(|&joint| skeleton.parent(joint) == Some(middle));
    let tip = children.rev().max_by(|&a, &b| reach(a).total_cmp(&reach(b)));
    // A foot that was an IK target hangs from the root, and lies where the shin ends.
    let is_at_tip = |&joint: &usize| match tip {
        Some(tip) => at(joint).distance(at(tip)) < 0.3 * reach(tip),
        None => reach(joint) < 2.0 * reach(top),
    };
    let loose = || (0..skeleton.len()).filter(is_end).find(is_at_tip);
    Some([top, middle, skeleton.subtree(middle).skip(1).find(is_end).or_else(loose).or(tip)?])
}
