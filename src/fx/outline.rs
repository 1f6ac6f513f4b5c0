//! The running effects as a tree, for the debugger.

use glam::Vec3;

use super::Effects;
use super::effect::{Effect, Life};
use super::node::Node;
use super::places::Place;

/// An effect, or one of its nodes.
pub struct Branch {
    pub serial: u32,
    pub name: String,
    /// What it carries, and whether it is ending.
    pub notes: Vec<String>,
    pub position: Vec3,
    pub branches: Vec<Branch>,
}

impl Effects {
    /// In the order that they were played.
    pub fn outline(&self) -> impl Iterator<Item = Branch> {
        self.running.iter().map(|running| Branch::of_effect(&running.effect))
    }
}

impl Branch {
    fn of_effect(effect: &Effect) -> Self {
        let mut events = effect.script.conditions.iter().flat_map(|condition| &condition.events);
        let file = events.next().map_or("an empty script", |event| &event.site.file);
        let mut notes = vec![format!("frame {}", effect.frame())];
        notes.extend((effect.life != Life::Running).then(|| "ending".into()));
        Self {
            serial: effect.serial,
            name: file.trim_start_matches("data/fx/").into(),
            notes,
            position: effect.origin.translation,
            branches: Self::below(effect, None),
        }
    }

    /// What has lost its node hangs from the effect itself.
    fn below(effect: &Effect, parent: Option<u32>) -> Vec<Self> {
        let present = |serial: u32| effect.index_of(serial).map(|_| serial);
        let nodes = effect.nodes.iter().filter(|node| match node.parent {
            Place::Node(serial) if parent.is_some() => parent == Some(serial),
            Place::Node(serial) => present(serial).is_none(),
            _ => parent.is_none(),
        });
        let children = effect.children.iter().filter(|(node, _)| present(*node) == parent);
        let nodes = nodes.map(|node| Self::of_node(effect, node));
        nodes.chain(children.map(|(_, child)| Self::of_effect(child))).collect()
    }

    fn of_node(effect: &Effect, node: &Node) -> Self {
        let line = node.event.site.place.as_ref().map_or(0, |place| place.line);
        let cargo = [
            ("model", node.geom.is_some() || node.group.is_some() || node.playback.is_some()),
            ("ribbon", node.ribbon.is_some()),
            ("decal", node.decal.is_some()),
            ("cloth", node.cloth.is_some()),
            ("sound", node.looping.is_some()),
            ("body", node.body.is_some()),
            ("fading", !node.is_alive()),
        ];
        let particles: u64 = node.emitters.iter().map(|emitter| u64::from(emitter.live)).sum();
        let particles = (!node.emitters.is_empty()).then(|| format!("{particles} particles"));
        let cargo = cargo.into_iter().filter(|(_, has)| *has).map(|(word, _)| word.into());
        Self {
            serial: node.serial,
            name: node.event.name.as_ref().map_or(format!("line {line}"), |name| name.text.clone()),
            notes: particles.into_iter().chain(cargo).collect(),
            position: node.world.translation,
            branches: Self::below(effect, Some(node.serial)),
        }
    }
}
