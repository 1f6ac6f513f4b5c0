//! Deserialises TOML, preserving source spans across `extends` and continuing after errors.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::messages::{
    DECIMAL_COMMA_HINT, EXPECTED_TABLE, has_decimal_comma, quoted_words, reword_serde_error,
    syntax_hint, with_keys,
};
use super::outline::Outline;
use super::suggestion::misspelling_of;
use crate::content::{Problem, Severity};

pub type TomlTree<'text> = Spanned<DeTable<'text>>;

/// Far beyond any real use, and small enough that sums and squares stay finite.
const MAX_MAGNITUDE: f64 = 1e6;
const MAX_ERRORS_PER_FILE: usize = 50;

/// All the TOML files of one load. They share one range of offsets, so a span identifies its file.
#[derive(Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
    pub outline: Outline,
    /// The texts that definitions have passed to `Loader::shown_text`.
    pub shown_texts: Vec<super::Name>,
    pub shown_headings: Vec<super::Name>,
}

struct SourceFile {
    path: String,
    text: String,
    start: usize,
    /// Where each line starts in `text`.
    line_starts: Vec<usize>,
}

impl SourceFile {
    /// The zero-based line on which a span starts.
    fn line_of(&self, span: &Range<usize>) -> usize {
        self.line_starts.partition_point(|&line| line <= span.start - self.start) - 1
    }
}

impl SourceMap {
    /// An error at a span from any parsed file.
    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        let Some(file) = self.file_containing(&span) else {
            return Problem::error("data", message);
        };
        // Starting from the line keeps the cost of a problem from growing with its file.
        let line = file.line_of(&span);
        let (text, offset) =
            (&file.text[file.line_starts[line]..], file.start + file.line_starts[line]);
        let mut problem =
            Problem::error(&file.path, message).at(text, span.start - offset..span.end - offset);
        problem.location.iter_mut().for_each(|place| place.line += line);
        problem
    }

    pub fn warning(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..self.problem(span, message) }
    }

    /// A span's file, and its offset in that file. A shared file gets new spans each time it is
    /// parsed.
    pub fn origin(&self, span: &Range<usize>) -> (&str, usize) {
        self.file_containing(span).map_or(("data", 0), |file| (&file.path, span.start - file.start))
    }

    /// The length in bytes of the line on which a span starts.
    pub fn line_length(&self, span: &Range<usize>) -> usize {
        self.file_containing(span).map_or(0, |file| {
            let line = file.line_of(span);
            file.line_starts.get(line + 1).unwrap_or(&file.text.len()) - file.line_starts[line]
        })
    }

    fn file_containing(&self, span: &Range<usize>) -> Option<&SourceFile> {
        self.files[..self.files.partition_point(|file| file.start <= span.start)].last()
    }

    /// Returns the span of its whole text.
    pub fn add_file(&mut self, path: &str, text: &str) -> Range<usize> {
        let start = self.files.last().map_or(0, |file| file.start + file.text.len() + 1);
        let later_starts = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        self.files.push(SourceFile { path: path.into(), text: text.into(), start, line_starts });
        start..start + text.len()
    }

    /// One line, counted from 1, of a script or of the string at `span`.
    pub fn line_within(&self, span: &Range<usize>, line: usize) -> Range<usize> {
        let Some(file) = self.file_containing(span) else { return span.clone() };
        // TOML drops a line break that directly follows the opening quotes.
        let text = &file.text[span.start - file.start..];
        let opens_block = ["\"\"\"", "'''"].iter().any(|quotes| {
            text.strip_prefix(quotes).is_some_and(|rest| rest.starts_with(['\r', '\n']))
        });
        let last = file.line_of(&(span.end..span.end));
        let index = (file.line_of(span) + line.max(1) - 1 + usize::from(opens_block)).min(last);
        let end = file.line_starts.get(index + 1).map_or(span.end, |next| file.start + next - 1);
        span.start.max(file.start + file.line_starts[index])..end.min(span.end)
    }

    /// The first place within `span` where `word` stands whole, or else `span` itself.
    pub fn word_within(&self, span: &Range<usize>, word: &str) -> Range<usize> {
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        let found = self.file_containing(span).and_then(|file| {
            let text = file.text.get(span.start - file.start..span.end - file.start)?;
            text.match_indices(word).find(|(at, _)| {
                !text[..*at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
            })
        });
        found.map_or(span.clone(), |(at, _)| span.start + at..span.start + at + word.len())
    }

    pub fn parse<'text>(
        &mut self,
        path: &str,
        text: &'text str,
        problems: &mut Vec<Problem>,
    ) -> Option<TomlTree<'text>> {
        let start = self.add_file(path, text).start;
        let (table, errors) = DeTable::parse_recoverable(text);
        let table = offset_table_spans(table.into_inner(), start);
        let mut syntax_errors: Vec<Problem> = Vec::new();
        for error in errors.iter().take(MAX_ERRORS_PER_FILE) {
            let mut problem =
                Problem::error(path, error.message()).at(text, error.span().unwrap_or(0..0));
            problem
                .message
                .extend(problem.location.as_ref().and_then(|place| syntax_hint(&place.source)));
            let line = |problem: &Problem| problem.location.as_ref().map(|place| place.line);
            // One mistake causes several errors on its line, so keep only the first.
            if !syntax_errors.iter().any(|earlier| line(earlier) == line(&problem)) {
                syntax_errors.push(problem);
            }
        }
        let is_valid = syntax_errors.is_empty();
        problems.extend(syntax_errors);
        is_valid.then(|| Spanned::new(start..start, table))
    }

    /// Deserialises a document. Serde stops at the first error, so to report them all, each
    /// offending entry is dropped and the rest is read again.
    pub fn read<T: DeserializeOwned>(
        &self,
        mut tree: TomlTree,
        problems: &mut Vec<Problem>,
    ) -> Option<T> {
        let mut dropped: Vec<String> = Vec::new();
        for _ in 0..MAX_ERRORS_PER_FILE {
            let (span, message) = match tree.get_ref().values().find_map(find_out_of_range_number) {
                Some(span) => {
                    (span, format!("this number is out of range; keep it within ±{MAX_MAGNITUDE}"))
                }
                None => match T::deserialize(Deserializer::from(tree.clone())) {
                    Ok(value) => return Some(value),
                    Err(error) => (error.span().unwrap_or(tree.span()), error.message().to_owned()),
                },
            };
            let (mut message, quoted) = (reword_serde_error(&message), quoted_words(&message));
            if message.ends_with(EXPECTED_TABLE) {
                message = with_keys(message, &expected_keys::<T>(tree.clone(), &span));
            }
            let is_missing = message.starts_with("the key");
            let was_dropped =
                |key: &String| misspelling_of(key, dropped.iter().map(String::as_str)).is_some();
            if !(is_missing && quoted.first().is_some_and(was_dropped)) {
                let mut problem = self.problem(span.clone(), message);
                let line = problem.location.as_ref().map_or("", |place| &place.source);
                if problem.message.contains("numbers, not") && has_decimal_comma(line) {
                    problem.message += DECIMAL_COMMA_HINT;
                }
                problems.push(problem);
            }
            dropped.push(drop_entry(tree.get_mut(), &span)?);
        }
        None
    }
}

fn offset_table_spans(table: DeTable<'_>, offset: usize) -> DeTable<'_> {
    let entries = table.into_iter().map(|(key, value)| {
        let span = key.span();
        (
            Spanned::new(span.start + offset..span.end + offset, key.into_inner()),
            offset_spans(value, offset),
        )
    });
    entries.collect()
}

fn offset_spans(value: Spanned<DeValue<'_>>, offset: usize) -> Spanned<DeValue<'_>> {
    let span = value.span();
    let shifted = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(offset_table_spans(table, offset)),
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| offset_spans(item, offset)).collect())
        }
        scalar => scalar,
    };
    Spanned::new(span.start + offset..span.end + offset, shifted)
}

fn find_out_of_range_number(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    let number = match value.get_ref() {
        DeValue::Table(table) => return table.values().find_map(find_out_of_range_number),
        DeValue::Array(items) => return items.iter().find_map(find_out_of_range_number),
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(integer) => {
            i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64)
        }
        _ => return None,
    };
    (!number.is_some_and(|number: f64| number.abs() <= MAX_MAGNITUDE)).then(|| value.span())
}

/// Removes the innermost key, or table in a list, that contains `span`. Returns the key.
fn drop_entry(table: &mut DeTable, span: &Range<usize>) -> Option<String> {
    let contains = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let inner = table.iter_mut().find_map(|(key, value)| match value.get_mut() {
        DeValue::Table(inner) => drop_entry(inner, span),
        DeValue::Array(items) => {
            let inside = items.iter_mut().find_map(|item| match item.get_mut() {
                DeValue::Table(inner) => drop_entry(inner, span),
                _ => None,
            });
            inside.or_else(|| {
                let offending = items
                    .iter()
                    .position(|item| item.get_ref().is_table() && contains(item.span()))?;
                let kept = items.iter().enumerate().filter(|(index, _)| *index != offending);
                *items = kept.map(|(_, item)| item.clone()).collect();
                Some(key.get_ref().to_string())
            })
        }
        _ => None,
    });
    inner.or_else(|| {
        let key = table
            .iter()
            .find(|(key, value)| contains(key.span()) || contains(value.span()))?
            .0
            .clone();
        *table = std::mem::take(table).into_iter().filter(|(other, _)| *other != key).collect();
        Some(key.into_inner().into_owned())
    })
}

/// The keys of the table expected at `span`. Serde lists them only when it meets an unknown key, so
/// this inserts one.
fn expected_keys<T: DeserializeOwned>(mut tree: TomlTree, span: &Range<usize>) -> Vec<String> {
    let value = tree.get_mut().iter_mut().find_map(|(_, value)| value_at(value, span));
    let Some(value) = value else { return Vec::new() };
    let unknown = (Spanned::new(span.clone(), "?".into()), value.clone());
    *value.get_mut() = DeValue::Table([unknown].into_iter().collect());
    let error = T::deserialize(Deserializer::from(tree)).err();
    let error = error.filter(|error| error.message().starts_with("unknown field `?`"));
    error.iter().flat_map(|error| quoted_words(error.message())).skip(1).collect()
}

fn value_at<'tree, 'text>(
    value: &'tree mut Spanned<DeValue<'text>>,
    span: &Range<usize>,
) -> Option<&'tree mut Spanned<DeValue<'text>>> {
    if value.span() == *span {
        return Some(value);
    }
    match value.get_mut() {
        DeValue::Table(table) => table.iter_mut().find_map(|(_, inner)| value_at(inner, span)),
        DeValue::Array(items) => items.iter_mut().find_map(|inner| value_at(inner, span)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::character::CharacterData;
    use crate::content::defs::sound::SoundsData;

    fn error_messages<T: DeserializeOwned>(text: &str) -> Vec<String> {
        let (mut sources, mut problems) = (SourceMap::default(), Vec::new());
        let tree = sources.parse("a.toml", text, &mut problems).unwrap();
        sources.read::<T>(tree, &mut problems);
        problems.into_iter().map(|problem| problem.message).collect()
    }

    #[test]
    fn a_value_in_place_of_a_table_lists_the_tables_keys() {
        for (line, ending) in [
            ("stamina = 5", "expected a table in { }; its keys are `max`, `regen`, `delay`"),
            ("zones.head.volumes = ['skull']", "its keys are `from`, `to`, `radius`"),
            ("tracers.claw = { length = 1, damage.slow = 2 }", "are `strength`, `duration`, `fx`"),
            ("hooks = 5", "expected a table"),
        ] {
            let messages = error_messages::<CharacterData>(&format!("model = 'a.glb'\n{line}"));
            assert!(messages[0].ends_with(ending), "{messages:?}");
        }
    }

    #[test]
    fn a_type_error_does_not_use_rust_type_names() {
        let messages = error_messages::<SoundsData>("tap = { files = [], priority = 'high' }");
        assert_eq!(messages, ["found string \"high\", expected a whole number"]);
    }
}
