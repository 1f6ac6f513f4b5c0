//! The `[difficulties]` of `data/game.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::Name;
use crate::content::data::values::{NamedTable, NonNegative, Positive};
use crate::content::{Id, Loader, Table};

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Difficulty")]
pub struct Difficulty {
    /// Its label in the menu. Default: its name.
    pub title: String,
    /// Its description in the menu.
    pub about: String,
    /// A multiplier for the damage that the player takes, except from falls.
    pub damage_taken: NonNegative,
    /// A multiplier for the damage that the player deals.
    pub damage_dealt: Positive,
    /// A multiplier for the time that every other fighter waits between attacks.
    pub pause: NonNegative,
    /// Added to the level's `attack_tokens`. The result is at least 1.
    pub attack_tokens: i32,
}

impl Difficulty {
    pub const DEFAULT: Self = Self {
        title: String::new(),
        about: String::new(),
        damage_taken: NonNegative(1.0),
        damage_dealt: Positive(1.0),
        pause: NonNegative(1.0),
        attack_tokens: 0,
    };

    /// Returns the default difficulty and the table of all of them. The default is the first,
    /// unless `default` names another.
    pub(in crate::content) fn load(
        loader: &mut Loader,
        default: &Option<Name>,
        entries: &NamedTable<Self>,
    ) -> (Option<Id<Self>>, Table<Self>) {
        let mut table = Table::default();
        for (name, difficulty) in &entries.0 {
            let title =
                if difficulty.title.is_empty() { name.get_ref() } else { &difficulty.title };
            table.insert(
                loader.names.intern(name.get_ref()),
                Self { title: title.clone(), ..difficulty.clone() },
            );
        }
        let (names, first) = (entries.names().collect::<Vec<_>>(), entries.0.first());
        let default = default.as_ref().or(first.map(|(name, _)| name));
        (default.and_then(|name| loader.resolve("difficulty", name, &names)), table)
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        Self::DEFAULT
    }
}
