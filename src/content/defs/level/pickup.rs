//! `data/pickups/NAME.toml`: something that the player walks into and gains by.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::{Library, ShowData};
use crate::content::data::values::{NonNegative, OneOrMany, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
use crate::content::{Id, Show};
use crate::math::time::ticks;

/// A weapon or a skill, as something that the player can be made to do without.
pub enum Ability {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Pickup")]
pub struct PickupData {
    /// The effect that shows it as it lies.
    fx: Name,
    /// Plays as it is taken.
    #[serde(default)]
    taken: ShowData,
    /// Health that it restores. One that only restores is left lying until it would do some good,
    /// or a `when` waits for it.
    #[serde(default)]
    health: NonNegative,
    /// Mana that it restores.
    #[serde(default)]
    mana: NonNegative,
    /// Weapons or skills that it frees.
    unlock: Option<Spanned<OneOrMany<String>>>,
    /// Metres within which it is taken. Default: 1.2.
    radius: Option<Positive>,
    /// Seconds for which it lies, unless the plot needs it. Default: for ever.
    life: Option<Positive>,
}

pub struct Pickup {
    pub fx: Option<Id<Script>>,
    pub taken: Show,
    pub health: i32,
    pub mana: f32,
    pub unlock: Vec<Id<Ability>>,
    pub radius: f32,
    /// Ticks.
    pub life: u32,
}

impl Pickup {
    pub fn load(library: &mut Library, name: &str) -> Option<Self> {
        let data: PickupData = library.loader.thing("pickups", name)?;
        Some(Self {
            fx: library.script(&data.fx),
            taken: data.taken.resolve(library),
            health: data.health.0.ceil() as i32,
            mana: data.mana.0,
            unlock: abilities(library, &data.unlock),
            radius: data.radius.map_or(1.2, |radius| radius.0),
            life: data.life.map_or(u32::MAX, |life| ticks(life.0)),
        })
    }
}

pub fn abilities(
    library: &mut Library,
    names: &Option<Spanned<OneOrMany<String>>>,
) -> Vec<Id<Ability>> {
    let loader = &mut library.loader;
    let known = [loader.whole_things_in("weapons"), loader.whole_things_in("skills")].concat();
    let refer = |name: Name| loader.refer("weapon or skill", &name, &known);
    names.iter().flat_map(OneOrMany::names).filter_map(refer).collect()
}
