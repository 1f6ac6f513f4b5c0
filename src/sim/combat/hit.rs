//! The one kind of hit, which blades, shots, projectiles, skills and damage over time all queue.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::attack::Instigator;
use crate::content::character::Zone;
use crate::content::damage::{Damage, PainMode};
use crate::content::{Character, Id, Projectile};
use crate::math::yaw_direction;
use crate::sim::movement::body::Body;
use crate::sim::{DamageBreakdown, FighterId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hit {
    pub instigator: Instigator,
    pub victim: FighterId,
    /// Its `pain` already includes the mode that the instigator's move had.
    pub damage: Damage,
    pub geometry: HitGeometry,
    /// The timeline entry's multiplier.
    pub mult: f32,
    pub falloff: Falloff,
    /// The terms of [`DamageBreakdown`] that stats and rules give.
    pub stats: f32,
    pub rules: f32,
    pub bonus: f32,
    /// The damage that counters take in place of health.
    pub absorbed: i32,
    /// The draw for a critical, if rules have needed it before the hit is settled.
    pub critical_roll: Option<f32>,
    /// `Id::NONE` unless a projectile deals it.
    pub projectile: Id<Projectile>,
    /// A parry deflects it even though it is not melee.
    pub is_parryable: bool,
    /// It is one part of damage over time, which is already resisted and causes no pain.
    pub is_over_time: bool,
    /// Nothing lessens it or adds to it, because it comes from a fall or a command.
    pub is_exact: bool,
    pub is_from_rule: bool,
    /// A paired move deals it to its victim.
    pub is_from_hold: bool,
}

/// Where a hit lands, and which way it was going.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct HitGeometry {
    /// An index into the victim's hurt volumes.
    pub volume: Option<usize>,
    /// Where it came from, which decides whether a guard covers it.
    pub origin: Vec3,
    pub point: Vec3,
    /// Out of the victim. Knockback goes the opposite way.
    pub normal: Vec3,
    /// The way that the blade or the shot was moving.
    pub direction: Vec3,
}

/// The fractions of an area's effect that reach a victim.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Falloff {
    pub damage: f32,
    /// The fraction of knockback, damage over time and slows.
    pub effects: f32,
}

impl Hit {
    /// Every hit starts here, so a timeline key that changes hits works for every kind of attack.
    pub fn new(
        instigator: Instigator,
        victim: FighterId,
        mut damage: Damage,
        geometry: HitGeometry,
    ) -> Self {
        if let Some(stamp) = instigator.stamp.filter(|_| damage.pain == PainMode::Allow) {
            damage.pain = stamp.pain;
        }
        Self {
            instigator,
            victim,
            damage,
            geometry,
            mult: 1.0,
            falloff: Falloff { damage: 1.0, effects: 1.0 },
            is_parryable: false,
            is_over_time: false,
            is_exact: false,
            is_from_rule: false,
            is_from_hold: false,
            stats: 1.0,
            rules: 1.0,
            bonus: 0.0,
            absorbed: 0,
            critical_roll: None,
            projectile: Id::NONE,
        }
    }

    /// A hit from nobody that takes exactly this much health.
    pub fn exact(victim: FighterId, amount: f32, geometry: HitGeometry) -> Self {
        let damage = Damage { amount, melee: false, unblockable: true, ..Damage::default() };
        Self { is_exact: true, ..Self::new(Instigator::default(), victim, damage, geometry) }
    }

    /// The terms of its damage. The critical, the zone, the difficulty and the guard are left at 1,
    /// for the `damage` system to set.
    pub fn breakdown(&self, victim: &Character, full_health: i32) -> DamageBreakdown {
        let (Damage { amount, kind, health_fraction, .. }, resist) = (self.damage, &victim.resist);
        let is_resisted = !self.is_over_time && !self.is_exact;
        let cap = resist.cap.filter(|_| !self.is_exact);
        DamageBreakdown {
            amount,
            mult: self.mult,
            resistance_scale: if is_resisted { 1.0 - resist.against(kind) } else { 1.0 },
            health_bonus: full_health as f32 * health_fraction * (1.0 - resist.percent.0),
            falloff: self.falloff.damage,
            critical: 1.0,
            zone: 1.0,
            difficulty: 1.0,
            stats: self.stats,
            rules: self.rules,
            bonus: self.bonus,
            guard: 1.0,
            absorbed: self.absorbed,
            cap: cap.map_or(i32::MAX, |cap| round_up(full_health.into(), cap.0, 1.0)),
        }
    }

    /// Before its roll is drawn, it is critical only if that is certain.
    pub fn is_critical(&self) -> bool {
        let chance = self.damage.crit_chance;
        self.critical_roll.map_or(chance >= 1.0, |roll| roll < chance)
    }

    /// Draws at most once, and not at all for a hit that cannot be critical.
    pub fn roll_for_critical(&mut self, random: &mut fastrand::Rng) {
        if self.damage.crit_chance > 0.0 {
            self.critical_roll.get_or_insert_with(|| random.f32());
        }
    }

    /// Whether an attack deals it, and not a rule, a status or a fall.
    pub fn is_direct(&self) -> bool {
        !self.is_over_time && !self.is_exact && !self.is_from_rule
    }

    /// Whether it comes from the rear third of the circle around its victim.
    pub fn is_from_behind(&self, victim: &Body) -> bool {
        let from = (self.geometry.origin - victim.now.position).with_y(0.0).normalize_or_zero();
        self.is_direct() && from.dot(yaw_direction(victim.now.yaw)) < -0.5
    }

    pub fn zone<'a>(&self, victim: &'a Character) -> Option<&'a Zone> {
        victim.zones.get(victim.volumes.get(self.geometry.volume?)?.zone?)
    }

    /// Removes its knockdown, its launch, its bounces and any forced pain, for a victim that is `unyielding`.
    pub fn remove_forced_reactions(&mut self) {
        (self.damage.knockdown, self.damage.launch) = (false, 0.0);
        (self.damage.wall_bounce, self.damage.ground_bounce) = (0.0, 0.0);
        if self.damage.pain == PainMode::Force {
            self.damage.pain = PainMode::Allow;
        }
    }
}

/// The product, rounded down. The margins here and in [`round_up`] absorb float error, so that
/// 10 × 0.7 is 7, and never 6 or 8.
pub fn multiplied(damage: f32, mult: f32) -> f64 {
    (f64::from(damage) * f64::from(mult) * (1.0 + 1e-6)).trunc()
}

/// `scale` is the product of the falloff, the critical, the zone and the difficulty. `guard` is the
/// fraction that gets past a guard.
pub fn round_up(damage: f64, scale: f32, guard: f32) -> i32 {
    (damage * f64::from(scale) * f64::from(guard) * (1.0 - 1e-6)).ceil() as i32
}
