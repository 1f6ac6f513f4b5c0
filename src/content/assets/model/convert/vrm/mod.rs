//! Rewrites a VRM 0 or VRM 1 avatar as plain glTF. Its nodes keep their indices.

mod constraints;
mod humanoid;
mod springs;
mod toon;

use glam::{Affine3A, Mat4, Quat, Vec3};
use serde::Deserialize;
use serde_json::{Value, json};

pub use springs::SpringChain;

use super::{ModelNotes, licence};
use crate::content::model::document::{limits, normalise};

/// Returns `false`, and changes nothing, unless the file is a VRM.
pub fn convert(json: &mut Value, notes: &mut ModelNotes) -> Result<bool, String> {
    let extensions = json["extensions"].clone();
    let is_version_0 = !extensions["VRMC_vrm"].is_object();
    let vrm = &extensions[if is_version_0 { "VRM" } else { "VRMC_vrm" }];
    if !vrm.is_object() {
        return Ok(false);
    }
    for list in ["nodes", "meshes", "skins", "textures", "materials"] {
        json.get_mut(list).into_iter().for_each(remove_absent_indices);
    }
    // Everything below may then rely on the types of glTF's own keys.
    normalise::typed(json)
        .map_err(|error| error.to_string())
        .and_then(|_| has_objects(json))
        .map_err(|error| format!("this VRM file is damaged ({error}); export it again"))?;
    let mut tree = NodeTree::of(json)?;
    let bones = humanoid::rename(json, &vrm["humanoid"]["humanBones"], is_version_0, notes);
    notes.springs = match is_version_0 {
        true => springs::of_version_0(&vrm["secondaryAnimation"], &tree, &bones),
        false => springs::of_version_1(&extensions["VRMC_springBone"], &tree, &bones),
    };
    constraints::replace(json, &mut tree, &bones, notes);
    toon::replace(json, &vrm["materialProperties"], notes);
    if is_version_0 {
        turn_around(json, &tree);
    }
    let mut terms = licence::of_vrm(&vrm["meta"], is_version_0);
    terms.extend(json["asset"]["copyright"].as_str().map(str::to_owned));
    json["asset"]["copyright"] = terms.join("\n").into();
    remove_vrm_extensions(json);
    Ok(true)
}

/// The nodes' hierarchy, which has no cycles, and their matrices at rest.
struct NodeTree {
    parents: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
    world: Vec<Affine3A>,
}

impl NodeTree {
    fn of(json: &Value) -> Result<Self, String> {
        let nodes = items(&json["nodes"]);
        limits::NODES.check(nodes.len())?;
        let not_a_tree = || "its nodes do not form a tree; export it again".to_owned();
        let children_of =
            |node: &Value| Vec::from_iter(items(&node["children"]).iter().filter_map(index));
        let (children, mut parents) =
            (Vec::from_iter(nodes.iter().map(children_of)), vec![None; nodes.len()]);
        for (parent, children) in children.iter().enumerate() {
            for &child in children {
                parents
                    .get_mut(child)
                    .filter(|it| it.is_none())
                    .ok_or_else(not_a_tree)?
                    .replace(parent);
            }
        }
        let mut tree = Self { parents, children, world: vec![Affine3A::IDENTITY; nodes.len()] };
        let (mut stack, mut reached) = (Vec::from_iter(tree.roots().map(|root| (root, 1))), 0);
        while let Some((node, depth)) = stack.pop() {
            limits::DEPTH.check(depth)?;
            let parent = tree.parents[node].map_or(Affine3A::IDENTITY, |parent| tree.world[parent]);
            tree.world[node] = parent * local_matrix(&nodes[node]);
            stack.extend(tree.children[node].iter().map(|&child| (child, depth + 1)));
            reached += 1;
        }
        if reached == nodes.len() { Ok(tree) } else { Err(not_a_tree()) }
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.parents.len()).filter(|&node| self.parents[node].is_none())
    }

    /// The node that a value names, if the file has it.
    fn node(&self, value: &Value) -> Option<usize> {
        index(value).filter(|&node| node < self.parents.len())
    }

    /// A node and its ancestors.
    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// For each node, whether it is one of `bones` or an ancestor of one.
    fn carriers(&self, bones: &[usize]) -> Vec<bool> {
        let mut carries = vec![false; self.parents.len()];
        bones.iter().flat_map(|&bone| self.lineage(bone)).for_each(|node| carries[node] = true);
        carries
    }

    fn distance(&self, a: usize, b: usize) -> f32 {
        self.world[a].translation.distance(self.world[b].translation)
    }
}

fn local_matrix(node: &Value) -> Affine3A {
    Mat4::deserialize(&node["matrix"]).map(Affine3A::from_mat4).unwrap_or_else(|_| {
        let rotation = glam::Vec4::deserialize(&node["rotation"]).unwrap_or_default();
        Affine3A::from_scale_rotation_translation(
            Vec3::deserialize(&node["scale"]).unwrap_or(Vec3::ONE),
            Quat::from_vec4(rotation.normalize_or(glam::Vec4::W)),
            Vec3::deserialize(&node["translation"]).unwrap_or_default(),
        )
    })
}

/// A VRM 0 avatar faces -Z, and every other model +Z.
fn turn_around(json: &mut Value, tree: &NodeTree) {
    let scene = index(&json["scene"]).unwrap_or(0);
    let mut is_shown = vec![!json["scenes"][scene].is_object(); tree.parents.len()];
    for node in items(&json["scenes"][scene]["nodes"]).iter().filter_map(|node| tree.node(node)) {
        tree.lineage(node).for_each(|node| is_shown[node] = true);
    }
    let roots = Vec::from_iter(tree.roots().filter(|&root| is_shown[root]));
    let Some(nodes) = json["nodes"].as_array_mut().filter(|_| !roots.is_empty()) else { return };
    nodes.push(json!({ "name": "Avatar", "rotation": [0, 1, 0, 0], "children": roots }));
    (json["scene"], json["scenes"]) = (0.into(), json!([{ "nodes": [tree.parents.len()] }]));
}

/// Early exporters write -1 for an index that is absent.
fn remove_absent_indices(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_absent_indices),
        Value::Object(fields) => {
            fields.retain(|_, field| field.as_i64() != Some(-1));
            fields.values_mut().for_each(remove_absent_indices);
        }
        _ => {}
    }
}

/// Serde also reads a struct from a list, into which no key can be written.
fn has_objects(json: &Value) -> Result<(), String> {
    let entries = ["nodes", "materials"].into_iter().flat_map(|list| items(&json[list]));
    match entries.chain([&json["asset"]]).all(Value::is_object) {
        true => Ok(()),
        false => Err("a list is in the place of an object".into()),
    }
}

fn remove_vrm_extensions(json: &mut Value) {
    let is_kept = |name: &str| !name.starts_with("VRM");
    let strip = |owner: &mut Value| {
        let extensions = owner.get_mut("extensions").and_then(Value::as_object_mut);
        extensions.into_iter().for_each(|it| it.retain(|name, _| is_kept(name)));
    };
    strip(json);
    for list in ["nodes", "materials"] {
        items_mut(json, list).for_each(strip);
    }
    for list in ["extensionsUsed", "extensionsRequired"] {
        let names = json.get_mut(list).and_then(Value::as_array_mut);
        names.into_iter().for_each(|it| it.retain(|name| name.as_str().is_some_and(is_kept)));
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn items_mut<'a>(
    owner: &'a mut Value,
    list: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    owner.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

fn index(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}
