//! Moves an effect's nodes by one tick, and reacts to their collisions and broken joints.

use glam::{Quat, Vec3};

use super::context::TickContext;
use crate::content::fx::{PhysicsResponse, TransformChannels};
use crate::fx::effect::Effect;
use crate::fx::physics::{BodyUpdate, Contact};
use crate::fx::util::transform_at;
use crate::math::Transform;

impl Effect {
    pub fn move_nodes(&mut self, context: &mut TickContext) {
        for index in 0..self.nodes.len() {
            self.move_node(index, context);
        }
        // A ribbon's far edge may be a younger node, so all nodes must have moved first.
        for index in 0..self.nodes.len() {
            self.update_attachments(index, false, context);
        }
    }

    fn move_node(&mut self, index: usize, context: &mut TickContext) {
        let mut links = std::mem::take(&mut self.nodes[index].links);
        let (resolver, node) = (self.resolver(context.world), &self.nodes[index]);
        let event = &node.event;
        resolver.bind_links(event, &mut links, &mut context.shared.warnings);
        let targets = resolver.targets(event, &links);
        let follows = event.update != TransformChannels::NONE || node.body.is_some();
        let parent = follows.then(|| resolver.parent(&node.parent, event.pivot.as_ref())).flatten();

        let node = &mut self.nodes[index];
        node.links = links;
        node.clock += self.dt;
        node.motion.before = node.motion.now;
        let update =
            node.body.as_ref().and_then(|_| context.shared.physics.sync_node(node.serial, parent));
        if let Some(update) = &update {
            node.motion.follow_body(&node.event.behaviour, &update.transform, self.dt);
        } else {
            if let Some(parent) = parent {
                node.motion.now.follow(&parent, node.event.update);
            }
            node.motion.advance(&node.event.behaviour, targets, self.dt);
        }
        node.transform = node.motion.now.transform(&self.script);
        if let Some(update) = update.filter(|_| node.is_alive()) {
            self.react_to_physics(index, &update, context);
        }
    }

    fn react_to_physics(&mut self, index: usize, update: &BodyUpdate, context: &mut TickContext) {
        let event = self.nodes[index].event.clone();
        let attachments = &event.attachments;
        let is_hard_enough =
            |contact: &&Contact| contact.speed.max(0.0) >= attachments.collision_threshold;
        if let Some(contact) = update.contact.as_ref().filter(is_hard_enough) {
            self.nodes[index].keeps_particles = attachments.on_collision.destroys;
            let rotation = Quat::from_rotation_arc(Vec3::Y, contact.normal);
            self.run_reaction(
                index,
                &attachments.on_collision,
                Transform { rotation, ..transform_at(contact.point) },
                context,
            );
        }
        if let Some(anchor) = update.broke_at {
            self.run_reaction(index, &attachments.on_break, transform_at(anchor), context);
        }
    }

    fn run_reaction(
        &mut self,
        index: usize,
        reaction: &PhysicsResponse,
        transform: Transform,
        context: &mut TickContext,
    ) {
        if let Some(script) = &reaction.script {
            let effect =
                context.shared.new_effect(script, transform, self.power, self.random.u64(..));
            context.shared.pending_effects.push(effect);
        }
        if reaction.destroys {
            self.kill(index, context);
        }
    }
}
