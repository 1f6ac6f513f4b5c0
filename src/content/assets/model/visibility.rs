//! Reads `KHR_node_visibility`, which hides a node and its descendants.

use std::collections::HashSet;

use super::document::Document;
use super::document::normalise::{node_property, pointer};
use super::document::support::{VISIBILITY_POINTER, items};
use crate::anim::Skeleton;

/// Gives the skeleton a switch for each node that is hidden, or that a clip shows or hides. Also
/// returns, for each joint, whether it can ever be seen.
pub(super) fn read(
    document: &Document,
    skeleton: Skeleton,
    node_indices: &[usize],
) -> (Skeleton, Vec<bool>) {
    let channels = items(&document.raw["animations"]).flat_map(|clip| items(&clip["channels"]));
    let animated: HashSet<_> = channels
        .filter_map(|channel| node_property(pointer(&channel["target"])?))
        .filter_map(|(node, property)| (property == VISIBILITY_POINTER).then_some(node as usize))
        .collect();
    let (mut switches, mut can_be_seen) = (Vec::new(), Vec::<bool>::new());
    for (joint, &node) in node_indices.iter().enumerate() {
        let extension = &document.raw["nodes"][node]["extensions"]["KHR_node_visibility"];
        let (is_visible, is_animated) = (extension["visible"] != false, animated.contains(&node));
        if is_animated || !is_visible {
            switches.push((joint, is_visible));
        }
        let inherited = skeleton.parent(joint).is_none_or(|parent| can_be_seen[parent]);
        can_be_seen.push(inherited && (is_visible || is_animated));
    }
    (skeleton.with_visibility(&switches), can_be_seen)
}

/// For each joint, whether a level takes it for collision by its name. It is natural to hide such a
/// mesh, and it must stay solid.
pub(super) fn collision_joints(skeleton: &Skeleton) -> Vec<bool> {
    let mut found = Vec::new();
    for (joint, name) in skeleton.names().iter().enumerate() {
        let (name, inherited) =
            (name.to_lowercase(), skeleton.parent(joint).is_some_and(|parent| found[parent]));
        found.push(inherited || name.starts_with("collision") || name.starts_with("barrier"));
    }
    found
}
