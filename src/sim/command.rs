//! The debugger's changes to a fight. They ride on the player's intent, so a recording keeps them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Sim;
use super::ai::Brain;
use super::combat::vitals::Vitals;
use super::extension::{enlist, living};
use crate::content::level::{Faction, Spawn};
use crate::content::{Character, Id};
use crate::math::yaw_of;

/// Metres from the origin beyond which nobody is spawned. A replay may have been written by hand.
const FARTHEST: f32 = 10_000.0;

/// A file names a character, where the fight has its id. Fighters go by their serials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command<Name = Id<Character>> {
    Spawn {
        character: Name,
        position: Vec3,
        ally: bool,
        thinks: bool,
    },
    /// Anyone but the player.
    Remove(u32),
    /// Fills the health, stamina and mana of someone who is alive, and ends debuffs and cooldowns.
    Restore(u32),
}

impl<Name> Command<Name> {
    pub fn renamed<New, E>(
        &self,
        rename: impl Fn(&Name) -> Result<New, E>,
    ) -> Result<Command<New>, E> {
        Ok(match *self {
            Self::Spawn { ref character, position, ally, thinks } => {
                Command::Spawn { character: rename(character)?, position, ally, thinks }
            }
            Self::Remove(serial) => Command::Remove(serial),
            Self::Restore(serial) => Command::Restore(serial),
        })
    }
}

impl Sim {
    /// One that cannot be carried out does nothing.
    pub(super) fn obey(&mut self, command: &Command) {
        match *command {
            Command::Spawn { character, position, ally, thinks } => {
                self.recruit(character, position, ally, thinks);
            }
            Command::Remove(serial) => {
                let found = self.state.order.iter().copied().find(|who| who.serial == serial);
                if let Some(who) = found.filter(|&who| who != self.player()) {
                    self.state.despawn(who);
                }
            }
            Command::Restore(serial) => self.restore(serial),
        }
        self.rebuild_grid();
    }

    fn recruit(&mut self, character: Id<Character>, position: Vec3, is_ally: bool, thinks: bool) {
        let player = self
            .fighters()
            .get(self.player())
            .map(|own| (own.body.now.position, own.identity.faction));
        let Some((facing, own_side)) = player.filter(|_| position.length() < FARTHEST) else {
            return;
        };
        let faction = match is_ally {
            true => own_side,
            false => Faction::enemy(&self.content.names, self.state.setup.level.cast()),
        };
        let spawn = Spawn { position, yaw: yaw_of(facing - position), faction };
        let brain = thinks.then(|| Brain::hunting(Some(self.player()).filter(|_| !is_ally)));
        enlist(self, character, spawn, brain);
    }

    fn restore(&mut self, serial: u32) {
        let Some(actor) = living(&mut self.state, &self.content, serial) else { return };
        *actor.vitals = Vitals::full(actor.character);
        *actor.status_effects = Default::default();
        actor.action.cooldowns.clear();
        actor.caster.refresh(&actor.character.mana);
    }
}
