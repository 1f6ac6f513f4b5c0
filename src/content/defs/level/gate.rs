//! A level's `[gates]`, which stop fighters while they are shut, and their looks in `data/gates/`.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::site::Site;
use crate::content::context::{Library, ShowData};
use crate::content::data::Name;
use crate::content::data::values::{Positive, vector};
use crate::content::fx::Script;
use crate::content::{Id, Model, Show};
use crate::physics::Collider;

/// Of a gate's effect, so that a slip in a width cannot start thousands.
const MAX_PANELS: f32 = 64.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gate")]
pub struct GateData {
    /// A file of `data/gates/`. Default: unseen.
    look: Option<Name>,
    /// A node of the level's model, at the middle of the gate's foot.
    marker: Option<Name>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Degrees, in place of the marker's. At 0 it lies along X.
    yaw: Option<f32>,
    /// Metres from side to side.
    width: Positive,
    /// Metres from foot to top. Default: 10.
    height: Option<Positive>,
    /// Whether it starts open.
    #[serde(default)]
    open: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gate look")]
pub struct LookData {
    /// A glTF file that is stretched to fit, and drawn up to open.
    model: Option<Name>,
    /// An effect, played side by side along the gate while it is shut.
    fx: Option<Name>,
    /// The width that the model and effect are made for, in metres.
    width: Positive,
    /// The height that they are made for, in metres. Default: the width.
    height: Option<Positive>,
    /// Plays as it opens.
    #[serde(default)]
    opens: ShowData,
    /// Plays as it shuts.
    #[serde(default)]
    shuts: ShowData,
}

#[derive(Clone)]
pub struct Gate {
    /// What saves know it by.
    pub name: String,
    pub look: Option<Id<GateLook>>,
    /// At the middle of its foot, with X along it.
    pub frame: Affine3A,
    pub size: Vec2,
    pub wall: Arc<Collider>,
    pub starts_open: bool,
}

pub struct GateLook {
    /// Stretched to fit, and drawn up to open.
    pub model: Option<Arc<Model>>,
    /// Played side by side along the gate while it is shut.
    pub fx: Option<Id<Script>>,
    /// What the model and the effect are made for.
    pub size: Vec2,
    pub opens: Show,
    pub shuts: Show,
}

impl GateLook {
    pub fn load(library: &mut Library, name: &str) -> Option<Self> {
        let data: LookData = library.loader.thing("gates", name)?;
        Some(Self {
            model: data.model.and_then(|name| library.loader.named_model(&name)),
            fx: data.fx.and_then(|name| library.script(&name)),
            size: Vec2::new(data.width.0, data.height.unwrap_or(data.width).0),
            opens: data.opens.resolve(library),
            shuts: data.shuts.resolve(library),
        })
    }
}

impl Gate {
    /// Where each copy of its look's effect stands.
    pub fn panels(&self, look: &GateLook) -> impl Iterator<Item = Affine3A> {
        let count = (self.size.x / look.size.x).round().clamp(1.0, MAX_PANELS);
        let along = move |index: u32| ((index as f32 + 0.5) / count - 0.5) * self.size.x;
        (0..count as u32)
            .map(move |at| self.frame * Affine3A::from_translation(Vec3::X * along(at)))
    }
}

impl Site<'_, '_> {
    pub fn gate(&mut self, name: &str, data: &GateData) -> Option<Gate> {
        let look = data.look.as_ref();
        let look = look.and_then(|name| self.library.loader.refer_in("gates", "gate look", name));
        let (position, yaw) = self.stand(&data.marker, data.position, data.yaw)?;
        let frame = Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), position);
        let size = Vec2::new(data.width.0, data.height.map_or(10.0, |height| height.0));
        let [a, b, c, d] = [[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]]
            .map(|corner| frame.transform_point3((Vec2::from(corner) * size).extend(0.0)));
        let wall = Arc::new(Collider::new(&[[a, b, c], [a, c, d]]).ok()?);
        Some(Gate { name: name.into(), look, frame, size, wall, starts_open: data.open })
    }
}
