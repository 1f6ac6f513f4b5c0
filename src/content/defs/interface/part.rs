//! The keys of a `[[hud]]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::Color;
use crate::content::data::values::{OneOrMany, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::scripting::AmountData;

pub type HudPartList = Vec<Spanned<HudPartData>>;

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "HUD part")]
pub struct HudPartData {
    /// How it is drawn. Default: `bar`.
    pub kind: Option<PartKind>,
    /// What it shows: a counter, a status, an item, `health` or an expression. For `icons`, it is a
    /// list of statuses and items, and the default is every status that has an icon.
    pub of: Option<Spanned<OneOrMany<String>>>,
    /// The value at which it is full. A `number` shows it after a slash. Default: the limit of the
    /// counter, status or item.
    pub max: Option<Spanned<AmountData>>,
    /// Words that are shown beside it.
    pub label: Option<Name>,
    /// An image under `assets/`. Default: that of the status or item.
    pub icon: Option<Name>,
    /// Its colour. Default: the interface's colour for health, stamina or mana, and else `accent`.
    pub color: Option<Color>,
    /// A condition. The part is shown only while it holds.
    #[serde(rename = "if")]
    pub condition: Option<Name>,
    /// Whether it is hidden while its value is 0. Default: false.
    pub hide_empty: Option<bool>,
    /// The length of a bar, or the most that a row of pips or icons takes, in pixels at 720p.
    /// Default: it suits the place.
    pub width: Option<Positive>,
    /// The height of a bar, a pip, a number or an icon, in pixels at 720p. Default: it suits the
    /// place.
    pub height: Option<Positive>,
    /// Where it is shown. Default: `vitals`.
    pub place: Option<PartPlace>,
    /// The parts of a place are stacked from the lowest order down to the highest. Default: 100.
    pub order: Option<i32>,
    /// A later part of the same name changes this one's keys. Every game starts with `health`,
    /// `stamina`, `mana`, `statuses`, `overhead_statuses` and `boss_statuses`.
    pub name: Option<Name>,
    /// Whether it takes away the earlier part of this `name`.
    pub remove: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PartKind {
    /// A bar that fills.
    Bar,
    /// A mark for each point.
    Pips,
    /// The value, rounded down.
    Number,
    /// A row of statuses and items, with their counts and the time that is left.
    Icons,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PartPlace {
    /// At the top left, with the player's health.
    Vitals,
    /// Above the score and the style meter.
    TopRight,
    /// Above the skills.
    BottomLeft,
    /// In the bottom right corner.
    BottomRight,
    /// With the health bar of each other fighter, whose values it shows.
    Overhead,
    /// Under the boss bar. It shows the boss's values.
    Boss,
}
