//! One entry of a scenario's `expect`.

use std::num::NonZeroU32;
use std::ops::{Range, RangeInclusive};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::content::Problem;
use crate::content::data::{Name, Spanned};
use crate::content::level::LevelCompiler;

const HIT_EVENTS: [&str; 4] = ["hit", "block", "parry", "guard_break"];
const MOVE_EVENTS: [&str; 4] = ["move_started", "combo", "move_ended", "cue"];
const OTHER_EVENTS: &str = "evaded cry pain high_pain healed death step land scenery shot projectile_hit \
    projectile_death projectile_cue reflected cast_refused cast_request cast_rejected cast_started \
    cast_interrupted attack_released hit_dealt hit_taken hit_seen limit_reached weapon_switched \
    locked_on triggered checkpoint wave arrived gate pickup unlocked fell ranked_up level_started \
    won lost";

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
    count: Option<u32>,
    /// The move that the event is about, or that dealt the hit.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// The fighter that dealt the hit, or whose attack was evaded.
    attacker: Option<u32>,
    /// The exact amount of damage or healing.
    amount: Option<u32>,
    /// The zone that the hit lands on.
    zone: Option<Name>,
    /// The fighter's exact health, `at` a tick or otherwise at the end.
    health: Option<u32>,
    /// The fighter's health must be less than this.
    health_below: Option<u32>,
    /// The fighter's health must be more than this.
    health_above: Option<u32>,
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
}

pub struct ExpectedEvent {
    pub kind: String,
    /// The required fields, named as in the event log.
    pub fields: Vec<(&'static str, Value)>,
    pub count: Option<usize>,
}

impl Expectation {
    /// The last tick that it mentions.
    pub(super) fn last_tick(&self) -> u32 {
        if self.ticks.end == u32::MAX { self.ticks.start } else { self.ticks.end - 1 }
    }
}

pub(super) fn compile(
    spanned: &Spanned<ExpectationData>,
    compiler: &mut LevelCompiler,
) -> Option<Expectation> {
    let (data, span) = (spanned.get_ref(), spanned.span());
    let [at, from, to] = [data.at, data.from, data.to].map(|tick| tick.map(u32::from));
    let ticks = at.map_or(from.unwrap_or(1)..to.unwrap_or(u32::MAX), |at| at..at + 1);
    let assertion = match (&data.moves, &data.event, data.health_range()) {
        _ if at.is_some() && from.or(to).is_some() => Err("give `at`, or `from` and `to`".into()),
        _ if ticks.is_empty() => {
            Err("`to` must be later than `from`; it is the first tick that is not included".into())
        }
        (None, Some(kind), None) => data.expected_event(kind, compiler)?.map(Assertion::Event),
        (_, None, _) if data.describes_event() => {
            Err("`count`, `move`, `attacker`, `amount` and `zone` describe an `event`; add one"
                .into())
        }
        (Some(moves), None, None) => {
            let known = moves.iter().filter(|name| compiler.move_of_any_character(name).is_some());
            Ok(Assertion::Moves(known.map(|name| name.get_ref().clone()).collect()))
        }
        (None, None, Some(_)) if from.or(to).is_some() => {
            Err("health is read `at` one tick".into())
        }
        (None, None, Some(range)) if range.is_empty() => Err("no health fits all of these".into()),
        (None, None, Some(range)) => Ok(Assertion::Health(range)),
        _ => Err("expect just one of `moves`, an `event`, and a `health`".into()),
    };
    let loader = &mut compiler.context.loader;
    let assertion =
        assertion.map_err(|message: String| loader.error(span.clone(), message)).ok()?;
    let location = loader.problem(span.clone(), "");
    Some(Expectation { fighter: data.fighter, ticks, assertion, location, span })
}

impl ExpectationData {
    fn describes_event(&self) -> bool {
        self.count.or(self.attacker).or(self.amount).is_some()
            || self.action.as_ref().or(self.zone.as_ref()).is_some()
    }

    fn health_range(&self) -> Option<RangeInclusive<i64>> {
        let [exact, below, above] =
            [self.health, self.health_below, self.health_above].map(|health| health.map(i64::from));
        exact.or(below).or(above)?;
        let min = exact.into_iter().chain(above.map(|above| above + 1)).max();
        let max = exact.into_iter().chain(below.map(|below| below - 1)).min();
        Some(min.unwrap_or(0)..=max.unwrap_or(i64::MAX))
    }

    /// Every name is validated, because a misspelt one would silently satisfy `count = 0`.
    fn expected_event(
        &self,
        name: &Name,
        compiler: &mut LevelCompiler,
    ) -> Option<Result<ExpectedEvent, String>> {
        let kinds =
            HIT_EVENTS.into_iter().chain(MOVE_EVENTS).chain(OTHER_EVENTS.split_whitespace());
        compiler.context.loader.index_of("event", name, &kinds.collect::<Vec<_>>())?;
        if let Some(action) = &self.action {
            compiler.move_of_any_character(action)?;
        }
        if let Some(zone) = &self.zone {
            let loader = &mut compiler.context.loader;
            let zones = compiler.characters.iter().flat_map(|(_, character)| &character.zones);
            let zones: Vec<String> =
                zones.map(|zone| loader.names.text(zone.name).into()).collect();
            loader.index_of("zone", zone, &zones)?;
        }
        let kind = name.get_ref().as_str();
        let is_hit = HIT_EVENTS.contains(&kind);
        let is_attack = is_hit || kind == "evaded";
        let text = |name: &Option<Name>| name.as_ref().map(|name| name.get_ref().as_str().into());
        let candidates: [(_, Option<Value>, _); 4] = [
            ("move", text(&self.action), is_attack || MOVE_EVENTS.contains(&kind)),
            ("attacker", self.attacker.map(Value::from), is_attack),
            ("amount", self.amount.map(Value::from), is_hit || kind == "healed"),
            ("zone", text(&self.zone), is_hit),
        ];
        let field = |(key, value, applies): (&'static str, Option<Value>, bool)| {
            let field = (if is_attack && key == "move" { "by" } else { key }, value?);
            Some(applies.then_some(field).ok_or(format!("`{kind}` has no `{key}`; remove it")))
        };
        let fields = candidates.into_iter().filter_map(field).collect::<Result<_, _>>();
        let count = self.count.map(|count| count as usize);
        Some(fields.map(|fields| ExpectedEvent { kind: kind.into(), fields, count }))
    }
}
