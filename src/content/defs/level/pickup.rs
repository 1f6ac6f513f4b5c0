//! `data/pickups/NAME.toml`: an item that the player collects by walking into it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::{FeedbackData, LoadContext};
use crate::content::data::values::{NonNegative, OneOrMany, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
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
    /// The health that it restores. A pickup that only restores health or mana is not taken until
    /// the player needs it, or a `when` waits for it.
    #[serde(default)]
    health: NonNegative,
    /// The mana that it restores.
    #[serde(default)]
    mana: NonNegative,
    /// Weapons or skills that it unlocks.
    unlock: Option<Spanned<OneOrMany<String>>>,
    /// The distance within which the player takes it, in metres. Default: 1.2.
    radius: Option<Positive>,
    /// Seconds until it disappears, unless the plot needs it. Default: for ever.
    life: Option<Positive>,
}

pub struct Pickup {
    pub fx: Option<Id<Script>>,
    pub taken: Feedback,
    pub health: i32,
    pub mana: f32,
    pub unlock: Vec<Id<Ability>>,
    pub radius: f32,
    /// Ticks.
    pub life: u32,
}

impl Pickup {
    pub fn load(context: &mut LoadContext, name: &str) -> Option<Self> {
        let data: PickupData = context.loader.read_definition("pickups", name)?;
        Some(Self {
            fx: context.script(&data.fx),
            taken: data.taken.resolve(context),
            health: data.health.0.ceil() as i32,
            mana: data.mana.0,
            unlock: abilities(context, &data.unlock),
            radius: data.radius.map_or(1.2, |radius| radius.0),
            life: data.life.map_or(u32::MAX, |life| ticks(life.0)),
        })
    }
}

pub fn abilities(
    context: &mut LoadContext,
    names: &Option<Spanned<OneOrMany<String>>>,
) -> Vec<Id<Ability>> {
    let loader = &mut context.loader;
    let known =
        [loader.concrete_definition_names("weapons"), loader.concrete_definition_names("skills")]
            .concat();
    let refer = |name: Name| loader.resolve("weapon or skill", &name, &known);
    names.iter().flat_map(OneOrMany::names).filter_map(refer).collect()
}
