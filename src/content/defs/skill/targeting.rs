//! What a skill is aimed at.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    /// An enemy. The skill cannot be cast without one.
    #[default]
    Foe,
    /// An enemy if there is one, and otherwise whatever the caster is looking at.
    Aim,
    /// A point on the ground.
    Ground,
    /// The caster.
    #[serde(rename = "self")]
    Caster,
}
