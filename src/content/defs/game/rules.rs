//! The `[rules]` of `data/game.toml`, which hold for every fighter.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::content::data::values::{NonNegative, Positive};

pub const MAX_FIGHTERS: u32 = 30_000;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Rules")]
pub struct Rules {
    /// Metres a second, each second.
    pub gravity: NonNegative,
    /// Ticks, at 60 a second, for which a press waits for its move to be allowed.
    pub input_buffer: u32,
    /// Changes of the held buttons that each fighter remembers.
    pub input_history: u32,
    /// The longest that one step of a combo may last, in seconds.
    pub step_timeout: Positive,
    /// Enemies that may attack one target at a time.
    pub attack_tokens: u32,
    /// The upward speed that any hit gives a launched fighter, in metres a second.
    pub juggle: f32,
    /// Seconds for which a dead enemy stays.
    pub corpse_time: NonNegative,
    /// No more are launched while this many are in flight.
    pub most_projectiles: u32,
    /// Nobody is spawned while there are this many. Corpses make room, and those whom a step spawns wait for it.
    #[serde(deserialize_with = "crowd_size")]
    #[schemars(range(max = MAX_FIGHTERS))]
    pub most_fighters: u32,
    /// Which players, other than hostile ones, a forced skill may be aimed at.
    pub pvp: Pvp,
}

/// Which players, other than hostile ones, a forced attack may be aimed at.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "PvP")]
pub struct Pvp {
    /// Whether a forced skill may be aimed at a player who is neutral.
    pub neutral: bool,
    /// Whether a forced skill may be aimed at a player who is an ally.
    pub allies: bool,
}

fn crowd_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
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
