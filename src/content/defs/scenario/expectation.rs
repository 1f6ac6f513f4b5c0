//! One line of a scenario's `expect`.

use std::num::NonZeroU32;
use std::ops::{Range, RangeInclusive};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::content::Problem;
use crate::content::data::{Name, Spanned};
use crate::content::level::Site;

const BLOWS: [&str; 4] = ["hit", "block", "parry", "guard_break"];
const OF_MOVES: [&str; 4] = ["move_started", "combo", "move_ended", "cue"];
const OTHER_EVENTS: &str = "cry pain high_pain healed death step land scenery shot projectile_hit \
    projectile_death projectile_cue reflected cast_refused cast_request cast_rejected cast_started \
    cast_interrupted attack_released hit_dealt hit_taken hit_seen limit_reached weapon_switched \
    locked_on triggered checkpoint wave arrived gate pickup unlocked fell ranked_up level_started \
    won lost";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Expectation")]
pub struct ExpectationData {
    /// Whom it is about: for a blow, the one struck. Default: anyone for an `event`, and otherwise
    /// the player, who is 0.
    fighter: Option<u32>,
    /// The one tick that it is about.
    at: Option<NonZeroU32>,
    /// The first tick that it is about.
    from: Option<NonZeroU32>,
    /// The first tick left out.
    to: Option<NonZeroU32>,
    /// Exactly the moves that the fighter starts, in order.
    moves: Option<Vec<Name>>,
    /// A kind of event that must happen, after the one on the last such line.
    event: Option<Name>,
    /// Exactly how many of the event happen, at any point of that order. It may be 0.
    count: Option<u32>,
    /// The move that the event is of, or that dealt the blow.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// The fighter who dealt the blow.
    attacker: Option<u32>,
    /// The health that the blow takes, or that is healed.
    amount: Option<u32>,
    /// The zone that the blow lands on.
    zone: Option<Name>,
    /// The fighter's exact health, `at` a tick or else at the end.
    health: Option<u32>,
    /// Its health is less than this.
    health_below: Option<u32>,
    /// Its health is more than this.
    health_above: Option<u32>,
}

pub struct Expectation {
    pub fighter: Option<u32>,
    pub ticks: Range<u32>,
    pub claim: Claim,
    /// Points at it, for a failure to fill in.
    pub place: Problem,
    pub(super) span: Range<usize>,
}

pub enum Claim {
    Moves(Vec<String>),
    Event(Sought),
    /// On the last of its ticks.
    Health(RangeInclusive<i64>),
}

pub struct Sought {
    pub kind: String,
    /// As the event log has them.
    pub fields: Vec<(&'static str, Value)>,
    pub count: Option<usize>,
}

impl Expectation {
    /// The last that it names.
    pub(super) fn last_tick(&self) -> u32 {
        if self.ticks.end == u32::MAX { self.ticks.start } else { self.ticks.end - 1 }
    }
}

pub(super) fn compile(written: &Spanned<ExpectationData>, site: &mut Site) -> Option<Expectation> {
    let (data, span) = (written.get_ref(), written.span());
    let [at, from, to] = [data.at, data.from, data.to].map(|tick| tick.map(u32::from));
    let ticks = at.map_or(from.unwrap_or(1)..to.unwrap_or(u32::MAX), |at| at..at + 1);
    let claim = match (&data.moves, &data.event, data.health_range()) {
        _ if at.is_some() && from.or(to).is_some() => Err("give `at`, or `from` and `to`".into()),
        _ if ticks.is_empty() => {
            Err("`to` must be later than `from`; it is the first tick left out".into())
        }
        (None, Some(kind), None) => data.sought(kind, site)?.map(Claim::Event),
        (_, None, _) if data.describes_event() => {
            Err("`count`, `move`, `attacker`, `amount` and `zone` describe an `event`; add one"
                .into())
        }
        (Some(moves), None, None) => {
            let known = moves.iter().filter(|name| super::any_move(site, name).is_some());
            Ok(Claim::Moves(known.map(|name| name.get_ref().clone()).collect()))
        }
        (None, None, Some(_)) if from.or(to).is_some() => {
            Err("health is read `at` one tick".into())
        }
        (None, None, Some(range)) if range.is_empty() => Err("no health fits all of these".into()),
        (None, None, Some(range)) => Ok(Claim::Health(range)),
        _ => Err("expect just one of `moves`, an `event`, and a `health`".into()),
    };
    let loader = &mut site.library.loader;
    let claim = claim.map_err(|message: String| loader.error(span.clone(), message)).ok()?;
    let place = loader.problem(span.clone(), "");
    Some(Expectation { fighter: data.fighter, ticks, claim, place, span })
}

impl ExpectationData {
    fn describes_event(&self) -> bool {
        self.count.or(self.attacker).or(self.amount).is_some()
            || self.action.as_ref().or(self.zone.as_ref()).is_some()
    }

    fn health_range(&self) -> Option<RangeInclusive<i64>> {
        let [exact, below, above] =
            [self.health, self.health_below, self.health_above].map(|own| own.map(i64::from));
        exact.or(below).or(above)?;
        let least = exact.into_iter().chain(above.map(|above| above + 1)).max();
        let most = exact.into_iter().chain(below.map(|below| below - 1)).min();
        Some(least.unwrap_or(0)..=most.unwrap_or(i64::MAX))
    }

    /// Every name is checked, since a misspelt one would quietly meet `count = 0`.
    fn sought(&self, name: &Name, site: &mut Site) -> Option<Result<Sought, String>> {
        let kinds = BLOWS.into_iter().chain(OF_MOVES).chain(OTHER_EVENTS.split_whitespace());
        site.library.loader.choose("event", name, &kinds.collect::<Vec<_>>())?;
        if let Some(action) = &self.action {
            super::any_move(site, action)?;
        }
        if let Some(zone) = &self.zone {
            let loader = &mut site.library.loader;
            let zones = site.characters.iter().flat_map(|(_, own)| &own.zones);
            let zones: Vec<String> = zones.map(|own| loader.names.text(own.name).into()).collect();
            loader.choose("zone", zone, &zones)?;
        }
        let kind = name.get_ref().as_str();
        let is_blow = BLOWS.contains(&kind);
        let text = |name: &Option<Name>| name.as_ref().map(|name| name.get_ref().as_str().into());
        let written: [(_, Option<Value>, _); 4] = [
            ("move", text(&self.action), is_blow || OF_MOVES.contains(&kind)),
            ("attacker", self.attacker.map(Value::from), is_blow),
            ("amount", self.amount.map(Value::from), is_blow || kind == "healed"),
            ("zone", text(&self.zone), is_blow),
        ];
        let field = |(key, value, applies): (&'static str, Option<Value>, bool)| {
            let field = (if is_blow && key == "move" { "by" } else { key }, value?);
            Some(applies.then_some(field).ok_or(format!("`{kind}` has no `{key}`; remove it")))
        };
        let fields = written.into_iter().filter_map(field).collect::<Result<_, _>>();
        let count = self.count.map(|count| count as usize);
        Some(fields.map(|fields| Sought { kind: kind.into(), fields, count }))
    }
}
