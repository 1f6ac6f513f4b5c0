//! Sets one number in TOML text. The text is spliced at the parser's spans, because serialising it
//! again would change line endings and regroup dotted keys.

use std::ops::Range;

use toml_edit::{Document, Item};

use super::toml_file::{PathSegment, find, number, parse};

/// Returns `text` with `value` at `keys`. A missing key is added to its table.
pub fn set(text: &str, keys: &[PathSegment], value: f64) -> Option<String> {
    let document = parse(text).ok()?;
    // Adding zero turns -0 into 0.
    let value = (value * 1e4).round() / 1e4 + 0.0;
    let (span, replacement) = match (find(&document, keys), keys.split_last()?) {
        (Some(item), _) => (number(item).and(item.span())?, value.to_string()),
        (None, (PathSegment::Name(name), table)) => insertion(&document, table, name, value)?,
        (None, _) => return None,
    };
    let edited = format!("{}{replacement}{}", text.get(..span.start)?, text.get(span.end..)?);
    // Check that the result parses to the intended value, so that an unusual layout is never
    // corrupted.
    let reads_back = find(&parse(&edited).ok()?, keys).and_then(number) == Some(value);
    reads_back.then_some(edited)
}

/// The byte range and replacement text that add a key to the table at `keys`.
fn insertion(
    document: &Document<String>,
    keys: &[PathSegment],
    name: &str,
    value: f64,
) -> Option<(Range<usize>, String)> {
    let (text, item, pair) = (document.raw(), find(document, keys)?, format!("{name} = {value}"));
    let at = |offset: usize, replacement: String| Some((offset..offset, replacement));
    // As in `strike = true`.
    if item.as_bool() == Some(true) {
        return Some((item.span()?, format!("{{ {pair} }}")));
    }
    let table = item.as_table_like()?;
    let mut siblings = table.iter().filter_map(|(key, item)| {
        let is_dotted = item.as_table_like().is_some_and(|inner| inner.is_dotted());
        let value = item.as_value().filter(|_| !is_dotted)?;
        Some((key, table.key(key)?.span()?.start..value.span()?.end))
    });
    // By convention, `from` and `to` come first in a table, and `timeline` comes last.
    let (sibling, goes_before) = match name {
        "from" => (siblings.next(), true),
        "to" => match siblings.next() {
            Some(first) if first.0 == "from" => (Some(first), false),
            first => (first, true),
        },
        _ => {
            let last = siblings.last();
            let is_timeline = last.as_ref().is_some_and(|(key, _)| *key == "timeline");
            (last, is_timeline)
        }
    };
    let is_inline =
        (1..=keys.len()).any(|depth| find(document, &keys[..depth]).is_some_and(Item::is_value));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let line_end =
        |from: usize| text[from..].find(['\r', '\n']).map_or(text.len(), |end| from + end);
    let Some((_, sibling)) = sibling else {
        let opening = item.span()?;
        return match is_inline {
            true => at(opening.start + 1, format!(" {pair} ")),
            false => at(line_end(opening.end), format!("{newline}{pair}")),
        };
    };
    // The sibling's indent, and the dotted keys that lead to its table.
    let start = text[..sibling.start].rfind(['\n', '{', ',']).map_or(0, |before| before + 1);
    let prefix = &text[start..sibling.start];
    let dotted = prefix.trim_start();
    match (is_inline, goes_before) {
        (true, true) => at(sibling.start, format!("{pair}, {dotted}")),
        (true, false) => at(sibling.end, format!(", {dotted}{pair}")),
        (false, true) => at(above_comments(text, start), format!("{prefix}{pair}{newline}")),
        (false, false) => at(line_end(sibling.end), format!("{newline}{prefix}{pair}")),
    }
}

/// The start of the comment lines directly above a line, which belong to that line.
fn above_comments(text: &str, line_start: usize) -> usize {
    let above = text[..line_start].split_inclusive('\n').rev();
    line_start
        - above.take_while(|line| line.trim_start().starts_with('#')).map(str::len).sum::<usize>()
}
