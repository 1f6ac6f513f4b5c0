//! The trail on a health bar: recently lost health stays visible for a moment, and then drains.

use std::collections::BTreeMap;

use egui::Color32;

use crate::sim::{FighterId, FighterRef, Sim};
use crate::ui::Canvas;

/// How long the trail stays after the last damage.
const HOLD_TICKS: u32 = 35;
/// As a fraction of full health.
const DRAIN_PER_TICK: f32 = 0.012;

/// Where each tracked fighter's trail ends, as a fraction of its full health.
#[derive(Default)]
pub struct HealthTrails(BTreeMap<FighterId, f32>);

/// What a health bar shows, in fractions of full health.
#[derive(Clone, Copy)]
pub struct HealthDisplay {
    pub current: f32,
    pub trail: f32,
}

impl HealthTrails {
    pub fn tick(&mut self, sim: &Sim, tracked: impl IntoIterator<Item = FighterId>) {
        let drained = |fighter: FighterRef| {
            let is_draining = sim.tick().saturating_sub(fighter.vitals.damaged_at) > HOLD_TICKS;
            let trail =
                self.health(&fighter).trail - if is_draining { DRAIN_PER_TICK } else { 0.0 };
            (fighter.id, trail.max(fighter.vitals.fraction()))
        };
        let fighters = sim.fighters();
        self.0 = tracked.into_iter().filter_map(|id| fighters.get(id)).map(drained).collect();
    }

    pub fn health(&self, fighter: &FighterRef) -> HealthDisplay {
        let current = fighter.vitals.fraction();
        HealthDisplay { current, trail: *self.0.get(&fighter.id).unwrap_or(&current) }
    }
}

impl HealthDisplay {
    /// The fills for [`Canvas::bar`]: the trail, and then current health over it.
    pub fn fills(self, canvas: &Canvas, color: Color32) -> [(f32, Color32); 2] {
        [(self.trail, canvas.colors.text), (self.current, color)]
    }
}
