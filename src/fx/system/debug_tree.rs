//! The running effects as a tree, for the debugger.

use glam::Vec3;

use super::effects::Effects;
use crate::fx::effect::{Effect, EffectPhase};
use crate::fx::node::Node;
use crate::fx::node::binding::Binding;

/// An effect, or one of its nodes.
pub struct DebugTreeItem {
    pub serial: u32,
    pub name: String,
    /// What is attached to it, and whether it is ending.
    pub notes: Vec<String>,
    pub position: Vec3,
    pub children: Vec<DebugTreeItem>,
}

impl Effects {
    /// In the order that they were played.
    pub fn debug_tree(&self) -> impl Iterator<Item = DebugTreeItem> {
        self.roots.iter().map(|root| DebugTreeItem::of_effect(&root.effect))
    }
}

impl DebugTreeItem {
    fn of_effect(effect: &Effect) -> Self {
        let mut events = effect.script.conditions.iter().flat_map(|condition| &condition.events);
        let file = events.next().map_or("an empty script", |event| &event.warning_template.file);
        let mut notes = vec![format!("frame {}", effect.frame())];
        notes.extend((effect.phase != EffectPhase::Running).then(|| "ending".into()));
        Self {
            serial: effect.serial,
            name: file.trim_start_matches("data/fx/").into(),
            notes,
            position: effect.origin.translation,
            children: Self::children_of(effect, None),
        }
    }

    /// Anything whose parent node is gone is listed under the effect itself.
    fn children_of(effect: &Effect, parent: Option<u32>) -> Vec<Self> {
        let present = |serial: u32| effect.index_of(serial).map(|_| serial);
        let nodes = effect.nodes.iter().filter(|node| match node.parent {
            Binding::Node(serial) if parent.is_some() => parent == Some(serial),
            Binding::Node(serial) => present(serial).is_none(),
            _ => parent.is_none(),
        });
        let children = effect.children.iter().filter(|child| present(child.node) == parent);
        let nodes = nodes.map(|node| Self::of_node(effect, node));
        nodes.chain(children.map(|child| Self::of_effect(&child.effect))).collect()
    }

    fn of_node(effect: &Effect, node: &Node) -> Self {
        let line = node.event.warning_template.location.as_ref().map_or(0, |place| place.line);
        let features = [
            ("model", node.geom.is_some() || node.group.is_some() || node.clip_player.is_some()),
            ("ribbon", node.ribbon.is_some()),
            ("decal", node.decal.is_some()),
            ("cloth", node.cloth.is_some()),
            ("sound", node.looping_sound.is_some()),
            ("body", node.body.is_some()),
            ("fading", !node.is_alive()),
        ];
        let particles: u64 = node.emitters.iter().map(|emitter| u64::from(emitter.live)).sum();
        let particles = (!node.emitters.is_empty()).then(|| format!("{particles} particles"));
        let features = features.into_iter().filter(|(_, has)| *has).map(|(word, _)| word.into());
        Self {
            serial: node.serial,
            name: node.event.name.as_ref().map_or(format!("line {line}"), |name| name.text.clone()),
            notes: particles.into_iter().chain(features).collect(),
            position: node.transform.translation,
            children: Self::children_of(effect, Some(node.serial)),
        }
    }
}
