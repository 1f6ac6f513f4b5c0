//! A level's `[gates]`, which block fighters while they are shut, and their looks in `data/gates/`.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::{LevelCompiler, ResolvedPlacement};
use crate::content::context::{FeedbackData, LoadContext};
use crate::content::data::Name;
use crate::content::data::values::{Positive, vector};
use crate::content::fx::Script;
use crate::content::{Feedback, Id, Model};
use crate::physics::Collider;

/// The maximum copies of a gate's effect, so that a typo in a width cannot start thousands.
const MAX_PANELS: f32 = 64.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gate")]
pub struct GateData {
    /// The name of a gate look in `data/gates/`. Default: invisible.
    look: Option<Name>,
    /// A marker at the centre of the gate's bottom edge.
    marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The yaw in degrees, which overrides the marker's. At 0, the gate lies along X.
    yaw: Option<f32>,
    /// The gate's width, in metres.
    width: Positive,
    /// The gate's height, in metres. Default: 10.
    height: Option<Positive>,
    /// Whether it starts open.
    #[serde(default)]
    open: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gate look")]
pub struct GateLookData {
    /// A glTF file under `assets/`. The model is stretched to fit the gate, and rises to open.
    model: Option<Name>,
    /// An effect that is repeated along the gate while it is shut.
    fx: Option<Name>,
    /// The width that the model and effect are authored for, in metres.
    width: Positive,
    /// The height that they are authored for, in metres. Default: the width.
    height: Option<Positive>,
    /// The sound and effect that play when the gate opens.
    #[serde(default)]
    opens: FeedbackData,
    /// The sound and effect that play when the gate shuts.
    #[serde(default)]
    shuts: FeedbackData,
}

#[derive(Clone)]
pub struct Gate {
    /// Identifies the gate in saves.
    pub name: String,
    pub look: Option<Id<GateLook>>,
    /// The transform at the centre of its bottom edge, with X along its width.
    pub transform: Affine3A,
    pub size: Vec2,
    pub wall: Arc<Collider>,
    pub starts_open: bool,
}

pub struct GateLook {
    /// Stretched to fit the gate. It rises to open.
    pub model: Option<Arc<Model>>,
    /// Repeated along the gate while it is shut.
    pub fx: Option<Id<Script>>,
    /// The size that the model and the effect are authored for.
    pub size: Vec2,
    pub opens: Feedback,
    pub shuts: Feedback,
}

impl GateLook {
    pub fn load(context: &mut LoadContext, name: &str) -> Option<Self> {
        let data: GateLookData = context.loader.read_definition("gates", name)?;
        Some(Self {
            model: data.model.and_then(|name| context.loader.named_model(&name)),
            fx: data.fx.and_then(|name| context.script(&name)),
            size: Vec2::new(data.width.0, data.height.unwrap_or(data.width).0),
            opens: data.opens.resolve(context),
            shuts: data.shuts.resolve(context),
        })
    }
}

impl Gate {
    /// The transform of each copy of its look's effect.
    pub fn panels(&self, look: &GateLook) -> impl Iterator<Item = Affine3A> {
        let count = (self.size.x / look.size.x).round().clamp(1.0, MAX_PANELS);
        let along = move |index: u32| ((index as f32 + 0.5) / count - 0.5) * self.size.x;
        (0..count as u32)
            .map(move |index| self.transform * Affine3A::from_translation(Vec3::X * along(index)))
    }
}

impl LevelCompiler<'_, '_> {
    pub fn gate(&mut self, name: &str, data: &GateData) -> Option<Gate> {
        let look = data.look.as_ref();
        let look =
            look.and_then(|name| self.context.loader.resolve_in_folder("gates", "gate look", name));
        let ResolvedPlacement { position, yaw } =
            self.placement(&data.marker, data.position, data.yaw)?;
        let frame = Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), position);
        let size = Vec2::new(data.width.0, data.height.map_or(10.0, |height| height.0));
        let [a, b, c, d] = [[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]]
            .map(|corner| frame.transform_point3((Vec2::from(corner) * size).extend(0.0)));
        let wall = Arc::new(Collider::new(&[[a, b, c], [a, c, d]]).ok()?);
        Some(Gate { name: name.into(), look, transform: frame, size, wall, starts_open: data.open })
    }
}
