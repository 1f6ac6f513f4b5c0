//! Spring bones: joints that trail behind their animation, such as those of a tail or a plume.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::anim::Skeleton;
use crate::content::context::LoadContext;
use crate::content::data::values::{Fraction, NamedTable, NonNegative, Positive};
use crate::content::unknown_name;

/// The most joints of one character that can swing.
const MAX_JOINTS: usize = 256;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Spring")]
pub struct SpringData {
    /// Its stiffness, as the number of times a second that it would swing to and fro, up to 10.
    /// Default: 3.
    frequency: Option<Positive>,
    /// How soon it comes to rest, from 0 for never to 1 for no overshoot. Default: 0.4.
    damping: Option<Fraction>,
    /// The fraction of gravity that pulls on it. Default: 0.
    gravity: Fraction,
    /// The most that each joint turns from its animated pose, in degrees. Default: 45.
    angle: Option<NonNegative>,
}

#[derive(Clone, Copy, Debug)]
pub struct SpringBone {
    pub joint: usize,
    /// The far end of the bone, in the joint's space.
    pub tip: Vec3,
    /// Radians a second.
    pub frequency: f32,
    pub damping: f32,
    pub gravity: f32,
    /// Radians.
    pub max_angle: f32,
}

/// A bone for each named joint and each of its descendants, with parents first.
pub(super) fn compile(
    context: &mut LoadContext,
    skeleton: &Skeleton,
    table: &NamedTable<SpringData>,
) -> Vec<SpringBone> {
    let mut chains = Vec::new();
    for (name, data) in &table.0 {
        match skeleton.find(name.get_ref()) {
            Some(joint) => chains.push((joint, name, data)),
            // Springs are only for show, so a change of model must not stop the game.
            None => {
                let unknown = unknown_name("joint", name.get_ref(), skeleton.names());
                context.loader.warn(name.span(), unknown);
            }
        }
    }
    // An entry for a joint further down a chain then replaces the chain's.
    chains.sort_by_key(|(joint, ..)| *joint);
    let mut bones = BTreeMap::new();
    for (first, name, data) in chains {
        for joint in skeleton.subtree(first) {
            let bone = tip_of(skeleton, joint).map(|tip| SpringBone {
                joint,
                tip,
                frequency: data.frequency.map_or(3.0, |hertz| hertz.0.clamp(0.0, 10.0)) * TAU,
                damping: data.damping.map_or(0.4, |fraction| fraction.0),
                gravity: data.gravity.0,
                max_angle: data.angle.map_or(45.0, |degrees| degrees.0).to_radians(),
            });
            bones.extend(bone.map(|bone| (joint, bone)));
        }
        if bones.range(skeleton.subtree(first)).next().is_none() {
            let message = "this joint has no length to swing; name one that has a child joint";
            context.loader.error(name.span(), message);
        } else if bones.len() > MAX_JOINTS {
            let fix = "name the first joint of each tail or lock of hair";
            let message = format!("at most {MAX_JOINTS} joints can swing; {fix}");
            context.loader.error(name.span(), message);
            break;
        }
    }
    bones.into_values().collect()
}

/// Where the joint's first child is. The last bone of a chain carries on as the one before it did.
fn tip_of(skeleton: &Skeleton, joint: usize) -> Option<Vec3> {
    let (rest, next) = (skeleton.rest(), joint + 1);
    let tip = match next < skeleton.len() && skeleton.parent(next) == Some(joint) {
        true => rest.local(next).translation,
        false => rest.local(joint).rotation.inverse() * rest.local(joint).translation,
    };
    (tip.length_squared() > 1e-12).then_some(tip)
}
