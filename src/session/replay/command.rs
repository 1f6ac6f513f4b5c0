//! The debugger's commands as a replay stores them, with characters by name.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::sim::{Command, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum StoredCommand {
    Spawn { character: String, position: Vec3, ally: bool, thinks: bool },
    Remove(u32),
    Restore(u32),
}

impl StoredCommand {
    /// `None` for the commands of levels and systems, which give them again during playback.
    pub fn of(command: &Command, content: &Content) -> Option<Self> {
        match *command {
            Command::Spawn { character, position, side, has_ai, .. } => Some(Self::Spawn {
                character: content.name(character).into(),
                position,
                ally: side == Side::Ally,
                thinks: has_ai,
            }),
            Command::Remove(serial) => Some(Self::Remove(serial)),
            Command::Restore(serial) => Some(Self::Restore(serial)),
            _ => None,
        }
    }

    pub fn resolve(&self, content: &Content) -> Result<Command, String> {
        Ok(match *self {
            Self::Spawn { ref character, position, ally, thinks } => Command::Spawn {
                character: content.find("character", &content.characters, character)?,
                position,
                yaw: None,
                side: if ally { Side::Ally } else { Side::Enemy },
                has_ai: thinks,
            },
            Self::Remove(serial) => Command::Remove(serial),
            Self::Restore(serial) => Command::Restore(serial),
        })
    }
}
