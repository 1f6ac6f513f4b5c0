//! Gives the joints in an avatar's humanoid map their standard names, such as `LeftUpperArm`. The
//! map then survives in any tool. Other joints that are named like limbs are marked as helpers, so
//! that the retargeter finds only the map's.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{ModelNotes, index, items, items_mut};
use crate::anim::retarget::NameWords;

/// The standard has 55.
const MAX_BONES: usize = 64;
const LIMB_WORDS: &str = "head neck arm upperarm lowerarm forearm elbow hand wrist thigh leg \
                          upperleg lowerleg knee shin calf foot ankle toe toes thumb index pinky";

/// Returns the nodes in the map.
pub fn rename(
    json: &mut Value,
    map: &Value,
    is_version_0: bool,
    notes: &mut ModelNotes,
) -> Vec<usize> {
    let listed = items(map).iter().filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
    let keyed = map.as_object().into_iter().flatten().map(|(name, bone)| (name.as_str(), bone));
    let node_count = items(&json["nodes"]).len();
    let names: BTreeMap<usize, String> = (listed.chain(keyed))
        .filter_map(|(name, bone)| {
            let node = index(&bone["node"]).filter(|&node| node < node_count)?;
            Some((node, standard_name(name, is_version_0)?))
        })
        .take(MAX_BONES)
        .collect();
    let taken = BTreeSet::from_iter(names.values().map(|name| name.to_lowercase()));
    if !taken.contains("hips") {
        notes.warnings.push("its humanoid map has no hips, so its limbs are guessed".into());
    }
    for (index, node) in items_mut(json, "nodes").enumerate() {
        let old = node["name"].as_str().unwrap_or_default();
        match names.get(&index) {
            Some(name) => node["name"] = name.as_str().into(),
            None if taken.contains(&old.to_lowercase()) => node["name"] = helper_name(old).into(),
            None if node["mesh"].is_null() && NameWords::of(old).has(LIMB_WORDS) => {
                node["name"] = helper_name(old).into();
            }
            None => {}
        }
    }
    names.into_keys().collect()
}

pub fn helper_name(name: &str) -> String {
    format!("{}_helper", name.trim_end_matches("_helper"))
}

/// VRM 0's names are used, in which a thumb's three joints are named as any other finger's.
fn standard_name(name: &str, is_version_0: bool) -> Option<String> {
    let name = match is_version_0 {
        true => name.to_owned(),
        false => {
            name.replace("ThumbProximal", "ThumbIntermediate").replace("Metacarpal", "Proximal")
        }
    };
    let (first, rest) = name.split_at_checked(1)?;
    Some(format!("{}{rest}", first.to_ascii_uppercase()))
}
