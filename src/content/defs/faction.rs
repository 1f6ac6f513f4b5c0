//! Factions, which decide who is hostile to whom.

use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::context::LoadContext;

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

    pub fn opposes(self, other: Self) -> bool {
        self.name != other.name && !self.is_neutral && !other.is_neutral
    }
}
