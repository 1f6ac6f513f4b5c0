//! Turns a script's references into places, and finds where those are.

use std::sync::Arc;

use super::effect::Effect;
use super::motion::{decompose, point};
use super::node::Node;
use super::shared::{Shared, Topic};
use super::{Host, HostId, Stage, Target};
use crate::anim::{Figure, HookRef};
use crate::content::fx::{Event, Pivot, Reference};
use crate::content::unknown_name;
use crate::math::Transform;

/// What a reference was bound to.
#[derive(Clone, PartialEq)]
pub enum Place {
    Origin,
    Target,
    /// A child effect's third input.
    Extra,
    Camera,
    Node(u32),
    /// It holds the name, so that it outlives a change of weapon or skeleton.
    Bone {
        host: HostId,
        is_on_hanger: bool,
        name: Arc<str>,
    },
}

/// An effect's places, as of a tick or a picture.
pub struct Places<'a> {
    pub effect: &'a Effect,
    pub stage: &'a dyn Stage,
    pub origin: Transform,
    /// Where the first nodes are in a picture. The rest are as of the tick.
    pub drawn: &'a [Transform],
}

fn find_bone(figure: &Figure, is_on_hanger: bool, name: &str) -> Option<HookRef> {
    match is_on_hanger {
        true => figure.find_hook_below(Figure::BODY, name),
        false => figure.find_hook(Figure::BODY, name, false),
    }
}

fn bone_names(figure: &Figure, is_on_hanger: bool) -> Vec<&str> {
    let names = |piece| {
        let joints = figure.skeleton(piece).names().iter().map(String::as_str);
        figure.declared_hooks(piece).map(|(name, _)| name).chain(joints)
    };
    if is_on_hanger { 1..figure.piece_count() } else { 0..1 }.flat_map(names).collect()
}

impl Effect {
    pub fn places<'a>(&'a self, stage: &'a dyn Stage) -> Places<'a> {
        Places { effect: self, stage, origin: self.origin, drawn: &[] }
    }
}

impl Places<'_> {
    pub fn target(&self) -> Option<Target> {
        let current = || self.stage.target_of(self.effect.host?).map(Target::Host);
        self.effect.target.or_else(current)
    }

    /// None if there is no such thing yet.
    pub fn bind(&self, reference: &Reference, event: &Event, shared: &mut Shared) -> Option<Place> {
        let (name, is_node, input) = match reference {
            Reference::Origin => return Some(Place::Origin),
            Reference::Camera => return Some(Place::Camera),
            Reference::Target => return self.locate(&Place::Target).map(|_| Place::Target),
            Reference::Named { name, is_node, input } => (name, *is_node, *input),
        };
        if is_node && let Some(node) = self.effect.oldest_named(name) {
            return Some(Place::Node(self.effect.nodes[node].serial));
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
        let host = id.and_then(|id| Some((id, self.stage.host(id)?)));
        let is_root = bone.eq_ignore_ascii_case("Root");
        let is_bone = |(_, host): &(_, Host)| find_bone(host.figure, is_on_hanger, bone).is_some();
        let is_known = host.as_ref().is_some_and(is_bone);
        if !is_known {
            let inputs = [Place::Origin, Place::Target, Place::Extra];
            let input = input.and_then(|index| inputs.into_iter().nth(index));
            if let Some(place) = input.filter(|_| !is_prefixed && !is_root) {
                return self.locate(&place).map(|_| place);
            }
            if is_node {
                return None;
            }
        }
        let Some((host, Host { figure, .. })) = host else {
            let place = if is_on_target { Place::Target } else { Place::Origin };
            return self.locate(&place).map(|_| place);
        };
        if !is_known && !is_root {
            shared.warn(event, Topic::Missing("bone"), || {
                unknown_name("bone", bone, bone_names(figure, is_on_hanger))
            });
        }
        Some(Place::Bone { host, is_on_hanger, name: bone.into() })
    }

    /// None if the thing is gone or dead.
    pub fn locate(&self, place: &Place) -> Option<Transform> {
        let root = |host: &Host| host.figure.root(host.pose, Figure::BODY);
        match place {
            Place::Origin => Some(self.origin),
            Place::Extra => self.effect.extra,
            Place::Camera => Some(decompose(&self.stage.camera())),
            Place::Target => match self.target()? {
                Target::Point(position) => Some(point(position)),
                Target::Host(id) => Some(decompose(&self.stage.root(id)?)),
            },
            Place::Node(serial) => {
                self.node(*serial).filter(|(node, _)| node.is_alive()).map(|(_, world)| world)
            }
            Place::Bone { host, is_on_hanger, name } => {
                let host = self.stage.host(*host)?;
                let hook = find_bone(host.figure, *is_on_hanger, name);
                let frame = hook.map(|hook| host.figure.hook_world(host.pose, hook));
                Some(decompose(&frame.unwrap_or_else(|| root(&host))))
            }
        }
    }

    /// What a node follows. A parent that is dead but still fading keeps carrying it.
    pub fn parent(&self, place: &Place, pivot: Option<&Pivot>) -> Option<Transform> {
        let Place::Node(serial) = place else { return self.locate(place) };
        let (node, world) = self.node(*serial)?;
        Some(pivot.and_then(|pivot| node.pivot(pivot, &world)).unwrap_or(world))
    }

    pub fn has_pivot(&self, place: &Place, pivot: &Pivot) -> bool {
        let Place::Node(serial) = place else { return false };
        self.node(*serial).is_some_and(|(node, world)| node.pivot(pivot, &world).is_some())
    }

    fn node(&self, serial: u32) -> Option<(&Node, Transform)> {
        let index = self.effect.index_of(serial)?;
        let node = &self.effect.nodes[index];
        Some((node, self.drawn.get(index).copied().unwrap_or(node.world)))
    }
}
