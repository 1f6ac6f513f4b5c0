//! `data/game.toml` and its tables.

pub mod camera;
pub mod difficulty;
pub mod identity;
pub mod party;
pub mod rules;
pub mod style;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::Name;
use crate::content::data::values::NamedTable;
use camera::CameraRig;
use difficulty::Difficulty;
use party::PartyData;
use rules::Rules;
use style::StyleRules;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Game")]
pub struct GameData {
    /// The version of the data format. It must be 1.
    #[serde(rename = "format")]
    #[schemars(with = "u32")]
    _format: serde::de::IgnoredAny,
    /// The game's title, shown on the window and the title screen.
    pub(in crate::content) title: String,
    /// The icon of the window and of a Windows program: a square image under `assets/`. Wayland
    /// and macOS ignore it.
    pub(in crate::content) icon: Option<Name>,
    /// The name of the folder for saves: up to 64 letters, digits, `-` and `_`. The prefix
    /// `quillon-` is added if it is missing. Change it in a copy of the demo, or the two games will
    /// share their saves. Default: derived from the title.
    pub(in crate::content) save_folder: Option<Name>,
    /// The name of the first level.
    pub(in crate::content) start: Name,
    /// The name of the player's character.
    pub(in crate::content) player: Name,
    /// The characters that players can choose from. Default: only `player`.
    #[serde(default)]
    pub(in crate::content) playable: Vec<Name>,
    /// Rules that apply to every fighter.
    #[serde(default)]
    pub(in crate::content) rules: Rules,
    /// Reviving, friendly fire and difficulty, for several players.
    #[serde(default)]
    pub(in crate::content) party: PartyData,
    /// The camera that is used where no other is chosen. Its name is `default`. Its distances grow
    /// with the player's `scale`, or with the player's height above 1.8 m.
    #[serde(default)]
    pub(in crate::content) camera: CameraRig,
    /// Further cameras, by name, which levels, areas and actions can choose.
    #[serde(default)]
    pub(in crate::content) cameras: NamedTable<CameraRig>,
    /// Whether several people at one machine each have a view of their own. If not, they share one
    /// camera, which frames them all. Default: true.
    pub(in crate::content) split_screen: Option<bool>,
    /// The most people who can play at one machine, from 1 to 4. Default: 4.
    #[schemars(with = "Option<u32>")]
    pub(in crate::content) local_players: Option<LocalPlayers>,
    /// How style points are scored, and how a run is graded.
    #[serde(default)]
    pub(in crate::content) style: StyleRules,
    /// The name of the default difficulty in `difficulties`. Default: the first.
    pub(in crate::content) difficulty: Option<Name>,
    /// The difficulties that the player can choose from, by name.
    #[serde(default)]
    pub(in crate::content) difficulties: NamedTable<Difficulty>,
    /// Faction names that are known to be spelt correctly. Any name creates a faction, but a name
    /// that looks like a typo of another gets a warning unless it is listed here.
    // The faction lint reads this list from the outline.
    #[serde(default, rename = "factions")]
    _factions: Vec<String>,
}

/// The most people that one machine has views, and settings, for.
pub const MAX_LOCAL_PLAYERS: usize = 4;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "usize")]
pub struct LocalPlayers(pub usize);

impl TryFrom<usize> for LocalPlayers {
    type Error = String;

    fn try_from(count: usize) -> Result<Self, String> {
        match count {
            1..=MAX_LOCAL_PLAYERS => Ok(Self(count)),
            _ => Err(format!("write a number from 1 to {MAX_LOCAL_PLAYERS}")),
        }
    }
}
