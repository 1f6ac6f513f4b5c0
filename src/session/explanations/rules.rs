//! Puts rules, counters, statuses and stats into words.

use std::fmt;

use crate::content::Content;
use crate::content::damage::DamageType;
use crate::content::rulebook::{MAX_COUNT, Rule, Stat, Timing, Trigger};
use crate::math::time::TICK_SECONDS;
use crate::sim::{
    ActiveStatus, CounterState, FighterRef, Firing, RuleEvent, Sim, StatTerm, Verdict,
};

/// To three decimal places.
fn short(number: f32) -> f64 {
    (f64::from(number) * 1e3).round() / 1e3 + 0.0
}

fn seconds(ticks: u32) -> String {
    format!("{} s", short(ticks as f32 * TICK_SECONDS))
}

fn ticks(count: u32) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}

impl Rule {
    /// Its file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.site.file, self.site.location.as_ref().map_or(0, |place| place.line))
    }

    /// Such as "on full of poise" or "every 4 s".
    pub fn explain_timing(&self, content: &Content) -> String {
        match self.timing {
            Timing::Watch => "when its condition becomes true".into(),
            Timing::Timer { first, interval: None } => format!("after {}", seconds(first)),
            Timing::Timer { first, interval: Some(interval) } if first == interval => {
                format!("every {}", seconds(interval))
            }
            Timing::Timer { first, interval: Some(interval) } => {
                format!("after {}, and then every {}", seconds(first), seconds(interval))
            }
            Timing::Events if self.of.is_empty() => format!("on {}", self.events()),
            Timing::Events => {
                let names: Vec<&str> = self.of.iter().map(|&id| content.name(id)).collect();
                format!("on {} of {}", self.events(), names.join(" or "))
            }
        }
    }

    fn events(&self) -> String {
        let is_on = |key: &&str| Trigger::from_key(key).is_some_and(|trigger| self.on.has(trigger));
        Trigger::KEYS.iter().copied().filter(is_on).collect::<Vec<_>>().join(" or ")
    }

    /// Such as "on kill, for player, if `wave > 2`: add, fx".
    pub fn explain(&self, content: &Content) -> String {
        let tags: Vec<&str> = self.audience.iter().map(|&id| content.name(id)).collect();
        let keys: Vec<&str> = self.block.keys.iter().copied().filter(|key| *key != "if").collect();
        let parts = [
            Some(self.explain_timing(content)),
            (!tags.is_empty()).then(|| format!(", for {}", tags.join(" or "))),
            self.block.condition.as_ref().map(|condition| format!(", if `{}`", condition.text())),
            (!keys.is_empty()).then(|| format!(": {}", keys.join(", "))),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Why nothing has set it off. `since` is the tick up to which the log has been forgotten.
    pub fn explain_silence(&self, since: Option<u32>) -> String {
        let since = since.map(|tick| format!(" since tick {tick}")).unwrap_or_default();
        let owned = if self.scope.is_owned() { " for its owner" } else { "" };
        match self.timing {
            Timing::Events => format!("There has been no {}{owned}{since}.", self.events()),
            Timing::Timer { .. } => format!("Its timer has not come due{owned}{since}."),
            Timing::Watch => format!("Its condition was not tested{owned} on this tick."),
        }
    }
}

impl Firing {
    /// What set the rule off.
    pub fn explain_cause(&self, content: &Content) -> String {
        match (self.trigger, content.name(self.name)) {
            (Some(trigger), "") => trigger.key().into(),
            (Some(trigger), name) => format!("{} of {name}", trigger.key()),
            (None, _) if self.rule.timing == Timing::Watch => "condition".into(),
            (None, _) => "timer".into(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Ran => "it ran".into(),
            Self::OtherName => "that name is not in its `of`".into(),
            Self::OtherFighter => "that fighter is not in its `for`".into(),
            Self::UsedUp => "it runs `once`, and already has".into(),
            Self::CoolingDown(left) => format!("its `cooldown` had {} left", ticks(*left)),
            Self::ConditionFalse(read) if read.is_empty() => "its `if` was false".into(),
            Self::ConditionFalse(read) => format!("its `if` was false, with {}", read.join(", ")),
            Self::StillTrue => {
                "its `if` is still true, and must be false before it runs again".into()
            }
            Self::CannotPay => "its `cost` could not be paid".into(),
            Self::Cut => {
                "it was cut, after too long a chain or too much work in one tick".to_owned()
            }
        })
    }
}

impl RuleEvent {
    /// Its name, and what its amount means.
    pub fn explain(&self, content: &Content) -> String {
        use Trigger::*;
        let (name, amount) = (content.name(self.name), short(self.amount));
        match self.trigger {
            CounterChanged => format!("{name} {amount:+}"),
            Full | Empty => format!("{name} at {amount}"),
            Chosen if amount == 0.0 => format!("{name}, left"),
            Chosen => format!("{name}, option {amount}"),
            Offered => format!("{name}, options shown: {amount}"),
            _ if amount == 0.0 => name.into(),
            Signal => format!("{name}, amount {amount}"),
            _ => format!("{name} × {amount}"),
        }
    }
}

impl CounterState {
    /// Such as "0 to 100, +20 a second in 12 ticks".
    pub fn explain(&self) -> String {
        let (min, max) = (short(self.min), short(self.max));
        let bounds = match (self.min > -MAX_COUNT, self.max < MAX_COUNT) {
            (true, true) => format!("{min} to {max}"),
            (true, false) => format!("{min} or more"),
            (false, true) => format!("{max} or less"),
            (false, false) => "unbounded".into(),
        };
        match (short(self.rate), self.wait) {
            (0.0, _) => bounds,
            (rate, 0) => format!("{bounds}, {rate:+} a second"),
            (rate, wait) => format!("{bounds}, {rate:+} a second in {}", ticks(wait)),
        }
    }
}

impl ActiveStatus {
    /// Such as "burning × 2, 60 more in 6 parts of fire, for 180 ticks". `now` is on the rules' clock.
    pub fn explain(&self, content: &Content, now: u32) -> String {
        let (name, left) = (content.name(self.status), self.time_left(now));
        let Some(status) = content.rulebook.statuses.get(self.status) else { return name.into() };
        let slow = self.terms(content).find(|term| term.stat == Stat::WalkSpeed);
        let title = match slow.filter(|_| status.is_anonymous && !self.is_from_item) {
            Some(term) => format!("Slowed by {:.0}%", (1.0 - term.amount) * 100.0),
            None if status.is_anonymous && status.over_time.is_some() && !self.is_from_item => {
                "Damage over time".into()
            }
            None if status.max_stacks > 1 => format!("{name} × {}", self.stacks),
            None => name.into(),
        };
        let damage = status.over_time.map(|damage| {
            let each = damage.amount * self.strength * self.stacks as f32;
            let kind = DamageType::name(damage.kind, &content.names);
            let Some(left) = left else {
                return format!(", {} {kind} every {}", short(each), ticks(damage.interval));
            };
            let phase = now.wrapping_sub(self.since) % damage.interval;
            let parts = left.saturating_add(phase) / damage.interval;
            format!(", {:.0} more in {parts} parts of {kind}", each * parts as f32)
        });
        let time = left.map(|left| format!(", for {}", ticks(left)));
        [Some(title), damage, time].into_iter().flatten().collect()
    }
}

impl FighterRef<'_> {
    /// Such as "damage_dealt 1.8 = (1 + 0.5 rage) × 1.2 blessed". `terms` are those of its statuses.
    pub fn explain_stat(&self, sim: &Sim, stat: Stat, terms: &[StatTerm]) -> String {
        let content = sim.content();
        let counter = |id| sim.counter_definition(Some(self), id);
        let base = match stat {
            Stat::Max(id) => counter(id).map(|counter| counter.max),
            Stat::Min(id) => counter(id).map(|counter| counter.min),
            Stat::Rate(id) => counter(id).map(|counter| counter.rate),
            _ => None,
        };
        let base = base.unwrap_or(self.base_stat(stat));
        let [added, multiplied] = [false, true].map(|is_multiplier| {
            let terms = terms
                .iter()
                .filter(|term| (term.stat, term.is_multiplier) == (stat, is_multiplier));
            let words = terms.map(|term| {
                let (sign, amount) = match is_multiplier {
                    true => ('×', term.amount),
                    false => (if term.amount < 0.0 { '-' } else { '+' }, term.amount.abs()),
                };
                format!(" {sign} {} {}", short(amount), content.name(term.status))
            });
            words.collect::<String>()
        });
        let arithmetic = match (added.is_empty(), multiplied.is_empty()) {
            (true, true) => String::new(),
            (false, false) => format!(" = ({}{added}){multiplied}", short(base)),
            _ => format!(" = {}{added}{multiplied}", short(base)),
        };
        // A limit, the difficulty or another player's modifier can change it further.
        let in_effect = short(match stat {
            Stat::WalkSpeed => self.identity.traits.walk_speed,
            Stat::ActionSpeed => self.identity.traits.action_speed,
            Stat::Gravity => self.identity.traits.gravity,
            _ => sim.stat_of(self.id, stat),
        });
        let value = short(self.statuses.modified(stat, base));
        let remark = (in_effect != value).then(|| format!(", but {in_effect} in effect"));
        format!("{} {value}{arithmetic}{}", stat.name(&content.names), remark.unwrap_or_default())
    }

    /// Each thing that it may not use, with the reason.
    pub fn explain_locks(&self, content: &Content) -> Vec<String> {
        let statuses: Vec<_> = self.active_statuses(content).collect();
        let mut locks = Vec::new();
        for (active, status) in &statuses {
            let all = [(status.forbids_all, "any move"), (status.forbids_attacks, "any attack")];
            let all =
                all.into_iter().filter_map(|(is_forbidden, words)| is_forbidden.then_some(words));
            let names = all.chain(status.forbids.iter().map(|&id| content.name(id)));
            locks.extend(
                names.map(|name| format!("{name}: {} forbids it", content.name(active.status))),
            );
        }
        for id in &self.identity.locked {
            let reason = match () {
                _ if statuses.iter().any(|(_, status)| status.forbids.contains(id)) => continue,
                _ if statuses.iter().any(|(_, status)| status.grants.contains(id)) => HOLDS_ANOTHER,
                _ if self.character.granted_only.contains(id) => "no status grants it",
                _ if self.statuses.is_locked_by_level(*id) => "the level locks it",
                _ => HOLDS_ANOTHER,
            };
            locks.push(format!("{}: {reason}", content.name(*id)));
        }
        locks.sort();
        locks.dedup();
        locks
    }
}

const HOLDS_ANOTHER: &str = "a status puts another weapon in its hand";
