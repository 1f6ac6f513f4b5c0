//! The state that every definition needs while it loads, and the lookups of sounds, effects and
//! inputs by name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::data::Name;
use super::defs::input::{ButtonNames, InputPattern};
use super::defs::rulebook::RulebookBuilder;
use super::fx::{Script, Scripts};
use super::{Cue, Cues, Id, Loader, Rules};

/// The loader, and the parts of the game that load before the definitions that refer to them.
pub struct LoadContext<'a> {
    pub loader: Loader<'a>,
    pub rules: Rules,
    pub cues: Cues,
    pub scripts: Scripts,
    pub buttons: ButtonNames,
    pub rulebook: RulebookBuilder,
}

/// The sound and effect that play when something happens. They never affect the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    pub sound: Option<Id<Cue>>,
    pub fx: Option<Id<Script>>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Show")]
pub struct FeedbackData {
    /// The name of a sound cue in `sounds.toml`.
    sound: Option<Name>,
    /// The name of an effect under `data/fx/`.
    fx: Option<Name>,
}

impl Feedback {
    /// Fills in a missing sound or effect from `other`.
    pub fn or(self, other: Self) -> Self {
        Self { sound: self.sound.or(other.sound), fx: self.fx.or(other.fx) }
    }
}

impl FeedbackData {
    pub fn resolve(&self, context: &mut LoadContext) -> Feedback {
        context.feedback(&self.sound, &self.fx)
    }
}

impl LoadContext<'_> {
    pub fn feedback(&mut self, sound: &Option<Name>, fx: &Option<Name>) -> Feedback {
        Feedback {
            sound: sound.as_ref().and_then(|name| self.sound(name)),
            fx: fx.as_ref().and_then(|name| self.script(name)),
        }
    }

    pub fn script(&mut self, name: &Name) -> Option<Id<Script>> {
        let script = self.scripts.find(&mut self.loader, name.get_ref());
        self.loader.report(name, script)
    }

    pub fn sound(&mut self, name: &Name) -> Option<Id<Cue>> {
        let cue = self.cues.find(&mut self.loader, name.get_ref());
        self.loader.report(name, cue)
    }

    pub fn pattern(&mut self, input: &Name) -> Option<InputPattern> {
        let pattern = InputPattern::parse(input.get_ref(), &self.buttons);
        self.check_pattern(input, pattern)
    }

    pub fn double_tap(&mut self, direction: &Name) -> Option<InputPattern> {
        let pattern = InputPattern::double_tap(direction.get_ref(), &self.buttons);
        self.check_pattern(direction, pattern)
    }

    /// Reports a pattern that failed to parse, or that is too long for the input history to match.
    fn check_pattern(
        &mut self,
        input: &Name,
        pattern: Result<InputPattern, String>,
    ) -> Option<InputPattern> {
        let pattern = self.loader.report(input, pattern)?;
        let (needed, capacity) = (pattern.min_length(), self.rules.input_history);
        if needed > capacity as usize {
            let fix = "raise `input_history` in game.toml";
            let message = format!(
                "this takes {needed} presses and releases, but the input history keeps only {capacity}"
            );
            self.loader.error(input.span(), format!("{message}; {fix}"));
        }
        Some(pattern)
    }
}
