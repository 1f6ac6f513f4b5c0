//! Plans the splices that replace values, add keys and extend lists.

use std::collections::BTreeMap;

use toml::{Table, Value};
use toml_edit::{Document, Item, Key};

use super::layout::{
    after_comma, ends_line, host, indent_before, is_dotted, line_end, line_start, members, sections,
};
use super::{Splice, is_same, make_value_at, value_at};
use crate::content::data::edit::toml_file::{KeyPath, PathSegment, find};

/// A list on one line continues on the next when it would grow longer than this.
const MAX_LINE_LENGTH: usize = 100;
const INDENT: &str = "  ";

/// `data` is what the document holds.
pub fn set(
    document: &Document<String>,
    data: &Value,
    values: &[(KeyPath, Value)],
) -> Option<Vec<Splice>> {
    let (mut splices, mut additions) = (Vec::new(), BTreeMap::new());
    for (path, value) in values {
        let depth = (0..=path.len()).rfind(|&depth| find(document, &path[..depth]).is_some())?;
        if depth == path.len() {
            replace(find(document, path)?, value_at(data, path)?, value, &mut splices)?;
        } else {
            let added = additions.entry(&path[..depth]).or_insert(Value::Table(Table::new()));
            *make_value_at(added, &path[depth..])? = value.clone();
        }
    }
    for (table, added) in additions {
        add_keys(document, table, added.as_table()?, &mut splices)?;
    }
    Some(splices)
}

/// Replaces as little as possible, so that the other numbers of a list stay as they were written.
fn replace(item: &Item, old: &Value, new: &Value, splices: &mut Vec<Splice>) -> Option<()> {
    match (old, new) {
        _ if is_same(old, new) => {}
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                replace(item.get(index)?, old, new, splices)?;
            }
        }
        _ => {
            let written = item.as_value().filter(|_| !is_dotted(item))?;
            splices.push(Splice::new(written.span()?, new.to_string()));
        }
    }
    Some(())
}

fn add_keys(
    document: &Document<String>,
    path: &[PathSegment],
    added: &Table,
    splices: &mut Vec<Splice>,
) -> Option<()> {
    let (text, table, (host, depth)) =
        (document.raw(), find(document, path)?, host(document, path)?);
    let last = members(text, table).pop();
    let pair = |(key, value): (&String, &Value)| {
        let keys = path[depth..].iter().filter_map(PathSegment::name).chain([key.as_str()]);
        format!("{} = {value}", dotted(keys))
    };
    if host.is_value() {
        let pairs = added.iter().map(pair).collect::<Vec<_>>().join(", ");
        splices.push(match last {
            Some(last) => Splice::at(last.end, format!(", {pairs}")),
            None => Splice::at(host.span()?.start + 1, format!(" {pairs} ")),
        });
        return Some(());
    }
    let is_root = path.is_empty();
    // Such a table is only named in the headers of those inside it.
    let is_implicit = !is_root && !is_dotted(table) && table.as_table()?.is_implicit();
    let (mut lines, mut new_sections, mut headless) = (Vec::new(), String::new(), Table::new());
    for (key, value) in added {
        let name = dotted(path.iter().filter_map(PathSegment::name).chain([key.as_str()]));
        match value {
            Value::Table(inner) if is_root || is_implicit => {
                new_sections += &section(&format!("[{name}]"), inner, "");
            }
            Value::Array(items) if is_root && items.first().is_some_and(Value::is_table) => {
                for item in items {
                    new_sections += &section(&format!("[[{name}]]"), item.as_table()?, "");
                }
            }
            _ if is_implicit => drop(headless.insert(key.clone(), value.clone())),
            _ => lines.push(pair((key, value))),
        }
    }
    if !headless.is_empty() {
        let name = dotted(path.iter().filter_map(PathSegment::name));
        new_sections += &section(&format!("[{name}]"), &headless, "");
    }
    for line in lines {
        splices.push(match last.clone().or(table.span().filter(|_| !is_root)) {
            Some(above) => {
                let indent = indent_before(text, above.start).unwrap_or_default();
                Splice::at(line_end(text, above.end), format!("\n{indent}{line}"))
            }
            None => Splice::at(0, line + "\n"),
        });
    }
    if !new_sections.is_empty() {
        let end = if is_root { text.trim_end().len() } else { end_of_sections(text, table)? };
        // A header ends the table above it, so it follows any new pair, and any inner header.
        let order = usize::MAX - path.len();
        splices.push(Splice { order, ..Splice::at(line_end(text, end), new_sections) });
    }
    Some(())
}

pub fn append(
    document: &Document<String>,
    lists: &BTreeMap<KeyPath, Vec<Value>>,
) -> Option<Vec<Splice>> {
    let (text, mut splices) = (document.raw(), Vec::new());
    for (path, items) in lists {
        let list = find(document, path)?;
        let Some(tables) = list.as_array_of_tables() else {
            extend_inline(text, list, items, &mut splices)?;
            continue;
        };
        let indent = indent_before(text, tables.iter().last()?.span()?.start).unwrap_or_default();
        let header = format!("[[{}]]", dotted(path.iter().filter_map(PathSegment::name)));
        let added = items.iter().map(|item| Some(section(&header, item.as_table()?, indent)));
        let splice = Splice::at(
            line_end(text, end_of_sections(text, list)?),
            added.collect::<Option<String>>()?,
        );
        splices.push(Splice { order: usize::MAX - path.len(), ..splice });
    }
    Some(splices)
}

fn extend_inline(
    text: &str,
    list: &Item,
    items: &[Value],
    splices: &mut Vec<Splice>,
) -> Option<()> {
    let each = |before: &str, after: &str| -> String {
        items.iter().map(|item| format!("{before}{item}{after}")).collect()
    };
    let span = list.as_array()?.span()?;
    let Some(last) = members(text, list).pop() else {
        let (inside, added) = (span.start + 1, each(&format!("\n{INDENT}"), ","));
        splices.push(match ends_line(text, inside) {
            true => Splice::at(line_end(text, inside), added),
            false => Splice::at(inside, added + "\n"),
        });
        return Some(());
    };
    let (indent, comma) = (indent_before(text, last.start), after_comma(text, last.end));
    let (new_line, end) = (format!("\n{}", indent.unwrap_or(INDENT)), comma.unwrap_or(last.end));
    if ends_line(text, end) {
        // The last item keeps its comment.
        splices.extend(comma.is_none().then(|| Splice::at(last.end, ",")));
        splices.push(Splice::at(line_end(text, end), each(&new_line, ",")));
        return Some(());
    }
    let same_line = each(", ", "");
    let length = line_end(text, last.end) - line_start(text, last.end);
    splices.push(match indent.is_none() && length + same_line.len() <= MAX_LINE_LENGTH {
        true => Splice::at(last.end, same_line),
        false => Splice::at(last.end, each(&format!(",{new_line}"), "")),
    });
    Some(())
}

fn end_of_sections(text: &str, item: &Item) -> Option<usize> {
    sections(text, item).iter().map(|section| section.end).max()
}

/// A header and its pairs after a blank line, to insert at the end of a line.
fn section(header: &str, table: &Table, indent: &str) -> String {
    let pairs = table.iter().map(|(key, value)| {
        // As in `when.reach = { ... }`.
        let only =
            value.as_table().filter(|inner| inner.len() == 1).and_then(|inner| inner.iter().next());
        match only.filter(|(_, innermost)| innermost.is_table()) {
            Some((inner, value)) => {
                format!("\n{indent}{}.{} = {value}", Key::new(key), Key::new(inner))
            }
            None => format!("\n{indent}{} = {value}", Key::new(key)),
        }
    });
    format!("\n\n{indent}{header}{}", pairs.collect::<String>())
}

fn dotted<'a>(keys: impl Iterator<Item = &'a str>) -> String {
    keys.map(|key| Key::new(key).to_string()).collect::<Vec<_>>().join(".")
}
