//! Finds characters in a game's text that are missing from the fonts used to draw it.

use std::collections::HashSet;
use std::ops::Range;

use crate::content::character::CharacterRole;
use crate::content::menus::label_from_name;
use crate::content::{Content, Level, Problem, SourceMap};
use crate::ui::{GlyphCoverage, Typeface};

const MAX_LISTED: usize = 40;
const HEADING: &[Typeface] = &[Typeface::Heading];
const BODY: &[Typeface] = &[Typeface::Body];
const BOTH: &[Typeface] = &[Typeface::Heading, Typeface::Body];

/// Each entry is a document, the path of a text in it, and the typefaces that draw that text.
const TEXTS: [(&str, &str, &[Typeface]); 11] = [
    ("game", "title", HEADING),
    ("game", "style.ranks", HEADING),
    ("game", "style.grades", BOTH),
    ("game", "difficulties.*.title", BOTH),
    ("game", "difficulties.*.about", BODY),
    ("menus", "levels.*.title", HEADING),
    ("menus", "levels.*.about", BODY),
    ("menus", "controls.*", BOTH),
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
        | "display" => HEADING,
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

struct GlyphChecker<'a> {
    content: &'a Content,
    sources: &'a SourceMap,
    coverage: GlyphCoverage,
    problems: Vec<Problem>,
}

pub fn missing(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    let coverage = GlyphCoverage::new(&content.interface);
    let mut checker = GlyphChecker { content, sources, coverage, problems: Vec::new() };
    checker.check_interface();
    checker.check_levels();
    checker.check_titles();
    checker.check_names();
    checker.problems
}

impl GlyphChecker<'_> {
    fn check_interface(&mut self) {
        let outline = &self.sources.outline;
        let select = |name, path| {
            outline.document(name).map_or(Vec::new(), |document| document.select(path))
        };
        for (name, path, typefaces) in TEXTS {
            for (text, span) in
                outline.document(name).into_iter().flat_map(|document| document.strings(path))
            {
                self.check(text, span, typefaces);
            }
        }
        for node in select("menus", "text.*") {
            self.check(node.text().unwrap_or_default(), node.span(), menu_typefaces(node.key()));
        }
        for node in select("interface", "words.*") {
            self.check(node.text().unwrap_or_default(), node.span(), hud_typefaces(node.key()));
        }
        // These show their names unless they are given a label.
        for node in select("game", "difficulties.*") {
            if node.strings("title").iter().all(|(title, _)| title.is_empty()) {
                self.check(node.key(), node.key_span(), BOTH);
            }
        }
        for node in
            select("menus", "levels.*").iter().filter(|node| node.select("title").is_empty())
        {
            self.check(&label_from_name(node.key()), node.key_span(), HEADING);
        }
        let labelled = select("menus", "controls.*");
        for node in select("input", "new_buttons.*") {
            if labelled.iter().all(|label| label.key() != node.key()) {
                self.check(&label_from_name(node.key()), node.key_span(), BOTH);
            }
        }
    }

    fn check_levels(&mut self) {
        for (_, level) in self.sources.outline.documents_in("levels") {
            for step in [level.select("steps.*"), level.select("triggers.*")].concat() {
                for prompt in step.select("prompt") {
                    let prompt = prompt.select("text").pop().unwrap_or(prompt);
                    // Text between braces is drawn as a button, so it is skipped.
                    let words = prompt.text().unwrap_or_default().split('{');
                    let words =
                        words.map(|part| part.split_once('}').map_or(part, |(_, after)| after));
                    self.check(&words.collect::<String>(), prompt.span(), BODY);
                }
                for (path, typefaces) in [("banner.title", HEADING), ("banner.line", BODY)] {
                    for (text, span) in step.strings(path) {
                        self.check(text, span, typefaces);
                    }
                }
            }
        }
    }

    fn check_titles(&mut self) {
        let content = self.content;
        let locked = content.levels.iter().flat_map(|(_, level)| &level.locked);
        let locked: HashSet<&str> = locked.map(|&ability| content.name(ability)).collect();
        let props = content
            .characters
            .iter()
            .filter(|(_, character)| character.role == CharacterRole::Prop);
        let props: HashSet<&str> = props.map(|(id, _)| content.name(id)).collect();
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
                self.check(text, span, typefaces);
            }
        }
    }

    /// The move list shows the name of a move that has no title. Practice levels also show the
    /// names of all the player's moves and of the enemies' zones.
    fn check_names(&mut self) {
        let content = self.content;
        let levels = content.levels.iter().map(|(_, level)| level);
        let player = |level: &Level| level.player_character.unwrap_or(content.player);
        let players: HashSet<_> = levels.clone().map(player).collect();
        let practice = levels.filter(|level| level.practice);
        let practice_players: HashSet<_> = practice.clone().map(player).collect();
        let targets = practice.flat_map(|level| level.spawn_groups()).map(|group| group.character);
        let targets: HashSet<_> = targets.collect();
        for (id, character) in content.characters.iter() {
            for moveset in character.movesets().filter(|_| players.contains(&id)) {
                let chained = moveset.moves.iter().flat_map(|(_, action)| &action.chain);
                for &(_, listed) in moveset.inputs.iter().chain(chained) {
                    let Some(action) = moveset.moves.get(listed) else { continue };
                    let name = content.name(listed);
                    let has_title = action.skill.is_some()
                        || content
                            .menus
                            .moves
                            .get(name)
                            .is_some_and(|caption| caption.title.is_some());
                    if !has_title || practice_players.contains(&id) {
                        self.check(name, action.span.clone(), BODY);
                    }
                }
            }
            let document =
                self.sources.outline.document(&format!("characters/{}", content.name(id)));
            if let Some(document) = document.filter(|_| targets.contains(&id)) {
                for zone in document.select("zones.*") {
                    self.check(zone.key(), zone.key_span(), BODY);
                }
            }
        }
    }

    fn check(&mut self, text: &str, span: Range<usize>, typefaces: &[Typeface]) {
        let (mut letters, mut keys, mut reported) = (Vec::new(), Vec::new(), HashSet::new());
        for &typeface in typefaces {
            let missing = self.coverage.missing(text, typeface);
            let key = match typeface {
                Typeface::Heading if self.content.interface.heading_font.is_some() => "heading",
                _ => "body",
            };
            if !missing.is_empty() && !keys.contains(&key) {
                keys.push(key);
            }
            letters.extend(missing.into_iter().filter(|&letter| reported.insert(letter)));
        }
        if letters.is_empty() {
            return;
        }
        let listed: Vec<String> = letters.iter().take(MAX_LISTED).map(char::to_string).collect();
        let more = match letters.len() - listed.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let message = format!(
            "no font for this text has `{}`{more}, so boxes are drawn instead; set `fonts.{}` in interface.toml to a font that has them",
            listed.join("`, `"),
            keys.join("` and `fonts.")
        );
        self.problems.push(self.sources.warning(span, message));
    }
}
