//! Finds limbs from the positions of the joints, for rigs whose names are no help.

use glam::Vec3;

use super::clues::RigClues;
use super::humanoid::{Extremities, Limb};
use crate::math::{Bounds, FloatOps};

/// The axes that may be up, each with the two that may then run from left to right.
const AXES: [(Vec3, [Vec3; 2]); 3] = [
    (Vec3::Y, [Vec3::X, Vec3::Z]),
    (Vec3::Z, [Vec3::X, Vec3::Y]),
    (Vec3::NEG_Z, [Vec3::X, Vec3::Y]),
];

/// Makes a guess for each way that the body might stand.
pub(super) fn search(clues: &RigClues) -> impl Iterator<Item = Extremities> {
    let axes = AXES.into_iter().flat_map(|(up, across)| across.map(|across| (up, across)));
    axes.filter_map(|(up, across)| search_along(clues, up, across))
}

fn search_along(clues: &RigClues, up: Vec3, across: Vec3) -> Option<Extremities> {
    let RigClues { skeleton, words, moves_mesh } = clues;
    let (position, height) = (|joint| clues.position(joint), |joint| clues.position(joint).dot(up));
    let is_deep = |&joint: &usize| skeleton.ancestors(joint).nth(1).is_some();
    let body: Vec<usize> = clues.body_joints().filter(is_deep).collect();
    let bounds = Bounds::from_points(body.iter().map(|&joint| position(joint)));
    let size = bounds.size().dot(up).abs();
    let lateral_offset = |joint| (position(joint) - bounds.centre()).dot(across) / size;
    let central = body.iter().copied().filter(|&joint| lateral_offset(joint).abs() < 0.1);
    let crown = max_by(central, height)?;
    let trunk: Vec<usize> = std::iter::once(crown).chain(skeleton.ancestors(crown)).collect();
    // The chain out to a joint from the trunk, or from a pelvis that hangs beside it.
    let branch = |end: usize| {
        let chain = std::iter::once(end).chain(skeleton.ancestors(end));
        let is_limb = |joint: &usize| !trunk.contains(joint) && lateral_offset(*joint).abs() > 1e-3;
        let mut chain: Vec<usize> = chain.take_while(is_limb).collect();
        chain.reverse();
        chain
    };
    // A bone's end marker counts, as the foot itself may be an IK target under the root.
    let is_marker = |joint: usize| {
        skeleton.subtree(joint).len() == 1
            && skeleton.parent(joint).is_some_and(|parent| skeleton.mesh(parent).is_some())
    };
    let ends: Vec<usize> = (0..skeleton.len())
        .filter(|&end| (moves_mesh[end] || is_marker(end)) && !words[end].has("wing tail"))
        .filter(|&end| branch(end).len() >= 3 && moves_mesh[branch(end)[1]])
        .collect();
    let side = |sign: f32| {
        let ends = || ends.iter().copied().filter(|&end| lateral_offset(end) * sign > 0.01);
        let is_long = |&end: &usize| height(branch(end)[0]) - height(end) > 0.15 * size;
        let leg = limb(clues, &branch(max_by(ends().filter(is_long), |joint| -height(joint))?))?;
        let is_high = |&end: &usize| height(branch(end)[0]) > height(leg[0]) + 0.1 * size;
        // Long hair hangs from the head, which is the end of the trunk.
        let is_below_head = |&end: &usize| height(branch(end)[0]) < height(crown);
        let length = |end| position(end).distance(position(branch(end)[0]));
        let hand = max_by(ends().filter(is_high).filter(is_below_head), length)?;
        Some((limb(clues, &branch(hand))?, leg))
    };
    let mut sides = [side(1.0)?, side(-1.0)?];

    let (arm, [hip, _, foot]) = sides[0];
    // With any other axis up, a bird in flight would pass for a person. It would not stand on the
    // origin.
    let leg = height(hip) - height(foot);
    if leg < 0.7 * position(hip).distance(position(foot))
        || up != Vec3::Y && height(foot).abs() > 0.3 * leg
    {
        return None;
    }
    let toes = toe_offset(clues, foot).dot(across.cross(up));
    if words[arm[0]].side().map_or(toes < -0.01 * size, |side| side == 1) {
        sides.swap(0, 1);
    }
    let neck = trunk.iter().rev().filter(|&&joint| !skeleton.subtree(joint).contains(&arm[0]));
    let head = *neck.take(2).last()?;
    Some(Extremities { head, arms: sides.map(|side| side.0), legs: sides.map(|side| side.1) })
}

/// The three joints of a chain that bound its two long bones.
fn limb(clues: &RigClues, chain: &[usize]) -> Option<Limb> {
    let distance = |a: usize, b: usize| clues.position(a).distance(clues.position(b));
    let is_twist = |[from, joint, to]: [usize; 3]| {
        let middle = clues.position(from).midpoint(clues.position(to));
        clues.position(joint).distance(middle) < 0.1 * distance(from, to)
    };
    let mut chain = chain.to_vec();
    chain.retain(|&joint| !clues.words[joint].has("twist roll"));
    let plain = chain.windows(3).map(|joints| [joints[0], joints[1], joints[2]]);
    let twisted = chain.windows(5).filter_map(|joints| {
        let [top, upper, middle, lower, end] = joints.try_into().ok()?;
        (is_twist([top, upper, middle]) && is_twist([middle, lower, end]))
            .then_some([top, middle, end])
    });
    max_by(plain.chain(twisted), |[a, b, c]| distance(a, b).at_most(distance(b, c)))
}

/// From the ankle to the farthest joint of the foot, or to the middle of its mesh.
fn toe_offset(clues: &RigClues, foot: usize) -> Vec3 {
    let skeleton = clues.skeleton;
    // A foot that is an IK target lies on the marker at the shin's end.
    let shin = skeleton
        .parent(foot)
        .map_or(0.0, |knee| clues.position(knee).distance(clues.position(foot)));
    let is_at_ankle =
        |&joint: &usize| clues.position(joint).distance(clues.position(foot)) <= 0.05 * shin;
    let joints = clues.body_joints().filter(is_at_ankle).chain([foot]);
    let points = joints.flat_map(|ankle| skeleton.subtree(ankle)).flat_map(|joint| {
        let to_model = skeleton.bind_matrices()[joint];
        let mesh = skeleton.mesh(joint).map(|mesh| to_model.transform_point3(mesh.centre));
        mesh.into_iter().chain([clues.position(joint)])
    });
    max_by(points.map(|point| point - clues.position(foot)), Vec3::length).unwrap_or_default()
}

fn max_by<T: Copy>(items: impl Iterator<Item = T>, key: impl Fn(T) -> f32) -> Option<T> {
    items.max_by(|&a, &b| key(a).total_cmp(&key(b)))
}
