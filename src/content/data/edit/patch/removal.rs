//! Plans the splices that remove keys and items. Comments on their own lines go with them. Those
//! above stay, because they may be headings for what follows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use toml_edit::{Document, Item};

use super::Splice;
use super::layout::{
    after_comma, ends_line, host, indent_before, line_start, members, next_line, pairs_of_key,
    sections, skip_spaces,
};
use crate::content::data::edit::toml_file::{KeyPath, PathSegment, find};

pub fn remove(document: &Document<String>, paths: &[&KeyPath]) -> Option<Vec<Splice>> {
    let (text, mut ranges) = (document.raw(), Vec::new());
    // Where each member to remove starts, by the inline table or list that holds it.
    let mut inline = BTreeMap::<&[PathSegment], BTreeSet<usize>>::new();
    for path in paths {
        let ((last, parent), item) = (path.split_last()?, find(document, path)?);
        let (host, depth) = host(document, parent)?;
        let written = match last {
            PathSegment::Name(name) => pairs_of_key(text, find(document, parent)?, name),
            PathSegment::Index(_) => {
                item.as_value().and_then(|value| value.span()).into_iter().collect()
            }
        };
        if host.is_value() {
            inline
                .entry(&parent[..depth])
                .or_default()
                .extend(written.iter().map(|member| member.start));
        } else {
            ranges.extend(written.into_iter().map(|pair| whole_lines(text, pair)));
            ranges.extend(sections(text, item).into_iter().map(|section| paragraph(text, section)));
        }
    }
    for (path, starts) in inline {
        remove_members(text, find(document, path)?, &starts, &mut ranges);
    }
    Some(ranges.into_iter().map(|range| Splice::new(range, "")).collect())
}

fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    line_start(text, range.start)..next_line(text, range.end)
}

/// A section's lines, and the blank line above them unless it is needed to set off what follows.
fn paragraph(text: &str, section: Range<usize>) -> Range<usize> {
    let lines = whole_lines(text, section);
    let above = line_start(text, lines.start.saturating_sub(1));
    let is_blank = |line: usize| text[line..next_line(text, line)].trim().is_empty();
    if is_blank(above) && is_blank(lines.end) { above..lines.end } else { lines }
}

fn remove_members(
    text: &str,
    container: &Item,
    starts: &BTreeSet<usize>,
    ranges: &mut Vec<Range<usize>>,
) {
    let mut kept_end = None;
    for member in members(text, container) {
        if !starts.contains(&member.start) {
            kept_end = Some(member.end);
            continue;
        }
        let comma = after_comma(text, member.end);
        let end = comma.unwrap_or(member.end);
        ranges.push(match (comma, kept_end) {
            _ if indent_before(text, member.start).is_some() && ends_line(text, end) => {
                whole_lines(text, member.start..end)
            }
            // The last member takes the comma before it, unless a comment would go too.
            (None, Some(kept_end)) if !text[kept_end..member.start].contains('#') => kept_end..end,
            _ => member.start..skip_spaces(text, end),
        });
    }
}
