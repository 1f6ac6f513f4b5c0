//! Reads a glTF file's animations as clips.

use std::sync::Arc;

use gltf::json::animation::{self, Property};
use gltf::json::validation::Checked;

use super::document::Document;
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
        let label =
            if name.is_empty() { format!("clip {index}") } else { format!("clip `{name}`") };
        let mut tracks = Vec::new();
        for channel in &source.channels {
            let track = track(document, tree, source, channel, &mut joint_extremes);
            tracks.extend(track.map_err(|error| format!("{label}: {error}"))?);
        }
        if tracks.len() < source.channels.len() {
            warnings.push(format!("{label} animates something other than a transform or a morph target, which is ignored"));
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

fn track(
    document: &Document,
    tree: &NodeTree,
    animation: &animation::Animation,
    source: &animation::Channel,
    joint_extremes: &mut [JointExtremes],
) -> Result<Option<Track>, String> {
    let damaged =
        || "its keys are out of order or do not match their values; export it again".to_owned();
    let joint = tree.joint(document, source.target.node)?;
    let morph_count = tree.skeleton.morphs(joint).len();
    let (channel, width) = match source.target.path {
        Checked::Valid(Property::Translation) => (Channel::Translation, 3),
        Checked::Valid(Property::Rotation) => (Channel::Rotation, 4),
        Checked::Valid(Property::Scale) => (Channel::Scale, 3),
        Checked::Valid(Property::MorphTargetWeights) if morph_count > 0 => {
            (Channel::MorphWeights, morph_count)
        }
        _ => return Ok(None),
    };
    let sampler = animation.samplers.get(source.sampler.value()).ok_or_else(damaged)?;
    let interpolation = match sampler.interpolation {
        Checked::Valid(animation::Interpolation::Step) => Interpolation::Step,
        Checked::Valid(animation::Interpolation::Linear) => Interpolation::Linear,
        Checked::Valid(animation::Interpolation::CubicSpline) => Interpolation::CubicSpline,
        Checked::Invalid => {
            return Err("its interpolation is unknown; export it with sampled keys".into());
        }
    };
    let (times, values) =
        (document.floats(sampler.input)?.values, document.floats(sampler.output)?.values);
    if times.iter().any(|time| time.abs() > MAX_SECONDS) {
        return Err("it has keys more than ten hours from its start; shorten it".into());
    }
    let max_magnitude =
        |so_far: f32| values.iter().fold(so_far, |max, value| max.at_least(value.abs()));
    match (&channel, &mut joint_extremes[joint]) {
        (Channel::Scale, extremes) => extremes.scale = max_magnitude(extremes.scale),
        (Channel::Translation, extremes) => extremes.distance = max_magnitude(extremes.distance),
        _ => {}
    }
    let curve = Curve::new(times, values, width, interpolation).ok_or_else(damaged)?;
    Ok(Some(Track { joint, channel, curve: Arc::new(curve) }))
}
