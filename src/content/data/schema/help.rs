//! Completes each key's description, which is all that an editor shows of it.

use schemars::Schema;
use schemars::transform::transform_subschemas;
use serde_json::Value;

use super::forms;

pub const DEFAULT: &str = " Default: ";
pub const NEEDED: &str = " Needed.";

/// A key that is needed may come from the file that this one `extends`, so only its help says so.
pub fn complete(schema: &mut Schema) {
    transform_subschemas(&mut complete, schema);
    let required = schema.remove("required").unwrap_or_default();
    let Some(Value::Object(keys)) = schema.get_mut("properties") else { return };
    for (name, key) in keys {
        let Some(comment) = key["description"].as_str().map(one_line) else { continue };
        let is_needed = required.as_array().is_some_and(|all| all.iter().any(|own| own == name));
        let (meaning, ending) = match (comment.find(DEFAULT), key.get("default")) {
            (Some(at), _) => (&comment[..at], comment[at..].into()),
            (None, Some(default)) => (&*comment, format!("{DEFAULT}{}.", written(default))),
            (None, None) => (&*comment, if is_needed { NEEDED } else { "" }.into()),
        };
        key["description"] = format!("{meaning}{}{ending}", choices(key)).into();
    }
}

/// What each word that a key takes means.
fn choices(key: &Value) -> String {
    let explain = |form: &Value| {
        let (word, meaning) = (form["const"].as_str()?, form["description"].as_str()?);
        Some(format!(" `{word}`: {}", one_line(meaning)))
    };
    forms(key.get("items").unwrap_or(key)).into_iter().filter_map(explain).collect()
}

fn written(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("`[{}]`", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
        }
        Value::String(text) => format!("`{text}`"),
        plain => plain.to_string(),
    }
}

fn one_line(comment: &str) -> String {
    comment.split_whitespace().collect::<Vec<_>>().join(" ")
}
