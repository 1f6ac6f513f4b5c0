//! The file's animations.

use std::sync::Arc;

use gltf::json::animation::{self, Property};
use gltf::json::validation::Checked;

use super::document::Document;
use super::nodes::Tree;
use crate::anim::{Channel, Clip, Curve, Interpolation, Skeleton, Track};
use crate::math::{FloatOps, Transform};

const LONGEST_SECONDS: f32 = 36_000.0;
/// A size or a distance whose square is still finite.
const FARTHEST: f32 = 1e18;

pub(super) fn read_all(
    document: &Document,
    tree: &Tree,
    warnings: &mut Vec<String>,
) -> Result<Vec<Clip>, String> {
    let mut clips = Vec::new();
    let at_rest = |own: Transform| Reach {
        scale: own.scale.abs().max_element(),
        distance: own.translation.abs().max_element(),
    };
    let mut reaches: Vec<_> =
        (0..tree.skeleton.len()).map(|joint| at_rest(tree.skeleton.rest().local(joint))).collect();
    for (index, source) in document.root.animations.iter().enumerate() {
        let name = source.name.clone().unwrap_or_default();
        let label =
            if name.is_empty() { format!("clip {index}") } else { format!("clip `{name}`") };
        let mut tracks = Vec::new();
        for channel in &source.channels {
            match track(document, tree, source, channel, &mut reaches).map_err(|error| format!("{label}: {error}"))? {
                Some(track) => tracks.push(track),
                None => warnings.push(format!("{label} animates something other than a transform or a morph target, which is left still")),
            }
        }
        clips.push(Clip::new(name, tracks));
    }
    check_reach(&tree.skeleton, reaches)?;
    Ok(clips)
}

/// The most that a joint is ever scaled and moved.
#[derive(Clone, Copy)]
struct Reach {
    scale: f32,
    distance: f32,
}

/// Scales multiply down a limb, so keys that are each finite can make a pose that is not.
fn check_reach(skeleton: &Skeleton, mut reaches: Vec<Reach>) -> Result<(), String> {
    for joint in 0..reaches.len() {
        if let Some(above) = skeleton.parent(joint).map(|parent| reaches[parent]) {
            let own = &mut reaches[joint];
            own.distance = above.distance + above.scale * own.distance;
            own.scale *= above.scale;
        }
    }
    match reaches.iter().all(|own| own.scale <= FARTHEST && own.distance <= FARTHEST) {
        true => Ok(()),
        false => Err("its clips scale or move a node too far; mend them and export again".into()),
    }
}

fn track(
    document: &Document,
    tree: &Tree,
    animation: &animation::Animation,
    source: &animation::Channel,
    reaches: &mut [Reach],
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
    let most = |so_far: f32| values.iter().fold(so_far, |most, own| most.at_least(own.abs()));
    match (&channel, &mut reaches[joint]) {
        (Channel::Scale, own) => own.scale = most(own.scale),
        (Channel::Translation, own) => own.distance = most(own.distance),
        _ => {}
    }
    let curve = Curve::new(times, values, width, interpolation).ok_or_else(damaged)?;
    Ok(Some(Track { joint, channel, curve: Arc::new(curve) }))
}
