//! Metallic-roughness materials and their textures.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;
use serde_json::Value;

use super::document::accessor::MAX_MAGNITUDE;
use super::document::{Document, number};
use crate::content::Image;
use crate::math::FloatOps;

/// In metres.
const MAX_SWAY: f32 = 100.0;

/// A PBR material. Its colours are in linear space.
#[derive(Clone, Debug)]
pub struct Material {
    pub base_color: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    /// The emissive colour, multiplied by the emissive strength.
    pub emissive: Vec3,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub alpha: AlphaMode,
    pub double_sided: bool,
    pub unlit: bool,
    /// How far the wind moves vertices, in metres. If this is above 0, vertex alpha scales the
    /// movement instead of setting opacity.
    pub wind: f32,
    /// Whether it is drawn with the grid and outlines of a block-out shape.
    pub is_block_out: bool,
    pub base_color_map: Option<TextureSlot>,
    pub metallic_roughness_map: Option<TextureSlot>,
    pub normal_map: Option<TextureSlot>,
    pub occlusion_map: Option<TextureSlot>,
    pub emissive_map: Option<TextureSlot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    Opaque,
    /// Alpha testing, with this cutoff.
    Mask(f32),
    Blend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Debug)]
pub struct TextureSlot {
    pub image: Arc<Image>,
    /// 0 or 1.
    pub uv_set: usize,
    pub uv_transform: Affine2,
    /// Along U, then V.
    pub wrap: [Wrap; 2],
    /// Whether to use nearest-neighbour magnification.
    pub nearest: bool,
}

/// An image, and how a material reads it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub struct Texture {
    pub image: Arc<Image>,
    pub is_srgb: bool,
}

impl Material {
    /// Its maps in the shader's order, each with whether it is in sRGB.
    pub fn maps(&self) -> [(Option<&TextureSlot>, bool); 5] {
        [
            (self.base_color_map.as_ref(), true),
            (self.metallic_roughness_map.as_ref(), false),
            (self.normal_map.as_ref(), false),
            (self.occlusion_map.as_ref(), false),
            (self.emissive_map.as_ref(), true),
        ]
    }

    pub fn textures(&self) -> impl Iterator<Item = Texture> {
        let maps = self.maps().into_iter();
        maps.filter_map(|(slot, is_srgb)| Some(Texture { image: slot?.image.clone(), is_srgb }))
    }
}

/// Reads the file's materials, and appends the default material.
pub(super) fn read_all(
    document: &Document,
    images: Vec<Result<Arc<Image>, String>>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Material>, String> {
    let mut reader = MaterialReader { document, images, warnings };
    let default = json::Material::default();
    let sources = reader.document.root.materials.iter().chain([&default]).enumerate();
    sources.map(|(index, source)| reader.material(source, index)).collect()
}

struct MaterialReader<'a> {
    document: &'a Document,
    images: Vec<Result<Arc<Image>, String>>,
    warnings: &'a mut Vec<String>,
}

impl MaterialReader<'_> {
    fn material(&mut self, source: &json::Material, index: usize) -> Result<Material, String> {
        let raw = &self.document.raw["materials"][index];
        let (pbr, raw_pbr) = (&source.pbr_metallic_roughness, &raw["pbrMetallicRoughness"]);
        let strength =
            number(&raw["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
        let mut material = Material {
            base_color: pbr.base_color_factor.0.into(),
            metallic: pbr.metallic_factor.0,
            roughness: pbr.roughness_factor.0,
            emissive: Vec3::from(source.emissive_factor.0) * strength,
            normal_scale: source.normal_texture.as_ref().map_or(1.0, |map| map.scale),
            occlusion_strength: source.occlusion_texture.as_ref().map_or(1.0, |map| map.strength.0),
            alpha: match source.alpha_mode {
                Checked::Valid(json::material::AlphaMode::Blend) => AlphaMode::Blend,
                Checked::Valid(json::material::AlphaMode::Mask) => {
                    AlphaMode::Mask(source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0))
                }
                _ => AlphaMode::Opaque,
            },
            double_sided: source.double_sided,
            unlit: raw["extensions"].get("KHR_materials_unlit").is_some(),
            wind: number(&raw["extras"]["wind"], 0.0).clamp(0.0, MAX_SWAY),
            is_block_out: false,
            base_color_map: self.slot(&raw_pbr["baseColorTexture"])?,
            metallic_roughness_map: self.slot(&raw_pbr["metallicRoughnessTexture"])?,
            normal_map: self.slot(&raw["normalTexture"])?,
            occlusion_map: self.slot(&raw["occlusionTexture"])?,
            emissive_map: self.slot(&raw["emissiveTexture"])?,
        };
        // Older exports have only the specular-glossiness workflow. Its diffuse part is a close
        // enough approximation.
        if let (Some(legacy), true) =
            (raw["extensions"].get("KHR_materials_pbrSpecularGlossiness"), raw_pbr.is_null())
        {
            material.base_color = Vec4::deserialize(&legacy["diffuseFactor"]).unwrap_or(Vec4::ONE);
            material.base_color_map = self.slot(&legacy["diffuseTexture"])?;
            material.metallic = 0.0;
            material.roughness = (1.0 - number(&legacy["glossinessFactor"], 1.0)).at_least(0.5);
        }
        let Material { metallic, roughness, normal_scale, occlusion_strength, .. } = material;
        let factors = Vec4::new(metallic, roughness, normal_scale, occlusion_strength);
        let numbers = [material.base_color, material.emissive.extend(0.0), factors];
        match numbers.iter().all(|vector| vector.abs().cmple(Vec4::splat(MAX_MAGNITUDE)).all()) {
            true => Ok(material),
            false => Err(format!("material {index} holds a huge number; fix it and export again")),
        }
    }

    fn slot(&mut self, info: &Value) -> Result<Option<TextureSlot>, String> {
        let Ok(index) = Index::<json::Texture>::deserialize(&info["index"]) else {
            return Ok(None);
        };
        let texture = self.document.get(index)?;
        let webp = &self.document.raw["textures"][index.value()]["extensions"]["EXT_texture_webp"]
            ["source"];
        let source = usize::deserialize(webp).unwrap_or(texture.source.value());
        let image =
            match self.images.get(source) {
                Some(Ok(image)) => image.clone(),
                failed => {
                    let reason = failed.and_then(|image| image.clone().err());
                    self.warnings.push(reason.unwrap_or(format!(
                        "texture {index} has no image; export it as PNG or JPEG"
                    )));
                    return Ok(None);
                }
            };
        let sampler = texture.sampler.map(|sampler| self.document.get(sampler)).transpose()?;
        let wrap = |mode| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let transform = &info["extensions"]["KHR_texture_transform"];
        Ok(Some(TextureSlot {
            image,
            uv_set: usize::from(
                number(&transform["texCoord"], number(&info["texCoord"], 0.0)) >= 1.0,
            ),
            uv_transform: Affine2::from_scale_angle_translation(
                Vec2::deserialize(&transform["scale"]).unwrap_or(Vec2::ONE),
                -number(&transform["rotation"], 0.0),
                Vec2::deserialize(&transform["offset"]).unwrap_or(Vec2::ZERO),
            ),
            wrap: sampler
                .map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap)),
            nearest: sampler.is_some_and(|sampler| {
                sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest))
            }),
        }))
    }
}
