//! One running script: its clock, its nodes, its children and its death.

use fastrand::Rng;

use super::conditions::Arming;
use super::node::Node;
use super::places::Place;
use super::shared::{Context, Shared};
use super::{HostId, Stage, Target};
use crate::content::fx::{Bit, Channels, Event, Name, Script, Trigger};
use crate::math::Transform;

pub struct Effect {
    pub serial: u32,
    pub script: Script,
    pub origin: Transform,
    pub host: Option<HostId>,
    /// The host's hanger that it was played on.
    pub hanger: Option<String>,
    pub target: Option<Target>,
    /// A child's third input.
    pub extra: Option<Transform>,
    pub power: f32,
    pub random: Rng,
    /// Ticks. Two make a frame.
    pub age: u32,
    /// Frames that the last tick moved things by.
    pub h: f32,
    pub life: Life,
    /// Those set on the effect itself.
    pub bits: Vec<Bit>,
    pub sees_host_bits: bool,
    /// One for each condition.
    pub armings: Vec<Arming>,
    /// It has destroyed all its nodes at once.
    pub is_cleared: bool,
    /// Oldest first, so a parent comes before its children. The dead stay while they fade.
    pub nodes: Vec<Node>,
    /// Each with the serial of the node that started it.
    pub children: Vec<(u32, Effect)>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Life {
    Running,
    /// It starts dying on its next whole frame.
    Told,
    Dying,
    /// Only the fading of its dead nodes is left.
    Finished,
}

impl Effect {
    /// It does nothing until it is started.
    pub fn new(
        script: &Script,
        origin: Transform,
        power: f32,
        seed: u64,
        shared: &mut Shared,
    ) -> Self {
        Self {
            serial: shared.serial(),
            script: script.clone(),
            origin,
            host: None,
            hanger: None,
            target: None,
            extra: None,
            power: if power.is_nan() { 10.0 } else { power.clamp(0.0, 10.0) },
            random: Rng::with_seed(seed),
            age: 0,
            h: 0.0,
            life: Life::Running,
            bits: Vec::new(),
            sees_host_bits: script.flags.inherits_bits,
            armings: vec![Arming::Armed; script.conditions.len()],
            is_cleared: false,
            nodes: shared.spare_nodes.pop().unwrap_or_default(),
            children: Vec::new(),
        }
    }

    /// Runs frame 0.
    pub fn start(&mut self, context: &mut Context) {
        let is_animal = |host| context.stage.has_bit(host, "ANIMAL_HEAD");
        if !self.script.flags.suits_animal_heads && self.host.is_some_and(is_animal) {
            self.life = Life::Finished;
            return;
        }
        self.h = self.step(context.stage);
        self.run_frame(context);
    }

    pub fn tick(&mut self, context: &mut Context) {
        self.age += 1;
        self.h = self.step(context.stage);
        if self.host.is_some_and(|host| context.stage.root(host).is_none()) {
            self.stop();
        }
        self.move_nodes(context);
        let older_children = self.children.len();
        if self.age.is_multiple_of(2) && self.life != Life::Finished {
            self.run_frame(context);
        }
        for child in 0..older_children {
            self.feed_child(child, context.stage);
            self.children[child].1.tick(context);
        }
        for (_, child) in self.children.extract_if(.., |(_, child)| child.is_over()) {
            context.shared.spare_nodes.push(child.nodes);
        }
        self.nodes.retain(|node| !node.is_spent());
    }

    fn step(&self, stage: &dyn Stage) -> f32 {
        let host = self.host.filter(|_| self.script.flags.inherits_pace);
        0.5 * self.script.anim_scale * host.map_or(1.0, |host| stage.pace(host))
    }

    pub fn frame(&self) -> u32 {
        self.age / 2
    }

    fn run_frame(&mut self, context: &mut Context) {
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            let is_due = node.lifespan.is_some_and(|frames| (self.age - node.born) / 2 >= frames);
            if node.is_alive()
                && (is_due || !self.bits_allow(&node.event, &node.bits, context.stage))
            {
                self.mark_dead(index, context);
            }
        }
        self.pass_on_deaths(context);
        if self.script.lifespan.is_some_and(|frames| self.frame() >= frames) {
            self.stop();
        }
        if self.life == Life::Told {
            self.life = Life::Dying;
            self.run_death_conditions(context);
        }
        self.run_conditions(context);
        let cycles =
            || self.script.conditions.iter().any(|c| matches!(c.trigger, Trigger::Cycle(_)));
        let is_done = match self.life {
            Life::Dying => !self.living().any(|node| node.is_death_made),
            _ => self.is_cleared && self.living().next().is_none() && !cycles(),
        };
        if is_done {
            self.kill_all(context);
            self.life = Life::Finished;
        }
    }

    /// Tells it to die.
    pub fn stop(&mut self) {
        if self.life == Life::Running {
            self.life = Life::Told;
        }
    }

    pub fn is_over(&self) -> bool {
        self.life == Life::Finished && self.nodes.is_empty() && self.children.is_empty()
    }

    pub fn living(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_alive())
    }

    pub fn oldest_named(&self, name: &Name) -> Option<usize> {
        self.nodes.iter().position(|node| node.is_alive() && node.event.name.as_ref() == Some(name))
    }

    pub fn index_of(&self, serial: u32) -> Option<usize> {
        self.nodes.binary_search_by_key(&serial, |node| node.serial).ok()
    }

    /// Calls `visit` on it and then on each of its descendants.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|(_, child)| child.visit(visit));
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|(_, child)| child.visit_mut(visit));
    }

    pub fn has_bit(&self, bit: &str, stage: &dyn Stage) -> bool {
        self.bits.iter().any(|own| **own == *bit)
            || (self.sees_host_bits && self.host.is_some_and(|host| stage.has_bit(host, bit)))
    }

    /// Whether an event's `While` and `Until` let a node with these bits of its own live.
    pub fn bits_allow(&self, event: &Event, own: &[Bit], stage: &dyn Stage) -> bool {
        let is_set = |bit: &str| own.iter().any(|own| **own == *bit) || self.has_bit(bit, stage);
        event.lives_while.as_ref().is_none_or(|test| test.passes(is_set))
            && !event.lives_until.as_ref().is_some_and(|test| test.passes(is_set))
    }

    pub fn kill(&mut self, index: usize, context: &mut Context) {
        self.mark_dead(index, context);
        self.pass_on_deaths(context);
    }

    pub fn kill_all(&mut self, context: &mut Context) {
        (0..self.nodes.len()).for_each(|index| self.mark_dead(index, context));
        self.pass_on_deaths(context);
    }

    fn mark_dead(&mut self, index: usize, context: &mut Context) {
        let node = &mut self.nodes[index];
        if node.is_alive() {
            node.died = Some(node.clock);
            context.living_nodes -= 1;
        }
    }

    /// The dead take their attached nodes and their child effects with them.
    fn pass_on_deaths(&mut self, context: &mut Context) {
        let is_gone =
            |own: &Self, serial| own.index_of(serial).is_none_or(|at| !own.nodes[at].is_alive());
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            if let Place::Node(parent) = node.parent
                && node.is_alive()
                && node.event.update != Channels::NONE
                && is_gone(self, parent)
            {
                self.mark_dead(index, context);
            }
        }
        for child in 0..self.children.len() {
            if is_gone(self, self.children[child].0) {
                self.children[child].1.stop();
            }
        }
    }

    /// Hands a child its inputs: its node, that node's magnet and what that node looks at.
    pub fn feed_child(&mut self, child: usize, stage: &dyn Stage) {
        let Some(node) = self.index_of(self.children[child].0).map(|at| &self.nodes[at]) else {
            return;
        };
        let places = self.places(stage);
        let target = match &node.links.magnet {
            None | Some(Place::Target) => places.target(),
            Some(magnet) => places.locate(magnet).map(|magnet| Target::Point(magnet.translation)),
        };
        let extra = node.links.look_at.as_ref().and_then(|place| places.locate(place));
        let (origin, child) = (node.world, &mut self.children[child].1);
        (child.origin, child.target, child.extra) = (origin, target, extra);
    }
}
