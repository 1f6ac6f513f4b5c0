//! Adds choices and defaults to each key's description, because editors show nothing else.

use schemars::Schema;
use schemars::transform::transform_subschemas;
use serde_json::Value;

use super::variants;

pub const DEFAULT_PREFIX: &str = " Default: ";
pub const REQUIRED_SUFFIX: &str = " Required.";

/// Removes `required` and says so in the description instead, because a required key may be
/// inherited through `extends`.
pub fn complete(schema: &mut Schema) {
    transform_subschemas(&mut complete, schema);
    let required = schema.remove("required").unwrap_or_default();
    let Some(Value::Object(keys)) = schema.get_mut("properties") else { return };
    for (name, key) in keys {
        let Some(comment) = key["description"].as_str().map(one_line) else { continue };
        let is_required =
            required.as_array().is_some_and(|all| all.iter().any(|item| item == name));
        let (meaning, suffix) = match (comment.find(DEFAULT_PREFIX), key.get("default")) {
            (Some(at), _) => (&comment[..at], comment[at..].into()),
            (None, Some(default)) => {
                (&*comment, format!("{DEFAULT_PREFIX}{}.", format_default(default)))
            }
            (None, None) => (&*comment, if is_required { REQUIRED_SUFFIX } else { "" }.into()),
        };
        key["description"] = format!("{meaning}{}{suffix}", choices(key)).into();
    }
}

/// Describes each value of an enum key.
fn choices(key: &Value) -> String {
    let explain = |variant: &Value| {
        let (word, meaning) = (variant["const"].as_str()?, variant["description"].as_str()?);
        Some(format!(" `{word}`: {}", one_line(meaning)))
    };
    variants(key.get("items").unwrap_or(key)).into_iter().filter_map(explain).collect()
}

fn format_default(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("`[{}]`", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
        }
        Value::String(text) => format!("`{text}`"),
        scalar => scalar.to_string(),
    }
}

fn one_line(comment: &str) -> String {
    comment.split_whitespace().collect::<Vec<_>>().join(" ")
}
