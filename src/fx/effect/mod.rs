//! The state of one running script: its clock, its nodes and its child effects.

pub mod resolver;

use fastrand::Rng;

use crate::content::fx::{FxEvent, NodeName, Script, StateBit};
use crate::fx::node::Node;
use crate::fx::util::FULL_POWER;
use crate::fx::world::{EffectWorld, HostId, Target};
use crate::math::Transform;
use crate::math::time::ScaledTime;

pub struct Effect {
    pub serial: u32,
    pub script: Script,
    pub origin: Transform,
    pub host: Option<HostId>,
    /// The host's hanger that it was played on.
    pub hanger: Option<String>,
    pub target: Option<Target>,
    /// A child's third input.
    pub third_input: Option<Transform>,
    pub power: f32,
    pub random: Rng,
    /// In ticks. Two ticks make a frame.
    pub age: u32,
    pub time: ScaledTime,
    /// The time step of the last tick, in frames.
    pub dt: f32,
    pub phase: EffectPhase,
    /// The state bits that are set on the effect itself.
    pub bits: Vec<StateBit>,
    pub sees_host_bits: bool,
    /// One for each condition.
    pub condition_states: Vec<ConditionState>,
    /// Whether it has run an event that destroys all its nodes.
    pub is_cleared: bool,
    /// Oldest first, so a parent comes before its children. Dead nodes stay while they fade.
    pub nodes: Vec<Node>,
    pub children: Vec<ChildEffect>,
}

pub struct ChildEffect {
    /// The serial of the node that started it.
    pub node: u32,
    pub effect: Effect,
}

/// Whether a condition can fire.
#[derive(Clone, Copy, PartialEq)]
pub enum ConditionState {
    Armed,
    /// It cannot fire again until this frame.
    CoolingDown(u32),
    Spent,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum EffectPhase {
    Running,
    /// It starts dying on its next whole frame.
    StopRequested,
    Dying,
    /// All its nodes are dead, though some may still be fading.
    Finished,
}

impl Effect {
    pub fn new(serial: u32, script: &Script, origin: Transform, power: f32, seed: u64) -> Self {
        Self {
            serial,
            script: script.clone(),
            origin,
            host: None,
            hanger: None,
            target: None,
            third_input: None,
            power: if power.is_nan() { FULL_POWER } else { power.clamp(0.0, FULL_POWER) },
            random: Rng::with_seed(seed),
            age: 0,
            time: ScaledTime::default(),
            dt: 0.0,
            phase: EffectPhase::Running,
            bits: Vec::new(),
            sees_host_bits: script.flags.inherits_bits,
            condition_states: vec![ConditionState::Armed; script.conditions.len()],
            is_cleared: false,
            nodes: Vec::new(),
            children: Vec::new(),
        }
    }

    pub fn frame(&self) -> u32 {
        self.age / 2
    }

    /// Asks it to stop. It runs its death conditions on its next whole frame.
    pub fn stop(&mut self) {
        if self.phase == EffectPhase::Running {
            self.phase = EffectPhase::StopRequested;
        }
    }

    pub fn is_finished(&self) -> bool {
        self.phase == EffectPhase::Finished && self.nodes.is_empty() && self.children.is_empty()
    }

    pub fn living_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_alive())
    }

    pub fn oldest_named(&self, name: &NodeName) -> Option<usize> {
        self.nodes.iter().position(|node| node.is_alive() && node.event.name.as_ref() == Some(name))
    }

    pub fn index_of(&self, serial: u32) -> Option<usize> {
        self.nodes.binary_search_by_key(&serial, |node| node.serial).ok()
    }

    /// Calls `visit` on it and then on each of its descendants.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.effect.visit(visit));
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.effect.visit_mut(visit));
    }

    pub fn has_bit(&self, bit: &str, world: &dyn EffectWorld) -> bool {
        self.bits.iter().any(|set| **set == *bit)
            || (self.sees_host_bits && self.host.is_some_and(|host| world.has_bit(host, bit)))
    }

    /// Whether an event's `While` and `Until` allow a node with these bits to live.
    pub fn bits_allow(
        &self,
        event: &FxEvent,
        node_bits: &[StateBit],
        world: &dyn EffectWorld,
    ) -> bool {
        let is_set =
            |bit: &str| node_bits.iter().any(|set| **set == *bit) || self.has_bit(bit, world);
        event.lives_while.as_ref().is_none_or(|test| test.passes(is_set))
            && !event.lives_until.as_ref().is_some_and(|test| test.passes(is_set))
    }
}
