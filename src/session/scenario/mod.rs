//! Plays a scenario, and keeps what its expectations will ask about.

mod judge;
mod script;
mod state;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::{InputSource, Session};
use crate::content::scenario::{Assertion, Scenario, ScenarioEntry};
use crate::content::{Content, Problem};
use crate::sim::{Command, EventKind, Outcome, Setup, Sim};
use script::Progress;

/// What happened in a scenario.
#[derive(Default)]
struct ScenarioRecord {
    /// As the event log has them.
    events: Vec<Value>,
    /// By fighter: its health from each tick on which that changed.
    health: BTreeMap<u32, Vec<(u32, i32)>>,
    /// The tick on which it was won or lost, if that cut it short.
    ended: Option<u32>,
    /// By input.
    progress: Vec<Progress>,
    /// By expectation of state: the first thing that was found instead.
    differences: BTreeMap<usize, String>,
    /// Each `rule_failed` event, by its index in `events`.
    rule_failures: Vec<(usize, Problem)>,
}

/// Every expectation that failed, or the problems that keep the scenario from running.
pub fn failures(content: &Arc<Content>, entry: &ScenarioEntry) -> Vec<Problem> {
    observed_failures(content, entry, &mut |_| {})
}

/// As [`failures`], and calls `observe` after each tick.
pub fn observed_failures(
    content: &Arc<Content>,
    entry: &ScenarioEntry,
    observe: &mut dyn FnMut(&Sim),
) -> Vec<Problem> {
    failures_with(content, entry, &mut |session| observe(&session.sim))
}

fn failures_with(
    content: &Arc<Content>,
    entry: &ScenarioEntry,
    after_tick: &mut dyn FnMut(&mut Session),
) -> Vec<Problem> {
    let scenario = match &entry.scenario {
        Ok(scenario) => scenario,
        Err(problems) => return problems.clone(),
    };
    let setup = Setup { seed: scenario.seed, ..Setup::of(entry.id) };
    let source = if scenario.has_bot { InputSource::Bot } else { InputSource::Person };
    match Session::new(content.clone(), setup, source) {
        Ok(session) => judge::failures(scenario, &play(session, scenario, after_tick)),
        Err(error) => vec![Problem::error(&format!("{}.toml", content.name(entry.id)), error)],
    }
}

fn play(
    mut session: Session,
    scenario: &Scenario,
    after_tick: &mut dyn FnMut(&mut Session),
) -> ScenarioRecord {
    let player = session.sim.first_player();
    if let Some(weapon) = scenario.weapon {
        session.sim.execute(Command::Equip { fighter: player.serial, weapon });
    }
    let mut kinds = BTreeSet::from(["move_started", "hit", "block", "parry", "rule_failed"]);
    kinds.extend(scenario.expectations.iter().filter_map(|expected| match &expected.assertion {
        Assertion::Event(wanted) => Some(wanted.kind.as_str()),
        _ => None,
    }));
    let progress = vec![Progress::NotDue; scenario.inputs.len()];
    let mut record = ScenarioRecord { progress, ..ScenarioRecord::default() };
    record.add(&session.sim, &kinds);
    for tick in 1..=scenario.ticks {
        if scenario.retries
            && session.sim.outcome() == Outcome::Lost
            && let Ok(retried) = session.sim.retried()
        {
            session.sim = retried;
        }
        if session.sim.outcome() != Outcome::Running {
            record.ended = Some(tick - 1);
            break;
        }
        let intent = script::steer(&mut session.sim, scenario, tick);
        session.step_after([intent], |sim| script::act(sim, scenario, &mut record.progress));
        record.add(&session.sim, &kinds);
        record.check_state(&session.sim, scenario, false);
        after_tick(&mut session);
    }
    record.check_state(&session.sim, scenario, true);
    record
}

impl ScenarioRecord {
    fn check_state(&mut self, sim: &Sim, scenario: &Scenario, is_over: bool) {
        for (index, expected) in scenario.expectations.iter().enumerate() {
            if let Assertion::State { checks, is_at_end } = &expected.assertion
                && *is_at_end == is_over
                && (is_over || expected.ticks.contains(&sim.tick()))
                && !self.differences.contains_key(&index)
                && let Some(found) = state::difference(sim, expected.fighter.unwrap_or(0), checks)
            {
                self.differences.insert(index, found);
            }
        }
    }

    fn add(&mut self, sim: &Sim, kinds: &BTreeSet<&str>) {
        let events = sim.report().events.iter().filter(|event| kinds.contains(event.key()));
        for event in events {
            if let EventKind::RuleFailed(problem) = &event.kind {
                self.rule_failures.push((self.events.len(), Problem::clone(problem)));
            }
            self.events.push(event.to_json(sim.tick(), sim.content()));
        }
        for fighter in sim.fighters().iter() {
            let (changes, now) =
                (self.health.entry(fighter.id.serial).or_default(), fighter.vitals.health.max(0));
            if changes.last().is_none_or(|(_, last)| *last != now) {
                changes.push((sim.tick(), now));
            }
        }
    }
}
