//! Sets, appends and removes values of any type in TOML text, by splicing at the parser's spans.
//! New text follows the layout of its neighbours.

mod insertion;
mod layout;
mod removal;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use toml::{Table, Value};
use toml_edit::Document;

use super::toml_file::{KeyPath, PathSegment, parse};

/// Changes to one file. Every path refers to the file as it is before any of them. However many
/// there are, the text is parsed a fixed number of times.
#[derive(Default)]
pub struct Patch {
    /// Missing tables on the way to a value are added.
    pub set: Vec<(KeyPath, Value)>,
    /// The tables to add to the end of each list, which need not exist yet.
    pub append: BTreeMap<KeyPath, Vec<Value>>,
    pub remove: BTreeSet<KeyPath>,
}

struct Splice {
    range: Range<usize>,
    text: String,
    /// Orders insertions at one offset, lowest first.
    order: usize,
}

impl Splice {
    fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), order: 0 }
    }

    fn at(offset: usize, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }
}

impl Patch {
    /// Returns `None` unless the new text reads back as the intended data, so that an unusual
    /// layout is never corrupted.
    pub fn apply(&self, text: &str) -> Option<String> {
        let mut intended = Value::Table(text.parse().ok()?);
        let (mut set, mut append) = (self.set.clone(), self.append.clone());
        append.retain(|list, items| {
            let exists = value_at(&intended, list).is_some();
            set.extend((!exists).then(|| (list.clone(), Value::Array(items.clone()))));
            exists
        });
        let is_outermost =
            |path: &&KeyPath| !(1..path.len()).any(|depth| self.remove.contains(&path[..depth]));
        let remove: Vec<&KeyPath> = self.remove.iter().filter(is_outermost).collect();

        let text = splice(text, |document| insertion::set(document, &intended, &set))?;
        let text = splice(&text, |document| insertion::append(document, &append))?;
        let text = splice(&text, |document| removal::remove(document, &remove))?;

        for (path, value) in set {
            *make_value_at(&mut intended, &path)? = value;
        }
        for (list, items) in append {
            make_value_at(&mut intended, &list)?.as_array_mut()?.extend(items);
        }
        // Later items go first, so that the indices of the others still hold.
        for (last, parent) in remove.iter().rev().filter_map(|path| path.split_last()) {
            match (make_value_at(&mut intended, parent)?, last) {
                (Value::Table(table), PathSegment::Name(name)) => drop(table.remove(name)),
                (Value::Array(items), &PathSegment::Index(index)) => drop(items.remove(index)),
                _ => return None,
            }
        }
        is_same(&Value::Table(text.parse().ok()?), &intended).then_some(text)
    }
}

/// Applies the splices that `plan` makes for the text. Ranges that overlap are merged.
fn splice(
    text: &str,
    plan: impl FnOnce(&Document<String>) -> Option<Vec<Splice>>,
) -> Option<String> {
    let mut splices = plan(&parse(text).ok()?)?;
    splices.sort_by_key(|splice| (splice.range.start, splice.order));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut edited, mut copied) = (String::new(), 0);
    for splice in splices {
        edited += text.get(copied..splice.range.start.max(copied))?;
        edited += &splice.text.replace('\n', newline);
        copied = splice.range.end.max(copied);
    }
    Some(edited + text.get(copied..)?)
}

pub fn value_at<'a>(root: &'a Value, path: &[PathSegment]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, key| match key {
        PathSegment::Name(name) => value.get(name),
        PathSegment::Index(index) => value.get(index),
    })
}

/// The value at `path`. Each missing key on the way becomes an empty table.
pub fn make_value_at<'a>(root: &'a mut Value, path: &[PathSegment]) -> Option<&'a mut Value> {
    path.iter().try_fold(root, |value, key| match key {
        PathSegment::Name(name) => {
            Some(value.as_table_mut()?.entry(name).or_insert(Table::new().into()))
        }
        PathSegment::Index(index) => value.get_mut(index),
    })
}

/// Tables merge key by key, and any other value of `child` replaces that of `base`.
pub fn merge(base: &mut Value, child: &Value) {
    let (Value::Table(base), Value::Table(child)) = (&mut *base, child) else {
        return base.clone_from(child);
    };
    for (key, value) in child {
        merge(base.entry(key).or_insert(Value::Boolean(false)), value);
    }
}

/// Whether two values mean the same. 2 equals 2.0, and an empty table or list equals a missing one,
/// because removing the last `[[item]]` or dotted key leaves nothing behind.
pub fn is_same(a: &Value, b: &Value) -> bool {
    fn is_empty(value: &Value) -> bool {
        match value {
            Value::Table(table) => table.values().all(is_empty),
            Value::Array(items) => items.is_empty(),
            _ => false,
        }
    }
    match (a, b) {
        (Value::Table(a), Value::Table(b)) => {
            a.iter().all(|(key, a)| b.get(key).map_or_else(|| is_empty(a), |b| is_same(a, b)))
                && b.iter().all(|(key, b)| a.contains_key(key) || is_empty(b))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Integer(a), Value::Float(b)) | (Value::Float(b), Value::Integer(a)) => {
            *a as f64 == *b
        }
        (Value::Float(a), Value::Float(b)) => a == b || a.is_nan() && b.is_nan(),
        _ => a == b,
    }
}
