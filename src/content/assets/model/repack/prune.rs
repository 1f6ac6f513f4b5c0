//! Removes everything from a glTF file's JSON that its scene and clips do not use.
//!
//! Nodes and animations keep their indices. The JSON has not been validated yet, so nothing here
//! assumes its structure, and an index that was out of range stays out of range.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use crate::content::model::document::draco;

const ACCESSOR_REFERENCES: &[&str] = &[
    "meshes/*/primitives/*/attributes/*",
    "meshes/*/primitives/*/indices",
    "meshes/*/primitives/*/targets/*/*",
    "skins/*/inverseBindMatrices",
    "animations/*/samplers/*/input",
    "animations/*/samplers/*/output",
    "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*",
];
const VIEW_REFERENCES: &[&str] = &[
    "accessors/*/bufferView",
    "accessors/*/sparse/indices/bufferView",
    "accessors/*/sparse/values/bufferView",
    "images/*/bufferView",
    "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView",
];
const MATERIAL_REFERENCES: &[&str] = &[
    "meshes/*/primitives/*/material",
    "meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/material",
];
const INSTANCE_ATTRIBUTES: [&str; 3] = ["TRANSLATION", "ROTATION", "SCALE"];
/// The texture maps of core glTF and the Khronos extensions: each parent object, and its keys
/// without the `Texture` suffix.
const TEXTURE_MAPS: &[(&str, &[&str])] = &[
    ("", &["normal", "occlusion", "emissive"]),
    ("pbrMetallicRoughness", &["baseColor", "metallicRoughness"]),
    ("KHR_materials_anisotropy", &["anisotropy"]),
    ("KHR_materials_clearcoat", &["clearcoat", "clearcoatRoughness", "clearcoatNormal"]),
    ("KHR_materials_diffuse_transmission", &["diffuseTransmission", "diffuseTransmissionColor"]),
    ("KHR_materials_iridescence", &["iridescence", "iridescenceThickness"]),
    ("KHR_materials_pbrSpecularGlossiness", &["diffuse", "specularGlossiness"]),
    ("KHR_materials_sheen", &["sheenColor", "sheenRoughness"]),
    ("KHR_materials_specular", &["specular", "specularColor"]),
    ("KHR_materials_transmission", &["transmission"]),
    ("KHR_materials_volume", &["thickness"]),
];
const IMAGE_REFERENCES: &[&str] = &[
    "textures/*/source",
    "textures/*/extensions/EXT_texture_webp/source",
    "textures/*/extensions/KHR_texture_basisu/source",
];
/// The extensions that give a texture an image in another format.
const IMAGE_EXTENSIONS: [&str; 2] = ["EXT_texture_webp", "KHR_texture_basisu"];
/// The extensions whose indices are renumbered, in addition to `KHR_materials_*`.
const RENUMBERED_EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    draco::EXTENSION,
];
/// Any other extension with one of these words in a key is removed, because its indices would point
/// at the wrong data after renumbering.
const REFERENCE_WORDS: [&str; 11] = [
    "accessor",
    "attribute",
    "buffer",
    "image",
    "material",
    "mesh",
    "sampler",
    "skin",
    "source",
    "texture",
    "uri",
];

type Visitor<'a> = dyn FnMut(&mut Value) + 'a;

pub fn prune(root: &mut Value) {
    visit_extensions(root, &mut |extensions| {
        extensions.retain(|name, value| {
            name.starts_with("KHR_materials_")
                || RENUMBERED_EXTENSIONS.contains(&name.as_str())
                || !has_references(value)
        });
    });
    strip_hidden_nodes(root);
    retain_referenced(root, "meshes", &["nodes/*/mesh"]);
    retain_referenced(root, "skins", &["nodes/*/skin"]);
    strip_needless_compression(root);
    let uv_sets = uv_sets_in(&root["materials"]);
    visit(root, "meshes/*/primitives", &mut |primitives| strip_primitives(primitives, &uv_sets));
    visit(root, "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes", &mut |attributes| {
        retain_keys(attributes, |name| INSTANCE_ATTRIBUTES.contains(&name));
    });
    strip_animations(root);
    retain_referenced(root, "materials", MATERIAL_REFERENCES);
    prune_textures(root);
    visit(root, "images/*", &mut |image| {
        if image.get("bufferView").is_some_and(Value::is_u64) {
            remove(image, "uri");
        }
    });
    retain_referenced(root, "accessors", ACCESSOR_REFERENCES);
    retain_referenced(root, "bufferViews", VIEW_REFERENCES);
}

/// Removes these images, and the maps that are left with no image. Buffer views keep their indices.
pub fn remove_images(root: &mut Value, images: &BTreeSet<usize>) {
    let is_removed = |source: &Value| index(source).is_some_and(|image| images.contains(&image));
    visit(root, "textures/*", &mut |texture| {
        if is_removed(&texture["source"]) {
            remove(texture, "source");
        }
        for name in IMAGE_EXTENSIONS {
            if is_removed(&texture["extensions"][name]["source"]) {
                visit(texture, "extensions", &mut |extensions| remove(extensions, name));
            }
        }
    });
    prune_textures(root);
}

/// Marks the primitives that were compressed with Draco as plain lists of triangles.
pub fn remove_draco(root: &mut Value) {
    visit(root, "meshes/*/primitives/*", &mut |primitive| {
        if !primitive["extensions"][draco::EXTENSION].is_null() {
            remove(primitive, "mode");
            visit(primitive, "extensions", &mut |extensions| remove(extensions, draco::EXTENSION));
        }
    });
}

/// Where a file has both plain and compressed data, the loader reads the plain.
fn strip_needless_compression(root: &mut Value) {
    visit(root, "textures/*", &mut |texture| {
        if texture["source"].is_u64()
            || texture["extensions"]["EXT_texture_webp"]["source"].is_u64()
        {
            visit(texture, "extensions", &mut |extensions| {
                remove(extensions, "KHR_texture_basisu")
            });
        }
    });
    let has_data =
        Vec::from_iter(items(&root["accessors"]).iter().map(|it| it["bufferView"].is_u64()));
    visit(root, "meshes/*/primitives/*", &mut |primitive| {
        if index(&primitive["attributes"]["POSITION"]).and_then(|it| has_data.get(it))
            == Some(&true)
        {
            visit(primitive, "extensions", &mut |extensions| remove(extensions, draco::EXTENSION));
        }
    });
}

/// The names of the first two UV sets, and of any other that a material uses.
fn uv_sets_in(materials: &Value) -> BTreeSet<String> {
    let (mut sets, mut stack) = (BTreeSet::from([0, 1]), vec![materials]);
    while let Some(value) = stack.pop() {
        sets.extend(value["texCoord"].as_f64().map(|set| set as usize));
        stack
            .extend(items(value).iter().chain(value.as_object().into_iter().flat_map(Map::values)));
    }
    sets.into_iter().map(|set| format!("TEXCOORD_{set}")).collect()
}

/// The names of the extensions that appear anywhere in the file.
pub fn extensions_in(root: &mut Value) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    visit_extensions(root, &mut |extensions| names.extend(extensions.keys().cloned()));
    names
}

fn prune_textures(root: &mut Value) {
    let image_count = items(&root["images"]).len();
    let has_image = |texture: &Value| {
        let others = IMAGE_EXTENSIONS.map(|name| &texture["extensions"][name]["source"]);
        others
            .into_iter()
            .chain([&texture["source"]])
            .filter_map(index)
            .any(|image| image < image_count)
    };
    let usable: Vec<_> = items(&root["textures"]).iter().map(has_image).collect();
    visit(root, "materials/*", &mut |material| {
        retain_maps("", material, &mut |texture| {
            index(texture).and_then(|i| usable.get(i)) == Some(&true)
        });
    });
    retain_visited(root, "textures", |root, visitor| {
        visit(root, "materials/*", &mut |material| {
            retain_maps("", material, &mut |texture| {
                visitor(texture);
                true
            });
        });
    });
    retain_referenced(root, "images", IMAGE_REFERENCES);
    retain_referenced(root, "samplers", &["textures/*/sampler"]);
}

/// Keeps each of [`TEXTURE_MAPS`] whose texture index `keep` accepts, and removes all other maps.
fn retain_maps(parent: &str, value: &mut Value, keep: &mut dyn FnMut(&mut Value) -> bool) {
    let Some(fields) = value.as_object_mut() else { return };
    fields.retain(|key, value| {
        if let Some(map) = key.strip_suffix("Texture") {
            return TEXTURE_MAPS
                .iter()
                .any(|&(owner, maps)| owner == parent && maps.contains(&map))
                && value.get_mut("index").is_some_and(&mut *keep);
        }
        if key != "extras" {
            retain_maps(key, value, keep);
        }
        true
    });
}

/// A node outside the scene stays a joint, but nothing draws its mesh.
fn strip_hidden_nodes(root: &mut Value) {
    let (nodes, scenes) = (items(&root["nodes"]), items(&root["scenes"]));
    let scene = index(&root["scene"]).and_then(|scene| scenes.get(scene)).or(scenes.first());
    let mut is_in_scene = vec![scene.is_none(); nodes.len()];
    let mut stack: Vec<_> = scene.iter().flat_map(|scene| items(&scene["nodes"])).collect();
    while let Some(node) = stack.pop() {
        if let Some(node) = index(node).filter(|&node| is_in_scene.get(node) == Some(&false)) {
            is_in_scene[node] = true;
            stack.extend(items(&nodes[node]["children"]));
        }
    }
    let mut is_in_scene = is_in_scene.into_iter();
    visit(root, "nodes/*", &mut |node| {
        if is_in_scene.next() == Some(false) || node["mesh"].is_null() {
            ["mesh", "skin", "weights"].into_iter().for_each(|key| remove(node, key));
            visit(node, "extensions", &mut |extensions| {
                remove(extensions, "EXT_mesh_gpu_instancing")
            });
        }
    });
}

/// Keeps only the primitives and vertex attributes that the model loader reads.
fn strip_primitives(primitives: &mut Value, uv_sets: &BTreeSet<String>) {
    if let Some(primitives) = primitives.as_array_mut() {
        primitives.retain(|primitive| !primitive["attributes"]["POSITION"].is_null());
    }
    visit(primitives, "*/attributes", &mut |attributes| {
        let set_names = |set: usize| [format!("JOINTS_{set}"), format!("WEIGHTS_{set}")];
        let is_complete =
            |names: &[String; 2]| names.iter().all(|name| !attributes[name].is_null());
        let sets: BTreeSet<_> = (0..).map(set_names).take_while(is_complete).flatten().collect();
        let read = ["POSITION", "NORMAL", "TANGENT", "COLOR_0", "WEIGHTS_0"];
        retain_keys(attributes, |name| {
            read.contains(&name) || sets.contains(name) || uv_sets.contains(name)
        });
    });
    visit(primitives, "*/targets/*", &mut |target| {
        retain_keys(target, |name| ["POSITION", "NORMAL", "TANGENT"].contains(&name));
    });
}

/// Keeps the channels that move something, and their samplers.
fn strip_animations(root: &mut Value) {
    let mesh_morphs = |mesh: &Value| {
        items(&mesh["primitives"]).iter().any(|primitive| !items(&primitive["targets"]).is_empty())
    };
    let meshes: Vec<_> = items(&root["meshes"]).iter().map(mesh_morphs).collect();
    let is_set = |flags: &[bool], at: &Value| index(at).and_then(|i| flags.get(i)) == Some(&true);
    let nodes: Vec<_> =
        items(&root["nodes"]).iter().map(|node| is_set(&meshes, &node["mesh"])).collect();
    visit(root, "animations/*", &mut |animation| {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            channels.retain(|channel| match channel["target"]["path"].as_str() {
                Some("translation" | "rotation" | "scale") => true,
                Some("weights") => is_set(&nodes, &channel["target"]["node"]),
                Some("pointer") => {
                    let pointer = &channel["target"]["extensions"]["KHR_animation_pointer"];
                    pointer["pointer"].as_str().is_some_and(|path| path.starts_with("/nodes/"))
                }
                _ => false,
            });
        }
        retain_referenced(animation, "samplers", &["channels/*/sampler"]);
    });
}

fn retain_referenced(owner: &mut Value, list: &str, references: &[&str]) {
    retain_visited(owner, list, |owner, visitor| {
        references.iter().for_each(|path| visit(owner, path, visitor));
    });
}

/// Keeps the items of a list whose indices `visit_references` visits, and renumbers those indices.
fn retain_visited(
    owner: &mut Value,
    list: &str,
    visit_references: impl Fn(&mut Value, &mut Visitor),
) {
    let (count, mut used) = (items(&owner[list]).len(), BTreeSet::new());
    visit_references(owner, &mut |reference| used.extend(index(reference).filter(|&i| i < count)));
    let used = Vec::from_iter(used);
    visit_references(owner, &mut |reference| {
        if let Some(new) = index(reference).and_then(|old| used.binary_search(&old).ok()) {
            *reference = new.into();
        }
    });
    if let Some(items) = owner.get_mut(list).and_then(Value::as_array_mut) {
        *items = used.iter().map(|&old| items[old].take()).collect();
    }
}

/// Visits each value at a path of keys, in which `*` stands for every item or field.
fn visit(value: &mut Value, path: &str, visitor: &mut Visitor) {
    match (path.split_once('/').unwrap_or((path, "")), value) {
        (("", _), value) => visitor(value),
        (("*", rest), Value::Array(items)) => {
            items.iter_mut().for_each(|item| visit(item, rest, visitor));
        }
        (("*", rest), Value::Object(fields)) => {
            fields.values_mut().for_each(|field| visit(field, rest, visitor));
        }
        ((key, rest), value) => {
            value.get_mut(key).into_iter().for_each(|field| visit(field, rest, visitor));
        }
    }
}

fn visit_extensions(value: &mut Value, visitor: &mut dyn FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit_extensions(item, visitor)),
        Value::Object(fields) => {
            if let Some(Value::Object(extensions)) = fields.get_mut("extensions") {
                visitor(extensions);
            }
            let fields = fields.iter_mut().filter(|(key, _)| *key != "extras");
            fields.for_each(|(_, field)| visit_extensions(field, visitor));
        }
        _ => {}
    }
}

fn has_references(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_references),
        Value::Object(fields) => fields.iter().any(|(key, field)| {
            let key = key.to_lowercase();
            key != "extras"
                && (REFERENCE_WORDS.iter().any(|word| key.contains(word)) || has_references(field))
        }),
        _ => false,
    }
}

fn index(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn retain_keys(object: &mut Value, keep: impl Fn(&str) -> bool) {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|key, _| keep(key));
    }
}

fn remove(object: &mut Value, key: &str) {
    retain_keys(object, |other| other != key);
}
