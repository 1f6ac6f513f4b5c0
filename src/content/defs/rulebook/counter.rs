//! Counters: named numbers with bounds and a rate. Stamina and mana are two of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{NameKind, Resource};
use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{NamedTable, NonNegative, ShortOr};
use crate::math::FloatOps;
use crate::math::time::ticks;

/// The limit of any counter, up to which it holds every whole number.
pub const MAX_COUNT: f32 = 16_000_000.0;

/// How long something lasts before it goes back to how it started.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    /// Until a retry, or the next level.
    Life,
    /// Until the next level. Checkpoints save it.
    Level,
    /// From level to level. Checkpoints save it.
    Run,
    /// For good, through deaths and new runs.
    Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Owner {
    /// There is one, which everybody shares.
    Game,
    /// Every fighter has its own.
    Fighter,
}

/// When a counter's rate does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pause {
    InHitStop,
    WhileCasting,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Counter")]
pub struct CounterData {
    /// The name shown to players. Default: the counter's name.
    title: Option<Name>,
    /// The value that it starts with. Default: `max` if there is one, else 0.
    start: Option<f32>,
    /// The lower bound. Default: 0.
    min: Option<f32>,
    /// The upper bound. Default: none.
    max: Option<f32>,
    /// The change each second, which may be negative. Default: 0.
    rate: Option<f32>,
    /// Seconds for which `rate` waits after anything has moved the counter the other way.
    /// Default: 0.
    delay: Option<NonNegative>,
    /// How long its value lasts. Default: `level`.
    keep: Option<Keep>,
    /// Only in a rule file: whose it is. Default: `game`.
    owner: Option<Owner>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CounterTable(NamedTable<ShortOr<f32, CounterData>>);

#[derive(Clone, Debug)]
pub struct Counter {
    pub id: Id<Resource>,
    pub title: std::sync::Arc<str>,
    /// With none, it starts full.
    pub start: Option<f32>,
    pub min: f32,
    pub max: f32,
    /// The change each second.
    pub rate: f32,
    /// Ticks.
    pub delay: u32,
    pub pause: Pause,
    pub keep: Keep,
}

impl Counter {
    /// Stamina or mana, which starts full.
    pub fn built_in(context: &mut LoadContext, name: &str, max: f32, rate: f32) -> Self {
        let (id, title) = (context.loader.names.intern(name), name.into());
        let (pause, keep) = (Pause::InHitStop, Keep::Life);
        Self { id, title, start: None, min: 0.0, max, rate, delay: 0, pause, keep }
    }
}

impl CounterData {
    pub(super) fn owner(&self) -> Option<Owner> {
        self.owner
    }

    /// The keys that it leaves out come from `base`.
    pub(super) fn compile(
        &self,
        context: &mut LoadContext,
        name: &Name,
        base: Option<&Counter>,
    ) -> Counter {
        let base = base.cloned().unwrap_or_else(|| Counter {
            start: self.max.is_none().then_some(self.min.map_or(0.0, |min| min.at_least(0.0))),
            keep: Keep::Level,
            ..Counter::built_in(context, name.get_ref(), MAX_COUNT, 0.0)
        });
        let counter = Counter {
            title: self.title.as_ref().map_or(base.title, |title| context.text(title)),
            start: self.start.or(base.start),
            min: self.min.unwrap_or(base.min),
            max: self.max.unwrap_or(base.max),
            rate: self.rate.unwrap_or(base.rate),
            delay: self.delay.map_or(base.delay, |seconds| ticks(seconds.0)),
            keep: self.keep.unwrap_or(base.keep),
            ..base
        };
        let (min, max) = (counter.min, counter.max);
        if min > max {
            context.loader.error_in(name.span(), "`min` is above `max`; change one");
        } else if counter.start.is_some_and(|start| !(min..=max).contains(&start)) {
            let message = format!(
                "its start is outside the bounds of {min} to {max}; change it, or `min` or `max`"
            );
            context.loader.error_in(name.span(), message);
        }
        counter
    }
}

impl CounterTable {
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Name, CounterData)> {
        self.0.0.iter().map(|(name, data)| match data {
            ShortOr::Short(start) => {
                (name, CounterData { start: Some(*start), ..Default::default() })
            }
            ShortOr::Long(table) => (name, table.clone()),
        })
    }

    fn merge_over(&self, context: &mut LoadContext, counters: &mut Vec<Counter>) {
        for (name, data) in self.entries() {
            context.declare_field::<()>(NameKind::Counter, name);
            if data.owner.is_some() {
                let message = "`owner` is for the counters of a rule file; remove it";
                context.loader.error_in(name.span(), message);
            }
            merge(context, counters, name, &data);
        }
    }

    /// A character's counters: `built_in`, those that every fighter has, and its own.
    pub fn of_character(&self, context: &mut LoadContext, built_in: Vec<Counter>) -> Vec<Counter> {
        let mut counters = built_in;
        for (name, data) in context.rulebook.fighter_counters.clone() {
            merge(context, &mut counters, &name, &data);
        }
        self.merge_over(context, &mut counters);
        counters
    }

    /// A level's own counters. One that outlasts the level joins the game's.
    pub fn of_level(&self, context: &mut LoadContext) -> Vec<Counter> {
        let mut counters = Vec::new();
        self.merge_over(context, &mut counters);
        let shared = &mut context.rulebook.counters;
        for counter in counters.extract_if(.., |counter| counter.keep >= Keep::Run) {
            if shared.iter().all(|known| known.id != counter.id) {
                shared.push(counter);
            }
        }
        counters
    }
}

fn merge(context: &mut LoadContext, counters: &mut Vec<Counter>, name: &Name, data: &CounterData) {
    let id = context.loader.names.intern(name.get_ref());
    match counters.iter_mut().find(|counter| counter.id == id) {
        Some(base) => *base = data.compile(context, name, Some(base)),
        None => counters.push(data.compile(context, name, None)),
    }
}
