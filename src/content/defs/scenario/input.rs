//! One entry of a scenario's `input`.

use std::num::{NonZeroU16, NonZeroU32};
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use crate::content::data::{Name, Spanned};
use crate::content::input::Buttons;
use crate::content::level::LevelCompiler;
use crate::content::moves::Move;
use crate::content::rulebook::{Block, WithActions};
use crate::content::{Id, Problem};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Scenario input", transform = allow_from)]
pub struct ScriptedInputData {
    /// The fighter that acts, or that the actions apply to. The player is 0, and the others count from 1.
    #[serde(default)]
    fighter: u32,
    /// The tick on which it starts. Default: 1.
    #[serde(alias = "from")]
    at: Option<NonZeroU32>,
    /// The tick on which a `hold`, or repeating with `every`, stops. This tick is not included.
    /// Default: the end of the scenario.
    to: Option<NonZeroU32>,
    /// Ticks between repeats of anything but a `hold`.
    every: Option<NonZeroU32>,
    /// An input in the notation that moves use, which is entered at three ticks a step. It can also
    /// be `lock_on`, `target_left` or `target_right`.
    press: Option<Name>,
    /// Buttons, joined by `+`, to hold until `to`. Directions also make the fighter walk.
    hold: Option<Name>,
    /// A point in the level to aim at until `to`, as the mouse does under a camera that has `aim`.
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    aim: Option<Vec3>,
    /// Requests a move by name. The move must still be allowed, affordable and off cooldown.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// Answers the open choice: an option's text or item, or its place among those shown, from 1.
    choose: Option<ChosenData>,
    /// Whether to leave the open choice, or to close one that has no options.
    #[serde(default)]
    leave: bool,
    /// Whether `choose` or `leave` must be refused, as when the option is hidden or costs too much.
    #[serde(default)]
    refused: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number from 1, or an option's text or item in quotes")]
enum ChosenData {
    Number(NonZeroU16),
    Name(String),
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
    pub action: Option<InputAction>,
    /// It runs before the answer is given.
    pub block: Option<Arc<Block>>,
    pub answer: Option<Answer>,
    /// The answer must be refused.
    pub is_refused: bool,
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
    Aim(Vec3),
    RequestMove(Id<Move>),
}

pub enum Answer {
    /// Among the options that are shown.
    Numbered(NonZeroU16),
    Named(String),
    Leave,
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
            Some(InputAction::Hold(buttons)) if self.to.is_none_or(|to| tick < to) => *buttons,
            Some(InputAction::Press(steps)) => {
                let is_current = |(_, ticks): &&(Buttons, u32)| {
                    age.checked_sub(*ticks).inspect(|&left| age = left).is_none()
                };
                steps.iter().find(is_current).map_or(Buttons::NONE, |(buttons, _)| *buttons)
            }
            _ => Buttons::NONE,
        }
    }

    pub fn aim(&self, tick: u32) -> Option<Vec3> {
        let Some(InputAction::Aim(point)) = self.action else { return None };
        (self.from..self.to.unwrap_or(u32::MAX)).contains(&tick).then_some(point)
    }

    pub fn request(&self, tick: u32) -> Option<Id<Move>> {
        let Some(InputAction::RequestMove(action)) = self.action else { return None };
        self.starts_on(tick).then_some(action)
    }

    /// Whether it starts on this tick, or starts again.
    pub fn starts_on(&self, tick: u32) -> bool {
        self.age(tick) == Some(0)
    }

    pub(super) fn last_tick(&self) -> u32 {
        let ticks = self.action.as_ref().map_or(0, InputAction::ticks);
        self.to.map_or(self.from.saturating_add(ticks.saturating_sub(1)), |to| to - 1)
    }
}

impl InputAction {
    fn ticks(&self) -> u32 {
        let Self::Press(steps) = self else { return 0 };
        steps.iter().map(|(_, ticks)| ticks).sum()
    }
}

pub(super) fn compile(
    spanned: &Spanned<WithActions<ScriptedInputData>>,
    compiler: &mut LevelCompiler,
    has_bot: bool,
) -> Option<ScriptedInput> {
    let (WithActions { keys: data, actions }, span) = (spanned.get_ref(), spanned.span());
    let kinds =
        [data.press.is_some(), data.hold.is_some(), data.aim.is_some(), data.action.is_some()];
    let kinds =
        kinds.into_iter().chain([data.choose.is_some(), data.leave]).filter(|&is| is).count();
    let action = data.input_action(compiler).ok()?;
    let block = (!actions.is_empty()).then(|| compiler.context.block(actions));
    let answer = match &data.choose {
        Some(ChosenData::Number(number)) => Some(Answer::Numbered(*number)),
        Some(ChosenData::Name(name)) => Some(Answer::Named(name.clone())),
        None => data.leave.then_some(Answer::Leave),
    };
    let [from, to, every] = [data.at, data.to, data.every].map(|tick| tick.map(u32::from));
    let (from, is_hold) =
        (from.unwrap_or(1), matches!(action, Some(InputAction::Hold(_) | InputAction::Aim(_))));
    let ticks = action.as_ref().map_or(0, InputAction::ticks);
    let message = if kinds > 1 || kinds == 0 && block.is_none() {
        "give actions, or just one of `press`, `hold`, `aim`, `move`, `choose` and `leave`".into()
    } else if kinds > 0 && block.as_ref().is_some_and(|block| is_held_back(block)) {
        "`if`, `cost` and `delay` hold back only actions; give those an entry of their own".into()
    } else if data.refused && answer.is_none() {
        "`refused` is for an answer; add `choose` or `leave`".into()
    } else if has_bot && data.fighter == 0 && action.is_some() {
        "the bot plays the player; remove this, or `bot`".into()
    } else if to.is_some_and(|to| to <= from) {
        "`to` must be later than the start; it is the first tick that is not included".into()
    } else if is_hold && every.is_some() {
        "a `hold` does not repeat; use `press`".into()
    } else if !is_hold && to.is_some() && every.is_none() {
        "`to` ends a `hold`, or repeats; use `hold`, or add `every`".into()
    } else if every.is_some_and(|every| every < ticks) {
        format!("this takes {ticks} ticks to press and release; raise `every`")
    } else {
        let (fighter, location) = (data.fighter, compiler.context.loader.problem(span.clone(), ""));
        return Some(ScriptedInput {
            fighter,
            action,
            block,
            answer,
            is_refused: data.refused,
            from,
            to,
            every,
            location,
            span,
        });
    };
    compiler.context.loader.error(span, message);
    None
}

fn is_held_back(block: &Block) -> bool {
    block.condition.is_some() || block.delay.is_some() || !block.cost.0.is_empty()
}

impl ScriptedInputData {
    /// An error has already been reported.
    fn input_action(&self, compiler: &mut LevelCompiler) -> Result<Option<InputAction>, ()> {
        let context = &mut *compiler.context;
        let action = if let Some(press) = &self.press {
            match context.buttons.get(press.get_ref()) {
                // The notation leaves out the buttons that only choose targets.
                Some(button) if Buttons::TARGETING.has(button) => {
                    Some(vec![(button, 1), (Buttons::NONE, 1)])
                }
                _ => context.pattern(press).map(|pattern| pattern.ideal_inputs()),
            }
            .map(InputAction::Press)
        } else if let Some(hold) = &self.hold {
            let add =
                |all, name: &str| context.buttons.find(name.trim()).map(|button| all | button);
            let buttons = hold.get_ref().split('+').try_fold(Buttons::NONE, add);
            context.loader.report(hold, buttons).map(InputAction::Hold)
        } else if let Some(point) = self.aim {
            Some(InputAction::Aim(point))
        } else if let Some(name) = &self.action {
            compiler.move_of_any_character(name).map(InputAction::RequestMove)
        } else {
            return Ok(None);
        };
        action.map(Some).ok_or(())
    }
}
