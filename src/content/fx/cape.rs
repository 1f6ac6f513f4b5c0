//! Cloth (`.cape`). It is drawn as a skinned model, with a joint for each point of its grid.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::compiler::ScriptCompiler;
use super::keys::{KeyReader, NON_NEGATIVE};
use super::shapes::GridMesh;
use crate::content::Model;
use crate::content::model::{AlphaMode, TextureSlot, Wrap};

#[derive(Debug)]
pub struct Cape {
    /// Width and length in metres.
    pub size: Vec2,
    /// The grid's size is in points, not cells.
    pub columns: usize,
    pub rows: usize,
    pub stiffness: f32,
    pub drag: f32,
    pub gravity: f32,
    pub wind: f32,
    /// Every vertex lies on its own joint, and faces that joint's +Z.
    pub model: Arc<Model>,
}

impl Cape {
    pub(super) fn read(keys: &KeyReader, compiler: &mut ScriptCompiler) -> Option<Self> {
        let pair = |key, range: std::ops::RangeInclusive<f32>| {
            keys.read(key, |line| {
                Some(
                    Vec2::from_slice(&line.numbers(&[2])?)
                        .map(|number| line.clamp_with_warning(number, range.clone())),
                )
            })
        };
        let cells = pair("Segments", 1.0..=32.0).unwrap_or(Vec2::new(6.0, 10.0));
        let (columns, rows) = (cells.x as usize + 1, cells.y as usize + 1);
        let mut model = GridMesh::new(columns, rows, |_| (Vec3::ZERO, Vec3::Z)).into_model(true)?;
        let image = keys.read("TextureName", |line| compiler.sprite(line));
        let image = image.map(|sprite| sprite.image.clone());
        let color = keys.color("Color");
        let image_id = image.as_ref().map_or(0, |image| image.id);
        model.id ^= xxh3_64_with_seed(bytemuck::bytes_of(&color), image_id);
        let material = model.materials.first_mut()?;
        material.base_color = color.extend(1.0);
        material.double_sided = true;
        material.alpha = AlphaMode::Mask(0.5);
        material.base_color_map = image.map(|image| TextureSlot::new(image, Wrap::Clamp));
        Some(Self {
            size: pair("Size", NON_NEGATIVE).map_or(Vec2::new(0.6, 1.1), |size| size * keys.unit),
            columns,
            rows,
            stiffness: keys.within("Stiffness", 0.0..=1.0).unwrap_or(0.9),
            drag: keys.within("Drag", 0.0..=1.0).unwrap_or(0.04),
            gravity: keys.length("Gravity").unwrap_or(0.0109),
            wind: keys.number("Wind").unwrap_or(1.0),
            model: Arc::new(model),
        })
    }
}
