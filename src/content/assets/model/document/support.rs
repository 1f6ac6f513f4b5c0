//! Which parts of glTF are honoured. Whatever else a file uses gets a warning, or an error if the
//! file cannot do without it.

use std::collections::BTreeMap;

use serde_json::Value;

use super::normalise::{node_property, pointer};

/// The extensions that are honoured, apart from any of their keys in [`IGNORED_KEYS`].
const HONOURED: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];
const IGNORED_KEYS: &[(&str, &[&str])] =
    &[("KHR_materials_specular", &["specularTexture", "specularColorTexture"])];
/// These do not change how a model looks.
const METADATA: &[&str] = &[
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_manifold",
    "EXT_structural_metadata",
    "FB_ngon_encoding",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];
/// These hold a second copy of data that the file also has in plain form, unless it requires them.
/// Each has the remedy for that case.
const ALTERNATIVES: &[(&str, &str)] = &[
    ("EXT_texture_astc", PLAIN_TEXTURES),
    ("EXT_texture_avif", PLAIN_TEXTURES),
    ("MSFT_texture_dds", PLAIN_TEXTURES),
    ("MSFT_lod", TURN_OFF),
];
const PLAIN_TEXTURES: &str = "export it with PNG, JPEG, WebP or KTX2 textures";
const TURN_OFF: &str = "export it again with that extension turned off";
const BLEND: &str = "for glass, use alpha blending";
const BAKE: &str = "bake its look into the material's maps";
/// Layers of a material that are not drawn. Each has the key that turns it on, and a remedy.
const LAYERS: &[(&str, &str, &str)] = &[
    ("KHR_materials_anisotropy", "anisotropyStrength", BAKE),
    ("KHR_materials_clearcoat", "clearcoatFactor", "for a shine, lower the roughness"),
    ("KHR_materials_diffuse_transmission", "diffuseTransmissionFactor", BAKE),
    ("KHR_materials_dispersion", "dispersion", BLEND),
    ("KHR_materials_iridescence", "iridescenceFactor", BAKE),
    ("KHR_materials_sheen", "sheenColorFactor", BAKE),
    ("KHR_materials_transmission", "transmissionFactor", BLEND),
    ("KHR_materials_volume", "thicknessFactor", BLEND),
];
pub const VISIBILITY_POINTER: &str = "extensions/KHR_node_visibility/visible";

/// Refuses a file that cannot be shown at all.
pub fn check(raw: &Value) -> Result<(), String> {
    let asset = |key: &str| raw["asset"][key].as_str();
    let version = asset("version").filter(|version| !version.starts_with('2'));
    if let Some(version) = version.or(asset("minVersion").filter(|&version| version > "2.0.0")) {
        return Err(format!("this is glTF {version}; export it again as glTF 2.0"));
    }
    // The model still renders acceptably without material extensions, or those of an avatar.
    let is_optional = |name: &str| ["KHR_materials_", "VRM"].iter().any(|it| name.starts_with(it));
    let is_missed =
        |name: &&str| !HONOURED.contains(name) && !METADATA.contains(name) && !is_optional(name);
    match items(&raw["extensionsRequired"]).filter_map(Value::as_str).find(is_missed) {
        Some(name) => {
            let fix = ALTERNATIVES.iter().find(|it| it.0 == name).map_or(TURN_OFF, |it| it.1);
            Err(format!("it needs {name}, which is not supported; {fix}"))
        }
        None => Ok(()),
    }
}

/// One warning for each feature that the file uses and that is not honoured.
pub fn warnings(raw: &Value) -> Vec<String> {
    describe(find_ignored(raw))
}

/// The warnings that a file has and that its pruned copy will not, as the features are gone.
pub fn pruned_warnings(original: &Value, copy: &Value) -> Vec<String> {
    let (mut ignored, kept) = (find_ignored(original), find_ignored(copy));
    ignored.0.retain(|feature, _| !kept.0.contains_key(feature));
    describe(ignored)
}

fn find_ignored(raw: &Value) -> Ignored {
    let mut ignored = Ignored::default();
    for (key, value) in raw.as_object().into_iter().flatten() {
        match key.as_str() {
            "extensions" => ignored.add_extensions(value, &|| "it".into()),
            "extras" => {}
            _ if !value.is_array() => ignored.search(value, &|| "it".into()),
            list => {
                for (index, item) in items(value).enumerate() {
                    ignored.add_item(list, item, &|| label(list, index, item));
                }
            }
        }
    }
    ignored
}

fn describe(ignored: Ignored) -> Vec<String> {
    let line = |((feature, fix), (first, count)): ((String, &str), (String, usize))| {
        let others = if count > 1 { format!(" (and {} more)", count - 1) } else { String::new() };
        format!("{first}{others} uses {feature}, which is ignored; {fix}")
    };
    ignored.0.into_iter().map(line).collect()
}

/// Names an item of one of the file's lists, as in "mesh `Cloak`" or "node 3".
pub fn label(list: &str, index: usize, item: &Value) -> String {
    let kind = match list {
        "meshes" => "mesh",
        "animations" => "clip",
        _ => list.strip_suffix('s').unwrap_or(list),
    };
    let name = item["name"].as_str().filter(|name| !name.is_empty());
    name.map_or_else(|| format!("{kind} {index}"), |name| format!("{kind} `{name}`"))
}

type Owner<'a> = &'a dyn Fn() -> String;

/// For each feature and its remedy, the first thing that uses it and the number of uses.
#[derive(Default)]
struct Ignored(BTreeMap<(String, &'static str), (String, usize)>);

impl Ignored {
    fn add(&mut self, owner: Owner, feature: String, fix: &'static str) {
        self.0.entry((feature, fix)).or_insert_with(|| (owner(), 0)).1 += 1;
    }

    fn add_item(&mut self, list: &str, item: &Value, owner: Owner) {
        self.search(item, owner);
        match list {
            "meshes" => {
                let targets = items(&item["primitives"]).flat_map(|it| items(&it["targets"]));
                let is_seen = |name: &&str| name.starts_with("TEXCOORD_") || *name == "COLOR_0";
                for name in targets.flat_map(keys).filter(is_seen) {
                    let fix = "morph only positions, normals and tangents";
                    self.add(owner, format!("a morph target for {name}"), fix);
                }
            }
            "nodes" => {
                let attributes = &item["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
                for name in keys(attributes).filter(|name| name.starts_with("_COLOR")) {
                    let fix = "give each colour a mesh of its own";
                    self.add(owner, format!("{name} for each instance"), fix);
                }
            }
            "animations" => {
                let pointers = items(&item["channels"]).filter_map(|it| pointer(&it["target"]));
                for pointer in pointers.filter(|pointer| !is_animated(pointer)) {
                    let any_index = |key| if str::parse::<u32>(key).is_ok() { "*" } else { key };
                    let property = pointer.split('/').map(any_index).collect::<Vec<_>>().join("/");
                    let fix = "animate only nodes' transforms, morph weights and visibility";
                    self.add(owner, format!("KHR_animation_pointer for `{property}`"), fix);
                }
            }
            _ => {}
        }
    }

    /// Finds the extensions at any depth, so that one that nobody has heard of is reported too.
    fn search(&mut self, value: &Value, owner: Owner) {
        items(value).for_each(|item| self.search(item, owner));
        for (key, field) in value.as_object().into_iter().flatten() {
            match key.as_str() {
                "extensions" => self.add_extensions(field, owner),
                "extras" => {}
                _ => self.search(field, owner),
            }
        }
    }

    fn add_extensions(&mut self, extensions: &Value, owner: Owner) {
        for (name, fields) in extensions.as_object().into_iter().flatten() {
            let name = name.as_str();
            if HONOURED.contains(&name) {
                let ignored = IGNORED_KEYS.iter().filter(|it| it.0 == name).flat_map(|it| it.1);
                for key in ignored.filter(|&&key| fields.get(key).is_some()) {
                    self.add(owner, format!("the {key} of {name}"), BAKE);
                }
                self.search(fields, owner);
            } else if let Some(&(_, key, fix)) = LAYERS.iter().find(|it| it.0 == name) {
                let mut amounts = items(&fields[key]).chain([&fields[key]]).map(Value::as_f64);
                if amounts.any(|amount| amount > Some(0.0)) {
                    self.add(owner, name.into(), fix);
                }
            } else if !METADATA.contains(&name) && !ALTERNATIVES.iter().any(|it| it.0 == name) {
                self.add(owner, name.into(), "if the model looks right, export it without that");
            }
        }
    }
}

/// Pointers to whole transforms and weights have become plain channels by now.
fn is_animated(pointer: &str) -> bool {
    node_property(pointer).is_some_and(|(_, property)| {
        property == VISIBILITY_POINTER || morph_target(property).is_some()
    })
}

/// The morph target that a node's property such as `weights/2` names.
pub fn morph_target(property: &str) -> Option<usize> {
    property.strip_prefix("weights/")?.parse().ok()
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn keys(object: &Value) -> impl Iterator<Item = &str> {
    object.as_object().into_iter().flatten().map(|(key, _)| key.as_str())
}
