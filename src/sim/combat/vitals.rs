//! Health and stamina.

use serde::{Deserialize, Serialize};

use crate::content::Character;
use crate::content::character::Stamina;
use crate::math::FloatOps;
use crate::math::time::{TICK_SECONDS, ticks};

#[derive(Clone, Serialize, Deserialize)]
pub struct Vitals {
    pub health: i32,
    /// Kept so that a fighter keeps its fraction of health when its character is edited.
    pub full_health: i32,
    pub stamina: f32,
    ticks_since_spending: u32,
    /// The tick on which it last took damage, or died.
    pub damaged_at: u32,
}

impl Vitals {
    pub fn full(character: &Character) -> Self {
        let (health, stamina) = (character.health, character.stamina.max.0);
        Self { health, full_health: health, stamina, ticks_since_spending: 0, damaged_at: 0 }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn fraction(&self) -> f32 {
        self.health as f32 / self.full_health as f32
    }

    /// Returns what was gained.
    pub fn heal(&mut self, health: i32) -> i32 {
        let before = self.health;
        self.health = self.health.saturating_add(health).min(self.full_health);
        self.health - before
    }

    pub fn spend(&mut self, stamina: f32) {
        if stamina > 0.0 {
            self.stamina = (self.stamina - stamina).at_least(0.0);
            self.ticks_since_spending = 0;
        }
    }

    pub fn recover(&mut self, rules: &Stamina) {
        self.ticks_since_spending = self.ticks_since_spending.saturating_add(1);
        if self.ticks_since_spending > ticks(rules.delay.0) {
            self.stamina += rules.regen.0 * TICK_SECONDS;
        }
        self.stamina = self.stamina.at_most(rules.max.0);
    }

    pub fn rescale(&mut self, full_health: i32) {
        if full_health != self.full_health {
            self.health = (self.fraction() * full_health as f32).ceil() as i32;
            self.full_health = full_health;
        }
    }
}
