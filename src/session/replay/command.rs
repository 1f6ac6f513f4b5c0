//! The commands of players and the debugger as a replay stores them: by name, with each fighter's
//! serial.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::rulebook::NameKind;
use crate::content::{Character, Content, Id};
use crate::sim::{Command, Seat, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum StoredCommand {
    Choose {
        fighter: u32,
        option: Option<u16>,
    },
    UseItem {
        fighter: u32,
        item: String,
    },
    DropItem {
        fighter: u32,
        item: String,
    },
    Wear {
        fighter: u32,
        item: String,
        worn: bool,
    },
    Spawn {
        character: String,
        position: Vec3,
        ally: bool,
        thinks: bool,
    },
    Remove(u32),
    Restore(u32),
    Add {
        fighter: u32,
        name: String,
        amount: f32,
    },
    Set {
        fighter: u32,
        name: String,
        amount: f32,
    },
    AddStatus {
        fighter: u32,
        status: String,
        stacks: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ticks: Option<u32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<u32>,
    },
    RemoveStatus {
        fighter: u32,
        status: String,
        stacks: u32,
    },
    Join {
        slot: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        character: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        team: Option<u8>,
    },
    Leave {
        slot: u8,
    },
}

/// A [`Seat`], with its character by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredSeat {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    character: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    team: Option<u8>,
}

impl StoredSeat {
    pub fn of(Seat { character, team }: Seat, content: &Content) -> Self {
        Self { character: name_of(character, content), team }
    }

    pub fn resolve(&self, content: &Content) -> Result<Seat, String> {
        Ok(Seat { character: find_character(self.character.as_deref(), content)?, team: self.team })
    }
}

/// The simulation ignores the choice of a character that the game does not have.
fn name_of(character: Option<Id<Character>>, content: &Content) -> Option<String> {
    character.filter(|&id| content.characters.get(id).is_some()).map(|id| content.name(id).into())
}

fn find_character(name: Option<&str>, content: &Content) -> Result<Option<Id<Character>>, String> {
    name.map(|name| content.find("character", &content.characters, name)).transpose()
}

impl StoredCommand {
    /// `None` for the commands of levels and systems, which give them again during playback, and for
    /// an amount that JSON cannot hold, which the simulation ignores.
    pub fn of(command: &Command, content: &Content) -> Option<Self> {
        let name = |id: Id<()>| content.name(id).to_owned();
        Some(match *command {
            Command::Choose { fighter, option } => Self::Choose { fighter, option },
            Command::UseItem { fighter, item } => {
                Self::UseItem { fighter, item: name(item.cast()) }
            }
            Command::DropItem { fighter, item } => {
                Self::DropItem { fighter, item: name(item.cast()) }
            }
            Command::Wear { fighter, item, is_worn } => {
                Self::Wear { fighter, item: name(item.cast()), worn: is_worn }
            }
            Command::Spawn { character, position, side, has_ai, .. } => Self::Spawn {
                character: name(character.cast()),
                position,
                ally: side == Side::Ally,
                thinks: has_ai,
            },
            Command::Remove(serial) => Self::Remove(serial),
            Command::Restore(serial) => Self::Restore(serial),
            Command::Add { fighter, resource, amount } if amount.is_finite() => {
                Self::Add { fighter, name: name(resource.cast()), amount }
            }
            Command::Set { fighter, resource, amount } if amount.is_finite() => {
                Self::Set { fighter, name: name(resource.cast()), amount }
            }
            Command::AddStatus { fighter, status, stacks, duration: ticks, by } => {
                Self::AddStatus { fighter, status: name(status.cast()), stacks, ticks, by }
            }
            Command::RemoveStatus { fighter, name: status, stacks } => {
                Self::RemoveStatus { fighter, status: name(status.cast()), stacks }
            }
            Command::Join { slot, character, team } => {
                Self::Join { slot, character: name_of(character, content), team }
            }
            Command::Leave { slot } => Self::Leave { slot },
            _ => return None,
        })
    }

    /// The same command for another fighter, if it is one that a player's own menus give.
    pub fn for_player(&self, serial: u32) -> Option<Self> {
        let mut command = self.clone();
        let (Self::Choose { fighter, .. }
        | Self::UseItem { fighter, .. }
        | Self::DropItem { fighter, .. }
        | Self::Wear { fighter, .. }) = &mut command
        else {
            return None;
        };
        *fighter = serial;
        Some(command)
    }

    pub fn resolve(&self, content: &Content) -> Result<Command, String> {
        let book = &content.rulebook;
        let find_item = |name| content.find("item", &book.items, name);
        let find_status = |name| content.find("status", &book.statuses, name);
        let find_resource = |name| book.vocabulary.find(NameKind::Resource, name);
        Ok(match *self {
            Self::Choose { fighter, option } => Command::Choose { fighter, option },
            Self::UseItem { fighter, ref item } => {
                Command::UseItem { fighter, item: find_item(item)? }
            }
            Self::DropItem { fighter, ref item } => {
                Command::DropItem { fighter, item: find_item(item)? }
            }
            Self::Wear { fighter, ref item, worn } => {
                Command::Wear { fighter, item: find_item(item)?, is_worn: worn }
            }
            Self::Spawn { ref character, position, ally, thinks } => Command::Spawn {
                character: content.find("character", &content.characters, character)?,
                position,
                yaw: None,
                side: if ally { Side::Ally } else { Side::Enemy },
                has_ai: thinks,
            },
            Self::Remove(serial) => Command::Remove(serial),
            Self::Restore(serial) => Command::Restore(serial),
            Self::Add { fighter, ref name, amount } => {
                Command::Add { fighter, resource: find_resource(name)?, amount }
            }
            Self::Set { fighter, ref name, amount } => {
                Command::Set { fighter, resource: find_resource(name)?, amount }
            }
            Self::AddStatus { fighter, ref status, stacks, ticks: duration, by } => {
                Command::AddStatus { fighter, status: find_status(status)?, stacks, duration, by }
            }
            Self::RemoveStatus { fighter, ref status, stacks } => {
                // The vocabulary lacks the statuses that have no file.
                let name = find_status(status)
                    .map(Id::cast)
                    .or_else(|_| book.vocabulary.find(NameKind::StatusOrTag, status))?;
                Command::RemoveStatus { fighter, name, stacks }
            }
            Self::Join { slot, ref character, team } => Command::Join {
                slot,
                character: find_character(character.as_deref(), content)?,
                team,
            },
            Self::Leave { slot } => Command::Leave { slot },
        })
    }
}
