//! Plays a scenario, and keeps what its expectations will ask about.

mod judge;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::{InputSource, Session};
use crate::content::input::Buttons;
use crate::content::scenario::{Assertion, Scenario, ScenarioEntry, ScriptedInput};
use crate::content::{Content, Problem};
use crate::sim::{ButtonEdge, Command, Intent, Outcome, Setup, Sim};

/// What happened in a scenario.
#[derive(Default)]
struct ScenarioRecord {
    /// As the event log has them.
    events: Vec<Value>,
    /// By fighter: its health from each tick on which that changed.
    health: BTreeMap<u32, Vec<(u32, i32)>>,
    /// The tick on which it was won or lost, if that cut it short.
    ended: Option<u32>,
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
    let scenario = match &entry.scenario {
        Ok(scenario) => scenario,
        Err(problems) => return problems.clone(),
    };
    let setup = Setup { seed: scenario.seed, ..Setup::of(entry.id) };
    let source = if scenario.has_bot { InputSource::Bot } else { InputSource::Person };
    match Session::new(content.clone(), setup, source) {
        Ok(session) => judge::failures(scenario, &play(session, scenario, observe)),
        Err(error) => vec![Problem::error(&format!("{}.toml", content.name(entry.id)), error)],
    }
}

fn play(
    mut session: Session,
    scenario: &Scenario,
    observe: &mut dyn FnMut(&Sim),
) -> ScenarioRecord {
    let (content, player) = (session.sim.content().clone(), session.sim.first_player());
    if let Some(weapon) = scenario.weapon {
        session.sim.execute(Command::Equip { fighter: player.serial, weapon });
    }
    let mut kinds = BTreeSet::from(["move_started", "hit", "block", "parry"]);
    kinds.extend(scenario.expectations.iter().filter_map(|expected| match &expected.assertion {
        Assertion::Event(wanted) => Some(wanted.kind.as_str()),
        _ => None,
    }));
    let mut record = ScenarioRecord::default();
    record.add(&session.sim, &kinds);
    for tick in 1..=scenario.ticks {
        if session.sim.outcome() != Outcome::Running {
            record.ended = Some(tick - 1);
            break;
        }
        let mut players = Intent::default();
        let views: Vec<_> = session
            .sim
            .fighters()
            .iter()
            .map(|fighter| (fighter.id, fighter.controls.intent.view))
            .collect();
        for (id, view) in views {
            let cues = scenario.inputs.iter().filter(|cue| cue.fighter == id.serial);
            if id != player && scenario.has_ai && cues.clone().next().is_none() {
                continue;
            }
            let double_taps = content.bindings.double_tap_dodge;
            let intent = Intent { view, double_taps, ..scripted(cues, tick) };
            match id == player {
                true => players = intent,
                false => session.sim.override_intent(id, intent),
            }
        }
        session.step([players]);
        observe(&session.sim);
        record.add(&session.sim, &kinds);
    }
    record
}

fn scripted<'a>(mut cues: impl Iterator<Item = &'a ScriptedInput> + Clone, tick: u32) -> Intent {
    let held = |tick| cues.clone().fold(Buttons::NONE, |all, cue| all | cue.held(tick));
    let (before, now) = (held(tick - 1), held(tick));
    let edges = (before - now)
        .each()
        .map(ButtonEdge::Up)
        .chain((now - before).each().map(ButtonEdge::Down));
    let request = cues.find_map(|cue| cue.request(tick));
    let mut intent = Intent { edges: edges.collect(), request, ..Intent::default() };
    intent.steer_by(now);
    intent
}

impl ScenarioRecord {
    fn add(&mut self, sim: &Sim, kinds: &BTreeSet<&str>) {
        let events = sim.report().events.iter().filter(|event| kinds.contains(event.key()));
        self.events.extend(events.map(|event| event.to_json(sim.tick(), sim.content())));
        for fighter in sim.fighters().iter() {
            let (changes, now) =
                (self.health.entry(fighter.id.serial).or_default(), fighter.vitals.health.max(0));
            if changes.last().is_none_or(|(_, last)| *last != now) {
                changes.push((sim.tick(), now));
            }
        }
    }
}
