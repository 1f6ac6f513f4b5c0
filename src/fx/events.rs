//! Carries out an event: makes a node with all that it carries, destroys one, or sets bits.

use std::sync::Arc;

use fastrand::Rng;
use glam::Vec3;

use super::Sound;
use super::budget::MAX_NODES;
use super::cloth::Cloth;
use super::decal::Decal;
use super::effect::{Effect, Life};
use super::motion::{Motion, jitter};
use super::node::{Links, Node};
use super::puppet::Playback;
use super::ribbon::Ribbon;
use super::shared::{Context, Push, Topic};
use crate::content::fx::{Action, Bit, Event, Group, Pivot, Script, SoundUse};

/// In an effect and its children.
const MAX_LIVING_NODES: usize = 1024;
const MAX_HELD_NODES: usize = 4 * MAX_LIVING_NODES;

fn pick<'a, T>(random: &mut Rng, choices: &'a [T]) -> Option<&'a T> {
    match choices.len() {
        0 | 1 => choices.first(),
        count => choices.get(random.u32(..count as u32) as usize),
    }
}

fn add_bits(own: &mut Vec<Bit>, bits: &[Bit]) {
    for bit in bits {
        if !own.contains(bit) {
            own.push(bit.clone());
        }
    }
}

pub fn sound_at(position: Vec3, sound: &SoundUse) -> Sound {
    let SoundUse { cue, volume, radius, fade, .. } = *sound;
    Sound { volume, reach: Some((radius, fade)), ..Sound::of(cue, Some(position)) }
}

impl Effect {
    pub fn run_event(&mut self, event: &Arc<Event>, is_death: bool, context: &mut Context) {
        if !event.is_enabled || !event.power.contains(&self.power) {
            return;
        }
        let named = || event.name.as_ref().and_then(|name| self.oldest_named(name));
        match event.action {
            Action::Destroy if event.names_all() => {
                self.kill_all(context);
                self.is_cleared = true;
            }
            Action::Destroy => {
                if let Some(node) = named() {
                    self.kill(node, context);
                }
            }
            Action::SetState if event.name.is_none() || event.names_all() => {
                self.visit_mut(&mut |effect| add_bits(&mut effect.bits, &event.sets));
            }
            Action::SetState => {
                let Some(node) = named().map(|node| &mut self.nodes[node]) else { return };
                add_bits(&mut node.bits, &event.sets);
                for (_, child) in self.children.iter_mut().filter(|(own, _)| *own == node.serial) {
                    child.visit_mut(&mut |effect| add_bits(&mut effect.bits, &event.sets));
                }
            }
            Action::Make | Action::Pulse => {
                let is_blocked = (self.life == Life::Dying && !is_death)
                    || (event.one_at_a_time && named().is_some())
                    || !self.bits_allow(event, &event.sets, context.stage);
                if !is_blocked && let Some(node) = self.make_node(event, is_death, context) {
                    self.adopt(node, context);
                }
            }
        }
    }

    fn make_node(
        &mut self,
        event: &Arc<Event>,
        is_death_made: bool,
        context: &mut Context,
    ) -> Option<Node> {
        let Context { stage, shared, .. } = context;
        let places = self.places(*stage);
        let parent = places.bind(&event.at, event, shared)?;
        if shared.nodes >= MAX_NODES {
            shared.dropped.nodes += 1;
            return None;
        }
        if context.living_nodes >= MAX_LIVING_NODES || context.held_nodes >= MAX_HELD_NODES {
            shared.dropped.nodes += 1;
            shared.warn(event, Topic::Limit("nodes", context.fingerprint), || {
                format!("an effect holds at most {MAX_LIVING_NODES} nodes; make fewer, or end them sooner")
            });
            return None;
        }
        if let Some(pivot @ (Pivot::Geom(name) | Pivot::Anim(name))) = &event.pivot
            && !places.has_pivot(&parent, pivot)
        {
            shared.warn(event, Topic::Missing("pivot"), || {
                format!("the parent's model has no `{name}`; add it, or check `At`")
            });
        }
        let frame = places.parent(&parent, event.pivot.as_ref())?;
        let mut links = Links::default();
        places.bind_links(event, &mut links, shared);
        let goals = places.goals(event, &links);

        let (random, cargo) = (&mut self.random, &event.cargo);
        let motion = Motion::new(&event.behaviour, &frame, event.inherit, goals, random);
        let world = motion.now.world(&self.script);
        let lifespan = event.lifespan.map(|frames| frames + jitter(random, event.lifespan_jitter));
        let sound = pick(random, &cargo.sounds).copied().flatten();
        shared.sounds.extend(
            sound.filter(|sound| !sound.loops).map(|sound| sound_at(world.translation, &sound)),
        );
        let mut node = Node {
            serial: shared.serial(),
            event: event.clone(),
            born: self.age,
            lifespan: lifespan.map(|frames| frames.ceil().max(1.0) as u32),
            clock: 0.0,
            died: None,
            is_death_made,
            parent,
            links,
            motion,
            world,
            bits: event.sets.clone(),
            answered: Default::default(),
            geom: pick(random, &cargo.geoms).map(|model| {
                let wearer = self.host.filter(|_| self.script.flags.wears_costume);
                shared.dress(
                    model,
                    wearer.and_then(|host| stage.costume(host, self.hanger.as_deref())),
                )
            }),
            group: cargo.group.as_ref().and_then(|group| match group {
                Group::Model(model) => Some(model.clone()),
                Group::External => stage.prefab(self.host?),
            }),
            playback: cargo.anim.clone().map(Playback::new),
            emitters: Vec::new(),
            particle_magnet: world.translation,
            spares_particles: false,
            ribbon: cargo.ribbon.clone().map(Ribbon::new),
            decal: cargo
                .decal
                .as_ref()
                .and_then(|decal| Decal::lay(decal, &world, self.power, *stage, random)),
            cloth: pick(random, &cargo.capes).map(|cape| Cloth::new(cape.clone(), &world)),
            looping: sound.filter(|sound| sound.loops),
            body: None,
        };
        node.body = shared.physics.add(&node, &frame, *stage);
        Some(node)
    }

    /// Adds a new node, and sets going what it carries.
    fn adopt(&mut self, node: Node, context: &mut Context) {
        let (event, index, serial, world) =
            (node.event.clone(), self.nodes.len(), node.serial, node.world);
        context.living_nodes += 1;
        context.held_nodes += 1;
        context.shared.nodes += 1;
        self.nodes.push(node);
        self.tend_cargo(index, context);
        if let Some(force) = event.behaviour.force {
            let shared = &mut context.shared;
            shared.pushes.push(Push {
                tick: shared.tick,
                effect: self.serial,
                node: serial,
                position: world.translation,
                forward: world.rotation * Vec3::Z,
                force,
            });
        }
        if let Some(script) = &event.cargo.child {
            self.start_child(index, script, context);
        }
    }

    fn start_child(&mut self, node: usize, script: &Script, context: &mut Context) {
        let node = &self.nodes[node];
        let mut child =
            Self::new(script, node.world, self.power, self.random.u64(..), context.shared);
        (child.host, child.hanger) = (self.host, self.hanger.clone());
        child.sees_host_bits &= self.sees_host_bits;
        child.bits.clone_from(&self.bits);
        add_bits(&mut child.bits, &node.bits);
        let index = self.children.len();
        self.children.push((node.serial, child));
        self.feed_child(index, context.stage);
        self.children[index].1.start(context);
    }
}
