//! Variables: the text and the points that a game remembers. Numbers are counters.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Keep, NameKind};
use crate::content::context::LoadContext;
use crate::content::data::Name;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Variable")]
pub struct VariableData {
    /// It holds text, such as the name of a move or a level, and starts as this.
    text: Option<String>,
    /// It holds a point, and starts as this.
    point: Option<[f32; 3]>,
    /// How long it is kept. Default: `level`.
    keep: Option<Keep>,
}

#[derive(Debug)]
pub struct Variable {
    pub start: VariableValue,
    pub keep: Keep,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VariableValue {
    Text(String),
    Point(Vec3),
}

impl Variable {
    const MAX_TEXT_BYTES: usize = 2_000;

    /// The error says what it holds instead.
    pub fn check(&self, value: Option<&VariableValue>) -> Result<(), &'static str> {
        use VariableValue::{Point, Text};
        match (&self.start, value) {
            (Text(_), Some(Text(text))) if text.len() <= Self::MAX_TEXT_BYTES => Ok(()),
            (Point(_), Some(Point(point))) if point.is_finite() => Ok(()),
            (Text(_), _) => Err("this variable holds only text, of at most 2,000 bytes"),
            (Point(_), _) => Err("this variable holds only a point, such as `other.position`"),
        }
    }
}

impl LoadContext<'_> {
    pub(super) fn add_variable(&mut self, name: &Name, data: &VariableData) {
        let id = self.declare_field(NameKind::Variable, name);
        let start = match (&data.text, data.point) {
            (Some(text), None) => VariableValue::Text(text.clone()),
            (None, Some(point)) => VariableValue::Point(point.into()),
            _ => {
                let message = "give it either `text` or `point`; for a number, use a counter";
                return self.loader.error(name.span(), message);
            }
        };
        if self.rulebook.variables.get(id).is_some() {
            self.loader.error(name.span(), "another rule file has this variable; remove one");
        }
        let keep = data.keep.unwrap_or(Keep::Level);
        self.rulebook.variables.insert(id, Variable { start, keep });
    }
}
