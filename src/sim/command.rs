//! The debugger's changes to a fight. They ride on the player's intent, so a recording keeps them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::brain::Brain;
use super::vitals::Vitals;
use super::{Limit, Sim, Who};
use crate::anim::yaw_of;
use crate::content::level::{Faction, Spawn};
use crate::content::{Character, Id};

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
        let find = |serial| self.state.order.iter().copied().find(|who| who.serial == serial);
        match *command {
            Command::Spawn { character, position, ally, thinks } => {
                self.recruit(character, position, ally, thinks);
            }
            Command::Remove(serial) => {
                if let Some(who) = find(serial).filter(|&who| who != self.player()) {
                    self.state.despawn(who);
                }
            }
            Command::Restore(serial) => find(serial).into_iter().for_each(|who| self.restore(who)),
        }
        self.index();
    }

    fn recruit(&mut self, character: Id<Character>, position: Vec3, is_ally: bool, thinks: bool) {
        if self.state.order.len() >= self.content.rules.most_fighters as usize {
            return self.report.reach(Limit::Fighters);
        }
        let player = self
            .roster()
            .get(self.player())
            .map(|own| (own.body.now.position, own.fighter.faction));
        let Some((facing, own_side)) = player.filter(|_| position.length() < FARTHEST) else {
            return;
        };
        let faction = match is_ally {
            true => own_side,
            false => Faction::enemy(&self.content.names, self.state.setup.level.cast()),
        };
        let spawn = Spawn { position, yaw: yaw_of(facing - position), faction };
        let brain = thinks.then(|| Brain::hunting(Some(self.player()).filter(|_| !is_ally)));
        self.state.spawn(&self.content, character, spawn, brain).ok();
    }

    fn restore(&mut self, who: Who) {
        let actor = self.state.actor(&self.content, who);
        let Some(actor) = actor.filter(|actor| actor.vitals.is_alive()) else { return };
        *actor.vitals = Vitals::full(actor.character);
        *actor.afflictions = Default::default();
        actor.action.cooldowns.clear();
        actor.caster.refresh(&actor.character.mana);
    }
}
