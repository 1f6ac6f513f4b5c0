//! The health that a bar has just lost, which stays on show for a moment and then drains.

use std::collections::BTreeMap;

use egui::Color32;

use crate::sim::{FighterId, FighterRef, Sim};
use crate::ui::Canvas;

/// Ticks for which lost health stays, and the share of a bar that it then drains each tick.
const HOLD: u32 = 35;
const DRAIN: f32 = 0.012;

/// The share of health that each watched fighter's bar is draining from.
#[derive(Default)]
pub struct Wounds(BTreeMap<FighterId, f32>);

/// Shares of a fighter's full health.
#[derive(Clone, Copy)]
pub struct Health {
    pub now: f32,
    pub lately: f32,
}

impl Wounds {
    pub fn tick(&mut self, sim: &Sim, watched: impl IntoIterator<Item = FighterId>) {
        let drained = |seen: FighterRef| {
            let is_draining = sim.tick().saturating_sub(seen.vitals.damaged_at) > HOLD;
            let shown = self.health(&seen).lately - if is_draining { DRAIN } else { 0.0 };
            (seen.id, shown.max(seen.vitals.fraction()))
        };
        let fighters = sim.fighters();
        self.0 = watched.into_iter().filter_map(|who| fighters.get(who)).map(drained).collect();
    }

    pub fn health(&self, seen: &FighterRef) -> Health {
        let now = seen.vitals.fraction();
        Health { now, lately: *self.0.get(&seen.id).unwrap_or(&now) }
    }
}

impl Health {
    pub fn fills(self, canvas: &Canvas, color: Color32) -> [(f32, Color32); 2] {
        [(self.lately, canvas.colors.text), (self.now, color)]
    }
}
