//! Every word that the HUD shows, other than the titles of things.

use std::fmt::Display;

use serde::Deserialize;

/// Text in which `{}` stands for a name or a number.
#[derive(Deserialize)]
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
    (plain { $($plain:ident: $text:literal,)* } filled { $($filled:ident: $template:literal,)* }) => {
        #[derive(Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Words {
            $(pub $plain: String,)*
            $(pub $filled: Template,)*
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
        hits: "hits",
        unbound: "(unbound)",
        checkpoint: "Checkpoint",
        skip: "Skip",
        interrupted: "Interrupted",
        blocked: "blocked",
        parried: "parried",
        guard_broken: "guard broken",
        inputs: "Inputs",
    }
    filled {
        wave: "Wave {}",
        score: "Score {}",
        unlocked: "{} unlocked",
        distance: "{} m",
        critical: "{}!",
        healed: "+{}",
        unknown_skill: "{}: you do not know it",
        busy: "{}: you are busy",
        not_ready: "{}: not ready yet",
        no_target: "{}: it needs a target",
        forbidden: "{}: you may not attack them",
        too_far: "{}: too far away",
        no_mana: "{}: not enough mana",
        follow_up: "then {}",
        in_air: "{}, in the air",
        riposte: "{}, after a parry or guard break",
        double_tap: "{}, quickly",
    }
}
