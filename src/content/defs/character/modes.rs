//! A character's movement modes: the ways of getting about that it has besides walking.

use std::ops::Range;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::data::CharacterData;
use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::data::values::{NamedTable, NonNegative, Positive, ShortOr};
use crate::content::data::{Name, Spanned};
use crate::content::defs::rig::{Clips, Motion};
use crate::content::input::Buttons;
use crate::content::rulebook::{NameKind, Resource};
use crate::content::scripting::Expression;
use crate::math::FloatOps;

const DEFAULT_BUTTON: &str = "sprint";
/// The default lengths are those of a body of this height, and are in proportion for any other.
const USUAL_HEIGHT: f32 = 1.8;
/// Metres a second. A faster climber would pass an obstacle between two ticks.
const MAX_CLIMB_SPEED: f32 = 20.0;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Movement modes")]
pub(super) struct ModesData {
    /// Lets it sprint.
    sprint: Option<ShortOr<bool, SprintData>>,
    /// Lets it climb a level's `ladders`.
    ladder: Option<ShortOr<bool, LadderClimbData>>,
    /// Lets it grab a ledge, hang from it and climb onto it.
    ledge: Option<ShortOr<bool, LedgeData>>,
    /// Makes it fly.
    fly: Option<ShortOr<bool, FlyData>>,
    /// How it gets over the top of a ladder or a ledge.
    mantle: MantleData,
}

/// Declares a mode's table, which has the keys that all modes share after its own.
macro_rules! mode_table {
    ($name:ident, $title:literal { $($own:tt)* }) => {
        #[derive(Clone, Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(title = $title)]
        struct $name {
            $($own)*
            /// A condition that must be true for the mode to start, and to go on.
            #[serde(rename = "if")]
            condition: Option<Name>,
            /// What it costs each second, by counter, as in `{ fuel = 5 }`. A plain number is
            /// stamina.
            cost: Option<Spanned<CostData>>,
        }
    };
}

type CostData = ShortOr<f32, NamedTable<f32>>;

mode_table!(SprintData, "Sprint mode" {
    /// The speed, in metres a second. Default: 1.6 times `movement.speed`.
    speed: Option<Positive>,
    /// The button to hold, or to tap. Default: `sprint`.
    button: Option<Name>,
});

mode_table!(LadderClimbData, "Ladder mode" {
    /// The speed up and down, in metres a second, up to 20. Default: 1.8.
    speed: Option<Positive>,
    /// A looping clip that climbs on the spot. Default: `ladder_climb`, if it has such a clip.
    clip: Option<Name>,
    /// The metres that one cycle of the clip climbs. Default: a third of the body's height.
    rise: Option<Positive>,
});

mode_table!(LedgeData, "Ledge mode" {
    /// A looping clip for hanging. Default: `ledge_hang`, if it has such a clip.
    clip: Option<Name>,
});

mode_table!(FlyData, "Fly mode" {
    /// The height of its feet above the ground, in metres. Default: 2.5.
    height: Option<NonNegative>,
    /// The height that it comes down to for a melee attack, in metres. Default: 0.2.
    low: Option<NonNegative>,
    /// The speed up and down, in metres a second. Default: 4.
    rise_speed: Option<Positive>,
    /// A looping clip that plays in place of its idle and its gaits. Default: `fly`, if it has such
    /// a clip.
    clip: Option<Name>,
});

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Mantle")]
struct MantleData {
    /// A clip that goes from hanging to standing, on the spot. Default: `ledge_climb`, if it has
    /// such a clip.
    clip: Option<Name>,
    /// The seconds that it takes. Default: the length of the clip, or else 0.9.
    time: Option<Positive>,
    /// The height of its hands above its feet as it hangs, in metres. Default: 2 for a body 1.8 m
    /// high, and in proportion for any other.
    reach: Option<Positive>,
    /// How far in front of it the clips put a ladder or a ledge, in metres. Default: 0.35 for a body
    /// 1.8 m high, and in proportion for any other.
    gap: Option<NonNegative>,
}

/// In order of priority.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModeKind {
    Fly,
    Ladder,
    Ledge,
    Sprint,
}

impl ModeKind {
    pub const ALL: [Self; 4] = [Self::Fly, Self::Ladder, Self::Ledge, Self::Sprint];
    pub const NAMES: [&str; 4] = ["fly", "ladder", "ledge", "sprint"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The clips that modes play in place of a character's locomotion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModeClip {
    Fly,
    Rungs,
    Hang,
    Mantle,
}

impl ModeClip {
    pub const ALL: [Self; 4] = [Self::Fly, Self::Rungs, Self::Hang, Self::Mantle];
}

/// All lengths are already scaled.
pub struct Modes {
    pub sprint: Option<Sprinting>,
    pub ladder: Option<LadderClimbing>,
    pub has_ledge: bool,
    pub fly: Option<Flying>,
    pub mantle: Mantling,
    /// By [`ModeKind`]. Even a mode that it lacks has a name, for the event when a reload ends it.
    pub names: [Id<()>; 4],
    pub requirements: Vec<ModeRequirements>,
    /// By [`ModeClip`].
    pub clips: [Option<Arc<Motion>>; 4],
}

/// A mode's `if` and `cost`.
pub struct ModeRequirements {
    pub kind: ModeKind,
    pub condition: Option<Expression>,
    /// For each second.
    pub cost: Vec<(Id<Resource>, f32)>,
}

#[derive(Clone, Copy)]
pub struct Sprinting {
    pub speed: f32,
    pub button: Buttons,
}

#[derive(Clone, Copy)]
pub struct LadderClimbing {
    pub speed: f32,
    pub rise: f32,
}

#[derive(Clone, Copy)]
pub struct Flying {
    pub height: f32,
    pub low: f32,
    pub rise_speed: f32,
}

#[derive(Clone, Copy)]
pub struct Mantling {
    pub seconds: f32,
    pub reach: f32,
    pub gap: f32,
}

impl Modes {
    pub(super) fn compile(
        context: &mut LoadContext,
        character: &CharacterData,
        clips: &mut Clips,
    ) -> Self {
        let none = ModesData::default();
        let (data, span) =
            character.modes.as_ref().map_or((&none, 0..0), |data| (data.get_ref(), data.span()));
        let sprint = data.sprint.as_ref().and_then(ShortOr::table);
        let ladder = data.ladder.as_ref().and_then(ShortOr::table);
        let ledge = data.ledge.as_ref().and_then(ShortOr::table);
        let fly = data.fly.as_ref().and_then(ShortOr::table);

        let shared = [
            fly.as_ref().map(|data| (&data.condition, &data.cost)),
            ladder.as_ref().map(|data| (&data.condition, &data.cost)),
            ledge.as_ref().map(|data| (&data.condition, &data.cost)),
            sprint.as_ref().map(|data| (&data.condition, &data.cost)),
        ];
        let requirements = ModeKind::ALL.into_iter().zip(shared).filter_map(|(kind, keys)| {
            let (condition, cost) = keys.filter(|keys| keys.0.is_some() || keys.1.is_some())?;
            Some(ModeRequirements {
                kind,
                condition: condition.as_ref().and_then(|text| context.condition(text)),
                cost: cost.as_ref().map(|cost| cost_per_second(context, cost)).unwrap_or_default(),
            })
        });
        let requirements = requirements.collect();

        let climbs = ladder.is_some() || ledge.is_some();
        let wanted = [
            (fly.as_ref().map(|data| &data.clip), "fly"),
            (ladder.as_ref().map(|data| &data.clip), "ladder_climb"),
            (ledge.as_ref().map(|data| &data.clip), "ledge_hang"),
            (climbs.then_some(&data.mantle.clip), "ledge_climb"),
        ];
        let clips = wanted.map(|(written, usual)| match written? {
            Some(name) => clips.find(context, name),
            None if clips.has(usual) => clips.find(context, &Name::new(span.clone(), usual.into())),
            None => None,
        });

        let (scale, size) = (character.scale(), character.body.height.0 / USUAL_HEIGHT);
        let length = |written: Option<f32>, usual: f32| written.unwrap_or(usual * size) * scale;
        let clip_length = clips[ModeClip::Mantle as usize].as_ref().map(|it| it.clip.duration);
        let MantleData { time, reach, gap, .. } = data.mantle;
        Self {
            sprint: sprint.map(|data| Sprinting {
                speed: data.speed.map_or(1.6 * character.movement.speed.0, |speed| speed.0),
                button: sprint_button(context, data.button.as_ref(), span).unwrap_or_default(),
            }),
            ladder: ladder.map(|data| LadderClimbing {
                speed: data.speed.map_or(1.8, |speed| speed.0.at_most(MAX_CLIMB_SPEED)),
                rise: length(data.rise.map(|rise| rise.0), 0.6),
            }),
            has_ledge: ledge.is_some(),
            fly: fly.map(|data| {
                let height = data.height.map_or(2.5, |height| height.0);
                Flying {
                    height,
                    low: data.low.map_or(0.2_f32.at_most(height), |low| low.0),
                    rise_speed: data.rise_speed.map_or(4.0, |speed| speed.0),
                }
            }),
            mantle: Mantling {
                seconds: time.map(|time| time.0).or(clip_length).unwrap_or(0.9).at_least(0.1),
                reach: length(reach.map(|reach| reach.0), 2.0),
                gap: length(gap.map(|gap| gap.0), 0.35),
            },
            names: ModeKind::NAMES.map(|name| context.loader.names.intern(name)),
            requirements,
            clips,
        }
    }

    pub fn has(&self, kind: ModeKind) -> bool {
        match kind {
            ModeKind::Fly => self.fly.is_some(),
            ModeKind::Ladder => self.ladder.is_some(),
            ModeKind::Ledge => self.has_ledge,
            ModeKind::Sprint => self.sprint.is_some(),
        }
    }

    pub fn has_any(&self) -> bool {
        ModeKind::ALL.into_iter().any(|kind| self.has(kind))
    }

    pub fn cost_of(&self, kind: ModeKind) -> &[(Id<Resource>, f32)] {
        self.requirements.iter().find(|it| it.kind == kind).map_or(&[], |it| &it.cost)
    }
}

fn cost_per_second(
    context: &mut LoadContext,
    data: &Spanned<CostData>,
) -> Vec<(Id<Resource>, f32)> {
    let mut cost = match data.get_ref() {
        ShortOr::Short(stamina) => vec![(context.loader.names.intern("stamina"), *stamina)],
        ShortOr::Long(table) => {
            let entries = table.0.iter();
            entries.map(|(name, each)| (context.refer(NameKind::Counter, name), *each)).collect()
        }
    };
    if cost.iter().any(|(_, amount)| *amount < 0.0) {
        context.loader.error(data.span(), "a cost is out of range; use a number of 0 or more");
    }
    cost.retain(|(_, amount)| *amount > 0.0);
    cost
}

fn sprint_button(
    context: &mut LoadContext,
    written: Option<&Name>,
    table: Range<usize>,
) -> Option<Buttons> {
    let usual = Name::new(context.loader.locate(table, &["sprint"]), DEFAULT_BUTTON.into());
    let name = written.unwrap_or(&usual);
    let found = match context.buttons.find(name.get_ref()) {
        Ok(button) if Buttons::TARGETING.has(button) => {
            Err("this button only chooses targets; name another".into())
        }
        Err(_) if written.is_none() => Err(format!(
            "no button sprints; add `{DEFAULT_BUTTON}` to the `[new_buttons]` of input.toml, or name a `button`"
        )),
        found => found,
    };
    context.loader.report(name, found)
}
