//! Damage definitions: what a hit does to its victim.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::content::context::{Feedback, LoadContext};
use crate::content::data::values::{Fraction, NonNegative, Positive, ShortOr};
use crate::content::data::{Name, Spanned};
use crate::content::moves::Move;
use crate::content::rulebook::{NameKind, OverTime, Status};
use crate::content::scripting::{Amount, AmountData};
use crate::content::{Id, Names};
use crate::math::time::ticks;

/// Besides `normal`.
pub const BUILT_IN_DAMAGE_TYPES: [&str; 3] = ["fire", "ice", "poison"];

/// Any text, of which an editor offers the built-in types.
fn damage_type_schema(_: &mut SchemaGenerator) -> Schema {
    let built_in: Vec<_> = ["normal"].into_iter().chain(BUILT_IN_DAMAGE_TYPES).collect();
    json_schema!({ "anyOf": [{ "type": "string", "enum": built_in }, { "type": "string" }] })
}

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
    /// Causes no flinch of any kind, and does not fill the stagger gauge.
    None,
}

/// Marks the [`Id`] of a damage type. That of `normal` is `Id::NONE`.
#[derive(Debug)]
pub enum DamageType {}

impl DamageType {
    pub fn name(id: Id<Self>, names: &Names) -> &str {
        if id == Id::NONE { "normal" } else { names.text(id) }
    }
}

/// Declares [`Damage`], and [`DamageKeys`] with an optional override for each field.
macro_rules! damage_fields {
    ($($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Damage {
            $($(#[$doc])* pub $field: $kind,)*
            /// The fraction of `over_time` that applies, where several shots share it.
            pub over_time_share: f32,
            pub feedback: Feedback,
        }

        impl Default for Damage {
            fn default() -> Self {
                Self { $($field: $default,)* over_time_share: 1.0, feedback: Feedback::default() }
            }
        }

        /// The keys that one table sets.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        pub struct DamageKeys {
            $($field: Option<$kind>,)*
            feedback: Feedback,
        }

        impl DamageKeys {
            pub fn over(&self, base: Damage) -> Damage {
                let feedback = self.feedback.or(base.feedback);
                Damage { $($field: self.$field.unwrap_or(base.$field),)* feedback, ..base }
            }
        }
    };
}

damage_fields! {
    amount: f32 = 0.0,
    kind: Id<DamageType> = Id::NONE,
    /// Extra damage, as a fraction of the victim's maximum health.
    health_fraction: f32 = 0.0,
    crit_chance: f32 = 0.0,
    crit_mult: f32 = 2.0,
    /// Life steal: the fraction of the health lost that the attacker gains.
    drain: f32 = 0.0,
    over_time: Option<Id<Status>> = None,
    slow: Option<Id<Status>> = None,
    status: Option<Id<Status>> = None,
    /// Melee ignores the victim's pain delay and threshold, and can be parried.
    melee: bool = true,
    /// Knockback along the ground, in metres a second.
    push: f32 = 0.0,
    /// Upward speed in metres a second. It does not interrupt the victim.
    lift: f32 = 0.0,
    /// Upward speed in metres a second. A negative value drives a launched fighter down.
    launch: f32 = 0.0,
    knockdown: bool = false,
    /// The fraction of its speed that the victim keeps when it bounces off a wall.
    wall_bounce: f32 = 0.0,
    /// The upward speed, in metres a second, at which the victim bounces off the ground.
    ground_bounce: f32 = 0.0,
    /// The damage that the victim's body deals to those that it flies into.
    collision: f32 = 0.0,
    /// The attacker's paired move, which seizes the victim.
    grab: Option<Id<Move>> = None,
    unblockable: bool = false,
    pain: PainMode = PainMode::Allow,
    /// Ticks for which the victim, and a melee attacker, freeze.
    hit_stop: u32 = 0,
}

impl Damage {
    /// What a rule or a status deals, unless it says otherwise.
    pub fn of_rule() -> Self {
        Self { melee: false, unblockable: true, pain: PainMode::None, ..Self::default() }
    }

    /// Gives its `over_time` its own type, which may have been set by another table.
    fn with_matching_over_time(self, context: &mut LoadContext) -> Self {
        let status = self.over_time.and_then(|id| context.rulebook.statuses.get(id));
        let parts =
            status.and_then(|status| Some((status.over_time?, status.duration?, status.fx)));
        let retyped =
            parts.filter(|(damage, ..)| damage.kind != self.kind).map(|(damage, duration, fx)| {
                Status::add_over_time(
                    context,
                    OverTime { kind: self.kind, ..damage },
                    duration / damage.interval,
                    fx,
                )
            });
        Self { over_time: retyped.or(self.over_time), ..self }
    }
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
    fn compile(self, context: &mut LoadContext) -> Option<Id<Status>> {
        let (total, parts) =
            (self.total.map_or(60.0, |total| total.0), self.parts.map_or(6, u16::from));
        let interval = ticks(self.interval.map_or(0.5, |seconds| seconds.0)).max(1);
        let damage = OverTime { amount: total / f32::from(parts), interval, kind: Id::NONE };
        let fx = self.fx.and_then(|name| context.script(&name));
        (total > 0.0).then(|| Status::add_over_time(context, damage, parts.into(), fx))
    }
}

impl SlowData {
    fn compile(self, context: &mut LoadContext) -> Option<Id<Status>> {
        let strength = self.strength.map_or(1.0, |strength| strength.0);
        let duration = ticks(self.duration.map_or(4.0, |seconds| seconds.0));
        let fx = self.fx.and_then(|name| context.script(&name));
        (strength > 0.0).then(|| Status::add_slow(context, strength, duration, fx))
    }
}

/// Declares a table with every damage key, plus some extra keys. Serde's `flatten` would do this,
/// but it cannot reject unknown keys or keep their source positions.
macro_rules! with_damage_keys {
    ($name:ident, $title:literal, $amount:ty, { $($(#[$doc:meta])* $key:ident: $kind:ty,)* }) => {
        #[derive(Clone, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(title = $title)]
        pub struct $name {
            /// The base damage, before resistances and multipliers. Default: 0.
            amount: Option<$amount>,
            /// The damage type, which selects the victim's resistance. It can be one of the game's
            /// own `damage_types`. Default: `normal`.
            #[serde(rename = "type", default)]
            #[schemars(schema_with = "damage_type_schema")]
            kind: Option<Name>,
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
            /// A status that the victim gets, unless it blocks.
            status: Option<Name>,
            /// An upward speed for the victim, in metres a second, which triggers no reaction.
            /// Default: 0.
            lift: Option<NonNegative>,
            /// Whether this is melee damage. Melee can be parried, applies hit-stop to the attacker
            /// too, and ignores the victim's pain delay. Default: true, or false from an action.
            melee: Option<bool>,
            /// Knockback away from the hit, in metres a second. Melee replaces the victim's current
            /// knockback, and other damage adds to it. Default: 0.
            push: Option<f32>,
            /// Launches the victim upwards at this speed, in metres a second. A negative value
            /// drives an already launched victim down. Default: 0.
            launch: Option<f32>,
            /// Whether it knocks the victim down. Default: false.
            knockdown: Option<bool>,
            /// If the victim is thrown against a wall, it bounces off once, with this fraction of its
            /// speed. Default: 0, for no bounce.
            wall_bounce: Option<Fraction>,
            /// When the victim is next on the ground, it bounces up once at this speed, in metres a
            /// second. Default: 0, for no bounce.
            ground_bounce: Option<NonNegative>,
            /// The damage that the victim's body deals to each fighter that it flies into, whom it
            /// also knocks down. Default: 0.
            collision: Option<NonNegative>,
            /// One of the attacker's paired moves. Unless the hit is blocked or kills, the move
            /// starts and seizes the victim.
            grab: Option<Name>,
            /// Whether it ignores a guard. Default: false.
            unblockable: Option<bool>,
            /// Whether it causes high pain (a stagger). With `allow`, the timeline's `pain` mode
            /// applies. Default: `allow`, or `none` from an action.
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
            fn keys(&self, amount: Option<f32>, context: &mut LoadContext) -> DamageKeys {
                DamageKeys {
                    amount,
                    kind: self.kind.as_ref().map(|name| context.refer(NameKind::DamageType, name)),
                    health_fraction: self.percent.map(|percent| percent.0 / 100.0),
                    crit_chance: self.crit_chance.map(|chance| chance.0),
                    crit_mult: self.crit_mult.map(|mult| mult.0),
                    drain: self.drain.map(|fraction| fraction.0),
                    over_time: self.over_time.as_ref().map(|data| data.table()?.compile(context)),
                    slow: self.slow.as_ref().map(|data| data.table()?.compile(context)),
                    status: self.status.as_ref().map(|name| Some(context.refer(NameKind::Status, name))),
                    lift: self.lift.map(|speed| speed.0),
                    melee: self.melee,
                    push: self.push,
                    launch: self.launch,
                    knockdown: self.knockdown,
                    wall_bounce: self.wall_bounce.map(|fraction| fraction.0),
                    ground_bounce: self.ground_bounce.map(|speed| speed.0),
                    collision: self.collision.map(|amount| amount.0),
                    grab: self.grab.as_ref().map(|name| Some(context.act_on(NameKind::Move, name))),
                    unblockable: self.unblockable,
                    pain: self.pain,
                    hit_stop: self.hit_stop,
                    feedback: context.feedback(&self.sound, &self.fx),
                }
            }
        }
    };
}

with_damage_keys!(DamageData, "Damage", NonNegative, {});
with_damage_keys!(RuleDamageData, "Rule damage", Spanned<AmountData>, {});
with_damage_keys!(StrikeData, "Strike", NonNegative, {
    /// A multiplier for the damage amount. Default: 1.
    mult: NonNegative,
    /// Which victims the strike remembers, so that it does not hit them again. Default: the
    /// weapon's.
    rehit: Rehit,
    /// The hitboxes to use, as names from `[tracers]`. Default: the weapon's `tracer`.
    tracers: Vec<Name>,
});

impl DamageData {
    pub fn compile(&self, context: &mut LoadContext) -> DamageKeys {
        self.keys(self.amount.map(|amount| amount.0), context)
    }

    /// Returns `base` with the keys that this table sets overridden.
    pub fn merge_over(&self, base: Damage, context: &mut LoadContext) -> Damage {
        self.compile(context).over(base).with_matching_over_time(context)
    }
}

impl StrikeData {
    pub fn merge_over(&self, base: Damage, context: &mut LoadContext) -> Damage {
        let keys = self.keys(self.amount.map(|amount| amount.0), context);
        keys.over(base).with_matching_over_time(context)
    }
}

impl RuleDamageData {
    /// The amount is apart, because it may be an expression.
    pub fn compile_for_rule(&self, context: &mut LoadContext) -> (Damage, Amount) {
        let fells = self.knockdown == Some(true) || self.launch.is_some();
        let base = Damage {
            pain: if fells { PainMode::Allow } else { PainMode::None },
            ..Damage::of_rule()
        };
        let amount =
            self.amount.as_ref().map_or(Amount::Constant(0.0), |data| context.amount(data));
        (self.keys(None, context).over(base).with_matching_over_time(context), amount)
    }
}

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
