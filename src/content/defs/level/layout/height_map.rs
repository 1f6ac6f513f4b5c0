//! A piece's `terrain`: ground whose heights come from an image, or from noise.

use std::ops::Range;
use std::sync::Arc;

use glam::{FloatExt, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Size;
use crate::content::data::Name;
use crate::content::data::values::Positive;
use crate::content::model::HeightField;
use crate::content::{Footprint, Image, Loader, Model};
use crate::math::FloatOps;

const MAX_SQUARES: f32 = 1_048_576.0;
const DEFAULT_SPACING: f32 = 2.0;
const DEFAULT_HILLS: f32 = 40.0;
/// Each layer of noise: how many of its hills fit across one of the first's, and its share of the
/// height.
const OCTAVES: [(f32, f32); 3] = [(1.0, 0.68), (2.3, 0.24), (5.1, 0.08)];

/// Rolling ground, from a height map or from noise.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Terrain")]
pub struct TerrainData {
    /// `[x, y, z]` in metres. The ground lies between the piece's position and `y` above it.
    size: Size,
    /// An image under `assets/`, in which black is lowest and white is highest. Its top row is
    /// towards -Z. A 16-bit PNG gives the smoothest slopes.
    height_map: Option<Name>,
    /// With no `height_map`: the metres from a hilltop to the next hollow. Default: 40.
    hills: Option<Positive>,
    /// With no `height_map`: each number gives other hills. Default: 0.
    seed: Option<u32>,
    /// The metres between the mesh's vertices. Default: 2.
    spacing: Option<Positive>,
}

impl TerrainData {
    /// Terrains that are alike share a model, which outlives a reload.
    pub(super) fn model(
        &self,
        loader: &mut Loader,
        table: Range<usize>,
        color: Vec3,
    ) -> Option<Arc<Model>> {
        let squares = self.squares().map_err(|error| loader.error_in(table.clone(), error)).ok()?;
        let image = match &self.height_map {
            Some(name) => Some(loader.named_image(name)?),
            None => None,
        };
        let (size, hills, seed) =
            (self.size.0, self.hills.map_or(DEFAULT_HILLS, |it| it.0), self.seed.unwrap_or(0));
        let source = image.as_ref().map(|image| image.id);
        let key = format!("height field {size} {squares} {source:?} {hills} {seed} {color}");
        let make = || {
            let heights = match &image {
                Some(image) => read_heights(image, squares)?,
                None => sample(squares, |at| noise((at - 0.5) * size.xz() / hills, seed)),
            };
            Ok(HeightField { size, squares, heights }.model(xxh3_64(key.as_bytes()), color))
        };
        let file = loader.sources.origin(&table).0.to_owned();
        let footprint = Footprint::resident(HeightField::model_bytes(squares));
        let model =
            loader.charge(&file, &key, footprint).and_then(|()| loader.derived_asset(&key, make));
        model.map_err(|error| loader.error_in(table, error)).ok()
    }

    fn squares(&self) -> Result<UVec2, String> {
        if self.height_map.is_some() && (self.hills.is_some() || self.seed.is_some()) {
            return Err("a `height_map` gives the heights; remove `hills` and `seed`".into());
        }
        let spacing = self.spacing.map_or(DEFAULT_SPACING, |it| it.0);
        let squares = (self.size.0.xz() / spacing).round().max(Vec2::ONE);
        match squares.element_product() <= MAX_SQUARES {
            true => Ok(squares.as_uvec2()),
            false => Err(format!(
                "a `terrain` has at most {MAX_SQUARES} squares; raise its `spacing`, or shrink its `size`"
            )),
        }
    }
}

/// `height` is given each point of the grid, as fractions of the grid's sides.
fn sample(squares: UVec2, height: impl Fn(Vec2) -> f32) -> Vec<f32> {
    let points = (0..=squares.y).flat_map(|z| (0..=squares.x).map(move |x| UVec2::new(x, z)));
    points.map(|point| height(point.as_vec2() / squares.as_vec2())).collect()
}

fn read_heights(image: &Image, squares: UVec2) -> Result<Vec<f32>, String> {
    let pixels = image.decode().map_err(|error| format!("{}: {error}", image.name))?.into_luma16();
    let last = UVec2::from(pixels.dimensions()) - 1;
    let height = |pixel: IVec2| {
        let UVec2 { x, y } = pixel.as_uvec2().min(last);
        f32::from(pixels.get_pixel(x, y).0[0]) / f32::from(u16::MAX)
    };
    Ok(sample(squares, |at| interpolate(at * last.as_vec2(), |fraction| fraction, height)))
}

/// Value noise, from 0 to 1.
fn noise(point: Vec2, seed: u32) -> f32 {
    let octaves = (0_u32..).zip(OCTAVES).map(|(octave, (frequency, share))| {
        let height = |corner: IVec2| {
            let key = [seed, octave, corner.x as u32, corner.y as u32].map(u32::to_le_bytes);
            (xxh3_64(key.as_flattened()) >> 40) as f32 / (1 << 24) as f32
        };
        share * interpolate(point * frequency, |t| t * t * (3.0 - 2.0 * t), height)
    });
    octaves.sum::<f32>().at_most(1.0)
}

/// Blends the values at the four whole-numbered points round a point.
fn interpolate(point: Vec2, ease: impl Fn(Vec2) -> Vec2, value: impl Fn(IVec2) -> f32) -> f32 {
    let (corner, fraction) = (point.floor().as_ivec2(), ease(point - point.floor()));
    let at = |x, y| value(corner.wrapping_add(IVec2::new(x, y)));
    at(0, 0).lerp(at(1, 0), fraction.x).lerp(at(0, 1).lerp(at(1, 1), fraction.x), fraction.y)
}
