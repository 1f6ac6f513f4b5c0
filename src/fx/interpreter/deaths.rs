//! Kills nodes, along with whatever depends on them.

use super::context::TickContext;
use crate::content::fx::TransformChannels;
use crate::fx::effect::Effect;
use crate::fx::node::binding::Binding;

impl Effect {
    pub fn kill(&mut self, index: usize, context: &mut TickContext) {
        self.mark_dead(index, context);
        self.propagate_deaths(context);
    }

    pub fn kill_all(&mut self, context: &mut TickContext) {
        (0..self.nodes.len()).for_each(|index| self.mark_dead(index, context));
        self.propagate_deaths(context);
    }

    /// Kills one node only. Call [`Self::propagate_deaths`] afterwards.
    pub fn mark_dead(&mut self, index: usize, context: &mut TickContext) {
        let node = &mut self.nodes[index];
        if node.is_alive() {
            node.died = Some(node.clock);
            context.living_nodes -= 1;
        }
    }

    /// Kills the nodes that follow a dead parent, and stops the child effects of dead nodes.
    pub fn propagate_deaths(&mut self, context: &mut TickContext) {
        let is_gone = |effect: &Self, serial| {
            effect.index_of(serial).is_none_or(|index| !effect.nodes[index].is_alive())
        };
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            if let Binding::Node(parent) = node.parent
                && node.is_alive()
                && node.event.update != TransformChannels::NONE
                && is_gone(self, parent)
            {
                self.mark_dead(index, context);
            }
        }
        for child in 0..self.children.len() {
            if is_gone(self, self.children[child].node) {
                self.children[child].effect.stop();
            }
        }
    }
}
