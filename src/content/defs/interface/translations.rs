//! Looks up the text to show in place of a source text.

use std::collections::HashMap;

const NOTE_MARK: &str = "##";

/// One language's translations, by source text. The default has none.
#[derive(Clone, Default)]
pub struct Translations(pub HashMap<String, String>);

impl Translations {
    /// The translation of `source` or, if it has none, `source` itself without its note.
    pub fn get<'a>(&'a self, source: &'a str) -> &'a str {
        self.0.get(source).map_or_else(|| without_note(source), String::as_str)
    }
}

/// A text may end in a note, as in `Bow##weapon`, so that the same words can have two translations.
pub fn without_note(text: &str) -> &str {
    let is_note = |(words, note): &(&str, &str)| {
        words.ends_with(|letter: char| letter != '#' && !letter.is_whitespace())
            && !note.is_empty()
            && note.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
    };
    text.rsplit_once(NOTE_MARK).filter(is_note).map_or(text, |(words, _)| words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_word_straight_after_the_text_is_a_note() {
        assert_eq!(without_note("Bow##a_weapon"), "Bow");
        for text in ["## Boss ##", "Room ##a", "##a", "a###b", "No##1", "a##", "a##b c"] {
            assert_eq!(without_note(text), text);
        }
    }
}
