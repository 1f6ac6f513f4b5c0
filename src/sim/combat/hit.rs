//! The one kind of hit, which blades, projectiles, skills and damage over time all queue.

use glam::Vec3;

use super::attack::AttackSource;
use crate::content::Character;
use crate::content::damage::{Damage, PainMode};
use crate::sim::{DamageBreakdown, FighterId};

#[derive(Clone, Debug)]
pub struct Hit {
    pub attacker: Option<FighterId>,
    pub victim: FighterId,
    pub damage: Damage,
    pub mult: f32,
    /// Counts only where the damage's own mode is `allow`.
    pub attacker_pain: PainMode,
    pub is_combo: bool,
    pub credit: Option<AttackSource>,
    /// The share of its damage, and of its debuffs, that reaches the victim.
    pub falloff: [f32; 2],
    /// It is not melee, but a parry turns it aside all the same.
    pub is_parryable: bool,
    /// It is a part of damage over time: already resisted, and no cause of pain.
    pub is_over_time: bool,
    /// Nothing lessens it or adds to it: it is a fall, or a system of the game's own ordered it.
    pub is_exact: bool,
    /// In the victim's volumes.
    pub volume: Option<usize>,
    /// Where the attacker stood.
    pub origin: Vec3,
    pub point: Vec3,
    /// Out of the victim, towards the hilt.
    pub normal: Vec3,
    /// The way that the blade was going.
    pub direction: Vec3,
}

impl Hit {
    /// From nobody and nowhere.
    pub fn on(victim: FighterId, damage: Damage) -> Self {
        Self {
            attacker: None,
            victim,
            damage,
            mult: 1.0,
            attacker_pain: PainMode::Allow,
            is_combo: false,
            credit: None,
            falloff: [1.0; 2],
            is_parryable: false,
            is_over_time: false,
            is_exact: false,
            volume: None,
            origin: Vec3::ZERO,
            point: Vec3::ZERO,
            normal: Vec3::ZERO,
            direction: Vec3::ZERO,
        }
    }

    /// Its arithmetic, but for the critical, the zone, the difficulty and the guard.
    pub fn breakdown(&self, victim: &Character) -> DamageBreakdown {
        let (Damage { amount, element, share, .. }, resist) = (self.damage, &victim.resist);
        let is_resisted = !self.is_over_time && !self.is_exact;
        let cap = resist.cap.filter(|_| !self.is_exact);
        DamageBreakdown {
            amount,
            mult: self.mult,
            unresisted: if is_resisted { 1.0 - resist.to(element) } else { 1.0 },
            by_health: victim.health as f32 * share * (1.0 - resist.percent.0),
            falloff: self.falloff[0],
            critical: 1.0,
            zone: 1.0,
            difficulty: 1.0,
            guard: 1.0,
            cap: cap.map_or(i32::MAX, |cap| round_up(victim.health.into(), cap.0, 1.0)),
        }
    }

    /// Takes from it whatever would force a fighter to yield.
    pub fn blunt(&mut self) {
        let pain =
            if self.pain_mode() == PainMode::Deny { PainMode::Deny } else { PainMode::Allow };
        self.damage = Damage { knockdown: false, launch: 0.0, pain, ..self.damage };
        self.attacker_pain = pain;
    }

    pub fn pain_mode(&self) -> PainMode {
        match self.damage.pain {
            PainMode::Allow => self.attacker_pain,
            own => own,
        }
    }
}

/// The margins here and in [`round_up`] keep 10 × 0.7 from being 6, or 8.
pub fn multiplied(damage: f32, mult: f32) -> f64 {
    (f64::from(damage) * f64::from(mult) * (1.0 + 1e-6)).trunc()
}

/// `scale` is of falloff, a critical and the zone.
pub fn round_up(damage: f64, scale: f32, guard_share: f32) -> i32 {
    (damage * f64::from(scale) * f64::from(guard_share) * (1.0 - 1e-6)).ceil() as i32
}
