//! Puts the simulation's limits, arithmetic and decisions into words, for the debugger and the log.

#[cfg(feature = "client")]
mod rules;

use std::fmt;

use crate::content::Content;
use crate::content::input::{ButtonNames, InputPattern};
use crate::content::projectile::MAX_GENERATIONS;
use crate::sim::{AiDecision, BlockedReason, DamageBreakdown, Limit, Miss, MissReason, multiplied};

impl Limit {
    pub fn explain(self, content: &Content) -> String {
        match self {
            Self::Projectiles => format!(
                "{} projectiles are in flight or were asked for at once, so no more are launched; raise `most_projectiles` in game.toml if that is meant",
                content.rules.most_projectiles
            ),
            Self::Generations(kind) => format!(
                "the projectile `{}` spawns nothing more, as {MAX_GENERATIONS} generations have led to it",
                content.name(kind)
            ),
            Self::Reach(kind) => format!(
                "the projectile `{}` cannot be thrown as far as its aim, so it was not launched",
                content.name(kind)
            ),
            Self::Shots => {
                "too many scheduled shots are on their way, so no more are released".into()
            }
            Self::Fighters => format!(
                "there are {} fighters, so there is no room for more; raise `most_fighters` in game.toml if that is meant",
                content.rules.most_fighters
            ),
        }
    }
}

impl DamageBreakdown {
    /// Such as "25 × 1.5 move = 37, × 0.5 zone = 18.5, rounded up to 19". Terms that change nothing are left out.
    pub fn explain(&self) -> String {
        // Every field is named, so that a new term cannot be left out.
        let Self {
            amount,
            mult,
            resistance_scale,
            health_bonus,
            falloff,
            critical,
            zone,
            difficulty,
            stats,
            rules,
            bonus,
            guard,
            cap,
            absorbed,
        } = *self;
        let short = |number: f64| (number * 1e3).round() / 1e3;
        let mut steps = Vec::new();
        let mut running = multiplied(amount, mult);
        if running != f64::from(amount) {
            steps.push(format!("× {mult} move = {running}"));
        }
        let terms = [
            ('×', resistance_scale, "resistance"),
            ('+', health_bonus, "of full health"),
            ('×', falloff, "falloff"),
            ('×', critical, "critical"),
            ('×', zone, "zone"),
            ('×', difficulty, "difficulty"),
            ('×', stats, "stats"),
            ('×', rules, "rules"),
            ('+', bonus, "bonus"),
            ('×', guard, "guard"),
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
        if cap < self.uncapped() {
            steps.push(format!("capped at {cap}"));
        }
        if absorbed > 0 {
            steps.push(format!("less {absorbed} absorbed"));
        }
        format!("{amount} {}", steps.join(", ")).trim_end().into()
    }
}

impl Miss {
    pub fn explain(&self, pattern: &InputPattern, names: &ButtonNames) -> String {
        let step = self.step;
        let ticks = |count: u32| format!("{count} tick{}", if count == 1 { "" } else { "s" });
        match (self.reason, self.is_leniency) {
            (MissReason::Overlong(by), false) => {
                format!("step {step} was held {} too long", ticks(by))
            }
            (MissReason::Overlong(by), true) => format!("step {step} came {} too late", ticks(by)),
            (MissReason::Early(by), _) => format!("step {step} was let go {} too soon", ticks(by)),
            (MissReason::Missing, is_leniency) => {
                format!("step {} is not in the history", step - usize::from(is_leniency))
            }
            (MissReason::Wrong(held), true) => {
                format!(
                    "`{}` was held before step {step}, where nothing may be",
                    names.describe(held)
                )
            }
            (MissReason::Wrong(held), false) => {
                let wanted = pattern.text.split(',').nth(step - 1).unwrap_or_default().trim();
                format!("step {step} wants `{wanted}`, and was `{}`", names.describe(held))
            }
        }
    }
}

impl fmt::Display for BlockedReason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::NotInMoveset => "this weapon does not have it",
            Self::NoCancelWindow => "the running move has no cancel window open for it",
            Self::NeedsAir => "it needs to be in the air",
            Self::NeedsExposedFoe => "it needs an exposed foe within reach",
            Self::NeedsGround => "it needs to be on the ground",
            Self::NeedsVictim => "it needs a foe within its range that can be seized",
            Self::NoStamina => "there is too little stamina",
            Self::Locked => "it is locked, or a status forbids it",
            Self::ConditionFalse => "its `if` is false",
            Self::CannotPay => "its `cost` cannot be paid",
            Self::Cooldown => "it is cooling down",
        })
    }
}

impl fmt::Display for AiDecision<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dead => write!(formatter, "Dead"),
            Self::InHitstun => write!(formatter, "In hitstun"),
            Self::Defending { action } => write!(formatter, "Answering a threat with {action}"),
            Self::NoTarget => write!(formatter, "Has noticed nobody"),
            Self::Attacking { action } => write!(formatter, "Attacking with {action}"),
            Self::Approaching { action, range } => {
                write!(formatter, "Closing to {range:.1} m for {action}")
            }
            Self::Recovering { ticks } => write!(formatter, "Only defending, for {ticks} ticks"),
            Self::Resting { ticks } => write!(formatter, "Resting for {ticks} ticks"),
            Self::Waiting => write!(formatter, "Waiting for its turn, or for an attack that suits"),
        }
    }
}
