//! `data/menus.toml`: what the title screen offers, and the menus' words and sounds.

mod text;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

pub use text::Text;

use super::input::{ButtonNames, OTHER_ACTIONS};
use crate::content::data::Name;
use crate::content::data::values::Named;
use crate::content::{Character, Cue, Cues, Id, Level, Loader, Table, unknown_name};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Menus")]
pub struct MenusData {
    /// The cue that plays at the title. Default: the level's own.
    music: Option<Name>,
    /// The menus' cues.
    sounds: Sounds<Name>,
    /// The title screen's entries, by level, in the order written. Default: the game's `start`, as
    /// "Play".
    levels: Named<OfferData>,
    /// What the settings call each button, `look_left`, `look_right`, `look_up`, `look_down`,
    /// `help` and `retry`. Default: their names.
    controls: Named<String>,
    /// What the move list says of each move, by its name.
    moves: Named<Caption>,
    /// Every other word of the menus. `{}` stands for a name or a number.
    text: Text,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Title entry")]
struct OfferData {
    /// Its label. Default: the level's name.
    title: Option<String>,
    /// Up to two lines under the list.
    #[serde(default)]
    about: String,
    /// Whether to ask, in a game with more than one. Default: true.
    ask_difficulty: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Menu sounds")]
pub struct Sounds<S> {
    /// The cue for moving the cursor.
    #[serde(rename = "move")]
    pub moved: Option<S>,
    /// The cue for choosing.
    pub accept: Option<S>,
    /// The cue for going back.
    pub back: Option<S>,
    /// The cue for what cannot be done.
    pub refuse: Option<S>,
    /// The cue for each grade, as it is stamped on the results.
    pub grade: Option<S>,
}

impl<S> Default for Sounds<S> {
    fn default() -> Self {
        Self { moved: None, accept: None, back: None, refuse: None, grade: None }
    }
}

/// A level on the title screen.
#[derive(Clone)]
pub struct Offer {
    pub level: Id<Level>,
    pub title: String,
    pub about: String,
    pub asks_difficulty: bool,
}

/// What the move list says of a move.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Move caption")]
pub struct Caption {
    /// What the move is called. Default: its name.
    pub title: Option<String>,
    /// What is said of it.
    #[serde(default)]
    pub about: String,
}

pub struct Menus {
    pub music: Option<Id<Cue>>,
    pub sounds: Sounds<Id<Cue>>,
    /// With none, the title offers the game's `start`.
    pub offers: Vec<Offer>,
    pub moves: BTreeMap<String, Caption>,
    pub text: Text,
    controls: BTreeMap<String, String>,
}

impl Menus {
    /// A game need not have the file.
    pub fn load(
        loader: &mut Loader,
        cues: &Cues,
        buttons: &ButtonNames,
        characters: &Table<Character>,
    ) -> Self {
        let data: MenusData =
            loader.has("menus").then(|| loader.single("menus")).flatten().unwrap_or_default();
        let mut cue = |name: Option<Name>| {
            let name = name?;
            let found = cues.find(loader, name.get_ref());
            loader.report(&name, found)
        };
        let Sounds { moved, accept, back, refuse, grade } = data.sounds;
        let [music, moved, accept, back, refuse, grade] =
            [data.music, moved, accept, back, refuse, grade].map(&mut cue);
        let offer = |(name, own): (Name, OfferData)| {
            Some(Offer {
                level: loader.refer_in("levels", "level", &name)?,
                title: own.title.unwrap_or_else(|| spoken(name.get_ref())),
                about: own.about,
                asks_difficulty: own.ask_difficulty.unwrap_or(true),
            })
        };
        let offers = data.levels.0.into_iter().filter_map(offer).collect();
        for (name, _) in &data.controls.0 {
            if !OTHER_ACTIONS.contains(&name.get_ref().as_str()) {
                loader.report(name, buttons.find(name.get_ref()));
            }
        }
        warn_of_unknown_moves(loader, &data.moves, characters);
        Self {
            music,
            sounds: Sounds { moved, accept, back, refuse, grade },
            offers,
            moves: by_name(data.moves),
            text: data.text,
            controls: by_name(data.controls),
        }
    }

    /// What players call something that controls are bound to.
    pub fn control(&self, action: &str) -> String {
        self.controls.get(action).cloned().unwrap_or_else(|| spoken(action))
    }
}

/// `rising_cut` is "Rising cut".
pub fn spoken(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn by_name<T>(Named(entries): Named<T>) -> BTreeMap<String, T> {
    entries.into_iter().map(|(name, value)| (name.into_inner(), value)).collect()
}

fn warn_of_unknown_moves(
    loader: &mut Loader,
    captions: &Named<Caption>,
    characters: &Table<Character>,
) {
    // A character that failed to load may have any of them.
    if characters.len() < loader.whole_things_in("characters").len() {
        return;
    }
    let movesets = characters.iter().flat_map(|(_, character)| character.movesets());
    let moves = movesets.flat_map(|moveset| moveset.moves.iter());
    let known: BTreeSet<String> = moves.map(|(id, _)| loader.names.text(id).into()).collect();
    for (name, _) in captions.0.iter().filter(|(name, _)| !known.contains(name.get_ref())) {
        loader.warn(name.span(), unknown_name("move", name.get_ref(), &known));
    }
}
