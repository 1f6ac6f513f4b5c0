//! What a blow does to whoever it lands on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::context::{Library, Show};
use crate::content::data::Name;
use crate::content::data::values::{Fraction, NonNegative, Positive, ShortOr};
use crate::content::fx::Script;
use crate::math::time::ticks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PainMode {
    /// Always high pain.
    Force,
    /// High pain if the zone's gauge overflows.
    #[default]
    Allow,
    /// Never high pain.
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
    /// A share of the victim's full health, on top of `amount`.
    pub share: f32,
    pub crit_chance: f32,
    pub crit_mult: f32,
    /// The share of the wound that heals the attacker.
    pub drain: f32,
    pub over_time: Option<OverTime>,
    pub slow: Option<Slow>,
    /// Melee ignores the victim's pain delay and threshold, and can be parried.
    pub melee: bool,
    /// Metres a second, along the ground.
    pub push: f32,
    /// Metres a second upwards, with no change to what the victim is doing.
    pub lift: f32,
    /// Metres a second upwards. Below zero it drives a launched fighter down.
    pub launch: f32,
    pub knockdown: bool,
    pub unblockable: bool,
    pub pain: PainMode,
    /// Ticks for which the victim, and a melee attacker, stand still.
    pub hit_stop: u32,
    pub show: Show,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OverTime {
    pub total: f32,
    pub parts: u16,
    /// Ticks.
    pub interval: u32,
    /// It plays on the victim for as long as this lasts.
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
    /// The damage of all the parts together. Default: 60.
    total: Option<NonNegative>,
    /// How many parts it comes in. Default: 6.
    parts: Option<std::num::NonZeroU16>,
    /// Seconds before each part, the first included. Default: 0.5.
    interval: Option<Positive>,
    /// An effect that plays on the victim while it lasts.
    fx: Option<Name>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Slow")]
struct SlowData {
    /// The share taken off walking speed. Slows multiply. Default: 1.
    strength: Option<Fraction>,
    /// Seconds that it lasts. Default: 4.
    duration: Option<Positive>,
    /// An effect that plays on the victim while it lasts.
    fx: Option<Name>,
}

impl OverTimeData {
    fn compile(self, library: &mut Library) -> OverTime {
        OverTime {
            total: self.total.map_or(60.0, |total| total.0),
            parts: self.parts.map_or(6, u16::from),
            interval: ticks(self.interval.map_or(0.5, |seconds| seconds.0)).max(1),
            fx: self.fx.and_then(|name| library.script(&name)),
        }
    }
}

impl SlowData {
    fn compile(self, library: &mut Library) -> Slow {
        Slow {
            strength: self.strength.map_or(1.0, |strength| strength.0),
            ticks: ticks(self.duration.map_or(4.0, |seconds| seconds.0)),
            fx: self.fx.and_then(|name| library.script(&name)),
        }
    }
}

impl Default for Damage {
    fn default() -> Self {
        Self {
            amount: 0.0,
            element: Element::Normal,
            share: 0.0,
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
            show: Show::default(),
        }
    }
}

/// Declares a table with every key of a damage definition, and some keys of its own.
/// Serde's `flatten` would do this, but cannot refuse unknown keys or keep their places.
macro_rules! with_damage_keys {
    ($name:ident, $title:literal { $($(#[$doc:meta])* $key:ident: $kind:ty,)* }) => {
        #[derive(Clone, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(title = $title)]
        pub struct $name {
            /// Health taken, before resistances and multipliers. Default: 0.
            amount: Option<NonNegative>,
            /// Which of the victim's resistances applies. Default: `normal`.
            #[serde(rename = "type")]
            element: Option<Element>,
            /// Hundredths of the victim's full health, on top of `amount`. Default: 0.
            percent: Option<NonNegative>,
            /// The chance of a critical hit. Default: 0.
            crit_chance: Option<Fraction>,
            /// Multiplies a critical hit. Default: 2.
            crit_mult: Option<NonNegative>,
            /// The share of the health lost that the attacker gains. Default: 0.
            drain: Option<NonNegative>,
            /// More damage, in parts. It is resisted, and causes no pain. `true` takes the
            /// defaults.
            over_time: Option<ShortOr<bool, OverTimeData>>,
            /// Slows the victim's walk. `true` takes the defaults.
            slow: Option<ShortOr<bool, SlowData>>,
            /// Metres a second upwards, with no reaction. Default: 0.
            lift: Option<NonNegative>,
            /// Melee can be parried, stops the attacker too, and ignores the victim's pain delay.
            /// Default: true.
            melee: Option<bool>,
            /// Metres a second, away from the blow. Melee sets the victim's slide, and anything
            /// else adds to it. Default: 0.
            push: Option<f32>,
            /// Metres a second upwards. Below 0 it drives a launched foe down. Default: 0.
            launch: Option<f32>,
            /// Whether it fells the victim. Default: false.
            knockdown: Option<bool>,
            /// Whether it passes a guard. Default: false.
            unblockable: Option<bool>,
            /// Whether it causes high pain. With `allow`, the timeline's mode applies.
            /// Default: `allow`.
            pain: Option<PainMode>,
            /// Ticks for which the two fighters, and nobody else, stand still. Default: 0.
            hit_stop: Option<u32>,
            /// A cue, at the point of contact.
            sound: Option<Name>,
            /// An effect, at the point of contact.
            fx: Option<Name>,
            $($(#[$doc])* pub $key: Option<$kind>,)*
        }

        impl $name {
            /// `base`, with whatever this table changes.
            pub fn over(&self, base: Damage, library: &mut Library) -> Damage {
                Damage {
                    amount: self.amount.map_or(base.amount, |amount| amount.0),
                    element: self.element.unwrap_or(base.element),
                    share: self.percent.map_or(base.share, |percent| percent.0 / 100.0),
                    crit_chance: self.crit_chance.map_or(base.crit_chance, |chance| chance.0),
                    crit_mult: self.crit_mult.map_or(base.crit_mult, |mult| mult.0),
                    drain: self.drain.map_or(base.drain, |share| share.0),
                    over_time: self
                        .over_time
                        .as_ref()
                        .map_or(base.over_time, |own| Some(own.table()?.compile(library))),
                    slow: self
                        .slow
                        .as_ref()
                        .map_or(base.slow, |own| Some(own.table()?.compile(library))),
                    lift: self.lift.map_or(base.lift, |speed| speed.0),
                    melee: self.melee.unwrap_or(base.melee),
                    push: self.push.unwrap_or(base.push),
                    launch: self.launch.unwrap_or(base.launch),
                    knockdown: self.knockdown.unwrap_or(base.knockdown),
                    unblockable: self.unblockable.unwrap_or(base.unblockable),
                    pain: self.pain.unwrap_or(base.pain),
                    hit_stop: self.hit_stop.unwrap_or(base.hit_stop),
                    show: library.show(&self.sound, &self.fx).or(base.show),
                }
            }
        }
    };
}

with_damage_keys!(DamageData, "Damage" {});
with_damage_keys!(StrikeData, "Strike" {
    /// Multiplies the amount. Default: 1.
    mult: NonNegative,
    /// Whom it remembers, and so does not hurt again. Default: the weapon's.
    rehit: Rehit,
    /// Names from `[tracers]`. Default: the weapon's own.
    tracers: Vec<Name>,
});

/// Whom an open strike window remembers, and so does not hurt again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rehit {
    /// Every victim, so each is hit once, near to far.
    #[default]
    OncePerWindow,
    /// Only the latest victim, who shields whoever stands behind.
    LastOnly,
}
