//! A level's ladders: the lines that fighters climb, and the pieces that show them.

use std::ops::Range;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::budget::Cost;
use super::shape::Shape;
use super::{Layout, LayoutBuilder, Markers, Origins};
use crate::content::Color;
use crate::content::data::values::{Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::model::BlockOut;
use crate::math::{FloatOps, yaw_direction};
use crate::physics::climbing::Ladder;

/// A climber looks through all of them.
const MAX_LADDERS: usize = 2_000;
/// These are in metres.
const MAX_HEIGHT: f32 = 100.0;
const MIN_SECTION: f32 = 0.1;
const RUNG_SPACING: f32 = 0.3;
const WIDTH: f32 = 0.6;
const RAIL: f32 = 0.06;
const RUNG: f32 = 0.04;
const COLOR: u32 = 0xb0_7f48;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Ladder")]
pub struct LadderData {
    /// Metres from its foot up to the floor that it leads to, at most 100.
    height: Positive,
    /// The name of a marker, which gives the position and the yaw.
    marker: Option<Name>,
    /// The middle of its foot in metres, relative to the marker, or to the origin if there is no
    /// marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The way that it faces, away from its wall, in degrees. At 0 it is climbed from +Z. It
    /// overrides the marker's.
    yaw: Option<f32>,
    /// A glTF file under `assets/` with one section of it, which faces +Z. Sections are stacked from
    /// the top down. Default: plain rails and rungs.
    model: Option<Name>,
    /// If false, nothing is drawn, as for a ladder or vines that the level's model already shows.
    /// Default: true.
    visible: Option<bool>,
}

#[derive(Clone)]
pub struct PlacedLadder {
    pub ladder: Ladder,
    /// Where it is written.
    pub span: Range<usize>,
}

impl PlacedLadder {
    pub(super) fn transformed(&self, at: Affine3A) -> Self {
        let Ladder { foot, height, inwards } = self.ladder;
        let ladder = Ladder {
            foot: at.transform_point3(foot),
            height: at.transform_vector3(Vec3::Y * height).y,
            inwards: at.transform_vector3(inwards).with_y(0.0).normalize_or(Vec3::Z),
        };
        Self { ladder, span: self.span.clone() }
    }
}

impl Layout {
    /// Whether it can take a copy of the ladders of `inner`.
    pub(super) fn check_ladders(&self, inner: &Self, at: Affine3A) -> Result<(), String> {
        if self.ladders.len() + inner.ladders.len() > MAX_LADDERS {
            return Err(format!("a level has at most {MAX_LADDERS} ladders; place fewer"));
        }
        let is_upright = at.transform_vector3(Vec3::Y).normalize_or_zero().y > 0.9999;
        (is_upright || inner.ladders.is_empty()).then_some(()).ok_or_else(|| {
            "this prefab's ladders must stand upright; change its `rotation` or `scale`".into()
        })
    }
}

impl LayoutBuilder<'_, '_> {
    pub(super) fn add_ladders(
        &mut self,
        layout: &mut Layout,
        markers: &Markers,
        entries: &[Spanned<LadderData>],
    ) -> Option<()> {
        let mut origins = Origins::of("ladders");
        for entry in entries {
            let (data, loader) = (entry.get_ref(), &mut self.context.loader);
            let origin = origins.next(loader, &entry.span());
            let placement = markers.placement(loader, &data.marker, data.position, data.yaw);
            let Some((placement, parts)) = placement.zip(self.ladder_parts(entry)) else {
                continue;
            };
            let mut own = Layout::empty();
            let (foot, inwards) = (placement.position, -yaw_direction(placement.yaw));
            let ladder = Ladder { foot, height: data.height.0, inwards };
            own.ladders.push(PlacedLadder { ladder, span: entry.span() });
            if let Err(message) = layout.check_ladders(&own, Affine3A::IDENTITY) {
                self.context.loader.error(entry.span(), message);
                return None;
            }
            self.spend(layout, Cost::of_things(1), 1, entry.span())?;
            layout.ladders.append(&mut own.ladders);
            for (shape, offset) in parts {
                self.spend(layout, shape.cost, 1, entry.span())?;
                let at = placement.matrix() * Affine3A::from_translation(offset);
                layout.add_copy(&Layout::of_shape(shape).without_collision(), at, &origin);
            }
        }
        Some(())
    }

    /// What is drawn, each with its offset. Rungs are counted from the top, as a climber's are.
    fn ladder_parts(&mut self, entry: &Spanned<LadderData>) -> Option<Vec<(Shape, Vec3)>> {
        let (data, loader) = (entry.get_ref(), &mut self.context.loader);
        let (height, is_visible) = (data.height.0, data.visible != Some(false));
        if height > MAX_HEIGHT {
            let message = format!("a ladder's `height` is at most {MAX_HEIGHT} m; use several");
            loader.error_in(entry.span(), message);
            return None;
        }
        let stack = |shape: Shape, spacing: f32, first: f32| {
            let count = (height / spacing - 0.01).ceil() as u32;
            (0..count).map(move |at| (shape.clone(), Vec3::Y * (first - at as f32 * spacing)))
        };
        match &data.model {
            Some(_) if !is_visible => {
                loader.error_in(entry.span(), "this ladder is not drawn; remove `model`");
                None
            }
            Some(name) => {
                let shape = self.shapes.model(loader, name)?;
                let section = shape.bounds.max.y.at_least(MIN_SECTION);
                Some(stack(shape, section, height - section).collect())
            }
            None if is_visible => {
                let mut bar =
                    |size| self.shapes.block_out(BlockOut::BOX, Color::from_hex(COLOR), size);
                let (rail, rung) =
                    (bar(Vec3::new(RAIL, height, RAIL)), bar(Vec3::new(WIDTH, RUNG, RUNG)));
                let rails = [-0.5, 0.5].map(|side| (rail.clone(), Vec3::X * side * WIDTH));
                Some(stack(rung, RUNG_SPACING, height - RUNG).chain(rails).collect())
            }
            None => Some(Vec::new()),
        }
    }
}
