//! Health.

use serde::{Deserialize, Serialize};

use crate::content::Character;

#[derive(Clone, Serialize, Deserialize)]
pub struct Vitals {
    pub health: i32,
    /// Kept so that a fighter keeps its fraction of health when its maximum changes.
    pub full_health: i32,
    /// The tick on which it last took damage, or died.
    pub damaged_at: u32,
    /// The fraction of a point that rounding has given it, which the next change takes back.
    advance: f32,
}

impl Vitals {
    pub fn full(character: &Character) -> Self {
        Self {
            health: character.health,
            full_health: character.health,
            damaged_at: 0,
            advance: 0.0,
        }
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

    /// Rounds a change up to whole points, so that many small ones still add up to their sum.
    pub fn round_change(&mut self, change: f32) -> f32 {
        let owed = change.clamp(i32::MIN as f32, i32::MAX as f32) - self.advance;
        // The margin is for the error in a product such as 200 × 0.3.
        let points = (owed - 0.01).ceil();
        self.advance = points - owed;
        points
    }

    pub fn rescale(&mut self, full_health: i32) {
        if full_health != self.full_health {
            self.health = (self.fraction() * full_health as f32).ceil() as i32;
            self.full_health = full_health;
        }
    }
}
