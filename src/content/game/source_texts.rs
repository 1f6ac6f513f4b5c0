//! Lists every text that a player can read, as the game's files or Quillon's defaults spell it.
//! Translations and the glyph check both work from this list.

use std::collections::HashSet;
use std::ops::Range;

use super::Content;
use crate::content::character::CharacterRole;
use crate::content::data::{OutlineNode, SourceMap};
use crate::content::input::{InputPattern, control_label, labelled_controls};
use crate::content::interface::{Typeface, without_note};
use crate::content::languages::{Language, without_placeholders};
use crate::content::menus::label_from_name;
use crate::content::{Level, StyleRules};

const HEADING: &[Typeface] = &[Typeface::Heading];
const BODY: &[Typeface] = &[Typeface::Body];
const BOTH: &[Typeface] = &[Typeface::Heading, Typeface::Body];

/// Each entry is a document, the path of a text in it, and the typefaces that draw that text.
const TEXTS: [(&str, &str, &[Typeface]); 8] = [
    ("game", "style.ranks", HEADING),
    ("game", "style.grades", BOTH),
    ("game", "difficulties.*.title", BOTH),
    ("game", "difficulties.*.about", BODY),
    ("menus", "levels.*.title", HEADING),
    ("menus", "moves.*.title", BODY),
    ("menus", "moves.*.about", BODY),
    ("interface", "controls.*", BODY),
];

/// The typefaces that draw a key of `[text]` in `menus.toml`.
fn menu_typefaces(key: &str) -> &'static [Typeface] {
    match key {
        "subtitle" | "play" | "continue_game" | "difficulty" | "settings" | "quit" | "paused"
        | "resume" | "moves" | "retry" | "retry_checkpoint" | "play_again" | "to_title"
        | "leave_question" | "replace_question" | "yes" | "no" | "defeat" | "victory"
        | "endless_over" | "rank" | "score" | "new_best" | "basics" | "skills" | "attacks"
        | "reset_question" | "game" | "controls" | "key" | "other_key" | "pad" | "sound"
        | "display" | "inventory" | "items" | "statuses" => HEADING,
        "best" => BOTH,
        _ => BODY,
    }
}

/// The typefaces that draw a key of `[words]` in `interface.toml`.
fn hud_typefaces(key: &str) -> &'static [Typeface] {
    match key {
        "hits" | "inputs" | "wave" => HEADING,
        _ => BODY,
    }
}

/// One use of a text. The same words may be used in many places.
pub struct SourceText {
    pub text: String,
    pub origin: TextOrigin,
    /// Whether it usually stays the same in every language.
    is_proper_name: bool,
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub typefaces: &'static [Typeface],
}

pub enum TextOrigin {
    File(Range<usize>),
    /// One of Quillon's defaults. It holds a heading for translators.
    BuiltIn(&'static str),
}

const KEY_NAMES: &str = "Keys and buttons";

impl SourceText {
    /// A language may translate `+{}` or the key `F5`, but is complete without them.
    fn needs_translation(&self) -> bool {
        let letters = without_placeholders(without_note(&self.text));
        match self.origin {
            _ if self.is_proper_name => false,
            TextOrigin::BuiltIn(KEY_NAMES) => {
                letters.contains(char::is_lowercase) && !letters.starts_with("Num ")
            }
            _ => letters.contains(char::is_alphabetic),
        }
    }
}

/// The first use of each text that needs a translation.
pub fn texts_to_translate(texts: &[SourceText]) -> Vec<&SourceText> {
    let mut seen = HashSet::new();
    texts.iter().filter(|source| source.needs_translation() && seen.insert(&source.text)).collect()
}

impl Language {
    pub fn lacks<'a>(&self, texts: &[&'a SourceText]) -> Vec<&'a SourceText> {
        texts.iter().copied().filter(|source| !self.translates(&source.text)).collect()
    }
}

pub fn source_texts(content: &Content, sources: &SourceMap) -> Vec<SourceText> {
    let mut list = TextList { content, sources, texts: Vec::new() };
    list.add_interface();
    list.add_defaults();
    list.add_controls();
    list.add_titles();
    list.add_names();
    sources.shown_headings.iter().for_each(|text| list.add(text.get_ref(), text.span(), HEADING));
    for shown in &sources.shown_texts {
        list.add(shown.get_ref(), shown.span(), BODY);
    }
    list.texts
}

struct TextList<'a> {
    content: &'a Content,
    sources: &'a SourceMap,
    texts: Vec<SourceText>,
}

impl<'a> TextList<'a> {
    fn add(&mut self, text: &str, span: Range<usize>, typefaces: &'static [Typeface]) {
        self.texts.push(SourceText {
            text: text.into(),
            origin: TextOrigin::File(span),
            is_proper_name: false,
            typefaces,
        });
    }

    fn add_built_in(&mut self, text: &str, group: &'static str, typefaces: &'static [Typeface]) {
        let origin = TextOrigin::BuiltIn(group);
        self.texts.push(SourceText { text: text.into(), origin, is_proper_name: false, typefaces });
    }

    fn select(&self, document: &str, path: &str) -> Vec<OutlineNode<'a>> {
        self.sources.outline.document(document).map_or(Vec::new(), |root| root.select(path))
    }

    fn add_interface(&mut self) {
        for node in self.select("game", "title") {
            let (text, origin) = (self.content.title.clone(), TextOrigin::File(node.span()));
            self.texts.push(SourceText { text, origin, is_proper_name: true, typefaces: HEADING });
        }
        for (name, path, typefaces) in TEXTS {
            let document = self.sources.outline.document(name);
            for (text, span) in document.into_iter().flat_map(|document| document.strings(path)) {
                self.add(text, span, typefaces);
            }
        }
        // These show their names unless they are given a label.
        for node in self.select("game", "difficulties.*") {
            if node.strings("title").iter().all(|(title, _)| title.is_empty()) {
                self.add(node.key(), node.key_span(), BOTH);
            }
        }
        for node in self.select("menus", "levels.*") {
            if node.select("title").is_empty() {
                self.add(&label_from_name(node.key()), node.key_span(), HEADING);
            }
        }
    }

    /// The texts that have a default, which the game may have replaced.
    fn add_defaults(&mut self) {
        let content = self.content;
        let menus = content.menus.text.entries().into_iter().map(|(key, text)| {
            (self.select("menus", &format!("text.{key}")), text, "Menus", menu_typefaces(key))
        });
        let hud = content.interface.words.entries().into_iter().map(|(key, text)| {
            (self.select("interface", &format!("words.{key}")), text, "HUD", hud_typefaces(key))
        });
        for (written, text, group, typefaces) in menus.chain(hud).collect::<Vec<_>>() {
            match written.first() {
                Some(node) => self.add(text, node.span(), typefaces),
                None => self.add_built_in(text, group, typefaces),
            }
        }
        if self.select("game", "style.grades").is_empty() {
            for grade in StyleRules::default().grades {
                self.add_built_in(&grade, "Grades", BOTH);
            }
        }
    }

    fn add_controls(&mut self) {
        let content = self.content;
        let (labels, added) =
            (self.select("menus", "controls.*"), self.select("input", "new_buttons.*"));
        for (action, _) in content.bindings.actions() {
            let find =
                |nodes: &[OutlineNode<'a>]| nodes.iter().copied().find(|node| node.key() == action);
            let span = find(&labels).map(OutlineNode::span);
            let label = content.menus.control(&action);
            match span.or(find(&added).map(OutlineNode::key_span)) {
                Some(span) => self.add(&label, span, BOTH),
                None => self.add_built_in(&label, "Actions", BOTH),
            }
        }
        for control in labelled_controls() {
            if !content.interface.control_labels.contains_key(&control) {
                self.add_built_in(&control_label(&control), KEY_NAMES, BODY);
            }
        }
        if content.levels.iter().any(|(_, level)| level.practice) {
            for word in InputPattern::KEYWORDS {
                self.add_built_in(word, "Inputs, as a practice level spells them", BODY);
            }
        }
    }

    fn add_titles(&mut self) {
        let content = self.content;
        let locked = content.levels.iter().flat_map(|(_, level)| &level.locked);
        let locked: HashSet<&str> = locked.map(|&ability| content.name(ability)).collect();
        let props = content
            .characters
            .iter()
            .filter(|(_, character)| character.role == CharacterRole::Prop);
        let props: HashSet<&str> = props.map(|(id, _)| content.name(id)).collect();
        // The titles that these are given are among the texts that they show.
        for folder in ["items", "statuses"] {
            for (name, document) in self.sources.outline.documents_in(folder) {
                let has = |key| !document.select(key).is_empty();
                if !has("title") && (folder == "items" || has("icon")) {
                    self.add(&label_from_name(name), document.span(), BODY);
                }
            }
        }
        for folder in ["characters", "weapons", "skills"] {
            for (name, document) in self.sources.outline.documents_in(folder) {
                let typefaces = match folder {
                    "characters" if props.contains(name) => continue,
                    "skills" => BOTH,
                    // The unlock notice uses the body font.
                    "weapons" if locked.contains(name) => BOTH,
                    _ => HEADING,
                };
                let (text, span) =
                    document.strings("title").pop().unwrap_or((name, document.span()));
                self.add(text, span, typefaces);
            }
        }
    }

    /// The move lists show the name of a move that has no title. Practice levels also show the
    /// names of the enemies' zones.
    fn add_names(&mut self) {
        let content = self.content;
        let levels = content.levels.iter().map(|(_, level)| level);
        let player = |level: &Level| level.player_character.unwrap_or(content.player);
        let playable = content.levels.iter().flat_map(|(id, _)| content.playable(id)).copied();
        let players: HashSet<_> = levels.clone().map(player).chain(playable).collect();
        let practice = levels.filter(|level| level.practice);
        let targets = practice.flat_map(|level| level.spawn_groups()).map(|group| group.character);
        let targets: HashSet<_> = targets.collect();
        for (id, character) in content.characters.iter() {
            for moveset in character.movesets().filter(|_| players.contains(&id)) {
                let chained = moveset.moves.iter().flat_map(|(_, action)| &action.chain);
                for &(_, listed) in moveset.inputs.iter().chain(chained) {
                    let Some(action) = moveset.moves.get(listed) else { continue };
                    let name = content.name(listed);
                    let caption = content.menus.moves.get(name);
                    if action.skill.is_none() && caption.is_none_or(|text| text.title.is_none()) {
                        self.add(&label_from_name(name), action.span.clone(), BODY);
                    }
                }
            }
            // The player's own zones are named too, when a practice target strikes back.
            if targets.contains(&id) || (!targets.is_empty() && players.contains(&id)) {
                for zone in self.select(&format!("characters/{}", content.name(id)), "zones.*") {
                    self.add(zone.key(), zone.key_span(), BODY);
                }
            }
        }
    }
}
