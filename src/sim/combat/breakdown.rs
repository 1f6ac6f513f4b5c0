//! The arithmetic of one hit.

use super::hit::{multiplied, round_up};

/// Every term of a hit's damage, in the order in which it is applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageBreakdown {
    pub amount: f32,
    /// The timeline entry's multiplier.
    pub mult: f32,
    /// The fraction that gets past resistance.
    pub resistance_scale: f32,
    /// The damage that is added in proportion to the victim's full health.
    pub health_bonus: f32,
    pub falloff: f32,
    pub critical: f32,
    /// The multiplier of the body part that was hit.
    pub zone: f32,
    pub difficulty: f32,
    /// The product of the attacker's and the victim's stats.
    pub stats: f32,
    /// What rules have multiplied it by, and then added to it.
    pub rules: f32,
    pub bonus: f32,
    /// The fraction that gets past a guard or a parry.
    pub guard: f32,
    /// The most health that one hit may take from this victim.
    pub cap: i32,
    /// What counters take in place of health.
    pub absorbed: i32,
}

impl DamageBreakdown {
    pub fn total(&self) -> i32 {
        (self.uncapped().min(self.cap) - self.absorbed).max(0)
    }

    /// The total before the victim's `cap` is applied.
    pub fn uncapped(&self) -> i32 {
        let scale = self.falloff * self.critical * self.zone * self.difficulty;
        let scaled = self.resisted() * f64::from(scale * self.stats * self.rules);
        round_up(scaled + f64::from(self.bonus), 1.0, self.guard).max(0)
    }

    fn resisted(&self) -> f64 {
        multiplied(self.amount, self.mult) * f64::from(self.resistance_scale)
            + f64::from(self.health_bonus)
    }
}
