//! Moves an effect's nodes, and what they carry, on by a tick.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::cloth::Capsule;
use super::effect::Effect;
use super::emitter::{Emitter, Source};
use super::motion::{Goals, point};
use super::node::Links;
use super::physics::{Contact, Outcome};
use super::places::{Place, Places};
use super::ribbon::Sample;
use super::shared::{Context, Shared};
use crate::content::fx::{Bit, Channels, Event, Particles, Reaction};
use crate::math::Transform;

impl Places<'_> {
    pub fn bind_links(&self, event: &Event, links: &mut Links, shared: &mut Shared) {
        for (link, reference) in [
            (&mut links.magnet, &event.magnet),
            (&mut links.look_at, &event.look_at),
            (&mut links.particle_magnet, &event.cargo.particle_magnet),
            (&mut links.particle_other, &event.cargo.particle_other),
            (&mut links.ribbon_edge, &event.cargo.ribbon_edge),
        ] {
            if let (None, Some(reference)) = (&link, reference) {
                *link = self.bind(reference, event, shared);
            }
        }
    }

    pub fn goals(&self, event: &Event, links: &Links) -> Goals {
        let (magnet, look_at) = (self.position(&links.magnet), self.position(&links.look_at));
        Goals { magnet, look_at, looks: event.look_at.is_some() }
    }

    fn position(&self, link: &Option<Place>) -> Option<Vec3> {
        Some(self.locate(link.as_ref()?)?.translation)
    }
}

impl Effect {
    pub fn move_nodes(&mut self, context: &mut Context) {
        for index in 0..self.nodes.len() {
            self.move_node(index, context);
        }
        // A ribbon's far edge may be a younger node, so all must have moved first.
        for index in 0..self.nodes.len() {
            self.tend_cargo(index, context);
        }
    }

    fn move_node(&mut self, index: usize, context: &mut Context) {
        let mut links = std::mem::take(&mut self.nodes[index].links);
        let (places, node) = (self.places(context.stage), &self.nodes[index]);
        let event = &node.event;
        places.bind_links(event, &mut links, context.shared);
        let goals = places.goals(event, &links);
        let follows = event.update != Channels::NONE || node.body.is_some();
        let parent = follows.then(|| places.parent(&node.parent, event.pivot.as_ref())).flatten();

        let node = &mut self.nodes[index];
        node.links = links;
        node.clock += self.h;
        node.motion.before = node.motion.now;
        let outcome =
            node.body.as_ref().and_then(|_| context.shared.physics.follow(node.serial, parent));
        if let Some(outcome) = &outcome {
            node.motion.ride(&node.event.behaviour, &outcome.place, self.h);
        } else {
            if let Some(parent) = parent {
                node.motion.now.follow(&parent, node.event.update);
            }
            node.motion.advance(&node.event.behaviour, goals, self.h);
        }
        node.world = node.motion.now.world(&self.script);
        if let Some(outcome) = outcome.filter(|_| node.is_alive()) {
            self.react(index, &outcome, context);
        }
    }

    fn react(&mut self, index: usize, outcome: &Outcome, context: &mut Context) {
        let event = self.nodes[index].event.clone();
        let cargo = &event.cargo;
        let counts = |contact: &&Contact| contact.speed.max(0.0) >= cargo.collision_threshold;
        if let Some(contact) = outcome.contact.as_ref().filter(counts) {
            self.nodes[index].spares_particles = cargo.on_collision.destroys;
            let rotation = Quat::from_rotation_arc(Vec3::Y, contact.normal);
            self.set_off(
                index,
                &cargo.on_collision,
                Transform { rotation, ..point(contact.point) },
                context,
            );
        }
        if let Some(anchor) = outcome.broke_at {
            self.set_off(index, &cargo.on_break, point(anchor), context);
        }
    }

    fn set_off(
        &mut self,
        index: usize,
        reaction: &Reaction,
        place: Transform,
        context: &mut Context,
    ) {
        if let Some(script) = &reaction.script {
            let effect = Self::new(script, place, self.power, self.random.u64(..), context.shared);
            context.shared.loose.push(effect);
        }
        if reaction.destroys {
            self.kill(index, context);
        }
    }

    /// Runs at the node's birth, and on every tick after it.
    pub fn tend_cargo(&mut self, index: usize, context: &mut Context) {
        self.choose_clip(index, context);
        let (places, node) = (self.places(context.stage), &self.nodes[index]);
        let magnet = places.position(&node.links.particle_magnet);
        let other = places.position(&node.links.particle_other);
        let edge = places.position(&node.links.ribbon_edge);

        let node = &mut self.nodes[index];
        let (is_alive, is_new, has_jumped) =
            (node.is_alive(), node.born == self.age, node.motion.has_jumped());
        let (world, clock, cargo) = (node.world, node.clock, &node.event.cargo);
        let root = world.translation;
        node.particle_magnet = magnet.unwrap_or(root);
        let source = Source {
            event: &node.event,
            from: if has_jumped { root } else { node.motion.before.position() },
            world,
            other: other.unwrap_or(root),
            clock,
            h: self.h,
            power: self.power,
        };
        if is_new {
            let start = |system: &Arc<Particles>| {
                Emitter::new(system.clone(), self.random.u32(..), &source, context)
            };
            node.emitters = cargo.emitters.iter().map(start).collect();
        } else {
            node.emitters.iter_mut().for_each(|emitter| emitter.tick(is_alive, &source, context));
        }
        if let Some(ribbon) = &mut node.ribbon {
            let (reach, scale) = (edge.map(|edge| edge - root), world.scale.max_element());
            let sample = Sample { root, reach, scale, clock, follows_a_jump: has_jumped };
            let has_edges = edge.is_some() == cargo.ribbon_edge.is_some();
            ribbon.tick(clock, (is_alive && has_edges).then_some(sample));
        }
        if let Some(cloth) = node.cloth.as_mut().filter(|_| !is_new) {
            let host = self.host.and_then(|host| context.stage.host(host));
            let capsule = host.map(|host| Capsule::of(&host, &world));
            cloth.tick(&world, capsule, context.stage.wind(), clock, self.h);
        }
        node.decal.take_if(|decal| decal.is_over(clock));
    }

    fn choose_clip(&mut self, index: usize, context: &Context) {
        let Some(mut playback) = self.nodes[index].playback.take() else { return };
        let node = &self.nodes[index];
        let is_among = |bits: &[Bit], bit: &str| bits.iter().any(|own| **own == *bit);
        playback.choose(
            node.clock,
            [
                &|bit| is_among(&node.bits, bit),
                &|bit| is_among(&node.event.cargo.anim_bits, bit),
                &|bit| self.has_bit(bit, context.stage),
            ],
        );
        self.nodes[index].playback = Some(playback);
    }
}
