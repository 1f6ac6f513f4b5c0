//! Compares the client's state hashes with the host's, and keeps both states when they differ.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::content::files::{write_atomically, write_error};
use crate::session::net::{HASH_INTERVAL, HISTORY_TURNS};
use crate::sim::Sim;

const MAX_WAITING_HASHES: usize = (HISTORY_TURNS / HASH_INTERVAL) as usize;

/// The two states on the tick when a desync was healed.
pub struct Desync {
    /// The first turn whose hashes differed.
    pub turn: u32,
    own: Value,
    host: Value,
}

#[derive(Default)]
pub struct DesyncCheck {
    pub count: u32,
    pub healed: Option<Desync>,
    /// By turn, whichever of the two hashes came first.
    waiting: BTreeMap<u32, u64>,
    differs_at: Option<u32>,
}

impl DesyncCheck {
    pub fn differs_at(&self) -> Option<u32> {
        self.differs_at
    }

    /// Call this after each confirmed turn.
    pub fn follow(&mut self, turn: u32, sim: &Sim) {
        if turn.is_multiple_of(HASH_INTERVAL) {
            self.add_hash(turn, sim.state_hash());
        }
    }

    pub fn add_hash(&mut self, turn: u32, hash: u64) {
        match self.waiting.remove(&turn) {
            Some(other) if other != hash && self.differs_at.is_none() => {
                (self.differs_at, self.count) = (Some(turn), self.count + 1);
            }
            Some(_) => {}
            None => _ = self.waiting.insert(turn, hash),
        }
        if self.waiting.len() > MAX_WAITING_HASHES {
            self.waiting.pop_first();
        }
    }

    /// Call this when a state arrives. `own` is the client's on the same turn, if it got that far.
    pub fn heal(&mut self, own: Option<&Sim>, host: &Sim) {
        self.waiting.clear();
        if let Some(turn) = self.differs_at.take() {
            let own = own.map(Sim::describe).unwrap_or_default();
            self.healed = Some(Desync { turn, own, host: host.describe() });
        }
    }
}

impl Desync {
    pub fn summary(&self) -> String {
        let place = first_difference(&self.own, &self.host).filter(|path| !path.is_empty());
        let place = place.map(|path| format!(" (first in `{path}`)")).unwrap_or_default();
        format!(
            "the fight differed from the host's at tick {}{place}, and was put right",
            self.turn
        )
    }

    /// It replaces the last that was saved, so that a host cannot fill the disk.
    pub fn save(&self, folder: &Path) -> Result<(), String> {
        std::fs::create_dir_all(folder).map_err(|error| write_error(folder, error))?;
        for (name, state) in [("desync-own.json", &self.own), ("desync-host.json", &self.host)] {
            let path = folder.join(name);
            write_atomically(&path, format!("{state:#}\n").as_bytes())
                .map_err(|error| write_error(&path, error))?;
        }
        Ok(())
    }
}

/// As a JSON pointer.
fn first_difference(one: &Value, other: &Value) -> Option<String> {
    let inside = |key: &dyn std::fmt::Display, one, other| {
        first_difference(one, other).map(|rest| format!("/{key}{rest}"))
    };
    let found = match (one, other) {
        _ if one == other => return None,
        (Value::Object(fields), _) => {
            fields.iter().find_map(|(key, it)| inside(key, it, &other[key]))
        }
        (Value::Array(items), _) => {
            items.iter().enumerate().find_map(|(index, it)| inside(&index, it, &other[index]))
        }
        _ => None,
    };
    Some(found.unwrap_or_default())
}
