//! `data/languages/`: translations of the text that players read. Only drawing uses them.

mod placeholders;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub use placeholders::without_placeholders;

use super::interface::{Font, FontList, Interface, Translations};
use super::menus::{MenuText, Menus};
use crate::content::data::Name;
use crate::content::data::values::NamedTable;
use crate::content::files::fold_name;
use crate::content::{Loader, unknown_name};

pub const FOLDER: &str = "languages";
/// The name of the language that the game's own files are written in.
pub const ORIGINAL: &str = "original";
const MAX_LANGUAGES: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Language")]
pub struct LanguageData {
    /// The language's name in that language, shown in the settings.
    title: Name,
    /// A font under `assets/`, or a list of up to 16. They are tried in order, before the game's
    /// fonts.
    fonts: Option<FontList>,
    /// Whether headings are written in capitals. Default: the game's `style.capitals`.
    capitals: Option<bool>,
    /// The translation of each source text. It must keep the source's placeholders, such as `{}`
    /// and `{primary}`. A text with no translation, or an empty one, is shown as written.
    #[serde(default)]
    text: NamedTable<Name>,
}

/// The game as it is shown in one language.
pub struct Language {
    /// The name of its file.
    pub name: String,
    pub title: String,
    /// The game's interface, with this language's fonts, words and translations.
    pub interface: Arc<Interface>,
    /// Already translated.
    pub menu_text: MenuText,
}

pub struct Languages {
    pub original: Language,
    pub translated: Vec<Language>,
    /// The files that nothing but a language uses.
    pub files: BTreeSet<String>,
}

impl Languages {
    /// Call this last, so that [`Self::files`] holds no file that the rest of the game reads.
    pub fn load(loader: &mut Loader, interface: &Interface, menus: &Menus) -> Self {
        let read_before: BTreeSet<String> = loader.hashes.keys().cloned().collect();
        let mut names = loader.concrete_definition_names(FOLDER);
        if let Some(extra) = names.get(MAX_LANGUAGES) {
            let message = format!("a game has at most {MAX_LANGUAGES} languages; delete some");
            loader.problems.push(crate::content::Problem::error(&path_of(extra), message));
            names.clear();
        }
        let translated =
            names.iter().filter_map(|name| Language::load(loader, name, interface, menus));
        let translated = translated.collect();
        let original = interface.translated(Translations::default(), &[]);
        Self {
            original: Language::new(ORIGINAL, &menus.language, original, menus),
            translated,
            files: loader
                .hashes
                .keys()
                .filter(|&path| !read_before.contains(path))
                .cloned()
                .collect(),
        }
    }

    /// The original comes first.
    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        std::iter::once(&self.original).chain(&self.translated)
    }

    /// As with file names, letter case is ignored. The error suggests the closest match.
    pub fn find(&self, name: &str) -> Result<&Language, String> {
        let folded = fold_name(name);
        let found = self.iter().find(|language| fold_name(&language.name) == folded);
        found.ok_or_else(|| unknown_name("language", name, self.iter().map(|known| &known.name)))
    }

    /// Falls back to the original, because a patch or a reload may remove the chosen language.
    #[cfg(feature = "client")]
    pub fn chosen(&self, name: Option<&str>) -> &Language {
        name.and_then(|name| self.find(name).ok()).unwrap_or(&self.original)
    }
}

impl Language {
    fn new(name: &str, title: &str, interface: Interface, menus: &Menus) -> Self {
        let menu_text = menus.text.translated(&interface.translations);
        Self { name: name.into(), title: title.into(), interface: Arc::new(interface), menu_text }
    }

    fn load(loader: &mut Loader, name: &str, game: &Interface, menus: &Menus) -> Option<Self> {
        let data: LanguageData = loader.read_definition(FOLDER, name)?;
        if fold_name(name) == ORIGINAL {
            let message = format!("`{ORIGINAL}` means the game's own language; rename this file");
            loader.error(data.title.span(), message);
        } else if data.title.get_ref().trim().is_empty() {
            loader.error(data.title.span(), "the title is empty; write the language's own name");
        }
        let mut translations = HashMap::new();
        for (source, text) in data.text.0.into_iter().filter(|(_, text)| !text.get_ref().is_empty())
        {
            loader.report(&text, placeholders::compare(source.get_ref(), text.get_ref()));
            translations.insert(source.into_inner(), text.into_inner());
        }
        let fonts = Font::load_list(loader, data.fonts.as_ref());
        let mut interface = game.translated(Translations(translations), &fonts);
        interface.style.capitals = data.capitals.unwrap_or(game.style.capitals);
        Some(Self::new(name, data.title.get_ref(), interface, menus))
    }

    pub fn translates(&self, source: &str) -> bool {
        self.interface.translations.0.contains_key(source)
    }
}

pub fn path_of(language: &str) -> String {
    format!("data/{FOLDER}/{language}.toml")
}
