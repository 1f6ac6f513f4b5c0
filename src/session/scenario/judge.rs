//! Compares what happened with what a scenario expects, and describes any difference.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::ScenarioRecord;
use super::script::Progress;
use super::state::TOLERANCE;
use crate::content::Problem;
use crate::content::scenario::{Assertion, Expectation, ExpectedEvent, Scenario};

const MAX_LISTED: usize = 8;

pub(super) fn failures(scenario: &Scenario, record: &ScenarioRecord) -> Vec<Problem> {
    let at = |place: &Problem, message| Problem { message, ..place.clone() };
    let mut failures = record.unexpected_rule_failures(scenario);
    for (cue, progress) in scenario.inputs.iter().zip(&record.progress) {
        let failure = record.absence(cue.fighter).or_else(|| match progress {
            Progress::Waiting(message) | Progress::Failed(message) => Some(message.clone()),
            Progress::NotDue | Progress::Done => None,
        });
        failures.extend(failure.map(|message| at(&cue.location, message)));
    }
    let mut next_event = 0;
    for (index, expected) in scenario.expectations.iter().enumerate() {
        let absence = expected.fighter.and_then(|fighter| record.absence(fighter));
        let failure = absence.or_else(|| match &expected.assertion {
            _ if record.ended.is_some_and(|end| end < expected.ticks.start) => {
                record.ended.map(|end| format!("the fight was over on tick {end}, before this"))
            }
            Assertion::Moves(moves) => record.judge_moves(expected, moves),
            Assertion::Event(wanted) => record.judge_event(expected, wanted, &mut next_event),
            Assertion::Health(range) => record.judge_health(expected, range),
            Assertion::State { .. } => record.differences.get(&index).cloned(),
        });
        failures.extend(failure.map(|message| at(&expected.location, message)));
    }
    failures
}

impl ScenarioRecord {
    /// Each is at the rule's or the script's own line, and is listed once.
    fn unexpected_rule_failures(&self, scenario: &Scenario) -> Vec<Problem> {
        let is_expected = |event| {
            scenario.expectations.iter().any(|expected| match &expected.assertion {
                Assertion::Event(wanted) => {
                    wanted.count != Some(0) && fits(event, expected, wanted)
                }
                _ => false,
            })
        };
        let (mut seen, mut failures) = (Vec::new(), Vec::new());
        for (index, problem) in &self.rule_failures {
            let event = &self.events[*index];
            if seen.len() < MAX_LISTED && !seen.contains(&problem) && !is_expected(event) {
                let message = format!("on tick {}, {}", event["tick"], problem.message);
                failures.push(Problem { message, ..problem.clone() });
                seen.push(problem);
            }
        }
        failures
    }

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
        let fits = |event: &Value| fits(event, expected, wanted);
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
        let mut hits = self.of_kind("hit").filter(is_of_fighter).map(describe).peekable();
        let cause = match hits.peek() {
            Some(_) => format!("after {}", listed(hits)),
            None => "and had not been hit".into(),
        };
        (!range.contains(&i64::from(*health)))
            .then(|| format!("instead, fighter {fighter} had {health} health, {cause}"))
    }
}

fn fits(event: &Value, expected: &Expectation, wanted: &ExpectedEvent) -> bool {
    let has = |(key, value): &(&str, Value)| match event[key].as_f64().zip(value.as_f64()) {
        Some((found, wanted)) => (found - wanted).abs() <= TOLERANCE.into(),
        None => event[key] == *value,
    };
    event["kind"] == wanted.kind
        && is_within(event, expected)
        && expected.fighter.is_none_or(|fighter| event["fighter"] == fighter)
        && wanted.fields.iter().all(has)
}

fn is_within(event: &Value, expected: &Expectation) -> bool {
    event["tick"].as_u64().is_some_and(|tick| expected.ticks.contains(&(tick as u32)))
}

/// Such as "hit on tick 14 (fighter 1, move slash, amount 14)", in the words of `expect`.
fn describe(event: &Value) -> String {
    let keys = "fighter move by attacker name level pickup weapon projectile skill sound fx text file \
        amount zone reason";
    let known = keys.split_whitespace().filter(|key| !event[key].is_null());
    let field = |key| match key {
        "by" => format!("move {}", plain(&event[key])),
        "text" => format!("text {}", event[key]),
        _ => format!("{key} {}", plain(&event[key])),
    };
    let fields = known.map(field).collect::<Vec<_>>().join(", ");
    let what = format!("{} on tick {}", plain(&event["kind"]), event["tick"]);
    if fields.is_empty() { what } else { format!("{what} ({fields})") }
}

fn plain(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::String(text), _) if !text.is_empty() => text.clone(),
        (_, Some(number)) if value.is_f64() => (number as f32).to_string(),
        _ => value.to_string(),
    }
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
