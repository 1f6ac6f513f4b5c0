//! Edits a self-contained `.glb`: it leaves out nodes, moves the whole model, and takes out images.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use gltf::binary::{Glb, Header};
use serde_json::{Value, json};

use super::Placement;
use crate::content::Model;
use crate::content::model::RepackedModel;

/// The file must have loaded as a [`Model`], so that its structure is known to be valid.
pub struct EditableGlb {
    json: Value,
    binary: Vec<u8>,
}

impl EditableGlb {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let glb = Glb::from_slice(bytes).map_err(|error| error.to_string())?;
        let json = serde_json::from_slice(&glb.json).map_err(|error| error.to_string())?;
        Ok(Self { json, binary: glb.bin.unwrap_or_default().into_owned() })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        // The writer works out the length.
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        let bin = (!self.binary.is_empty()).then(|| Cow::from(&self.binary));
        let glb = Glb { header, json: self.json.to_string().into_bytes().into(), bin };
        glb.to_vec().map_err(|error| error.to_string())
    }

    pub fn byte_count(&self) -> usize {
        self.binary.len()
    }

    /// Keeps the joints that are shown, and those that move them. The clips, and all data that is
    /// then unused, are removed.
    pub fn keep_only(mut self, model: &Model, is_shown: &[bool]) -> Result<Self, String> {
        let skeleton = &model.skeleton;
        let mut is_kept = is_shown.to_vec();
        for skin in model.parts.iter().filter(|it| is_shown[it.joint]).filter_map(|it| it.skin) {
            model.skins[skin].joints.iter().for_each(|&joint| is_kept[joint] = true);
        }
        for joint in (0..skeleton.len()).rev() {
            if let Some(parent) = skeleton.parent(joint) {
                is_kept[parent] |= is_kept[joint];
            }
        }
        let mut shown_nodes = BTreeMap::new();
        for (joint, &node) in model.node_indices.iter().enumerate().filter(|(at, _)| is_kept[*at]) {
            *shown_nodes.entry(node).or_insert(false) |= is_shown[joint];
        }
        let new_indices: BTreeMap<usize, usize> = shown_nodes.keys().copied().zip(0..).collect();
        let renumber = |owner: &mut Value, key: &str| {
            let new: Vec<usize> =
                indices(&owner[key]).filter_map(|old| new_indices.get(&old).copied()).collect();
            set_or_remove(owner, key, new);
        };
        let mut nodes = Vec::new();
        for (&index, &is_shown) in &shown_nodes {
            let Some(mut node) = self.json["nodes"].get(index).cloned() else { continue };
            renumber(&mut node, "children");
            if let Some(fields) = node.as_object_mut().filter(|_| !is_shown) {
                // A name such as `head` would be taken for a hook.
                let kept = ["children", "matrix", "translation", "rotation", "scale"];
                fields.retain(|key, _| kept.contains(&key.as_str()));
            }
            nodes.push(node);
        }
        self.json["nodes"] = nodes.into();
        for skin in self.list("skins") {
            renumber(skin, "joints");
            skin.as_object_mut().map(|fields| fields.remove("skeleton"));
        }
        self.json["scenes"] = json!([{ "nodes": self.parentless_nodes() }]);
        self.json["scene"] = 0.into();
        self.json.as_object_mut().map(|fields| fields.remove("animations"));
        if let Some(extensions) = self.json.get_mut("extensions").and_then(Value::as_object_mut) {
            extensions.retain(|name, _| name.starts_with("KHR_"));
        }
        let no_files = &mut |name: &str| Err(format!("no file `{name}`"));
        Self::parse(&RepackedModel::new(&self.to_bytes()?, no_files)?.to_glb()?)
    }

    /// Puts the scene under a new root node that has this transform.
    pub fn place(&mut self, placement: Placement) {
        let Placement { translation, rotation, scale } = placement;
        let (scenes, chosen) = (&self.json["scenes"], self.json["scene"].as_u64().unwrap_or(0));
        let mut roots = self.parentless_nodes();
        if let Some(scene) = scenes.get(chosen as usize).or(scenes.get(0)) {
            let listed: BTreeSet<usize> = indices(&scene["nodes"]).collect();
            roots.retain(|root| listed.contains(root));
        }
        let root = json!({
            "translation": translation.to_array(),
            "rotation": rotation.to_array(),
            "scale": [scale, scale, scale],
            "children": roots,
        });
        let Some(nodes) = self.json["nodes"].as_array_mut() else { return };
        nodes.push(root);
        self.json["scenes"] = json!([{ "nodes": [nodes.len() - 1] }]);
        self.json["scene"] = 0.into();
    }

    /// Replaces each embedded image by the URI that `store` returns for its name, its MIME type and
    /// its bytes.
    pub fn move_images_out(&mut self, mut store: impl FnMut(&str, &str, &[u8]) -> String) {
        let range_of = |view: &Value| {
            let start = view["byteOffset"].as_u64().unwrap_or(0) as usize;
            start..start + view["byteLength"].as_u64().unwrap_or(0) as usize
        };
        let mut views = self.json["bufferViews"].as_array().cloned().unwrap_or_default();
        let mut images = self.json["images"].as_array().cloned().unwrap_or_default();
        // Repacking puts the images last, so cutting them off moves nothing else.
        for image in images.iter_mut().rev() {
            let Some(range) = views.last().map(range_of) else { break };
            let is_last = image["bufferView"] == views.len() - 1;
            let Some(bytes) = self.binary.get(range.clone()).filter(|_| is_last) else { break };
            let [name, mime_type] = ["name", "mimeType"].map(|key| image[key].as_str());
            *image = json!({ "uri": store(name.unwrap_or(""), mime_type.unwrap_or(""), bytes) });
            views.pop();
            self.binary.truncate(range.start);
            self.json["buffers"][0]["byteLength"] = range.start.into();
        }
        self.binary.shrink_to_fit();
        set_or_remove(&mut self.json, "bufferViews", views);
        set_or_remove(&mut self.json, "images", images);
    }

    fn list(&mut self, key: &str) -> impl Iterator<Item = &mut Value> {
        self.json.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
    }

    fn parentless_nodes(&self) -> Vec<usize> {
        let nodes = self.json["nodes"].as_array().map_or(&[][..], Vec::as_slice);
        let children: BTreeSet<usize> =
            nodes.iter().flat_map(|node| indices(&node["children"])).collect();
        (0..nodes.len()).filter(|node| !children.contains(node)).collect()
    }
}

fn indices(list: &Value) -> impl Iterator<Item = usize> {
    list.as_array().into_iter().flatten().filter_map(|index| index.as_u64()?.try_into().ok())
}

/// glTF does not allow an empty list.
fn set_or_remove(owner: &mut Value, key: &str, list: Vec<impl Into<Value>>) {
    let Some(fields) = owner.as_object_mut() else { return };
    match list.is_empty() {
        true => fields.remove(key),
        false => fields.insert(key.into(), list.into()),
    };
}
