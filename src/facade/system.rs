//! Custom game rules, written in Rust.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Commands, World};
use crate::sim::{Command, Extension, Sim};

/// A rule of your own, which runs at the end of every tick.
///
/// The value is the system's entire state. Snapshots and rewinding clone it, and the state hash
/// serialises it. To keep replays deterministic, it must not depend on anything else, such as a
/// clock, shared mutable state or a hash map's order. To have it in checkpoints and saves too, add it
/// with [`Game::add_saved_system`](super::Game::add_saved_system).
pub trait System: Clone + Serialize + Send + Sync + 'static {
    /// Runs the rule. `world` has all the events of the tick.
    fn run(&mut self, world: World<'_>, commands: &mut Commands<'_>);
}

/// Adapts a public [`System`] to the simulation's internal interface.
#[derive(Clone)]
pub(super) struct SystemExtension<S> {
    pub system: S,
    saving: Option<Saving<S>>,
}

#[derive(Clone)]
struct Saving<S> {
    name: std::sync::Arc<str>,
    /// Only a saved system need be `Deserialize`.
    read: fn(&str) -> serde_json::Result<S>,
}

impl<S> SystemExtension<S> {
    pub fn unsaved(system: S) -> Self {
        Self { system, saving: None }
    }

    pub fn saved(name: &str, system: S) -> Self
    where
        S: DeserializeOwned,
    {
        let saving = Saving { name: name.into(), read: |text| serde_json::from_str(text) };
        Self { system, saving: Some(saving) }
    }
}

impl<S: System> Extension for SystemExtension<S> {
    fn run(&mut self, sim: &Sim, queue: &mut Vec<Command>) {
        self.system.run(World(sim), &mut Commands { sim, queue });
    }

    fn copy(&self) -> Box<dyn Extension> {
        Box::new(self.clone())
    }

    fn encode(&self) -> Vec<u8> {
        // Postcard cannot encode a flattened struct, and JSON cannot encode a map with non-string
        // keys.
        let compact = postcard::to_extend(&self.system, Vec::new());
        compact.or_else(|_| serde_json::to_vec(&self.system)).unwrap_or_default()
    }

    fn name(&self) -> Option<&str> {
        self.saving.as_ref().map(|saving| &*saving.name)
    }

    fn save(&self) -> Result<String, String> {
        let text = serde_json::to_string(&self.system).map_err(|error| error.to_string())?;
        // JSON writes NaN as null, which it then cannot read.
        self.clone().load(&text).map(|()| text)
    }

    fn load(&mut self, text: &str) -> Result<(), String> {
        if let Some(saving) = &self.saving {
            self.system = (saving.read)(text).map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}
