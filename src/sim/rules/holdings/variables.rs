//! Reads and sets variables. Their owners are named by serial, and nobody owns the shared ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::rulebook::{Variable, VariableValue};
use crate::content::scripting::{NOBODY, Value};
use crate::sim::world::fighter::Identity;
use crate::sim::world::players::Player;
use crate::sim::{Command, Sim};

/// Those that have been set, by owner.
#[derive(Default, Serialize, Deserialize)]
pub struct Variables(BTreeMap<u32, Vec<(Id<Variable>, VariableValue)>>);

impl Variables {
    pub fn remove_owner(&mut self, serial: u32) {
        self.0.remove(&serial);
    }
}

impl Sim {
    /// The variable as a fighter's character has it, and whose value that fighter reads.
    pub(super) fn variable_definition(
        &self,
        serial: u32,
        id: Id<Variable>,
    ) -> Option<(&Variable, u32)> {
        let common = self.content.rulebook.variables.get(id)?;
        if !common.is_per_fighter {
            return Some((common, NOBODY));
        }
        let identity = self
            .state
            .find(serial)
            .and_then(|it| self.state.world.get::<&Identity>(it.entity).ok());
        let of_absent = || {
            let mut absences = self.players().iter().filter_map(|player| player.absence.as_ref());
            absences.find(|it| it.identity.serial == serial).map(|it| it.identity.character)
        };
        let character = identity.map(|identity| identity.character).or_else(of_absent);
        let character = character.and_then(|id| self.content.characters.get(id));
        let declared = character.and_then(|it| it.variables.iter().find(|(other, _)| *other == id));
        Some((declared.map_or(common, |(_, variable)| variable), serial))
    }

    /// A value of the wrong kind, which a reload or an edited save has left, reads as the start.
    pub fn variable(&self, serial: u32, id: Id<Variable>) -> Option<&VariableValue> {
        let (definition, owner) = self.variable_definition(serial, id)?;
        let mut set = self.state.rules.variables.0.get(&owner).into_iter().flatten();
        let value = set.find(|(other, _)| *other == id).map(|(_, value)| value);
        value.filter(|_| definition.check(value).is_ok()).or(Some(&definition.start))
    }

    pub(in crate::sim) fn set_variable(
        &mut self,
        serial: u32,
        id: Id<Variable>,
        value: VariableValue,
    ) -> Option<()> {
        let (definition, owner) = self.variable_definition(serial, id)?;
        if definition.is_per_fighter {
            self.state.find(owner)?;
        }
        let variables = self.state.rules.variables.0.entry(owner).or_default();
        variables.retain(|(other, _)| *other != id);
        variables.push((id, value));
        Some(())
    }

    /// Sets it to an expression's value, or says why that cannot be.
    pub(in crate::sim) fn assign(
        &mut self,
        fighter: u32,
        variable: Id<Variable>,
        value: Value,
    ) -> Result<(), String> {
        let value = match value {
            Value::Text(text) => Some(VariableValue::Text(text)),
            Value::Point(point) => Some(VariableValue::Point(point)),
            Value::Fighter(serial) => Some(VariableValue::Fighter(serial)),
            _ => None,
        };
        if let Some(definition) = self.content.rulebook.variables.get(variable) {
            definition.check(value.as_ref())?;
        }
        if let Some(value) = value {
            self.apply(Command::SetVariable { fighter, variable, value });
        }
        Ok(())
    }

    /// What a save knows a player by, if this is a player's serial. It is the slot, unless the player
    /// joined late: another fighter may then have that serial, so it counts down from nobody.
    pub(super) fn saved_serial_of_player(&self, serial: u32) -> Option<u32> {
        let is_meant = |player: &Player| player.has_fighter() && player.fighter.serial == serial;
        let slot = self.players().iter().position(is_meant)? as u32;
        Some(if slot == serial { slot } else { NOBODY - 1 - slot })
    }

    /// Restored fighters have new serials, which `serials` gives by their old ones. Any other fighter
    /// that a variable held is a player, or else is gone.
    pub(in crate::sim) fn renumber_variables(&mut self, serials: &BTreeMap<u32, u32>) {
        let players = &self.state.players;
        for (_, value) in self.state.rules.variables.0.values_mut().flatten() {
            if let VariableValue::Fighter(serial) = value {
                let slots = [*serial, (NOBODY - 1).wrapping_sub(*serial)];
                let player = slots.into_iter().find_map(|slot| players.get(slot as usize));
                let player = player.filter(|it| it.has_fighter()).map(|it| it.fighter.serial);
                *serial = serials.get(serial).copied().or(player).unwrap_or(NOBODY);
            }
        }
    }

    /// For variables that were restored too late to be renumbered.
    pub(super) fn forget_fighters_held_by(&mut self, owner: u32) {
        if let Some(variables) = self.state.rules.variables.0.get_mut(&owner) {
            variables.retain(|(_, value)| !matches!(value, VariableValue::Fighter(_)));
        }
    }
}
