//! Reads TOML into typed values, keeping positions across `extends` and going on past errors.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::outline::Outline;
use super::suggestion::misspelling_of;
use super::wording::{
    DECIMAL_COMMA, TABLE, explain, has_decimal_comma, lookalike, quoted_words, with_keys,
};
use crate::content::{Problem, Severity};

pub type Tree<'text> = Spanned<DeTable<'text>>;

/// Far beyond any real use, and small enough that sums and squares stay finite.
const LARGEST_NUMBER: f64 = 1e6;
const MAX_ERRORS_A_FILE: usize = 50;

/// Every TOML text of one load, laid end to end, so that a span alone names its file.
#[derive(Default)]
pub struct Sources {
    files: Vec<Source>,
    pub outline: Outline,
}

struct Source {
    path: String,
    text: String,
    start: usize,
    /// Where each line starts in `text`.
    lines: Vec<usize>,
}

impl Source {
    /// Counted from 0.
    fn line_of(&self, span: &Range<usize>) -> usize {
        self.lines.partition_point(|&line| line <= span.start - self.start) - 1
    }
}

impl Sources {
    /// An error at a span from any parsed file.
    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        let Some(file) = self.holding(&span) else { return Problem::error("data", message) };
        // Starting from the line keeps the cost of a problem from growing with its file.
        let line = file.line_of(&span);
        let (text, offset) = (&file.text[file.lines[line]..], file.start + file.lines[line]);
        let mut problem =
            Problem::error(&file.path, message).at(text, span.start - offset..span.end - offset);
        problem.place.iter_mut().for_each(|place| place.line += line);
        problem
    }

    pub fn warning(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..self.problem(span, message) }
    }

    /// The file of a span, and its offset there. A shared file has other spans each time it is parsed.
    pub fn origin(&self, span: &Range<usize>) -> (&str, usize) {
        self.holding(span).map_or(("data", 0), |file| (&file.path, span.start - file.start))
    }

    /// The bytes in the line on which a span starts.
    pub fn line_length(&self, span: &Range<usize>) -> usize {
        self.holding(span).map_or(0, |file| {
            let line = file.line_of(span);
            file.lines.get(line + 1).unwrap_or(&file.text.len()) - file.lines[line]
        })
    }

    fn holding(&self, span: &Range<usize>) -> Option<&Source> {
        self.files[..self.files.partition_point(|file| file.start <= span.start)].last()
    }

    pub fn parse<'text>(
        &mut self,
        path: &str,
        text: &'text str,
        problems: &mut Vec<Problem>,
    ) -> Option<Tree<'text>> {
        let start = self.files.last().map_or(0, |file| file.start + file.text.len() + 1);
        let (table, errors) = DeTable::parse_recoverable(text);
        let table = shift_table(table.into_inner(), start);
        let mut found: Vec<Problem> = Vec::new();
        for error in errors.iter().take(MAX_ERRORS_A_FILE) {
            let mut problem =
                Problem::error(path, error.message()).at(text, error.span().unwrap_or(0..0));
            problem
                .message
                .extend(problem.place.as_ref().and_then(|place| lookalike(&place.source)));
            let line = |problem: &Problem| problem.place.as_ref().map(|place| place.line);
            // One slip sets off several errors on its line; the first is the cause.
            if !found.iter().any(|earlier| line(earlier) == line(&problem)) {
                found.push(problem);
            }
        }
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let lines = std::iter::once(0).chain(breaks).collect();
        self.files.push(Source { path: path.into(), text: text.into(), start, lines });
        let is_sound = found.is_empty();
        problems.extend(found);
        is_sound.then(|| Spanned::new(start..start, table))
    }

    /// Serde stops at the first error. So that one run reports them all, each offending entry is
    /// dropped and the rest is read again.
    pub fn read<T: DeserializeOwned>(
        &self,
        mut tree: Tree,
        problems: &mut Vec<Problem>,
    ) -> Option<T> {
        let mut dropped: Vec<String> = Vec::new();
        for _ in 0..MAX_ERRORS_A_FILE {
            let (span, message) = match tree.get_ref().values().find_map(wild_number) {
                Some(span) => {
                    (span, format!("this number is out of range; keep it within ±{LARGEST_NUMBER}"))
                }
                None => match T::deserialize(Deserializer::from(tree.clone())) {
                    Ok(value) => return Some(value),
                    Err(error) => (error.span().unwrap_or(tree.span()), error.message().to_owned()),
                },
            };
            let (mut message, quoted) = (explain(&message), quoted_words(&message));
            if message.ends_with(TABLE) {
                message = with_keys(message, &keys_wanted::<T>(tree.clone(), &span));
            }
            let is_missing = message.starts_with("the key");
            let was_dropped =
                |key: &String| misspelling_of(key, dropped.iter().map(String::as_str)).is_some();
            if !(is_missing && quoted.first().is_some_and(was_dropped)) {
                let mut problem = self.problem(span.clone(), message);
                let line = problem.place.as_ref().map_or("", |place| &place.source);
                if problem.message.contains("numbers, not") && has_decimal_comma(line) {
                    problem.message += DECIMAL_COMMA;
                }
                problems.push(problem);
            }
            dropped.push(drop_entry(tree.get_mut(), &span)?);
        }
        None
    }
}

/// Lays `child` over `parent`: tables merge key by key, and anything else replaces. A key keeps the
/// span of the file that introduced it, and its value takes that of the last file to set it.
pub fn merge<'text>(parent: &mut DeTable<'text>, child: DeTable<'text>) {
    for (key, value) in child {
        let (span, mut value) = (value.span(), value.into_inner());
        if let (Some(DeValue::Table(inherited)), DeValue::Table(table)) =
            (parent.get_mut(&key).map(Spanned::get_mut), &mut value)
        {
            merge(inherited, std::mem::take(table));
            std::mem::swap(inherited, table);
        }
        parent.insert(key, Spanned::new(span, value));
    }
}

fn shift_table(table: DeTable<'_>, by: usize) -> DeTable<'_> {
    let entries = table.into_iter().map(|(key, value)| {
        let span = key.span();
        (Spanned::new(span.start + by..span.end + by, key.into_inner()), shift(value, by))
    });
    entries.collect()
}

fn shift(value: Spanned<DeValue<'_>>, by: usize) -> Spanned<DeValue<'_>> {
    let span = value.span();
    let shifted = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(shift_table(table, by)),
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| shift(item, by)).collect())
        }
        plain => plain,
    };
    Spanned::new(span.start + by..span.end + by, shifted)
}

fn wild_number(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    let number = match value.get_ref() {
        DeValue::Table(table) => return table.values().find_map(wild_number),
        DeValue::Array(items) => return items.iter().find_map(wild_number),
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(integer) => {
            i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64)
        }
        _ => return None,
    };
    (!number.is_some_and(|number: f64| number.abs() <= LARGEST_NUMBER)).then(|| value.span())
}

/// Removes the innermost key, or table in a list, that holds `span`, and returns the key.
fn drop_entry(table: &mut DeTable, span: &Range<usize>) -> Option<String> {
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let inner = table.iter_mut().find_map(|(key, value)| match value.get_mut() {
        DeValue::Table(inner) => drop_entry(inner, span),
        DeValue::Array(items) => {
            let inside = items.iter_mut().find_map(|item| match item.get_mut() {
                DeValue::Table(inner) => drop_entry(inner, span),
                _ => None,
            });
            inside.or_else(|| {
                let guilty = items
                    .iter()
                    .position(|item| item.get_ref().is_table() && holds(item.span()))?;
                let kept = items.iter().enumerate().filter(|(index, _)| *index != guilty);
                *items = kept.map(|(_, item)| item.clone()).collect();
                Some(key.get_ref().to_string())
            })
        }
        _ => None,
    });
    inner.or_else(|| {
        let key =
            table.iter().find(|(key, value)| holds(key.span()) || holds(value.span()))?.0.clone();
        *table = std::mem::take(table).into_iter().filter(|(other, _)| *other != key).collect();
        Some(key.into_inner().into_owned())
    })
}

/// Serde lists a table's keys only when it meets an unknown one, so it is given one at `span`.
fn keys_wanted<T: DeserializeOwned>(mut tree: Tree, span: &Range<usize>) -> Vec<String> {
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

    fn complaints<T: DeserializeOwned>(text: &str) -> Vec<String> {
        let (mut sources, mut problems) = (Sources::default(), Vec::new());
        let tree = sources.parse("a.toml", text, &mut problems).unwrap();
        sources.read::<T>(tree, &mut problems);
        problems.into_iter().map(|problem| problem.message).collect()
    }

    #[test]
    fn a_value_in_place_of_a_table_is_told_the_keys() {
        for (line, ending) in [
            ("stamina = 5", "expected a table in { }; its keys are `max`, `regen`, `delay`"),
            ("zones.head.volumes = ['skull']", "its keys are `from`, `to`, `radius`"),
            ("tracers.claw = { length = 1, damage.slow = 2 }", "are `strength`, `duration`, `fx`"),
            ("hooks = 5", "expected a table"),
        ] {
            let said = complaints::<CharacterData>(&format!("model = 'a.glb'\n{line}"));
            assert!(said[0].ends_with(ending), "{said:?}");
        }
    }

    #[test]
    fn a_signed_number_is_not_asked_for_by_its_name_in_rust() {
        let said = complaints::<SoundsData>("tap = { files = [], priority = 'high' }");
        assert_eq!(said, ["found string \"high\", expected a whole number"]);
    }
}
