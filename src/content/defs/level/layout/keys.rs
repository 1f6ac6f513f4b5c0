//! The keys that give a piece its shape and its place. Other tables, such as a mover's, share them.

use std::num::NonZeroU16;
use std::ops::Range;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Markers, NodeNames, TerrainData};
use crate::content::Loader;
use crate::content::data::Name;
use crate::content::data::values::{Color, Numbers, PerAxis, Rotation};
use crate::content::model::BlockOut;

/// The height of a step that stairs come closest to by default, in metres.
const STEP_HEIGHT: f32 = 0.18;
const MAX_STEPS: u16 = 1_000;
const MIN_SIZE: f32 = 1e-3;
const MIN_SCALE: f32 = 1e-4;

/// Declares a table that has the keys of [`PieceKeys`] before its own. Serde's `flatten` would lose
/// their spans, and accept unknown keys.
macro_rules! with_piece_keys {
    ($(#[$attribute:meta])* pub struct $name:ident { $($own:tt)* }) => {
        $(#[$attribute])*
        pub struct $name {
            /// A glTF file under `assets/`.
            model: Option<$crate::content::data::Name>,
            /// Places only these nodes of the model, with their children.
            only: Option<$crate::content::level::layout::NodeNames>,
            /// Leaves out these nodes of the model, with their children, such as the door of a
            /// doorway.
            without: Option<$crate::content::level::layout::NodeNames>,
            /// A box of `[x, y, z]` metres. Its position is the centre of its bottom face.
            r#box: Option<$crate::content::level::layout::Size>,
            /// A ramp of `[width, rise, run]` metres, which rises towards +Z. Its position is the
            /// centre of its bottom face.
            ramp: Option<$crate::content::level::layout::Size>,
            /// Stairs of `[width, rise, run]` metres, which rise towards +Z. Their position is the
            /// centre of their bottom face.
            stairs: Option<$crate::content::level::layout::Size>,
            /// The number of steps in `stairs`, up to 1,000. Default: one for each 0.18 m of rise.
            steps: Option<std::num::NonZeroU16>,
            /// Rolling ground. Its position is the centre of the bottom of its `size`.
            terrain: Option<$crate::content::level::layout::TerrainData>,
            /// The colour of a box, a ramp, stairs or terrain. Default: grey for a box, green for
            /// terrain, and ochre for the others.
            color: Option<$crate::content::Color>,
            /// The name of a marker, which gives the position and the yaw.
            marker: Option<$crate::content::data::Name>,
            /// The position in metres, relative to the marker, or to the origin if there is no
            /// marker.
            #[serde(default, deserialize_with = "crate::content::data::values::vector")]
            #[schemars(with = "[f32; 3]")]
            position: glam::Vec3,
            /// The yaw in degrees, which overrides the marker's.
            yaw: Option<f32>,
            /// A rotation about `[x, y, z]` in degrees. It is applied about Z, then X, then Y, and
            /// before `yaw`.
            rotation: Option<$crate::content::data::values::Rotation>,
            /// The scale, as one number or as `[x, y, z]`. A negative number mirrors it.
            /// Default: 1.
            scale: Option<$crate::content::data::values::PerAxis>,
            $($own)*
        }

        impl $name {
            fn piece_keys(&self) -> $crate::content::level::layout::PieceKeys<'_> {
                $crate::content::level::layout::PieceKeys {
                    model: self.model.as_ref(),
                    only: self.only.as_ref(),
                    without: self.without.as_ref(),
                    cuboid: self.r#box,
                    ramp: self.ramp,
                    stairs: self.stairs,
                    steps: self.steps,
                    terrain: self.terrain.as_ref(),
                    color: self.color,
                    marker: &self.marker,
                    position: self.position,
                    yaw: self.yaw,
                    rotation: self.rotation,
                    scale: self.scale,
                }
            }
        }
    };
}
pub(in crate::content) use with_piece_keys;

/// The keys that [`with_piece_keys`] declares.
pub struct PieceKeys<'a> {
    pub model: Option<&'a Name>,
    pub only: Option<&'a NodeNames>,
    pub without: Option<&'a NodeNames>,
    pub cuboid: Option<Size>,
    pub ramp: Option<Size>,
    pub stairs: Option<Size>,
    pub steps: Option<NonZeroU16>,
    pub terrain: Option<&'a TerrainData>,
    pub color: Option<Color>,
    pub marker: &'a Option<Name>,
    pub position: Vec3,
    pub yaw: Option<f32>,
    pub rotation: Option<Rotation>,
    pub scale: Option<PerAxis>,
}

/// Three lengths, in metres.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Numbers<3>")]
pub struct Size(#[schemars(with = "Numbers<3>")] pub(super) Vec3);

impl TryFrom<Numbers<3>> for Size {
    type Error = String;

    fn try_from(Numbers(lengths): Numbers<3>) -> Result<Self, String> {
        let size = Vec3::from(lengths);
        let error = || format!("a length here is too small; use numbers of {MIN_SIZE} or more");
        (size.min_element() >= MIN_SIZE).then_some(Self(size)).ok_or_else(error)
    }
}

impl PieceKeys<'_> {
    /// Those of the keys that describe a shape which are set. The ones that choose it come first.
    pub(super) fn shape_keys(&self) -> Vec<&'static str> {
        let keys = [
            ("model", self.model.is_some()),
            ("box", self.cuboid.is_some()),
            ("ramp", self.ramp.is_some()),
            ("stairs", self.stairs.is_some()),
            ("terrain", self.terrain.is_some()),
            ("steps", self.steps.is_some()),
            ("color", self.color.is_some()),
            ("only", self.only.is_some()),
            ("without", self.without.is_some()),
        ];
        keys.into_iter().filter_map(|(key, is_set)| is_set.then_some(key)).collect()
    }

    pub(super) fn has_no_shape(&self) -> bool {
        self.model.is_none()
            && self.terrain.is_none()
            && self.cuboid.or(self.ramp).or(self.stairs).is_none()
    }

    /// The shape to generate and its size, or `None` for a `model` or a `terrain`.
    pub(super) fn block_out(&self) -> Result<Option<(BlockOut, Vec3)>, String> {
        match self.shape_keys()[..] {
            _ if self.has_no_shape() => {
                return Err(
                    "this has no shape; add `model`, `box`, `ramp`, `stairs` or `terrain`".into()
                );
            }
            [first, second @ ("box" | "ramp" | "stairs" | "terrain"), ..] => {
                return Err(format!("this has both `{first}` and `{second}`; keep one"));
            }
            ["model" | "box" | "ramp" | "terrain", "steps", ..] => {
                return Err("only stairs have `steps`; remove it".into());
            }
            ["model", "color", ..] => {
                return Err("a model has its own materials; remove `color`".into());
            }
            ["box" | "ramp" | "stairs" | "terrain", .., key @ ("only" | "without")] => {
                return Err(format!("only a model has nodes; remove `{key}`"));
            }
            _ => {}
        }
        let Some(Size(size)) = self.stairs else {
            let cuboid = self.cuboid.map(|Size(size)| (BlockOut::BOX, size));
            return Ok(cuboid.or(self.ramp.map(|Size(size)| (BlockOut::Ramp, size))));
        };
        let rise = size.y * self.scale().y.abs();
        match self.steps.map_or(((rise / STEP_HEIGHT).round() as u16).max(1), u16::from) {
            count @ ..=MAX_STEPS => Ok(Some((BlockOut::Steps(count), size))),
            _ => Err(format!("`stairs` have at most {MAX_STEPS} steps; set `steps` lower")),
        }
    }

    pub fn scale(&self) -> Vec3 {
        self.scale.map_or(Vec3::ONE, |scale| scale.0)
    }

    /// Compiles the position and rotation of the table at `table`. A shape's whole transform is
    /// this, times a scale of [`Self::scale`] times the shape's `size`.
    pub fn placement(
        &self,
        loader: &mut Loader,
        table: Range<usize>,
        markers: &Markers,
    ) -> Option<Affine3A> {
        let placement = markers.placement(loader, self.marker, self.position, self.yaw)?.matrix();
        if self.scale().abs().min_element() < MIN_SCALE {
            loader.error_in(table, format!("this `scale` is too near 0; use {MIN_SCALE} or more"));
            return None;
        }
        Some(self.rotation.map_or(placement, |turn| placement * Affine3A::from_quat(turn.0)))
    }
}
