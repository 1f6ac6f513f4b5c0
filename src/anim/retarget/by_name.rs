//! Finds limbs by the names that Mixamo, Rigify, Unreal, KayKit, Quaternius and the like give them.

use super::NameWords;
use super::humanoid::{Extremities, Limb};
use crate::anim::Skeleton;

/// The terms for a limb's upper, lower and end joints. Earlier lists are tried first.
type LimbTerms = [&'static [&'static str]; 3];

const ARM: LimbTerms = [
    &["upperarm uparm armupper", "arm"],
    &["forearm lowerarm lowarm armlower", "elbow"],
    &["hand wrist"],
];
const LEG: LimbTerms = [
    &["thigh upperleg upleg legupper"],
    &["shin calf lowerleg lowleg leglower", "knee", "leg"],
    &["foot ankle"],
];

pub(super) fn search(skeleton: &Skeleton, words: &[NameWords]) -> Option<Extremities> {
    let both = |terms| Some([limb(skeleton, words, terms, 0)?, limb(skeleton, words, terms, 1)?]);
    let (arms, legs) = (both(ARM)?, both(LEG)?);
    // A mesh node may have the same name as a joint, but it is not as deep in the hierarchy.
    let is_deep = |joint: usize| skeleton.ancestors(joint).count() >= 2;
    let named = |terms| {
        (0..skeleton.len()).filter(move |&joint| {
            words[joint].has(terms) && !words[joint].is_helper() && is_deep(joint)
        })
    };
    // Rigify's head is the last of its numbered spine joints.
    let head = named("head").next().or(named("neck").next_back()).or(named("spine").next_back())?;
    Some(Extremities { head, arms, legs })
}

fn limb(skeleton: &Skeleton, words: &[NameWords], terms: LimbTerms, side: usize) -> Option<Limb> {
    let matches = |joint: usize, terms: &str| {
        words[joint].has(terms) && words[joint].side() == Some(side) && !words[joint].is_helper()
    };
    let [upper, lower, end] = terms;
    let is_upper = |joint| matches(joint, upper[0]);
    let has_sided_parent =
        |joint| skeleton.parent(joint).is_some_and(|parent| words[parent].side() == Some(side));
    let middle = lower.iter().find_map(|terms| {
        (0..skeleton.len())
            .find(|&joint| matches(joint, terms) && !is_upper(joint) && has_sided_parent(joint))
    })?;
    let top = upper
        .iter()
        .find_map(|terms| skeleton.ancestors(middle).filter(|&joint| matches(joint, terms)).last());
    let top = top.or(skeleton.parent(middle))?;

    let is_end = |&joint: &usize| matches(joint, end[0]);
    let position = |joint| skeleton.rest_position(joint);
    let distance_from_middle = |joint: usize| position(joint).distance(position(middle));
    let children = skeleton.subtree(middle).filter(|&joint| skeleton.parent(joint) == Some(middle));
    let tip =
        children.rev().max_by(|&a, &b| distance_from_middle(a).total_cmp(&distance_from_middle(b)));
    // A foot that was an IK target is a child of the root, and lies where the shin ends.
    let is_at_tip = |&joint: &usize| match tip {
        Some(tip) => position(joint).distance(position(tip)) < 0.3 * distance_from_middle(tip),
        None => distance_from_middle(joint) < 2.0 * distance_from_middle(top),
    };
    let detached = || (0..skeleton.len()).filter(is_end).find(is_at_tip);
    Some([top, middle, skeleton.subtree(middle).skip(1).find(is_end).or_else(detached).or(tip)?])
}
