//! The schemas as the page `docs/reference.md`.

use serde_json::{Map, Value};

use super::help::{DEFAULT, NEEDED};
use super::{KINDS, forms};

const OPENING: &str = "\
# Data reference

Every key of every data file. [Games](games.md) gives the units and `extends`, and shows how to get this help
[in an editor](games.md#editors). Only the keys marked as needed must be given.

<!-- Made from the doc comments in src/content. To write it afresh: QUILLON_BLESS=1 cargo test --lib schema -->
";

pub fn page() -> String {
    let schemas: Vec<Value> = KINDS.iter().map(|kind| kind.schema()).collect();
    let mut page = format!("{OPENING}\n| File | Keys |\n|---|---|\n");
    let mut tables = Vec::new();
    for (kind, schema) in KINDS.iter().zip(&schemas) {
        page += &format!("| `{}` | {} |\n", kind.files, link(schema));
        gather(schema, &mut tables);
    }
    for table in &tables {
        page += &match KINDS.iter().zip(&schemas).find(|(_, schema)| schema == table) {
            Some((kind, _)) => format!("\n## {}\n\n`{}`\n\n", title(table), kind.files),
            None => format!("\n### {}\n\n", title(table)),
        };
        page += &section(table, &tables);
    }
    page
}

/// Adds each table within `schema`, itself included, that is not there yet.
pub fn gather<'a>(schema: &'a Value, tables: &mut Vec<&'a Value>) {
    for form in forms(schema) {
        if let Some(keys) = form["properties"].as_object() {
            if tables.iter().any(|table| table["properties"] == form["properties"]) {
                continue;
            }
            tables.push(form);
            keys.values().for_each(|key| gather(key, tables));
        }
        let inner = ["items", "additionalProperties"].map(|within| form.get(within));
        inner.into_iter().flatten().for_each(|inner| gather(inner, tables));
    }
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
    let base = tables.iter().find(|other| has_all(other));
    let is_own =
        |name: &str| name != "extends" && base.is_none_or(|base| !keys(base).contains_key(name));
    let mut rows: Vec<_> = keys(table).iter().filter(|(name, _)| is_own(name)).collect();
    rows.sort_by_key(|&(name, key)| (!help(key).ends_with(NEEDED), name));

    let mut text =
        base.map_or(String::new(), |base| format!("Every key of {}, and:\n\n", link(base)));
    text += "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
    for (name, key) in rows {
        let (meaning, default) = match help(key).strip_suffix(NEEDED) {
            Some(meaning) => (meaning, "needed"),
            None => help(key).split_once(DEFAULT).unwrap_or((help(key), "")),
        };
        let default = default.trim_end_matches('.');
        text += &format!("| `{name}` | {} | {default} | {meaning} |\n", takes(key));
    }
    if let Some(rest) = table.get("additionalProperties").filter(|rest| rest.is_object()) {
        text += &format!("| Any other | {} | | One of that name. |\n", takes(rest));
    }
    text
}

fn takes(schema: &Value) -> String {
    let all: Vec<String> = forms(schema).into_iter().flat_map(names_of_form).collect();
    match &all[..] {
        [one @ .., list] if *list == format!("list of {}", either(one)) => {
            format!("{}, or a list", either(one))
        }
        _ => either(&all),
    }
}

fn either(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => names.concat(),
    }
}

fn names_of_form(form: &Value) -> Vec<String> {
    if let Some(words) = words(form) {
        return words.iter().map(|word| format!("`{}`", word.as_str().unwrap())).collect();
    }
    let range = match (form.get("minimum"), form.get("maximum")) {
        (Some(least), Some(most)) => format!(" from {least} to {most}"),
        (Some(least), None) if least.is_f64() => " > 0".into(),
        (Some(least), None) => format!(" ≥ {least}"),
        (None, Some(most)) => format!(" ≤ {most}"),
        (None, None) => String::new(),
    };
    vec![match form["type"].as_str().unwrap() {
        "object" if form.get("properties").is_some() => link(form),
        "object" => format!("table of {}", takes(&form["additionalProperties"])),
        "array" if form.get("maxItems").is_some() => format!("{} numbers", form["maxItems"]),
        "array" => format!("list of {}", takes(&form["items"])),
        "string" if form.get("pattern").is_some() => "colour".into(),
        "string" => "text".into(),
        other => format!("{other}{range}"),
    }]
}

/// The only values that a form allows, if it lists them.
pub fn words(form: &Value) -> Option<&[Value]> {
    form["enum"].as_array().map(Vec::as_slice).or(form.get("const").map(std::slice::from_ref))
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
