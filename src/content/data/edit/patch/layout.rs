//! Finds where things are written in TOML text.

use std::ops::Range;

use toml_edit::{Document, Item};

use crate::content::data::edit::toml_file::{PathSegment, find};

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The offset of the line's ending.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |end| at + end)
}

pub fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1)
}

/// The indent before `at`, if nothing else precedes it on its line.
pub fn indent_before(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..at])
}

pub fn skip_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

/// Whether at most a comment follows `at` on its line.
pub fn ends_line(text: &str, at: usize) -> bool {
    matches!(text[skip_spaces(text, at)..].chars().next(), None | Some('#' | '\r' | '\n'))
}

/// The offset after the comma that follows a value, if one does.
pub fn after_comma(text: &str, value_end: usize) -> Option<usize> {
    let mut at = value_end;
    while at < text.len() && ends_line(text, at) {
        at = next_line(text, at);
    }
    at = skip_spaces(text, at);
    text[at..].starts_with(',').then_some(at + 1)
}

/// Whether it is a table that exists only through keys such as `table.key`.
pub fn is_dotted(item: &Item) -> bool {
    item.as_table_like().is_some_and(|table| table.is_dotted())
}

/// The nearest table or list at or above `path` that is not dotted, and the length of its path.
pub fn host<'a>(document: &'a Document<String>, path: &[PathSegment]) -> Option<(&'a Item, usize)> {
    let at_depth = |depth| Some((find(document, &path[..depth])?, depth));
    (0..=path.len()).rev().filter_map(at_depth).find(|(item, _)| !is_dotted(item))
}

/// Each `key = value` that defines one key of a table. There are several if the key is dotted, and
/// none if it has a header.
pub fn pairs_of_key(text: &str, table: &Item, key: &str) -> Vec<Range<usize>> {
    let Some((key, item)) = table.as_table_like().and_then(|table| table.get_key_value(key)) else {
        return Vec::new();
    };
    if is_dotted(item) {
        return members(text, item);
    }
    let pair =
        key.span().zip(item.as_value().and_then(|value| value.span())).map(|(key, value)| {
            let start = text[..key.start].rfind(['\n', '{', ',']).map_or(0, |before| before + 1);
            skip_spaces(text, start)..value.end
        });
    pair.into_iter().collect()
}

/// A table's pairs or an inline list's items, in the order in which they are written.
pub fn members(text: &str, item: &Item) -> Vec<Range<usize>> {
    if let Some(list) = item.as_array() {
        return list.iter().filter_map(|value| value.span()).collect();
    }
    let keys = item.as_table_like().into_iter().flat_map(|table| table.iter());
    let mut pairs: Vec<_> = keys.flat_map(|(key, _)| pairs_of_key(text, item, key)).collect();
    pairs.sort_by_key(|pair| pair.start);
    pairs
}

/// Each `[header]` at or under `item`, as far as the end of its last pair.
pub fn sections(text: &str, item: &Item) -> Vec<Range<usize>> {
    match item {
        Item::ArrayOfTables(tables) => {
            let tables = (0..tables.len()).filter_map(|index| item.get(index));
            tables.flat_map(|table| sections(text, table)).collect()
        }
        Item::Table(table) => {
            let header = table.span().filter(|_| !table.is_implicit() && !table.is_dotted());
            let own = header.map(|header| {
                header.start..members(text, item).last().map_or(header.end, |pair| pair.end)
            });
            own.into_iter()
                .chain(table.iter().flat_map(|(_, inner)| sections(text, inner)))
                .collect()
        }
        _ => Vec::new(),
    }
}
