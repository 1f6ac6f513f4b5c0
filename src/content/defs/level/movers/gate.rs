//! A level's `[gates]`, and their looks in `data/gates/`. A gate is a mover that is only a rectangle.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::schedule::{Ease, PointTiming, Schedule};
use super::{Blockable, Mover, MoverBody, MoverMotion, PathPoint};
use crate::content::context::{FeedbackData, LoadContext};
use crate::content::data::Name;
use crate::content::data::values::{Positive, vector};
use crate::content::defs::level::compiler::{LevelCompiler, ResolvedPlacement};
use crate::content::fx::Script;
use crate::content::{Feedback, Id, Model, Table};
use crate::math::Bounds;
use crate::physics::collision::Shape;

/// The maximum copies of a gate's effect, so that a typo in a width cannot start thousands.
const MAX_PANELS: f32 = 64.0;
const RISE_TICKS: f32 = 70.0;
const DROP_TICKS: f32 = 14.0;
/// An open gate is raised by this fraction of its height.
const LIFT: f32 = 0.88;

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
    /// What it stops while it is shut. Default: everything but the camera.
    blocks: Option<Vec<Blockable>>,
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

impl Mover {
    /// A gate's look, and its size.
    pub fn gate_look<'a>(&self, looks: &'a Table<GateLook>) -> Option<(&'a GateLook, Vec2)> {
        let MoverBody::Gate { look, size, .. } = self.body else { return None };
        Some((looks.get(look?)?, size))
    }

    /// The transform of each copy of an effect: one for a mover, or a row of them along a gate.
    pub fn panels(&self, looks: &Table<GateLook>) -> impl Iterator<Item = Affine3A> + use<> {
        let (width, count) = self.gate_look(looks).map_or((0.0, 1.0), |(look, size)| {
            (size.x, (size.x / look.size.x).round().clamp(1.0, MAX_PANELS))
        });
        let (placement, along) =
            (self.placement, move |index: u32| ((index as f32 + 0.5) / count - 0.5) * width);
        (0..count as u32)
            .map(move |index| placement * Affine3A::from_translation(Vec3::X * along(index)))
    }
}

impl LevelCompiler<'_, '_> {
    pub(super) fn gate(&mut self, name: &str, data: &GateData) -> Option<Mover> {
        let look = data.look.as_ref();
        let look =
            look.and_then(|name| self.context.loader.resolve_in_folder("gates", "gate look", name));
        let ResolvedPlacement { position, yaw } =
            self.placement(&data.marker, data.position, data.yaw)?;
        let size = Vec2::new(data.width.0, data.height.map_or(10.0, |height| height.0));
        // However small it is, it must have some area to be a shape.
        let [a, b, c, d] = [[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]]
            .map(|corner| (Vec2::from(corner) * size.max(Vec2::splat(1e-3))).extend(0.0));
        let point = |height: f32| PathPoint { position: Vec3::Y * height, degrees: Vec3::ZERO };
        let timing = PointTiming { travel: RISE_TICKS, wait: 0.0 };
        let usual = [Blockable::Fighters, Blockable::Attacks, Blockable::Sight];
        Some(Mover {
            name: name.into(),
            placement: Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), position),
            body: MoverBody::Gate {
                look,
                size,
                wall: Shape::from_triangles(&[[a, b, c], [a, c, d]])?,
            },
            motion: MoverMotion::Path {
                points: vec![point(0.0), point(LIFT * size.y)],
                pivot: Vec3::ZERO,
            },
            schedule: Schedule::new(&[timing; 2], None, Ease::Linear, Some(DROP_TICKS), 0.0),
            swept_bounds: Bounds::EMPTY,
            stays_in_place: false,
            is_worked_by_rule: false,
            starts_open: data.open,
            layers: Blockable::layers(data.blocks.as_deref().unwrap_or(&usual)),
            damage: None,
            crush: None,
            opens: Feedback::default(),
            shuts: Feedback::default(),
        })
    }
}
