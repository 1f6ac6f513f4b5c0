//! The file's animations.

use std::sync::Arc;

use gltf::json::animation::{self, Property};
use gltf::json::validation::Checked;

use super::document::Document;
use super::nodes::Tree;
use crate::anim::{Channel, Clip, Curve, Interpolation, Track};

const LONGEST_SECONDS: f32 = 36_000.0;

pub(super) fn read_all(
    document: &Document,
    tree: &Tree,
    warnings: &mut Vec<String>,
) -> Result<Vec<Clip>, String> {
    let mut clips = Vec::new();
    for (index, source) in document.root.animations.iter().enumerate() {
        let name = source.name.clone().unwrap_or_default();
        let label =
            if name.is_empty() { format!("clip {index}") } else { format!("clip `{name}`") };
        let mut tracks = Vec::new();
        for channel in &source.channels {
            match track(document, tree, source, channel).map_err(|error| format!("{label}: {error}"))? {
                Some(track) => tracks.push(track),
                None => warnings.push(format!("{label} animates something other than a transform or a morph target, which is left still")),
            }
        }
        clips.push(Clip::new(name, tracks));
    }
    Ok(clips)
}

fn track(
    document: &Document,
    tree: &Tree,
    animation: &animation::Animation,
    source: &animation::Channel,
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
    if times.iter().any(|time| time.abs() > LONGEST_SECONDS) {
        return Err("it has keys more than ten hours from its start; shorten it".into());
    }
    let curve = Curve::new(times, values, width, interpolation).ok_or_else(damaged)?;
    Ok(Some(Track { joint, channel, curve: Arc::new(curve) }))
}
