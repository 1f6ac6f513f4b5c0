//! Takes out of a derived schema what belongs to Rust or to JSON, and not to TOML.

use schemars::Schema;
use schemars::transform::transform_subschemas;
use serde_json::{Map, Value, json};

pub fn for_toml(schema: &mut Schema) {
    transform_subschemas(&mut for_toml, schema);
    let Some(schema) = schema.as_object_mut() else { return };
    forbid_null(schema);
    schema.remove("format");
    if schema.get("default").is_some_and(|own| [json!(null), json!(""), json!([])].contains(own)) {
        schema.remove("default");
    }
    for key in ["default", "minimum", "maximum"] {
        schema.get_mut(key).into_iter().for_each(shorten);
    }
}

fn forbid_null(schema: &mut Map<String, Value>) {
    let is_null = |form: &Value| form.is_null() || form == "null" || form["type"] == "null";
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some(Value::Array(mut types)) = schema.get("type").cloned() {
        types.retain(|own| !is_null(own));
        schema["type"] = if let [only] = &types[..] { only.clone() } else { types.into() };
    }
    if let Some(Value::Array(mut forms)) = schema.remove("anyOf") {
        forms.retain(|form| !is_null(form));
        if let [Value::Object(only)] = &forms[..] {
            for (key, value) in only {
                schema.entry(key).or_insert(value.clone());
            }
        } else {
            schema.insert("anyOf".into(), forms.into());
        }
    }
}

/// Widened to 64 bits, 0.18 would read 0.18000000715255737.
fn shorten(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(shorten),
        Value::Number(number) if number.is_f64() => {
            let short = number.as_f64().and_then(|wide| (wide as f32).to_string().parse().ok());
            *number = short.unwrap_or(number.clone());
        }
        _ => {}
    }
}
