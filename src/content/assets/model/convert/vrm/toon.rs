//! Stands in for MToon with a matte material that glows a little in its shade colour. It then takes
//! the level's light, and its shadows stay soft and tinted as they were painted.

use glam::{Vec3, Vec4};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{ModelNotes, index, items_mut};
use crate::content::model::convert::to_linear;

/// The fraction of the shade colour that shows with no light.
const SHADE_GLOW: f32 = 0.3;
/// The lit colour is dimmed by about what the glow adds.
const LIT_FRACTION: f32 = 0.8;

/// `old_properties` is VRM 0's list, which has an entry for each material.
pub fn replace(json: &mut Value, old_properties: &Value, notes: &mut ModelNotes) {
    let mut is_toon = Vec::new();
    for (index, material) in items_mut(json, "materials").enumerate() {
        let old = &old_properties[index];
        let shade = match material["extensions"].get("VRMC_materials_mtoon").cloned() {
            Some(toon) => Some(read_version_1(material, &toon)),
            None => (old["shader"] == "VRM/MToon").then(|| read_version_0(material, old)),
        };
        shade.into_iter().for_each(|shade| make_matte(material, shade));
        is_toon.push(shade.is_some());
    }
    // MToon ignores vertex colours, so exporters leave anything in them.
    for primitive in items_mut(json, "meshes").flat_map(|mesh| items_mut(mesh, "primitives")) {
        if index(&primitive["material"]).and_then(|material| is_toon.get(material)) == Some(&true) {
            remove(primitive, "attributes", "COLOR_0");
        }
    }
    if is_toon.contains(&true) {
        let warning = "its toon materials are drawn as matte ones, without outlines or rim light";
        notes.warnings.push(warning.into());
    }
}

/// Returns the shade colour.
fn read_version_1(material: &mut Value, toon: &Value) -> Vec3 {
    if toon["transparentWithZWrite"] == true && material["alphaMode"] == "BLEND" {
        cut_out(material);
    }
    Vec3::deserialize(&toon["shadeColorFactor"]).unwrap_or(Vec3::ONE)
}

/// Returns the shade colour. VRM 0's own properties outrank the glTF material, and are in sRGB.
fn read_version_0(material: &mut Value, old: &Value) -> Vec3 {
    let color = |key: &str| {
        let color =
            Vec4::deserialize(&old["vectorProperties"][key]).ok()?.clamp(Vec4::ZERO, Vec4::ONE);
        Some(color.truncate().map(to_linear).extend(color.w))
    };
    if let Some(lit) = color("_Color") {
        surface(material)["baseColorFactor"] = json!(lit);
    }
    match old["floatProperties"]["_BlendMode"].as_f64().map(|mode| mode as u8) {
        Some(0) => material["alphaMode"] = "OPAQUE".into(),
        Some(1) => material["alphaMode"] = "MASK".into(),
        Some(2) => material["alphaMode"] = "BLEND".into(),
        Some(3) => cut_out(material),
        _ => {}
    }
    if let Some(mode) = old["floatProperties"]["_CullMode"].as_f64() {
        material["doubleSided"] = (mode == 0.0).into();
    }
    color("_ShadeColor").map_or(Vec3::ONE, Vec4::truncate)
}

/// For a blended surface that also hides what is behind it, as hair does.
fn cut_out(material: &mut Value) {
    (material["alphaMode"], material["alphaCutoff"]) = ("MASK".into(), 0.3.into());
}

fn make_matte(material: &mut Value, shade: Vec3) {
    remove(material, "extensions", "KHR_materials_unlit");
    let glow = Vec3::deserialize(&material["emissiveFactor"]).unwrap_or_default();
    let has_own_glow = glow.max_element() > 0.0;
    let surface = surface(material);
    (surface["metallicFactor"], surface["roughnessFactor"]) = (0.into(), 1.into());
    if has_own_glow {
        return;
    }
    let lit = Vec4::deserialize(&surface["baseColorFactor"])
        .unwrap_or(Vec4::ONE)
        .clamp(Vec4::ZERO, Vec4::ONE);
    surface["baseColorFactor"] = json!((lit.truncate() * LIT_FRACTION).extend(lit.w));
    let map = surface.get("baseColorTexture").cloned();
    let Some(fields) = material.as_object_mut() else { return };
    fields.remove("emissiveTexture");
    fields.extend(map.map(|map| ("emissiveTexture".to_owned(), map)));
    let shade = shade.clamp(Vec3::ZERO, Vec3::ONE).min(lit.truncate());
    fields.insert("emissiveFactor".into(), json!(shade * SHADE_GLOW));
}

fn surface(material: &mut Value) -> &mut Value {
    let surface = &mut material["pbrMetallicRoughness"];
    if !surface.is_object() {
        *surface = json!({});
    }
    surface
}

fn remove(owner: &mut Value, object: &str, key: &str) {
    if let Some(fields) = owner.get_mut(object).and_then(Value::as_object_mut) {
        fields.remove(key);
    }
}
