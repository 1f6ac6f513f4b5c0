//! Warns of translations whose source text is not in the game.

use std::collections::HashSet;

use crate::content::data::SourceMap;
use crate::content::data::suggestion::misspelling_of;
use crate::content::{Content, Problem, languages, source_texts, texts_to_translate};

/// A suggestion compares a key with every text, so only this many keys get one.
const MAX_SUGGESTIONS: usize = 50;
/// How alike two sentences must be, from 0 to 1, for one to be an edit of the other.
const MIN_SIMILARITY: f64 = 0.6;
const MAX_COMPARED_BYTES: usize = 500;

pub fn check(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    let mut problems = Vec::new();
    if content.languages.translated.is_empty() {
        return problems;
    }
    let texts = source_texts(content, sources);
    let known: HashSet<&str> = texts.iter().map(|source| source.text.as_str()).collect();
    let needed = texts_to_translate(&texts);
    for language in &content.languages.translated {
        let document =
            sources.outline.document(&format!("{}/{}", languages::FOLDER, language.name));
        let entries = document.into_iter().flat_map(|document| document.select("text.*"));
        let lacking: Vec<&str> =
            language.lacks(&needed).into_iter().map(|source| source.text.as_str()).collect();
        for entry in entries.filter(|entry| !known.contains(entry.key())) {
            let candidates = if problems.len() < MAX_SUGGESTIONS { &lacking[..] } else { &[] };
            let fix = match closest(entry.key(), candidates) {
                Some(text) => format!("did you mean `{text}`?"),
                None => "correct it or delete it".into(),
            };
            let message = format!("the game has no such text, so this is never shown; {fix}");
            problems.push(sources.warning(entry.key_span(), message));
        }
    }
    problems
}

fn closest<'a>(key: &str, texts: &[&'a str]) -> Option<&'a str> {
    fn start(text: &str) -> &str {
        &text[..text.floor_char_boundary(MAX_COMPARED_BYTES)]
    }
    misspelling_of(key, texts.iter().copied()).or_else(|| {
        let scored =
            texts.iter().map(|&text| (strsim::sorensen_dice(start(key), start(text)), text));
        let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
        best.filter(|(score, _)| *score >= MIN_SIMILARITY).map(|(_, text)| text)
    })
}
