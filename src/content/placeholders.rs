//! Finds the names between braces in a text. They are replaced when it is drawn.

use std::ops::Range;

pub const UNCLOSED: &str = "a `{` is never closed; add `}`";

/// Each name, with the bytes that it and its braces take.
pub fn find(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let length = rest.find(['{', '}']).filter(|&end| rest[end..].starts_with('}'))?;
        Some((rest[..length].trim(), start..start + length + 2))
    })
}

pub fn has_unclosed(text: &str) -> bool {
    text.matches('{').count() > find(text).count()
}

/// Replaces each placeholder for whose name `value` gives a text.
pub fn replace(text: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let (mut replaced, mut end) = (String::new(), 0);
    for (name, range) in find(text) {
        if let Some(value) = value(name) {
            replaced.extend([&text[end..range.start], value.as_str()]);
            end = range.end;
        }
    }
    replaced + &text[end..]
}
