//! Finds limbs by the names that Mixamo, Rigify, Unreal, 3ds Max, VRoid and the like give them.

use super::clues::RigClues;
use super::humanoid::{Extremities, Limb};

/// The terms for a limb's upper, lower and end joints. Earlier lists are tried first.
type LimbTerms = [&'static [&'static str]; 3];

const ARM: LimbTerms = [
    &["upperarm uparm armupper bicep", "arm shldr"],
    &["forearm lowerarm lowarm armlower", "elbow"],
    &["hand wrist fist"],
];
const LEG: LimbTerms = [
    &["thigh upperleg upleg legupper"],
    &["shin calf lowerleg lowleg leglower", "knee", "leg"],
    &["foot ankle"],
];
/// Terms for joints that may share a word with a limb, but are no part of one.
const NOT_A_LIMB: &str = "wing thumb index ring pinky finger";

pub(super) fn search(clues: &RigClues) -> Option<Extremities> {
    let RigClues { skeleton, words, moves_mesh } = clues;
    let both = |terms| Some([limb(clues, terms, 0)?, limb(clues, terms, 1)?]);
    let (arms, legs) = (both(ARM)?, both(LEG)?);
    // A mesh node may have the same name as a joint, but it is not as deep in the hierarchy.
    let is_deep = |joint: usize| skeleton.ancestors(joint).nth(1).is_some();
    let named = |terms| {
        clues.body_joints().filter(move |&joint| {
            words[joint].has(terms) && !words[joint].is_helper() && is_deep(joint)
        })
    };
    let topmost = |head: usize| {
        let above = skeleton.ancestors(head).take_while(|&joint| words[joint].has("head"));
        above.filter(|&joint| moves_mesh[joint] && !words[joint].is_helper()).last().unwrap_or(head)
    };
    // Rigify's head is the last of its numbered spine joints.
    let head = clues.plainest(named("head")).map(topmost);
    let head = head.or_else(|| named("neck").last()).or_else(|| named("spine").last())?;
    Some(Extremities { head, arms, legs })
}

fn limb(clues: &RigClues, [upper, lower, end]: LimbTerms, side: usize) -> Option<Limb> {
    let RigClues { skeleton, words, .. } = clues;
    let is_called = |joint: usize, terms: &str| {
        words[joint].has(terms)
            && words[joint].side() == Some(side)
            && !words[joint].has(NOT_A_LIMB)
    };
    let matches = |joint: usize, terms: &str| is_called(joint, terms) && !words[joint].is_helper();
    let has_sided_parent =
        |joint| skeleton.parent(joint).is_some_and(|parent| words[parent].side() == Some(side));
    let middle = lower.iter().find_map(|terms| {
        clues.plainest((0..skeleton.len()).filter(|&joint| {
            matches(joint, terms) && !matches(joint, upper[0]) && has_sided_parent(joint)
        }))
    })?;
    let top = upper
        .iter()
        .find_map(|terms| skeleton.ancestors(middle).filter(|&joint| matches(joint, terms)).last());
    let top =
        top.or_else(|| skeleton.ancestors(middle).find(|&joint| !words[joint].is_helper()))?;

    let distance = |a: usize, b: usize| clues.position(a).distance(clues.position(b));
    let children = skeleton.subtree(middle).filter(|&joint| skeleton.parent(joint) == Some(middle));
    let tip = children
        .filter(|&joint| !words[joint].is_helper() || words[joint].has("end nub"))
        .rev()
        .max_by(|&a, &b| distance(a, middle).total_cmp(&distance(b, middle)));
    // A foot that was an IK target is a child of the root, and lies where the shin ends.
    let is_at_tip = |&joint: &usize| match tip {
        Some(tip) => distance(joint, tip) < 0.3 * distance(tip, middle),
        None => distance(joint, middle) < 2.0 * distance(top, middle),
    };
    let is_detached = |&joint: &usize| {
        matches(joint, end[0]) || is_called(joint, end[0]) && skeleton.mesh(joint).is_some()
    };
    let detached = || clues.plainest((0..skeleton.len()).filter(is_detached).filter(is_at_tip));
    let attached = skeleton.subtree(middle).skip(1).filter(|&joint| matches(joint, end[0]));
    Some([top, middle, clues.plainest(attached).or_else(detached).or(tip)?])
}
