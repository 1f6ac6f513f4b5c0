//! Lays a file over what it `extends`: removes what it `unset`s, and merges the rest.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::suggestion::unknown_name;

/// Wording a remark may search a whole table, so a file gets only this many of each kind.
const MAX_REMARKS: usize = 50;
const UNSET_FORM: &str = "`unset` takes keys in quotes, such as `unset = [\"moves.kick\"]`";

/// A message, and the span that it is about.
pub type Remark = (Range<usize>, String);

/// Merges `child` into `parent`. Tables merge key by key, and any other value is replaced. A key
/// keeps the span of the file that introduced it, and its value takes that of the last file to set
/// it.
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

/// Fills each empty string of the table at `key` in `child` from `parent`, so that a text which
/// awaits translation does not hide an inherited one.
pub fn inherit_blanks<'text>(parent: &DeTable<'text>, child: &mut DeTable<'text>, key: &str) {
    let tables = (parent.get(key).map(Spanned::get_ref), child.get_mut(key).map(Spanned::get_mut));
    let (Some(DeValue::Table(inherited)), Some(DeValue::Table(own))) = tables else { return };
    for (key, value) in own.iter_mut().filter(|(_, value)| value.get_ref().as_str() == Some("")) {
        if let Some(text) = inherited.get(key) {
            value.clone_from(text);
        }
    }
}

/// Copies the items of the list at `key` in `parent` to the front of that list in `child`, so that
/// [`merge`] keeps both.
pub fn inherit_items<'text>(parent: &DeTable<'text>, child: &mut DeTable<'text>, key: &str) {
    let lists = (parent.get(key).map(Spanned::get_ref), child.get_mut(key).map(Spanned::get_mut));
    if let (Some(DeValue::Array(inherited)), Some(DeValue::Array(own))) = lists {
        *own = inherited.iter().chain(own.iter()).cloned().collect();
    }
}

/// The parts of a dotted key, which is written as it would be in TOML.
pub fn split_key(text: &str) -> Option<Vec<String>> {
    Some(toml_edit::Key::parse(text).ok()?.iter().map(|key| key.get().to_owned()).collect())
}

/// Removes the keys that the value of an `unset` names, and returns the errors in that value.
pub fn unset(inherited: &mut DeTable, keys: &Spanned<DeValue>) -> Vec<Remark> {
    let keys = keys.get_ref().as_array().map_or(std::slice::from_ref(keys), |list| list);
    let (mut paths, mut errors) = (Vec::new(), Vec::new());
    for key in keys {
        match inherited_path(inherited, key.get_ref()) {
            Ok(path) => paths.push(path),
            Err(message) => errors.push((key.span(), message)),
        }
        if errors.len() == MAX_REMARKS {
            break;
        }
    }
    remove_all(inherited, paths.iter().map(Vec::as_slice).collect());
    errors
}

fn inherited_path(inherited: &DeTable, key: &DeValue) -> Result<Vec<String>, String> {
    let text = key.as_str().ok_or(UNSET_FORM)?;
    let path = split_key(text).ok_or_else(|| {
        format!(
            "`{text}` is not a dotted key; name a whole list and not an item, and put a name that \
             has spaces in quotes, as in `'moves.\"high kick\"'`"
        )
    })?;
    let mut table = inherited;
    for (depth, name) in path.iter().enumerate() {
        let Some(value) = table.get(name.as_str()) else {
            let known = table.keys().map(|key| key.get_ref().as_ref());
            let choices = unknown_name("key", name, known.collect::<Vec<&str>>());
            let place = match depth {
                0 => "the extended file".into(),
                _ => format!("the inherited `{}`", path[..depth].join(".")),
            };
            return Err(format!("`{text}` is not inherited, because {place} has {choices}"));
        };
        match value.get_ref() {
            DeValue::Table(inner) => table = inner,
            _ if depth + 1 == path.len() => {}
            _ => {
                let whole = path[..=depth].join(".");
                return Err(format!(
                    "the inherited `{whole}` is not a table, so a part of it cannot be unset; \
                     unset `{whole}`, and write what you want to keep"
                ));
            }
        }
    }
    Ok(path)
}

/// Rebuilds each table once, because removing keys one by one in order takes quadratic time.
fn remove_all(table: &mut DeTable, paths: Vec<&[String]>) {
    let mut by_key: BTreeMap<&str, Vec<&[String]>> = BTreeMap::new();
    for (key, rest) in paths.into_iter().filter_map(<[_]>::split_first) {
        by_key.entry(key).or_default().push(rest);
    }
    for (key, mut value) in std::mem::take(table) {
        match (by_key.remove(&**key.get_ref()), value.get_mut()) {
            (Some(rests), _) if rests.iter().any(|rest| rest.is_empty()) => continue,
            (Some(rests), DeValue::Table(inner)) => remove_all(inner, rests),
            _ => {}
        }
        table.insert(key, value);
    }
}

/// Warns of each table in which a `position` becomes an offset from a `marker` of another file.
/// Its author sees only one of the two, and is likely to take it for the whole location.
pub fn split_locations(inherited: &DeTable, own: &DeTable) -> Vec<Remark> {
    let mut warnings = Vec::new();
    find_split_locations(inherited, own, &[], &mut warnings);
    warnings
}

fn find_split_locations(
    inherited: &DeTable,
    own: &DeTable,
    path: &[&str],
    warnings: &mut Vec<Remark>,
) {
    if warnings.len() == MAX_REMARKS {
        return;
    }
    let markers =
        [inherited, own].map(|table| table.get("marker").filter(|name| name.get_ref().is_str()));
    let positions = [inherited, own]
        .map(|table| table.get("position").filter(|list| list.get_ref().is_array()));
    let split = match (markers, positions) {
        ([Some(_), None], [_, Some(own)]) => {
            Some((own, "this position is added to an inherited marker", "marker"))
        }
        ([None, Some(own)], [Some(_), None]) => {
            Some((own, "an inherited position is added to this marker", "position"))
        }
        _ => None,
    };
    if let Some((own, fault, key)) = split {
        let parts = path.iter().chain([&key]).map(|part| toml_edit::Key::new(*part).to_string());
        let unset = toml_edit::Value::from(parts.collect::<Vec<_>>().join("."));
        let remedy =
            format!("add `unset = [{unset}]`, or repeat the `{key}` here if you mean that");
        warnings.push((own.span(), format!("{fault}; {remedy}")));
    }
    for (key, value) in own {
        let base = inherited.get(key).and_then(|base| base.get_ref().as_table());
        if let Some((base, inner)) = base.zip(value.get_ref().as_table()) {
            find_split_locations(base, inner, &[path, &[key.get_ref()]].concat(), warnings);
        }
    }
}
