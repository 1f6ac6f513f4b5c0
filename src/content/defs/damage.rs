//! Damage definitions: what a hit does to its victim.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::context::{Feedback, LoadContext};
use crate::content::data::Name;
use crate::content::data::values::{Fraction, NonNegative, Positive, ShortOr};
use crate::content::fx::Script;
use crate::math::time::ticks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PainMode {
    /// Always causes high pain (a stagger).
    Force,
    /// Causes high pain if the zone's stagger gauge overflows.
    #[default]
    Allow,
    /// Never causes high pain.
    Deny,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    #[default]
    Normal,
    Fire,
    Ice,
    Poison,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    pub amount: f32,
    pub element: Element,
    /// Extra damage, as a fraction of the victim's maximum health.
    pub health_fraction: f32,
    pub crit_chance: f32,
    pub crit_mult: f32,
    /// Life steal: the fraction of the health lost that the attacker gains.
    pub drain: f32,
    pub over_time: Option<DamageOverTime>,
    pub slow: Option<Slow>,
    /// Melee ignores the victim's pain delay and threshold, and can be parried.
    pub melee: bool,
    /// Knockback along the ground, in metres a second.
    pub push: f32,
    /// Upward speed in metres a second. It does not interrupt the victim.
    pub lift: f32,
    /// Upward speed in metres a second. A negative value drives a launched fighter down.
    pub launch: f32,
    pub knockdown: bool,
    pub unblockable: bool,
    pub pain: PainMode,
    /// Ticks for which the victim, and a melee attacker, freeze.
    pub hit_stop: u32,
    pub feedback: Feedback,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageOverTime {
    pub total: f32,
    pub parts: u16,
    /// Ticks between parts.
    pub interval: u32,
    /// An effect that plays on the victim for the duration.
    pub fx: Option<Id<Script>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slow {
    pub strength: f32,
    pub ticks: u32,
    pub fx: Option<Id<Script>>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Damage over time")]
struct OverTimeData {
    /// The total damage, summed over all parts. Default: 60.
    total: Option<NonNegative>,
    /// The number of parts that the damage is split into. Default: 6.
    parts: Option<std::num::NonZeroU16>,
    /// Seconds before each part, including the first. Default: 0.5.
    interval: Option<Positive>,
    /// An effect that plays on the victim for the duration.
    fx: Option<Name>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Slow")]
struct SlowData {
    /// The fraction by which walking speed is reduced. Several slows multiply together. Default: 1.
    strength: Option<Fraction>,
    /// The duration in seconds. Default: 4.
    duration: Option<Positive>,
    /// An effect that plays on the victim for the duration.
    fx: Option<Name>,
}

impl OverTimeData {
    fn compile(self, context: &mut LoadContext) -> DamageOverTime {
        DamageOverTime {
            total: self.total.map_or(60.0, |total| total.0),
            parts: self.parts.map_or(6, u16::from),
            interval: ticks(self.interval.map_or(0.5, |seconds| seconds.0)).max(1),
            fx: self.fx.and_then(|name| context.script(&name)),
        }
    }
}

impl SlowData {
    fn compile(self, context: &mut LoadContext) -> Slow {
        Slow {
            strength: self.strength.map_or(1.0, |strength| strength.0),
            ticks: ticks(self.duration.map_or(4.0, |seconds| seconds.0)),
            fx: self.fx.and_then(|name| context.script(&name)),
        }
    }
}

impl Default for Damage {
    fn default() -> Self {
        Self {
            amount: 0.0,
            element: Element::Normal,
            health_fraction: 0.0,
            crit_chance: 0.0,
            crit_mult: 2.0,
            drain: 0.0,
            over_time: None,
            slow: None,
            lift: 0.0,
            melee: true,
            push: 0.0,
            launch: 0.0,
            knockdown: false,
            unblockable: false,
            pain: PainMode::Allow,
            hit_stop: 0,
            feedback: Feedback::default(),
        }
    }
}

/// Declares a table with every damage key, plus some extra keys. Serde's `flatten` would do this,
/// but it cannot reject unknown keys or keep their source positions.
macro_rules! with_damage_keys {
    ($name:ident, $title:literal { $($(#[$doc:meta])* $key:ident: $kind:ty,)* }) => {
        #[derive(Clone, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(title = $title)]
        pub struct $name {
            /// The base damage, before resistances and multipliers. Default: 0.
            amount: Option<NonNegative>,
            /// The damage type, which selects the victim's resistance. Default: `normal`.
            #[serde(rename = "type")]
            element: Option<Element>,
            /// Extra damage, as a percentage of the victim's maximum health. Default: 0.
            percent: Option<NonNegative>,
            /// The chance of a critical hit. Default: 0.
            crit_chance: Option<Fraction>,
            /// The damage multiplier of a critical hit. Default: 2.
            crit_mult: Option<NonNegative>,
            /// Life steal: the attacker heals by this fraction of the health that the victim loses.
            /// Default: 0.
            drain: Option<NonNegative>,
            /// Damage over time (DoT). Resistances apply to it, and it causes no pain reaction.
            /// `true` uses the defaults.
            over_time: Option<ShortOr<bool, OverTimeData>>,
            /// Reduces the victim's walking speed. `true` uses the defaults.
            slow: Option<ShortOr<bool, SlowData>>,
            /// An upward speed for the victim, in metres a second, which triggers no reaction.
            /// Default: 0.
            lift: Option<NonNegative>,
            /// Whether this is melee damage. Melee can be parried, applies hit-stop to the attacker
            /// too, and ignores the victim's pain delay. Default: true.
            melee: Option<bool>,
            /// Knockback away from the hit, in metres a second. Melee replaces the victim's current
            /// knockback, and other damage adds to it. Default: 0.
            push: Option<f32>,
            /// Launches the victim upwards at this speed, in metres a second. A negative value
            /// drives an already launched victim down. Default: 0.
            launch: Option<f32>,
            /// Whether it knocks the victim down. Default: false.
            knockdown: Option<bool>,
            /// Whether it ignores a guard. Default: false.
            unblockable: Option<bool>,
            /// Whether it causes high pain (a stagger). With `allow`, the timeline's `pain` mode
            /// applies. Default: `allow`.
            pain: Option<PainMode>,
            /// Hit-stop (hitlag): ticks for which the victim and a melee attacker freeze. Nobody
            /// else is affected. Default: 0.
            hit_stop: Option<u32>,
            /// A sound cue that plays at the point of contact.
            sound: Option<Name>,
            /// An effect that plays at the point of contact.
            fx: Option<Name>,
            $($(#[$doc])* pub $key: Option<$kind>,)*
        }

        impl $name {
            /// Returns `base` with the keys that this table sets overridden.
            pub fn merge_over(&self, base: Damage, context: &mut LoadContext) -> Damage {
                Damage {
                    amount: self.amount.map_or(base.amount, |amount| amount.0),
                    element: self.element.unwrap_or(base.element),
                    health_fraction: self.percent.map_or(base.health_fraction, |percent| percent.0 / 100.0),
                    crit_chance: self.crit_chance.map_or(base.crit_chance, |chance| chance.0),
                    crit_mult: self.crit_mult.map_or(base.crit_mult, |mult| mult.0),
                    drain: self.drain.map_or(base.drain, |fraction| fraction.0),
                    over_time: self
                        .over_time
                        .as_ref()
                        .map_or(base.over_time, |data| Some(data.table()?.compile(context))),
                    slow: self
                        .slow
                        .as_ref()
                        .map_or(base.slow, |data| Some(data.table()?.compile(context))),
                    lift: self.lift.map_or(base.lift, |speed| speed.0),
                    melee: self.melee.unwrap_or(base.melee),
                    push: self.push.unwrap_or(base.push),
                    launch: self.launch.unwrap_or(base.launch),
                    knockdown: self.knockdown.unwrap_or(base.knockdown),
                    unblockable: self.unblockable.unwrap_or(base.unblockable),
                    pain: self.pain.unwrap_or(base.pain),
                    hit_stop: self.hit_stop.unwrap_or(base.hit_stop),
                    feedback: context.feedback(&self.sound, &self.fx).or(base.feedback),
                }
            }
        }
    };
}

with_damage_keys!(DamageData, "Damage" {});
with_damage_keys!(StrikeData, "Strike" {
    /// A multiplier for the damage amount. Default: 1.
    mult: NonNegative,
    /// Which victims the strike remembers, so that it does not hit them again. Default: the
    /// weapon's.
    rehit: Rehit,
    /// The hitboxes to use, as names from `[tracers]`. Default: the weapon's `tracer`.
    tracers: Vec<Name>,
});

/// Which victims an open strike window remembers, so that it does not hit them again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rehit {
    /// Remembers every victim, so each is hit once, from nearest to farthest.
    #[default]
    OncePerWindow,
    /// Remembers only the latest victim, who shields anyone standing behind.
    LastOnly,
}
