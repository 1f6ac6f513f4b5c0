//! The arithmetic of one hit.

use super::hit::{multiplied, round_up};

/// Every term of a hit's damage, in the order in which it is applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageBreakdown {
    pub amount: f32,
    pub mult: f32,
    /// The fraction that gets past resistance.
    pub unresisted: f32,
    /// The damage that is added in proportion to the victim's full health.
    pub by_health: f32,
    pub falloff: f32,
    pub critical: f32,
    pub zone: f32,
    pub difficulty: f32,
    /// The fraction that gets past a guard or a parry.
    pub guard: f32,
    pub cap: i32,
}

impl DamageBreakdown {
    pub fn total(&self) -> i32 {
        self.uncapped().min(self.cap)
    }

    fn uncapped(&self) -> i32 {
        let scale = self.falloff * self.critical * self.zone * self.difficulty;
        round_up(self.resisted(), scale, self.guard)
    }

    fn resisted(&self) -> f64 {
        multiplied(self.amount, self.mult) * f64::from(self.unresisted) + f64::from(self.by_health)
    }

    /// Such as "25 × 1.5 move = 37, × 0.5 zone = 18.5, rounded up to 19". Terms that change nothing are left out.
    pub fn explain(&self) -> String {
        let short = |number: f64| (number * 1e3).round() / 1e3;
        let mut steps = Vec::new();
        let mut running = multiplied(self.amount, self.mult);
        if running != f64::from(self.amount) {
            steps.push(format!("× {} move = {running}", self.mult));
        }
        let terms = [
            ('×', self.unresisted, "resistance"),
            ('+', self.by_health, "of full health"),
            ('×', self.falloff, "falloff"),
            ('×', self.critical, "critical"),
            ('×', self.zone, "zone"),
            ('×', self.difficulty, "difficulty"),
            ('×', self.guard, "guard"),
        ];
        for (sign, term, name) in terms {
            let term = f64::from(term);
            let next = if sign == '+' { running + term } else { running * term };
            if std::mem::replace(&mut running, next) != next {
                steps.push(format!("{sign} {} {name} = {}", short(term), short(next)));
            }
        }
        if short(running) != f64::from(self.uncapped()) {
            steps.push(format!("rounded up to {}", self.uncapped()));
        }
        if self.total() < self.uncapped() {
            steps.push(format!("capped at {}", self.cap));
        }
        format!("{} {}", self.amount, steps.join(", ")).trim_end().into()
    }
}
