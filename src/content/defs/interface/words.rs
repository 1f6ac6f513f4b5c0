//! Every word that the HUD shows, other than the titles of things.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Text in which `{}` stands for a name or a number.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Template(String);

impl Template {
    pub fn with(&self, value: impl Display) -> String {
        self.0.replace("{}", &value.to_string())
    }

    /// The text before, between and after its blanks.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.split("{}")
    }
}

impl TryFrom<String> for Template {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.replace("{}", "").contains(['{', '}']) {
            true => Err("only {} is filled in here; write it with nothing between the braces"),
            false => Ok(Self(text)),
        }
    }
}

macro_rules! words {
    (
        plain { $($(#[$plain_doc:meta])* $plain:ident: $text:literal,)* }
        filled { $($(#[$filled_doc:meta])* $filled:ident: $template:literal,)* }
    ) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(title = "Words")]
        pub struct Words {
            $($(#[$plain_doc])* pub $plain: String,)*
            $($(#[$filled_doc])* pub $filled: Template,)*
        }

        impl Default for Words {
            fn default() -> Self {
                Self { $($plain: $text.into(),)* $($filled: Template($template.into()),)* }
            }
        }
    };
}

words! {
    plain {
        /// After the combo count.
        hits: "hits",
        /// In a prompt, for a button with no control.
        unbound: "(unbound)",
        /// The notice of a checkpoint. An empty one is not shown.
        checkpoint: "Checkpoint",
        /// During a camera shot.
        skip: "Skip",
        /// When a cast is broken.
        interrupted: "Interrupted",
        /// In practice, as a damage number.
        blocked: "blocked",
        /// In practice, as a damage number.
        parried: "parried",
        /// In practice, as a damage number.
        guard_broken: "guard broken",
        /// In practice, over the input history.
        inputs: "Inputs",
    }
    filled {
        /// In an endless level.
        wave: "Wave {}",
        /// In an endless level.
        score: "Score {}",
        /// The notice of a freed weapon or skill. An empty one is not shown.
        unlocked: "{} unlocked",
        /// By the goal mark.
        distance: "{} m",
        /// As a damage number.
        critical: "{}!",
        /// As a damage number.
        healed: "+{}",
        /// When a cast is refused.
        unknown_skill: "{}: you do not know it",
        /// When a cast is refused.
        busy: "{}: you are busy",
        /// When a cast is refused.
        not_ready: "{}: not ready yet",
        /// When a cast is refused.
        no_target: "{}: it needs a target",
        /// When a cast is refused.
        forbidden: "{}: you may not attack them",
        /// When a cast is refused.
        too_far: "{}: too far away",
        /// When a cast is refused.
        no_mana: "{}: not enough mana",
        /// In practice, round a move's input.
        follow_up: "then {}",
        /// In practice, round a move's input.
        in_air: "{}, in the air",
        /// In practice, round a move's input.
        riposte: "{}, after a parry or guard break",
        /// In practice, round a move's input.
        double_tap: "{}, quickly",
    }
}
