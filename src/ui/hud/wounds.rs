//! The health that a bar has just lost, which stays on show for a moment and then drains.

use std::collections::BTreeMap;

use egui::Color32;

use crate::sim::{Seen, Sim, Who};
use crate::ui::Canvas;

/// Ticks for which lost health stays, and the share of a bar that it then drains each tick.
const HOLD: u32 = 35;
const DRAIN: f32 = 0.012;

/// The share of health that each wounded fighter's bar is still draining from.
#[derive(Default)]
pub struct Wounds(BTreeMap<Who, f32>);

/// Shares of a fighter's full health.
#[derive(Clone, Copy)]
pub struct Health {
    pub now: f32,
    pub lately: f32,
}

impl Wounds {
    pub fn tick(&mut self, sim: &Sim) {
        let drained = |seen: Seen| {
            let is_draining = sim.tick().saturating_sub(seen.vitals.wounded_at) > HOLD;
            let shown = self.health(&seen).lately - if is_draining { DRAIN } else { 0.0 };
            Some((seen.who, shown.max(seen.vitals.share()))).filter(|(_, shown)| *shown < 1.0)
        };
        self.0 = sim.roster().iter().filter_map(drained).collect();
    }

    pub fn health(&self, seen: &Seen) -> Health {
        Health { now: seen.vitals.share(), lately: *self.0.get(&seen.who).unwrap_or(&1.0) }
    }
}

impl Health {
    pub fn fills(self, canvas: &Canvas, color: Color32) -> [(f32, Color32); 2] {
        [(self.lately, canvas.colors.text), (self.now, color)]
    }
}
