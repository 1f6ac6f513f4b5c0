//! Materials, in the metallic-roughness or the specular-glossiness workflow.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;
use serde_json::Value;

use super::document::accessor::MAX_MAGNITUDE;
use super::document::support::label;
use super::document::{Document, number};
use super::texture_slot::{self, Sampler, TextureSlot};
use crate::content::Image;
use crate::math::FloatOps;

/// In metres.
const MAX_SWAY: f32 = 100.0;
const MAX_UV_SETS: usize = 4;

/// A PBR material. Its colours are in linear space.
#[derive(Clone, Debug)]
pub struct Material {
    pub base_color: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    /// The reflectance of what is not metal, seen head on (F0).
    pub specular: Vec3,
    /// The same at a grazing angle (F90).
    pub grazing_specular: f32,
    /// If true, `metallic_roughness_map` scales `specular` by its colour and the glossiness by its
    /// alpha.
    pub is_specular_glossiness: bool,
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
    /// The numbers of the `TEXCOORD_n` that its primitives keep. The first is the base colour's.
    pub uv_sets: Vec<u32>,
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
            (self.metallic_roughness_map.as_ref(), self.is_specular_glossiness),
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
    let mut reader = MaterialReader { document, images, warnings, uv_sets: Vec::new() };
    let default = json::Material::default();
    let sources = reader.document.root.materials.iter().chain([&default]).enumerate();
    sources.map(|(index, source)| reader.material(source, index)).collect()
}

struct MaterialReader<'a> {
    document: &'a Document,
    images: Vec<Result<Arc<Image>, String>>,
    warnings: &'a mut Vec<String>,
    /// Those of the material that is being read.
    uv_sets: Vec<u32>,
}

impl MaterialReader<'_> {
    fn material(&mut self, source: &json::Material, index: usize) -> Result<Material, String> {
        let raw = &self.document.raw["materials"][index];
        let (pbr, raw_pbr) = (&source.pbr_metallic_roughness, &raw["pbrMetallicRoughness"]);
        let strength =
            number(&raw["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
        // The core material is only a fallback for this one.
        let glossy = raw["extensions"].get("KHR_materials_pbrSpecularGlossiness");
        let [color_map, surface_map] = match glossy {
            Some(glossy) => [&glossy["diffuseTexture"], &glossy["specularGlossinessTexture"]],
            None => [&raw_pbr["baseColorTexture"], &raw_pbr["metallicRoughnessTexture"]],
        };
        self.uv_sets = vec![texture_slot::coordinates(color_map).0];
        let (specular, grazing_specular) = reflectance(&raw["extensions"]);
        let mut material = Material {
            base_color: pbr.base_color_factor.0.into(),
            metallic: pbr.metallic_factor.0,
            roughness: pbr.roughness_factor.0,
            specular,
            grazing_specular,
            is_specular_glossiness: glossy.is_some(),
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
            base_color_map: self.slot(color_map)?,
            metallic_roughness_map: self.slot(surface_map)?,
            normal_map: self.slot(&raw["normalTexture"])?,
            occlusion_map: self.slot(&raw["occlusionTexture"])?,
            emissive_map: self.slot(&raw["emissiveTexture"])?,
            uv_sets: std::mem::take(&mut self.uv_sets),
        };
        if let Some(glossy) = glossy {
            let specular = Vec3::deserialize(&glossy["specularFactor"]).unwrap_or(Vec3::ONE);
            material.base_color = Vec4::deserialize(&glossy["diffuseFactor"]).unwrap_or(Vec4::ONE);
            material.specular = specular.clamp(Vec3::ZERO, Vec3::ONE);
            material.metallic = 0.0;
            material.roughness = 1.0 - number(&glossy["glossinessFactor"], 1.0);
        }
        // Only the last of five maps can be the first to use a fifth set.
        if material.uv_sets.len() > MAX_UV_SETS {
            material.uv_sets.truncate(MAX_UV_SETS);
            material.emissive_map.iter_mut().for_each(|map| map.uv_slot = 0);
            let name = label("materials", index, raw);
            self.warnings.push(format!("{name} uses five UV sets, so its emissive map takes the first; let two of its maps share a set"));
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
        let raw = &self.document.raw["textures"][index.value()];
        let other = |name: &str| &raw["extensions"][name]["source"];
        let sources = [other("EXT_texture_webp"), &raw["source"], other("KHR_texture_basisu")];
        let source = sources.into_iter().find_map(|source| usize::deserialize(source).ok());
        let source = source.unwrap_or(texture.source.value());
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
        let (set, uv_transform) = texture_slot::coordinates(info);
        let uv_slot = self.uv_sets.iter().position(|&known| known == set).unwrap_or_else(|| {
            self.uv_sets.push(set);
            self.uv_sets.len() - 1
        });
        let sampler = sampler.map(Sampler::read).unwrap_or_default();
        Ok(Some(TextureSlot { image, uv_slot, uv_transform, sampler }))
    }
}

/// The head-on and grazing reflectance that `KHR_materials_ior` and `KHR_materials_specular` give.
fn reflectance(extensions: &Value) -> (Vec3, f32) {
    let ior = number(&extensions["KHR_materials_ior"]["ior"], 1.5).clamp(0.0, MAX_MAGNITUDE);
    let (ratio, specular) = ((ior - 1.0) / (ior + 1.0), &extensions["KHR_materials_specular"]);
    let strength = number(&specular["specularFactor"], 1.0).at_least(0.0).at_most(1.0);
    let color = Vec3::deserialize(&specular["specularColorFactor"]).unwrap_or(Vec3::ONE);
    let color = color.clamp(Vec3::ZERO, Vec3::splat(MAX_MAGNITUDE));
    ((color * ratio * ratio).min(Vec3::ONE) * strength, strength)
}
