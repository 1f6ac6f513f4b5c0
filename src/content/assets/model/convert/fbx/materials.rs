//! Turns Lambert, Phong and the tools' own PBR materials into metallic-roughness ones.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use image::Rgba;
use serde_json::{Value, json};
use ufbx::{Exporter, Material, MaterialMap, Mesh, Scene, ShaderType, Texture, WrapMode};

use super::meshes::MAX_UV_SETS;
use super::omissions;
use super::textures::{ImageId, ImageTable, file_of};
use super::writer::GltfWriter;
use crate::content::model::ModelReader;
use crate::content::model::convert::to_linear;
use crate::math::{FloatOps, atan2};

/// The colour of a surface that has no material, or whose texture is missing.
const PLAIN_GREY: f32 = 0.6;
const MATTE: f32 = 0.9;
/// A Phong exponent is usually left at its default, which would make everything look wet.
const MIN_PHONG_ROUGHNESS: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct WrittenMaterial {
    pub index: usize,
    /// Whether it names a colour texture, even a missing one.
    pub is_textured: bool,
}

pub struct MaterialTable<'a> {
    images: ImageTable<'a>,
    /// FBX does not say which space its colours are in, and it depends on the tool.
    has_linear_colors: bool,
    /// By material and by the names of the mesh's UV sets, which its textures choose among.
    written: HashMap<(Option<u32>, Vec<String>), WrittenMaterial>,
    uv_sets: Vec<String>,
}

impl<'a> MaterialTable<'a> {
    pub fn new(scene: &Scene, reader: &'a mut ModelReader) -> Self {
        let metadata = &scene.metadata;
        let has_linear_colors = metadata.original_application.name.contains("Maya")
            || matches!(metadata.exporter, Exporter::BlenderBinary | Exporter::BlenderAscii);
        let images = ImageTable::new(reader);
        Self { images, has_linear_colors, written: HashMap::new(), uv_sets: Vec::new() }
    }

    pub fn write(
        &mut self,
        source: Option<&Material>,
        mesh: &Mesh,
        writer: &mut GltfWriter,
    ) -> Result<WrittenMaterial, String> {
        self.uv_sets =
            mesh.uv_sets.iter().take(MAX_UV_SETS).map(|set| set.name.to_string()).collect();
        let key = (source.map(|material| material.element.typed_id), self.uv_sets.clone());
        if let Some(&written) = self.written.get(&key) {
            return Ok(written);
        }
        let entry = match source {
            Some(source) => self.convert(source, writer)?,
            None => {
                let grey = if mesh.vertex_color.exists { 1.0 } else { PLAIN_GREY };
                json!({ "pbrMetallicRoughness": {
                    "baseColorFactor": [grey, grey, grey, 1], "metallicFactor": 0, "roughnessFactor": MATTE,
                } })
            }
        };
        let is_textured = source.and_then(color_texture).is_some();
        let written = WrittenMaterial { index: writer.push("materials", entry)?, is_textured };
        self.written.insert(key, written);
        Ok(written)
    }

    fn convert(&mut self, source: &Material, writer: &mut GltfWriter) -> Result<Value, String> {
        let (pbr, opacity) = (&source.pbr, opacity(source));
        let mut entry = json!({ "name": &*source.element.name, "pbrMetallicRoughness": {} });
        let (color_map, is_cut_out) = self.color_map(source, writer)?;
        let tint = self.color(&pbr.base_color, source, 1.0);
        // A texture takes the place of the colour, which tools then leave at any value.
        let color = match (&color_map, color_texture(source)) {
            (Some(_), Some(_)) => Vec3::ONE,
            (None, Some(_)) if tint.max_element() < 0.02 => Vec3::splat(PLAIN_GREY),
            _ => tint * Some(factor(&pbr.base_factor, 1.0)).filter(|&it| it > 0.0).unwrap_or(1.0),
        };
        if is_cut_out {
            (entry["alphaMode"], entry["doubleSided"]) = ("MASK".into(), true.into());
        } else if opacity < 1.0 {
            entry["alphaMode"] = "BLEND".into();
        }
        let surface = &mut entry["pbrMetallicRoughness"];
        surface["baseColorFactor"] = json!(color.extend(if is_cut_out { 1.0 } else { opacity }));
        color_map.into_iter().for_each(|map| surface["baseColorTexture"] = map);
        self.add_finish(source, surface, writer)?;

        let relief = [&pbr.normal_map, &source.fbx.normal_map, &source.fbx.bump];
        if let Some((texture, image)) =
            self.open(relief.into_iter().find_map(texture_of), writer)?
        {
            match self.images.is_normal_map(image) {
                true => entry["normalTexture"] = self.reference(texture, image, writer)?,
                false => writer.warn(format!(
                    "material `{}` has a bump map, which is left out; bake it to a normal map",
                    source.element.name
                )),
            }
        }
        if let Some((texture, image)) = self.find(&pbr.ambient_occlusion, writer)? {
            entry["occlusionTexture"] = self.reference(texture, image, writer)?;
        }
        let mut glow =
            self.color(&pbr.emission_color, source, 0.0) * factor(&pbr.emission_factor, 1.0);
        if let Some((texture, image)) = self.find(&pbr.emission_color, writer)? {
            entry["emissiveTexture"] = self.reference(texture, image, writer)?;
            glow = Vec3::ONE;
        } else if texture_of(&pbr.emission_color).is_some() {
            glow = Vec3::ZERO;
        }
        entry["emissiveFactor"] = json!(glow);
        omissions::warn_of_maps(source, &self.images, writer);
        Ok(entry)
    }

    /// The colour map with the opacity map as its alpha, and whether that cuts anything out.
    fn color_map(
        &mut self,
        source: &Material,
        writer: &mut GltfWriter,
    ) -> Result<(Option<Value>, bool), String> {
        let color = self.open(color_texture(source), writer)?;
        let maps =
            [&source.pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor];
        let mask = self.open(maps.into_iter().find_map(texture_of), writer)?;
        let is_color = |image| color.is_some_and(|(_, color)| color == image);
        let (texture, image, is_cut_out) = match (color, mask) {
            (_, Some((texture, mask))) if is_color(mask) => {
                (texture, mask, self.images.has_alpha(mask))
            }
            (_, Some((texture, mask))) => {
                let channel = if self.images.has_alpha(mask) { 3 } else { 1 };
                let sources = [color.map(|(_, image)| image), Some(mask)];
                let merge =
                    |[Rgba([r, g, b, _]), mask]: [Rgba<u8>; 2]| Rgba([r, g, b, mask[channel]]);
                let merged = self.images.combine("alpha", sources, merge)?;
                (color.map_or(texture, |(texture, _)| texture), merged, true)
            }
            (Some((texture, image)), None) => (texture, image, false),
            (None, None) => return Ok((None, false)),
        };
        Ok((Some(self.reference(texture, image, writer)?), is_cut_out))
    }

    /// Sets how metallic and how rough the surface is. Only a PBR material can be metallic.
    fn add_finish(
        &mut self,
        source: &Material,
        surface: &mut Value,
        writer: &mut GltfWriter,
    ) -> Result<(), String> {
        let pbr = &source.pbr;
        let (mut metallic, mut roughness) = (0.0, factor(&pbr.roughness, MATTE));
        if !is_pbr(source) {
            let shine =
                self.color(&pbr.specular_color, source, 0.0) * factor(&pbr.specular_factor, 1.0);
            let least = if shine.max_element() > 0.0 { MIN_PHONG_ROUGHNESS } else { MATTE };
            roughness = roughness.at_least(least);
        } else {
            let glossy = self.find(&pbr.glossiness, writer)?;
            let rough = self.find(&pbr.roughness, writer)?.or(glossy);
            let metal = self.find(&pbr.metalness, writer)?;
            // Without its map, a partly metal surface is better shown with no metal.
            metallic = match texture_of(&pbr.metalness) {
                Some(_) => f32::from(metal.is_some()),
                None => factor(&pbr.metalness, 0.0),
            };
            if let Some((texture, _)) = rough.or(metal) {
                let (name, flip) = if glossy.is_some() { ("gloss", 255) } else { ("finish", 0) };
                let pack =
                    |[rough, metal]: [Rgba<u8>; 2]| Rgba([255, rough[1] ^ flip, metal[2], 255]);
                let sources = [rough, metal].map(|map| map.map(|(_, image)| image));
                let packed = self.images.combine(name, sources, pack)?;
                surface["metallicRoughnessTexture"] = self.reference(texture, packed, writer)?;
                roughness = if rough.is_some() { 1.0 } else { roughness };
            }
        }
        (surface["metallicFactor"], surface["roughnessFactor"]) =
            (metallic.into(), roughness.into());
        Ok(())
    }

    fn color(&self, map: &MaterialMap, source: &Material, default: f32) -> Vec3 {
        let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
        let color = Vec3::from([x, y, z].map(|value| fraction(value, default)));
        match map.has_value {
            false => Vec3::splat(default),
            true if self.has_linear_colors || is_pbr(source) => color,
            true => color.map(to_linear),
        }
    }

    fn find<'t>(
        &mut self,
        map: &'t MaterialMap,
        writer: &mut GltfWriter,
    ) -> Result<Option<(&'t Texture, ImageId)>, String> {
        self.open(texture_of(map), writer)
    }

    fn open<'t>(
        &mut self,
        texture: Option<&'t Texture>,
        writer: &mut GltfWriter,
    ) -> Result<Option<(&'t Texture, ImageId)>, String> {
        let Some(texture) = texture else { return Ok(None) };
        Ok(self.images.open(texture, writer)?.map(|image| (texture, image)))
    }

    /// What a glTF material says to use `image` as `texture` is used.
    fn reference(
        &mut self,
        texture: &Texture,
        image: ImageId,
        writer: &mut GltfWriter,
    ) -> Result<Value, String> {
        let [wrap_s, wrap_t] = [texture.wrap_u, texture.wrap_v]
            .map(|mode| if mode == WrapMode::Clamp { 33071 } else { 10497 });
        let sampler = writer.push("samplers", json!({ "wrapS": wrap_s, "wrapT": wrap_t }))?;
        let entry = json!({ "sampler": sampler, "source": self.images.write(image, writer)? });
        let uv_set = self.uv_sets.iter().position(|name| *name == *texture.uv_set).unwrap_or(0);
        let mut reference = json!({ "index": writer.push("textures", entry)?, "texCoord": uv_set });
        if let Some(transform) = uv_transform(texture) {
            reference["extensions"] = json!({ "KHR_texture_transform": transform });
            writer.json["extensionsUsed"] = json!(["KHR_texture_transform"]);
        }
        Ok(reference)
    }
}

fn is_pbr(source: &Material) -> bool {
    source.features.pbr.enabled || source.shader_type == ShaderType::BlenderPhong
}

fn texture_of(map: &MaterialMap) -> Option<&Texture> {
    file_of(map.texture.as_deref()?)
}

fn color_texture(source: &Material) -> Option<&Texture> {
    texture_of(&source.pbr.base_color).or(texture_of(&source.fbx.diffuse_color))
}

fn fraction(value: f64, default: f32) -> f32 {
    if value.is_finite() { value.clamp(0.0, 1.0) as f32 } else { default }
}

fn factor(map: &MaterialMap, default: f32) -> f32 {
    if map.has_value { fraction(map.value_vec4.x, default) } else { default }
}

/// Tools disagree on what the transparency factor and colour mean, so `Opacity` is trusted first.
/// Nobody exports an invisible surface on purpose, so one is taken to be opaque.
fn opacity(source: &Material) -> f32 {
    let (fbx, stated) = (&source.fbx, ufbx::find_prop(&source.element.props, "Opacity"));
    let opacity = match stated {
        _ if source.pbr.opacity.has_value => factor(&source.pbr.opacity, 1.0),
        Some(stated) => fraction(stated.value_vec4.x, 1.0),
        None => 1.0 - factor(&fbx.transparency_factor, 0.0) * factor(&fbx.transparency_color, 1.0),
    };
    if (0.01..0.99).contains(&opacity) { opacity } else { 1.0 }
}

/// The texture's placement, for UVs whose V has been turned over.
fn uv_transform(texture: &Texture) -> Option<Value> {
    let (placed, scale) = (&texture.texture_to_uv, texture.uv_transform.scale);
    let turn = texture.uv_transform.rotation;
    let angle = 2.0 * atan2(turn.z as f32, turn.w as f32);
    let top_left =
        Vec2::new((placed.m01 + placed.m03) as f32, 1.0 - (placed.m11 + placed.m13) as f32);
    let scale = Vec2::new(scale.x as f32, scale.y as f32);
    let is_usable = top_left.is_finite() && angle.is_finite() && scale.recip().is_finite();
    (texture.has_uv_transform && is_usable && scale.is_finite())
        .then(|| json!({ "offset": top_left, "rotation": angle, "scale": scale }))
}
