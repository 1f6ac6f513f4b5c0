//! The `[rules]` of `data/game.toml`, which apply to every fighter.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::content::data::values::{NonNegative, Positive};

pub const MAX_FIGHTERS: u32 = 30_000;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Rules")]
pub struct Rules {
    /// The downward acceleration, in metres a second squared.
    pub gravity: NonNegative,
    /// How long a press stays buffered until its move is allowed, in ticks (60 a second).
    pub input_buffer: u32,
    /// The number of changes to the held buttons that each fighter's input history keeps.
    pub input_history: u32,
    /// The maximum duration of one step of a combo, in seconds.
    pub step_timeout: Positive,
    /// The number of enemies that can attack one target at the same time.
    pub attack_tokens: u32,
    /// The upward speed that any hit gives a launched fighter, in metres a second.
    pub juggle: f32,
    /// Seconds before a dead enemy is removed.
    pub corpse_time: NonNegative,
    /// The maximum number of projectiles in flight. No more are launched at this limit.
    pub most_projectiles: u32,
    /// The maximum number of fighters. At this limit, corpses are removed to make room, and
    /// fighters that a step spawns wait.
    #[serde(deserialize_with = "deserialize_fighter_limit")]
    #[schemars(range(max = MAX_FIGHTERS))]
    pub most_fighters: u32,
    /// Which non-hostile players a forced skill can target.
    pub pvp: Pvp,
}

/// Which non-hostile players a forced skill can target.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "PvP")]
pub struct Pvp {
    /// Whether a forced skill can target a neutral player.
    pub neutral: bool,
    /// Whether a forced skill can target an allied player.
    pub allies: bool,
}

fn deserialize_fighter_limit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        count @ ..=MAX_FIGHTERS => Ok(count),
        count => Err(Error::custom(format!("{count} is out of range; use at most {MAX_FIGHTERS}"))),
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            gravity: NonNegative(22.0),
            input_buffer: 8,
            input_history: 7,
            step_timeout: Positive(0.25),
            attack_tokens: 2,
            juggle: 2.5,
            corpse_time: NonNegative(20.0),
            most_projectiles: 200_000,
            most_fighters: 200,
            pvp: Pvp::default(),
        }
    }
}
