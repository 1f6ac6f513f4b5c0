//! Checks the demo's files against the schemas, and the manual against the reference.

use std::path::Path;

use serde_json::Value;

use super::reference::{self, allowed_values, collect_tables, keys, title};
use super::{FILE_KINDS, variants};
use crate::content::files::decode_text;
use crate::content::{Color, Files};

/// The path at which `value` first violates `schema`. Only the keywords that our schemas use are
/// checked.
fn first_violation(schema: &Value, value: &Value, path: &str) -> Option<String> {
    let all = variants(schema);
    if all.len() > 1 {
        let violations: Option<Vec<_>> =
            all.iter().map(|variant| first_violation(variant, value, path)).collect();
        return violations?.into_iter().max_by_key(String::len);
    }
    let is_within = |size: f64, [min, max]: [&str; 2]| {
        schema[min].as_f64().is_none_or(|min| min <= size)
            && schema[max].as_f64().is_none_or(|max| size <= max)
    };
    let fits = match (schema["type"].as_str().unwrap_or_default(), value) {
        _ if schema.get("required").is_some() => false,
        _ if allowed_values(schema).is_some_and(|values| !values.contains(value)) => false,
        _ if *schema == true => true,
        ("boolean", Value::Bool(_)) => true,
        ("integer", _) if value.is_f64() => false,
        ("integer" | "number", Value::Number(number)) => {
            is_within(number.as_f64().unwrap(), ["minimum", "maximum"])
        }
        ("string", Value::String(text)) => {
            schema.get("pattern").is_none() || Color::try_from(text.clone()).is_ok()
        }
        ("array", Value::Array(items))
            if is_within(items.len() as f64, ["minItems", "maxItems"]) =>
        {
            return items.iter().find_map(|item| first_violation(&schema["items"], item, path));
        }
        ("object", Value::Object(table)) => {
            return table.iter().find_map(|(name, inner)| {
                let inner_schema =
                    schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
                first_violation(inner_schema, inner, &format!("{path}.{name}"))
            });
        }
        _ => false,
    };
    (!fits).then(|| path.into())
}

fn first_violation_in(path: &str, text: &str) -> Option<String> {
    let covers = |pattern: &str| match pattern.split_once('*') {
        Some((folder, _)) => path.starts_with(folder),
        None => path == pattern,
    };
    let kind = FILE_KINDS.iter().find(|kind| covers(kind.files));
    let kind = kind.unwrap_or_else(|| panic!("no schema covers {path}"));
    first_violation(&kind.schema(), &toml::from_str(text).unwrap(), "")
}

#[test]
fn every_file_of_the_demo_and_the_templates_matches_its_schema() {
    let templates = crate::content::files::Template::all().map(Files::Template);
    for files in templates.chain([Files::Demo]) {
        let mut paths = files.walk("data");
        paths.retain(|path| path.ends_with(".toml"));
        assert!(paths.len() > 5);
        for path in paths {
            let text = decode_text(&files.read(&path).unwrap()).unwrap();
            assert_eq!(first_violation_in(&path, &text), None, "in {path}");
        }
    }
}

#[test]
fn invalid_data_violates_its_schema() {
    for (path, key, value) in [
        ("data/game.toml", "extends", "'other'"),
        ("data/game.toml", "unset", "'title'"),
        ("data/weapons/a.toml", "unset", "[1]"),
        ("data/game.toml", "rules.gravity", "-1"),
        ("data/game.toml", "rules.input_buffer", "0.5"),
        ("data/sounds.toml", "hit.volum", "1"),
        ("data/sounds.toml", "buses.files", "[]"),
        ("data/interface.toml", "colors.text", "'white'"),
        ("data/weapons/a.toml", "offset", "[1, 2]"),
        ("data/weapons/a.toml", "rotation", "[1, 2, 3, 4]"),
        ("data/weapons/a.toml", "moves.cut.when", "'sky'"),
        ("data/weapons/a.toml", "moves.cut.input", "[1]"),
        ("data/weapons/a.toml", "damage.slow.strength", "2"),
        ("data/levels/a.toml", "ambience.hour", "25"),
    ] {
        assert_eq!(first_violation_in(path, &format!("{key} = {value}")), Some(format!(".{key}")));
    }
}

#[test]
fn every_key_has_help_and_every_table_has_a_unique_title() {
    let schemas: Vec<Value> = FILE_KINDS.iter().map(|kind| kind.schema()).collect();
    let mut tables = Vec::new();
    schemas.iter().for_each(|schema| collect_tables(schema, &mut tables));
    for table in &tables {
        let name = title(table);
        let is_unique = tables.iter().filter(|other| title(other) == name).count() == 1;
        let is_rust_name = name.is_empty() || name.ends_with("Data");
        assert!(is_unique && !is_rust_name, "give this its own `#[schemars(title)]`: {table}");
        for (key, schema) in keys(table) {
            assert!(schema["description"].is_string(), "give `{key}` of {name} a doc comment");
        }
    }
}

#[test]
fn the_reference_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md");
    if std::env::var_os("QUILLON_BLESS").is_some() {
        std::fs::write(&path, reference::page()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap().lines().eq(reference::page().lines());
    assert!(
        is_current,
        "docs/reference.md is stale; run `QUILLON_BLESS=1 cargo test --lib schema`"
    );
}

#[test]
fn the_manual_links_only_to_tables_that_the_reference_has() {
    let page = reference::page();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").read_dir().unwrap().flatten() {
        let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
        for link in text.split("(reference.md#").skip(1) {
            let anchor = link.split(')').next().unwrap();
            assert!(page.contains(&format!("(#{anchor})")), "{anchor} in {:?}", entry.file_name());
        }
    }
}
