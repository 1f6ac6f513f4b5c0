//! One line of a scenario's `input`.

use std::num::NonZeroU32;
use std::ops::Range;

use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use crate::content::data::{Name, Spanned};
use crate::content::input::Buttons;
use crate::content::level::Site;
use crate::content::moves::Move;
use crate::content::{Id, Problem};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Scenario input", transform = allow_from)]
pub struct CueData {
    /// Who acts. The player is 0, and the others count from 1.
    #[serde(default)]
    fighter: u32,
    /// The tick on which it starts. Default: 1.
    #[serde(alias = "from")]
    at: Option<NonZeroU32>,
    /// The first tick left out of a `hold`, or of repeating with `every`. Default: the end.
    to: Option<NonZeroU32>,
    /// Ticks between repeats of a `press` or a `move`.
    every: Option<NonZeroU32>,
    /// An input in the notation of moves, played cleanly at three ticks a step; or `lock_on`,
    /// `target_left` or `target_right`.
    press: Option<Name>,
    /// Buttons, joined by `+`, that stay down until `to`. Directions also walk.
    hold: Option<Name>,
    /// Asks for a move by name. It must still be allowed, paid for and cooled down.
    #[serde(rename = "move")]
    action: Option<Name>,
}

/// A derived schema leaves out serde's aliases.
fn allow_from(schema: &mut Schema) {
    if let Some(keys) = schema.get_mut("properties") {
        keys["from"] = keys["at"].clone();
        keys["from"]["description"] = "Another name for `at`.".into();
    }
}

pub struct Cue {
    pub fighter: u32,
    pub act: Act,
    from: u32,
    to: Option<u32>,
    every: Option<u32>,
    /// Points at it, for a failure to fill in.
    pub place: Problem,
    pub(super) span: Range<usize>,
}

pub enum Act {
    /// What to hold, and for how many ticks, in turn.
    Press(Vec<(Buttons, u32)>),
    Hold(Buttons),
    Ask(Id<Move>),
}

impl Cue {
    /// Ticks since it last started, if it has.
    fn age(&self, tick: u32) -> Option<u32> {
        let since = tick.checked_sub(self.from)?;
        let Some(every) = self.every else { return Some(since) };
        let last_start = (tick.min(self.to.unwrap_or(u32::MAX) - 1) - self.from) / every * every;
        Some(since - last_start)
    }

    pub fn held(&self, tick: u32) -> Buttons {
        let Some(mut age) = self.age(tick) else { return Buttons::NONE };
        match &self.act {
            Act::Hold(buttons) if self.to.is_none_or(|to| tick < to) => *buttons,
            Act::Press(steps) => {
                let is_current = |(_, ticks): &&(Buttons, u32)| {
                    age.checked_sub(*ticks).inspect(|&left| age = left).is_none()
                };
                steps.iter().find(is_current).map_or(Buttons::NONE, |(buttons, _)| *buttons)
            }
            _ => Buttons::NONE,
        }
    }

    pub fn request(&self, tick: u32) -> Option<Id<Move>> {
        let Act::Ask(action) = self.act else { return None };
        (self.age(tick) == Some(0)).then_some(action)
    }

    pub(super) fn last_tick(&self) -> u32 {
        self.to.map_or(self.from + self.act.ticks().saturating_sub(1), |to| to - 1)
    }
}

impl Act {
    fn ticks(&self) -> u32 {
        let Self::Press(steps) = self else { return 0 };
        steps.iter().map(|(_, ticks)| ticks).sum()
    }
}

pub(super) fn compile(written: &Spanned<CueData>, site: &mut Site, has_bot: bool) -> Option<Cue> {
    let (data, span) = (written.get_ref(), written.span());
    let act = match (&data.press, &data.hold, &data.action) {
        (Some(press), None, None) => Act::Press(match site.library.buttons.get(press.get_ref()) {
            // The notation leaves out the buttons that only choose targets.
            Some(button) if Buttons::TARGETING.has(button) => vec![(button, 1), (Buttons::NONE, 1)],
            _ => site.library.pattern(press)?.performance(),
        }),
        (None, Some(hold), None) => {
            let names = &site.library.buttons;
            let add = |all, name: &str| names.find(name.trim()).map(|button| all | button);
            let buttons = hold.get_ref().split('+').try_fold(Buttons::NONE, add);
            Act::Hold(site.library.loader.report(hold, buttons)?)
        }
        (None, None, Some(name)) => Act::Ask(super::any_move(site, name)?),
        _ => {
            site.library.loader.error(span, "give just one of `press`, `hold` and `move`");
            return None;
        }
    };
    let [from, to, every] = [data.at, data.to, data.every].map(|tick| tick.map(u32::from));
    let (from, is_hold) = (from.unwrap_or(1), matches!(act, Act::Hold(_)));
    let misuse = if has_bot && data.fighter == 0 {
        "the bot plays the player; remove this, or `bot`".into()
    } else if to.is_some_and(|to| to <= from) {
        "`to` must be later than the start; it is the first tick left out".into()
    } else if is_hold && every.is_some() {
        "a `hold` does not repeat; use `press`".into()
    } else if !is_hold && to.is_some() && every.is_none() {
        "`to` ends a `hold`, or repeats; use `hold`, or add `every`".into()
    } else if every.is_some_and(|every| every < act.ticks()) {
        format!("this takes {} ticks to play and let go of; raise `every`", act.ticks())
    } else {
        let place = site.library.loader.problem(span.clone(), "");
        return Some(Cue { fighter: data.fighter, act, from, to, every, place, span });
    };
    site.library.loader.error(span, misuse);
    None
}
