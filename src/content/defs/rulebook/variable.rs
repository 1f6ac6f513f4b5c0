//! Variables: the text, points and fighters that a game remembers. Numbers are counters.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counter::Owner;
use super::{Keep, NameKind};
use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::NamedTable;
use crate::content::scripting::NOBODY;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Variable")]
pub struct VariableData {
    /// It holds text, such as the name of a move or a level, and starts as this.
    text: Option<String>,
    /// It holds a point, and starts as this.
    point: Option<[f32; 3]>,
    /// Whether it holds a fighter, such as a marked target. It starts as nobody.
    #[serde(default)]
    fighter: bool,
    /// How long it is kept. Default: `level`.
    keep: Option<Keep>,
    /// Only in a rule file: whose it is. Default: `game`.
    owner: Option<Owner>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub start: VariableValue,
    pub keep: Keep,
    /// Each fighter has its own.
    pub is_per_fighter: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VariableValue {
    Text(String),
    Point(Vec3),
    /// A serial, or [`NOBODY`].
    Fighter(u32),
}

impl Variable {
    const MAX_TEXT_BYTES: usize = 2_000;

    /// The error says what it holds instead.
    pub fn check(&self, value: Option<&VariableValue>) -> Result<(), &'static str> {
        use VariableValue::{Fighter, Point, Text};
        match (&self.start, value) {
            (Text(_), Some(Text(text))) if text.len() <= Self::MAX_TEXT_BYTES => Ok(()),
            (Point(_), Some(Point(point))) if point.is_finite() => Ok(()),
            (Fighter(_), Some(Fighter(_))) => Ok(()),
            (Text(_), _) => Err("this variable holds only text, of at most 2,000 bytes"),
            (Point(_), _) => Err("this variable holds only a point, such as `other.position`"),
            (Fighter(_), _) => Err("this variable holds only one fighter, such as `other`"),
        }
    }
}

impl LoadContext<'_> {
    fn variable(&mut self, name: &Name, data: &VariableData) -> Option<(Id<Variable>, Variable)> {
        let id = self.declare_field(NameKind::Variable, name);
        let start = match (&data.text, data.point, data.fighter) {
            (Some(text), None, false) => VariableValue::Text(text.clone()),
            (None, Some(point), false) => VariableValue::Point(point.into()),
            (None, None, true) => VariableValue::Fighter(NOBODY),
            _ => {
                let message = "give it one of `text`, `point` and `fighter = true`; for a number, use a counter";
                self.loader.error(name.span(), message);
                return None;
            }
        };
        let (keep, is_per_fighter) =
            (data.keep.unwrap_or(Keep::Level), data.owner == Some(Owner::Fighter));
        Some((id, Variable { start, keep, is_per_fighter }))
    }

    pub(super) fn add_variable(&mut self, name: &Name, data: &VariableData) {
        let Some((id, variable)) = self.variable(name, data) else { return };
        if self.rulebook.variables.get(id).is_some() {
            self.loader.error(name.span(), "another rule file has this variable; remove one");
        }
        self.rulebook.variables.insert(id, variable);
    }

    /// A character's variables. Any other fighter can hold them too, and starts with them empty.
    pub fn character_variables(
        &mut self,
        table: &NamedTable<VariableData>,
    ) -> Vec<(Id<Variable>, Variable)> {
        let mut variables = Vec::new();
        for (name, data) in &table.0 {
            let Some((id, Variable { start, .. })) = self.variable(name, data) else { continue };
            let common = self.rulebook.variables.get(id).cloned().unwrap_or_else(|| {
                let start = match start {
                    VariableValue::Text(_) => VariableValue::Text(String::new()),
                    VariableValue::Point(_) => VariableValue::Point(Vec3::ZERO),
                    VariableValue::Fighter(_) => VariableValue::Fighter(NOBODY),
                };
                Variable { start, keep: Keep::Level, is_per_fighter: true }
            });
            let mistake = match common.check(Some(&start)) {
                _ if data.owner.is_some() => Some("`owner` is for the variables of a rule file; remove it".into()),
                _ if !common.is_per_fighter => Some("everybody shares this variable; give it `owner = \"fighter\"` in its rule file".into()),
                Err(holds) => Some(format!("{holds}; change this, or rename it")),
                Ok(()) => None,
            };
            if let Some(message) = mistake {
                self.loader.error(name.span(), message);
            }
            variables
                .push((id, Variable { start, keep: data.keep.unwrap_or(common.keep), ..common }));
            self.rulebook.variables.insert(id, common);
        }
        variables
    }
}
