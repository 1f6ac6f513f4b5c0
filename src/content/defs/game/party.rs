//! The `[party]` of `data/game.toml` and of a level: what changes when there are several players.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, NonNegative, Positive};
use crate::content::scripting::Expression;
use crate::math::time::ticks;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Party")]
pub struct PartyData {
    /// Above 0, the blades, shots and projectiles of players also hit the players of their own
    /// faction, and this multiplies the damage. Default: 0.
    friendly_fire: Option<NonNegative>,
    /// How a fallen player is helped up.
    revive: ReviveData,
    /// What each player beyond the first adds to the difficulty, while it is present.
    per_player: PerPlayerData,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Reviving")]
struct ReviveData {
    /// Whether a fallen player can be helped up. Default: true.
    enabled: Option<bool>,
    /// The seconds for which a player of its faction must stay beside it. Two take half as long.
    /// Default: 3.
    time: Option<Positive>,
    /// How near the helper must be, in metres. Default: 2.
    radius: Option<Positive>,
    /// The fraction of its health with which it gets up. Default: 0.5.
    health: Option<Fraction>,
    /// A condition, in which `self` is the helper and `other` is the fallen player.
    #[serde(rename = "if")]
    condition: Option<Name>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Per player")]
struct PerPlayerData {
    /// The fraction by which foes get harder to kill. At 0.5, three players each deal half of their
    /// damage. Props and the hits of paired moves are not affected. Default: 0.5.
    toughness: Option<NonNegative>,
    /// The fraction by which the damage that players take grows. Default: 0.
    damage: Option<NonNegative>,
    /// The fraction by which each group of foes that a step or a trigger spawns grows. A foe that
    /// comes alone stays alone. Default: 0.
    count: Option<NonNegative>,
}

#[derive(Clone)]
pub struct PartyRules {
    pub friendly_fire: f32,
    pub revive: Revive,
    pub per_player: Scaling,
}

#[derive(Clone)]
pub struct Revive {
    pub is_enabled: bool,
    /// Ticks, at least 1.
    pub time: u32,
    pub radius: f32,
    pub health: f32,
    pub condition: Option<Expression>,
}

#[derive(Clone, Copy)]
pub struct Scaling {
    pub toughness: f32,
    pub damage: f32,
    pub count: f32,
}

impl Default for PartyRules {
    fn default() -> Self {
        Self {
            friendly_fire: 0.0,
            revive: Revive {
                is_enabled: true,
                time: ticks(3.0),
                radius: 2.0,
                health: 0.5,
                condition: None,
            },
            per_player: Scaling { toughness: 0.5, damage: 0.0, count: 0.0 },
        }
    }
}

impl PartyRules {
    /// These rules, with the keys that `data` sets.
    pub(in crate::content) fn with(&self, context: &mut LoadContext, data: &PartyData) -> Self {
        let PartyData { friendly_fire, revive, per_player } = data;
        let or = |key: Option<NonNegative>, inherited| key.map_or(inherited, |it| it.0);
        Self {
            friendly_fire: or(*friendly_fire, self.friendly_fire),
            revive: Revive {
                is_enabled: revive.enabled.unwrap_or(self.revive.is_enabled),
                time: revive.time.map_or(self.revive.time, |it| ticks(it.0).max(1)),
                radius: revive.radius.map_or(self.revive.radius, |it| it.0),
                health: revive.health.map_or(self.revive.health, |it| it.0),
                condition: match &revive.condition {
                    Some(text) => context.condition(text),
                    None => self.revive.condition.clone(),
                },
            },
            per_player: Scaling {
                toughness: or(per_player.toughness, self.per_player.toughness),
                damage: or(per_player.damage, self.per_player.damage),
                count: or(per_player.count, self.per_player.count),
            },
        }
    }
}
