//! `data/pickups/NAME.toml`: something that the player collects by walking into it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::{FeedbackData, LoadContext};
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::fx::Script;
use crate::content::rulebook::{Action, Block, Keep, WithActions};
use crate::content::scripting::Amount;
use crate::content::weapon::Ability;
use crate::content::{Feedback, Id};
use crate::math::time::ticks;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Pickup")]
pub struct PickupData {
    /// The effect that represents the pickup in the level.
    fx: Name,
    /// The sound and effect that play when it is taken.
    #[serde(default)]
    taken: FeedbackData,
    /// The health that it restores. A pickup that only adds to health, counters or items is not taken
    /// until the player has room for some of it, or a `when` waits for it.
    #[serde(default)]
    health: NonNegative,
    /// The mana that it restores.
    #[serde(default)]
    mana: NonNegative,
    /// The distance within which the player takes it, in metres. Default: 1.2.
    radius: Option<Positive>,
    /// Seconds after it appears before it can be taken. Default: 0.
    #[serde(default)]
    ready_after: NonNegative,
    /// Seconds until it disappears, unless the plot needs it. Default: for ever.
    life: Option<Positive>,
    /// How long it stays where it was dropped. With `run` or `profile`, it waits there while the player
    /// is in other levels. Default: `level`.
    keep: Option<Keep>,
}

pub struct Pickup {
    pub fx: Option<Id<Script>>,
    pub taken: Feedback,
    /// What it does to whoever takes it.
    pub block: Arc<Block>,
    /// What `block` is sure to unlock.
    pub unlock: Vec<Id<Ability>>,
    pub radius: f32,
    /// Ticks.
    pub life: u32,
    pub ready_after: u32,
    pub keep: Keep,
}

impl Pickup {
    /// The `amount` of one that was given none.
    pub const USUAL_AMOUNT: f32 = 1.0;

    pub fn load(context: &mut LoadContext, name: &str) -> Option<Self> {
        let table: WithActions<PickupData> = context.loader.read_definition("pickups", name)?;
        let data = table.keys;
        let restored = [("health", data.health.0.ceil()), ("mana", data.mana.0)]
            .into_iter()
            .filter(|(_, amount)| *amount > 0.0);
        let restored = restored
            .map(|(name, amount)| {
                Action::Add(context.loader.names.intern(name), Amount::Constant(amount))
            })
            .collect();
        let block = context.plot_block(restored, &table.actions);
        Some(Self {
            fx: context.script(&data.fx),
            taken: data.taken.resolve(context),
            unlock: block.unlocks(),
            block,
            radius: data.radius.map_or(1.2, |radius| radius.0),
            ready_after: ticks(data.ready_after.0),
            keep: data.keep.unwrap_or(Keep::Level),
            life: data.life.map_or(u32::MAX, |life| ticks(life.0)),
        })
    }
}
