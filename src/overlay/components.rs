//! An entity's components, as a tree of their fields.

use egui::Ui;
use serde_json::Value;

use crate::content::{Content, Id};

/// Fields that hold an id, which is shown as the name that it stands for.
const NAMED: [&str; 8] = ["action", "character", "drops", "fx", "kind", "name", "skill", "weapon"];

pub fn show(ui: &mut Ui, components: &[(&'static str, Value)], content: &Content) {
    for (name, value) in components {
        show_field(ui, ("", name), value, content);
    }
}

fn show_field(ui: &mut Ui, (owner, key): (&str, &str), value: &Value, content: &Content) {
    let is_nested = |value: &Value| value.is_object() || value.is_array();
    match value {
        Value::Object(fields) => drop(ui.collapsing(key, |ui| {
            fields.iter().for_each(|(own, value)| show_field(ui, (key, own), value, content));
        })),
        Value::Array(items) if items.iter().any(is_nested) => drop(ui.collapsing(key, |ui| {
            for (index, item) in items.iter().enumerate() {
                show_field(ui, (key, &index.to_string()), item, content);
            }
        })),
        _ => {
            // A cast's `action` is a count of moves, and no id.
            let is_named = NAMED.contains(&key) && (owner, key) != ("cast", "action");
            let id =
                is_named.then(|| serde_json::from_value::<Id<()>>(value.clone()).ok()).flatten();
            let text = id.map_or_else(|| brief(value), |id| content.name(id).into());
            ui.monospace(format!("{key}: {text}"));
        }
    }
}

/// On one line, with no quotation marks and few decimals.
pub fn brief(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.2}", number.as_f64().unwrap_or_default())
        }
        Value::Array(items) => format!("[{}]", join(items.iter().map(brief).collect())),
        Value::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            join(given.map(|(key, value)| format!("{key} {}", brief(value))).collect())
        }
        _ => value.to_string(),
    }
}
