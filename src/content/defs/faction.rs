//! Factions, which decide who is hostile to whom.

use serde::{Deserialize, Serialize};

use crate::content::context::LoadContext;
use crate::content::{Id, Names};

/// The name of the default faction for fighters other than the player.
pub const ENEMY: &str = "enemy";

/// A team. Different factions are hostile to each other, except for the one named `neutral`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Faction {
    pub name: Id<Faction>,
    pub is_neutral: bool,
}

impl Faction {
    pub const NONE: Self = Self { name: Id::NONE, is_neutral: true };

    pub fn named(context: &mut LoadContext, name: &str) -> Self {
        Self { name: context.loader.names.intern(name), is_neutral: name == "neutral" }
    }

    /// The default faction of a level's fighters. If the game never uses it, its id is `fallback`.
    pub fn enemy(names: &Names, fallback: Id<Self>) -> Self {
        Self { name: names.find(ENEMY).unwrap_or(fallback), is_neutral: false }
    }

    pub fn opposes(self, other: Self) -> bool {
        self.name != other.name && !self.is_neutral && !other.is_neutral
    }
}
