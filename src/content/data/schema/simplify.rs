//! Removes the parts of a derived schema that apply to Rust or JSON but not to TOML.

use schemars::Schema;
use schemars::transform::transform_subschemas;
use serde_json::{Map, Value, json};

pub fn for_toml(schema: &mut Schema) {
    transform_subschemas(&mut for_toml, schema);
    let Some(schema) = schema.as_object_mut() else { return };
    forbid_null(schema);
    schema.remove("format");
    if schema
        .get("default")
        .is_some_and(|default| [json!(null), json!(""), json!([])].contains(default))
    {
        schema.remove("default");
    }
    for key in ["default", "minimum", "maximum"] {
        schema.get_mut(key).into_iter().for_each(round_to_f32);
    }
}

fn forbid_null(schema: &mut Map<String, Value>) {
    let is_null =
        |variant: &Value| variant.is_null() || variant == "null" || variant["type"] == "null";
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|word| !word.is_null());
    }
    if let Some(Value::Array(mut types)) = schema.get("type").cloned() {
        types.retain(|kind| !is_null(kind));
        schema["type"] = if let [only] = &types[..] { only.clone() } else { types.into() };
    }
    if let Some(Value::Array(mut variants)) = schema.remove("anyOf") {
        variants.retain(|variant| !is_null(variant));
        if let [Value::Object(only)] = &variants[..] {
            for (key, value) in only {
                schema.entry(key).or_insert(value.clone());
            }
        } else {
            schema.insert("anyOf".into(), variants.into());
        }
    }
}

/// Without this, an `f32` default of 0.18 would be shown as 0.18000000715255737.
fn round_to_f32(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(round_to_f32),
        Value::Number(number) if number.is_f64() => {
            let short = number.as_f64().and_then(|wide| (wide as f32).to_string().parse().ok());
            *number = short.unwrap_or(number.clone());
        }
        _ => {}
    }
}
