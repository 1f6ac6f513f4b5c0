//! One entry of a scenario's `expect`.

use std::num::NonZeroU32;
use std::ops::{Range, RangeInclusive};

use schemars::JsonSchema;
use serde::Deserialize;

use super::state::{self, Quantities};
use super::{ExpectedEvent, StateCheck};
use crate::content::Problem;
use crate::content::data::{Name, Spanned};
use crate::content::level::LevelCompiler;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Expectation")]
pub struct ExpectationData {
    /// The fighter that it is about. For a hit, this is the victim. Default: anyone for an `event`,
    /// and otherwise the player, who is 0.
    fighter: Option<u32>,
    /// The single tick to check.
    at: Option<NonZeroU32>,
    /// The first tick to check.
    from: Option<NonZeroU32>,
    /// The tick on which checking stops. This tick is not included.
    to: Option<NonZeroU32>,
    /// The exact list of moves that the fighter starts, in order.
    moves: Option<Vec<Name>>,
    /// A kind of event that must happen, after the event of the previous `event` entry.
    event: Option<Name>,
    /// The exact number of such events, regardless of that order. It may be 0.
    pub(super) count: Option<u32>,
    /// The move that the event is about, or that dealt the hit.
    #[serde(rename = "move")]
    pub(super) action: Option<Name>,
    /// The fighter that dealt the hit, or whose attack was evaded.
    pub(super) attacker: Option<u32>,
    /// The exact amount of damage or healing, or the `event.amount` of a rule's event.
    pub(super) amount: Option<f32>,
    /// What the event is about, as in a rule's `of`: a counter, a status, an item, a level and so on.
    /// For a `notice` it is the text, and for `rule_failed` the file.
    pub(super) name: Option<Name>,
    /// The zone that the hit lands on.
    pub(super) zone: Option<Name>,
    /// The fighter's exact health, `at` a tick or otherwise at the end.
    health: Option<u32>,
    /// The fighter's health must be less than this.
    health_below: Option<u32>,
    /// The fighter's health must be more than this.
    health_above: Option<u32>,
    /// The fighter's counters, items or `health`, or shared counters, by name: a number, or
    /// `[least, most]`. They are read `at` a tick, on every tick `from` one `to` another, or otherwise
    /// at the end.
    has: Option<Quantities>,
    /// The stacks of the fighter's statuses, as in `has`. 0 means that it lacks the status.
    stacks: Option<Quantities>,
    /// An expression that must be true, in which the fighter is `self`. It is read as `has` is.
    that: Option<Name>,
}

pub struct Expectation {
    pub fighter: Option<u32>,
    pub ticks: Range<u32>,
    pub assertion: Assertion,
    /// A problem located at this entry, with an empty message for a failure to fill in.
    pub location: Problem,
    pub(super) span: Range<usize>,
}

pub enum Assertion {
    Moves(Vec<String>),
    Event(ExpectedEvent),
    /// Checked on the last of the expectation's ticks.
    Health(RangeInclusive<i64>),
    /// Checked on each of the expectation's ticks or, if it names none, at the end.
    State {
        checks: Vec<StateCheck>,
        is_at_end: bool,
    },
}

impl Expectation {
    /// The last tick that it mentions.
    pub(super) fn last_tick(&self) -> u32 {
        if self.ticks.end == u32::MAX { self.ticks.start } else { self.ticks.end - 1 }
    }
}

/// An entry with both a `health` and other checks of state makes two expectations.
pub(super) fn compile(
    spanned: &Spanned<ExpectationData>,
    compiler: &mut LevelCompiler,
) -> Vec<Expectation> {
    let (data, span) = (spanned.get_ref(), spanned.span());
    let [at, from, to] = [data.at, data.from, data.to].map(|tick| tick.map(u32::from));
    let ticks = at.map_or(from.unwrap_or(1)..to.unwrap_or(u32::MAX), |at| at..at.saturating_add(1));
    let first_problem = compiler.context.loader.problems.len();
    let checks = state::compile(compiler.context, &data.has, &data.stacks, &data.that);
    if compiler.context.loader.problems.len() > first_problem {
        return Vec::new();
    }
    let is_at_end = at.or(from).or(to).is_none();
    let state = (!checks.is_empty()).then_some(Assertion::State { checks, is_at_end });
    let health = data.health_range();
    let assertions = match (&data.moves, &data.event, state.is_some() || health.is_some()) {
        _ if at.is_some() && from.or(to).is_some() => Err("give `at`, or `from` and `to`".into()),
        _ if ticks.is_empty() => {
            Err("`to` must be later than `from`; it is the first tick that is not included".into())
        }
        (None, Some(kind), false) => match data.expected_event(kind, compiler) {
            Some(event) => event.map(|event| vec![Assertion::Event(event)]),
            None => Ok(Vec::new()),
        },
        (_, None, _) if data.describes_event() => {
            Err("`count`, `name`, `move`, `attacker`, `amount` and `zone` describe an `event`; add one".into())
        }
        (Some(moves), None, false) => {
            let known = moves.iter().filter(|name| compiler.move_of_any_character(name).is_some());
            Ok(vec![Assertion::Moves(known.map(|name| name.get_ref().clone()).collect())])
        }
        (None, None, true) if health.is_some() && from.or(to).is_some() => {
            Err("health is read `at` one tick; for several, use `has = { health = … }`".into())
        }
        (None, None, true) if health.as_ref().is_some_and(RangeInclusive::is_empty) => {
            Err("no health fits all of these".into())
        }
        (None, None, true) => Ok(health.map(Assertion::Health).into_iter().chain(state).collect()),
        _ => Err("expect just one of `moves`, an `event`, and a state: `health`, `has`, `stacks` or `that`".into()),
    };
    let loader = &mut compiler.context.loader;
    let assertions = assertions.map_err(|message: String| loader.error(span.clone(), message));
    let expectation = |assertion| Expectation {
        fighter: data.fighter,
        ticks: ticks.clone(),
        assertion,
        location: loader.problem(span.clone(), ""),
        span: span.clone(),
    };
    assertions.into_iter().flatten().map(expectation).collect()
}

impl ExpectationData {
    fn health_range(&self) -> Option<RangeInclusive<i64>> {
        let [exact, below, above] =
            [self.health, self.health_below, self.health_above].map(|health| health.map(i64::from));
        exact.or(below).or(above)?;
        let min = exact.into_iter().chain(above.map(|above| above + 1)).max();
        let max = exact.into_iter().chain(below.map(|below| below - 1)).min();
        Some(min.unwrap_or(0)..=max.unwrap_or(i64::MAX))
    }
}
