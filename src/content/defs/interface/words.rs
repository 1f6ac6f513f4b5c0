//! All the text that the HUD shows, except for the titles of definitions.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Translations;

/// Text in which `{}` is replaced by a name or a number.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct TextTemplate(String);

impl TextTemplate {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn with(&self, value: impl Display) -> String {
        self.0.replace("{}", &value.to_string())
    }

    /// The text before, between and after the placeholders.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.split("{}")
    }
}

impl TryFrom<String> for TextTemplate {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.replace("{}", "").contains(['{', '}']) {
            true => Err("only {} is replaced here; write it with nothing between the braces"),
            false => Ok(Self(text)),
        }
    }
}

macro_rules! words {
    (
        plain { $($(#[$plain_doc:meta])* $plain:ident: $text:literal,)* }
        templated { $($(#[$templated_doc:meta])* $templated:ident: $template:literal,)* }
    ) => {
        #[derive(Clone, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(title = "Words")]
        pub struct HudText {
            $($(#[$plain_doc])* pub $plain: String,)*
            $($(#[$templated_doc])* pub $templated: TextTemplate,)*
        }

        impl HudText {
            /// Each key, with its text.
            pub fn entries(&self) -> Vec<(&'static str, &str)> {
                vec![
                    $((stringify!($plain), self.$plain.as_str()),)*
                    $((stringify!($templated), self.$templated.text()),)*
                ]
            }

            pub(super) fn translated(&self, translations: &Translations) -> Self {
                Self {
                    $($plain: translations.get(&self.$plain).into(),)*
                    $($templated: TextTemplate(translations.get(&self.$templated.0).into()),)*
                }
            }
        }

        impl Default for HudText {
            fn default() -> Self {
                Self { $($plain: $text.into(),)* $($templated: TextTemplate($template.into()),)* }
            }
        }
    };
}

words! {
    plain {
        /// Shown after the combo count.
        hits: "hits",
        /// Shown in a prompt for a button that has no binding.
        unbound: "(unbound)",
        /// The notice for reaching a checkpoint. If it is empty, no notice is shown.
        checkpoint: "Checkpoint",
        /// Shown during a cutscene.
        skip: "Skip",
        /// Shown when a cast is interrupted.
        interrupted: "Interrupted",
        /// In practice mode, shown in place of a damage number when a hit is blocked.
        blocked: "blocked",
        /// In practice mode, shown in place of a damage number when a hit is parried.
        parried: "parried",
        /// In practice mode, shown in place of a damage number when a guard breaks.
        guard_broken: "guard broken",
        /// In practice mode, the heading of the input history.
        inputs: "Inputs",
        /// In a match, shown until there are players on two teams.
        waiting: "Waiting for an opponent",
        /// Shown as a round begins.
        fight: "Fight",
        /// Shown when nobody wins a round.
        draw: "Draw",
        /// Shown over a fallen player whom the viewer can help up.
        help_up: "Help up",
        /// Shown to a fallen player who can be helped up.
        fallen: "Waiting for help",
        /// What a price calls health.
        health: "health",
        /// What a price calls stamina, unless that counter has a `title`.
        stamina: "stamina",
        /// What a price calls mana, unless that counter has a `title`.
        mana: "mana",
    }
    templated {
        /// The wave counter in an endless level.
        wave: "Wave {}",
        /// Shown during the countdown to a round.
        round: "Round {}",
        /// Shown when a round, or a match, has been won.
        team_wins: "Team {} wins",
        /// The score in an endless level.
        score: "Score {}",
        /// The notice for unlocking a weapon or skill. If it is empty, no notice is shown.
        unlocked: "{} unlocked",
        /// The notice for gaining an item. If it is empty, no notice is shown.
        gained: "Gained: {}",
        /// The distance beside the goal marker.
        distance: "{} m",
        /// The damage number of a critical hit.
        critical: "{}!",
        /// The number shown for healing.
        healed: "+{}",
        /// Shown when a cast is refused because the fighter lacks the skill.
        unknown_skill: "{}: you do not know it",
        /// Shown when a cast is refused because the fighter is busy.
        busy: "{}: you are busy",
        /// Shown when a cast is refused because the skill is on cooldown.
        not_ready: "{}: not ready yet",
        /// Shown when a cast is refused because there is no target.
        no_target: "{}: it needs a target",
        /// Shown when a cast is refused because the target may not be attacked.
        forbidden: "{}: you may not attack them",
        /// Shown when a cast is refused because the target is out of range.
        too_far: "{}: too far away",
        /// Shown when a cast is refused because there is not enough mana.
        no_mana: "{}: not enough mana",
        /// In practice mode, wraps the input of a follow-up move.
        follow_up: "then {}",
        /// In practice mode, wraps the input of an air move.
        in_air: "{}, in the air",
        /// In practice mode, wraps the input of a riposte.
        riposte: "{}, after a parry or guard break",
        /// In practice mode, wraps a double-tap input.
        double_tap: "{}, quickly",
    }
}
