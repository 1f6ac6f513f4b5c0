//! `data/menus.toml`: the title screen's entries, and the text and sounds of the menus.

mod text;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

pub use text::MenuText;

use super::input::{ButtonNames, OTHER_ACTIONS};
use crate::content::data::Name;
use crate::content::data::values::NamedTable;
use crate::content::{Character, Cue, Cues, Id, Level, Loader, Table, unknown_name};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Menus")]
pub struct MenusData {
    /// The name of the language that the game's files are written in, as the settings list it
    /// beside those in `data/languages/`. Default: `English`.
    language: Option<String>,
    /// The music cue for the title screen. Default: the level's music.
    music: Option<Name>,
    /// The sound cues of the menus.
    sounds: MenuSounds<Name>,
    /// The title screen's entries, by level name. They appear in the order written. Default: the
    /// game's `start`, as "Play".
    levels: NamedTable<TitleEntryData>,
    /// Whether the title screen and the pause menu offer to host and join matches. Default: true.
    online: Option<bool>,
    /// The labels in the settings for each button, and for `look_left`, `look_right`, `look_up`,
    /// `look_down`, `help` and `retry`. Default: their names.
    controls: NamedTable<String>,
    /// The title and description of each move in the move list, by move name.
    moves: NamedTable<MoveCaption>,
    /// All other menu text. `{}` is replaced by a name or a number.
    text: MenuText,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Title entry")]
struct TitleEntryData {
    /// The entry's label. Default: the level's name.
    title: Option<String>,
    /// A description of up to two lines, shown under the list.
    about: Option<Name>,
    /// Whether to ask the player for a difficulty, if the game has more than one. Default: true.
    ask_difficulty: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Menu sounds")]
pub struct MenuSounds<S> {
    /// The cue for moving the cursor.
    #[serde(rename = "move")]
    pub moved: Option<S>,
    /// The cue for confirming a choice.
    pub accept: Option<S>,
    /// The cue for going back.
    pub back: Option<S>,
    /// The cue for an action that is not available.
    pub refuse: Option<S>,
    /// The cue for each grade as it appears on the results screen.
    pub grade: Option<S>,
}

impl<S> Default for MenuSounds<S> {
    fn default() -> Self {
        Self { moved: None, accept: None, back: None, refuse: None, grade: None }
    }
}

/// An entry on the title screen that starts a level.
#[derive(Clone)]
pub struct TitleEntry {
    pub level: Id<Level>,
    pub title: String,
    pub about: String,
    pub asks_difficulty: bool,
}

/// A move's title and description in the move list.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Move caption")]
pub struct MoveCaption {
    /// The move's title. Default: its name.
    pub title: Option<String>,
    /// The move's description.
    #[serde(default)]
    pub about: String,
}

pub struct Menus {
    /// The title of the original language.
    pub language: String,
    pub music: Option<Id<Cue>>,
    pub sounds: MenuSounds<Id<Cue>>,
    /// If it is empty, the title screen offers the game's `start` level.
    pub title_entries: Vec<TitleEntry>,
    pub offers_online: bool,
    pub moves: BTreeMap<String, MoveCaption>,
    /// As written. To draw, use the text of a language.
    pub text: MenuText,
    controls: BTreeMap<String, String>,
}

impl Menus {
    /// The file is optional.
    pub fn load(
        loader: &mut Loader,
        cues: &Cues,
        buttons: &ButtonNames,
        characters: &Table<Character>,
    ) -> Self {
        let data: MenusData = loader
            .has_toml("menus")
            .then(|| loader.read_toml("menus"))
            .flatten()
            .unwrap_or_default();
        let mut cue = |name: Option<Name>| {
            let name = name?;
            let found = cues.find(loader, name.get_ref());
            loader.report(&name, found)
        };
        let MenuSounds { moved, accept, back, refuse, grade } = data.sounds;
        let [music, moved, accept, back, refuse, grade] =
            [data.music, moved, accept, back, refuse, grade].map(&mut cue);
        let title_entry = |(name, entry): (Name, TitleEntryData)| {
            Some(TitleEntry {
                level: loader.resolve_in_folder("levels", "level", &name)?,
                title: entry.title.unwrap_or_else(|| label_from_name(name.get_ref())),
                about: entry.about.map(|about| loader.shown_text(&about)).unwrap_or_default(),
                asks_difficulty: entry.ask_difficulty.unwrap_or(true),
            })
        };
        let offers = data.levels.0.into_iter().filter_map(title_entry).collect();
        for (name, _) in &data.controls.0 {
            if !OTHER_ACTIONS.contains(&name.get_ref().as_str()) {
                loader.report(name, buttons.find(name.get_ref()));
            }
        }
        warn_of_unknown_moves(loader, &data.moves, characters);
        Self {
            language: data.language.unwrap_or_else(|| "English".into()),
            music,
            sounds: MenuSounds { moved, accept, back, refuse, grade },
            title_entries: offers,
            offers_online: data.online.unwrap_or(true),
            moves: by_name(data.moves),
            text: data.text,
            controls: by_name(data.controls),
        }
    }

    /// The source text that labels a bindable action.
    pub fn control(&self, action: &str) -> String {
        self.controls.get(action).cloned().unwrap_or_else(|| label_from_name(action))
    }
}

/// Turns an identifier into a label: `rising_cut` becomes "Rising cut".
pub fn label_from_name(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn by_name<T>(NamedTable(entries): NamedTable<T>) -> BTreeMap<String, T> {
    entries.into_iter().map(|(name, value)| (name.into_inner(), value)).collect()
}

fn warn_of_unknown_moves(
    loader: &mut Loader,
    captions: &NamedTable<MoveCaption>,
    characters: &Table<Character>,
) {
    // A character that failed to load may have any of them.
    if characters.len() < loader.concrete_definition_names("characters").len() {
        return;
    }
    let movesets = characters.iter().flat_map(|(_, character)| character.movesets());
    let moves = movesets.flat_map(|moveset| moveset.moves.iter());
    let known: BTreeSet<String> = moves.map(|(id, _)| loader.names.text(id).into()).collect();
    for (name, _) in captions.0.iter().filter(|(name, _)| !known.contains(name.get_ref())) {
        loader.warn(name.span(), unknown_name("move", name.get_ref(), &known));
    }
}
