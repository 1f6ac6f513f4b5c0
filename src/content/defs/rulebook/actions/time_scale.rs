//! The `time_scale` action, which is a short way to add a status that changes time.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Action;
use crate::content::context::LoadContext;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::rulebook::{Keep, Modifier, NameKind, Stat, Status};
use crate::content::scripting::Amount;
use crate::math::time::{ScaledTime, ticks};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Time scale")]
pub struct TimeScaleData {
    /// How fast time passes, from 0 (stopped) to 4. 1 is normal.
    rate: NonNegative,
    /// How long it lasts, in real seconds.
    duration: Positive,
    /// Whose time it changes. Default: `self`.
    #[serde(default)]
    of: Affected,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Affected {
    /// The fighter that the action applies to.
    #[default]
    #[serde(rename = "self")]
    Fighter,
    /// Everything but that fighter.
    Others,
    /// Everything.
    World,
}

impl LoadContext<'_> {
    pub(super) fn time_scale(&mut self, span: Range<usize>, data: &TimeScaleData) -> Action {
        let (rate, duration) = (data.rate.0, ticks(data.duration.0).max(1));
        if rate > ScaledTime::MAX_SCALE {
            let max = ScaledTime::MAX_SCALE;
            self.loader.error(span, format!("a `rate` of {rate} is out of range; use 0 to {max}"));
        }
        let (whose, stats): (_, &[Stat]) = match data.of {
            Affected::Fighter => ("its own", &[Stat::TimeScale]),
            Affected::Others => ("everyone else's", &[Stat::WorldTimeScale]),
            Affected::World => ("all", &[Stat::TimeScale, Stat::WorldTimeScale]),
        };
        self.rulebook.needs.world_time |= stats.contains(&Stat::WorldTimeScale);
        let tag = self.declare(NameKind::Tag, "time_scale");
        let name = format!("{whose} time scaled by {rate} for {duration} ticks");
        let status = Status::add_anonymous(self, &name, |status| {
            (status.duration, status.keep, status.tags) = (Some(duration), Keep::Life, vec![tag]);
            let modifier =
                |&stat| Modifier { stat, is_multiplier: true, amount: Amount::Constant(rate) };
            status.modifiers = stats.iter().map(modifier).collect();
        });
        Action::AddStatus(status, Amount::Constant(1.0))
    }
}
