//! The schemas against the demo's files, and the manual against the schemas.

use std::path::Path;

use serde_json::Value;

use super::reference::{self, gather, keys, title, words};
use super::{KINDS, forms};
use crate::content::files::decode_text;
use crate::content::{Color, Files};

/// Where `value` first breaks `schema`. It knows only the keywords that our schemas use.
fn misfit(schema: &Value, value: &Value, path: &str) -> Option<String> {
    let all = forms(schema);
    if all.len() > 1 {
        let misfits: Option<Vec<_>> = all.iter().map(|form| misfit(form, value, path)).collect();
        return misfits?.into_iter().max_by_key(String::len);
    }
    let is_within = |size: f64, [least, most]: [&str; 2]| {
        schema[least].as_f64().is_none_or(|least| least <= size)
            && schema[most].as_f64().is_none_or(|most| size <= most)
    };
    let fits = match (schema["type"].as_str().unwrap_or_default(), value) {
        _ if schema.get("required").is_some() => false,
        _ if words(schema).is_some_and(|words| !words.contains(value)) => false,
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
            return items.iter().find_map(|item| misfit(&schema["items"], item, path));
        }
        ("object", Value::Object(table)) => {
            return table.iter().find_map(|(name, inner)| {
                let own = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
                misfit(own, inner, &format!("{path}.{name}"))
            });
        }
        _ => false,
    };
    (!fits).then(|| path.into())
}

fn misfit_in(path: &str, text: &str) -> Option<String> {
    let covers = |pattern: &str| match pattern.split_once('*') {
        Some((folder, _)) => path.starts_with(folder),
        None => path == pattern,
    };
    let kind = KINDS.iter().find(|kind| covers(kind.files));
    let kind = kind.unwrap_or_else(|| panic!("no schema covers {path}"));
    misfit(&kind.schema(), &toml::from_str(text).unwrap(), "")
}

#[test]
fn every_file_of_the_demo_and_the_starter_fits() {
    for files in [Files::Demo, Files::Starter] {
        let mut paths = files.walk("data");
        paths.retain(|path| path.ends_with(".toml"));
        assert!(paths.len() > 5);
        for path in paths {
            let text = decode_text(&files.read(&path).unwrap()).unwrap();
            assert_eq!(misfit_in(&path, &text), None, "in {path}");
        }
    }
}

#[test]
fn what_cannot_load_does_not_fit() {
    for (path, key, value) in [
        ("data/game.toml", "extends", "'other'"),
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
        assert_eq!(misfit_in(path, &format!("{key} = {value}")), Some(format!(".{key}")));
    }
}

#[test]
fn every_key_has_help_and_every_table_a_title_of_its_own() {
    let schemas: Vec<Value> = KINDS.iter().map(|kind| kind.schema()).collect();
    let mut tables = Vec::new();
    schemas.iter().for_each(|schema| gather(schema, &mut tables));
    for table in &tables {
        let name = title(table);
        let is_own = tables.iter().filter(|other| title(other) == name).count() == 1;
        let is_rust = name.is_empty() || name.ends_with("Data");
        assert!(is_own && !is_rust, "give this its own `#[schemars(title)]`: {table}");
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
    let is_fresh = std::fs::read_to_string(path).unwrap().lines().eq(reference::page().lines());
    assert!(is_fresh, "docs/reference.md is stale; run `QUILLON_BLESS=1 cargo test --lib schema`");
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
