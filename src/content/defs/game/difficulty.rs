//! The `[difficulties]` of `data/game.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::Name;
use crate::content::data::values::{Named, NonNegative, Positive};
use crate::content::{Id, Loader, Table};

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Difficulty")]
pub struct Difficulty {
    /// Its label in the menu. Default: its name.
    pub title: String,
    /// What the menu says of it.
    pub about: String,
    /// Multiplies the damage that the player takes, but for falls.
    pub damage_taken: NonNegative,
    /// Multiplies the damage that the player deals.
    pub damage_dealt: Positive,
    /// Multiplies everyone else's rest between attacks.
    pub pause: NonNegative,
    /// Added to the level's. At least one is left.
    pub attack_tokens: i32,
}

impl Difficulty {
    pub const PLAIN: Self = Self {
        title: String::new(),
        about: String::new(),
        damage_taken: NonNegative(1.0),
        damage_dealt: Positive(1.0),
        pause: NonNegative(1.0),
        attack_tokens: 0,
    };

    /// The usual one, which is the first unless another is named, and all of them.
    pub(in crate::content) fn load(
        loader: &mut Loader,
        usual: &Option<Name>,
        written: &Named<Self>,
    ) -> (Option<Id<Self>>, Table<Self>) {
        let mut table = Table::default();
        for (name, own) in &written.0 {
            let title = if own.title.is_empty() { name.get_ref() } else { &own.title };
            table.insert(
                loader.names.intern(name.get_ref()),
                Self { title: title.clone(), ..own.clone() },
            );
        }
        let (names, first) = (written.names().collect::<Vec<_>>(), written.0.first());
        let usual = usual.as_ref().or(first.map(|(name, _)| name));
        (usual.and_then(|name| loader.refer("difficulty", name, &names)), table)
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        Self::PLAIN
    }
}
