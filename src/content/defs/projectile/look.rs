//! How a projectile is drawn.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::{Color, Model};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Projectile look")]
pub(super) struct ProjectileLookData {
    /// The projectile's model: a glTF file under `assets/`, pointing along +Z.
    model: Option<Name>,
    /// A multiplier for the size of its model and its effects. Default: 1.
    scale: Option<Positive>,
    /// A trail drawn behind it.
    trail: Option<Trail>,
}

#[derive(Debug)]
pub struct ProjectileLook {
    pub model: Option<Arc<Model>>,
    /// Scales its model and its effects.
    pub scale: f32,
    pub trail: Option<Trail>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Trail")]
pub struct Trail {
    /// The trail's colour. Default: `#ffffff`.
    pub color: Color,
    /// A multiplier for the trail's brightness.
    pub glow: NonNegative,
    /// The trail's width, in metres.
    pub width: Positive,
    /// The trail's length, in seconds of flight.
    pub length: NonNegative,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            color: Color::from_hex(0xffffff),
            glow: NonNegative(2.0),
            width: Positive(0.05),
            length: NonNegative(0.06),
        }
    }
}

impl ProjectileLookData {
    pub fn compile(&self, context: &mut LoadContext) -> ProjectileLook {
        ProjectileLook {
            model: self.model.as_ref().and_then(|name| context.loader.named_model(name)),
            scale: self.scale.map_or(1.0, |scale| scale.0),
            trail: self.trail,
        }
    }
}
