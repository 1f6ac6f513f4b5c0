//! Starts an effect, ticks it, and decides when it has finished.

use super::context::TickContext;
use crate::content::fx::FxTrigger;
use crate::fx::effect::{Effect, EffectPhase};
use crate::fx::world::EffectWorld;

impl Effect {
    /// Runs frame 0.
    pub fn start(&mut self, context: &mut TickContext) {
        let is_animal = |host| context.world.has_bit(host, "ANIMAL_HEAD");
        if !self.script.flags.suits_animal_heads && self.host.is_some_and(is_animal) {
            self.phase = EffectPhase::Finished;
            return;
        }
        self.dt = self.time_step(context.world) * context.time_scale;
        self.run_frame(context);
    }

    pub fn tick(&mut self, context: &mut TickContext) {
        self.time.advance(context.time_scale);
        let ticks = self.time.ticks();
        self.age += ticks.min(1);
        self.dt = self.time_step(context.world) * context.time_scale;
        if self.host.is_some_and(|host| context.world.root(host).is_none()) {
            self.stop();
        }
        self.move_nodes(context);
        let older_children = self.children.len();
        for tick in 0..ticks {
            self.age += tick.min(1);
            if self.age.is_multiple_of(2) && self.phase != EffectPhase::Finished {
                self.run_frame(context);
            }
        }
        for child in 0..older_children {
            self.update_child_inputs(child, context.world);
            self.children[child].effect.tick(context);
        }
        for child in self.children.extract_if(.., |child| child.effect.is_finished()) {
            context.shared.node_pool.push(child.effect.nodes);
        }
        self.nodes.retain(|node| !node.is_finished());
    }

    /// How many frames one tick lasts for this effect.
    fn time_step(&self, world: &dyn EffectWorld) -> f32 {
        let host = self.host.filter(|_| self.script.flags.inherits_anim_scale);
        0.5 * self.script.anim_scale * host.map_or(1.0, |host| world.animation_speed(host))
    }

    fn run_frame(&mut self, context: &mut TickContext) {
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            let has_expired =
                node.lifespan.is_some_and(|frames| (self.age - node.born) / 2 >= frames);
            if node.is_alive()
                && (has_expired || !self.bits_allow(&node.event, &node.bits, context.world))
            {
                self.mark_dead(index, context);
            }
        }
        self.propagate_deaths(context);
        if self.script.lifespan.is_some_and(|frames| self.frame() >= frames) {
            self.stop();
        }
        if self.phase == EffectPhase::StopRequested {
            self.phase = EffectPhase::Dying;
            self.run_death_conditions(context);
        }
        self.run_conditions(context);
        let has_cycles = || {
            self.script
                .conditions
                .iter()
                .any(|condition| matches!(condition.trigger, FxTrigger::Cycle(_)))
        };
        let is_done = match self.phase {
            EffectPhase::Dying => !self.living_nodes().any(|node| node.made_on_death),
            _ => self.is_cleared && self.living_nodes().next().is_none() && !has_cycles(),
        };
        if is_done {
            self.kill_all(context);
            self.phase = EffectPhase::Finished;
        }
    }
}
