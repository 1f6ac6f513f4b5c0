//! Updates what is attached to a node: its emitters, ribbon, cloth, decal and animation.

use std::sync::Arc;

use super::context::TickContext;
use crate::content::fx::{Particles, StateBit};
use crate::fx::effect::Effect;
use crate::fx::node::cloth::HostCapsule;
use crate::fx::node::emitter::{Emitter, EmitterInput};
use crate::fx::node::ribbon::RibbonSample;

impl Effect {
    /// Runs when the node is made, and on every tick after that.
    pub fn update_attachments(&mut self, index: usize, is_new: bool, context: &mut TickContext) {
        self.choose_clip(index, context);
        let (resolver, node) = (self.resolver(context.world), &self.nodes[index]);
        let magnet = resolver.position(&node.links.particle_magnet);
        let other = resolver.position(&node.links.particle_other);
        let edge = resolver.position(&node.links.ribbon_edge);

        let node = &mut self.nodes[index];
        let (is_alive, has_teleported) = (node.is_alive(), node.motion.has_teleported());
        let (transform, clock, attachments) = (node.transform, node.clock, &node.event.attachments);
        let root = transform.translation;
        node.particle_magnet = magnet.unwrap_or(root);
        let input = EmitterInput {
            event: &node.event,
            from: if has_teleported { root } else { node.motion.before.position() },
            transform,
            other: other.unwrap_or(root),
            clock,
            dt: self.dt,
            power: self.power,
        };
        if is_new {
            let start = |system: &Arc<Particles>| {
                let (id, seed) = (context.shared.next_serial(), self.random.u32(..));
                Emitter::new(id, system.clone(), seed, &input, &mut context.for_emitters())
            };
            node.emitters = attachments.emitters.iter().map(start).collect();
        } else {
            for emitter in &mut node.emitters {
                emitter.tick(is_alive, &input, &mut context.for_emitters());
            }
        }
        if let Some(ribbon) = &mut node.ribbon {
            let (to_edge, scale) = (edge.map(|edge| edge - root), transform.scale.max_element());
            let sample =
                RibbonSample { root, to_edge, scale, clock, follows_teleport: has_teleported };
            let has_edges = edge.is_some() == attachments.ribbon_edge.is_some();
            ribbon.tick(clock, (is_alive && has_edges).then_some(sample));
        }
        if let Some(cloth) = node.cloth.as_mut().filter(|_| !is_new) {
            let host = self.host.and_then(|host| context.world.host(host));
            let capsule = host.map(|host| HostCapsule::new(&host, &transform));
            cloth.tick(&transform, capsule, context.world.wind(), clock, self.dt);
        }
        node.decal.take_if(|decal| decal.is_finished(clock));
    }

    fn choose_clip(&mut self, index: usize, context: &TickContext) {
        let Some(mut clip_player) = self.nodes[index].clip_player.take() else { return };
        let node = &self.nodes[index];
        let is_among = |bits: &[StateBit], bit: &str| bits.iter().any(|set| **set == *bit);
        clip_player.choose_clip(
            node.clock,
            [
                &|bit| is_among(&node.bits, bit),
                &|bit| is_among(&node.event.attachments.anim_bits, bit),
                &|bit| self.has_bit(bit, context.world),
            ],
        );
        self.nodes[index].clip_player = Some(clip_player);
    }
}
