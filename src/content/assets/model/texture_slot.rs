//! How a material reads one of its maps.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked;
use serde::Deserialize;
use serde_json::Value;

use super::document::number;
use crate::content::Image;

#[derive(Clone, Debug)]
pub struct TextureSlot {
    pub image: Arc<Image>,
    /// An index into [`super::Material::uv_sets`].
    pub uv_slot: usize,
    pub uv_transform: Affine2,
    pub sampler: Sampler,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

/// The default is trilinear filtering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Along U, then V.
    pub wrap: [Wrap; 2],
    pub magnifies_nearest: bool,
    pub minifies_nearest: bool,
    /// Whether it reads the nearest mip level, instead of blending two.
    pub uses_nearest_mipmap: bool,
    pub ignores_mipmaps: bool,
}

impl TextureSlot {
    pub fn new(image: Arc<Image>, wrap: Wrap) -> Self {
        let sampler = Sampler { wrap: [wrap; 2], ..Sampler::default() };
        Self { image, uv_slot: 0, uv_transform: Affine2::IDENTITY, sampler }
    }
}

impl Sampler {
    pub(super) fn read(source: &gltf::json::texture::Sampler) -> Self {
        use MinFilter::*;
        let wrap = |mode| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let min = match source.min_filter {
            Some(Checked::Valid(filter)) => filter,
            _ => LinearMipmapLinear,
        };
        Self {
            wrap: [source.wrap_s, source.wrap_t].map(wrap),
            magnifies_nearest: source.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
            minifies_nearest: matches!(min, Nearest | NearestMipmapNearest | NearestMipmapLinear),
            uses_nearest_mipmap: !matches!(min, NearestMipmapLinear | LinearMipmapLinear),
            ignores_mipmaps: matches!(min, Nearest | Linear),
        }
    }
}

/// The number of the `TEXCOORD_n` that a material's reference to a texture names, and its transform.
pub(super) fn coordinates(info: &Value) -> (u32, Affine2) {
    let transform = &info["extensions"]["KHR_texture_transform"];
    let set = number(&transform["texCoord"], number(&info["texCoord"], 0.0));
    let transform = Affine2::from_scale_angle_translation(
        Vec2::deserialize(&transform["scale"]).unwrap_or(Vec2::ONE),
        -number(&transform["rotation"], 0.0),
        Vec2::deserialize(&transform["offset"]).unwrap_or(Vec2::ZERO),
    );
    (set as u32, transform)
}
