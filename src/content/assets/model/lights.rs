//! The lights of `KHR_lights_punctual`.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::Vec3;
use serde::Deserialize;
use serde_json::Value;

use super::document::{Document, number};
use crate::math::FloatOps;

/// The lux that make a white matte surface show as white. With it, a light that Blender exports
/// is as bright as it was there.
const WHITE: f32 = 683.0 * PI;
/// A light with no range ends where it is this bright.
const FAINTEST: f32 = 0.015;
const STRONGEST: f32 = 1e6;

/// A light on a joint. It shines along the joint's -Z.
#[derive(Clone, Debug)]
pub struct Lamp {
    pub joint: usize,
    pub beam: Beam,
    /// Linear.
    pub color: Vec3,
    /// How bright a white matte surface is that faces it from one metre.
    pub strength: f32,
    /// Metres at which it has faded to nothing.
    pub range: f32,
    /// The share by which it wavers.
    pub flicker: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beam {
    Point,
    /// Radians from its axis at which it starts to fade, and at which it is gone.
    Spot(f32, f32),
    Sun,
}

/// `shown` gives each joint in the scene with its node's index.
pub(super) fn read_all(
    document: &Document,
    shown: impl Iterator<Item = (usize, usize)>,
    warnings: &mut Vec<String>,
) -> Vec<Lamp> {
    let sources = &document.raw["extensions"]["KHR_lights_punctual"]["lights"];
    let mut lamps = Vec::new();
    for (joint, index) in shown {
        let node = &document.raw["nodes"][index];
        let Some(light) = node["extensions"].get("KHR_lights_punctual") else { continue };
        let source = usize::deserialize(&light["light"]).map(|light| &sources[light]);
        match source.ok().and_then(|source| read(joint, node, source)) {
            Some(lamp) => lamps.push(lamp),
            None => warnings.push(format!("node {index} has a damaged light; export it again")),
        }
    }
    if lamps.iter().filter(|lamp| lamp.beam == Beam::Sun).count() > 1 {
        warnings.push("only its first directional light is used; remove the others".into());
    }
    if lamps.iter().any(|lamp| lamp.beam == Beam::Sun && lamp.strength < 0.02) {
        warnings.push(format!("its directional light is too weak to see; glTF counts in lux, and daylight here is about {WHITE:.0}"));
    }
    lamps
}

fn read(joint: usize, node: &Value, source: &Value) -> Option<Lamp> {
    let angle = |key, usual| number(&source["spot"][key], usual).clamp(0.0, FRAC_PI_2);
    let beam = match source["type"].as_str()? {
        "point" => Beam::Point,
        "spot" => Beam::Spot(angle("innerConeAngle", 0.0), angle("outerConeAngle", FRAC_PI_4)),
        "directional" => Beam::Sun,
        _ => return None,
    };
    let strength = (number(&source["intensity"], 1.0) / WHITE).clamp(0.0, STRONGEST);
    let flicker = number(&node["extras"]["flicker"], number(&source["extras"]["flicker"], 0.0));
    let color = Vec3::deserialize(&source["color"]).unwrap_or(Vec3::ONE);
    Some(Lamp {
        joint,
        beam,
        color: color.clamp(Vec3::ZERO, Vec3::ONE),
        strength,
        range: number(&source["range"], (strength / FAINTEST).sqrt()).at_most(STRONGEST),
        flicker: flicker.clamp(0.0, 1.0),
    })
}
