//! The state that all running effects share.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::content::fx::Script;
use crate::content::{Image, Model};
use crate::fx::effect::Effect;
use crate::fx::node::Node;
use crate::fx::node::birth_log::BirthLog;
use crate::fx::physics::Physics;
use crate::fx::physics::force::AppliedForce;
use crate::fx::visuals::Sound;
use crate::fx::warnings::Warnings;
use crate::math::Transform;

/// The limit on nodes in all effects together, which stops runaway scripts.
pub const MAX_NODES: usize = 1 << 16;

pub struct SharedState {
    /// It differs after each reset, which tells the renderer to discard its particles.
    pub epoch: u64,
    pub tick: u32,
    pub births: BirthLog,
    /// The number of nodes in all effects, living or fading.
    pub node_count: usize,
    pub dropped_effects: u64,
    pub dropped_nodes: u64,
    pub sounds: Vec<Sound>,
    /// The forces of the last frame and of this tick.
    pub forces: Vec<AppliedForce>,
    pub physics: Physics,
    /// Independent effects that collisions and broken joints have asked for, not yet started.
    pub pending_effects: Vec<Effect>,
    /// The node lists of finished effects, whose storage new effects reuse.
    pub node_pool: Vec<Vec<Node>>,
    pub warnings: Warnings,
    /// Models with a costume's texture, by the ids of the model and the image.
    costumed_models: HashMap<(u64, u64), Arc<Model>>,
    last_serial: u32,
}

impl Default for SharedState {
    fn default() -> Self {
        static EPOCHS: AtomicU64 = AtomicU64::new(1);
        Self {
            epoch: EPOCHS.fetch_add(1, Ordering::Relaxed),
            tick: 0,
            births: BirthLog::default(),
            node_count: 0,
            dropped_effects: 0,
            dropped_nodes: 0,
            sounds: Vec::new(),
            forces: Vec::new(),
            physics: Physics::default(),
            pending_effects: Vec::new(),
            node_pool: Vec::new(),
            warnings: Warnings::default(),
            costumed_models: HashMap::new(),
            last_serial: 0,
        }
    }
}

impl SharedState {
    pub fn begin_tick(&mut self, time_scale: f32) {
        self.tick += 1;
        self.births.begin_tick(self.tick);
        self.forces.retain(|force| force.tick + 2 >= self.tick);
        let forces = self.forces.iter().filter(|force| force.tick + 1 == self.tick);
        self.physics.step(forces, time_scale);
    }

    /// A number for an effect, node or emitter that is greater than any before it.
    pub fn next_serial(&mut self) -> u32 {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }

    /// The effect does nothing until it is started.
    pub fn new_effect(
        &mut self,
        script: &Script,
        origin: Transform,
        power: f32,
        seed: u64,
    ) -> Effect {
        let nodes = self.node_pool.pop().unwrap_or_default();
        Effect { nodes, ..Effect::new(self.next_serial(), script, origin, power, seed) }
    }

    pub fn with_costume(&mut self, model: &Arc<Model>, costume: Option<Arc<Image>>) -> Arc<Model> {
        let Some(image) = costume else { return model.clone() };
        self.costumed_models
            .entry((model.id, image.id))
            .or_insert_with(|| Arc::new(model.with_base_color_map(&image)))
            .clone()
    }
}
