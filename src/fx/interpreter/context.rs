//! What a root effect and its children work with during one tick.

use super::shared::SharedState;
use crate::fx::effect::Effect;
use crate::fx::node::emitter::EmitContext;
use crate::fx::world::EffectWorld;

/// Effects never quite stop, so that those which are asked to end do.
pub const MIN_TIME_SCALE: f32 = 0.05;

pub struct TickContext<'a> {
    pub world: &'a dyn EffectWorld,
    pub shared: &'a mut SharedState,
    /// The fingerprint of the root effect's script.
    pub fingerprint: u64,
    pub living_nodes: usize,
    /// The living nodes, plus those that are dead but still fading.
    pub total_nodes: usize,
    pub events_run: usize,
    pub time_scale: f32,
}

impl<'a> TickContext<'a> {
    pub fn new(root: &Effect, world: &'a dyn EffectWorld, shared: &'a mut SharedState) -> Self {
        let (mut living_nodes, mut total_nodes) = (0, 0);
        root.visit(&mut |effect| {
            living_nodes += effect.living_nodes().count();
            total_nodes += effect.nodes.len();
        });
        let fingerprint = root.script.fingerprint;
        let time_scale = world.time_scale(root.host).max(MIN_TIME_SCALE);
        Self { world, shared, fingerprint, living_nodes, total_nodes, events_run: 0, time_scale }
    }

    pub fn for_emitters(&mut self) -> EmitContext<'_> {
        EmitContext {
            world: self.world,
            births: &mut self.shared.births,
            warnings: &mut self.shared.warnings,
            tick: self.shared.tick,
            fingerprint: self.fingerprint,
        }
    }
}
