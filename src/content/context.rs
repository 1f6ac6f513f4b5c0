//! What characters, weapons and levels refer to while they load.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::data::Name;
use super::defs::input::{ButtonNames, Pattern};
use super::fx::{Script, Scripts};
use super::{Cue, Cues, Id, Loader, Rules, Skill, Table};

pub struct Library<'a> {
    pub loader: Loader<'a>,
    pub rules: Rules,
    pub cues: Cues,
    pub scripts: Scripts,
    pub buttons: ButtonNames,
    /// Empty until they are loaded, which is before weapons and characters.
    pub skills: Table<Arc<Skill>>,
}

/// What is heard and seen when something happens. It never changes the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Show {
    pub sound: Option<Id<Cue>>,
    pub fx: Option<Id<Script>>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Show")]
pub struct ShowData {
    /// A cue of `sounds.toml`.
    sound: Option<Name>,
    /// An effect under `data/fx/`.
    fx: Option<Name>,
}

impl Show {
    /// Takes from `other` whatever this lacks.
    pub fn or(self, other: Self) -> Self {
        Self { sound: self.sound.or(other.sound), fx: self.fx.or(other.fx) }
    }
}

impl ShowData {
    pub fn resolve(&self, library: &mut Library) -> Show {
        library.show(&self.sound, &self.fx)
    }
}

impl Library<'_> {
    pub fn show(&mut self, sound: &Option<Name>, fx: &Option<Name>) -> Show {
        Show {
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

    pub fn pattern(&mut self, input: &Name) -> Option<Pattern> {
        let pattern = Pattern::parse(input.get_ref(), &self.buttons);
        self.playable(input, pattern)
    }

    pub fn double_tap(&mut self, direction: &Name) -> Option<Pattern> {
        let pattern = Pattern::double_tap(direction.get_ref(), &self.buttons);
        self.playable(direction, pattern)
    }

    fn playable(&mut self, input: &Name, pattern: Result<Pattern, String>) -> Option<Pattern> {
        let pattern = self.loader.report(input, pattern)?;
        let (needed, kept) = (pattern.shortest(), self.rules.input_history);
        if needed > kept as usize {
            let remedy = "raise `input_history` in game.toml";
            let message = format!("this takes {needed} presses and releases, but {kept} are kept");
            self.loader.error(input.span(), format!("{message}; {remedy}"));
        }
        Some(pattern)
    }
}
