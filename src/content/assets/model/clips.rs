//! Reads a glTF file's animations as clips.

use std::sync::Arc;

use gltf::json::validation::Checked;
use gltf::json::{Index, animation};
use serde::Deserialize;
use serde_json::Value;

use super::document::Document;
use super::document::normalise::{node_property, pointer};
use super::document::support::{self, VISIBILITY_POINTER, morph_target};
use super::nodes::NodeTree;
use crate::anim::{Channel, Clip, Curve, Interpolation, Skeleton, Track};
use crate::math::{FloatOps, Transform};

const MAX_SECONDS: f32 = 36_000.0;
/// The square of a scale or distance up to this is still finite.
const MAX_EXTENT: f32 = 1e18;

pub(super) fn read_all(
    document: &Document,
    tree: &NodeTree,
    warnings: &mut Vec<String>,
) -> Result<Vec<Clip>, String> {
    let mut clips = Vec::new();
    let at_rest = |transform: Transform| JointExtremes {
        scale: transform.scale.abs().max_element(),
        distance: transform.translation.abs().max_element(),
    };
    let mut joint_extremes: Vec<_> =
        (0..tree.skeleton.len()).map(|joint| at_rest(tree.skeleton.rest().local(joint))).collect();
    for (index, source) in document.root.animations.iter().enumerate() {
        let name = source.name.clone().unwrap_or_default();
        let raw = &document.raw["animations"][index];
        let label = support::label("animations", index, raw);
        let in_clip = |error| format!("{label}: {error}");
        let mut tracks = Vec::new();
        for (index, channel) in source.channels.iter().enumerate() {
            // Pointers to anything but a node have had their warning.
            let Some((node, property)) = target(&raw["channels"][index]["target"]) else {
                continue;
            };
            let joint = tree.joint(document, Index::new(node)).map_err(in_clip)?;
            let Some(kind) = channel_of(property, tree.skeleton.morphs(joint).len()) else {
                if pointer(&raw["channels"][index]["target"]).is_none()
                    || morph_target(property).is_some()
                {
                    warnings.push(format!("{label} animates `{property}` of a node that has no such thing, which is ignored; export it again"));
                }
                continue;
            };
            let sampler = source.samplers.get(channel.sampler.value());
            let curve =
                curve(document, sampler, kind, &mut joint_extremes[joint]).map_err(in_clip)?;
            tracks.push(Track { joint, channel: kind.0, curve: Arc::new(curve) });
        }
        clips.push(Clip::new(name, tracks));
    }
    check_extremes(&tree.skeleton, joint_extremes)?;
    Ok(clips)
}

/// A joint's largest scale and translation in any clip.
#[derive(Clone, Copy)]
struct JointExtremes {
    scale: f32,
    distance: f32,
}

/// Scales multiply down the hierarchy, so finite keys can still produce an infinite pose.
fn check_extremes(
    skeleton: &Skeleton,
    mut joint_extremes: Vec<JointExtremes>,
) -> Result<(), String> {
    for joint in 0..joint_extremes.len() {
        if let Some(parent) = skeleton.parent(joint).map(|parent| joint_extremes[parent]) {
            let extremes = &mut joint_extremes[joint];
            extremes.distance = parent.distance + parent.scale * extremes.distance;
            extremes.scale *= parent.scale;
        }
    }
    match joint_extremes
        .iter()
        .all(|extremes| extremes.scale <= MAX_EXTENT && extremes.distance <= MAX_EXTENT)
    {
        true => Ok(()),
        false => Err("its clips scale or move a node too far; fix them and export again".into()),
    }
}

/// The node that a channel drives, and which of its properties.
fn target(target: &Value) -> Option<(u32, &str)> {
    match pointer(target) {
        Some(pointer) => node_property(pointer),
        None => u32::deserialize(&target["node"]).ok().zip(target["path"].as_str()),
    }
}

/// The channel, and the number of components in each of its keys.
fn channel_of(property: &str, morph_count: usize) -> Option<(Channel, usize)> {
    Some(match property {
        "translation" => (Channel::Translation, 3),
        "rotation" => (Channel::Rotation, 4),
        "scale" => (Channel::Scale, 3),
        "weights" if morph_count > 0 => (Channel::MorphWeights, morph_count),
        VISIBILITY_POINTER => (Channel::Visibility, 1),
        _ => (Channel::MorphWeight(morph_target(property).filter(|&it| it < morph_count)?), 1),
    })
}

fn curve(
    document: &Document,
    sampler: Option<&animation::Sampler>,
    (channel, width): (Channel, usize),
    extremes: &mut JointExtremes,
) -> Result<Curve, String> {
    let damaged =
        || "its keys are out of order or do not match their values; export it again".to_owned();
    let sampler = sampler.ok_or_else(damaged)?;
    let interpolation = match sampler.interpolation {
        _ if channel == Channel::Visibility => Interpolation::Step,
        Checked::Valid(animation::Interpolation::Step) => Interpolation::Step,
        Checked::Valid(animation::Interpolation::Linear) => Interpolation::Linear,
        Checked::Valid(animation::Interpolation::CubicSpline) => Interpolation::CubicSpline,
        Checked::Invalid => {
            return Err("its interpolation is unknown; export it with sampled keys".into());
        }
    };
    let (times, mut values) =
        (document.floats(sampler.input)?.values, document.floats(sampler.output)?.values);
    if times.iter().any(|time| time.abs() > MAX_SECONDS) {
        return Err("it has keys more than ten hours from its start; shorten it".into());
    }
    let max_magnitude =
        |so_far: f32| values.iter().fold(so_far, |max, value| max.at_least(value.abs()));
    match channel {
        Channel::Scale => extremes.scale = max_magnitude(extremes.scale),
        Channel::Translation => extremes.distance = max_magnitude(extremes.distance),
        Channel::Visibility => values.iter_mut().for_each(|it| *it = f32::from(*it != 0.0)),
        _ => {}
    }
    Curve::new(times, values, width, interpolation).ok_or_else(damaged)
}
