//! Turns an avatar's spring bones into the terms of a character's `springs`.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use serde_json::Value;

use super::{NodeTree, items};
use crate::content::model::document::number;

/// VRM's solver takes a step in each frame, and avatars are tuned at this rate.
const STEPS_PER_SECOND: f32 = 60.0;
const GRAVITY: f32 = 9.81;
/// The length in metres that is assumed of a joint with no child.
const DEFAULT_LENGTH: f32 = 0.07;

/// A joint that swings, with all the joints below it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringChain {
    /// Its index in the file.
    pub node: usize,
    /// In swings a second.
    pub frequency: f32,
    /// From 0 to 1.
    pub damping: f32,
    /// The fraction of gravity that pulls on it.
    pub gravity: f32,
    /// The most that each joint turns, in degrees.
    pub angle: f32,
}

pub(super) fn of_version_0(
    animation: &Value,
    tree: &NodeTree,
    bones: &[usize],
) -> Vec<SpringChain> {
    let chains = items(&animation["boneGroups"]).iter().flat_map(|group| {
        // The misspelling is the standard's.
        let chain = move |root| Some(chain(tree, tree.node(root)?, group, "stiffiness", group));
        items(&group["bones"]).iter().filter_map(chain)
    });
    outside_the_body(chains, tree, bones)
}

pub(super) fn of_version_1(
    extension: &Value,
    tree: &NodeTree,
    bones: &[usize],
) -> Vec<SpringChain> {
    let chains = items(&extension["springs"]).iter().filter_map(|spring| {
        let first = &spring["joints"][0];
        Some(chain(tree, tree.node(&first["node"])?, first, "stiffness", spring))
    });
    outside_the_body(chains, tree, bones)
}

/// Keeps one chain for each node, and none that would swing a limb.
fn outside_the_body(
    chains: impl Iterator<Item = SpringChain>,
    tree: &NodeTree,
    bones: &[usize],
) -> Vec<SpringChain> {
    let carriers = tree.carriers(bones);
    let chains = chains.filter(|chain| !carriers[chain.node]);
    BTreeMap::from_iter(chains.map(|chain| (chain.node, chain))).into_values().collect()
}

/// In each step VRM moves a joint's tip by its stiffness and its gravity times the step's length,
/// and takes the fraction `dragForce` off its speed.
fn chain(
    tree: &NodeTree,
    node: usize,
    tuning: &Value,
    stiffness: &str,
    group: &Value,
) -> SpringChain {
    let setting = |key: &str, default| number(&tuning[key], default).clamp(0.0, 100.0);
    let length = tree.children[node].first().map(|&child| tree.distance(node, child));
    let length = length.filter(|length| (0.01..10.0).contains(length)).unwrap_or(DEFAULT_LENGTH);
    let frequency =
        ((STEPS_PER_SECOND * setting(stiffness, 1.0) / length).sqrt() / TAU).clamp(1.0, 10.0);
    SpringChain {
        node,
        frequency,
        damping: (STEPS_PER_SECOND * setting("dragForce", 0.5) / (2.0 * TAU * frequency))
            .clamp(0.2, 1.0),
        gravity: (STEPS_PER_SECOND * setting("gravityPower", 0.0) / GRAVITY).clamp(0.0, 1.0),
        // Our springs pass through the body, so one that needs colliders is kept near its place.
        angle: if items(&group["colliderGroups"]).is_empty() { 45.0 } else { 25.0 },
    }
}
