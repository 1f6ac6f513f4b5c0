//! The systems that a Rust program adds to its game, and the commands that they give.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::world::state_hash::StateHasher;
use super::{Command, EventKind, Sim};

/// The state of each saved system, by its name.
pub type SavedSystems = BTreeMap<String, String>;

/// A system together with its state.
pub trait Extension: Any + Send + Sync {
    fn run(&mut self, sim: &Sim, commands: &mut Vec<Command>);
    fn copy(&self) -> Box<dyn Extension>;
    fn encode(&self) -> Vec<u8>;

    /// The name that it is saved under. One that has none is never asked to save or load.
    fn name(&self) -> Option<&str> {
        None
    }

    fn save(&self) -> Result<String, String> {
        Ok(String::new())
    }

    /// After an error it is as it was.
    fn load(&mut self, _saved: &str) -> Result<(), String> {
        Ok(())
    }
}

impl Clone for Box<dyn Extension> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

#[derive(Clone, Default)]
pub struct Extensions {
    /// The systems in their initial state, for a fight that restarts.
    initial: Vec<Box<dyn Extension>>,
    running: Vec<Box<dyn Extension>>,
    /// Commands wait for the next tick, so that every system sees all of their events.
    commands: Vec<Command>,
    /// A message for each saved state that could not be read.
    problems: Vec<String>,
}

impl Extensions {
    pub fn add(&mut self, extension: Box<dyn Extension>) {
        self.initial.push(extension.clone());
        self.running.push(extension);
    }

    pub fn find<T: Extension>(&self) -> Option<&T> {
        self.running.iter().find_map(|extension| (&**extension as &dyn Any).downcast_ref())
    }

    pub fn is_empty(&self) -> bool {
        self.initial.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.initial.iter().any(|extension| extension.name() == Some(name))
    }

    /// The present states, laid over `before` so that those of systems which this program lacks are
    /// carried along.
    pub(super) fn saved(&self, before: &SavedSystems) -> SavedSystems {
        before.clone().into_iter().chain(states(&self.running)).collect()
    }

    /// The states with which a fight begins if it is given `saved`.
    pub fn at_start(&self, saved: &SavedSystems) -> SavedSystems {
        states(&self.initial).chain(saved.clone()).collect()
    }

    /// A copy for the next level, in which the same serials refer to other fighters.
    pub(super) fn without_commands(&self) -> Self {
        Self { commands: Vec::new(), ..self.clone() }
    }

    fn restored(&self, saved: &SavedSystems) -> Self {
        let (mut running, mut problems) = (self.initial.clone(), Vec::new());
        for extension in &mut running {
            let found = extension.name().and_then(|name| saved.get_key_value(name));
            if let Some((name, state)) = found
                && let Err(error) = extension.load(state)
            {
                problems.push(format!(
                    "the saved state of the system `{name}` cannot be read ({error})"
                ));
            }
        }
        Self { initial: self.initial.clone(), running, commands: Vec::new(), problems }
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        self.running.iter().for_each(|extension| hasher.add(&extension.encode()));
        hasher.add(&self.commands);
    }
}

fn states(extensions: &[Box<dyn Extension>]) -> impl Iterator<Item = (String, String)> {
    extensions.iter().filter_map(|extension| {
        let name = extension.name()?;
        let warn = |error| tracing::warn!("the system `{name}` cannot be saved ({error})");
        Some((name.to_owned(), extension.save().map_err(warn).ok()?))
    })
}

impl Sim {
    pub fn extensions(&self) -> &Extensions {
        &self.state.extensions
    }

    /// Gives a command for the start of the next tick, so that rules hear of what it does.
    pub fn enqueue(&mut self, command: Command) {
        self.state.extensions.commands.push(command);
    }

    /// Gives the fight these systems: as its setup has saved them, or else in their initial state.
    pub fn extend(&mut self, extensions: &Extensions) {
        self.state.extensions = extensions.restored(&self.setup().world.systems);
    }

    /// Says which saved states [`Self::extend`] could not read.
    pub fn take_extension_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.state.extensions.problems)
    }
}

pub(super) fn run(sim: &mut Sim) {
    let (mut running, mut commands) =
        (std::mem::take(&mut sim.state.extensions.running), Vec::new());
    running.iter_mut().for_each(|extension| extension.run(sim, &mut commands));
    (sim.state.extensions.running, sim.state.extensions.commands) = (running, commands);
    // A checkpoint holds what its tick did, so it must hold the systems as they are after seeing that.
    if sim.state.extensions.running.iter().any(|extension| extension.name().is_some())
        && sim.report.events.iter().any(|event| matches!(event.kind, EventKind::Checkpoint(_)))
    {
        let world = Arc::make_mut(&mut sim.state.setup.world);
        world.systems = sim.state.extensions.saved(&world.systems);
    }
}

pub(super) fn execute_commands(sim: &mut Sim) {
    for command in std::mem::take(&mut sim.state.extensions.commands) {
        sim.apply(command);
    }
    sim.refresh_grid();
}
