//! `data/pickups/NAME.toml`: something that the player walks into and gains by.

use serde::Deserialize;
use toml::Spanned;

use crate::anim::time::ticks;
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, OneOrMany, Positive};
use crate::content::fx::Script;
use crate::content::library::{Library, ShowData};
use crate::content::{Id, Show};

/// A weapon or a skill, as something that the player can be made to do without.
pub enum Ability {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PickupData {
    fx: Name,
    #[serde(default)]
    taken: ShowData,
    #[serde(default)]
    health: NonNegative,
    #[serde(default)]
    mana: NonNegative,
    unlock: Option<Spanned<OneOrMany<String>>>,
    radius: Option<Positive>,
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
