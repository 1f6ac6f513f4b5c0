//! Runs an event: makes a node with its attachments, destroys a node, or sets state bits.

use std::sync::Arc;

use fastrand::Rng;
use glam::Vec3;

use super::context::TickContext;
use super::shared::MAX_NODES;
use crate::content::fx::{EventAction, FxEvent, Pivot, Script, StateBit, WorldGroup};
use crate::fx::effect::{ChildEffect, Effect, EffectPhase};
use crate::fx::node::Node;
use crate::fx::node::animation::ClipPlayer;
use crate::fx::node::binding::Links;
use crate::fx::node::cloth::Cloth;
use crate::fx::node::decal::Decal;
use crate::fx::node::motion::Motion;
use crate::fx::node::ribbon::Ribbon;
use crate::fx::physics::force::AppliedForce;
use crate::fx::util::jitter;
use crate::fx::visuals::Sound;
use crate::fx::warnings::WarningKey;

/// The limit for one effect and its children.
const MAX_LIVING_NODES: usize = 1024;
/// The same, counting dead nodes that are still fading.
const MAX_LIVING_AND_FADING_NODES: usize = 4 * MAX_LIVING_NODES;

fn pick<'a, T>(random: &mut Rng, choices: &'a [T]) -> Option<&'a T> {
    match choices.len() {
        0 | 1 => choices.first(),
        count => choices.get(random.u32(..count as u32) as usize),
    }
}

fn add_bits(set: &mut Vec<StateBit>, bits: &[StateBit]) {
    for bit in bits {
        if !set.contains(bit) {
            set.push(bit.clone());
        }
    }
}

impl Effect {
    pub fn run_event(&mut self, event: &Arc<FxEvent>, is_death: bool, context: &mut TickContext) {
        if !event.is_enabled || !event.power.contains(&self.power) {
            return;
        }
        let named = || event.name.as_ref().and_then(|name| self.oldest_named(name));
        match event.action {
            EventAction::Destroy if event.targets_all_nodes() => {
                self.kill_all(context);
                self.is_cleared = true;
            }
            EventAction::Destroy => {
                if let Some(node) = named() {
                    self.kill(node, context);
                }
            }
            EventAction::SetState if event.name.is_none() || event.targets_all_nodes() => {
                self.visit_mut(&mut |effect| add_bits(&mut effect.bits, &event.state_bits));
            }
            EventAction::SetState => {
                let Some(node) = named().map(|node| &mut self.nodes[node]) else { return };
                add_bits(&mut node.bits, &event.state_bits);
                for child in self.children.iter_mut().filter(|child| child.node == node.serial) {
                    child
                        .effect
                        .visit_mut(&mut |effect| add_bits(&mut effect.bits, &event.state_bits));
                }
            }
            EventAction::Create | EventAction::Pulse => {
                let is_blocked = (self.phase == EffectPhase::Dying && !is_death)
                    || (event.one_at_a_time && named().is_some())
                    || !self.bits_allow(event, &event.state_bits, context.world);
                if !is_blocked && let Some(node) = self.make_node(event, is_death, context) {
                    self.add_node(node, context);
                }
            }
        }
    }

    fn make_node(
        &mut self,
        event: &Arc<FxEvent>,
        made_on_death: bool,
        context: &mut TickContext,
    ) -> Option<Node> {
        let TickContext { world, shared, .. } = context;
        let resolver = self.resolver(*world);
        let parent = resolver.bind(&event.at, event, &mut shared.warnings)?;
        if shared.node_count >= MAX_NODES {
            shared.dropped_nodes += 1;
            return None;
        }
        if context.living_nodes >= MAX_LIVING_NODES
            || context.total_nodes >= MAX_LIVING_AND_FADING_NODES
        {
            shared.dropped_nodes += 1;
            let key = WarningKey::Limit { name: "nodes", fingerprint: context.fingerprint };
            shared.warnings.warn(event, key, || {
                format!("an effect holds at most {MAX_LIVING_NODES} nodes; make fewer, or end them sooner")
            });
            return None;
        }
        if let Some(pivot @ (Pivot::Geom(name) | Pivot::Anim(name))) = &event.pivot
            && !resolver.has_pivot(&parent, pivot)
        {
            shared.warnings.warn(event, WarningKey::Missing("pivot"), || {
                format!("the parent's model has no `{name}`; add it, or check `At`")
            });
        }
        let parent_transform = resolver.parent(&parent, event.pivot.as_ref())?;
        let mut links = Links::default();
        resolver.bind_links(event, &mut links, &mut shared.warnings);
        let targets = resolver.targets(event, &links);

        let (random, attachments) = (&mut self.random, &event.attachments);
        let motion =
            Motion::new(&event.behaviour, &parent_transform, event.inherit, targets, random);
        let transform = motion.now.transform(&self.script);
        let lifespan = event.lifespan.map(|frames| frames + jitter(random, event.lifespan_jitter));
        let sound = pick(random, &attachments.sounds).copied().flatten();
        shared.sounds.extend(
            sound
                .filter(|sound| !sound.loops)
                .map(|sound| Sound::from_script(&sound, transform.translation)),
        );
        let mut node = Node {
            serial: shared.next_serial(),
            event: event.clone(),
            born: self.age,
            lifespan: lifespan.map(|frames| frames.ceil().max(1.0) as u32),
            clock: 0.0,
            died: None,
            made_on_death,
            parent,
            links,
            motion,
            transform,
            bits: event.state_bits.clone(),
            notified_conditions: Default::default(),
            geom: pick(random, &attachments.geoms).map(|model| {
                let wearer = self.host.filter(|_| self.script.flags.inherits_costume_texture);
                shared.with_costume(
                    model,
                    wearer.and_then(|host| world.costume(host, self.hanger.as_deref())),
                )
            }),
            group: attachments.group.as_ref().and_then(|group| match group {
                WorldGroup::Model(model) => Some(model.clone()),
                WorldGroup::External => world.prefab(self.host?),
            }),
            clip_player: attachments.anim.clone().map(ClipPlayer::new),
            emitters: Vec::new(),
            particle_magnet: transform.translation,
            keeps_particles: false,
            ribbon: attachments.ribbon.clone().map(Ribbon::new),
            decal: attachments
                .decal
                .as_ref()
                .and_then(|decal| Decal::project(decal, &transform, self.power, *world, random)),
            cloth: pick(random, &attachments.capes)
                .map(|cape| Cloth::new(cape.clone(), &transform)),
            looping_sound: sound.filter(|sound| sound.loops),
            body: None,
        };
        node.body = shared.physics.add(&node, &parent_transform, *world);
        Some(node)
    }

    /// Adds a new node, and starts its attachments, its force and its child effect.
    fn add_node(&mut self, node: Node, context: &mut TickContext) {
        let (event, index, serial, transform) =
            (node.event.clone(), self.nodes.len(), node.serial, node.transform);
        context.living_nodes += 1;
        context.total_nodes += 1;
        context.shared.node_count += 1;
        self.nodes.push(node);
        self.update_attachments(index, true, context);
        if let Some(force) = event.behaviour.force {
            let shared = &mut context.shared;
            shared.forces.push(AppliedForce {
                tick: shared.tick,
                effect: self.serial,
                node: serial,
                position: transform.translation,
                forward: transform.rotation * Vec3::Z,
                force,
            });
        }
        if let Some(script) = &event.attachments.child {
            self.start_child(index, script, context);
        }
    }

    fn start_child(&mut self, node: usize, script: &Script, context: &mut TickContext) {
        let node = &self.nodes[node];
        let mut child =
            context.shared.new_effect(script, node.transform, self.power, self.random.u64(..));
        (child.host, child.hanger) = (self.host, self.hanger.clone());
        child.sees_host_bits &= self.sees_host_bits;
        child.bits.clone_from(&self.bits);
        add_bits(&mut child.bits, &node.bits);
        let index = self.children.len();
        self.children.push(ChildEffect { node: node.serial, effect: child });
        self.update_child_inputs(index, context.world);
        self.children[index].effect.start(context);
    }
}
