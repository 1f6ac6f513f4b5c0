//! Where a character can be hurt, and how much.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{CharacterData, Rig};
use crate::anim::{Figure, Hook, HookRef};
use crate::content::Id;
use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive};
use crate::math::FloatOps;
use crate::math::time::TICKS_PER_SECOND;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Zone")]
pub(super) struct ZoneData {
    /// Multiplies damage. Default: 1.
    scale: Option<NonNegative>,
    /// Damage fills a gauge, and above this it brings high pain. With 0 there is no gauge.
    #[serde(default)]
    high_pain_threshold: NonNegative,
    /// Seconds in which the gauge drains by a whole threshold. Default: it never drains.
    high_pain_reset_time: Option<NonNegative>,
    /// Where it can be hurt.
    volumes: Vec<VolumeData>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Volume")]
pub(super) struct VolumeData {
    /// The hook at one end of a capsule.
    from: Name,
    /// The hook at its other end. Without one it is a ball.
    to: Option<Name>,
    /// Metres from its axis to its skin.
    radius: Positive,
}

#[derive(Debug)]
pub struct Zone {
    pub name: Id<Zone>,
    /// Multiplies damage.
    pub scale: f32,
    /// The gauge above which pain is high. Zero for a zone with no gauge.
    pub threshold: f32,
    /// What the gauge loses each tick.
    pub drain: f32,
}

/// A capsule between two hooks.
#[derive(Debug)]
pub struct Volume {
    /// The joint or hook that a hit on it is reported at.
    pub name: Id<Volume>,
    pub ends: [HookRef; 2],
    pub radius: f32,
    /// In the character's zones.
    pub zone: Option<usize>,
}

impl Zone {
    pub fn new(name: Id<Zone>, scale: f32, threshold: f32, reset_time: Option<f32>) -> Self {
        let ticks = |seconds: f32| (seconds * TICKS_PER_SECOND as f32).at_least(1.0);
        Self {
            name,
            scale,
            threshold,
            drain: reset_time.map_or(0.0, |time| threshold / ticks(time)),
        }
    }
}

pub(super) fn compile(
    library: &mut Library,
    data: &CharacterData,
    figure: &Figure,
) -> (Vec<Zone>, Vec<Volume>) {
    let zones = data.zones.0.iter().map(|(name, zone)| {
        Zone::new(
            library.loader.names.intern(name.get_ref()),
            zone.scale.map_or(1.0, |scale| scale.0),
            zone.high_pain_threshold.0,
            zone.high_pain_reset_time.map(|time| time.0),
        )
    });
    let zones = zones.collect();
    let zoned = data.zones.0.iter().enumerate();
    let zoned =
        zoned.flat_map(|(index, (_, zone))| zone.volumes.iter().map(move |v| (Some(index), v)));
    let written = zoned.chain(data.volumes.iter().map(|volume| (None, volume)));
    let compile = |(zone, volume): (_, &VolumeData)| {
        let from = Rig::hook(library, figure, &volume.from);
        let to = volume.to.as_ref().map_or(from, |to| Rig::hook(library, figure, to));
        let name = library.loader.names.intern(volume.from.get_ref());
        Some(Volume { name, ends: [from?, to?], radius: volume.radius.0, zone })
    };
    let mut volumes: Vec<Volume> = written.filter_map(compile).collect();
    if volumes.is_empty() {
        let (radius, height) = (data.body.radius.0, data.body.height.0);
        let at = |y| HookRef {
            piece: Figure::BODY,
            hook: Hook { offset: glam::Vec3::Y * y, ..Hook::on(None) },
        };
        let name = library.loader.names.intern("body");
        volumes.push(Volume { name, ends: [at(radius), at(height - radius)], radius, zone: None });
    }
    (zones, volumes)
}
