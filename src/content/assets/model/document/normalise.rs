//! Rewrites what glTF allows, but the `gltf` crate's types do not, into an equal form that they do.

use gltf::json;
use serde::Deserialize;
use serde_json::{Value, json};

/// Every whole number up to this is exact as an `f64`.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// The result is still valid glTF, and means the same.
pub fn normalise(raw: &mut Value) {
    use_integers(raw);
    for scene in items(raw, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in items(raw, "animations") {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            channels
                .retain(|it| ["node", "extensions"].iter().any(|key| !it["target"][key].is_null()));
        }
    }
    for target in channel_targets(raw) {
        if let Some((node, path @ ("translation" | "rotation" | "scale" | "weights"))) =
            pointer(target).and_then(node_property)
        {
            *target = json!({ "node": node, "path": path });
        }
    }
}

/// Reads the JSON as the crate's types, in which every channel must have a node. One that has none
/// is given an index that is out of range, so read channels' targets from the JSON.
pub fn typed(raw: &mut Value) -> serde_json::Result<json::Root> {
    let placeholder = Value::from(u32::MAX);
    let mut added = Vec::new();
    for target in channel_targets(raw).filter_map(Value::as_object_mut) {
        added.push(!target.contains_key("node"));
        target.entry("node").or_insert(placeholder.clone());
    }
    let root = json::Root::deserialize(&*raw);
    let targets = channel_targets(raw).filter_map(Value::as_object_mut).zip(added);
    targets.filter(|(_, added)| *added).for_each(|(target, _)| drop(target.remove("node")));
    root
}

/// What a channel's target names with `KHR_animation_pointer`.
pub fn pointer(target: &Value) -> Option<&str> {
    target["extensions"]["KHR_animation_pointer"]["pointer"].as_str()
}

/// Splits a pointer such as `/nodes/3/scale` into the node's index and the rest.
pub fn node_property(pointer: &str) -> Option<(u32, &str)> {
    let (node, property) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some((node.parse().ok()?, property))
}

/// An integer may be written as `6.0` or `6e0`.
fn use_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(use_integers),
        Value::Object(fields) => fields.values_mut().for_each(use_integers),
        Value::Number(number) if number.is_f64() => {
            let is_whole = |it: &f64| it.is_sign_positive() && it.fract() == 0.0 && *it < MAX_EXACT;
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *value = (whole as u64).into();
            }
        }
        _ => {}
    }
}

fn items<'a>(parent: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn channel_targets(raw: &mut Value) -> impl Iterator<Item = &mut Value> {
    let channels = items(raw, "animations").flat_map(|animation| items(animation, "channels"));
    channels.filter_map(|channel| channel.get_mut("target"))
}
