//! What all running effects have in common.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::effect::Effect;
use super::node::Node;
use super::physics::Physics;
use super::visuals::{Birth, Births};
use super::{Sound, Stage};
use crate::content::fx::{Event, Force};
use crate::content::{Image, Model, Problem};

/// A renderer that is further behind than this misses the older particles.
const LONGEST_KEPT_BIRTH: u32 = 3600;

pub struct Shared {
    pub epoch: u64,
    pub tick: u32,
    pub births: Vec<Arc<Births>>,
    /// An upper bound on the living particles.
    pub particles: u32,
    /// Those of all effects, living or fading.
    pub nodes: usize,
    pub dropped: Dropped,
    pub sounds: Vec<Sound>,
    /// Those of the last frame and of this tick.
    pub pushes: Vec<Push>,
    pub physics: Physics,
    /// Free-standing effects that collisions and broken joints have asked for, not yet started.
    pub loose: Vec<Effect>,
    /// The storage of finished effects, for new ones.
    pub spare_nodes: Vec<Vec<Node>>,
    /// Each is logged when it is first raised.
    pub warnings: Vec<Problem>,
    /// Nobody sees these effects, so nothing is warned of.
    pub is_aside: bool,
    warned: HashSet<(u64, &'static str)>,
    /// Models in a costume's texture, by the ids of the two.
    dressed: HashMap<(u64, u64), Arc<Model>>,
    birth_count: u64,
    serial: u32,
}

/// What has been left out to stay within the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Dropped {
    pub effects: u64,
    pub nodes: u64,
    pub particles: u64,
}

/// A behaviour's force, as other effects feel it.
pub struct Push {
    pub tick: u32,
    pub effect: u32,
    pub node: u32,
    pub position: Vec3,
    pub forward: Vec3,
    pub force: Force,
}

impl Push {
    /// None beyond its reach.
    pub fn power_at(&self, distance: f32) -> Option<f32> {
        let Force { power, radius, .. } = self.force;
        (distance < radius).then(|| power * (1.0 - distance / radius))
    }
}

/// What one effect and its children have to hand during a tick.
pub struct Context<'a> {
    pub stage: &'a dyn Stage,
    pub shared: &'a mut Shared,
    /// The outermost script's.
    pub fingerprint: u64,
    pub living_nodes: usize,
    /// With those that are dead but still fading.
    pub held_nodes: usize,
    pub events_run: usize,
}

impl<'a> Context<'a> {
    pub fn new(root: &Effect, stage: &'a dyn Stage, shared: &'a mut Shared) -> Self {
        let (mut living_nodes, mut held_nodes) = (0, 0);
        root.visit(&mut |effect| {
            living_nodes += effect.living().count();
            held_nodes += effect.nodes.len();
        });
        Self {
            stage,
            shared,
            fingerprint: root.script.fingerprint,
            living_nodes,
            held_nodes,
            events_run: 0,
        }
    }
}

impl Default for Shared {
    fn default() -> Self {
        static EPOCHS: AtomicU64 = AtomicU64::new(1);
        Self {
            epoch: EPOCHS.fetch_add(1, Ordering::Relaxed),
            tick: 0,
            is_aside: false,
            births: Vec::new(),
            particles: 0,
            nodes: 0,
            dropped: Dropped::default(),
            sounds: Vec::new(),
            pushes: Vec::new(),
            physics: Physics::default(),
            loose: Vec::new(),
            spare_nodes: Vec::new(),
            warnings: Vec::new(),
            warned: HashSet::new(),
            dressed: HashMap::new(),
            birth_count: 0,
            serial: 0,
        }
    }
}

impl Shared {
    pub fn dress(&mut self, model: &Arc<Model>, costume: Option<Arc<Image>>) -> Arc<Model> {
        let Some(image) = costume else { return model.clone() };
        self.dressed
            .entry((model.id, image.id))
            .or_insert_with(|| Arc::new(model.wearing(&image)))
            .clone()
    }

    pub fn begin_tick(&mut self) {
        self.tick += 1;
        self.particles = 0;
        self.births.retain(|births| births.expires >= self.tick);
        self.pushes.retain(|push| push.tick + 2 >= self.tick);
        self.physics.step(self.pushes.iter().filter(|push| push.tick + 1 == self.tick));
    }

    /// A number for an effect, node or emitter, greater than any before.
    pub fn serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    pub fn add_birth(&mut self, birth: Birth, ticks_to_live: u32) {
        let is_open =
            |births: &Arc<Births>| births.list.last().is_some_and(|last| last.tick == birth.tick);
        if !self.births.last().is_some_and(is_open) {
            self.births.push(Births { first: self.birth_count, expires: 0, list: vec![] }.into());
        }
        if let Some(births) = self.births.last_mut().map(Arc::make_mut) {
            births.expires = births.expires.max(self.tick + ticks_to_live.min(LONGEST_KEPT_BIRTH));
            births.list.push(birth);
        }
        self.birth_count += 1;
        self.particles = self.particles.saturating_add(birth.count);
    }

    /// A warning that has been raised before is dropped.
    pub fn warn(&mut self, event: &Event, topic: Topic, message: impl FnOnce() -> String) {
        let line = event.site.place.as_ref().map_or(0, |place| place.line);
        let key = match topic {
            Topic::Limit(name, script) => (script, name),
            Topic::Missing(name) => {
                (xxh3_64_with_seed(event.site.file.as_bytes(), line as u64), name)
            }
        };
        if !self.is_aside && self.warned.insert(key) {
            let warning = Problem { message: message(), ..event.site.clone() };
            tracing::warn!("{warning}");
            self.warnings.push(warning);
        }
    }
}

pub enum Topic {
    /// Raised once for the script with this fingerprint.
    Limit(&'static str, u64),
    /// Raised once for an event.
    Missing(&'static str),
}
