//! Finds characters in a game's text that are missing from the fonts used to draw it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::content::interface::{Typeface, without_note};
use crate::content::languages::{self, Language, without_placeholders};
use crate::content::{Content, Problem, SourceMap, SourceText, TextOrigin};
use crate::ui::GlyphCoverage;

const MAX_LISTED: usize = 40;

struct GlyphChecker<'a> {
    sources: &'a SourceMap,
    coverage: GlyphCoverage,
    language: &'a Language,
    problems: Vec<Problem>,
}

pub fn missing(content: &Content, sources: &SourceMap, texts: &[SourceText]) -> Vec<Problem> {
    let check = |language: &Language| {
        let coverage = GlyphCoverage::new(&language.interface);
        let mut checker = GlyphChecker { sources, coverage, language, problems: Vec::new() };
        match language.name == languages::ORIGINAL {
            true => checker.check_original(texts),
            false => checker.check_translations(texts),
        }
        checker.problems
    };
    content.languages.iter().flat_map(check).collect()
}

impl GlyphChecker<'_> {
    fn check_original(&mut self, texts: &[SourceText]) {
        for source in texts {
            if let TextOrigin::File(span) = &source.origin {
                self.check(without_note(&source.text), span.clone(), source.typefaces);
            }
        }
        let menus = self.sources.outline.document("menus");
        for (title, span) in menus.into_iter().flat_map(|menus| menus.strings("language")) {
            self.check(title, span, &[Typeface::Body]);
        }
    }

    /// A text with no translation needs no second check, because a language only adds fonts.
    fn check_translations(&mut self, texts: &[SourceText]) {
        let name = format!("{}/{}", languages::FOLDER, self.language.name);
        let Some(document) = self.sources.outline.document(&name) else { return };
        let mut uses: HashMap<&str, Vec<Typeface>> = HashMap::new();
        for source in texts {
            let typefaces = uses.entry(&source.text).or_default();
            typefaces.extend(source.typefaces);
            typefaces.sort();
            typefaces.dedup();
        }
        for entry in document.select("text.*") {
            if let Some(typefaces) = uses.get(entry.key()) {
                self.check(entry.text().unwrap_or_default(), entry.span(), typefaces);
            }
        }
        for (title, span) in document.strings("title") {
            self.check(title, span, &[Typeface::Body]);
        }
    }

    fn check(&mut self, text: &str, span: Range<usize>, typefaces: &[Typeface]) {
        let (mut letters, mut keys, mut reported) = (Vec::new(), Vec::new(), HashSet::new());
        let (text, interface) = (without_placeholders(text), &self.language.interface);
        for &typeface in typefaces {
            let missing = self.coverage.missing(&text, typeface);
            let key = match typeface {
                Typeface::Heading if !interface.heading_fonts.is_empty() => "heading",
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
        let fix = match self.language.name.as_str() {
            languages::ORIGINAL => format!(
                "set `fonts.{}` in interface.toml to a font that has them",
                keys.join("` and `fonts.")
            ),
            name => format!("add a font that has them to `fonts` in {name}.toml"),
        };
        let listed = listed.join("`, `");
        let message = format!(
            "no font for this text has `{listed}`{more}, so boxes are drawn instead; {fix}"
        );
        self.problems.push(self.sources.warning(span, message));
    }
}
