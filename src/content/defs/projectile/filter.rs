//! What a projectile can collide with.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::defs::faction::Faction;
use crate::physics::Layers;

/// Which fighters a projectile can hit, relative to its own faction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HitFilter {
    #[default]
    Foes,
    Allies,
    Everyone,
    Nobody,
}

/// Which level geometry stops a projectile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Obstacles {
    /// Solid geometry, which also stops strikes and blocks line of sight.
    #[default]
    Solid,
    /// Solid geometry, and also the barriers that otherwise stop only fighters.
    Barriers,
    None,
}

impl HitFilter {
    pub fn allows(self, projectile: Faction, fighter: Faction) -> bool {
        match self {
            Self::Foes => projectile.opposes(fighter),
            Self::Allies => projectile == fighter,
            Self::Everyone => true,
            Self::Nobody => false,
        }
    }
}

impl Obstacles {
    pub fn layers(self) -> Option<Layers> {
        match self {
            Self::Solid => Some(Layers::ATTACKS),
            Self::Barriers => Some(Layers::ATTACKS.union(Layers::BODIES)),
            Self::None => None,
        }
    }
}
