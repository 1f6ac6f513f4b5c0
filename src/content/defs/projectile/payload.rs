//! What a projectile brings into the world as it is born, hits and is removed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Volley, VolleyData};
use crate::content::context::Library;
use crate::content::data::values::OneOrMany;
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
use crate::content::{Character, Cue, Id};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    Birth,
    Hit,
    Removal,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Payload")]
pub(super) struct PayloadData {
    /// `false` switches the table off. Default: true.
    enabled: Option<bool>,
    /// Volleys, which start on the next tick. They are aimed at the parent's target, or else 10 m
    /// ahead of it, and never hit those whom it or its ancestors hit as they spawned.
    projectiles: Vec<Spanned<VolleyData>>,
    /// Characters, which join its faction.
    actors: Vec<Name>,
    /// Effects, which play where it is. A beam's get its far end as their `Target`.
    fx: Option<Spanned<OneOrMany<String>>>,
    /// Cues, which play where it is.
    sound: Option<Spanned<OneOrMany<String>>>,
    /// Makes the effects follow it.
    attach: Option<Spanned<Attachment>>,
}

#[derive(Debug, Default)]
pub struct Payload {
    pub volleys: Vec<Volley>,
    pub actors: Vec<Id<Character>>,
    pub effects: Vec<Id<Script>>,
    pub sounds: Vec<Id<Cue>>,
    attachment: Option<Attachment>,
}

/// What becomes of an effect that follows a projectile, once that is gone.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Attachment {
    /// They end with it.
    UntilRemoved,
    /// They finish where it ended.
    ToItsEnd,
}

impl Payload {
    pub fn shows(&self) -> bool {
        !self.effects.is_empty() || !self.sounds.is_empty()
    }

    pub fn spawns(&self) -> bool {
        !self.volleys.is_empty() || !self.actors.is_empty()
    }

    pub fn is_attached(&self) -> bool {
        self.attachment.is_some()
    }

    pub fn ends_with_projectile(&self) -> bool {
        self.attachment == Some(Attachment::UntilRemoved)
    }
}

impl PayloadData {
    pub fn compile(&self, library: &mut Library) -> Payload {
        if let Some(attach) = self.attach.as_ref().filter(|_| self.fx.is_none()) {
            library.loader.error(attach.span(), "`attach` needs an `fx`; add one");
        }
        let [effects, sounds] =
            [&self.fx, &self.sound].map(|list| list.iter().flat_map(OneOrMany::names));
        let actor = |name| library.loader.refer_in("characters", "character", name);
        let payload = Payload {
            actors: self.actors.iter().filter_map(actor).collect(),
            volleys: self
                .projectiles
                .iter()
                .filter_map(|own| Volley::compile(own, library))
                .collect(),
            effects: effects.filter_map(|name| library.script(&name)).collect(),
            sounds: sounds.filter_map(|name| library.sound(&name)).collect(),
            attachment: self.attach.as_ref().map(|attach| *attach.get_ref()),
        };
        if self.enabled == Some(false) { Payload::default() } else { payload }
    }
}
