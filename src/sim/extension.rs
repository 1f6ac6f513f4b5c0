//! The systems that a Rust program adds to its game, and the commands that they give.

use std::any::Any;

use super::world::state_hash::StateHasher;
use super::{Command, Sim};

/// A system together with its state.
pub trait Extension: Any + Send + Sync {
    fn run(&mut self, sim: &Sim, commands: &mut Vec<Command>);
    fn copy(&self) -> Box<dyn Extension>;
    fn encode(&self) -> Vec<u8>;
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
}

impl Extensions {
    pub fn add(&mut self, extension: Box<dyn Extension>) {
        self.initial.push(extension.clone());
        self.running.push(extension);
    }

    pub fn find<T: Extension>(&self) -> Option<&T> {
        self.running.iter().find_map(|extension| (&**extension as &dyn Any).downcast_ref())
    }

    /// A copy for the next level, in which the same serials refer to other fighters.
    pub(super) fn without_commands(&self) -> Self {
        Self { commands: Vec::new(), ..self.clone() }
    }

    fn reset(&self) -> Self {
        Self { initial: self.initial.clone(), running: self.initial.clone(), commands: Vec::new() }
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        self.running.iter().for_each(|extension| hasher.add(&extension.encode()));
        hasher.add(&self.commands);
    }
}

impl Sim {
    pub fn extensions(&self) -> &Extensions {
        &self.state.extensions
    }

    /// Gives a command for the start of the next tick, so that rules hear of what it does.
    pub fn enqueue(&mut self, command: Command) {
        self.state.extensions.commands.push(command);
    }

    /// Gives the fight these systems, in their initial state.
    pub fn extend(&mut self, extensions: &Extensions) {
        self.state.extensions = extensions.reset();
    }
}

pub(super) fn run(sim: &mut Sim) {
    let (mut running, mut commands) =
        (std::mem::take(&mut sim.state.extensions.running), Vec::new());
    running.iter_mut().for_each(|extension| extension.run(sim, &mut commands));
    (sim.state.extensions.running, sim.state.extensions.commands) = (running, commands);
}

pub(super) fn execute_commands(sim: &mut Sim) {
    for command in std::mem::take(&mut sim.state.extensions.commands) {
        sim.apply(command);
    }
    sim.refresh_grid();
}
