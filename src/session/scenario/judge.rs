//! Compares what happened with what a scenario expects, and describes any difference.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::ScenarioRecord;
use crate::content::Problem;
use crate::content::scenario::{Assertion, Expectation, ExpectedEvent, Scenario};

const MAX_LISTED: usize = 8;

pub(super) fn failures(scenario: &Scenario, record: &ScenarioRecord) -> Vec<Problem> {
    let at = |place: &Problem, message| Problem { message, ..place.clone() };
    let cues = scenario.inputs.iter();
    let mut failures: Vec<Problem> =
        cues.filter_map(|cue| Some(at(&cue.location, record.absence(cue.fighter)?))).collect();
    let mut next_event = 0;
    for expected in &scenario.expectations {
        let absence = expected.fighter.and_then(|fighter| record.absence(fighter));
        let failure = absence.or_else(|| match &expected.assertion {
            _ if record.ended.is_some_and(|end| end < expected.ticks.start) => {
                record.ended.map(|end| format!("the fight was over on tick {end}, before this"))
            }
            Assertion::Moves(moves) => record.judge_moves(expected, moves),
            Assertion::Event(wanted) => record.judge_event(expected, wanted, &mut next_event),
            Assertion::Health(range) => record.judge_health(expected, range),
        });
        failures.extend(failure.map(|message| at(&expected.location, message)));
    }
    failures
}

impl ScenarioRecord {
    fn absence(&self, fighter: u32) -> Option<String> {
        let last = self.health.keys().next_back()?;
        (!self.health.contains_key(&fighter))
            .then(|| format!("there was no fighter {fighter}; they were numbered 0 to {last}"))
    }

    fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> + Clone {
        self.events.iter().filter(move |event| event["kind"] == kind)
    }

    fn judge_moves(&self, expected: &Expectation, moves: &[String]) -> Option<String> {
        let fighter = expected.fighter.unwrap_or(0);
        let is_of_fighter =
            |event: &&Value| event["fighter"] == fighter && is_within(event, expected);
        let started = self.of_kind("move_started").filter(is_of_fighter);
        let description =
            |event: &Value| format!("{} on tick {}", plain(&event["move"]), event["tick"]);
        let is_met = started.clone().map(|event| &event["move"]).eq(moves);
        (!is_met).then(|| {
            format!("instead, fighter {fighter} started {}", listed(started.map(description)))
        })
    }

    fn judge_event(
        &self,
        expected: &Expectation,
        wanted: &ExpectedEvent,
        next: &mut usize,
    ) -> Option<String> {
        let fits = |event: &Value| {
            event["kind"] == wanted.kind
                && is_within(event, expected)
                && expected.fighter.is_none_or(|fighter| event["fighter"] == fighter)
                && wanted.fields.iter().all(|(key, value)| event[key] == *value)
        };
        let fitting: Vec<&Value> = self.events.iter().filter(|event| fits(event)).collect();
        let description = listed(fitting.iter().copied().map(describe));
        match wanted.count {
            Some(count) if count == fitting.len() => return None,
            Some(count) if !fitting.is_empty() => {
                return Some(format!(
                    "there were {} of these, not {count}: {description}",
                    fitting.len()
                ));
            }
            Some(_) => {}
            None => {
                if let Some(later) = self.events[*next..].iter().position(fits) {
                    *next += later + 1;
                    return None;
                }
                if let Some(last) = self.events[..*next].last().filter(|_| !fitting.is_empty()) {
                    let last = describe(last);
                    return Some(format!(
                        "this did not happen after {last}, but only as {description}"
                    ));
                }
            }
        }
        let alike = self.of_kind(&wanted.kind);
        Some(match alike.clone().next() {
            Some(_) => {
                format!("this never happened; instead there was {}", listed(alike.map(describe)))
            }
            None => {
                let others = listed(self.events.iter().map(describe));
                format!("there was no `{}` at all; instead there was {others}", wanted.kind)
            }
        })
    }

    fn judge_health(&self, expected: &Expectation, range: &RangeInclusive<i64>) -> Option<String> {
        let (fighter, end) = (expected.fighter.unwrap_or(0), expected.ticks.end);
        let changes = self.health.get(&fighter)?;
        let Some((_, health)) = changes.iter().rfind(|(tick, _)| *tick < end) else {
            return Some(format!("fighter {fighter} had not arrived by then"));
        };
        let is_of_fighter =
            |hit: &&Value| hit["fighter"] == fighter && hit["tick"].as_u64() < Some(end.into());
        let hits = listed(self.of_kind("hit").filter(is_of_fighter).map(describe));
        (!range.contains(&i64::from(*health)))
            .then(|| format!("instead, fighter {fighter} had {health} health, after {hits}"))
    }
}

fn is_within(event: &Value, expected: &Expectation) -> bool {
    event["tick"].as_u64().is_some_and(|tick| expected.ticks.contains(&(tick as u32)))
}

/// Such as "hit on tick 14 (fighter 1, move slash, amount 14)", in the words of `expect`.
fn describe(event: &Value) -> String {
    let keys = ["fighter", "move", "by", "attacker", "amount", "zone", "reason"];
    let known = keys.into_iter().filter(|key| !event[key].is_null());
    let field = |key| format!("{} {}", if key == "by" { "move" } else { key }, plain(&event[key]));
    let fields = known.map(field).collect::<Vec<_>>().join(", ");
    format!("{} on tick {} ({fields})", plain(&event["kind"]), event["tick"])
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn listed(mut items: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<String> = items.by_ref().take(MAX_LISTED).collect();
    match items.count() {
        0 if shown.is_empty() => return "nothing".into(),
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown.join(", ")
}
