//! A character's hurtboxes (volumes), and the zones that group them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::stats::BodyCapsule;
use crate::anim::{Hook, HookRef, RigHierarchy};
use crate::content::Id;
use crate::content::context::{Feedback, LoadContext};
use crate::content::data::Name;
use crate::content::data::values::{NamedTable, NonNegative, Positive};
use crate::content::defs::rig::Rig;
use crate::content::rulebook::{Counter, Keep, NameKind, Resource, Status};
use crate::math::FloatOps;
use crate::math::time::TICKS_PER_SECOND;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Zone")]
pub(super) struct ZoneData {
    /// A multiplier for damage to this zone. Default: 1.
    scale: Option<NonNegative>,
    /// Poise: damage fills the zone's stagger gauge, and causes high pain when the gauge exceeds
    /// this. With 0, the zone has no gauge.
    #[serde(default)]
    high_pain_threshold: NonNegative,
    /// Seconds that the gauge takes to drain by one whole threshold. Default: it never drains.
    high_pain_reset_time: Option<NonNegative>,
    /// Makes it a part that breaks.
    breaks: Option<BreakData>,
    /// The zone's hurtboxes.
    volumes: Vec<VolumeData>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Break")]
struct BreakData {
    /// The damage to this zone that breaks it. What is left is the counter `ZONE_health`.
    health: Positive,
    /// A status that the fighter gets when the zone breaks. It can `hide` the part, and `forbids` the
    /// moves that need it. While the fighter has it, the zone's hurtboxes are gone.
    status: Name,
    /// A sound cue that plays when it breaks.
    sound: Option<Name>,
    /// An effect that plays on the fighter when it breaks, at the start of its first hurtbox.
    fx: Option<Name>,
}

#[derive(Clone, Copy, Debug)]
pub struct Breaking {
    pub counter: Id<Resource>,
    pub status: Id<Status>,
    pub feedback: Feedback,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Volume")]
pub(super) struct VolumeData {
    /// The hook (socket) or joint at one end of the hurtbox's capsule.
    from: Name,
    /// The hook or joint at the other end. Without it, the hurtbox is a sphere.
    to: Option<Name>,
    /// The hurtbox's radius, in metres.
    radius: Positive,
}

#[derive(Debug)]
pub struct Zone {
    pub name: Id<Zone>,
    /// Multiplies damage.
    pub scale: f32,
    /// The stagger gauge's value above which a hit causes high pain. It is zero if the zone has no
    /// gauge.
    pub threshold: f32,
    /// The amount that the gauge drains each tick.
    pub drain: f32,
    pub breaks: Option<Breaking>,
}

/// A hurtbox: a capsule between two hooks.
#[derive(Debug)]
pub struct Volume {
    /// The joint or hook that a hit on it is reported at.
    pub name: Id<Volume>,
    pub ends: [HookRef; 2],
    pub radius: f32,
    /// An index into the character's zones.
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
            breaks: None,
        }
    }
}

pub(super) fn compile_zones(context: &mut LoadContext, zones: &NamedTable<ZoneData>) -> Vec<Zone> {
    let zones = zones.0.iter().map(|(name, zone)| {
        let breaks = zone.breaks.as_ref().map(|data| Breaking {
            counter: context.loader.names.intern(counter_name(name).get_ref()),
            status: context.refer(NameKind::Status, &data.status),
            feedback: context.feedback(&data.sound, &data.fx),
        });
        let plain = Zone::new(
            context.loader.names.intern(name.get_ref()),
            zone.scale.map_or(1.0, |scale| scale.0),
            zone.high_pain_threshold.0,
            zone.high_pain_reset_time.map(|time| time.0),
        );
        Zone { breaks, ..plain }
    });
    zones.collect()
}

fn counter_name(zone: &Name) -> Name {
    Name::new(zone.span(), format!("{}_health", zone.get_ref()))
}

/// The health of each zone that breaks.
pub(super) fn counters(context: &mut LoadContext, zones: &NamedTable<ZoneData>) -> Vec<Counter> {
    let counters = zones.0.iter().filter_map(|(zone, data)| {
        let (name, health) = (counter_name(zone), data.breaks.as_ref()?.health.0);
        context.declare_field::<()>(NameKind::Counter, &name);
        Some(Counter {
            keep: Keep::Level,
            ..Counter::built_in(context, name.get_ref(), health, 0.0)
        })
    });
    counters.collect()
}

/// The volumes of each zone, and then the `unzoned` ones. If there are none, the result is one
/// volume in the shape of the `body`.
pub(super) fn compile_volumes(
    context: &mut LoadContext,
    hierarchy: &RigHierarchy,
    zones: &NamedTable<ZoneData>,
    unzoned: &[VolumeData],
    body: &BodyCapsule,
) -> Vec<Volume> {
    let zoned = zones.0.iter().enumerate().flat_map(|(index, (_, zone))| {
        zone.volumes.iter().map(move |volume| (Some(index), volume))
    });
    let all = zoned.chain(unzoned.iter().map(|volume| (None, volume)));
    let compile = |(zone, volume): (_, &VolumeData)| {
        let from = Rig::hook(context, hierarchy, &volume.from);
        let to = volume.to.as_ref().map_or(from, |to| Rig::hook(context, hierarchy, to));
        let name = context.loader.names.intern(volume.from.get_ref());
        Some(Volume { name, ends: [from?, to?], radius: volume.radius.0, zone })
    };
    let mut volumes: Vec<Volume> = all.filter_map(compile).collect();
    if volumes.is_empty() {
        let (radius, height) = (body.radius.0, body.height.0);
        let at = |y| HookRef {
            piece: RigHierarchy::BODY,
            hook: Hook { offset: glam::Vec3::Y * y, ..Hook::on(None) },
        };
        let name = context.loader.names.intern("body");
        volumes.push(Volume { name, ends: [at(radius), at(height - radius)], radius, zone: None });
    }
    volumes
}
