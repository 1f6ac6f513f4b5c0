//! Generates `docs/reference.md` from the schemas.

use serde_json::{Map, Value};

use super::help::{DEFAULT_PREFIX, REQUIRED_SUFFIX};
use super::{FILE_KINDS, FileKind, variants};
use crate::content::rulebook::ActionsData;

const INTRODUCTION: &str = "\
# Data reference

Every key of every data file. [Games](games.md) gives the units, and shows how to get this help
[in an editor](games.md#editors). Only the keys marked as required must be given. Each file with a `*` below also takes
[`extends` and `unset`](games.md#inheritance): the file to inherit from, and the inherited keys to leave out.

<!-- Generated from the doc comments in src/content. To regenerate it: QUILLON_BLESS=1 cargo test --lib schema -->
";

pub fn page() -> String {
    let schemas: Vec<Value> = FILE_KINDS.iter().map(|kind| kind.schema()).collect();
    let mut page = format!("{INTRODUCTION}\n| File | Keys |\n|---|---|\n");
    let mut tables = Vec::new();
    for (kind, schema) in FILE_KINDS.iter().zip(&schemas) {
        page += &format!("| `{}` | {} |\n", kind.files, link(schema));
        collect_tables(schema, &mut tables);
    }
    let actions = FileKind::of::<ActionsData>("", "").schema();
    collect_tables(&actions, &mut tables);
    for table in &tables {
        page += &match FILE_KINDS.iter().zip(&schemas).find(|(_, schema)| schema == table) {
            Some((kind, _)) => format!("\n## {}\n\n`{}`\n\n", title(table), kind.files),
            None => format!("\n### {}\n\n", title(table)),
        };
        page += &section(table, &tables);
    }
    page
}

/// Adds `schema` and each table nested in it to `tables`, skipping duplicates.
pub fn collect_tables<'a>(schema: &'a Value, tables: &mut Vec<&'a Value>) {
    for variant in variants(schema) {
        if let Some(keys) = variant["properties"].as_object() {
            if tables.iter().any(|table| has_same_keys(table, variant)) {
                continue;
            }
            tables.push(variant);
            keys.values().for_each(|key| collect_tables(key, tables));
        }
        let inner = ["items", "additionalProperties"].map(|within| variant.get(within));
        inner.into_iter().flatten().for_each(|inner| collect_tables(inner, tables));
    }
}

/// A file's table has `extends` and `unset`, which it lacks where another file holds it inline.
fn has_same_keys(one: &Value, other: &Value) -> bool {
    let own = |table| {
        keys(table).iter().filter(|(name, _)| !["extends", "unset"].contains(&name.as_str()))
    };
    own(one).eq(own(other))
}

pub fn keys(table: &Value) -> &Map<String, Value> {
    table["properties"].as_object().unwrap()
}

fn section(table: &Value, tables: &[&Value]) -> String {
    let has_all = |other: &Value| {
        let count = keys(other).len();
        (5..keys(table).len()).contains(&count)
            && keys(other).iter().all(|(name, key)| table["properties"][name] == *key)
    };
    let is_action = |name: &str| {
        title(table) != "Actions" && table["properties"][name].get(ActionsData::MARKER).is_some()
    };
    let has_actions = keys(table).keys().any(|name| is_action(name));
    let base = tables.iter().find(|other| !has_actions && has_all(other));
    let is_listed_here = |name: &str| {
        !["extends", "unset"].contains(&name)
            && !is_action(name)
            && base.is_none_or(|base| !keys(base).contains_key(name))
    };
    let mut rows: Vec<_> = keys(table).iter().filter(|(name, _)| is_listed_here(name)).collect();
    rows.sort_by_key(|&(name, key)| (!help(key).ends_with(REQUIRED_SUFFIX), name));

    let mut text =
        base.map_or(String::new(), |base| format!("Every key of {}, and:\n\n", link(base)));
    if has_actions {
        text += "Any key of [Actions](#actions), and:\n\n";
    }
    text += "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
    for (name, key) in rows {
        let (meaning, default) = match help(key).strip_suffix(REQUIRED_SUFFIX) {
            Some(meaning) => (meaning, "required"),
            None => help(key).split_once(DEFAULT_PREFIX).unwrap_or((help(key), "")),
        };
        let default = default.trim_end_matches('.');
        text += &format!("| `{name}` | {} | {default} | {meaning} |\n", describe_type(key));
    }
    if let Some(rest) = table.get("additionalProperties").filter(|rest| rest.is_object()) {
        text += &format!("| Any other | {} | | One of that name. |\n", describe_type(rest));
    }
    text
}

fn describe_type(schema: &Value) -> String {
    let all: Vec<String> = variants(schema).into_iter().flat_map(describe_variant).collect();
    match &all[..] {
        [one @ .., list] if *list == format!("list of {}", join_with_or(one)) => {
            format!("{}, or a list", join_with_or(one))
        }
        _ => join_with_or(&all),
    }
}

fn join_with_or(names: &[String]) -> String {
    match names {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

fn describe_variant(variant: &Value) -> Vec<String> {
    if let Some(values) = allowed_values(variant) {
        return values.iter().map(|word| format!("`{}`", word.as_str().unwrap())).collect();
    }
    let range = match (variant.get("minimum"), variant.get("maximum")) {
        (Some(min), Some(max)) => format!(" from {min} to {max}"),
        (Some(min), None) if min.is_f64() => " > 0".into(),
        (Some(min), None) => format!(" ≥ {min}"),
        (None, Some(max)) => format!(" ≤ {max}"),
        (None, None) => String::new(),
    };
    vec![match variant["type"].as_str().unwrap() {
        "object" if variant.get("title").is_some() => link(variant),
        "object" => format!("table of {}", describe_type(&variant["additionalProperties"])),
        "array" if variant.get("maxItems").is_some() => format!("{} numbers", variant["maxItems"]),
        "array" => format!("list of {}", describe_type(&variant["items"])),
        "string" if variant.get("pattern").is_some() => "colour".into(),
        "string" => "text".into(),
        other => format!("{other}{range}"),
    }]
}

/// The values of an `enum` or `const` schema.
pub fn allowed_values(variant: &Value) -> Option<&[Value]> {
    variant["enum"].as_array().map(Vec::as_slice).or(variant.get("const").map(std::slice::from_ref))
}

fn help(key: &Value) -> &str {
    key["description"].as_str().unwrap_or_default()
}

pub fn title(table: &Value) -> &str {
    table["title"].as_str().unwrap_or_default()
}

fn link(table: &Value) -> String {
    format!("[{}](#{})", title(table), title(table).to_lowercase().replace(' ', "-"))
}
