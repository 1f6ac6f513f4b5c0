//! Reads and sets the game's variables.

use crate::content::Id;
use crate::content::rulebook::{Variable, VariableValue};
use crate::content::scripting::Value;
use crate::sim::{Command, Sim};

impl Sim {
    /// A value that a reload has left of the wrong kind reads as the start.
    pub fn variable(&self, id: Id<Variable>) -> Option<&VariableValue> {
        let definition = self.content.rulebook.variables.get(id)?;
        let mut set = self.state.rules.variables.iter();
        let value = set.find(|(other, _)| *other == id).map(|(_, value)| value);
        value.filter(|_| definition.check(value).is_ok()).or(Some(&definition.start))
    }

    pub(in crate::sim) fn set_variable(
        &mut self,
        id: Id<Variable>,
        value: VariableValue,
    ) -> Option<()> {
        self.content.rulebook.variables.get(id)?.check(Some(&value)).ok()?;
        let variables = &mut self.state.rules.variables;
        variables.retain(|(other, _)| *other != id);
        variables.push((id, value));
        Some(())
    }

    /// Sets it to an expression's value, or says why that cannot be.
    pub(in crate::sim) fn assign(
        &mut self,
        variable: Id<Variable>,
        value: Value,
    ) -> Result<(), String> {
        let value = match value {
            Value::Text(text) => Some(VariableValue::Text(text)),
            Value::Point(point) => Some(VariableValue::Point(point)),
            _ => None,
        };
        if let Some(definition) = self.content.rulebook.variables.get(variable) {
            definition.check(value.as_ref())?;
        }
        if let Some(value) = value {
            self.apply(Command::SetVariable { variable, value });
        }
        Ok(())
    }
}
