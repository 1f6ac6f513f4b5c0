//! What a scenario expects of counters, items, statuses and expressions.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::data::values::NamedTable;
use crate::content::data::{Name, Spanned};
use crate::content::rulebook::{NameKind, Resource, Status};
use crate::content::scripting::Expression;

/// A number, or `[least, most]`, by name.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Quantities(NamedTable<Spanned<QuantityData>>);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, or `[least, most]`")]
enum QuantityData {
    Exact(f32),
    Range([f32; 2]),
}

/// Something that is true or false of a fighter on one tick.
pub enum StateCheck {
    Count(Id<Resource>, RangeInclusive<f32>),
    Stacks(Id<Status>, RangeInclusive<f32>),
    That(Expression),
}

pub(super) fn compile(
    context: &mut LoadContext,
    has: &Option<Quantities>,
    stacks: &Option<Quantities>,
    that: &Option<Name>,
) -> Vec<StateCheck> {
    let counts = ranges(context, NameKind::Resource, has).into_iter();
    let stacks = ranges(context, NameKind::Status, stacks).into_iter();
    let that = that.as_ref().and_then(|text| context.condition(text));
    (counts.map(|(id, range)| StateCheck::Count(id, range)))
        .chain(stacks.map(|(id, range)| StateCheck::Stacks(id, range)))
        .chain(that.map(StateCheck::That))
        .collect()
}

fn ranges<T>(
    context: &mut LoadContext,
    kind: NameKind,
    table: &Option<Quantities>,
) -> Vec<(Id<T>, RangeInclusive<f32>)> {
    let mut ranges = Vec::new();
    for (name, numbers) in table.iter().flat_map(|table| &table.0.0) {
        let id = context.refer(kind, name);
        match *numbers.get_ref() {
            QuantityData::Exact(exact) if exact.is_finite() => ranges.push((id, exact..=exact)),
            QuantityData::Range([least, most]) if least <= most => ranges.push((id, least..=most)),
            _ => context.loader.error(numbers.span(), "give a number, or `[least, most]`"),
        }
    }
    ranges
}
