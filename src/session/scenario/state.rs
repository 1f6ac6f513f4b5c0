//! Tests a scenario's expectations of counters, items, statuses and expressions on one tick.

use std::ops::RangeInclusive;

use super::script::find;
use crate::content::scenario::StateCheck;
use crate::sim::Sim;

/// Numbers that are this close are equal, since a rate's steps do not add up exactly.
pub const TOLERANCE: f32 = 0.001;

/// What was found instead, if any check fails.
pub fn difference(sim: &Sim, serial: u32, checks: &[StateCheck]) -> Option<String> {
    let (tick, content) = (sim.tick(), sim.content());
    let Some(id) = find(sim, serial) else {
        return Some(format!("fighter {serial} was not there on tick {tick}"));
    };
    let (fighters, mut had, mut untrue) = (sim.fighters(), Vec::new(), None);
    let fighter = fighters.get(id)?;
    for check in checks {
        match check {
            StateCheck::Count(resource, range) => {
                let name = content.name(*resource);
                match sim.holding(Some(&fighter), *resource) {
                    Some([count, ..]) if is_within(count, range) => {}
                    Some([count, ..]) => had.push(format!("{name} = {count}")),
                    None => had.push(format!("no counter `{name}`")),
                }
            }
            StateCheck::Stacks(status, range) => {
                let stacks = fighter.statuses.stacks(*status);
                if !is_within(stacks as f32, range) {
                    let plural = if stacks == 1 { "" } else { "s" };
                    had.push(format!("{stacks} stack{plural} of {}", content.name(*status)));
                }
            }
            StateCheck::That(condition) => {
                untrue = match sim.explain(condition, id) {
                    Ok((true, _)) => None,
                    Ok((false, read)) if read.is_empty() => Some("this was false".into()),
                    Ok((false, read)) => Some(format!("this was false, with {}", read.join(", "))),
                    Err(message) => Some(format!("this failed: {message}")),
                };
            }
        }
    }
    let had = (!had.is_empty()).then(|| format!("fighter {serial} had {}", had.join(", ")));
    let found: Vec<String> = had.into_iter().chain(untrue).collect();
    (!found.is_empty()).then(|| format!("on tick {tick}, {}", found.join(", and ")))
}

fn is_within(value: f32, range: &RangeInclusive<f32>) -> bool {
    (range.start() - TOLERANCE..=range.end() + TOLERANCE).contains(&value)
}
