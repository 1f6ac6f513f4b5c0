//! What the Rules panel remembers: each rule that ran, and each that was set off but did not.

use std::cell::OnceCell;
use std::mem::discriminant;

use crate::content::rulebook::{Rule, Timing};
use crate::content::{Character, Content, Id};
use crate::overlay::context::TickContext;
use crate::overlay::panels::tick_log::TickLog;
use crate::sim::{FighterId, Firing, Sim, Verdict};

/// The most that one tick adds to each log for the fighters and the rule that are followed, and
/// again for the rest.
const MAX_PER_TICK: usize = 50;
const MAX_ATTEMPTS_SHOWN: usize = 8;

#[derive(Default)]
pub struct History {
    pub runs: TickLog<Attempt>,
    /// They are kept apart, so that they cannot crowd out the runs.
    misses: TickLog<Attempt>,
}

#[derive(Clone)]
pub struct Attempt {
    pub firing: Firing,
    /// It is stored because the fighter may have despawned by the time that this is shown.
    character: Option<Id<Character>>,
    /// Formatted on first use, so that the log costs little while it is closed.
    line: OnceCell<String>,
}

impl PartialEq for Attempt {
    /// The values that a condition read are left out, as they depend on which rule is selected.
    fn eq(&self, other: &Self) -> bool {
        let key = |Self { firing, .. }: &Self| {
            (firing.rule.limits.id, firing.fighter, firing.name, discriminant(&firing.verdict))
        };
        key(self) == key(other)
    }
}

impl Attempt {
    fn new(sim: &Sim, firing: &Firing) -> Self {
        let character = sim.fighters().get(firing.fighter).map(|it| it.identity.character);
        Self { firing: firing.clone(), character, line: OnceCell::new() }
    }

    /// Such as "hit_dealt of slash, for knight 0".
    pub fn occasion(&self, content: &Content) -> String {
        let Self { firing, character, .. } = self;
        let fighter =
            character.map(|id| format!(", for {} {}", content.name(id), firing.fighter.serial));
        firing.explain_cause(content) + &*fighter.unwrap_or_default()
    }

    pub fn line(&self, content: &Content) -> &str {
        let label = self.firing.rule.label.trim_start_matches("data/");
        self.line.get_or_init(|| format!("{label}  {}", self.occasion(content)))
    }
}

/// A rule that watches its condition is tried on every tick, so only its runs are worth keeping.
fn is_passing(firing: &Firing) -> bool {
    firing.rule.timing == Timing::Watch && firing.verdict != Verdict::Ran
}

impl History {
    pub fn record(&mut self, tick: &TickContext, watched: Option<Id<Rule>>) {
        let is_followed = |firing: &Firing| {
            [Some(tick.viewer), tick.selected].contains(&Some(firing.fighter))
                || Some(firing.rule.limits.id) == watched
        };
        for (log, has_run) in [(&mut self.runs, true), (&mut self.misses, false)] {
            let mut counts = [0; 2];
            let firings = tick.sim.report().rules.firings.iter().filter(|firing| {
                (firing.verdict == Verdict::Ran) == has_run && !is_passing(firing) && {
                    let count = &mut counts[usize::from(is_followed(firing))];
                    *count += 1;
                    *count <= MAX_PER_TICK
                }
            });
            log.record(tick, firings.map(|firing| Attempt::new(tick.sim, firing)).collect());
        }
    }

    /// The latest times that a rule was set off, newest first. With an `owner`, only that fighter's
    /// count. Of the events that were not meant for the rule, only the latest is listed.
    pub fn attempts(
        &self,
        sim: &Sim,
        rule: &Rule,
        owner: Option<FighterId>,
    ) -> Vec<(u32, Attempt)> {
        let is_meant = |firing: &Firing| {
            firing.rule.limits.id == rule.limits.id && owner.is_none_or(|id| id == firing.fighter)
        };
        let now = sim.tick();
        let passing = sim.report().rules.firings.iter().filter(|it| is_passing(it) && is_meant(it));
        let passing = passing.take(MAX_ATTEMPTS_SHOWN).map(|it| (now, Attempt::new(sim, it)));
        let mut all: Vec<_> = passing.collect();
        let mut has_stray = false;
        for log in [&self.runs, &self.misses] {
            let latest = log.until(now).rev().filter(|(_, Attempt { firing, .. })| {
                let is_stray = matches!(firing.verdict, Verdict::OtherName | Verdict::OtherFighter);
                is_meant(firing) && !(is_stray && std::mem::replace(&mut has_stray, true))
            });
            all.extend(latest.take(MAX_ATTEMPTS_SHOWN).cloned());
        }
        all.sort_by_key(|(tick, _)| std::cmp::Reverse(*tick));
        all.truncate(MAX_ATTEMPTS_SHOWN);
        all
    }

    /// The latest tick of which anything has been dropped for room.
    pub fn forgotten(&self) -> Option<u32> {
        self.runs.forgotten().max(self.misses.forgotten())
    }
}
