//! One person's input that no turn has taken yet. What is held is replaced by later input, but
//! every press and command waits for its turn.

use std::collections::VecDeque;

use super::wire::SlotInput;
use crate::session::replay::StoredCommand;
use crate::sim::ButtonEdge;

const MAX_EDGES_PER_TURN: usize = 16;

#[derive(Clone, Default)]
pub struct PendingInput {
    held: SlotInput,
    edges: VecDeque<ButtonEdge>,
    commands: VecDeque<StoredCommand>,
}

impl PendingInput {
    pub fn add(&mut self, input: &SlotInput) {
        self.held = input.held();
        for &edge in &input.edges {
            // An open menu releases everything on every tick.
            if edge != ButtonEdge::ReleaseAll || self.edges.back() != Some(&edge) {
                self.edges.push_back(edge);
            }
        }
        self.commands.extend(input.command.as_deref().cloned());
    }

    pub fn let_go(&mut self) {
        self.add(&self.held.released());
    }

    /// The input for one turn.
    pub fn take(&mut self) -> SlotInput {
        let mut input = self.held.clone();
        input.edges.extend(self.edges.drain(..self.edges.len().min(MAX_EDGES_PER_TURN)));
        input.command = self.commands.pop_front().map(Box::new);
        input
    }

    pub fn has_command(&self) -> bool {
        !self.commands.is_empty()
    }

    /// The number of presses, releases and commands that are waiting.
    pub fn backlog(&self) -> usize {
        self.edges.len() + self.commands.len()
    }
}
