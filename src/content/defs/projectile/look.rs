//! How a projectile is drawn, however many there are.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::{Color, Model};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Projectile look")]
pub(super) struct LookData {
    /// A glTF file under `assets/`, which points along +Z.
    model: Option<Name>,
    /// Multiplies the size of its model and its effects. Default: 1.
    scale: Option<Positive>,
    /// A streak behind it.
    trail: Option<Trail>,
}

#[derive(Debug)]
pub struct Look {
    pub model: Option<Arc<Model>>,
    /// Of its model and its effects.
    pub scale: f32,
    pub trail: Option<Trail>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Trail")]
pub struct Trail {
    /// Its colour. Default: `#ffffff`.
    pub color: Color,
    /// Multiplies its brightness.
    pub glow: NonNegative,
    /// Metres across.
    pub width: Positive,
    /// Seconds of flight that it spans.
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

impl LookData {
    pub fn compile(&self, library: &mut Library) -> Look {
        Look {
            model: self.model.as_ref().and_then(|name| library.loader.named_model(name)),
            scale: self.scale.map_or(1.0, |scale| scale.0),
            trail: self.trail,
        }
    }
}
