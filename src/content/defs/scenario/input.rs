//! One entry of a scenario's `input`.

use std::num::NonZeroU32;
use std::ops::Range;

use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use crate::content::data::{Name, Spanned};
use crate::content::input::Buttons;
use crate::content::level::LevelCompiler;
use crate::content::moves::Move;
use crate::content::{Id, Problem};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Scenario input", transform = allow_from)]
pub struct ScriptedInputData {
    /// The fighter that acts. The player is 0, and the others count from 1.
    #[serde(default)]
    fighter: u32,
    /// The tick on which it starts. Default: 1.
    #[serde(alias = "from")]
    at: Option<NonZeroU32>,
    /// The tick on which a `hold`, or repeating with `every`, stops. This tick is not included.
    /// Default: the end of the scenario.
    to: Option<NonZeroU32>,
    /// Ticks between repeats of a `press` or a `move`.
    every: Option<NonZeroU32>,
    /// An input in the notation that moves use, which is entered at three ticks a step. It can also
    /// be `lock_on`, `target_left` or `target_right`.
    press: Option<Name>,
    /// Buttons, joined by `+`, to hold until `to`. Directions also make the fighter walk.
    hold: Option<Name>,
    /// Requests a move by name. The move must still be allowed, affordable and off cooldown.
    #[serde(rename = "move")]
    action: Option<Name>,
}

/// A derived schema omits serde's aliases, so this adds `from`.
fn allow_from(schema: &mut Schema) {
    if let Some(keys) = schema.get_mut("properties") {
        keys["from"] = keys["at"].clone();
        keys["from"]["description"] = "Another name for `at`.".into();
    }
}

pub struct ScriptedInput {
    pub fighter: u32,
    pub action: InputAction,
    from: u32,
    to: Option<u32>,
    every: Option<u32>,
    /// A problem located at this entry, with an empty message for a failure to fill in.
    pub location: Problem,
    pub(super) span: Range<usize>,
}

pub enum InputAction {
    /// A sequence of buttons to hold, each with its duration in ticks.
    Press(Vec<(Buttons, u32)>),
    Hold(Buttons),
    RequestMove(Id<Move>),
}

impl ScriptedInput {
    /// Ticks since the latest repeat started, or `None` before the first.
    fn age(&self, tick: u32) -> Option<u32> {
        let since = tick.checked_sub(self.from)?;
        let Some(every) = self.every else { return Some(since) };
        let last_start = (tick.min(self.to.unwrap_or(u32::MAX) - 1) - self.from) / every * every;
        Some(since - last_start)
    }

    pub fn held(&self, tick: u32) -> Buttons {
        let Some(mut age) = self.age(tick) else { return Buttons::NONE };
        match &self.action {
            InputAction::Hold(buttons) if self.to.is_none_or(|to| tick < to) => *buttons,
            InputAction::Press(steps) => {
                let is_current = |(_, ticks): &&(Buttons, u32)| {
                    age.checked_sub(*ticks).inspect(|&left| age = left).is_none()
                };
                steps.iter().find(is_current).map_or(Buttons::NONE, |(buttons, _)| *buttons)
            }
            _ => Buttons::NONE,
        }
    }

    pub fn request(&self, tick: u32) -> Option<Id<Move>> {
        let InputAction::RequestMove(action) = self.action else { return None };
        (self.age(tick) == Some(0)).then_some(action)
    }

    pub(super) fn last_tick(&self) -> u32 {
        self.to.map_or(self.from + self.action.ticks().saturating_sub(1), |to| to - 1)
    }
}

impl InputAction {
    fn ticks(&self) -> u32 {
        let Self::Press(steps) = self else { return 0 };
        steps.iter().map(|(_, ticks)| ticks).sum()
    }
}

pub(super) fn compile(
    spanned: &Spanned<ScriptedInputData>,
    compiler: &mut LevelCompiler,
    has_bot: bool,
) -> Option<ScriptedInput> {
    let (data, span) = (spanned.get_ref(), spanned.span());
    let action = match (&data.press, &data.hold, &data.action) {
        (Some(press), None, None) => {
            InputAction::Press(match compiler.context.buttons.get(press.get_ref()) {
                // The notation leaves out the buttons that only choose targets.
                Some(button) if Buttons::TARGETING.has(button) => {
                    vec![(button, 1), (Buttons::NONE, 1)]
                }
                _ => compiler.context.pattern(press)?.ideal_inputs(),
            })
        }
        (None, Some(hold), None) => {
            let names = &compiler.context.buttons;
            let add = |all, name: &str| names.find(name.trim()).map(|button| all | button);
            let buttons = hold.get_ref().split('+').try_fold(Buttons::NONE, add);
            InputAction::Hold(compiler.context.loader.report(hold, buttons)?)
        }
        (None, None, Some(name)) => InputAction::RequestMove(compiler.move_of_any_character(name)?),
        _ => {
            compiler.context.loader.error(span, "give just one of `press`, `hold` and `move`");
            return None;
        }
    };
    let [from, to, every] = [data.at, data.to, data.every].map(|tick| tick.map(u32::from));
    let (from, is_hold) = (from.unwrap_or(1), matches!(action, InputAction::Hold(_)));
    let message = if has_bot && data.fighter == 0 {
        "the bot plays the player; remove this, or `bot`".into()
    } else if to.is_some_and(|to| to <= from) {
        "`to` must be later than the start; it is the first tick that is not included".into()
    } else if is_hold && every.is_some() {
        "a `hold` does not repeat; use `press`".into()
    } else if !is_hold && to.is_some() && every.is_none() {
        "`to` ends a `hold`, or repeats; use `hold`, or add `every`".into()
    } else if every.is_some_and(|every| every < action.ticks()) {
        format!("this takes {} ticks to press and release; raise `every`", action.ticks())
    } else {
        let place = compiler.context.loader.problem(span.clone(), "");
        return Some(ScriptedInput {
            fighter: data.fighter,
            action,
            from,
            to,
            every,
            location: place,
            span,
        });
    };
    compiler.context.loader.error(span, message);
    None
}
