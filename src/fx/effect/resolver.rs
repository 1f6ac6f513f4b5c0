//! Binds a script's references to nodes, bones and inputs, and finds the transforms of those.

use glam::Vec3;

use super::Effect;
use crate::anim::{HookRef, RigHierarchy};
use crate::content::fx::{FxEvent, NodeReference, Pivot};
use crate::content::unknown_name;
use crate::fx::node::Node;
use crate::fx::node::binding::{Binding, Links};
use crate::fx::node::motion::MotionTargets;
use crate::fx::util::{decompose, transform_at};
use crate::fx::warnings::{WarningKey, Warnings};
use crate::fx::world::{EffectWorld, Host, Target};
use crate::math::Transform;

/// Resolves one effect's references, as of a tick or a rendered frame.
pub struct Resolver<'a> {
    pub effect: &'a Effect,
    pub world: &'a dyn EffectWorld,
    pub origin: Transform,
    /// The interpolated transforms of the nodes drawn so far. Other nodes are as of the last tick.
    pub drawn: &'a [Transform],
}

fn find_bone(hierarchy: &RigHierarchy, is_on_hanger: bool, name: &str) -> Option<HookRef> {
    match is_on_hanger {
        true => hierarchy.find_hook_below(RigHierarchy::BODY, name),
        false => hierarchy.find_hook(RigHierarchy::BODY, name, false),
    }
}

fn bone_names(hierarchy: &RigHierarchy, is_on_hanger: bool) -> Vec<&str> {
    let names = |piece| {
        let joints = hierarchy.skeleton(piece).names().iter().map(String::as_str);
        hierarchy.declared_hooks(piece).map(|(name, _)| name).chain(joints)
    };
    if is_on_hanger { 1..hierarchy.piece_count() } else { 0..1 }.flat_map(names).collect()
}

impl Effect {
    pub fn resolver<'a>(&'a self, world: &'a dyn EffectWorld) -> Resolver<'a> {
        Resolver { effect: self, world, origin: self.origin, drawn: &[] }
    }

    /// Gives a child effect its three inputs: its node, that node's magnet, and what that node
    /// looks at.
    pub fn update_child_inputs(&mut self, child: usize, world: &dyn EffectWorld) {
        let Some(node) = self.index_of(self.children[child].node).map(|index| &self.nodes[index])
        else {
            return;
        };
        let resolver = self.resolver(world);
        let target = match &node.links.magnet {
            None | Some(Binding::Target) => resolver.target(),
            Some(magnet) => resolver.locate(magnet).map(|magnet| Target::Point(magnet.translation)),
        };
        let third_input = node.links.look_at.as_ref().and_then(|binding| resolver.locate(binding));
        let (origin, child) = (node.transform, &mut self.children[child].effect);
        (child.origin, child.target, child.third_input) = (origin, target, third_input);
    }
}

impl Resolver<'_> {
    pub fn target(&self) -> Option<Target> {
        let current = || self.world.target_of(self.effect.host?).map(Target::Host);
        self.effect.target.or_else(current)
    }

    /// Returns `None` if what the reference names does not exist yet.
    pub fn bind(
        &self,
        reference: &NodeReference,
        event: &FxEvent,
        warnings: &mut Warnings,
    ) -> Option<Binding> {
        let (name, is_node, input) = match reference {
            NodeReference::Origin => return Some(Binding::Origin),
            NodeReference::Camera => return Some(Binding::Camera),
            NodeReference::Target => return self.locate(&Binding::Target).map(|_| Binding::Target),
            NodeReference::Named { name, is_node, input } => (name, *is_node, *input),
        };
        if is_node && let Some(node) = self.effect.oldest_named(name) {
            return Some(Binding::Node(self.effect.nodes[node].serial));
        }
        let (prefix, rest) = name.text.split_at_checked(2).unwrap_or_default();
        let (is_on_target, is_on_hanger) =
            (matches!(prefix, "T_" | "t_"), matches!(prefix, "C_" | "c_"));
        let is_prefixed = is_on_target || is_on_hanger;
        let bone = if is_prefixed { rest } else { &name.text };
        let id = match self.target().filter(|_| is_on_target) {
            Some(Target::Host(id)) => Some(id),
            _ => self.effect.host.filter(|_| !is_on_target),
        };
        let host = id.and_then(|id| Some((id, self.world.host(id)?)));
        let is_root = bone.eq_ignore_ascii_case("Root");
        let is_bone =
            |(_, host): &(_, Host)| find_bone(host.hierarchy, is_on_hanger, bone).is_some();
        let is_known = host.as_ref().is_some_and(is_bone);
        if !is_known {
            let inputs = [Binding::Origin, Binding::Target, Binding::ThirdInput];
            let input = input.and_then(|index| inputs.into_iter().nth(index));
            if let Some(binding) = input.filter(|_| !is_prefixed && !is_root) {
                return self.locate(&binding).map(|_| binding);
            }
            if is_node {
                return None;
            }
        }
        let Some((host, Host { hierarchy, .. })) = host else {
            let binding = if is_on_target { Binding::Target } else { Binding::Origin };
            return self.locate(&binding).map(|_| binding);
        };
        if !is_known && !is_root {
            warnings.warn(event, WarningKey::Missing("bone"), || {
                unknown_name("bone", bone, bone_names(hierarchy, is_on_hanger))
            });
        }
        Some(Binding::Bone { host, is_on_hanger, name: bone.into() })
    }

    pub fn bind_links(&self, event: &FxEvent, links: &mut Links, warnings: &mut Warnings) {
        for (link, reference) in [
            (&mut links.magnet, &event.magnet),
            (&mut links.look_at, &event.look_at),
            (&mut links.particle_magnet, &event.attachments.particle_magnet),
            (&mut links.particle_other, &event.attachments.particle_other),
            (&mut links.ribbon_edge, &event.attachments.ribbon_edge),
        ] {
            if let (None, Some(reference)) = (&link, reference) {
                *link = self.bind(reference, event, warnings);
            }
        }
    }

    pub fn targets(&self, event: &FxEvent, links: &Links) -> MotionTargets {
        let (magnet, look_at) = (self.position(&links.magnet), self.position(&links.look_at));
        MotionTargets { magnet, look_at, has_look_at: event.look_at.is_some() }
    }

    pub fn position(&self, link: &Option<Binding>) -> Option<Vec3> {
        Some(self.locate(link.as_ref()?)?.translation)
    }

    /// Returns `None` if what it is bound to is gone or dead.
    pub fn locate(&self, binding: &Binding) -> Option<Transform> {
        let root = |host: &Host| host.hierarchy.root(host.pose, RigHierarchy::BODY);
        match binding {
            Binding::Origin => Some(self.origin),
            Binding::ThirdInput => self.effect.third_input,
            Binding::Camera => Some(decompose(&self.world.camera())),
            Binding::Target => match self.target()? {
                Target::Point(position) => Some(transform_at(position)),
                Target::Host(id) => Some(decompose(&self.world.root(id)?)),
            },
            Binding::Node(serial) => self
                .node(*serial)
                .filter(|(node, _)| node.is_alive())
                .map(|(_, transform)| transform),
            Binding::Bone { host, is_on_hanger, name } => {
                let host = self.world.host(*host)?;
                let hook = find_bone(host.hierarchy, *is_on_hanger, name);
                let matrix = hook.map(|hook| host.hierarchy.hook_world(host.pose, hook));
                Some(decompose(&matrix.unwrap_or_else(|| root(&host))))
            }
        }
    }

    /// The transform that a node follows. A parent that is dead but still fading keeps carrying it.
    pub fn parent(&self, binding: &Binding, pivot: Option<&Pivot>) -> Option<Transform> {
        let Binding::Node(serial) = binding else { return self.locate(binding) };
        let (node, transform) = self.node(*serial)?;
        Some(pivot.and_then(|pivot| node.pivot(pivot, &transform)).unwrap_or(transform))
    }

    pub fn has_pivot(&self, binding: &Binding, pivot: &Pivot) -> bool {
        let Binding::Node(serial) = binding else { return false };
        self.node(*serial).is_some_and(|(node, transform)| node.pivot(pivot, &transform).is_some())
    }

    fn node(&self, serial: u32) -> Option<(&Node, Transform)> {
        let index = self.effect.index_of(serial)?;
        let node = &self.effect.nodes[index];
        Some((node, self.drawn.get(index).copied().unwrap_or(node.transform)))
    }
}
