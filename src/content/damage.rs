//! What a blow does to whoever it lands on.

use serde::{Deserialize, Serialize};

use super::data::Name;
use super::data::values::NonNegative;
use super::library::{Library, Show};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    pub amount: f32,
    /// Melee ignores the victim's pain delay and threshold, and can be parried.
    pub melee: bool,
    /// Metres a second, along the ground.
    pub push: f32,
    /// Metres a second upwards. Below zero it drives a launched fighter down.
    pub launch: f32,
    pub knockdown: bool,
    pub unblockable: bool,
    pub pain: PainMode,
    /// Ticks for which the victim, and a melee attacker, stand still.
    pub hit_stop: u32,
    pub show: Show,
}

impl Default for Damage {
    fn default() -> Self {
        Self {
            amount: 0.0,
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
    ($name:ident { $($key:ident: $kind:ty),* }) => {
        #[derive(Clone, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            amount: Option<NonNegative>,
            melee: Option<bool>,
            push: Option<f32>,
            launch: Option<f32>,
            knockdown: Option<bool>,
            unblockable: Option<bool>,
            pain: Option<PainMode>,
            hit_stop: Option<u32>,
            sound: Option<Name>,
            fx: Option<Name>,
            $(pub $key: Option<$kind>,)*
        }

        impl $name {
            /// `base`, with whatever this table changes.
            pub fn over(&self, base: Damage, library: &mut Library) -> Damage {
                Damage {
                    amount: self.amount.map_or(base.amount, |amount| amount.0),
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

with_damage_keys!(DamageData {});
with_damage_keys!(StrikeData { mult: NonNegative, rehit: Rehit, tracers: Vec<Name> });

/// Whom an open strike window remembers, and so does not hurt again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rehit {
    /// Every victim. The blade passes through them to others.
    #[default]
    OncePerWindow,
    /// Only the latest victim, who shields whoever stands behind.
    LastOnly,
}
