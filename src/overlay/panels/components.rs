//! Shows an entity's components as a tree of fields.

use egui::Ui;
use serde_json::Value;

use crate::content::{Content, Id};

/// These fields hold ids, which are shown as names.
const ID_FIELDS: [&str; 10] =
    ["action", "character", "drops", "fx", "item", "kind", "name", "skill", "status", "weapon"];

pub fn show(ui: &mut Ui, components: &[(&'static str, Value)], content: &Content) {
    for (name, value) in components {
        show_field(ui, "", name, value, content);
    }
}

fn show_field(ui: &mut Ui, parent_key: &str, key: &str, value: &Value, content: &Content) {
    let is_nested = |value: &Value| value.is_object() || value.is_array();
    match value {
        Value::Object(fields) => drop(ui.collapsing(key, |ui| {
            fields.iter().for_each(|(field, value)| show_field(ui, key, field, value, content));
        })),
        Value::Array(items) if items.iter().any(is_nested) => drop(ui.collapsing(key, |ui| {
            for (index, item) in items.iter().enumerate() {
                show_field(ui, key, &index.to_string(), item, content);
            }
        })),
        _ => {
            // A cast's `action` is a move's serial number, not an id.
            let is_id = ID_FIELDS.contains(&key) && (parent_key, key) != ("cast", "action");
            let id = is_id.then(|| serde_json::from_value::<Id<()>>(value.clone()).ok()).flatten();
            let text = id.map_or_else(|| format_compact(value), |id| content.name(id).into());
            ui.monospace(format!("{key}: {text}"));
        }
    }
}

/// Formats a value on one line, with no quotation marks and with two decimal places.
pub fn format_compact(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.2}", number.as_f64().unwrap_or_default())
        }
        Value::Array(items) => format!("[{}]", join(items.iter().map(format_compact).collect())),
        Value::Object(fields) => {
            let present = fields.iter().filter(|(_, value)| !value.is_null());
            join(present.map(|(key, value)| format!("{key} {}", format_compact(value))).collect())
        }
        _ => value.to_string(),
    }
}
