//! Reads the lights of `KHR_lights_punctual`.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::Vec3;
use serde::Deserialize;
use serde_json::Value;

use super::document::{Document, number};
use crate::math::FloatOps;

/// The illuminance at which a white matte surface renders as white. With this value, a light
/// exported from Blender is as bright as it was there.
const WHITE_LUX: f32 = 683.0 * PI;
/// A light with no range is cut off where it falls to this brightness.
const CUTOFF_BRIGHTNESS: f32 = 0.015;
const MAX_INTENSITY_OR_RANGE: f32 = 1e6;

/// A light on a joint. It shines along the joint's -Z.
#[derive(Clone, Debug)]
pub struct PunctualLight {
    pub joint: usize,
    pub kind: LightKind,
    /// In linear space.
    pub color: Vec3,
    /// The brightness of a white matte surface that faces the light from one metre away.
    pub intensity: f32,
    /// The distance in metres at which the light fades to zero.
    pub range: f32,
    /// The fraction by which the intensity varies.
    pub flicker: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    Point,
    /// The inner and outer cone angles, in radians from the axis.
    Spot(f32, f32),
    Directional,
}

/// `scene_nodes` yields each joint in the scene, with its node's index.
pub(super) fn read_all(
    document: &Document,
    scene_nodes: impl Iterator<Item = (usize, usize)>,
    warnings: &mut Vec<String>,
) -> Vec<PunctualLight> {
    let sources = &document.raw["extensions"]["KHR_lights_punctual"]["lights"];
    let mut lights = Vec::new();
    for (joint, index) in scene_nodes {
        let node = &document.raw["nodes"][index];
        let Some(light) = node["extensions"].get("KHR_lights_punctual") else { continue };
        let source = usize::deserialize(&light["light"]).map(|light| &sources[light]);
        match source.ok().and_then(|source| read(joint, node, source)) {
            Some(light) => lights.push(light),
            None => warnings.push(format!("node {index} has a damaged light; export it again")),
        }
    }
    if lights.iter().filter(|light| light.kind == LightKind::Directional).count() > 1 {
        warnings.push("only its first directional light is used; remove the others".into());
    }
    if lights.iter().any(|light| light.kind == LightKind::Directional && light.intensity < 0.02) {
        warnings.push(format!("its directional light is too weak to see; glTF counts in lux, and daylight here is about {WHITE_LUX:.0}"));
    }
    lights
}

fn read(joint: usize, node: &Value, source: &Value) -> Option<PunctualLight> {
    let angle = |key, default| number(&source["spot"][key], default).clamp(0.0, FRAC_PI_2);
    let beam = match source["type"].as_str()? {
        "point" => LightKind::Point,
        "spot" => LightKind::Spot(angle("innerConeAngle", 0.0), angle("outerConeAngle", FRAC_PI_4)),
        "directional" => LightKind::Directional,
        _ => return None,
    };
    let strength =
        (number(&source["intensity"], 1.0) / WHITE_LUX).clamp(0.0, MAX_INTENSITY_OR_RANGE);
    let flicker = number(&node["extras"]["flicker"], number(&source["extras"]["flicker"], 0.0));
    let color = Vec3::deserialize(&source["color"]).unwrap_or(Vec3::ONE);
    Some(PunctualLight {
        joint,
        kind: beam,
        color: color.clamp(Vec3::ZERO, Vec3::ONE),
        intensity: strength,
        range: number(&source["range"], (strength / CUTOFF_BRIGHTNESS).sqrt())
            .at_most(MAX_INTENSITY_OR_RANGE),
        flicker: flicker.clamp(0.0, 1.0),
    })
}
