//! Payloads: what a projectile spawns and plays when it is launched, hits and is removed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Volley, VolleyData};
use crate::content::context::LoadContext;
use crate::content::data::values::OneOrMany;
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
use crate::content::{Character, Cue, Id};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PayloadTrigger {
    Birth,
    Hit,
    Removal,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Payload")]
pub(super) struct PayloadData {
    /// `false` disables this whole table. Default: true.
    enabled: Option<bool>,
    /// Volleys to launch on the next tick. They are aimed at the parent's target, or 10 m ahead of
    /// the parent if it has none. They never hit the fighters that the parent or its ancestors hit
    /// when spawning them.
    projectiles: Vec<Spanned<VolleyData>>,
    /// Characters to spawn. They join the projectile's faction.
    actors: Vec<Name>,
    /// Effects to play at the projectile's position. For a beam, their `Target` is its far end.
    fx: Option<Spanned<OneOrMany<String>>>,
    /// Sound cues to play at the projectile's position.
    sound: Option<Spanned<OneOrMany<String>>>,
    /// Attaches the effects to the projectile, and sets what happens to them when it is removed.
    attach: Option<Spanned<AttachMode>>,
}

#[derive(Debug, Default)]
pub struct Payload {
    pub volleys: Vec<Volley>,
    pub characters: Vec<Id<Character>>,
    pub effects: Vec<Id<Script>>,
    pub sounds: Vec<Id<Cue>>,
    attachment: Option<AttachMode>,
}

/// What happens to an attached effect when its projectile is removed.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum AttachMode {
    /// The effects stop when the projectile is removed.
    UntilRemoved,
    /// The effects play to their end where the projectile was removed.
    ToItsEnd,
}

impl Payload {
    pub fn has_feedback(&self) -> bool {
        !self.effects.is_empty() || !self.sounds.is_empty()
    }

    pub fn spawns(&self) -> bool {
        !self.volleys.is_empty() || !self.characters.is_empty()
    }

    pub fn is_attached(&self) -> bool {
        self.attachment.is_some()
    }

    pub fn ends_with_projectile(&self) -> bool {
        self.attachment == Some(AttachMode::UntilRemoved)
    }
}

impl PayloadData {
    pub fn compile(&self, context: &mut LoadContext) -> Payload {
        if let Some(attach) = self.attach.as_ref().filter(|_| self.fx.is_none()) {
            context.loader.error(attach.span(), "`attach` needs an `fx`; add one");
        }
        let [effects, sounds] =
            [&self.fx, &self.sound].map(|list| list.iter().flat_map(OneOrMany::names));
        let character = |name| context.loader.resolve_in_folder("characters", "character", name);
        let payload = Payload {
            characters: self.actors.iter().filter_map(character).collect(),
            volleys: self
                .projectiles
                .iter()
                .filter_map(|volley| Volley::compile(volley, context))
                .collect(),
            effects: effects.filter_map(|name| context.script(&name)).collect(),
            sounds: sounds.filter_map(|name| context.sound(&name)).collect(),
            attachment: self.attach.as_ref().map(|attach| *attach.get_ref()),
        };
        if self.enabled == Some(false) { Payload::default() } else { payload }
    }
}
