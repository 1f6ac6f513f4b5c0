//! Replaces VRM 1's node constraints, which drive sleeves and twist joints, by parenting.
//!
//! A clip moves only the humanoid's joints. A constrained node is therefore made a child of the
//! joint that it would follow most closely, so that it is not left behind in the rest pose.

use serde_json::{Value, json};

use super::humanoid::helper_name;
use super::{ModelNotes, NodeTree, items};
use crate::content::model::document::number;

/// A node turns with a joint only if their pivots are within this many metres.
const MAX_PIVOT_GAP: f32 = 0.06;
/// Any more are left where they are.
const MAX_CONSTRAINTS: usize = 1_024;

pub fn replace(json: &mut Value, tree: &mut NodeTree, bones: &[usize], notes: &mut ModelNotes) {
    let constraint = |(index, node): (usize, &Value)| {
        let kinds = node["extensions"]["VRMC_node_constraint"]["constraint"].as_object()?;
        let kind =
            ["aim", "roll", "rotation"].into_iter().find(|&kind| kinds.contains_key(kind))?;
        let source = tree.node(&kinds[kind]["source"])?;
        // To aim at an elbow is to lie along the upper arm.
        let leader = if kind == "aim" { tree.parents[source] } else { Some(source) };
        // Half a bend is made whole, or a double knee would leave the shin behind. Half a roll is
        // not, because following would bend the joint as well.
        let weight = number(&kinds[kind]["weight"], 1.0);
        Some((index, leader.filter(|_| weight > 0.5 || weight == 0.5 && kind != "roll")))
    };
    let nodes = items(&json["nodes"]).iter().enumerate();
    let constrained = Vec::from_iter(nodes.filter_map(constraint).take(MAX_CONSTRAINTS));
    if !constrained.is_empty() {
        let warning =
            "its node constraints are approximated: each such joint follows one other in full";
        notes.warnings.push(warning.into());
    }
    let carriers = tree.carriers(bones);
    for (node, leader) in constrained.into_iter().filter(|&(node, _)| !carriers[node]) {
        let name = json["nodes"][node]["name"].as_str().unwrap_or_default();
        json["nodes"][node]["name"] = helper_name(name).into();
        let can_lead = |&leader: &usize| {
            tree.distance(node, leader) < MAX_PIVOT_GAP && tree.lineage(leader).all(|it| it != node)
        };
        if let Some((leader, parent)) = leader.filter(can_lead).zip(tree.parents[node]) {
            reparent(json, tree, node, [parent, leader]);
        }
    }
}

/// Moves a node from one parent to another, and keeps its place at rest.
fn reparent(json: &mut Value, tree: &mut NodeTree, node: usize, [from, to]: [usize; 2]) {
    let local = tree.world[to].inverse() * tree.world[node];
    if !(1e-6..1e6).contains(&local.matrix3.determinant().abs()) || !local.is_finite() {
        return;
    }
    tree.children[from].retain(|&child| child != node);
    tree.children[to].push(node);
    tree.parents[node] = Some(to);
    for parent in [from, to] {
        let Some(fields) = json["nodes"][parent].as_object_mut() else { continue };
        match tree.children[parent].is_empty() {
            true => fields.remove("children"),
            false => fields.insert("children".into(), json!(tree.children[parent])),
        };
    }
    let (scale, rotation, translation) = local.to_scale_rotation_translation();
    let Some(fields) = json["nodes"][node].as_object_mut() else { return };
    fields.remove("matrix");
    fields.insert("translation".into(), json!(translation));
    fields.insert("rotation".into(), json!(rotation));
    fields.insert("scale".into(), json!(scale));
}
